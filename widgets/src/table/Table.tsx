import { useState } from "preact/hooks";
import type { Game } from "../board/types";
import { Button } from "../controls/Button";
import { useLink } from "../shell/link";
import { MatchFrame } from "../shell/MatchFrame";
import { drawers, modes, panels, type Slot } from "../shell/registry";
import "./Table.css";

function Panels({ slot }: { slot: Slot }) {
  const link = useLink();
  const Instead = modes.entries.find(({ part }) => link.part(part))?.slots[slot];
  const here = panels.entries.filter((panel) => panel.slot === slot);
  return (
    <div class={`dl-slot-${slot}`}>
      {Instead ? <Instead /> : here.map(({ name, Panel }) => <Panel key={name} />)}
    </div>
  );
}

/** Only the layout. What fills each slot is registered by its own feature. */
export function Table() {
  const link = useLink();
  const game = link.part<Game>("game");
  const changes = game?.changes ?? [];
  const [opened, setOpened] = useState<string | null>(null);
  const offered = drawers.entries.filter(({ part }) => link.part(part));
  const drawer = offered.find(({ name }) => name === opened);
  return (
    <MatchFrame class="dl-table">
      <header class="dl-header">
        <h3>
          {game?.name}
          {changes.length === 1 && <span class="dl-soft"> · {changes[0]}</span>}
        </h3>
        {changes.length > 1 && <p class="dl-soft dl-changes">{changes.join(" · ")}</p>}
        <Panels slot="tools" />
        <div class="dl-drawer-tabs">
          {offered.map(({ name }) => (
            <Button
              key={name}
              quiet
              repeats
              pressed={name === opened}
              onPress={() => setOpened(name === opened ? null : name)}
            >
              {name}
            </Button>
          ))}
        </div>
      </header>
      {drawer && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so keys must reach it
        <section class="dl-drawer" aria-label={drawer.name} tabIndex={0}>
          <drawer.Drawer />
        </section>
      )}
      <div class="dl-body" data-boardless={!game?.board || undefined}>
        <Panels slot="stage" />
        <div class="dl-beside">
          <Panels slot="turn" />
          <Panels slot="side" />
        </div>
        <Panels slot="history" />
        <Panels slot="foot" />
      </div>
    </MatchFrame>
  );
}
