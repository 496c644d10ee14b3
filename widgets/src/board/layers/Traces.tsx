// What the latest move and roll left on the board.
import { written } from "../geometry";
import type { LayerProps } from "./registry";

const SIGHT = "M6 28V6h22M72 6h22v22M94 72v22H72M28 94H6V72";
const FLASH =
  "M50 0l10 28 25-14-11 26 26 10-27 9 13 27-26-13-10 27-10-27-26 13 13-27-27-9 26-10-11-26 25 14z";

export function LastMove({ geometry, position }: LayerProps) {
  return (
    <g>
      {[...new Set(position.path)].map((square) => (
        <polygon key={square} class="dl-path" points={geometry.outline(square)} />
      ))}
    </g>
  );
}

function Shot({ geometry, position }: LayerProps) {
  const line = `M${written(position.path.map((square) => geometry.centre(square)))}`;
  return (
    <g data-shot={position.path.join(" ")}>
      <path class="dl-shot-line" d={line} />
      <path class="dl-shot" d={line} pathLength={100} />
    </g>
  );
}

export function Impacts({ geometry, position }: LayerProps) {
  const landings = position.roll?.squares ?? [];
  return (
    <g data-after-shot={position.shot || undefined}>
      {position.shot && <Shot key={position.said} geometry={geometry} position={position} />}
      {[...new Set(landings)].map((square) => (
        <g key={`landing ${square}`} transform={geometry.place(square)}>
          <path
            class="dl-landing"
            data-landing={square}
            data-rerolled={square !== landings.at(-1) || undefined}
            d={SIGHT}
          />
        </g>
      ))}
      {position.blasts.map((square) => (
        <g key={`blast ${square}`} transform={geometry.place(square)}>
          <g class="dl-blast">
            <path d={FLASH} fill="#f0641e" />
            <path d={FLASH} fill="#ffd84d" transform="translate(22 22) scale(.56)" />
          </g>
        </g>
      ))}
    </g>
  );
}
