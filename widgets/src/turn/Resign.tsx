import { useState } from "preact/hooks";
import type { Position } from "../board/types";
import { Button } from "../controls/Button";
import { useLink } from "../shell/link";

/** Resigns for the player to move, on a second press in the same position. */
export function Resign() {
  const link = useLink();
  const position = link.part<Position>("position");
  const [askedAt, setAskedAt] = useState<number | null>(null);
  if (!position?.player || link.part("mode") === "editing") return null;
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
