import { DiceTray } from "../board/DiceTray";
import { Counters, Players } from "../board/Players";
import type { Game, Position } from "../board/types";
import { Curtain } from "../seats/Curtain";
import { useLink } from "../shell/link";
import { usePointing } from "../shell/pointing";
import { PileView } from "./Pile";
import { isHeld, movesWith, nearPlayer, usePicker } from "./picking";
import { Tip } from "./Tip";
import type { Pile } from "./types";

function Piles({ which, ...look }: { which(pile: Pile): boolean; room?: number; owned?: boolean }) {
  const piles = useLink().part<Position>("position")?.piles.filter(which) ?? [];
  const picker = usePicker();
  return (
    <>
      {piles.map((pile) => (
        <PileView key={pile.key} pile={pile} picker={picker} {...look} />
      ))}
    </>
  );
}

/** In a player's panel: their piles, and a button while the picked card can be aimed at them. */
export function OwnPiles({ player }: { player: string }) {
  const link = useLink();
  const picked = usePointing().now.cards;
  if (!link.part<Game>("game")?.cards) return null;
  const [move, other] = movesWith(link, picked).filter((m) => m.player === player && !m.target);
  return (
    <div class="dl-own-piles">
      <Piles which={(pile) => pile.owner === player && !isHeld(pile, link)} room={3} />
      {move && !other && picked.length > 0 && (
        <button
          type="button"
          class="dl-aim"
          data-aim={player}
          aria-label={move.text}
          title={move.text}
          onClick={(event) => event.detail < 2 && link.send("play", { action: move.text })}
        />
      )}
    </div>
  );
}

/** Escape puts a picked card back. After a key picks one, the focus goes to what it can do. */
function useKeys() {
  const pointing = usePointing();
  return (event: KeyboardEvent) => {
    const widget = (event.currentTarget as Element).closest(".dl");
    if (event.key === "Escape") pointing.set({ cards: [], tip: null });
    if (event.key !== "Enter" || !(event.target as Element).matches("[data-can]")) return;
    setTimeout(() => {
      const onBoard = widget?.querySelector("[data-target]") && "[role=grid]";
      if (!pointing.now.cards.length) return;
      widget?.querySelector<HTMLElement>(onBoard || "[data-aim]")?.focus({ preventScroll: true });
    }, 50);
  };
}

/** Under a board: the hand, and the piles that are nobody's. */
export function CardStrip() {
  const link = useLink();
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the keys come from its buttons
    <div class="dl-card-strip dl-felt" onKeyDown={useKeys()}>
      <div class="dl-held" data-holder={nearPlayer(link)}>
        <Piles which={(pile) => isHeld(pile, link)} owned />
      </div>
      <Piles which={({ owner }) => !owner} room={2} />
    </div>
  );
}

/** A game with no board: the others across the table, the piles between, and the hand nearest. */
export function CardTable({ game, position }: { game: Game; position: Position }) {
  const link = useLink();
  const near = nearPlayer(link);
  const at = game.players.indexOf(near);
  const others = [...game.players.slice(at + 1), ...game.players.slice(0, at)];
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the keys come from its buttons
    <div class="dl-stage dl-card-table" onKeyDown={useKeys()}>
      <div class="dl-felt">
        <div class="dl-across">
          <Players names={others} position={position} />
          <div class="dl-between">
            <Piles which={({ owner }) => !owner} room={6} />
            <Counters position={position} owner={null} />
            {game.rolls && <DiceTray />}
          </div>
        </div>
        <Players names={[near]} position={position} />
        <div class="dl-held" data-holder={near}>
          <Piles which={(pile) => isHeld(pile, link)} />
        </div>
      </div>
      <Tip />
      <Curtain />
    </div>
  );
}
