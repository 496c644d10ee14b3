"""`dl.forecast`: the chance of something after each of the coming rolls.

A future is one way in which play may have gone so far. Equal ones are merged and counted exactly
while they are few, and sampled from there on.
"""

from __future__ import annotations

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Generator, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import accumulate
from typing import TypeVar

from designlab.analysis.intervals import wilson
from designlab.analysis.odds.roll_paths import paths_from, reopen
from designlab.analysis.scenarios.scripts import Script, names_a_roll, read_script
from designlab.bots.play_game import ACTIONS_IN_A_SLICE
from designlab.core.displayed import Displayed
from designlab.core.engine import legality, turns
from designlab.core.engine.actions import Action
from designlab.core.engine.equipment import Place
from designlab.core.engine.events import Event
from designlab.core.engine.position import Position
from designlab.core.engine.randomness import DRAW_RANGE, Stream
from designlab.core.engine.store import ACTED, END_TURN, TURN
from designlab.core.engine.variables import GameVar
from designlab.core.errors import DesignLabError, EndlessChain, IllegalAction, quoted
from designlab.core.game.game import Game
from designlab.core.game.options import Option
from designlab.core.game.rule_identity import is_built_in, members
from designlab.core.mistakes.blame import blaming_rules
from designlab.core.names import counted
from designlab.core.play.match import Match, checked_seed, starting_state
from designlab.core.play.nodes import MOST_REROLLS
from designlab.core.play.state import ROLL, State
from designlab.core.shortcuts.fast_paths import keeps_fates_apart
from designlab.core.slices import finished
from designlab.experiments.results.estimates import written

# In place of a square: the watched piece has left the board, or none is watched.
_GONE = -1
# How long a roll is waited for, where it cannot be shown that none is coming.
MOST_IDLE_TURNS = 500
_MOST_ROLLS = 200
_MOST_SAMPLES = 1_000_000
# The positions from which one more roll is still counted exactly.
_MOST_STATES = 600
_Value = TypeVar("_Value")


@dataclass(frozen=True, slots=True)
class _Future:
    """played: how much of the script is behind it. watched: the index of a piece's square.

    given_up: its next roll was waited for in vain, so what becomes of it is not known.
    """

    pos: Position
    played: int
    watched: int
    given_up: bool = False


_Futures = list[tuple[Fraction, _Future]]


