import { tabs } from "../shell/registry";
import { Feedback, type Given } from "./Feedback";

tabs.add({
  name: "Feedback",
  order: 95,
  offered: (link) => link.part("feedback"),
  calls: (link) => link.part<Given>("feedback")?.over,
  Sheet: Feedback,
});
