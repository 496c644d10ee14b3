# mypyc: compiled
"""One board's tables, each built when a query first needs it. `flattening.py` has their layout."""

from __future__ import annotations

from typing import TYPE_CHECKING

from librt.vecs import vec
from mypy_extensions import i64

from designlab.core.queries import flattening

if TYPE_CHECKING:
    from designlab.core.engine.equipment import Equipment


class Lines:
    def __init__(self, equipment: Equipment, length: i64) -> None:
        lines = flattening.straight_lines(equipment, length)
        self.length = length
        self.members: vec[i64] = _as_vec([index for line in lines for index in line])
        self.shapes: vec[i64] = _as_vec(flattening.shapes(lines))


class BoardTables:
    def __init__(self) -> None:
        self._adjacent: vec[i64] = vec[i64]()
        self._neighbours: vec[i64] = vec[i64]()
        self._onward: vec[i64] = vec[i64]()
        self._lines: dict[int, Lines] = {}
        self._last_lines: Lines | None = None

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
