import { createContext, type RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

/** Below this the Table is one column, as in Table.css. */
const TWO_COLUMNS_PX = 640;

/** Whether the Table is laid out for a phone. */
export const Narrow = createContext(false);

export function useIsNarrow(inside: RefObject<HTMLElement | null>): boolean {
  const [narrow, setNarrow] = useState(false);
  useLayoutEffect(() => {
    const widget = inside.current?.closest(".dl");
    if (!widget) return;
    // A cell that is scrolled out of sight has no width.
    const sizes = new ResizeObserver(() => {
      if (widget.clientWidth) setNarrow(widget.clientWidth < TWO_COLUMNS_PX);
    });
    sizes.observe(widget);
    return () => sizes.disconnect();
  }, [inside]);
  return narrow;
}
