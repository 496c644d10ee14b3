"""A game over a grid of its options."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property, partial
from itertools import islice, product
from math import isfinite, prod
from typing import Any

from designlab.core.errors import DesignLabError, listed, quoted
from designlab.core.game.game import Game
from designlab.core.play.match import checked_seed
from designlab.experiments.balance.goals import FAIRNESS, goals_of, total_miss
from designlab.experiments.results.measures import MeasuresLike
from designlab.experiments.results.results import Results
from designlab.experiments.run.plan import GAMES, MAX_TURNS, Start, planned
from designlab.experiments.run.playtest import Experiment, blocking, side_by_side
from designlab.experiments.studies.compare import MOST_VARIANTS, Comparison, checked_names


class Sweep(Comparison):
    """A Comparison of each point of a grid with the first. `settings` holds each one's options."""

    def __init__(
        self,
        results: Mapping[str, Results],
        settings: Mapping[str, Mapping[str, Any]],
        on: str | Iterable[str] | None = None,
    ) -> None:
        super().__init__(results, on)
        self.settings = dict(settings)

    @property
    def fairest(self) -> dict[str, Any] | None:
        """The point whose scores were nearest to even. None if the players have no rivals."""
        return None if self._fairest is None else dict(self.settings[self._fairest])

    @property
    def sentence(self) -> str:
        """The largest clear difference in plain words, and then the fairest point."""
        return f"{super().sentence} {self._fairness()}".strip()

    @cached_property
    def _fairest(self) -> str | None:
        rivals = {k: each for k, each in self.results.items() if each._sides.count > 1}
        goals = goals_of({FAIRNESS: 0.03}, list(rivals.values()))
        misses = {
            name: total_miss(goal.miss(goal.estimate(each)) for goal in goals)
            for name, each in rivals.items()
        }
        return min((k for k in misses if isfinite(misses[k])), key=misses.__getitem__, default=None)

    def _fairness(self) -> str:
        if (name := self._fairest) is None:
            return ""
        games, sides = self[name], self[name]._sides
        shown = (
            [games._score(side) for side in sides.names]
            if sides.count > 2
            else [games._score(None)]
        )
        scores = listed(f"{score.phrase} is {games._estimate(score)}" for score in shown)
        return f"The fairest is “{name}”, where {scores}. To confirm a pick, use dl.balance."

    def at(self, **options: Any) -> Results:
        """The games at one point of the grid, as in `at(queen_hit_points=2)`."""
        for name, settings in self.settings.items():
            if settings == options:
                return self.results[name]
        raise DesignLabError(
            f"The grid has no point {label(options)}. Its first is at({self.baseline})."
        )

    def _labels(self, key: str) -> Mapping[str, Any]:
        return self.settings[key]


@blocking
def sweep(
    game: Game | Callable[..., Start],
    /,
    bots: object = "greedy",
    games: int = GAMES,
    *,
    seed: int | None = None,
    on: str | Iterable[str] | None = None,
    swap: bool = True,
    max_turns: int = MAX_TURNS,
    measures: MeasuresLike = None,
    workers: int | None = None,
    executor: object = None,
    progress: bool = True,
    **options: Any,
) -> Experiment[Sweep]:
    """Play every combination of some options on the same dice, and compare each with the first.

    game: a game, or a function that makes a game or a position from the options.
    options: a list or a range of values for each. A single value is held fixed.

    The other arguments are those of `compare`.

    Its `fairest` point may be so by luck. `dl.balance` finds a setting and confirms it.
    """
    make, grid = maker_of("sweep", game), grid_of(options, MOST_VARIANTS)
    if not 2 <= prod(map(len, grid.values())) <= MOST_VARIANTS:
        raise DesignLabError(
            f"A sweep takes 2 to {MOST_VARIANTS} combinations. Give an option a list of values, "
            "as in queen_hit_points=[1, 2, 3]."
        )
    points = [dict(zip(grid, values, strict=True)) for values in product(*grid.values())]
    settings = {label(point): point for point in points}
    seed, on, plans = checked_seed(seed), checked_names(on), {}
    for name, point in settings.items():
        plans[name] = planned(made(make, options | point), bots, seed, max_turns, measures, swap)
    conclude = partial(Sweep, settings=settings, on=on)
    return side_by_side(plans, conclude, games, workers, executor, progress)


def maker_of(study: str, game: Game | Callable[..., Start]) -> Callable[..., Start]:
    make = game.replace if isinstance(game, Game) else game
    if not callable(make):
        raise DesignLabError(
            f"{study} takes a game or a function that makes one, not {quoted(game)}."
        )
    return make


def made(make: Callable[..., Start], settings: Mapping[str, Any]) -> Start:
    try:
        return make(**settings)
    except TypeError as error:
        raise DesignLabError(f"No game can be made with {label(settings)}: {error}") from error


def grid_of(options: Mapping[str, Any], most: int) -> dict[str, list[Any]]:
    """The values of each option that was given several, cut off at one more than `most`."""
    return {name: _values(name, given, most) for name, given in options.items() if _is_many(given)}


def label(settings: Mapping[str, Any]) -> str:
    return ", ".join(f"{name}={value!r}" for name, value in settings.items())


def _is_many(given: object) -> bool:
    return isinstance(given, Iterable) and not isinstance(given, str | Mapping)


def _values(name: str, given: Iterable[Any], most: int) -> list[Any]:
    # numpy's numbers become Python's, which options take and labels show plainly.
    values = [v.item() if hasattr(v, "item") else v for v in islice(given, most + 1)]
    if isinstance(given, set | frozenset):
        values.sort(key=repr)
    if len(set(map(repr, values))) < len(values):
        raise DesignLabError(f"{name} has a value twice. Give each once.")
    return values
