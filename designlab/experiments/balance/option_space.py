"""The settings that a search may try, and how much each changes the game."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import product
from math import isfinite, prod
from numbers import Real
from random import Random
from typing import Any, TypeAlias, TypeGuard

from designlab.core.errors import DesignLabError, listed
from designlab.core.game.game import Game
from designlab.core.game.rule_identity import value_text
from designlab.core.numpy_values import native
from designlab.experiments.run.plan import Start
from designlab.experiments.studies.sweep import grid_of, made, maker_of

# The index of each option's value.
Point: TypeAlias = tuple[int, ...]
_MOST_SETTINGS = 10_000
_ON_A_LINE = 7


class OptionSpace:
    """Every combination of some values. `origin` is the one nearest to the game as it stands."""

    def __init__(self, game: Game | Callable[..., Start], ranges: Mapping[str, Any]) -> None:
        self._make, standing = maker_of("balance", game), _standing(game)
        if not ranges:
            known = f" Its options are {listed(standing)}." if standing else ""
            raise DesignLabError(
                f"Give balance an option with the values to try, as in target=range(10, 31).{known}"
            )
        grid = grid_of(ranges, _MOST_SETTINGS)
        self._values = {name: grid.get(name, [native(given)]) for name, given in ranges.items()}
        for name, values in self._values.items():
            if not values:
                raise DesignLabError(
                    f"{name} has no values to try: {ranges[name]!r} is empty. A range stops short "
                    "of its second number, so range(2, 7) is 2 to 6."
                )
            if all(map(is_number, values)):
                values.sort()
        self._sizes = [len(values) for values in self._values.values()]
        if prod(self._sizes) > _MOST_SETTINGS:
            raise DesignLabError(
                f"balance takes up to {_MOST_SETTINGS:,} combinations. Try fewer options, or "
                "larger steps, as in range(10, 101, 10)."
            )
        self._changes = [_changes(v, standing, name) for name, v in self._values.items()]
        self.points: list[Point] = sorted(product(*map(range, self._sizes)), key=self.change)
        self.origin = self.points[0]

    def settings(self, point: Point) -> dict[str, Any]:
        return {name: own[at] for (name, own), at in zip(self._values.items(), point, strict=True)}

    def start(self, point: Point) -> Start:
        return made(self._make, self.settings(point))

    def change(self, point: Point) -> float:
        """For each option, the share of its range by which it has moved. They are added up."""
        return round(sum(own[at] for own, at in zip(self._changes, point, strict=True)), 9)

    def coordinates(self, point: Point) -> list[float]:
        """From -0.5 to 0.5."""
        return [at / max(1, size - 1) - 0.5 for at, size in zip(point, self._sizes, strict=True)]

    def spread(self, count: int, seed: int) -> list[Point]:
        """A Latin hypercube: the points cover each option's range evenly."""
        rng = Random(seed)
        columns = [
            rng.sample([int((n + 0.5) * size / count) for n in range(count)], count)
            for size in self._sizes
        ]
        return list(dict.fromkeys(zip(*columns, strict=True)))

    def lines(self, point: Point) -> list[Point]:
        """A few of those that differ from it in one option, with each end of the range."""
        return [
            (*point[:axis], at, *point[axis + 1 :])
            for axis, size in enumerate(self._sizes)
            for at in sorted({round(n * (size - 1) / (_ON_A_LINE - 1)) for n in range(_ON_A_LINE)})
        ]


def is_number(value: object) -> TypeGuard[float]:
    return isinstance(value, Real) and not isinstance(value, bool) and isfinite(value)


def _standing(game: Game | Callable[..., Start]) -> dict[str, Any]:
    if isinstance(game, Game):
        return {k: own.option.default for k, own in game._card_options.items()} | dict(
            game.settings
        )
    with suppress(TypeError, ValueError):
        parameters = inspect.signature(game).parameters.values()
        return {each.name: each.default for each in parameters if each.default is not each.empty}
    return {}


def _changes(values: list[Any], standing: Mapping[str, Any], name: str) -> list[float]:
    now = standing.get(name, values[0])
    if all(map(is_number, [now, *values])):
        span = max(now, *values) - min(now, *values)
        return [float(abs(value - now) / (span or 1)) for value in values]
    return [float(value_text(value) != value_text(now)) for value in values]
