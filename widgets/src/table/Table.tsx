import { useRef } from "preact/hooks";
import { aspectOf } from "../board/geometry";
import type { Game } from "../board/types";
import { Button } from "../controls/Button";
import { useLink } from "../shell/link";
import { MatchFrame } from "../shell/MatchFrame";
import type { Tab } from "../shell/registry";
import { Slot } from "../shell/Slot";
import { Narrow, useIsNarrow } from "./narrow";
import { useTabs } from "./tabs";
import "./Table.css";

/** A board this much wider than it is tall needs the width more than the height. */
const WIDE = 1.25;

function Title({ game }: { game: Game | null }) {
  const changes = game?.changes.map((change) => ` · ${change}`).join("");
  return (
    <h3 title={`${game?.name}${changes}`}>
      {game?.name}
      <span class="dl-soft">{changes}</span>
    </h3>
  );
}

/** Only the layout. What fills each slot and tab is registered by its own feature. */
export function Table() {
  const game = useLink().part<Game>("game");
  const body = useRef<HTMLDivElement>(null);
  const narrow = useIsNarrow(body);
  const { offered, current, open, close } = useTabs();
  const inHeader = (tab: Tab) => tab.inHeader && !narrow;
  const button = (tab: Tab) => (
    <Button
      key={tab.name}
      quiet
      repeats
      pressed={tab === current}
      onPress={() => (tab === current && inHeader(tab) ? close(tab) : open(tab))}
    >
      {tab.name}
    </Button>
  );
  const aspect = aspectOf(game?.board);
  return (
    <Narrow.Provider value={narrow}>
      <MatchFrame class="dl-table">
        <header class="dl-header">
          <Title game={game} />
          <Slot name="tools" />
          <div class="dl-tab-names">{offered.filter(inHeader).map(button)}</div>
        </header>
        <div
          ref={body}
          class="dl-body"
          data-cards={(game?.cards && (game.board ? "board" : "alone")) || undefined}
          data-wide={aspect > WIDE || undefined}
          style={{ "--dl-aspect": aspect }}
        >
          <Slot name="stage" />
          <div class="dl-beside">
            <Slot name="turn" />
            <div class="dl-tab-names">{offered.filter((tab) => !inHeader(tab)).map(button)}</div>
            {current && (
              // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so keys must reach it
              <section key={current.name} class="dl-tab" aria-label={current.name} tabIndex={0}>
                <current.Sheet />
              </section>
            )}
            <Slot name="report" />
            <Slot name="news" />
          </div>
          <Slot name="history" />
        </div>
      </MatchFrame>
    </Narrow.Provider>
  );
}
