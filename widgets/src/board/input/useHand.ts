import { useMemo } from "preact/hooks";
import { movesWith } from "../../cards/picking";
import { SetupHand } from "../../setup/hand";
import type { Setup } from "../../setup/types";
import { useLink } from "../../shell/link";
import { usePointing } from "../../shell/pointing";
import { useStore } from "../../shell/store";
import type { Moves, Position } from "../types";
import { Hand } from "./hand";

/** A fresh hand for each position, so that no gesture outlives the position it began in. */
export function useHand(position: Position): Hand {
  const link = useLink();
  const moves = link.part<Moves>("moves");
  const setup = link.part<Setup>("setup");
  const { cards } = usePointing().now;
  const hand = useMemo(() => {
    if (setup) return new SetupHand(link, position, setup);
    const fresh = new Hand(link, position, movesWith(link, cards), moves?.roll ?? null);
    // A picked card that only one piece can use shows at once where that piece may go.
    const [origin, ...others] = fresh.origins;
    if (cards.length && origin && !others.length) fresh.selected = origin;
    return fresh;
  }, [link, link.stamp, position, moves, setup, cards]);
  return useStore(hand);
}
