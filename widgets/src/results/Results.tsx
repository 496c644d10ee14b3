import { Button } from "../controls/Button";
import { useLink } from "../shell/link";
import { Notice } from "../shell/Notice";
import { Figure } from "./Figure";
import { OpenedGames } from "./OpenedGames";
import type { Challenge, Run, Sheet } from "./types";
import "./Results.css";

function Bar({ run }: { run: Run }) {
  if (run.training !== null)
    return (
      <>
        <progress aria-label="Training" value={run.training} max={100} />
        <span>Training: {run.training}%</span>
      </>
    );
  return (
    <>
      <progress aria-label="Games played" value={run.done} max={run.total} />
      <span>
        {run.done.toLocaleString("en")} of {run.total.toLocaleString("en")}
      </span>
    </>
  );
}

function Cautions({ cautions, busy }: { cautions: string[]; busy: boolean }) {
  const link = useLink();
  const challenge = link.part<Challenge>("challenge");
  const run = challenge?.run;
  return (
    <div aria-live="polite" aria-busy={busy || Boolean(run)}>
      {challenge?.verdicts.map((verdict) => (
        <p key={verdict} class="dl-report">
          {verdict}
        </p>
      ))}
      {cautions.length > 0 && (
        <div class="dl-cautions">
          {cautions.map((caution) => (
            <p key={caution}>
              <b>Caution:</b> {caution}
            </p>
          ))}
          {challenge?.offered && (
            <div class="dl-row dl-results-run">
              <Button
                hint="Train a bot briefly, and see whether it beats these"
                onPress={() => link.send("challenge", { running: !run })}
              >
                {run ? "Stop the challenge" : "Challenge the bots"}
              </Button>
              {run && <Bar run={run} />}
            </div>
          )}
        </div>
      )}
    </div>
  );
}

function Progress({ run }: { run: Run }) {
  const link = useLink();
  const running = run.status === "running";
  if (run.status === "done") return null;
  return (
    <div class="dl-row dl-results-run">
      <Bar run={run} />
      {run.status !== "failed" && (
        <Button home={1} onPress={() => link.send(running ? "stop" : "resume")}>
          {running ? "Stop" : "Resume"}
        </Button>
      )}
    </div>
  );
}

export function Results() {
  const link = useLink();
  const sheet = link.part<Sheet>("sheet");
  const run = link.part<Run>("run");
  if (!sheet) return <Notice />;
  const running = run?.status === "running";
  const clickable = sheet.sections.some((section) => section.chart);
  return (
    <div class="dl-results" data-run-status={run?.status ?? "done"} data-games={run?.done}>
      <header class="dl-header">
        <h3>{sheet.title}</h3>
        {run && <Progress run={run} />}
      </header>
      <div class="dl-results-body">
        <Notice />
        <Cautions cautions={sheet.cautions} busy={running} />
        {/* Read out once at the end, not at every redraw. */}
        <div class="dl-findings" role="status" aria-busy={running}>
          {sheet.findings.map((finding) => (
            <p key={finding}>{finding}</p>
          ))}
        </div>
        <p class="dl-soft" data-source>
          {sheet.source && `Estimated from ${sheet.source}. Ranges are 95% intervals.`}
          {sheet.source && clickable && " Click a chart to open its games."}
        </p>
        <div class="dl-figures">
          {sheet.sections.map((section) => (
            <Figure
              key={section.picture ? "heat" : section.title}
              section={section}
              sheet={sheet}
            />
          ))}
        </div>
        <OpenedGames />
      </div>
    </div>
  );
}
