"""Playing until something happens."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from designlab.analysis.intervals import CONFIDENCE
from designlab.bots.play_game import Played
from designlab.core.engine import turns
from designlab.core.engine.events import Event
from designlab.core.errors import DesignLabError, hint, quoted
from designlab.core.play.match import Match
from designlab.core.play.state import State
from designlab.experiments.results.estimates import written
from designlab.experiments.results.measures import Measure, as_measure
from designlab.experiments.results.results import Results
from designlab.experiments.results.rows import Row, event_name
from designlab.experiments.run.plan import GAMES, MAX_TURNS, Start, planned
from designlab.experiments.run.progress import complete
from designlab.experiments.run.runner import Run

_STEP = "step"


class NotFound(DesignLabError):
    """`dl.find` found nothing.

    It happened in none of the `games`. With 95% confidence, its rate is under `rarer_than`.
    """

    games = 0
    rarer_than = 1.0


def find(
    start: Start,
    condition: Callable[..., object] | str,
    bots: object = "greedy",
    games: int = GAMES,
    *,
    seed: int | None = None,
    max_turns: int = MAX_TURNS,
    workers: int | None = None,
    executor: object = None,
    progress: bool = True,
) -> Match:
    """The first game in which a condition holds, with its cursor at the first such moment.

    condition: tried after every roll and move. It is `lambda state:`, `lambda before, after:`,
    `lambda match:` for the game so far, or the name of an event or of an ending.
    games: how many to try. If it holds in none, the error says how rare that makes it.

    The other arguments are those of `playtest`.
    """
    plan = replace(planned(start, bots, seed, max_turns), probe=_condition_of(condition))
    run = Run([plan], games, workers, executor, until=_has_it)
    complete(run, progress)
    (results,) = run.results()
    for row in filter(_has_it, results.rows):
        match = results.match(row.number)
        match.goto(match.line()[int(row.measures[_STEP])])
        return match
    raise _not_found(results, condition)


def _has_it(row: Row) -> bool:
    return _STEP in row.measures


@dataclass(frozen=True)
class _Condition:
    """Marks a row with the number of actions after which a condition first held."""

    test: Measure | str
    pairs: bool = False

    def __call__(self, row: Row, start: State, played: Played) -> Row:
        for step, holds in enumerate(self._at_each_step(row, start, played)):
            if holds:
                return row._replace(measures={_STEP: step})
        return row

    def _at_each_step(self, row: Row, start: State, played: Played) -> Iterator[object]:
        test = self.test
        if isinstance(test, str):
            yield False
            pos = start.position()
            for step, action in enumerate(played.actions, 1):
                log: list[Event] = []
                pos.log = log
                turns.apply(pos, action)
                is_ending = step == len(played.actions) and row.reason == test
                yield is_ending or any(event_name(event) == test for event in log)
        elif test.wants_match:
            match = Match(start, row.seed)
            node = match.root
            yield test(match)
            for action in played.actions:
                node = node.after(action, node.seed, forced=False)
                match.extend([node])
                yield test(match)
        else:
            yield not self.pairs and test(start)
            for before, after in _steps(start, played):
                yield test(before, after) if self.pairs else test(after)


def _steps(start: State, played: Played) -> Iterator[tuple[State, State]]:
    before, pos = start, start.position()
    for action in played.actions:
        turns.apply(pos, action)
        pos.commit()
        after = State(start.game, pos.copy())
        yield before, after
        before = after


def _condition_of(condition: Any) -> _Condition:
    if isinstance(condition, str):
        return _Condition(condition)
    name = str(getattr(condition, "__name__", "condition")).replace("<lambda>", "condition")
    with suppress(TypeError, ValueError):
        parameters = inspect.signature(condition).parameters.values()
        if sum(parameter.default is parameter.empty for parameter in parameters) == 2:
            return _Condition(Measure(name, condition, wants_match=False), pairs=True)
    return _Condition(as_measure(condition, name))


def _not_found(results: Results, condition: object) -> NotFound:
    if not results.rows:
        return NotFound("The search was stopped before any game was finished.")
    # The rate at which this many games would all miss it only one time in twenty.
    rate = 1 - (1 - CONFIDENCE) ** (1 / len(results))
    odds = f"1 game in {int(1 / rate):,}" if rate <= 0.1 else f"{written(rate, True)} of games"
    message = (
        f"That did not happen in {results._source()}. With 95% confidence, these bots meet it in "
        f"fewer than {odds}. Try more games, other bots or a nearer starting position."
    )
    if isinstance(condition, str):
        seen = [quantity.name for quantity in (*results._events(), *results._endings())]
        message += f" Or {quoted(condition)} is not its name. {hint(condition, seen)}"
    error = NotFound(message)
    error.games, error.rarer_than = len(results), rate
    return error
