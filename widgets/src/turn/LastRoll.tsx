import type { Roll } from "../board/types";

/** The latest roll: its faces, and what came of it. */
export function LastRoll({ roll }: { roll: Roll }) {
  return (
    <div class="dl-roll" data-roll={roll.faces.join(" ")}>
      {roll.faces.map((face, index) => (
        <span key={index} class="dl-die">
          {face}
        </span>
      ))}
      <span title={roll.text}>{roll.text}</span>
    </div>
  );
}
