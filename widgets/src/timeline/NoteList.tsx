import { Icon } from "../controls/Icon";
import { useAnswer } from "../shell/answer";
import { useLink } from "../shell/link";
import type { Annotations, Note } from "./types";

function Entries({ notes, icon }: { notes: Note[]; icon: "comment" | "branch" }) {
  const link = useLink();
  return (
    <ul>
      {notes.map(({ node, where, text }) => (
        <li key={node}>
          <button type="button" class="dl-step" onClick={() => link.send("go to note", { node })}>
            <Icon name={icon} />
            <span>
              <b>{where}</b> {text}
            </span>
          </button>
        </li>
      ))}
    </ul>
  );
}

/** Every comment and side line of the match, however deep. Pressing one goes there. */
export function NoteList() {
  const all = useAnswer<Annotations>("annotations", useLink().part("notes"));
  if (!all) return null;
  return (
    <div class="dl-note-list">
      <h4 class="dl-heading">Comments</h4>
      <Entries notes={all.comments} icon="comment" />
      {!all.comments.length && <p class="dl-soft">Write one in the box beside the timeline.</p>}
      <h4 class="dl-heading">Other lines</h4>
      <Entries notes={all.lines} icon="branch" />
      {!all.lines.length && <p class="dl-soft">Step back and play something else to make one.</p>}
      {all.more > 0 && <p class="dl-soft">The timeline leads to {all.more} more.</p>}
    </div>
  );
}
