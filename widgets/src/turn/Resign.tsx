import { useState } from "preact/hooks";
import type { Game, Position } from "../board/types";
import { Button } from "../controls/Button";
import { useLink } from "../shell/link";

/** Resigns for the player to move, on a second press in the same position. */
export function Resign() {
  const link = useLink();
  const position = link.part<Position>("position");
  const [askedAt, setAskedAt] = useState<number | null>(null);
  const game = link.part<Game>("game");
  const playing = game?.players.filter((name) => !position?.out?.includes(name));
  const sides = new Set(playing?.map((name) => game?.teams?.[name] ?? name));
  if (!position?.player || sides.size > 2) return null;
  if (link.part<{ barred: boolean }>("moves")?.barred) return null;
  return askedAt === link.stamp ? (
    <Button
      icon="flag"
      onPress={() => link.send("resign")}
      onPoint={(on) => on || setAskedAt(null)}
    >
      Resign for {position.player}?
    </Button>
  ) : (
    <Button quiet icon="flag" label="Resign" onPress={() => setAskedAt(link.stamp)} />
  );
}
