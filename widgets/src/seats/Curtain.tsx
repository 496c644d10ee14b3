import { Button } from "../controls/Button";
import { Deliberate } from "../controls/Deliberate";
import { useLink } from "../shell/link";
import type { Seating } from "./types";
import "./seats.css";

/** Only a sign: while it hangs, the kernel sends nothing but the spectator's view. */
export function Curtain() {
  const link = useLink();
  const seating = link.part<Seating>("seat");
  if (!seating?.curtain || seating.curtain.lifted || seating.reviewing) return null;
  const { player } = seating.curtain;
  return (
    <div class="dl-curtain" data-curtain={player}>
      <div>
        <p>Pass the screen to {player}</p>
        <span class="dl-soft">Then press “I am {player}”.</span>
      </div>
    </div>
  );
}

/** What a seat can do besides playing. The curtain lifts here, away from clicks on the board. */
export function SeatControls() {
  const link = useLink();
  const seating = link.part<Seating>("seat");
  const inThePast = link.part("play") && link.part<{ barred: boolean }>("moves")?.barred;
  if (seating?.reviewing || (inThePast && link.part("mode") === "review")) {
    return (
      <Button home={3} icon="last" onPress={() => link.send("last")}>
        Back to the game
      </Button>
    );
  }
  if (seating?.curtain && !seating.curtain.lifted) {
    const { stamp } = link;
    return (
      <Deliberate key={stamp} primary onPress={() => link.send("curtain", { lifted: true }, stamp)}>
        I am {seating.curtain.player}
      </Deliberate>
    );
  }
  if (seating?.over && seating.seat !== "designer" && link.allows("seat")) {
    return (
      <Deliberate onPress={() => link.send("seat", { seat: "designer" })}>
        Show every secret
      </Deliberate>
    );
  }
  return null;
}
