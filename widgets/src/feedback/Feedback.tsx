import { useRef, useState } from "preact/hooks";
import { download } from "../files/transfer";
import type { Runs } from "../rerun/types";
import { useLink } from "../shell/link";
import "./Feedback.css";

/** What designlab/ui/features/play/feedback.py sends. */
export interface Given {
  over: boolean;
  stars: number | null;
  remark: string;
  longest: number;
}

const RATINGS = ["Poor", "Weak", "Fair", "Good", "Great"];

/** A playtester's rating and remark, and the file that carries them back with the match. */
export function Feedback() {
  const link = useLink();
  const given = link.part<Given>("feedback");
  const form = useRef<HTMLFormElement>(null);
  const [sent, setSent] = useState("");
  if (!given) return null;

  function rate(): Promise<unknown> {
    const entered = new FormData(form.current ?? undefined);
    const stars = Number(entered.get("stars")) || null;
    setSent("");
    return link.send("rate", { stars, remark: entered.get("remark") });
  }

  async function handBack(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    await rate();
    const file = await link.send<{ name: string; data: string }>("download", { extension: "json" });
    if (!file) return;
    // The designer gathers many of these in one folder, so their names must differ.
    const name = file.name.replace(".json", `-${Date.now().toString(36)}.json`);
    download(name, file.data);
    setSent(name);
  }

  return (
    <form ref={form} key={link.part<Runs>("runs")?.current} class="dl-feedback" onSubmit={handBack}>
      <fieldset>
        <legend class="dl-heading">
          {given.over ? "How was this game?" : "How is it so far?"}
        </legend>
        {RATINGS.map((word, index) => (
          <label key={word} data-filled={index < (given.stars ?? 0) || undefined}>
            <input
              type="radio"
              name="stars"
              value={index + 1}
              aria-label={`${index + 1} of ${RATINGS.length}: ${word}`}
              defaultChecked={given.stars === index + 1}
              onChange={rate}
            />
            <svg viewBox="0 0 24 24" aria-hidden="true">
              <path d="M12 2.5l2.9 6.3 6.8.8-5 4.7 1.3 6.8-6-3.4-6 3.4 1.3-6.8-5-4.7 6.8-.8z" />
            </svg>
            {word}
          </label>
        ))}
      </fieldset>
      <textarea
        class="dl-field"
        name="remark"
        aria-label="Remark"
        placeholder="What was fun, dull or unclear?"
        maxLength={given.longest}
        defaultValue={given.remark}
        onChange={rate}
      />
      <div class="dl-row">
        <button type="submit" class="dl-button" data-look="primary">
          Download the file
        </button>
        <span class="dl-soft" role="status">
          {sent
            ? `Thank you. Send ${sent} to the designer. It is in your downloads.`
            : "It holds this game and your answers."}
        </span>
      </div>
    </form>
  );
}
