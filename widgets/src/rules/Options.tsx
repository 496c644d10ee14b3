import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Field } from "../controls/Field";
import { useLink } from "../shell/link";
import "./Options.css";

/** What designlab/ui/features/design/rules.py sends. Values travel as text. */
interface Option {
  name: string;
  label: string;
  help: string;
  group: string;
  control: "switch" | "menu" | "number" | "text";
  value: string;
  choices: string[];
  minimum: number | null;
  maximum: number | null;
}

function Control({ option }: { option: Option }) {
  const link = useLink();
  const { name, control, value, choices, minimum, maximum } = option;
  const enter = (text: string) => link.send("option", { name, text });
  // A choice stands while the kernel works. Then the menu shows what is in force.
  const [chosen, setChosen] = useState<string | null>(null);
  async function choose(event: Event): Promise<void> {
    const text = (event.currentTarget as HTMLSelectElement).value;
    setChosen(text);
    await enter(text);
    setChosen(null);
  }
  if (control === "menu") {
    return (
      <select class="dl-field" name={name} value={chosen ?? value} onChange={choose}>
        {choices.map((choice) => (
          <option key={choice} value={choice}>
            {choice || "none"}
          </option>
        ))}
      </select>
    );
  }
  const type = control === "switch" ? "checkbox" : control;
  const range = { min: minimum ?? undefined, max: maximum ?? undefined };
  return <Field type={type} name={name} value={value} onEnter={enter} {...range} />;
}

/** The game's options. A change reruns the match at once. */
export function Options() {
  const options = useLink().part<Option[]>("options") ?? [];
  const groups = [...new Set(options.map(({ group }) => group))];
  const list = useRef<HTMLDivElement>(null);
  // The change's effects take room from the list, and must not cover the option that was changed.
  useLayoutEffect(() => {
    const box = list.current;
    if (!box) return;
    const sizes = new ResizeObserver(() => {
      const changed = box.querySelector<HTMLElement>("label:focus-within");
      const end = changed ? changed.offsetTop + changed.offsetHeight : 0;
      box.scrollTop = Math.max(box.scrollTop, end - box.clientHeight);
    });
    sizes.observe(box);
    return () => sizes.disconnect();
  }, []);
  return (
    <div ref={list} class="dl-options">
      {groups.map((group) => (
        <fieldset key={group}>
          <legend class="dl-heading">{group}</legend>
          {options
            .filter((option) => option.group === group)
            .map((option) => (
              // biome-ignore lint/a11y/noLabelWithoutControl: Control is the control
              <label key={option.name}>
                <span>{option.label}</span>
                <Control option={option} />
                <small class="dl-soft">{option.help}</small>
              </label>
            ))}
        </fieldset>
      ))}
      <p class="dl-soft">A change reruns the same moves and dice.</p>
    </div>
  );
}
