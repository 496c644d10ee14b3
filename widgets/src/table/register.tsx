import type { Game } from "../board/types";
import type { Link } from "../shell/link";
import { Notice } from "../shell/Notice";
import { panels, tabs, views } from "../shell/registry";
import { Slot } from "../shell/Slot";
import { Table } from "./Table";

const hasOdds = (link: Link) => link.part<Game>("game")?.dice || link.part("seat");

// The first tab is about the coming step. A game without dice or secrets has only moves to show.
for (const name of ["Odds", "Moves"]) {
  tabs.add({
    name,
    order: 10,
    offered: (link) => !link.part("setup") && name === (hasOdds(link) ? "Odds" : "Moves"),
    calls: (link) => (link.part("editor") ? "editor" : link.trait("solve")),
    Sheet: () => <Slot name="side" />,
  });
}
panels.add({ name: "notice", slot: "news", order: 90, Panel: Notice });
views.set("table", Table);
