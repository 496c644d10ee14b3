import type { ComponentChildren } from "preact";
import { usePart } from "../shell/link";
import { Steps } from "./Steps";
import { Transport } from "./Transport";
import type { Line } from "./types";
import "./Timeline.css";

interface Props {
  /** What goes after the slider, and what goes beside the steps. */
  actions?: ComponentChildren;
  beside?: ComponentChildren;
}

export function Timeline({ actions, beside }: Props) {
  const line = usePart<Line>("timeline");
  if (!line) return null;
  return (
    <section class="dl-timeline" aria-label="Timeline">
      <div class="dl-timeline-controls">
        <Transport line={line} />
        {actions}
      </div>
      <div class="dl-timeline-line">
        <Steps line={line} />
        {beside}
      </div>
    </section>
  );
}
