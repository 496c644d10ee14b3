import { useState } from "preact/hooks";
import { Button } from "../controls/Button";
import { useLink } from "../shell/link";
import { Confirm } from "./Confirm";
import type { Seating } from "./types";
import "./seats.css";

/** A seat that shows secrets takes a second press, so that a slip cannot spoil a game. */
export function SeatSwitch() {
  const link = useLink();
  const seating = link.part<Seating>("seat");
  const [asked, setAsked] = useState<string | null>(null);
  if (!seating) return null;
  const named = (name: string | null) => seating.seats.find((seat) => seat.name === name);
  const warning = named(asked)?.warning;
  const take = (seat: string | null, sure = false) =>
    link.send("seat", { seat, sure }).then(() => setAsked(null));
  function choose(name: string): void {
    setAsked(name);
    if (!named(name)?.warning) take(name);
  }
  return (
    <div class="dl-row dl-seat" data-viewer={seating.viewer}>
      <label hidden={!link.allows("seat")}>
        <span class="dl-soft">Seat </span>
        <select
          class="dl-field"
          aria-label="Seat"
          value={asked ?? seating.seat}
          onChange={(event) => choose(event.currentTarget.value)}
        >
          {seating.seats.map(({ name, label }) => (
            <option key={name} value={name}>
              {label}
            </option>
          ))}
        </select>
      </label>
      {seating.curtain?.lifted && !warning && (
        <Button
          quiet
          hint="Draw the curtain"
          onPress={() => link.send("curtain", { lifted: false })}
        >
          Hide
        </Button>
      )}
      {warning && (
        <Confirm
          warning={warning}
          onConfirm={() => take(asked, true)}
          onCancel={() => setAsked(null)}
        />
      )}
    </div>
  );
}
