"""`dl.playtest`, and the Experiment that it and every other study sets up."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import wraps
from typing import Any, Generic, ParamSpec, TypeVar

from designlab.experiments.results.measures import MeasuresLike
from designlab.experiments.results.results import Results
from designlab.experiments.run.plan import GAMES, MAX_TURNS, Plan, Start, planned
from designlab.experiments.run.progress import complete
from designlab.experiments.run.runner import Run
from designlab.experiments.run.stages import Stages

_Key = TypeVar("_Key")
_Report = TypeVar("_Report")
_Arguments = ParamSpec("_Arguments")
# For each blocking function, the one that only sets its experiment up.
SET_UPS: dict[Callable[..., Any], Callable[..., Experiment[Any]]] = {}


@dataclass(frozen=True)
class Experiment(Generic[_Report]):
    """The games to play, and how to draw a report from those played so far."""

    run: Run | Stages | None
    conclude: Callable[[Sequence[Results]], _Report]
    progress: bool = True

    def report(self) -> _Report:
        return self.conclude([] if self.run is None else self.run.results())

    def play(self) -> _Report:
        if self.run is not None:
            complete(self.run, self.progress)
        return self.report()


def side_by_side(
    plans: Mapping[_Key, Plan],
    conclude: Callable[[dict[_Key, Results]], _Report],
    games: int,
    workers: int | None,
    executor: object,
    progress: bool,
) -> Experiment[_Report]:
    """An experiment of several plans, whose results come to `conclude` under the same keys."""
    run = Run(list(plans.values()), games, workers, executor) if plans else None
    return Experiment(run, lambda played: conclude(dict(zip(plans, played, strict=True))), progress)


def blocking(set_up: Callable[_Arguments, Experiment[_Report]]) -> Callable[_Arguments, _Report]:
    """Make a function that plays the experiment to its end, or to an interrupt, and reports."""

    @wraps(set_up)
    def play(*arguments: _Arguments.args, **keywords: _Arguments.kwargs) -> _Report:
        return set_up(*arguments, **keywords).play()

    # help() reads the signature from the wrapped function, and should name the report.
    notes = set_up.__annotations__
    notes["return"] = notes["return"].removeprefix("Experiment[").removesuffix("]")
    SET_UPS[play] = set_up
    return play


@blocking
def playtest(
    start: Start,
    bots: object = "greedy",
    games: int = GAMES,
    *,
    seed: int | None = None,
    max_turns: int = MAX_TURNS,
    measures: MeasuresLike = None,
    swap: bool = False,
    workers: int | None = None,
    executor: object = None,
    progress: bool = True,
) -> Experiment[Results]:
    """Let bots play many games. They start from a Game's start, a State, or a Match's cursor.

    bots: one for all, or one for each player, in a list or a dict.
    seed: the same seed gives the same games, wherever they are played.
    max_turns: a game cut off here is unfinished, not drawn.
    measures: functions of a game's last state, or of its Match if the parameter is `match`.
    swap: play each set of dice again with the bots in each other's seats.
    workers: how many processes. By default a long run uses every core. 1 is this process.
    executor: a Dask client or any `concurrent.futures` executor, to play on instead.

    An interrupt returns the games that were finished.

    A longer run begins with the games of a shorter one. A bot must take all its chance from its
    `rng`. A measure's `nan` leaves that game out with a warning, and `inf` is an error.

    A run that looks like taking over two seconds moves to worker processes. They get a fresh copy
    of your rules, bots and measures, with the globals and your own .py files that they read, as the
    kernel has them. Not copied are installed libraries and your changes to them, files that a rule
    opens during play, and what a `functools.cache` has stored.

    The kernel plays the run itself, with a warning, if a game fails or goes another way on a
    worker, or depends on earlier games. A loop over a set of strings does that, so use `sorted`.
    These are found by replaying a few games, so a rare effect can be missed.

    A killed worker's games are played again. If the executor breaks, or a Dask cluster has no
    worker for ten seconds, local processes finish the run. For a cluster that grows on demand, give
    `workers` as the size that it may reach, and the run waits. An executor is left running.
    """
    run = Run([planned(start, bots, seed, max_turns, measures, swap)], games, workers, executor)
    return Experiment(run, lambda played: played[0], progress)
