import { useEffect, useRef, useState } from "preact/hooks";
import { Button } from "../controls/Button";
import { Inner } from "../shell/Inner";
import { useLink } from "../shell/link";
import type { Opened } from "./types";

/** The games behind the bar that was clicked, one at a time. */
export function OpenedGames() {
  const link = useLink();
  const opened = link.part<Opened>("opened");
  const root = useRef<HTMLElement>(null);
  const clicked = useRef(false);
  // A page cannot scroll as far as a Table that is not on it yet.
  const [drawn, setDrawn] = useState("");
  if (link.busy) clicked.current = true;

  // The games open below the charts, or above them in a Table's tab, and may be out of sight.
  useEffect(() => {
    if (!opened || opened.loading || !clicked.current) return;
    const tab = root.current?.closest(".dl-tab");
    if (tab) tab.scrollTo(0, 0);
    else root.current?.scrollIntoView({ block: "start", behavior: "instant" });
  }, [opened?.name, opened?.table, !opened?.table && opened?.loading, drawn]);

  if (!opened) return null;
  const at = opened.games.findIndex(({ number }) => number === opened.number);
  const [previous, next] = [opened.games[at - 1], opened.games[at + 1]];
  const open = (number?: number) => link.send("open", { number });
  return (
    <section ref={root} class="dl-opened" aria-label="Games" aria-busy={opened.loading}>
      <div class="dl-row">
        <h4 class="dl-heading">
          {opened.name}
          {opened.count > 0 && (
            <span class="dl-soft">
              {` · ${opened.count.toLocaleString("en")} game${opened.count > 1 ? "s" : ""}`}
              {opened.loading && " · replaying…"}
            </span>
          )}
        </h4>
        {opened.count > 0 && (
          <div class="dl-row">
            <Button
              label="Previous game"
              repeats
              disabled={!previous}
              onPress={() => open(previous?.number)}
            >
              ‹
            </Button>
            <select
              class="dl-field"
              aria-label="Game"
              value={opened.number}
              onChange={(event) => open(Number(event.currentTarget.value))}
            >
              {opened.games.map(({ number, label }) => (
                <option key={number} value={number}>
                  {label}
                </option>
              ))}
            </select>
            <Button label="Next game" repeats disabled={!next} onPress={() => open(next?.number)}>
              ›
            </Button>
          </div>
        )}
        {(opened.table || opened.note) && (
          <Button quiet onPress={() => link.send("shut")}>
            Close
          </Button>
        )}
      </div>
      {opened.note && (
        <p class="dl-soft" role="status">
          {opened.note}
        </p>
      )}
      {opened.table && <Inner id={opened.table} onDrawn={setDrawn} />}
    </section>
  );
}
