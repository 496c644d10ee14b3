"""All that decides the games of one playtest, in a form that can be sent to a worker."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import cycle
from numbers import Real
from typing import Any, TypeAlias, TypeVar

from designlab.analysis.beliefs.known_secrets import warn_of_givens
from designlab.bots.bot import Bot, Greedy, Random, Regimen
from designlab.bots.choice import seated
from designlab.bots.play_game import ACTIONS_BETWEEN_INTERRUPTS, Played, as_match, playing
from designlab.bots.playout import Policy
from designlab.core.errors import DesignLabError, quoted
from designlab.core.game.game import Game
from designlab.core.mistakes.blame import blamed
from designlab.core.play.earlier_play import node_of, recalled
from designlab.core.play.match import Match, checked_seed
from designlab.core.play.state import State
from designlab.core.players.sides import Sides
from designlab.core.slices import Slices
from designlab.experiments.results.measures import Measure, MeasuresLike, as_measures, measured
from designlab.experiments.results.rows import NO_MEASURES, Row, details_of, winner_and_reason
from designlab.experiments.run.series import Series, game_seed

Start: TypeAlias = "Game | State | Match"
GAMES = 1000
MAX_TURNS = 1000
MOST_GAMES = 10_000_000
MOST_TURNS = 1_000_000
# How many games keep their squares for heat maps. It would slow random games noticeably.
_MAPPED = 2000
_MAPPED_IF_RANDOM = 100
_Seated = TypeVar("_Seated")


@dataclass(frozen=True)
class Plan:
    """Game `number` depends on these and on nothing else, so it can be played anywhere.

    swap: each set of dice is played once for each rotation of the bots through the sides.
    probe: called after each game with its row, start and play, and returns the row to keep.
    taught: the result of each training that the bots need, once a Run has seen to it.
    first: the number of a run's first game, where it goes on from an earlier run.
    first_training: the trainings before this one have had their games, and sit this run out.
    """

    start: State
    bots: tuple[Bot, ...]
    seed: int
    max_turns: int
    swap: bool = False
    measures: tuple[Measure, ...] = ()
    probe: Callable[[Row, State, Played], Row] | None = None
    taught: Mapping[Regimen, Bot] = field(default_factory=dict)
    first: int = 0
    first_training: int = 0

    @cached_property
    def trainings(self) -> int:
        return max(len(bot.regimens()) for bot in self.bots)

    @cached_property
    def rotations(self) -> int:
        return self.start.game.equipment.sides.count if self.swap else 1

    @cached_property
    def mapped(self) -> int:
        return _MAPPED_IF_RANDOM if all(type(bot) is Random for bot in self.bots) else _MAPPED

    def seed_of(self, number: int) -> int:
        return game_seed(self.seed, number // self.rotations)

    def training_of(self, number: int) -> int:
        """Where the bots were trained several times, those trainings take the dice in turn."""
        playing = max(1, self.trainings - self.first_training)
        return self.first_training + number // self.rotations % playing

    def playing(
        self, number: int, batch: int = ACTIONS_BETWEEN_INTERRUPTS, mapped: bool = False
    ) -> Slices[Played]:
        own = [bot.after_training(self.training_of(number), self.taught) for bot in self.bots]
        bots = rotated(own, number % self.rotations, self.start.game.equipment.sides)
        return playing(self.start, bots, self.seed_of(number), self.max_turns, None, batch, mapped)

    def policies(self) -> list[list[Policy | None]] | None:
        """For each rotation, each seat's policy, if a game's row needs nothing else of Python."""
        if self.measures or self.probe or any(type(b) not in (Random, Greedy) for b in self.bots):
            return None
        game = self.start.game
        own = [bot.policy(game) for bot in self.bots]
        by_rotation = [list(rotated(own, n, game.equipment.sides)) for n in range(self.rotations)]
        return None if None in own else by_rotation

    def summarising(self, number: int, batch: int = ACTIONS_BETWEEN_INTERRUPTS) -> Slices[Row]:
        """Play a game and give its row. Raises what a rule, a bot or a measure raised."""
        played = yield from self.playing(number, batch, number < self.mapped)
        if played.fault is not None:
            raise played.fault
        seed = self.seed_of(number)
        measures = NO_MEASURES
        if self.measures:
            assert played.end is not None
            recorded = partial(as_match, self.start, seed, played.actions)
            measures = measured(self.measures, played.end, recorded)
        row = Row(
            number,
            *winner_and_reason(played.outcome),
            played.turns,
            seed,
            played.counts,
            measures,
            number % self.rotations,
            played.squares,
            details=details_of(played.outcome),
            cards=played.cards,
            training=self.training_of(number) if self.trainings > 1 else None,
        )
        return row if self.probe is None else self.probe(row, self.start, played)


class Tasks:
    """Plays tasks a slice at a time, and puts their rows in `rows`.

    task: the one that was last begun, and so the one to blame for a fault.
    """

    def __init__(self, plans: Sequence[Plan], rows: dict[int, Row], batch: int) -> None:
        self.task = -1
        self._plans, self._rows, self._batch = plans, rows, batch
        self._game: Slices[Row] | None = None
        self._series: Series | None = None

    def play(self, task: int, stop: int) -> None:
        """Play a slice of a task. Short games that follow it, before `stop`, may fit in too."""
        if self.task < 0:
            self.task = task
            policies = [each for plan in self._plans if (each := plan.policies())]
            if len(policies) == len(self._plans):
                self._series = Series(self._plans, policies)
        if self._series is None:
            self._play_one(task)
            return
        try:
            self._series.play(task, stop, self._rows, self._batch)
        except Exception as error:
            self.task, fault = self._series.task, blamed(error)
            raise fault from fault.__cause__

    def _play_one(self, task: int) -> None:
        if self._game is None or task != self.task:
            self.task, self._game = task, playing_task(self._plans, task, self._batch)
        try:
            next(self._game)
        except StopIteration as played:
            self._rows[task] = played.value


def playing_task(
    plans: Sequence[Plan], task: int, batch: int = ACTIONS_BETWEEN_INTERRUPTS
) -> Slices[Row]:
    plan, number = game_of(plans, task)
    return plan.summarising(number, batch)


def game_of(plans: Sequence[Plan], task: int) -> tuple[Plan, int]:
    """Tasks number the games of several plans in turn: each plan's first, then its second."""
    number, index = divmod(task, len(plans))
    return plans[index], plans[index].first + number


