import { Fragment } from "preact";
import { useContext, useLayoutEffect, useRef } from "preact/hooks";
import type { ComingRoll, Moves, Position } from "../board/types";
import { movesWith, named } from "../cards/picking";
import { Button } from "../controls/Button";
import { SeatControls } from "../seats/Curtain";
import { SetupControls } from "../setup/SetupControls";
import { type Link, useLink } from "../shell/link";
import { usePointing } from "../shell/pointing";
import { Narrow } from "../table/narrow";
import { type Bots, BotTurn } from "./BotTurn";
import { DiceEntry, MoveEntry } from "./Entry";
import { LastRoll } from "./LastRoll";
import { ResultList } from "./MoveList";
import "./Turn.css";

export function roll(link: Link): void {
  if (link.part<Moves>("moves")?.roll) link.send("roll");
}

function RollControls({ coming }: { coming: ComingRoll }) {
  const link = useLink();
  const { verb } = coming;
  const isRoll = verb === "Roll";
  const what = isRoll ? "dice" : "cards";
  return (
    <>
      <Button
        primary
        home={1}
        icon={isRoll ? "die" : "cards"}
        hint={`${verb} the ${what} (r)`}
        onPress={() => roll(link)}
      >
        {verb}
      </Button>
      {coming.repeats && (
        <Button
          hint={`${verb} repeats the ${what} that came here before. This makes a branch with others.`}
          onPress={() => link.send("roll", { fresh: true })}
        >
          {verb} anew
        </Button>
      )}
    </>
  );
}

/** For the designer, and for real dice. A phone has room for the dice only while choosing. */
function OtherDice({ coming }: { coming: ComingRoll }) {
  const link = useLink();
  const chooses = coming.results.length > 0 && link.allows("choose roll");
  const isCramped = useContext(Narrow) && chooses && !coming.choosing;
  return (
    <>
      {chooses && (
        <Button
          hint="Decide what comes up. The timeline marks it as forced."
          pressed={coming.choosing}
          onPress={() => link.send("choose roll", { on: !coming.choosing })}
        >
          Choose the {coming.verb === "Roll" ? "roll" : "card"}
        </Button>
      )}
      {coming.dice > 0 && link.allows("dice") && !isCramped && <DiceEntry count={coming.dice} />}
    </>
  );
}

/** The moves that are not made on the board: those of the picked cards, or else those of none. */
function MoveControls({ moves }: { moves: Moves }) {
  const link = useLink();
  const pointing = usePointing();
  const picked = pointing.now.cards;
  const open = movesWith(link, picked);
  const buttons = open.filter((move) => !move.target);
  const onBoard = moves.list.some((move) => move.target);
  const uses = named(moves.list);
  const hint = !picked.length
    ? `Pick a card${uses && ` (${uses})`}.`
    : !open.length
      ? "Pick another card."
      : new Set(open.map((move) => move.origin)).size > 1
        ? "Pick what moves, and then a place."
        : "Pick a place.";
  return (
    <>
      {buttons.map((move) => (
        <Button
          key={move.text}
          primary
          home={1}
          onPress={() => link.send("play", { action: move.text })}
          onPoint={(on) => pointing.atMove(link, on ? move : null)}
        >
          {/^[a-z ]+( -?\d+)?$/.test(move.text) || move.cards
            ? move.text[0]?.toUpperCase() + move.text.slice(1)
            : move.text}
        </Button>
      ))}
      {onBoard && !picked.length && <MoveEntry />}
      {(picked.length ? !buttons.length : !onBoard && open.length < moves.list.length) && (
        <span class="dl-soft">{buttons.length ? `or ${hint.replace("P", "p")}` : hint}</span>
      )}
      {picked.length > 0 && <Button onPress={() => pointing.set({ cards: [] })}>Put back</Button>}
    </>
  );
}

/** Only a widget that keeps its earlier runs can start another. */
function NewGame() {
  const link = useLink();
  if (!link.part("runs")) return null;
  return (
    <Button hint="Play again. This game is kept as a run." onPress={() => link.send("new game")}>
      New game
    </Button>
  );
}

/** On a phone the board is below the box, so the box keeps the greatest height that play needs. */
function useSteadyHeight(isOrdinaryPlay: boolean) {
  const box = useRef<HTMLDivElement>(null);
  const tallest = useRef(0);
  const isNarrow = useContext(Narrow);
  useLayoutEffect(() => {
    if (!box.current) return;
    if (!isNarrow) tallest.current = 0;
    else if (isOrdinaryPlay) {
      tallest.current = Math.max(tallest.current, box.current.getBoundingClientRect().height);
    }
    box.current.style.minHeight = tallest.current ? `${tallest.current}px` : "";
  });
  return box;
}

/** Whose turn it is, what they can do off the board, and what the dice just did. */
export function Turn() {
  const link = useLink();
  const position = link.part<Position>("position");
  const moves = link.part<Moves>("moves");
  const bots = link.part<Bots>("bots");
  const open = bots?.due && bots.eager ? null : moves;
  const box = useSteadyHeight(
    position?.phase !== "over" && !open?.roll?.choosing && !link.part("setup"),
  );
  return (
    <div ref={box} class="dl-turn" data-phase={position?.phase}>
      {link.part("mode") === "review" && position?.phase !== "over" && (
        <span class="dl-reviewing">Reviewing</span>
      )}
      <div class="dl-turn-head">
        <p class="dl-status" role="status">
          <span class="dl-spoken">{position?.said} </span>
          <span data-status>{position?.status}</span>
        </p>
        {position?.roll && <LastRoll key={JSON.stringify(position.roll)} roll={position.roll} />}
      </div>
      <div class="dl-row dl-turn-controls">
        {bots && <BotTurn bots={bots} />}
        {/* Keyed by position, so that nothing typed for one is sent to the next. */}
        <Fragment key={link.stamp}>
          {open?.roll && <RollControls coming={open.roll} />}
          {open && <MoveControls moves={open} />}
          {open?.roll && <OtherDice coming={open.roll} />}
        </Fragment>
        <SeatControls />
        {position?.phase === "over" && <NewGame />}
      </div>
      {open?.roll?.choosing && <ResultList roll={open.roll} />}
      <SetupControls />
    </div>
  );
}
