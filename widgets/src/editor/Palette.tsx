import { useArt } from "../board/art";
import { useCarry } from "../board/input/carry";
import { Button } from "../controls/Button";
import { useEditorHand } from "./hand";
import type { Stock } from "./types";

/** A piece to drag onto the board, or to choose and then put down with each click. */
function Spare({ stock }: { stock: Stock }) {
  const hand = useEditorHand();
  const picture = useArt()(stock.art);
  const chosen = typeof hand.tool === "object" && hand.tool.art === stock.art;
  const { translate, handlers } = useCarry(
    () => hand.use(chosen ? "move" : stock),
    (square) => hand.place(square, stock),
  );
  const name = `${stock.owner} ${stock.kind}`;
  return (
    <button
      type="button"
      class="dl-spare"
      title={name}
      aria-label={name}
      aria-pressed={chosen}
      {...handlers}
    >
      <img src={picture} alt="" draggable={false} style={{ translate }} />
    </button>
  );
}

export function Palette({ stocks, tools }: { stocks: Stock[]; tools?: boolean }) {
  const hand = useEditorHand();
  const tool = (name: "move" | "remove", icon: "pointer" | "erase", label: string) => (
    <Button
      quiet
      repeats
      icon={icon}
      label={label}
      pressed={hand.tool === name}
      onPress={() => hand.use(name)}
    />
  );
  return (
    <div class="dl-palette">
      {stocks.map((stock) => (
        <Spare key={stock.art} stock={stock} />
      ))}
      {tools && (
        <span class="dl-palette-tools">
          {tool("move", "pointer", "Move pieces")}
          {tool("remove", "erase", "Take pieces off")}
        </span>
      )}
    </div>
  );
}
