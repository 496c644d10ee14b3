import { useState } from "preact/hooks";
import { useArt } from "../board/art";
import { useCarry } from "../board/input/carry";
import { useLink } from "../shell/link";
import { chooseKind, chosenKind } from "./hand";
import type { Setup } from "./types";

interface PileProps {
  pile: Setup["tray"][number];
  chosen: boolean;
  onChoose(): void;
}

function Pile({ pile: { kind, art, left }, chosen, onChoose }: PileProps) {
  const link = useLink();
  const picture = useArt()(art);
  const { translate, handlers } = useCarry(onChoose, (target) => {
    link.send("place", { kind, target });
    onChoose();
  });
  return (
    <button
      type="button"
      class="dl-button"
      data-tray={kind}
      data-spent={left === 0 || undefined}
      aria-label={`${kind}, ${left} left`}
      aria-pressed={chosen}
      {...handlers}
    >
      <img src={picture} alt="" draggable={false} />
      {translate && <img class="dl-carried" src={picture} alt="" style={{ translate }} />}
      <span>
        {kind} <b>{left}</b>
      </span>
    </button>
  );
}

/** The pieces still to place. Drag one to the board, or choose it and then pick squares. */
export function Tray({ setup }: { setup: Setup }) {
  const link = useLink();
  const [, setLastChosen] = useState("");
  const chosen = chosenKind(link, setup);
  const choose = (kind: string) => () => {
    chooseKind(link, kind);
    setLastChosen(kind);
  };
  return (
    <fieldset class="dl-army" aria-label="Pieces to place">
      {setup.tray.map((pile) => (
        <Pile
          key={pile.kind}
          pile={pile}
          chosen={pile.kind === chosen}
          onChoose={choose(pile.kind)}
        />
      ))}
    </fieldset>
  );
}
