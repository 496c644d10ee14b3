import { tabs } from "../shell/registry";
import { Files } from "./Files";

tabs.add({
  name: "File",
  order: 70,
  inHeader: true,
  offered: (link) => link.part("files"),
  Sheet: Files,
});
