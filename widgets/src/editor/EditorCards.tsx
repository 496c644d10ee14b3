import { useState } from "preact/hooks";
import { PileList, pileName } from "../cards/Pile";
import { datum, type Picker, same } from "../cards/picking";
import { Tip } from "../cards/Tip";
import type { Pick, Pile } from "../cards/types";
import { Button } from "../controls/Button";
import { useLink } from "../shell/link";

/** Every card of a draft, face up. One is dragged to a pile, or picked and then sent to one. */
export function EditorCards({ piles }: { piles: Pile[] }) {
  const link = useLink();
  const [held, hold] = useState<Pick | null>(null);
  if (!piles.length) return null;
  function move({ pile, name }: Pick, target: string | undefined): void {
    hold(null);
    if (target && target !== pile) link.send("edit card", { card: name, source: pile, target });
  }
  const picker: Picker = {
    picked: held ? [held] : [],
    can: () => true,
    press: (pick) => hold(held && same(held, pick) ? null : pick),
    lift: () => hold(null),
    drop: (pick, under) => move(pick, datum(under, "pile")),
  };
  return (
    <div class="dl-editor-cards">
      <PileList piles={piles} picker={picker} />
      <Tip />
      <div class="dl-row">
        <span class="dl-soft">
          {held ? `Move ${held.name} to` : "Drag a card to another pile, or pick it."}
        </span>
        {piles.map(
          (pile) =>
            held &&
            held.pile !== pile.key && (
              <Button key={pile.key} onPress={() => move(held, pile.key)}>
                {pileName(pile)}
              </Button>
            ),
        )}
      </div>
    </div>
  );
}
