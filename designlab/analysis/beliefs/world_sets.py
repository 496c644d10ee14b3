"""The worlds that a viewer holds possible, and how one more observation narrows them."""

from __future__ import annotations

import math
from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, product
from typing import TYPE_CHECKING, Any

from designlab.analysis.beliefs.worlds import (
    World,
    agree,
    all_successors,
    cells_in_doubt,
    position_of,
    successors,
    weights_by_value,
    world_of,
)
from designlab.core.engine.randomness import DRAW_RANGE, Stream
from designlab.core.secrets.sight import SPECTATOR
from designlab.core.shortcuts.promises import Promise, promises

if TYPE_CHECKING:
    from collections.abc import Iterator

    from designlab.analysis.beliefs.observations import Observation
    from designlab.core.engine.position import Position

# The most worlds that are followed one by one. Beyond it, beliefs rest on a sample.
MOST_WORLDS = 20_000
# The number of combinations on which each step is checked, while parts are followed apart unproved.
PROBES = 1_000
Chance = Fraction | float


@dataclass(frozen=True, eq=False)
class Knowledge:
    """Every way of taking one world from each of the `parts`, which are independent.

    base: the position from which the worlds differ. It is the true one, which costs nothing to
        keep up, so no result may depend on how a world divides into base and changes.
    stands_for: None if these are all the worlds. In a sample, how many each one stands for.
    is_unproved: at some step the parts were only seen to stay independent, in `PROBES` worlds.
    is_rough: the worlds were mended to fit, so the sample has no known error.
    independence: what each world is worth, where one was made from another.
    """

    base: Position
    parts: list[list[World]]
    stands_for: float | None = None
    is_unproved: bool = False
    is_rough: bool = False
    independence: float = 1.0

    @property
    def size(self) -> int:
        return math.prod(len(part) for part in self.parts)

    def each(self) -> Iterator[tuple[list[World], Any]]:
        """Every world, as its parts, with its weight."""
        for worlds in product(*self.parts):
            yield list(worlds), math.prod(world.weight for world in worlds)

    def positions(self) -> Iterator[tuple[Position, Any]]:
        for worlds, weight in self.each():
            yield position_of(self.base, worlds), weight

    def joined(self) -> Knowledge:
        """The same worlds as one part."""
        if len(self.parts) == 1:
            return self
        worlds = [world_of(self.base, pos, weight) for pos, weight in self.positions()]
        return Knowledge(self.base, [worlds])

    def draw(self, stream: Stream) -> Position:
        """One world, as likely as its weight."""
        drawn = [
            part[bisect_right(bounds, stream.draw() / DRAW_RANGE * bounds[-1], hi=len(part) - 1)]
            for part, bounds in zip(self.parts, self._bounds, strict=True)
        ]
        # A second copy, whose trail holds nothing of the base.
        return position_of(self.base, drawn).copy()

    def weights(self, cells: range) -> dict[int, dict[int, Any]]:
        """For each of these cells that is in doubt, the weight of each value. See `shares`."""
        return {
            cell: weights_by_value(self.base, part, cell)
            for part in self.parts
            for cell in cells_in_doubt(part)
            if cell in cells
        }

    def shares(self, weights: dict[int, Any]) -> dict[int, Chance]:
        total = sum(weights.values())
        return {value: self.share(weights[value], total) for value in sorted(weights)}

    def share(self, weight: Any, total: Any) -> Chance:
        return Fraction(weight) / total if self.is_rational else min(1.0, float(weight / total))

    @cached_property
    def is_rational(self) -> bool:
        weights = (world.weight for part in self.parts for world in part)
        is_counted = self.stands_for is None and not self.is_unproved
        return is_counted and not any(type(weight) is float for weight in weights)

    def bits(self) -> float:
        """The entropy: how many yes-or-no questions it would take to find the true world."""
        bits = math.log2(self.stands_for or 1)
        for weights, bounds in zip(self._weights, self._bounds, strict=True):
            shares = ((weight / bounds[-1], count) for weight, count in Counter(weights).items())
            bits -= math.fsum(count * share * math.log2(share) for share, count in shares if share)
        return max(0.0, bits)

    def effective_size(self) -> float:
        """The number of equally weighted samples that would say as much as these."""
        if self.is_unproved and self.stands_for is None:
            return PROBES
        weights = self._weights[0]
        return (
            self.independence * math.fsum(weights) ** 2 / math.fsum(weight**2 for weight in weights)
        )

    @cached_property
    def _weights(self) -> list[list[float]]:
        return [[float(world.weight) for world in part] for part in self.parts]

    @cached_property
    def _bounds(self) -> list[list[float]]:
        return [list(accumulate(weights)) for weights in self._weights]


