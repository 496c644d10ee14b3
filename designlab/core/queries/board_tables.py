# mypyc: compiled
"""One board's tables, each built when a query first needs it. `flattening.py` has their layout."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Final

from librt.vecs import vec
from mypy_extensions import i64

from designlab.core.engine.bits import MOST_IN_ONE_NUMBER, bit_of, word_of
from designlab.core.queries import flattening

if TYPE_CHECKING:
    from designlab.core.engine.equipment import Equipment

MOST_SETS_KEPT: Final = 32


class _PlaceSet:
    def __init__(self, equipment: Equipment, given: Any) -> None:
        self.given = given
        self.words: vec[i64] = vec[i64]([0] * equipment.words)
        is_many = type(given) is list or isinstance(given, Iterable)
        for place in given if is_many and not isinstance(given, str) else [given]:
            if place is not None:
                index = equipment.index(place)
                self.words[word_of(index)] |= bit_of(index)


class Lines:
    def __init__(self, equipment: Equipment, length: i64) -> None:
        lines = flattening.straight_lines(equipment, length)
        self.length = length
        self.members: vec[i64] = _as_vec([index for line in lines for index in line])
        self.shapes: vec[i64] = _as_vec(flattening.shapes(lines, equipment.size))
        # Each line's lowest place, on a board that fits one number.
        fits = equipment.size <= MOST_IN_ONE_NUMBER
        self.lowest: vec[i64] = _as_vec([min(line) if fits else 0 for line in lines])
        # By owner, the last set of their places that was found to hold no line.
        self.lineless: vec[i64] = vec[i64]([0] * equipment.owner_count)


class BoardTables:
    def __init__(self) -> None:
        self._adjacent: vec[i64] = vec[i64]()
        self._neighbours: vec[i64] = vec[i64]()
        self._onward: vec[i64] = vec[i64]()
        self._lines: dict[int, Lines] = {}
        self._last_lines: Lines | None = None
        self._sets: list[_PlaceSet] = []

    def as_set(self, equipment: Equipment, places: object) -> vec[i64]:
        """One place or several, as words not to be changed. A tuple cannot, so it is read once."""
        for known in self._sets:
            if known.given is places:
                return known.words
        new = _PlaceSet(equipment, places)
        if type(places) is tuple:
            if len(self._sets) >= MOST_SETS_KEPT:
                self._sets = []
            self._sets.append(new)
        return new.words

    def adjacent(self, equipment: Equipment) -> vec[i64]:
        if len(self._adjacent) == 0:
            self._adjacent = _as_vec(flattening.linked(equipment, "adjacent"))
        return self._adjacent

    def neighbours(self, equipment: Equipment) -> vec[i64]:
        if len(self._neighbours) == 0:
            self._neighbours = _as_vec(flattening.linked(equipment, "neighbours"))
        return self._neighbours

    def onward(self, equipment: Equipment) -> vec[i64]:
        if len(self._onward) == 0:
            self._onward = _as_vec(flattening.onward(equipment))
        return self._onward

    def lines(self, equipment: Equipment, length: i64) -> Lines:
        table = self._last_lines
        if table is None or table.length != length:
            table = self._lines.get(length)
            if table is None:
                table = self._lines[length] = Lines(equipment, length)
            self._last_lines = table
        return table


def _as_vec(numbers: list[int]) -> vec[i64]:
    return vec[i64](numbers)
