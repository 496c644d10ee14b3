import { Chart } from "../chart/Chart";
import { Button } from "../controls/Button";
import { useLink } from "../shell/link";
import type { Chance } from "./types";

export function WinChance() {
  const link = useLink();
  const chance = link.part<Chance>("chance");
  if (!chance) return null;
  const { running, done } = chance;
  const seek = (step: number) => link.send("seek", { step });
  const state = running ? "running" : done < 1 ? "stopped" : "done";
  return (
    <section class="dl-chance" aria-label="Win chance" data-chance={state}>
      <Chart chart={chance.chart} onPick={(pick) => seek(Number(pick))} />
      <div>
        <p>
          <b>Chance for {chance.player}:</b> {chance.chance}
        </p>
        <p data-swing>{chance.swing}</p>
        {chance.biggest.length > 0 && (
          <div class="dl-row">
            <span class="dl-soft">Biggest swings</span>
            {chance.biggest.map(({ step, text, roll, points, detail }) => (
              <Button
                key={step}
                icon={roll ? "die" : undefined}
                hint={`Step ${step}. ${detail}`}
                onPress={() => seek(step)}
              >
                {text} <b>{points}</b>
              </Button>
            ))}
          </div>
        )}
        <small class="dl-soft">{chance.method}</small>
        {done < 1 && (
          <div class="dl-row">
            <progress aria-label="Estimating the win chance" value={done} />
            <Button quiet onPress={() => link.send("estimate", { running: !running })}>
              {running ? "Stop" : "Go on"}
            </Button>
          </div>
        )}
      </div>
    </section>
  );
}
