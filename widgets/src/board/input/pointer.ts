import { useRef } from "preact/hooks";
import { distance, type Geometry, type Point } from "../geometry";
import type { Hand } from "./hand";

/** How far, in hundredths of a square, a press must travel to be a drag and not a click. */
const DRAG_DISTANCE = 14;
/** How near to a square's centre a drag must pass to have gone through it. */
const THROUGH_DISTANCE = 36;

interface Press {
  hand: Hand;
  square: string;
  start: Point;
  dragging: boolean;
  /** The squares whose middle the drag has passed through. */
  trail: string[];
}

/** Mouse, pen and touch handlers for the element that the board fills. */
export function usePointer(geometry: Geometry, hand: Hand, point: (at: string | null) => void) {
  const press = useRef<Press | null>(null);
  const dragged = useRef(false);
  return {
    onPointerDown(event: PointerEvent) {
      const start = geometry.locate(event);
      const square = geometry.at(start);
      dragged.current = false;
      if (event.button !== 0 || !square || !hand.holdsPiece(square)) return;
      press.current = { hand, square, start, dragging: false, trail: [] };
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
    },
    onPointerMove(event: PointerEvent) {
      const here = geometry.locate(event);
      const over = geometry.at(here);
      const held = press.current;
      if (held?.hand === hand) {
        held.dragging ||= distance(here, held.start) > DRAG_DISTANCE;
        if (held.dragging) hand.hold(held.square, here);
        const through = over && distance(here, geometry.centre(over)) < THROUGH_DISTANCE;
        if (through && over !== (held.trail.at(-1) ?? held.square)) held.trail.push(over);
      }
      point(over);
    },
    onPointerUp(event: PointerEvent) {
      const held = press.current;
      press.current = null;
      if (!held) return;
      dragged.current = held.dragging || held.hand !== hand;
      if (!held.dragging || held.hand !== hand) return;
      const target = geometry.at(geometry.locate(event));
      if (!target) hand.remove(held.square);
      if (!target || target === held.square) return hand.hold(target);
      hand.hold(held.square, geometry.centre(target));
      hand.moveTo(
        target,
        held.trail.filter((square) => square !== target),
      );
    },
    onPointerCancel() {
      press.current = null;
      hand.hold(null);
    },
    onPointerLeave: () => point(null),
    onClick(event: MouseEvent) {
      const square = geometry.at(geometry.locate(event));
      // The second click of a double click would land in the position after the first,
      // unless the first only began a route.
      const counts = event.detail < 2 || (event.detail === 2 && square === hand.route.at(-1));
      if (square && !dragged.current && counts) hand.pick(square);
    },
  };
}
