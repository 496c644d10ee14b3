import { useState } from "preact/hooks";
import { Button } from "../controls/Button";
import { Confirm } from "../seats/Confirm";
import { useLink } from "../shell/link";
import type { Bots } from "../turn/BotTurn";
import type { Advice } from "./types";
import { WinChance } from "./WinChance";
import "./Bots.css";

interface MenuProps {
  label: string;
  value: string;
  choices: string[];
  onChoose(choice: string): void;
}

/** A bot that was configured in Python joins the choices while it is the one chosen. */
function Menu({ label, value, choices, onChoose }: MenuProps) {
  return (
    <label>
      {label}
      <select class="dl-field" value={value} onChange={(e) => onChoose(e.currentTarget.value)}>
        {[...new Set([...choices, value])].map((choice) => (
          <option key={choice} value={choice}>
            {choice}
          </option>
        ))}
      </select>
    </label>
  );
}

/** Who sits where, and which bot advises. */
export function BotsTab() {
  const link = useLink();
  const advice = link.part<Advice>("advice");
  const seats = link.part<Bots>("bots")?.seats;
  const [asked, setAsked] = useState<{ player: string; bot: string; warning: string } | null>(null);
  if (!advice) return null;
  async function seat(player: string, bot: string, sure = false): Promise<void> {
    const warning = await link.send<string>("seat_bot", { player, bot, sure });
    setAsked(warning ? { player, bot, warning } : null);
  }
  return (
    <div class="dl-bots">
      {seats && link.allows("seat_bot") && (
        <div class="dl-row">
          {advice.players.map((player) => (
            <Menu
              key={player}
              label={player}
              value={asked?.player === player ? asked.bot : (seats[player] ?? "human")}
              choices={["human", ...advice.bots]}
              onChoose={(bot) => seat(player, bot)}
            />
          ))}
          {asked && (
            <Confirm
              warning={asked.warning}
              onConfirm={() => seat(asked.player, asked.bot, true)}
              onCancel={() => setAsked(null)}
            />
          )}
        </div>
      )}
      <div class="dl-row">
        <Menu
          label="Adviser"
          value={advice.adviser}
          choices={advice.bots}
          onChoose={(bot) => link.send("adviser", { bot })}
        />
        <Button hint="Show what the adviser would play (?)" onPress={() => link.send("hint")}>
          Hint
        </Button>
        {link.allows("win_chance") && (
          <Button
            hint="Chart who was winning after each roll and move"
            pressed={advice.charted}
            onPress={() => link.send("win_chance", { shown: !advice.charted })}
          >
            Win chance
          </Button>
        )}
      </div>
      <WinChance />
    </div>
  );
}
