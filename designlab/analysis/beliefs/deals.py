"""The worlds with which beliefs begin: every way of dealing out again what a viewer cannot see."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from designlab.analysis.beliefs.set_up_text import random_placements
from designlab.analysis.beliefs.world_sets import MOST_WORLDS, Knowledge
from designlab.analysis.beliefs.worlds import World, changed, position_of, world_of
from designlab.core.engine.position import Position
from designlab.core.engine.randomness import Stream
from designlab.core.engine.store import ACTED, BOARD
from designlab.core.secrets.secret_set_up import ArmyRule, army_rule
from designlab.core.secrets.shuffle import Shuffle, shuffle_of
from designlab.core.secrets.sight import concealment

# The code that a square is known to have held, by the square's cell.
Pins = dict[int, int]


@dataclass(frozen=True)
class Deal:
    """Where worlds come from: lists of them, and shuffles, all independent.

    weigh: the weight of one seat's set-up in a position, or None if all weigh the same.
    """

    base: Position
    lists: Sequence[list[World]]
    shuffles: Sequence[Shuffle] = ()
    weigh: Callable[[Position, int], Any] | None = None

    @property
    def size(self) -> int:
        return math.prod([*map(len, self.lists), *(shuffle.size for shuffle in self.shuffles)])

    def pinned(self, pins: Pins) -> Deal:
        """Without the worlds in which a square held something else than it is known to have."""
        lists = []
        for worlds in self.lists:
            for cell, code in pins.items():
                # In a part that leaves the cell alone, every world has the base's code.
                worlds = [w for w in worlds if w.value(self.base, cell) == code]  # noqa: PLW2901
            lists.append(worlds)
        return replace(self, lists=lists, shuffles=[s.pinned(pins) for s in self.shuffles])

    def every(self) -> Knowledge | None:
        """All the worlds, or None if one part alone has too many."""
        if any(shuffle.size > MOST_WORLDS for shuffle in self.shuffles):
            return None
        dealt = [
            [world for order in shuffle.every() if (world := self._world(shuffle, order))]
            for shuffle in self.shuffles
        ]
        return Knowledge(self.base, [*self.lists, *dealt] or [[changed(self.base, {})]])

    def sample(self, count: int, stream: Stream) -> Knowledge:
        worlds = []
        for _ in range(count if self.size else 0):
            parts: list[Any] = [listed[stream.below(len(listed))] for listed in self.lists]
            parts += [self._world(s, s.drawn(stream)) for s in self.shuffles]
            if all(parts):
                weight = math.prod(part.weight for part in parts)
                worlds.append(world_of(self.base, position_of(self.base, parts), weight))
        return Knowledge(self.base, [worlds], min(self.size, 10**300) / count)

    def drawn(self, stream: Stream) -> tuple[Position, Any]:
        """One world, with the weight that its shuffles have. Those of the lists are drawn by."""
        pos, weight = self._listed.draw(stream), 1
        for shuffle in self.shuffles:
            world = self._world(shuffle, shuffle.drawn(stream))
            weight *= 0 if world is None else world.weight
            pos = position_of(pos, [world or changed(self.base, shuffle.drawn(stream))])
        return pos, weight

    @cached_property
    def _listed(self) -> Knowledge:
        return Knowledge(self.base, list(self.lists))

    def _world(self, shuffle: Shuffle, order: dict[int, int]) -> World | None:
        """One order of a shuffle, with its weight. None if that is 0."""
        world = changed(self.base, order)
        if self.weigh is None or shuffle.seat is None:
            return world
        weight = self.weigh(position_of(self.base, [world]), shuffle.seat)
        return world.weighing(weight) if weight else None


def scatters_pieces(shuffle: Shuffle, pos: Position) -> bool:
    """Whether it is the one that puts unseen pieces on any empty square."""
    return shuffle.seat is None and any(slot[0] < BOARD + pos.size for slot in shuffle.slots)


def unseen_armies(pos: Position, rule: ArmyRule, viewer: str) -> list[Shuffle]:
    """Each army's unseen pieces, among the squares on which it may start."""
    pos, shuffles = pos.copy(), []
    pos.write(ACTED, 0)
    unseen = [p for p in pos.pieces() if concealment(pos, p, viewer) == "piece"]
    for seat in range(pos.equipment.seats):
        held = {p.square.index for p in unseen if p.seat == seat and p.kind in rule.army}
        free = {
            piece.square
            for piece in rule.possible_pieces(seat)
            if piece.kind in rule.army and rule.may_start(piece)
        }
        held |= {at.index for at in free if pos[at] is None and not pos.blocked(at)}
        shuffles.append(shuffle_of(pos, [BOARD, *pos.ruleset.piece_layers], sorted(held), seat))
    return [shuffle for shuffle in shuffles if shuffle.size > 1]


def imagined_set_up(pos: Position, viewer: str, stream: Stream) -> Position:
    """Take off the unseen armies, and put those that are complete back at random."""
    rule = army_rule(pos.ruleset)
    assert rule is not None
    unseen = [p for p in pos.pieces() if p.kind in rule.army and concealment(pos, p, viewer)]
    for piece in unseen:
        pos.set_code(piece.square.index, 0)
    for seat in sorted({piece.seat for piece in unseen} - set(rule.seats_to_place(pos))):
        for action in random_placements(pos, rule, seat, stream):
            action.effects[0].apply(pos)
    return pos.copy()
