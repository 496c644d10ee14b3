# mypyc: compiled
"""Games between random or greedy bots, one after another, with no Python between them.

It gives the rows that `Plan.summarising` would. That costs more than a short game does.
"""

from __future__ import annotations

from time import perf_counter
from typing import Any, Final

from mypy_extensions import i64

from designlab.bots.playout import Playout, Policy
from designlab.core.engine.events import Tally
from designlab.core.engine.position import Position
from designlab.core.engine.randomness import draw
from designlab.core.players.outcome import says_more
from designlab.core.read_only import FixedDict
from designlab.experiments.results.rows import NO_COUNTS, NO_MEASURES, UNFINISHED, Row

# A spreadsheet keeps 15 digits.
_SEEDS: Final = 1_000_000_000_000_000
# No further game starts in a slice that has taken this long.
_SECONDS_IN_A_SLICE: Final = 0.002
# Compiled code looks a global up by its name, unless it is final.
_new_tuple: Final[Any] = tuple.__new__
_now: Final[Any] = perf_counter
_ROW: Final[Any] = Row
_NO_COUNTS: Final[Any] = NO_COUNTS
_NO_MEASURES: Final[Any] = NO_MEASURES


def game_seed(seed: i64, dice: i64) -> i64:
    """The seed of a playtest's games on the dice with this number."""
    # Dice are drawn from turn 1 on, so turn 0 is free for this.
    return draw(seed, 0, dice) % _SEEDS


class _Setting:
    def __init__(self, plan: Any, policies: list[list[Policy | None]]) -> None:
        self.start: Position = plan.start.position()
        self.turn: i64 = plan.start.turn
        self.seed: i64 = plan.seed
        self.max_turns: i64 = plan.max_turns
        self.first: i64 = plan.first
        self.mapped: i64 = plan.mapped
        self.policies = policies


class Series:
    """policies: for each plan and each of its rotations, the policy of each seat."""

    def __init__(self, plans: Any, policies: list[list[list[Policy | None]]]) -> None:
        self._settings = [_Setting(plans[at], policies[at]) for at in range(len(policies))]
        self._playout: Playout | None = None
        # The task that was last begun.
        self.task: i64 = -1

    def play(self, task: i64, stop: i64, rows: dict[int, Any], batch: i64) -> None:
        """Play at most `batch` actions: of a task, then of those after it that lack rows."""
        due: float = _now() + _SECONDS_IN_A_SLICE
        while True:
            setting = self._settings[task % len(self._settings)]
            number: i64 = setting.first + task // len(self._settings)
            playout = self._playout
            if playout is None or task != self.task:
                playout = self._playout = _begun(setting, number)
                self.task = task
            before: i64 = len(playout.actions)
            if not playout.run(batch):
                return
            batch -= len(playout.actions) - before + 1
            self._playout = None
            rows[task] = _row(setting, number, playout)
            task += 1
            if batch <= 0 or task >= stop or task in rows or _now() > due:
                return


def _begun(setting: _Setting, number: i64) -> Playout:
    rotations: i64 = len(setting.policies)
    seed, policies = game_seed(setting.seed, number // rotations), setting.policies
    playout = Playout(setting.start.copy(), policies[number % rotations], seed, setting.max_turns)
    playout.tally = Tally(number < setting.mapped)
    return playout


def _row(setting: _Setting, number: i64, playout: Playout) -> Any:
    outcome, tally = playout.pos.outcome, playout.tally
    assert tally is not None
    counts = tally.counts()
    fields = (
        number,
        None if outcome is None else outcome.winner,
        UNFINISHED if outcome is None else outcome.reason,
        playout.turns_since(setting.turn),
        playout.seed,
        FixedDict(counts) if counts else _NO_COUNTS,
        _NO_MEASURES,
        number % len(setting.policies),
        tally.squares() if tally.maps else None,
        (),
        None,
        (),
        outcome if outcome is not None and says_more(outcome) else None,
        tally.cards(),
        None,
    )
    # Row's own constructor is a function in Python.
    return _new_tuple(_ROW, fields)
