"""Choosing a game's features, from what was seen in random play."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import permutations
from math import fsum, sqrt
from typing import TYPE_CHECKING, Any

from designlab.board.lattice import Lattice
from designlab.bots.learn.features import ANY, Sum
from designlab.bots.learn.readers import AMOUNTS
from designlab.core.engine.variables import NOTHING

if TYPE_CHECKING:
    from librt.vecs import vec
    from mypy_extensions import i64

    from designlab.bots.learn.readers import Slots
    from designlab.bots.learn.sight import Sight
    from designlab.core.game.game import Game

Data = tuple[Any, ...]
# A number that tells of the whole position is made this large, on average, so that it is learnt
# before the many inputs that each tell of one place.
GAIN = 1.5
# So high a power of a share counts the places that are full.
_FULL = 32
_KNOTS = 8
# Up to this many whole numbers get a knot each.
_MOST_KNOTS = 14
_MOST_CATEGORIES = 65
_MOST_PAIRED_ROWS = 5
# On a larger board, numbers are only pooled, and distances are left out.
_MOST_PLACES = 400
_MOST_PATTERNS = 200_000
_MOST_PIECE_SQUARES = 10_000


class Design:
    """It goes through the rows of a sight, each by its style."""

    def __init__(self, game: Game, sight: Sight, seen: list[vec[i64]], pieces_move: bool) -> None:
        self.game, self.sight, self.seen, self.pieces_move = game, sight, seen, pieces_move
        self.columns: list[tuple[int, ...]] = list(zip(*seen, strict=True))
        self.size = game.equipment.size
        self._pools: set[tuple[float, ...]] = set()
        self.board = next((row for row in sight.rows if row.style == "pieces"), None)
        varying = [row for row in sight.rows if row.style in AMOUNTS and self._varies(row)]
        self.amounts = [row for row in varying if max(self._values(row)) < NOTHING]
        # A short column is nearer its top than a long one with as much on it.
        self.shares = tuple(
            1 / max([1, *(max(self.columns[self._slots(row)[at]]) for row in self.amounts)])
            for at in range(self.size)
        )

    def features(self) -> Iterator[Data]:
        for row in sorted(self.sight.rows, key=lambda row: row.style != "lead"):
            yield from getattr(self, f"_{row.style}")(row, self._slots(row))
        for one, other in permutations(self.amounts[:_MOST_PAIRED_ROWS], 2):
            yield from self._excess(self._slots(one), self._slots(other))

    def _excess(self, slots: Data, others: Data) -> Iterator[Data]:
        """How far one row is ahead of another on the same places: a lead, or what is at stake.

        A row that is mostly empty is compared only where it is set.
        """
        beside = [
            seen[b] for seen in self.seen for a, b in zip(slots, others, strict=True) if seen[a]
        ]
        is_sparse = 2 * len(beside) < len(slots) * len(self.seen)
        if 4 * sum(map(bool, beside)) > len(beside) and (is_sparse or slots < others):
            weights = (*self.shares, *(-share for share in self.shares))
            gates = (slots + slots) * is_sparse
            for power in (1, 3, 7):  # odd, to keep the sign
                yield from self._pool(slots + others, weights, power, gates, has_knots=False)

    def _slots(self, row: Slots) -> tuple[int, ...]:
        first = self.sight.firsts[row.name]
        return tuple(range(first, first + len(row.cells)))

    def _values(self, row: Slots) -> list[int]:
        return [value for slot in self._slots(row) for value in self.columns[slot]]

    def _varies(self, row: Slots) -> bool:
        return any(len(set(self.columns[slot])) > 1 for slot in self._slots(row))

    def _counters(self, row: Slots, slots: Data) -> Iterator[Data]:
        for slot in slots:
            if max(self.columns[slot]) >= NOTHING:
                yield "categories", (slot,), _commonest(self.columns[slot]), False, (), 1
            else:
                yield _number((slot,), _scale(self.columns[slot], len(slots) <= _MOST_KNOTS))

    def _lead(self, row: Slots, slots: Data) -> Iterator[Data]:
        return self._counters(row, slots)

    def _choice(self, row: Slots, slots: Data) -> Iterator[Data]:
        if self._varies(row):
            yield "categories", slots, _commonest(self._values(row)), False, (), 1

    def _cards(self, row: Slots, slots: Data) -> Iterator[Data]:
        if not self._varies(row):
            return
        yield from self._counters(row, slots if len(slots) <= _MOST_PLACES else ())
        yield from self._pool(slots)
        assert self.game.ruleset.dealer is not None
        cards = self.game.ruleset.dealer.deck.distinct
        for name in dict.fromkeys(name for card in cards for name in card.fields):
            values = [card.fields.get(name) or 0 for card in cards]
            if all(isinstance(value, int | float) for value in values):
                yield from self._pool(slots, tuple(map(float, values)))
            if len(kinds := dict.fromkeys(map(str, values))) <= min(_MOST_KNOTS, len(cards) // 2):
                for kind in kinds:
                    alike = (s for s, v in zip(slots, values, strict=True) if str(v) == kind)
                    yield from self._pool(tuple(alike))

    def _places(self, row: Slots, slots: Data) -> Iterator[Data]:
        if not self._varies(row):
            return
        values = _commonest(every := self._values(row))
        if row not in self.amounts:
            yield "categories", slots, values, False, (), 1
        else:
            scale = _scale(every, 0)
            yield from (_number((slot,), scale) for slot in slots if self.size <= _MOST_PLACES)
            if row.style == "places" and 2 * every.count(0) > len(every) and len(values) > 2:
                for slot in slots if self.size <= _MOST_PLACES else ():
                    yield from self._pool((slot,), (), 0)
            for power in (1, 0):
                yield from self._pool(slots, (), power)
            # The powers bend it already, and knots would only be more to learn.
            for power in (1, 2, 8, _FULL):
                yield from self._pool(slots, self.shares, power, has_knots=False)
            yield from self._by_piece(slots)
        if len(values) > 2:
            yield "categories", slots, values[:_MOST_KNOTS], True, (), 1
        if row.style == "places" and any(row.cells):
            if len(values) <= 4:
                yield from self._tuples(slots, values, tuple(range(len(values))))
            if self.board is not None and self.pieces_move and 0 in values:
                yield from self._nearness(self.board, row, [-1, -1])

    def _stacks(self, row: Slots, slots: Data) -> Iterator[Data]:
        return self._places(row, slots)

    def _carried(self, row: Slots, slots: Data) -> Iterator[Data]:
        if self.board is not None and self._varies(row):
            values = (-NOTHING, *_commonest(self._values(row))[:_MOST_KNOTS])
            yield "categories", slots, values, True, self._slots(self.board), len(self.board.sides)
            if max(values) < NOTHING:
                yield from self._by_piece(slots)

    def _by_piece(self, slots: Data) -> Iterator[Data]:
        if self.board is not None:
            for code in range(1, len(self.board.sides)):
                yield from self._pool(slots, (), 1, self._slots(self.board), code)

    def _pieces(self, row: Slots, slots: Data) -> Iterator[Data]:
        codes = tuple(range(len(row.sides)))
        if self.size * len(codes) <= _MOST_PIECE_SQUARES:
            yield "categories", slots, codes, False, (), 1
        for code in codes[1:]:
            yield from self._pool(slots, (), 0, slots, code)
        met = sorted({0, *self._values(row)})
        states = tuple(met.index(code) if code in met else 0 for code in codes)
        if len(met) > 5:
            states = tuple(map(list(dict.fromkeys(row.sides)).index, row.sides))
        yield from self._tuples(slots, codes, states)
        if self.pieces_move or row.style == "holders":
            yield from self._nearness(row, row, row.sides)

    def _holders(self, row: Slots, slots: Data) -> Iterator[Data]:
        yield from self._pieces(row, slots)
        if self.board is not None:
            yield from self._nearness(self.board, row, [-1] * len(row.sides))

    def _nearness(self, row: Slots, targets: Slots, sides: Sequence[int]) -> Iterator[Data]:
        if self.size <= _MOST_PLACES:
            places: list[Any] = self.game.equipment.places
            distances = tuple("".join(str(min(9, a.distance(b))) for b in places) for a in places)
            firsts = self._slots(row)[0], self._slots(targets)[0]
            yield "nearness", *firsts, tuple(row.sides), tuple(sides), distances, self.sight.seats

    def _tuples(self, slots: Data, values: Data, states: Data) -> Iterator[Data]:
        for length in (4, 3, 2):
            rows = tuple(_short_rows(self.game, length))
            ways = (max(states) + 1) ** (len(rows[0]) - 1) if rows else 0
            if 0 < ways <= 625 and ways * len(rows) <= _MOST_PATTERNS:
                yield "tuples", slots[0], self.size, values, states, rows, self.sight.seats
                return

    def _pool(
        self,
        slots: Data,
        weights: Data = (),
        power: int = 1,
        gates: Data = (),
        gate: int = ANY,
        has_knots: bool = True,
    ) -> Iterator[Data]:
        """A sum, unless it never changes or only repeats another."""
        total = slots, weights, power, gates, gate
        values = Sum(*total).of_each(self.seen)
        low, high = min(values), max(values)
        if high > low:
            shape = tuple(round((value - low) / (high - low), 6) for value in values)
            if shape not in self._pools:
                self._pools.add(shape)
                *scale, knots = _scale(values)
                yield "number", total, *scale, knots * has_knots


def _number(slots: Data, scale: Data) -> Data:
    return "number", (slots, (), 1, (), ANY), *scale


def _scale(values: Sequence[float], size: float = 1) -> Data:
    """Range, centre, gain, sparseness and knots of an Amount. Good play may move a constant."""
    (usual, count), low, high = Counter(values).most_common(1)[0], min(values), max(values)
    is_sparse = 4 * count > len(values)
    centre = usual if is_sparse else sorted(values)[len(values) // 2]
    if low == high:
        low, high = low - 3 * (low != 0), high + 3
    is_whole = high - low < _MOST_KNOTS and all(value == int(value) for value in set(values))
    knots = int(high - low) + 1 if is_whole else _KNOTS
    spread = sqrt(fsum((value - centre) * (value - centre) for value in values) / len(values))
    gain = size * GAIN / max(spread, (high - low) / 5) or 1 / (high - low)
    return float(low), float(high), float(centre), gain, is_sparse, knots * (knots > 2)


def _commonest(values: Sequence[int]) -> Data:
    return tuple(value for value, _ in Counter(values).most_common(_MOST_CATEGORIES))


def _short_rows(game: Game, length: int) -> Iterator[Data]:
    """Each one's shape and places: lines and blocks on a lattice, and elsewhere near pairs."""
    board: Any = game.board
    if not isinstance(board, Lattice):
        for place in board.squares:
            near = sorted(
                (place.distance(other), other.index) for other in place.neighbours(length)
            )
            yield from ((far, place.index, at) for far, at in near[:12] if at > place.index)
        return
    shapes = [[(0, 0), (1, 0), (0, 1), (1, 1)] * (length == 4)]
    shapes += [[(right * n, up * n) for n in range(length)] for right, up in board.axes]
    for shape, offsets in enumerate(shapes):
        for square in board.squares if offsets else ():
            row: list[Any] = [square.shifted(*offset) for offset in offsets]
            if all(row):
                yield shape, *(place.index for place in row)
