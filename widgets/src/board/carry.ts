import { useRef, useState } from "preact/hooks";
import type { Point } from "./geometry";

const DRAG_PIXELS = 6;

function squareUnder(event: PointerEvent): string | undefined {
  const widget = (event.currentTarget as Element).closest(".dl");
  const root = (event.currentTarget as Element).getRootNode() as Document;
  const under = root.elementsFromPoint(event.clientX, event.clientY);
  const cell = under.find((element) => element.matches(".dl-cell") && widget?.contains(element));
  return (cell as SVGElement | undefined)?.dataset.square;
}

/**
 * A button for a piece that is off the board: pressed to choose it, or dragged to a square.
 * `translate` is how far it has been carried, as CSS.
 */
export function useCarry(onChoose: () => void, onDrop: (square: string) => void) {
  const start = useRef<Point | null>(null);
  const dragged = useRef(false);
  const [translate, setTranslate] = useState<string | undefined>();

  function letGo(): void {
    start.current = null;
    setTranslate(undefined);
  }

  const handlers = {
    onPointerDown(event: PointerEvent) {
      dragged.current = false;
      if (event.button !== 0) return;
      start.current = { x: event.clientX, y: event.clientY };
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
    },
    onPointerMove(event: PointerEvent) {
      if (!start.current) return;
      const [x, y] = [event.clientX - start.current.x, event.clientY - start.current.y];
      dragged.current ||= Math.hypot(x, y) > DRAG_PIXELS;
      if (dragged.current) setTranslate(`${x}px ${y}px`);
    },
    onPointerUp(event: PointerEvent) {
      const square = dragged.current && squareUnder(event);
      letGo();
      if (square) onDrop(square);
    },
    onPointerCancel: letGo,
    onClick(event: MouseEvent) {
      const byKeyboard = event.detail === 0;
      if (!dragged.current || byKeyboard) onChoose();
    },
  };
  return { translate, handlers };
}
