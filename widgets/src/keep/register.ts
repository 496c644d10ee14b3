import { tabs } from "../shell/registry";
import { Keep } from "./Keep";

tabs.add({
  name: "Keep",
  order: 60,
  inHeader: true,
  offered: (link) => link.part("keep"),
  Sheet: Keep,
});
