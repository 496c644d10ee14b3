import { layers } from "../board/layers/registry";
import { panels, shortcuts, tabs } from "../shell/registry";
import { BotsTab } from "./BotsTab";
import { Hint, HintArrow } from "./Hint";

tabs.add({
  name: "Bots",
  order: 40,
  offered: (link) => link.part("advice"),
  calls: (link) => !!link.part("chance"),
  Sheet: BotsTab,
});
panels.add({ name: "hint", slot: "news", order: 60, Panel: Hint });
layers.add({ name: "hint", order: 75, live: true, Layer: HintArrow });
shortcuts.set("?", (link) => link.part("advice") && link.send("hint"));
