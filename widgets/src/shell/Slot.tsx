import { useLink } from "./link";
import { modes, panels, type SlotName } from "./registry";

/** The panels registered for a place in the Table, or what the current mode puts there. */
export function Slot({ name }: { name: SlotName }) {
  const link = useLink();
  const Instead = modes.entries.find(({ part }) => link.part(part))?.slots[name];
  const here = panels.entries.filter(({ slot }) => slot === name);
  return (
    <div class={`dl-slot-${name}`}>
      {Instead ? <Instead /> : here.map(({ name, Panel }) => <Panel key={name} />)}
    </div>
  );
}
