import { Field } from "../controls/Field";
import { useLink } from "../shell/link";
import { useEditorHand } from "./hand";
import type { Variable } from "./types";

/** The rules' variables. One that any square may hold shows for the square picked. */
export function Variables({ variables }: { variables: Variable[] }) {
  const link = useLink();
  const { selected } = useEditorHand();
  return (
    <div class="dl-variables">
      {variables.map(({ name, label, control, holder, cells }) => {
        const shown = cells.filter(
          ({ key, always, place }) => always || (place ?? key) === selected,
        );
        if (!cells.length) return null;
        return (
          <fieldset key={name} class="dl-row">
            <legend class="dl-soft">{label}</legend>
            {shown.map(({ key, value }) => (
              // biome-ignore lint/a11y/noLabelWithoutControl: Field is the control
              <label key={key} class="dl-labelled">
                {key}
                <Field
                  type={control === "switch" ? "checkbox" : control}
                  label={`${label} ${key}`.trim()}
                  value={value}
                  onEnter={(text) => link.send("edit variable", { name, key, text })}
                />
              </label>
            ))}
            {!shown.length && <span class="dl-soft">Click a {holder} to set it.</span>}
          </fieldset>
        );
      })}
    </div>
  );
}
