// Typed input: the faces of real dice, or a move in the game's notation.
import { useLink } from "../shell/link";

function typed(event: SubmitEvent): string[] {
  event.preventDefault();
  const fields = (event.currentTarget as HTMLFormElement).querySelectorAll("input");
  return [...fields].map((field) => field.value.trim());
}

export function DiceEntry({ count }: { count: number }) {
  const link = useLink();
  return (
    <form class="dl-row" onSubmit={(event) => link.send("dice", { faces: typed(event) })}>
      <span class="dl-soft">or</span>
      {Array.from({ length: count }, (_, index) => (
        <input
          key={index}
          class="dl-field dl-face"
          aria-label={`Die ${index + 1}`}
          inputMode="numeric"
          autocomplete="off"
          title="Type what your own die shows"
          placeholder="–"
        />
      ))}
      <button type="submit" class="dl-button" aria-label="Use these dice">
        Use
      </button>
    </form>
  );
}

export function MoveEntry() {
  const link = useLink();
  const submit = (event: SubmitEvent) => {
    const [action] = typed(event);
    if (action) link.send("play", { action });
  };
  return (
    <form class="dl-move-entry" onSubmit={submit}>
      <input
        class="dl-field"
        aria-label="Type a move"
        placeholder="Click, drag or type a move"
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
      />
    </form>
  );
}
