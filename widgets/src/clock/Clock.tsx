import { useEffect, useMemo, useReducer, useState } from "preact/hooks";
import type { Position } from "../board/types";
import { Button } from "../controls/Button";
import { useLink } from "../shell/link";
import "./Clock.css";

/** What designlab/ui/features/play/clock.py sends. */
interface Reading {
  left: Record<string, number>;
  running: string | null;
  paused: boolean;
}

const TICK_MS = 100;
const LOW_SECONDS = 10;
/** The least wait before asking again, if the kernel says that some time is left after all. */
const RETRY_MS = 250;

function asTime(seconds: number): string {
  if (seconds < LOW_SECONDS) return `0:0${(Math.floor(seconds * 10) / 10).toFixed(1)}`;
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}

/** Counts down from the kernel's last reading, and asks for another at zero. */
function Face({ player, sent }: { player: string; sent: Reading }) {
  const link = useLink();
  const [asked, setAsked] = useState<{ sent: Reading; reading: Reading } | null>(null);
  const reading = asked?.sent === sent ? asked.reading : sent;
  const since = useMemo(() => performance.now(), [reading]);
  const [, tick] = useReducer<number, void>((count) => count + 1, 0);
  const running = reading.running === player;
  const start = reading.left[player] ?? 0;

  const ask = () =>
    link.send<Reading>("time").then((answer) => answer && setAsked({ sent, reading: answer }));
  // A reloaded page gets the last reading that was sent, however old it is.
  useEffect(() => {
    if (running) ask();
  }, []);
  useEffect(() => {
    if (!running) return;
    const ticking = setInterval(tick, TICK_MS);
    const flag = setTimeout(ask, Math.max(start * 1000, RETRY_MS));
    return () => {
      clearInterval(ticking);
      clearTimeout(flag);
    };
  }, [reading]);

  const left = running ? Math.max(0, start - (performance.now() - since) / 1000) : start;
  return (
    <span
      class="dl-clock"
      role="timer"
      aria-label={`Time for ${player}${running ? ", running" : ""}`}
      data-running={running || undefined}
      data-low={left < LOW_SECONDS || undefined}
    >
      {asTime(left)}
    </span>
  );
}

export function ClockFace({ player }: { player: string }) {
  const sent = useLink().part<Reading>("clock");
  return sent && <Face player={player} sent={sent} />;
}

export function ClockSwitch() {
  const link = useLink();
  const clock = link.part<Reading>("clock");
  if (!clock || !link.allows("clock")) return null;
  if (clock.paused && !link.part<Position>("position")?.player) return null;
  return (
    <Button
      quiet
      icon={clock.paused ? "play" : "pause"}
      onPress={() => link.send("clock", { on: clock.paused })}
    >
      {clock.paused ? "Start clock" : "Pause clock"}
    </Button>
  );
}
