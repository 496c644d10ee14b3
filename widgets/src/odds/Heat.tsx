import type { LayerProps } from "../board/layers/registry";
import type { Game } from "../board/types";
import { Button } from "../controls/Button";
import { useLink } from "../shell/link";
import { usePointing } from "../shell/pointing";
import { useOdds } from "./shown";
import "./Heat.css";

/**
 * Where the roll may land: a dot for a miss, a solid corner where a piece would be lost, an open
 * one where it is otherwise affected. Where the chances differ, the squares are tinted by them.
 */
export function Heat({ geometry }: LayerProps) {
  const shown = useLink().trait<boolean>("heat_map");
  const odds = useOdds();
  const landings = Object.entries(odds?.squares ?? {});
  const { lit } = usePointing().now;
  const chances = landings.map(([, { value }]) => value);
  const [least, most] = [Math.min(...chances), Math.max(...chances)];
  // A seat's odds always differ a little on the hidden pieces, which carry its beliefs instead.
  const tinted = least < most && !odds?.seat;
  const corner = `M${geometry.board.inset + 1} ${geometry.board.inset + 1}h25l-25 25z`;
  const drawn = landings.filter(([square]) => (lit.length ? lit.includes(square) : shown));
  return (
    <g>
      {drawn.map(([square, { value, effect }]) => (
        <g
          key={square}
          class="dl-heat"
          data-heat={square}
          data-effect={effect}
          data-lit={lit.length > 0 || undefined}
        >
          <polygon points={geometry.outline(square)} opacity={tinted ? (0.85 * value) / most : 0} />
          <g transform={geometry.place(square)}>
            {effect === "none" ? <circle cx={50} cy={50} r={5} /> : null}
            {effect === "tokens" ? <circle cx={50} cy={50} r={46} /> : null}
            {effect === "change" || effect === "harm" ? <path d={corner} /> : null}
          </g>
        </g>
      ))}
    </g>
  );
}

/** Each square's chance in figures, where the colours differ or a row is pointed at. */
export function HeatFigures({ geometry }: LayerProps) {
  const shown = useLink().trait<boolean>("heat_map");
  const odds = useOdds();
  const landings = Object.entries(odds?.squares ?? {});
  const { lit } = usePointing().now;
  const uneven = !odds?.seat && new Set(landings.map(([, { fraction }]) => fraction)).size > 1;
  const labelled = landings.filter(([at]) => (lit.length ? lit.includes(at) : shown && uneven));
  return (
    <g class="dl-heat-figures">
      {labelled.map(([square, { percent }]) => (
        <text key={square} transform={geometry.place(square)} x={50} y={92}>
          {percent}
        </text>
      ))}
    </g>
  );
}

export function HeatSwitch() {
  const link = useLink();
  const shown = link.trait<boolean>("heat_map");
  const game = link.part<Game>("game");
  if (!game?.board || !game.dice) return null;
  const toggle = () => link.setTrait("heat_map", !shown);
  const hint = "Heat map: where the roll can land. A red corner marks a piece that it can remove.";
  return (
    <Button
      quiet
      repeats
      icon="heat"
      label="Heat map"
      hint={hint}
      pressed={shown}
      onPress={toggle}
    />
  );
}
