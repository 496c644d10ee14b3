import type { Game } from "../board/types";
import type { Runs } from "../rerun/types";
import type { Link } from "../shell/link";
import { Notice } from "../shell/Notice";
import { panels, tabs, views } from "../shell/registry";
import { Slot } from "../shell/Slot";
import { Table } from "./Table";

const hasOdds = (link: Link) => link.part<Game>("game")?.dice || link.part("seat");

function calls(link: Link): unknown {
  if (link.part("editor")) return "editor";
  // A playtester's next game leaves the last one's feedback.
  return link.part("play") ? link.part<Runs>("runs")?.current : link.trait("solve");
}

// The first tab is about the coming step. A game without dice or secrets has only moves to show.
for (const name of ["Odds", "Moves"]) {
  tabs.add({
    name,
    order: 10,
    offered: (link) => !link.part("setup") && name === (hasOdds(link) ? "Odds" : "Moves"),
    calls,
    Sheet: () => <Slot name="side" />,
  });
}
panels.add({ name: "notice", slot: "news", order: 90, Panel: Notice });
views.set("table", Table);
