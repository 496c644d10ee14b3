import { Field } from "../controls/Field";
import type { Notes } from "../files/Notes";
import { useLink } from "../shell/link";

/** The comment on the step under the cursor. It is written here, where the kernel allows that. */
export function Comment() {
  const link = useLink();
  const { comment = "", glyphs = "" } = link.part<Notes>("notes") ?? {};
  const step = link.trait<number>("step");
  const writable = link.allows("comment");
  if (!writable && !comment && !glyphs) return null;
  return (
    <div class="dl-comment">
      {glyphs && <b>{glyphs}</b>}
      {writable ? (
        <Field
          type="lines"
          label="Comment"
          placeholder={step ? "Comment on this step" : "Comment on the start"}
          value={comment}
          onEnter={(text) => link.send("comment", { text, step })}
        />
      ) : (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so keys must reach it
        <p tabIndex={0}>{comment}</p>
      )}
    </div>
  );
}
