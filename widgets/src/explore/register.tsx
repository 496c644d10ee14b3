import { Tabs } from "../controls/Tabs";
import { usePart } from "../shell/link";
import { tabs } from "../shell/registry";
import { Ahead, type Explore } from "./Ahead";
import { EveryRoll } from "./EveryRoll";
import { Luck } from "./Luck";
import "./Explore.css";

function Sheet() {
  const sheets = { "Every roll": EveryRoll, "Several turns": Ahead };
  const hasPieces = usePart<Explore>("explore")?.has_pieces;
  return <Tabs sheets={hasPieces ? { ...sheets, "Luck so far": Luck } : sheets} />;
}

tabs.add({ name: "Explore", order: 30, offered: (link) => link.part("explore"), Sheet });
