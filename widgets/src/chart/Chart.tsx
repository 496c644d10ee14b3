import { useLayoutEffect, useRef } from "preact/hooks";
import { ARROW_STEPS, isNotebookKey } from "../shell/keys";
import "./Chart.css";

/** A chart as the kernel drew it. All text in it is escaped there. */
export interface Drawing {
  svg: string;
  description: string;
}

function pickOf(target: EventTarget | null): string | undefined {
  return target instanceof SVGElement ? target.dataset.pick : undefined;
}

/** Shows a chart. Its marks take one tab stop, and the arrow keys move among them. */
export function Chart({ chart, onPick }: { chart: Drawing; onPick?: (pick: string) => void }) {
  const root = useRef<HTMLDivElement>(null);
  const marks = () => [...(root.current?.querySelectorAll<SVGElement>("[data-pick]") ?? [])];

  // A chart that fills in is replaced whole, and must not drop the focus each time.
  useLayoutEffect(() => {
    if (!root.current) return;
    const active = (root.current.getRootNode() as Document).activeElement;
    const focused = root.current.contains(active) ? pickOf(active) : undefined;
    root.current.innerHTML = chart.svg;
    marks()[0]?.setAttribute("tabindex", "0");
    marks()
      .find((mark) => mark.dataset.pick === focused)
      ?.focus();
  }, [chart.svg]);

  function onKeyDown(event: KeyboardEvent) {
    const pick = pickOf(event.target);
    const step = ARROW_STEPS[event.key];
    if (pick === undefined || isNotebookKey(event)) return;
    if (step) marks()[marks().indexOf(event.target as SVGElement) + step]?.focus();
    else if (event.key === "Enter" || event.key === " ") onPick?.(pick);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  function onClick(event: MouseEvent) {
    const pick = pickOf(event.target);
    if (pick !== undefined) onPick?.(pick);
  }

  return (
    <div
      ref={root}
      class="dl-chart"
      role="group"
      aria-label={chart.description}
      onClick={onClick}
      onKeyDown={onKeyDown}
    />
  );
}
