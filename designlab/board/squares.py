# mypyc: compiled
"""A square of a grid."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from designlab.core.engine.equipment import Piece, Place
from designlab.core.errors import DesignLabError, quoted
from designlab.core.names import FileLetter

FILES: Final = "abcdefghijklmnopqrstuvwxyz"


class Square(Place):
    """A square such as e4: `file` "e", `rank` 4, and `column` 4, `row` 3 counted from 0."""

    def __init__(self, column: i64, row: i64, width: i64, height: i64, all_: list[Square]) -> None:
        self.file: str = FileLetter(FILES[column])
        self.rank: i64 = row + 1
        self.column = column
        self.row = row
        self._width = width
        self._height = height
        self._all = all_
        super().__init__(f"{FILES[column]}{row + 1}", row * width + column)

    def shifted(self, right: i64, up: i64) -> Square | None:
        """The square so many files to the right and ranks up, or None off the board."""
        column, row = self.column + right, self.row + up
        if 0 <= column < self._width and 0 <= row < self._height:
            return self._all[row * self._width + column]
        return None

    def neighbours(self, radius: i64 = 1) -> list[Square]:
        """The other squares within `radius` king's steps, so diagonals count as one step."""
        rows = range(max(0, self.row - radius), min(self._height, self.row + radius + 1))
        columns = range(max(0, self.column - radius), min(self._width, self.column + radius + 1))
        block = [self._all[row * self._width + column] for row in rows for column in columns]
        return [square for square in block if square is not self]

    def distance(self, other: object) -> i64:
        """The steps to a square along files and ranks only, so a diagonal counts as two."""
        far = other if isinstance(other, Square) else self._meant(other)
        across, along = self.column - far.column, self.row - far.row
        return (across if across > 0 else -across) + (along if along > 0 else -along)

    def _meant(self, other: object) -> Square:
        name = str(other.square if isinstance(other, Piece) else other).strip().lower()
        for square in self._all:
            if square.name == name:
                return square
        raise DesignLabError(f"There is no square {quoted(other)} to measure the distance to.")
