"""`dl.balance`: the setting of a game's options that meets a designer's goals."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, Any

from designlab.core.game.game import Game
from designlab.core.numpy_values import native
from designlab.core.play.match import checked_seed
from designlab.experiments.balance.goals import FAIRNESS, VARIETY, checked_wishes
from designlab.experiments.balance.option_space import OptionSpace, Point
from designlab.experiments.balance.search import Balancer
from designlab.experiments.results.measures import MeasuresLike, as_measures
from designlab.experiments.results.results import Results
from designlab.experiments.run.plan import (
    MAX_TURNS,
    MOST_GAMES,
    Plan,
    Start,
    checked_count,
    planned,
)
from designlab.experiments.run.playtest import Experiment, blocking
from designlab.experiments.studies.metrics import SHAPES, ShapeProbe

if TYPE_CHECKING:
    from designlab.experiments.balance.report import Balance


@blocking
def balance(
    game: Game | Callable[..., Start],
    /,
    goals: Mapping[Any, Any] | None = None,
    bots: object = "trained",
    games: int | None = None,
    *,
    seed: int | None = None,
    solve: bool | int = True,
    swap: bool = True,
    max_turns: int = MAX_TURNS,
    measures: MeasuresLike = None,
    workers: int | None = None,
    executor: object = None,
    progress: bool = True,
    **ranges: Any,
) -> Experiment[Balance]:
    """Find the setting of some options that meets the goals, and confirm it on fresh seeds.

    game: a game, or a function that makes a game or a position from the options.
    goals: a value or a range for each figure, as in {"score": 0.5, "turns": (15, 25)}. A value
        may be missed by three points if it is a share, and otherwise by a tenth (0.05 if it is
        zero). By default the goal is {"fairness": True}: every side has an even score.
    games: the most that one setting plays in the search, and again to be confirmed.
    solve: False never uses `dl.solve`. A number is the most states that it may walk: by default
        300,000, or 20,000 on a board. A game with secrets is never solved, nor one with choices
        if you name the bots.
    ranges: a list or a range of values for each option, up to 10,000 combinations. A tuple is a
        list, so (2, 6) is just 2 and 6. A single value is held fixed.

    The other arguments are those of `playtest`. Training stays on this machine, whatever the
    executor. A panel reads your globals anew at each round, so leave them alone while it runs.

    Games that all stall would look fair. So a setting fails if over a fifth are cut off, or drawn
    by a turn limit or repetition, unless "draws", "unfinished" or "completion" has a goal.
    """
    space, seed = OptionSpace(game, ranges), checked_seed(seed)
    games = None if games is None else checked_count("games", games, MOST_GAMES)
    if not isinstance(solve := native(solve), bool):
        solve = checked_count("solve", solve, 10 * MOST_GAMES)

    @cache
    def bare(point: Point) -> Plan:
        return planned(space.start(point), bots, seed, max_turns, swap=swap)

    # A value that an option refuses is most often at an end of its range.
    samples = [
        Results(bare(point).start, []) for point in (space.origin, *space.lines(space.origin))
    ]
    asked = {FAIRNESS: True} if goals is None else goals
    wishes, own = checked_wishes(asked, samples, as_measures(measures))
    probe = ShapeProbe() if wishes.keys() & {*SHAPES, VARIETY} else None

    def plan_of(point: Point) -> Plan:
        return replace(bare(point), measures=own, probe=probe)

    balancer = Balancer(space, wishes, plan_of, games, solve, workers, executor)
    return Experiment(balancer.stages, balancer.report, progress)
