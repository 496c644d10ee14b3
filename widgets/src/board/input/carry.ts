import { useRef, useState } from "preact/hooks";
import type { Point } from "../geometry";

const DRAG_PIXELS = 6;

/** What lies under the pointer in the same widget, from the top down, but for what is carried. */
function elementsUnder(event: PointerEvent): HTMLElement[] {
  const carried = event.currentTarget as Element;
  const widget = carried.closest(".dl");
  const under = (carried.getRootNode() as Document).elementsFromPoint(event.clientX, event.clientY);
  return under.filter((each) => each !== carried && widget?.contains(each)) as HTMLElement[];
}

/**
 * A button for a piece or a card that is off the board: pressed to choose it, or dragged.
 * `translate` is how far it has been carried, as CSS. A drop counts only on a square, unless
 * there is an `onLift`.
 */
export function useCarry(
  onChoose: (event: MouseEvent) => void,
  onDrop: (square: string, under: HTMLElement[]) => void,
  onLift?: () => void,
) {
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
      if (!dragged.current && Math.hypot(x, y) > DRAG_PIXELS) {
        dragged.current = true;
        onLift?.();
      }
      if (dragged.current) setTranslate(`${x}px ${y}px`);
    },
    onPointerUp(event: PointerEvent) {
      const under = dragged.current && start.current ? elementsUnder(event) : null;
      const square = under?.find((each) => each.matches(".dl-cell"))?.dataset.square;
      letGo();
      if (under && (square || onLift)) onDrop(square ?? "", under);
    },
    onPointerCancel: letGo,
    onClick(event: MouseEvent) {
      const byKeyboard = event.detail === 0;
      if (!dragged.current || byKeyboard) onChoose(event);
    },
  };
  return { translate, handlers };
}