class _Stepper:
    """Takes futures from one roll to the next.

    With `endless` the game never ends, so that every roll is made. Repetition is never counted,
    since passing would soon draw by it.
    """

    def __init__(self, game: Game, script: Sequence[str], endless: bool) -> None:
        self.game = game
        self.script = script
        self.endless = endless
        # Each scripted move's key, from the first future that allowed it.
        self.keys: dict[int, str] = {}
        # Why the others were refused.
        self.refusals: dict[int, str] = {}
        # Set when a move's key is learnt only after a future that offered it was passed over.
        self.misread = False
        self._passed_over: dict[int, set[str]] = defaultdict(set)
        # A built-in rule's running count can only end the game, unless another rule reads it.
        own = [m for r in game.ruleset.rules if is_built_in(type(r)) for m in members(r).values()]
        counts = [m for m in own if endless and isinstance(m, GameVar) and not m.repeats]
        self._counts = [game.ruleset.own_variable(count).offset for count in counts]

    @blaming_rules()
    def results(self, future: _Future) -> list[tuple[Fraction | int, _Future]]:
        """Every way in which the next whole roll can go."""
        ready, rolls = self._up_to_the_roll(future)
        if not rolls:
            return [(1, ready)]
        watched = ready.watched
        paths = paths_from(ready.pos, follow=_follow, followed=watched)
        return [(p.chance, _Future(p.end, ready.played, _follow(watched, p.events))) for p in paths]

    @blaming_rules()
    def sampled(self, future: _Future, seed: int) -> _Future:
        """The next whole roll, as the dice of one seed give it."""
        ready, rolls = self._up_to_the_roll(future)
        if not rolls:
            return ready
        pos, turn = ready.pos, ready.pos.cells[TURN]
        for _ in range(MOST_REROLLS):
            step = legality.current_step(pos)
            is_over = pos.outcome is not None or pos.cells[TURN] != turn
            if step is None or not step.is_chance or is_over:
                return ready
            ready = self._applied(ready, turns.rolled(pos, step, seed))
        raise EndlessChain("The rules ask for a reroll with no way out.")

    def _up_to_the_roll(self, future: _Future) -> tuple[_Future, bool]:
        """A copy that is played on until the dice are due, and whether they are."""
        if future.given_up:
            return future, False
        pos = future.pos.copy()
        future = replace(future, pos=pos)
        pos.endless = self.endless
        reopen(pos)
        last_turn = pos.cells[TURN] + len(self.script) - future.played + MOST_IDLE_TURNS
        # How often what the key leaves out had been read when play stood in each position.
        reads: dict[Hashable, int] = {}
        for _ in range(len(self.script) + MOST_REROLLS):
            pos.forget()
            if pos.outcome is not None or turns.acting_seat(pos) < 0:
                return future, pos.outcome is None
            key = self._idle_key(future)
            if reads.get(key) == self._reads():
                return future, False  # Play goes round for ever, with no roll.
            if pos.cells[TURN] > last_turn:
                break
            reads[key] = self._reads()
            future = self._decided(future)
        return replace(future, given_up=not self.endless or future.watched != _GONE), False

    def _reads(self) -> int:
        ruleset = self.game.ruleset
        return ruleset.turn_reads + (ruleset.count_reads if self._counts else 0)

    def _idle_key(self, future: _Future) -> Hashable:
        pos = future.pos
        mark = pos.mark()
        for cell in self._counts:
            pos.write(cell, 0)
        key = pos.merge_key()
        pos.undo(mark)
        return key, future.played, future.watched

    def _decided(self, future: _Future) -> _Future:
        pos = future.pos
        step = legality.current_step(pos)
        offered = legality.candidates(pos) if step is None else legality.menu(pos, step).actions
        scripted = self._scripted(future, offered, step is None)
        if scripted is not None:
            return self._applied(replace(future, played=future.played + 1), scripted)
        for action in offered:
            is_roll = action.origin is None and action.key == ROLL
            if is_roll and (step is not None or legality.objection(pos, action) is None):
                return self._applied(future, action)
        if step is not None:
            raise DesignLabError(
                f"These rules ask a player to decide {step.name!r} between rolls. Put that choice "
                "in moves=, or use dl.playtest, where bots decide."
            )
        if not self.endless and (outcome := legality.final_outcome(pos)) is not None:
            pos.set_outcome(outcome)
            return future
        # The move was left out, or the dice have made it illegal: the player passes.
        return self._applied(replace(future, played=min(future.played + 1, len(self.script))), None)

    def _scripted(self, future: _Future, offered: list[Action], is_main: bool) -> Action | None:
        pos, index = future.pos, future.played
        if index == len(self.script):
            return None
        if index not in self.keys:
            try:
                self.keys[index] = State(self.game, pos.copy()).action(self.script[index]).key
            except IllegalAction as refusal:
                if is_main:
                    self.refusals.setdefault(index, str(refusal))
                self._passed_over[index].update(action.key for action in offered)
                return None
            self.misread |= self.keys[index] in self._passed_over[index]
        action = next((action for action in offered if action.key == self.keys[index]), None)
        if action is None or (is_main and legality.objection(pos, action) is not None):
            return None
        return action

    def _applied(self, future: _Future, action: Action | None) -> _Future:
        """Play an action, or pass. The future's position is changed in place."""
        pos = future.pos
        log: list[Event] = []
        pos.log = log
        if action is None:
            pos.write(ACTED, 1)
            turns.run_from(pos, END_TURN, None, [])
        else:
            turns.apply(pos, action)
        pos.log = None
        reopen(pos)
        return _Future(pos, future.played, _follow(future.watched, log))


def _follow(index: int, events: Iterable[Event]) -> int:
    """Where the watched piece is after these events."""
    for event in events:
        if index == _GONE or event.square is None or event.tokens:
            continue
        if event.name == "remove" and event.square.index == index:
            index = _GONE
        elif event.name == "move" and event.origin is not None and event.origin.index == index:
            index = event.square.index
    return index


@dataclass(frozen=True, repr=False)
class Forecast(Displayed):
    """A curve. `forecast[n]` is the chance after n rolls: a Fraction if exact, else a float.

    intervals: the 95% interval of each estimate, and None for each exact chance.
    samples, seed: what the estimates come from.
    """

    question: str
    moves: tuple[str, ...]
    chances: tuple[Fraction | float, ...]
    intervals: tuple[tuple[float, float] | None, ...]
    samples: int
    seed: int
    _is_sampled: bool = False
    _gave_up: bool = False

    @property
    def exact(self) -> bool:
        """Whether the whole curve is exact."""
        return not any(self.intervals)

    def __getitem__(self, rolls: int) -> Fraction | float:
        return self.chances[rolls]

    def __len__(self) -> int:
        return len(self.chances)

    @property
    def basis(self) -> str:
        """Which chances are exact, and how the others were estimated."""
        moves = "The moves are scripted." if self.moves else "Nobody moves."
        if self.exact:
            return f"Exact. {moves}"
        how = f" from {self.samples:,} samples (seed {self.seed}), with 95% intervals"
        waited = (
            f" Where no roll came in {MOST_IDLE_TURNS} turns, nothing more is taken to happen, "
            "and the intervals allow for anything."
        )
        return (
            f"Exact up to roll {self.intervals.count(None) - 1}, then estimated"
            f"{how * self._is_sampled}.{waited * self._gave_up} {moves}"
        )

    @property
    def sentence(self) -> str:
        """The chance after the last roll, in plain words."""
        rolls, chance, interval = len(self) - 1, float(self.chances[-1]), self.intervals[-1]
        told = written(chance, is_share=True)
        if self._gave_up and interval == (0, 1):
            told = "cannot tell, since the rolls stop coming unless someone moves"
        elif interval is not None:
            told = f"about {told} ({interval[0]:.1%} to {interval[1]:.1%})"
        return f"{self.question} after {counted(rolls, 'roll')}: {told}"

    def __repr__(self) -> str:
        return f"{self.sentence}. {self.basis}"


