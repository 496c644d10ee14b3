import { tabs, views } from "../shell/registry";
import { Rules, RulesPanel } from "./Rules";

tabs.add({
  name: "Rules",
  order: 20,
  offered: (link) => link.part("rulebook"),
  // A playtester has to read them first.
  calls: (link) => link.part("play"),
  Sheet: Rules,
});
views.set("rules", RulesPanel);
