import { useEffect, useState } from "preact/hooks";
import { Button } from "../controls/Button";
import { useLink } from "../shell/link";

/** What designlab/ui/features/play/bots.py sends. */
export interface Bots {
  seats: Record<string, string>;
  /** The bot whose turn it is. */
  due: string | null;
  /** False outside live play, where a bot waits to be asked. */
  eager: boolean;
  thinking: boolean;
  /** The percentage done, while the bot that is due has still to learn the game. */
  training: number | null;
}

/** Long enough to see the step before. */
const PAUSE_MS = 550;

/** The page asks for each of a bot's steps, so the kernel is free in between. */
export function BotTurn({ bots }: { bots: Bots }) {
  const link = useLink();
  const [paused, setPaused] = useState(false);
  const running = bots.due !== null && (bots.eager || bots.thinking) && !paused;
  const { stamp } = link;
  useEffect(() => {
    if (!running) return;
    const timer = setTimeout(() => link.send("bot", {}, stamp), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [link, stamp, running, bots.due]);
  if (!bots.due) return null;
  const pause = () => {
    setPaused(true);
    link.send("pause_bot");
  };
  const resume = () => {
    setPaused(false);
    link.send("ask bot");
  };
  return (
    <>
      <Button icon={running ? "pause" : "play"} onPress={running ? pause : resume}>
        {running ? `Pause the ${bots.due} bot` : `Let the ${bots.due} bot play`}
      </Button>
      {bots.thinking && (
        <span class="dl-soft dl-thinking">
          {bots.training === null ? "Thinking…" : `Training: ${bots.training}%`}
        </span>
      )}
    </>
  );
}
