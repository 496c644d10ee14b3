"""Many games of one design."""

from __future__ import annotations

from designlab.experiments.results.measures import MeasuresLike
from designlab.experiments.results.results import Results
from designlab.experiments.run.experiment import Experiment, blocking
from designlab.experiments.run.plan import GAMES, MAX_TURNS, Start, planned
from designlab.experiments.run.runner import Run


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
    """Let bots play many games, from a Game's start, a State, or a Match's cursor.

    bots: one for all, or one for each player, in a list or a dict.
    seed: the same seed gives the same games, wherever they are played.
    max_turns: a game cut off here is unfinished, not drawn.
    measures: functions of a game's last state, or of its Match if the parameter is `match`.
    swap: play each set of dice again with the bots in each other's seats.
    workers: how many processes. By default a long run uses every core. 1 is this process.
    executor: a Dask client or any `concurrent.futures` executor, to play on instead.

    An interrupt returns the games that were finished.
    """
    run = Run([planned(start, bots, seed, max_turns, measures, swap)], games, workers, executor)
    return Experiment(run, lambda played: played[0], progress)