def narrowed(known: Knowledge, seen: Observation) -> Knowledge | None:
    """The worlds that fit one more observation, or None if they are too many to follow."""
    is_large = len(known.parts) > 1 and known.size > sum(map(len, known.parts)) + PROBES
    if is_large and (known.size > MOST_WORLDS or keeps_sides_apart(seen)):
        apart = _narrowed_apart(known, seen)
        if apart is not None:
            return apart
    if known.size > MOST_WORLDS:
        return None
    worlds = _reweighed(all_successors(known.base, known.joined().parts[0], seen))
    if known.stands_for is None and (seen.is_unseen or len(worlds) > known.size):
        worlds = _merged(seen.after, worlds)
    return Knowledge(seen.after, [worlds], known.stands_for)


def keeps_sides_apart(seen: Observation) -> bool:
    """Whether each side's hidden kinds are sure to stay independent of the other's at this step.

    They are if all that a spectator sees is a fact about one side's kinds *and* a fact about the
    other's, which built-in rules promise.
    """
    if seen.observer.viewer != SPECTATOR or seen.model is not None:
        return False
    if not seen.after.equipment.has_two_armies:
        return False
    is_double_move = seen.action is not None and len(seen.action.via) > 0
    return all(
        promises(rule, Promise.KEEPS_SIDES_APART) and not rule._links_sides(is_double_move)
        for rule in seen.after.ruleset.rules
    )


def _narrowed_apart(known: Knowledge, seen: Observation) -> Knowledge | None:
    """Follow each part with the others left as they are. None if the rules tie them together."""
    unchanged = [] if seen.is_unseen else successors(known.base, [], seen)
    if len(unchanged) != 1:
        return None
    followed = [[successors(known.base, [world], seen) for world in part] for part in known.parts]
    for results in followed:
        is_tied = any(len(found) > 1 or (found and found[0].rest) for found in results)
        if is_tied or not any(results):
            return None
    if not keeps_sides_apart(seen) and not _stay_independent(known, seen, followed, unchanged[0]):
        return None
    parts = [
        _reweighed([(w.weight, found[0]) for w, found in zip(part, results, strict=True) if found])
        for part, results in zip(known.parts, followed, strict=True)
    ]
    return Knowledge(seen.after, parts)


def _stay_independent(
    known: Knowledge, seen: Observation, followed: list[list[list[World]]], unchanged: World
) -> bool:
    """Whether whole worlds fare as their parts do, on combinations of survivors and others."""
    stream = Stream(seen.turn)
    survivors = [[index for index, found in enumerate(results) if found] for results in followed]
    for _ in range(PROBES):
        picks = [
            alive[stream.below(len(alive))] if stream.below(2) else stream.below(len(part))
            for part, alive in zip(known.parts, survivors, strict=True)
        ]
        whole = successors(
            known.base, [p[i] for p, i in zip(known.parts, picks, strict=True)], seen
        )
        parts = [results[i][0] for results, i in zip(followed, picks, strict=True) if results[i]]
        if len(whole) != (len(parts) == len(picks)):
            return False
        if whole and not _is_product(parts, whole[0], unchanged):
            return False
    return True


def _is_product(parts: list[World], whole: World, unchanged: World) -> bool:
    if not agree(parts, whole):
        return False
    if whole.weight is unchanged.weight and all(part.weight is unchanged.weight for part in parts):
        return True
    expected = math.prod(part.weight for part in parts) / unchanged.weight ** (len(parts) - 1)
    return math.isclose(whole.weight, expected)


def _reweighed(pairs: list[tuple[Any, World]]) -> list[World]:
    """Give each world, which weighs the step's likelihood, the weight that it had before too."""
    likelihoods = [world.weight for _, world in pairs]
    if not pairs or likelihoods.count(likelihoods[0]) == len(pairs):
        weights = [weight for weight, _ in pairs]
    else:
        weights = [weight * world.weight for weight, world in pairs]
        # Keeping the largest at 1 stops a long game from shrinking them all to nothing.
        largest = max(weights)
        scale = 1 / largest if type(largest) is float else 1 / Fraction(largest)
        weights = [weight * scale for weight in weights]
    for weight, (_, world) in zip(weights, pairs, strict=True):
        world.weight = weight
    return [world for _, world in pairs]


def _merged(base: Position, worlds: list[World]) -> list[World]:
    """Secret actions make one world if they leave the same position, and the same to repeat."""
    distinct: dict[object, World] = {}
    for world in worlds:
        pos = position_of(base, [world])
        key = pos.merge_key(), tuple(sorted(pos.past()[2:]))
        first = distinct.get(key)
        distinct[key] = world if first is None else first.weighing(first.weight + world.weight)
    return list(distinct.values())
