import { Rerun } from "../rerun/Rerun";
import { MatchFrame } from "../shell/MatchFrame";
import { Notice } from "../shell/Notice";
import { panels, shortcuts, tabs, views } from "../shell/registry";
import { Comment } from "./Comment";
import { NoteList } from "./NoteList";
import { Timeline } from "./Timeline";

const KEYS = {
  ArrowLeft: "back",
  ArrowRight: "forward",
  PageUp: "back",
  PageDown: "forward",
  Home: "first",
  End: "last",
};

for (const [key, command] of Object.entries(KEYS)) {
  shortcuts.set(key, (link) => link.trait("_group") && link.send(command));
}

panels.add({
  name: "timeline",
  slot: "history",
  order: 50,
  Panel: () => <Timeline actions={<Rerun />} beside={<Comment />} />,
});
tabs.add({
  name: "Notes",
  order: 50,
  offered: (link) => link.allows("annotations"),
  Sheet: NoteList,
});

views.set("timeline", () => (
  <MatchFrame class="dl-card">
    <Timeline />
    <Notice />
  </MatchFrame>
));
