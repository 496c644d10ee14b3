# mypyc: compiled
"""A space of a track, and a place on a map."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from mypy_extensions import i64

from designlab.core.engine.equipment import Place, place_among
from designlab.core.errors import DesignLabError, hint, quoted
from designlab.core.numpy_values import native

if TYPE_CHECKING:
    from collections.abc import Sequence


class LinkedPlace(Place):
    """A place that is joined to others. Its `number` is the face of a die that names it."""

    def __init__(
        self, name: str, index: i64, terrain: str, number: i64, places: list[LinkedPlace]
    ) -> None:
        self.number = number
        self._all = places
        self._links: list[LinkedPlace] = []
        self._steps: list[int] = []
        super().__init__(name, index, terrain)

    def _link(self, other: LinkedPlace) -> None:
        if other is not self and other not in self._links:
            self._links = sorted([*self._links, other])
            other._link(self)

    def adjacent(self) -> list[Place]:
        return list(self._links)

    def neighbours(self, radius: i64 = 1) -> list[Place]:
        """The other places within `radius` links."""
        if radius == 1:
            return self.adjacent()
        steps = self._distances()
        return [place for place in self._all if 0 < steps[place.index] <= radius]

    def distance(self, other: object) -> Any:
        """The fewest links to a place. It is infinite if there is no way there."""
        steps = self._distances()[place_among(self._all, other).index]
        if steps < 0:
            return float("inf")
        return steps

    def _distances(self) -> list[int]:
        if not self._steps:
            self._steps = self.steps_to_each()
        return self._steps

    def steps_to_each(self) -> list[int]:
        """By index, the fewest links to each place, or -1."""
        steps = [-1] * len(self._all)
        steps[self.index] = 0
        reached, done = [self], 0
        while done < len(reached):
            place = reached[done]
            done += 1
            for other in place._links:
                if steps[other.index] < 0:
                    steps[other.index] = steps[place.index] + 1
                    reached.append(other)
        return steps


class Territory(LinkedPlace):
    """A place on a map. Its `region` is "" if it is in none."""

    def __init__(
        self,
        name: str,
        index: i64,
        terrain: str,
        number: i64,
        places: list[LinkedPlace],
        region: str,
    ) -> None:
        self.region = region
        super().__init__(name, index, terrain, number, places)


class Route:
    """Spaces in order. One that ends on an earlier space goes round from there for ever."""

    def __init__(self, spaces: Sequence[Space], is_exact: bool) -> None:
        self.is_exact = is_exact
        self.spaces = list(dict.fromkeys(spaces))
        self.stages = {int(space.index): stage for stage, space in enumerate(self.spaces)}
        self.loop_start = -1
        if len(self.spaces) < len(spaces):
            self.loop_start = self.stages[int(spaces[-1].index)]

    def ahead(self, space: Space, steps: int) -> Space | None:
        stage = self.stages.get(int(space.index), -1)
        if stage < 0:
            return None
        first, reached = self.loop_start, stage + steps
        if first >= 0 and (stage >= first or reached >= first):
            reached = first + (reached - first) % (len(self.spaces) - first)
        stop = max(0, min(reached, len(self.spaces) - 1))
        return None if stop != reached and (self.is_exact or stop == stage) else self.spaces[stop]


class Space(LinkedPlace):
    """A space of a track."""

    def __init__(
        self,
        name: str,
        index: i64,
        terrain: str,
        number: i64,
        places: list[LinkedPlace],
        routes: dict[str, Route],
    ) -> None:
        # By player, or under "" the one that all follow.
        self._routes = routes
        self._jump: Space | None = None
        super().__init__(name, index, terrain, number, places)

    @property
    def leads_to(self) -> Space:
        """Where its jump goes, or else this space itself."""
        return self if self._jump is None else self._jump

    def ahead(self, steps: object, player: object = None) -> Space | None:
        """The space so many steps on, or back if they are negative, or None if there is no move.

        A move past an end stops there, unless the track is `exact`. Where the players' routes
        differ, say whose.
        """
        count = steps if isinstance(steps, int) else native(steps)
        if not isinstance(count, int):
            raise DesignLabError(f"ahead takes a whole number of steps, not {quoted(steps)}.")
        route = self._routes.get("")
        if route is None:
            route = self._routes.get(str(player))
        if route is None:
            raise DesignLabError(
                "Each player has a route on this track. Say whose, as in ahead(3, pos.player)."
                if player is None
                else f"There is no route for {quoted(player)}. {hint(player, self._routes)}"
            )
        return route.ahead(self, count)


def numbers_of(names: Sequence[str]) -> list[int]:
    """Their own, if all are named by numbers. Otherwise they count from 1."""
    if all(name.isdecimal() and len(name) < 10 for name in names):
        return [int(name) for name in names]
    return list(range(1, len(names) + 1))
