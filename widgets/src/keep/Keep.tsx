import { useRef, useState } from "preact/hooks";
import { Button } from "../controls/Button";
import { Tabs } from "../controls/Tabs";
import { useAnswer } from "../shell/answer";
import { useLink } from "../shell/link";
import "./Keep.css";

/** What designlab/ui/features/design/keep.py sends. */
interface Kept {
  kept: string[];
}

interface Question {
  name: string;
  answer: string;
  ticked: boolean;
}

function AsPython() {
  const link = useLink();
  const shown = ["keep", "bots", "seat", "editor"].map((name) => link.part(name));
  const settings = [link.trait("flipped"), link.trait("heat_map"), !!link.part("beside")];
  const code = useAnswer<string>("python", JSON.stringify([shown, settings]));
  const box = useRef<HTMLTextAreaElement>(null);
  const [copied, setCopied] = useState<{ code: string; worked: boolean } | null>(null);
  if (!code) return null;

  async function copy(text: string): Promise<void> {
    box.current?.select();
    // A page served without HTTPS has no clipboard, and a framed one may be refused it.
    const worked = await Promise.resolve()
      .then(() => navigator.clipboard.writeText(text))
      .then(
        () => true,
        () => document.execCommand("copy"),
      );
    setCopied({ code: text, worked });
  }

  const outcome = copied?.worked ? "Copied. Paste it into a cell." : "Press Ctrl+C to copy it.";
  return (
    <div class="dl-keep">
      <div class="dl-row">
        <Button primary onPress={() => copy(code)}>
          Copy
        </Button>
        <span class="dl-soft" role="status">
          {copied?.code === code ? outcome : "This code rebuilds what is on screen."}
        </span>
      </div>
      <textarea ref={box} class="dl-field" aria-label="Python" readOnly rows={9} value={code} />
    </div>
  );
}

function AsScenario() {
  const link = useLink();
  const questions = useAnswer<Question[]>("questions");
  const kept = link.part<Kept>("keep")?.kept ?? [];

  function onSubmit(event: SubmitEvent): void {
    event.preventDefault();
    const form = new FormData(event.currentTarget as HTMLFormElement);
    const [name, with_moves] = [form.get("name"), form.has("moves")];
    link.send("keep", { name, questions: form.getAll("question"), with_moves });
  }

  return (
    <form class="dl-keep" onSubmit={onSubmit}>
      <div class="dl-row">
        <input class="dl-field" name="name" aria-label="Name" placeholder="Name" />
        <button type="submit" class="dl-button" data-look="primary">
          Keep it
        </button>
        {link.trait<number>("step") > 0 && (
          <label class="dl-labelled">
            <input class="dl-switch" type="checkbox" name="moves" /> with the moves that led here
          </label>
        )}
      </div>
      <p role="status">
        {kept.length > 0 && (
          <>
            Kept:{" "}
            {kept.map((name) => (
              <span key={name}>
                <b>{name}</b>
                <Button
                  quiet
                  icon="close"
                  label={`Delete ${name}`}
                  onPress={() => link.send("drop scenario", { name })}
                />
              </span>
            ))}{" "}
            Find {kept.length > 1 ? "them" : "it"} in the table's <code>.scenarios</code>, and under
            Copy as Python.
          </>
        )}
      </p>
      <fieldset>
        <legend class="dl-soft">Questions to ask, each expecting the answer that it has now</legend>
        {questions?.map(({ name, answer, ticked }) => (
          <label key={name} class="dl-labelled">
            <input
              class="dl-switch"
              type="checkbox"
              name="question"
              value={name}
              defaultChecked={ticked}
            />
            {name} <span class="dl-soft">{answer}</span>
          </label>
        ))}
      </fieldset>
    </form>
  );
}

export function Keep() {
  return <Tabs sheets={{ "Copy as Python": AsPython, "Keep as scenario": AsScenario }} />;
}
