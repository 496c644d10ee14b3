import { reruns } from "../rerun/Rerun";
import { tabs, views } from "../shell/registry";
import { ManyGames, ManyGamesButton, panelOf } from "./ManyGames";
import { Results } from "./Results";

views.set("results", Results);
reruns.add({ name: "many", order: 50, Control: ManyGamesButton });
tabs.add({ name: "Results", order: 90, offered: panelOf, calls: panelOf, Sheet: ManyGames });
