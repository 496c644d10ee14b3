import { useLink } from "../shell/link";
import type { Counter } from "./types";
import "./DiceTray.css";

// What designlab/ui/features/play/board.py sends.
interface Latest {
  throws: { name: string; faces: string[]; pips: boolean }[];
  text: string;
  changes: { label: string; player: string | null; by: number }[];
}

/** Each face's places on a grid of three by three. */
const PIPS: Record<string, number[]> = {
  1: [4],
  2: [2, 6],
  3: [2, 4, 6],
  4: [0, 2, 6, 8],
  5: [0, 2, 4, 6, 8],
  6: [0, 2, 3, 5, 6, 8],
};

function Face({ face, pips }: { face: string; pips: boolean }) {
  return (
    <span class="dl-die" role="img" aria-label={face} data-face={face}>
      {pips ? (
        <svg viewBox="-1 -1 4 4" aria-hidden="true">
          {PIPS[face]?.map((at) => (
            <circle key={at} cx={at % 3} cy={Math.floor(at / 3)} r={0.38} />
          ))}
        </svg>
      ) : (
        face
      )}
    </span>
  );
}

/** The dice of the latest roll, in a game with no board. */
export function DiceTray() {
  const link = useLink();
  const latest = link.part<Latest>("tray");
  if (!latest || !link.part<{ dice: boolean }>("game")?.dice) return null;
  return (
    <div class="dl-tray">
      <div key={link.stamp} class="dl-tray-throws">
        {latest.throws.map(({ name, faces, pips }, index) => (
          <div key={index} data-throw={name}>
            <div class="dl-row">
              {faces.map((face, place) => (
                <Face key={place} face={face} pips={pips} />
              ))}
            </div>
            {latest.throws.length > 1 && <span class="dl-soft">{name}</span>}
          </div>
        ))}
      </div>
      {latest.text && <b>{latest.text}</b>}
      {!latest.text && !latest.throws.length && <span class="dl-soft">The dice land here.</span>}
    </div>
  );
}

/** By how much the latest step changed a counter. */
export function Change({ counter }: { counter: Counter }) {
  const by = useLink()
    .part<Latest>("tray")
    ?.changes.find(({ label, player }) => label === counter.label && player === counter.player)?.by;
  return by ? <small class="dl-change">{by > 0 ? `+${by}` : `−${-by}`}</small> : null;
}
