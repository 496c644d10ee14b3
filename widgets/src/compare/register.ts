import { layers } from "../board/layers/registry";
import type { Link } from "../shell/link";
import { tabs, views } from "../shell/registry";
import { Beside, Differing } from "./Beside";
import { SideBySide } from "./SideBySide";

const isOn = (link: Link) => !!link.part("beside");

tabs.add({ name: "Compare", order: 80, offered: isOn, calls: isOn, Sheet: Beside });
layers.add({ name: "differing", order: 72, live: true, Layer: Differing });
views.set("side by side", SideBySide);
