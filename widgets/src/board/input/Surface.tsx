import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Diagram } from "../Diagram";
import type { LayerProps } from "../layers/registry";
import { Cells } from "./Cells";
import { useCursor } from "./cursor";
import { usePointer } from "./pointer";

interface Props {
  scene: Required<LayerProps>;
  help: string;
  /** Told which square the pointer or the keyboard's cursor is on. */
  onPoint?(square: string | null): void;
  /** Pop-ups, which go over the board. */
  children?: ComponentChildren;
  [data: `data-${string}`]: unknown;
}

let boards = 0;

/** A diagram that takes the focus, the keys and the pointer, and is a grid to a screen reader. */
export function Surface({ scene, help, onPoint = () => {}, children, ...data }: Props) {
  const [id] = useState(() => `dl-board-${boards++}`);
  const pointer = usePointer(scene.geometry, scene.hand, onPoint);
  const cursor = useCursor(scene.geometry, scene.hand, onPoint);
  return (
    <div class="dl-board" {...data}>
      <div
        role="grid"
        tabIndex={0}
        data-home={2}
        aria-label={help}
        aria-activedescendant={
          cursor.square ? `${id}-${encodeURIComponent(cursor.square)}` : undefined
        }
        onMouseDown={cursor.hide}
        onBlur={cursor.hide}
        onKeyDown={cursor.onKeyDown}
        {...pointer}
      >
        <Diagram {...scene}>
          <Cells {...scene} id={id} cursor={cursor.square} />
        </Diagram>
      </div>
      {children}
    </div>
  );
}