def rotated(bots: Sequence[_Seated], rotation: int, sides: Sides) -> Sequence[_Seated]:
    """The bot in each seat, after each side's bots have moved on together by some sides."""
    if not rotation:
        return bots
    seats = [[s for s in range(len(bots)) if sides.of_seat[s] == n] for n in range(sides.count)]
    moved = list(bots)
    for side, own in enumerate(seats):
        for seat, source in zip(own, cycle(seats[side - rotation])):
            moved[seat] = bots[source]
    return moved


def planned(
    start: Start,
    bots: object,
    seed: int | None,
    max_turns: int,
    measures: MeasuresLike = None,
    swap: bool = False,
) -> Plan:
    """A plan from a designer's arguments. Seats are swapped only where the bots differ."""
    node = node_of(start)
    state = recalled(node)
    if state.outcome is not None:
        raise DesignLabError(
            f"There is nothing to play: the game is over ({state.outcome}). Go back a move."
        )
    seats = seated(state.game, bots)
    if any(type(bot) is not Random for bot in seats):
        warn_of_givens(node)
    return Plan(
        state,
        seats,
        checked_seed(seed),
        checked_count("max_turns", max_turns, MOST_TURNS),
        bool(swap) and any(bot != seats[0] for bot in seats),
        as_measures(measures),
    )


def checked_count(name: str, count: Any, most: int) -> int:
    """A whole number from 1 up. 1e4 is one too."""
    is_number = isinstance(count, Real) and not isinstance(count, bool)
    if is_number and 1 <= count <= most and count == int(count):
        return int(count)
    raise DesignLabError(f"{name} takes a whole number from 1 to {most:,}, not {quoted(count)}.")