def forecast(
    start: Game | State | Match,
    question: str | Callable[[State], object],
    rolls: int = 10,
    *,
    moves: Script = (),
    samples: int = 2000,
    seed: int = 1,
) -> Forecast:
    """The chance of something after each of the coming rolls, as a curve.

    question: a square, for the chance that its piece is still on the board, wherever it has moved.
        Every roll is then made, even where the game would have ended. Or a function of the state,
        for the chance that it holds; a game that ends then stays as it ended.
    moves: what the players do in turn. A player passes once they run out, or where the dice have
        made a move illegal. Whoever may choose to roll does.

    It is exact while the positions can be merged or counted, and estimated from there on.

    It can count 600 positions at the start of a roll, which from Bomb Drop's start is three rolls.
    One piece's survival with no moves stays exact under the built-in chess and bomb rules, since
    the other pieces cannot affect it.

    A roll and its rerolls count as one, turns without dice are played through, and repetition never
    draws. If no roll comes in 500 turns and one still might, the curve's intervals allow for
    anything that could follow.
    """
    return finished(forecasting(start, question, rolls, moves=moves, samples=samples, seed=seed))


def forecasting(
    start: Game | State | Match,
    question: str | Callable[[State], object],
    rolls: int,
    *,
    moves: Script = (),
    samples: int = 2000,
    seed: int = 1,
    strict: bool = True,
) -> Generator[Forecast | None, None, Forecast]:
    """`forecast` in short slices. It yields the curve so far after each roll.

    strict: a move that no dice allow is taken for a slip, and refused.
    """
    state = starting_state(start)
    game = state.game
    rolls = Option(1, name="rolls", minimum=1, maximum=_MOST_ROLLS).checked(rolls)
    samples = Option(1, name="samples", minimum=10, maximum=_MOST_SAMPLES).checked(samples)
    script = _checked_moves(game, moves)
    title, watched, holds = _asked(state, question)
    stepper = _Stepper(game, script, endless=watched != _GONE)
    first = _Future(state.position(), 0, watched)
    curve = Forecast(title, script, (Fraction(holds(first)),), (None,), samples, checked_seed(seed))
    walk = _Forecaster(stepper, holds, one_piece=watched != _GONE and not script)
    while True:
        try:
            for so_far in walk.curves(first, curve, rolls):
                if so_far is not None:
                    whole = so_far
                    if strict and (never := stepper.refusals.keys() - stepper.keys.keys()):
                        index = min(never)
                        refusal = stepper.refusals[index]
                        raise IllegalAction(f"Move {index + 1} ({script[index]}): {refusal}")
                yield so_far
        except _StartAgain:
            continue
        return whole


class _StartAgain(Exception):
    """Something that the count so far relied on has turned out to be false."""


