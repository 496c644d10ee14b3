import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useArt } from "../board/art";
import type { Moves } from "../board/types";
import { Chart, type Drawing } from "../chart/Chart";
import { Button } from "../controls/Button";
import { useAnswer } from "../shell/answer";
import { useLink } from "../shell/link";
import { Attacks } from "./AttackOdds";
import { useFocus } from "./focus";
import { useHeat } from "./Layers";
import type { Beliefs } from "./types";
import { HiddenPiles, Whereabouts } from "./Unseen";
import { Why } from "./Why";
import "./beliefs.css";

/** The key to the bars. Pressing a kind shows its heat map. */
function Kinds({ beliefs, heated }: { beliefs: Beliefs; heated: number }) {
  const art = useArt();
  const focus = useFocus();
  return (
    <fieldset class="dl-row dl-kinds" aria-label="Heat map by kind">
      {beliefs.kinds.map(({ name, art: key }, index) => (
        <Button
          key={name}
          quiet
          repeats
          hint={`Show the chance that each hidden piece is a ${name}`}
          pressed={index === heated}
          onPress={() => focus.set({ kind: index === heated ? null : name })}
        >
          <img src={art(key)} alt="" data-series={index % 6} />
          {name}
        </Button>
      ))}
    </fieldset>
  );
}

/** Its contents are asked of the kernel only while it is open. */
function Fold({ title, children }: { title: string; children: ComponentChildren }) {
  const [open, setOpen] = useState(useLink().trait("_view") === "beliefs");
  return (
    <details open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{title}</summary>
      {open && children}
    </details>
  );
}

/** Where picking a hidden piece would play an action, the user must not be asked to. */
function Invitation({ beliefs }: { beliefs: Beliefs }) {
  const moves = useLink().part<Moves>("moves")?.list ?? [];
  const plays = moves.some(({ origin, target }) => !origin && target && target in beliefs.pieces);
  const words = plays
    ? "The bars show what each piece may be. Picking a ringed one plays your turn."
    : "Pick a hidden piece to ask about it.";
  if (!beliefs.kinds.length && (beliefs.unseen?.length || beliefs.piles?.length)) return null;
  return <p class="dl-soft">{beliefs.kinds.length ? words : "No piece or card is hidden."}</p>;
}

function Uncertainty({ beliefs }: { beliefs: Beliefs }) {
  const link = useLink();
  const chart = useAnswer<Drawing>("uncertainty", beliefs);
  if (!chart)
    return <p class="dl-soft">Each bit is one yes-or-no question still to be answered.</p>;
  return <Chart chart={chart} onPick={(step) => link.send("seek", { step: Number(step) })} />;
}

function Assumption({ beliefs }: { beliefs: Beliefs }) {
  const link = useLink();
  return (
    <>
      <p class="dl-soft dl-assumption">{beliefs.assumption}</p>
      {beliefs.models.length > 1 && beliefs.basis !== "rough" && (
        <select
          class="dl-field"
          aria-label="Assumption"
          value={beliefs.model}
          onChange={(event) => link.send("assume", { name: event.currentTarget.value })}
        >
          {beliefs.models.map((name) => (
            <option key={name} value={name}>
              {name}
            </option>
          ))}
        </select>
      )}
    </>
  );
}

export function BeliefPanel() {
  const link = useLink();
  const { beliefs, heated } = useHeat();
  const { square } = useFocus();
  const viewer = link.part<{ viewer: string }>("seat")?.viewer;
  useEffect(() => {
    if (beliefs?.pending) link.send("infer");
  }, [link, link.stamp, beliefs, viewer]);
  if (!beliefs) return null;
  if (beliefs.note) return <p class="dl-soft">{beliefs.note}</p>;
  return (
    <section class="dl-beliefs" aria-label="Beliefs">
      <h4 class="dl-heading">
        {beliefs.title} <span class="dl-odds-exact">{beliefs.basis}</span>
      </h4>
      <Whereabouts beliefs={beliefs} />
      <HiddenPiles beliefs={beliefs} />
      {beliefs.kinds.length > 0 && <Kinds beliefs={beliefs} heated={heated} />}
      {square && square in beliefs.pieces ? (
        <Why key={`${link.stamp} ${square}`} beliefs={beliefs} square={square} />
      ) : (
        <Invitation beliefs={beliefs} />
      )}
      {beliefs.can_strike && (
        <Fold title="Odds of a strike on each target">
          <Attacks key={`${link.stamp} ${beliefs.assumption}`} />
        </Fold>
      )}
      {beliefs.uncertainty && (
        <Fold title={beliefs.uncertainty}>
          <Uncertainty key={beliefs.title} beliefs={beliefs} />
        </Fold>
      )}
      <Assumption beliefs={beliefs} />
    </section>
  );
}
