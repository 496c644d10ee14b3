"""The worlds with which beliefs begin: every way of dealing out again what a viewer cannot see."""

from __future__ import annotations

import math
from collections import Counter
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from designlab.analysis.beliefs.set_up_text import random_placements
from designlab.analysis.beliefs.world_sets import MOST_WORLDS, Knowledge
from designlab.analysis.beliefs.worlds import World, changed, position_of, world_of
from designlab.core.engine.store import BOARD
from designlab.core.engine.variables import PieceVar, SquareVar
from designlab.core.secrets.secret_set_up import army_rule
from designlab.core.secrets.sight import concealment
from designlab.core.secrets.stand_ins import is_secret

if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence

    from designlab.core.engine.position import Position
    from designlab.core.engine.randomness import Stream

# The code that a square is known to have held, by the square's cell.
Pins = dict[int, int]
_Token = tuple[int, ...]


@dataclass(frozen=True)
class Shuffle:
    """Tokens that may lie on the slots in any order. A slot is some cells, and a token fills them.

    seat: whose set-up this is, or None. fixed: slots whose tokens have become known.
    """

    slots: tuple[tuple[int, ...], ...]
    tokens: tuple[_Token, ...]
    seat: int | None = None
    fixed: tuple[tuple[tuple[int, ...], _Token], ...] = ()

    @property
    def size(self) -> int:
        repeats = math.prod(map(math.factorial, Counter(self.tokens).values()))
        return math.factorial(len(self.tokens)) // repeats

    def pinned(self, pins: Pins) -> Shuffle:
        slots, tokens, fixed = list(self.slots), list(self.tokens), list(self.fixed)
        for slot in self.slots:
            fitting = {token for token in tokens if token[0] == pins.get(slot[0])}
            if len(fitting) == 1:
                fixed.append((slot, fitting.pop()))
                slots.remove(slot)
                tokens.remove(fixed[-1][1])
        return Shuffle(tuple(slots), tuple(tokens), self.seat, tuple(fixed))

    def every(self, base: Position) -> list[World]:
        return [self._world(base, order) for order in _orders(self.tokens)]

    def drawn(self, base: Position, stream: Stream) -> World:
        order = list(self.tokens)
        for index in range(len(order) - 1, 0, -1):
            other = stream.below(index + 1)
            order[index], order[other] = order[other], order[index]
        return self._world(base, order)

    def _world(self, base: Position, order: Sequence[_Token]) -> World:
        pairs = [*zip(self.slots, order, strict=True), *self.fixed]
        cells = [cell for slot, _ in pairs for cell in slot]
        return changed(base, cells, [value for _, token in pairs for value in token])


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
            [world for each in shuffle.every(self.base) if (world := self._weighed(shuffle, each))]
            for shuffle in self.shuffles
        ]
        return Knowledge(self.base, [*self.lists, *dealt] or [[changed(self.base, [], [])]])

    def sample(self, count: int, stream: Stream) -> Knowledge:
        worlds = []
        for _ in range(count if self.size else 0):
            parts: list[Any] = [listed[stream.below(len(listed))] for listed in self.lists]
            parts += [self._weighed(s, s.drawn(self.base, stream)) for s in self.shuffles]
            if all(parts):
                weight = math.prod(part.weight for part in parts)
                worlds.append(world_of(self.base, position_of(self.base, parts), weight))
        return Knowledge(self.base, [worlds], min(self.size, 10**300) / count)

    def _weighed(self, shuffle: Shuffle, world: World) -> World | None:
        if self.weigh is None or shuffle.seat is None:
            return world
        weight = self.weigh(position_of(self.base, [world]), shuffle.seat)
        return world.weighing(weight) if weight else None


def piece_shuffles(pos: Position, viewer: str) -> list[Shuffle]:
    """Each side's hidden kinds among its hidden pieces, and its pieces' secret variables."""
    layers = [v for v in pos.ruleset.variables.values() if isinstance(v, PieceVar)]
    hidden = {piece: concealment(pos, piece, viewer) for piece in pos.pieces()}
    shuffles = []
    for seat, player in enumerate(pos.players):
        own = [piece for piece, how in hidden.items() if piece.seat == seat and how != "piece"]
        # What only some kinds have goes with the kind.
        rows = [BOARD, *(layer.offset for layer in layers if layer.only)]
        shuffles.append(_shuffle(pos, rows, [p.square.index for p in own if hidden[p]], seat))
        for layer in layers:
            if is_secret(layer, player, viewer):
                bearers = [p for p in own if not layer.only or not hidden[p]]
                squares = [p.square.index for p in bearers if p.kind in (layer.only or [p.kind])]
                shuffles.append(_shuffle(pos, [layer.offset], squares))
    unseen = [piece.square.index for piece, how in hidden.items() if how == "piece"]
    if unseen:
        empty = [i for i in range(pos.size) if pos.code_at(i) == 0 and not pos.blocked_at(i)]
        rows = [BOARD, *(layer.offset for layer in layers)]
        shuffles.append(_shuffle(pos, rows, sorted(unseen + empty)))
    return [shuffle for shuffle in shuffles if shuffle.size > 1]


def square_shuffles(pos: Position, viewer: str) -> list[Shuffle]:
    """The values of each secret square variable, among the squares."""
    shuffles = [
        _shuffle(
            pos,
            [variable.offset, *([pos.ruleset.walls] if variable.blocks else [])],
            [s.index for s in pos.squares if not variable.only or s.name in variable.only],
        )
        for variable in pos.ruleset.variables.values()
        if isinstance(variable, SquareVar) and is_secret(variable, None, viewer)
    ]
    return [shuffle for shuffle in shuffles if shuffle.size > 1]


def _shuffle(
    pos: Position, rows: list[int], squares: list[int], seat: int | None = None
) -> Shuffle:
    slots = tuple(tuple(row + square for row in rows) for square in squares)
    # Sorted, so that nothing remains of the true order.
    tokens = sorted(tuple(pos.cells[cell] for cell in slot) for slot in slots)
    return Shuffle(slots, tuple(tokens), seat)


def _orders(tokens: Sequence[_Token]) -> Iterator[list[_Token]]:
    """Each distinct order of sorted tokens, as in a dictionary."""
    order = list(tokens)
    while True:
        yield order
        pivot = len(order) - 2
        while pivot >= 0 and order[pivot] >= order[pivot + 1]:
            pivot -= 1
        if pivot < 0:
            return
        swap = len(order) - 1
        while order[swap] <= order[pivot]:
            swap -= 1
        order[pivot], order[swap] = order[swap], order[pivot]
        order[pivot + 1 :] = reversed(order[pivot + 1 :])


def imagined_set_up(pos: Position, viewer: str, stream: Stream) -> Position:
    """Take off the unseen armies, and put those that are complete back at random."""
    rule = army_rule(pos.ruleset)
    assert rule is not None
    waiting, pending = set(), pos.pending
    while pending is not None:
        if pending.step is rule.place:
            waiting.add(pending.seat)
        pending = pending.below
    unseen = [p for p in pos.pieces() if p.kind in rule.army and concealment(pos, p, viewer)]
    for piece in unseen:
        pos.set_code(piece.square.index, 0)
    for seat in sorted({piece.seat for piece in unseen} - waiting):
        for action in random_placements(pos, rule, seat, stream):
            action.effects[0].apply(pos)
    return pos.copy()
