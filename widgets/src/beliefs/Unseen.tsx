import { Button } from "../controls/Button";
import { useFocus } from "./focus";
import { useUnseen, wholePercent } from "./Layers";
import type { Beliefs } from "./types";

const LISTED = 5;

/** Things that are out of sight. Pressing one shows on the board where it may be. */
export function Whereabouts({ beliefs }: { beliefs: Beliefs }) {
  const focus = useFocus();
  const shown = useUnseen();
  if (!beliefs.unseen?.length) return null;
  const likeliest = Object.entries(shown?.places ?? {}).sort((a, b) => b[1] - a[1]);
  const figures = likeliest.slice(0, LISTED).map(([at, value]) => `${at} ${wholePercent(value)}`);
  return (
    <>
      <fieldset class="dl-row dl-kinds" aria-label="Heat map of what is out of sight">
        {beliefs.unseen.map(({ name }) => (
          <Button
            key={name}
            repeats
            quiet
            hint={`Show where ${name} may be`}
            pressed={name === shown?.name}
            onPress={() => focus.set({ kind: name === shown?.name ? null : name })}
          >
            {name}
          </Button>
        ))}
      </fieldset>
      <p class="dl-soft" role="status">
        {shown ? `Likeliest: ${figures.join(", ")}` : "Pick one to see where it may be."}
      </p>
    </>
  );
}

/** Each hidden pile or counter: the chance of each card or value, and what rules others out. */
export function HiddenPiles({ beliefs }: { beliefs: Beliefs }) {
  return (
    <>
      {beliefs.piles?.map(({ name, verb, cards, reasons }) => (
        <div key={name} class="dl-why" data-believed={name}>
          <b>{name}</b> <span class="dl-soft">{verb}</span>
          {reasons.map((reason) => (
            <p key={reason}>{reason}</p>
          ))}
          <ul class="dl-believed-cards">
            {cards.map(([card, value]) => (
              <li key={card} style={{ "--dl-belief-heat": `${70 * value}%` }}>
                <b>{card}</b> {wholePercent(value)}
              </li>
            ))}
          </ul>
        </div>
      ))}
    </>
  );
}