class _Forecaster:
    """Merges futures that differ only in their turn, until a rule or the question reads it."""

    def __init__(
        self, stepper: _Stepper, holds: Callable[[_Future], bool], one_piece: bool
    ) -> None:
        self.stepper = stepper
        self.holds = holds
        self.by_fate = one_piece and keeps_fates_apart(stepper.game.ruleset)
        self.by_turn = False

    def curves(self, first: _Future, curve: Forecast, rolls: int) -> Iterator[Forecast | None]:
        futures = [(Fraction(1), first)]
        dice: list[int] = []
        for _ in range(rolls):
            if not dice and len(futures) > _MOST_STATES:
                drawn = _drawn(futures, curve.samples, curve.seed)
                futures = [(Fraction(1, curve.samples), future) for future, _ in drawn]
                dice = [seed for _, seed in drawn]
                curve = replace(curve, _is_sampled=True)
            futures = yield from self._sampled(futures, dice) if dice else self._merged(futures)
            # By whether it holds, and whether that is only a guess.
            totals: dict[tuple[bool, bool], Fraction] = defaultdict(Fraction)
            for index, (chance, future) in enumerate(futures):
                totals[self._guarded(self.holds, future), future.given_up] += chance
                if index % ACTIONS_IN_A_SLICE == 0:
                    yield None
            curve = _longer(curve, totals[True, False], totals[True, True], totals[False, True])
            yield curve

    def _sampled(self, futures: _Futures, dice: list[int]) -> Generator[None, None, _Futures]:
        onward = []
        for (chance, future), seed in zip(futures, dice, strict=True):
            onward.append((chance, self._guarded(self.stepper.sampled, future, seed)))
            if len(onward) % ACTIONS_IN_A_SLICE == 0:
                yield None
        return onward

    def _merged(self, futures: _Futures) -> Generator[None, None, _Futures]:
        """The distinct futures after one more roll, likeliest first."""
        found: dict[Hashable, _Future] = {}
        chances: dict[Hashable, Fraction] = {}
        for chance, future in futures:
            shares: dict[Hashable, Fraction | int] = {}
            for share, after in self._guarded(self.stepper.results, future):
                name = self._key(after)
                found.setdefault(name, after)
                shares[name] = shares[name] + share if name in shares else share
            for name, share in shares.items():
                chances[name] = chances.get(name, 0) + chance * share
            yield None
        merged = [(chances[name], future) for name, future in found.items()]
        return sorted(merged, key=lambda entry: float(entry[0]), reverse=True)

    def _key(self, future: _Future) -> Hashable:
        """Equal for futures in which the question has the same chances."""
        pos, index = future.pos, future.watched
        if self.stepper.endless and index == _GONE:
            return _GONE
        if self.by_fate:
            return tuple(pos.cells[layer + index] for layer in pos.ruleset.piece_layers)
        turn = pos.cells[TURN] if self.by_turn else None
        return pos.merge_key(), future.played, index, future.given_up, turn

    def _guarded(self, run: Callable[..., _Value], *arguments: object) -> _Value:
        """Call a function, and start again if it shows that futures were merged wrongly."""
        stepper = self.stepper
        ruleset = stepper.game.ruleset
        reads = ruleset.turn_reads
        value = run(*arguments)
        if ruleset.turn_reads != reads and not self.by_turn:
            self.by_turn = True
            raise _StartAgain
        if stepper.misread:
            stepper.misread = False
            raise _StartAgain
        return value


def _checked_moves(game: Game, moves: Script) -> tuple[str, ...]:
    if not game.ruleset.has_dice():
        raise DesignLabError(f"{game.name} has no dice, so there are no rolls to look ahead to.")
    script = read_script(moves, game)
    for item in script:
        if names_a_roll(item, game):
            raise DesignLabError(f"moves takes no rolls, so leave out {quoted(item)}.")
    return script


def _asked(state: State, question: object) -> tuple[str, int, Callable[[_Future], bool]]:
    """The question in words, the square watched, and its answer in a future."""
    if callable(question):
        name = getattr(question, "__name__", "<").replace("_", " ").capitalize()
        title = "The condition holds" if name.startswith("<") else name
        return title, _GONE, lambda future: bool(question(State(state.game, future.pos)))
    if isinstance(question, Place):
        question = question.name
    if not isinstance(question, str):
        raise DesignLabError(
            f"Ask about a square such as 'g1', or with a function of the state, "
            f"not {quoted(question)}."
        )
    piece = state[question]
    if piece is None:
        raise DesignLabError(f"There is no piece on {question.strip()} to ask about.")
    return f"{piece} survives", piece.square.index, lambda future: future.watched != _GONE


def _drawn(futures: _Futures, samples: int, seed: int) -> list[tuple[_Future, int]]:
    """Futures in proportion to their chances, each with the seed of its own dice.

    They are taken at even steps from a random start, so the curve does not jump as it turns from
    exact to estimated.
    """
    stream = Stream(seed)
    bounds = list(accumulate(chance * samples for chance, _ in futures))
    start = Fraction(stream.draw(), DRAW_RANGE)
    return [(futures[bisect_right(bounds, start + n)][1], stream.draw()) for n in range(samples)]


def _longer(curve: Forecast, known: Fraction, guessed: Fraction, doubted: Fraction) -> Forecast:
    """Add a roll's chance to the curve.

    known: the chance that the question holds. guessed, doubted: of the futures that were given up
    on, the chance of those in which it held at that point, and of those in which it did not.
    """
    chance: Fraction | float = known
    interval = None
    curve = replace(curve, _gave_up=curve._gave_up or guessed + doubted > 0)
    if curve._is_sampled or curve._gave_up:
        chance, interval = float(known + guessed), (float(known), float(known + guessed + doubted))
        if curve._is_sampled:
            interval = wilson(interval[0], curve.samples)[0], wilson(interval[1], curve.samples)[1]
    return replace(curve, chances=(*curve.chances, chance), intervals=(*curve.intervals, interval))
