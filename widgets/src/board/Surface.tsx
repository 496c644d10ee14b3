import type { HTMLAttributes } from "preact";
import { useState } from "preact/hooks";
import { Cells } from "./Cells";
import type { useCursor } from "./cursor";
import { Diagram } from "./Diagram";
import type { LayerProps } from "./layers";

interface Props {
  scene: LayerProps;
  help: string;
  cursor: ReturnType<typeof useCursor>;
  handlers: HTMLAttributes<HTMLDivElement>;
}

let boards = 0;

/** A diagram that takes the focus, the keys and the pointer, and is a grid to a screen reader. */
export function Surface({ scene, help, cursor, handlers }: Props) {
  const [id] = useState(() => `dl-board-${boards++}`);
  return (
    <div
      role="grid"
      tabIndex={0}
      data-home={2}
      aria-label={help}
      aria-activedescendant={cursor.square ? `${id}-${cursor.square}` : undefined}
      onMouseDown={cursor.hide}
      onBlur={cursor.hide}
      onKeyDown={cursor.onKeyDown}
      {...handlers}
    >
      <Diagram {...scene}>
        <Cells {...scene} id={id} cursor={cursor.square} />
      </Diagram>
    </div>
  );
}
