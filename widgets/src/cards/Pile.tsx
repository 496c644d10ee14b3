import { useRef } from "preact/hooks";
import { useArt } from "../board/art";
import { useCarry } from "../board/input/carry";
import type { Game } from "../board/types";
import { ARROW_STEPS } from "../shell/keys";
import { useLink } from "../shell/link";
import { usePointing } from "../shell/pointing";
import { type Picker, same } from "./picking";
import type { Face, Pick, Pile } from "./types";
import "./cards.css";

const MOST_BACKS = 13;

export const pileName = ({ owner, label }: Pile) =>
  owner
    ? `${owner}'${/s$/i.test(owner) ? "" : "s"} ${label[0]?.toLowerCase()}${label.slice(1)}`
    : label;

/** Handlers that show a card or a pile at length while it is pointed at. */
function useTip(pile: Pile, card?: Face) {
  const pointing = usePointing();
  const link = useLink();
  const show = (event: Event) =>
    pointing.set({ tip: { link, anchor: event.currentTarget as HTMLElement, pile, card } });
  const hide = (event: Event) =>
    pointing.now.tip?.anchor === event.currentTarget && pointing.set({ tip: null });
  return {
    onPointerEnter: show,
    // A finger leaves as soon as it lifts, so its tip stays until the focus goes.
    onPointerLeave: (event: PointerEvent) => event.pointerType !== "touch" && hide(event),
    onFocus: (event: Event) => (event.target as Element).matches(":focus-visible") && show(event),
    onBlur: hide,
  };
}

interface CardProps {
  pile: Pile;
  face: Face;
  pick: Pick;
  picker: Picker;
  /** Whether Tab stops here. The arrows reach the rest. */
  first: boolean;
  dimmed: boolean;
}

function Card({ pile, face, pick, picker, first, dimmed }: CardProps) {
  const colours = useLink().part<Game>("game")?.colours;
  const finger = useRef(false);
  const can = picker.can(pick);
  const picks = picker.picked.filter((one) => same(one, pick)).length;
  const { translate, handlers } = useCarry(
    (event) =>
      event.detail < 2 || finger.current
        ? picker.press(pick, finger.current && event.detail > 0)
        : null,
    (_square, under) => picker.drop(pick, under),
    () => picker.lift(pick),
  );
  const copies = face.count > 1 ? `, ${face.count} copies` : "";
  return (
    <button
      type="button"
      class="dl-playing-card"
      data-card={face.name}
      data-can={can || undefined}
      data-dimmed={(dimmed && !can) || undefined}
      data-carried={translate ? true : undefined}
      data-home={first && pile.hand ? (can ? 0 : 4) : undefined}
      tabIndex={first ? 0 : -1}
      aria-label={`${face.words}${copies}${face.by ? `, played by ${face.by}` : ""}`}
      aria-pressed={can ? picks > 0 : undefined}
      style={{ translate }}
      {...useTip(pile, face)}
      {...handlers}
      onPointerDown={(event) => {
        finger.current = event.pointerType === "touch";
        handlers.onPointerDown(event);
      }}
    >
      <img src={useArt()(`card ${face.name}`)} alt="" draggable={false} />
      {face.count > 1 && (
        <span class="dl-copies">
          {picks ? `${picks} of ` : "×"}
          {face.count}
        </span>
      )}
      {face.by && (
        <span class="dl-played-by" style={{ "--dl-colour": colours?.[face.by] }}>
          {face.by}
        </span>
      )}
    </button>
  );
}

function onKeyDown(event: KeyboardEvent): void {
  const step = ARROW_STEPS[event.key];
  const buttons = [...(event.currentTarget as Element).querySelectorAll("button")];
  if (!step) return;
  buttons.at((buttons.indexOf(event.target as HTMLButtonElement) + step) % buttons.length)?.focus();
  event.preventDefault();
}

interface Props {
  pile: Pile;
  picker: Picker;
  /** With more faces than this, and none to pick, only the latest show. */
  room?: number;
  /** Whether its name says whose it is. */
  owned?: boolean;
}

/** A pile with its name and size: a row of its faces, or its backs. */
export function PileView({ pile, picker, owned, room = Number.POSITIVE_INFINITY }: Props) {
  const back = useArt()("back");
  const tip = useTip(pile);
  const all = pile.cards.map((face, at) => ({
    face,
    pick: { pile: pile.key, name: face.name, at },
  }));
  const playable = all.find(({ pick }) => picker.can(pick));
  const isLong = !playable && !pile.hand && all.length > room;
  const shown = isLong ? all.slice(-Math.min(room, pile.latest || room)) : all;
  const backs = Math.min(pile.backs, pile.hand ? MOST_BACKS : 1);
  const about = `${pileName(pile)}, ${pile.size} ${pile.size === 1 ? "card" : "cards"}`;
  return (
    <div
      class="dl-pile"
      role="group"
      aria-label={about}
      data-pile={pile.key}
      data-size={pile.size}
      data-hand={pile.hand || undefined}
      data-spent={(!playable && (pile.latest > 0 || (!pile.size && !pile.gone))) || undefined}
      data-gone={pile.gone || undefined}
      data-deep={isLong || (!pile.hand && pile.backs > 1) || undefined}
      style={{ "--dl-count": Math.max(1, shown.length + backs) }}
      onKeyDown={onKeyDown}
    >
      <div class="dl-fan">
        {Array.from({ length: backs }, (_, at) => (
          <span key={at} class="dl-playing-card" data-back {...tip}>
            <img src={back} alt="" draggable={false} />
          </span>
        ))}
        {shown.map((card, index) => (
          <Card
            key={`${card.face.name} ${shown.slice(0, index).filter((c) => c.face.name === card.face.name).length}`}
            {...card}
            pile={pile}
            picker={picker}
            first={card === (playable ?? shown[0])}
            dimmed={!!playable}
          />
        ))}
        {!backs && !shown.length && <span class="dl-playing-card" data-empty />}
      </div>
      <button type="button" class="dl-pile-name" aria-label={about} {...tip}>
        <span>{owned ? pileName(pile) : pile.label}</span> <b>{pile.size}</b>
      </button>
    </div>
  );
}

const LOOKING: Picker = { picked: [], can: () => false, press() {}, lift() {}, drop() {} };

/** Every pile under its owner's name, for a picture of a position or for the editor. */
export function PileList({ piles, picker = LOOKING }: { piles: Pile[]; picker?: Picker }) {
  return (
    <div class="dl-pile-list">
      {piles.map((pile) => (
        <PileView key={pile.key} pile={pile} owned picker={picker} room={8} />
      ))}
    </div>
  );
}
