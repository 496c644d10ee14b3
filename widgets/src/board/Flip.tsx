import { Button } from "../controls/Button";
import { type Link, useLink } from "../shell/link";
import type { Game } from "./types";

export function flip(link: Link): void {
  if (link.part<Game>("game")?.board?.turns) link.setTrait("flipped", !link.trait("flipped"));
}

export function Flip() {
  const link = useLink();
  if (!link.part<Game>("game")?.board?.turns) return null;
  return <Button quiet repeats icon="flip" label="Flip the board" onPress={() => flip(link)} />;
}
