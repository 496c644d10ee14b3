# mypyc: compiled
"""A square of a grid, and a hex."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from designlab.core.engine.equipment import Place, place_among
from designlab.core.names import FileLetter

FILES: Final = "abcdefghijklmnopqrstuvwxyz"


def file_name(column: int) -> str:
    """After z come aa, ab and so on."""
    return ("" if column < len(FILES) else file_name(column // len(FILES) - 1)) + FILES[column % 26]


class Square(Place):
    """A square such as e4: `file` "e", `rank` 4, and `column` 4, `row` 3 counted from 0."""

    def __init__(
        self,
        column: i64,
        row: i64,
        index: i64,
        terrain: str,
        width: i64,
        height: i64,
        lattice: list[Square | None],
    ) -> None:
        self.file: str = FileLetter(file_name(column))
        self.rank: i64 = row + 1
        self.column = column
        self.row = row
        self.board_width = width
        self.board_height = height
        # Row by row, with None for a hole.
        self._lattice = lattice
        super().__init__(f"{file_name(column)}{row + 1}", index, terrain)

    def shifted(self, right: i64, up: i64) -> Square | None:
        """The square so many files to the right and ranks up, or None off the board."""
        column, row = self.column + right, self.row + up
        if 0 <= column < self.board_width and 0 <= row < self.board_height:
            return self._lattice[row * self.board_width + column]
        return None

    def neighbours(self, radius: i64 = 1) -> list[Place]:
        """The other squares within `radius` king's steps, so diagonals count as one step."""
        width = self.board_width
        rows = range(max(0, self.row - radius), min(self.board_height, self.row + radius + 1))
        columns = range(max(0, self.column - radius), min(width, self.column + radius + 1))
        block = [self._lattice[row * width + column] for row in rows for column in columns]
        return [square for square in block if square is not None and square is not self]

    def adjacent(self) -> list[Place]:
        return [square for square in self.neighbours() if self.distance(square) == 1]

    def distance(self, other: object) -> i64:
        """The steps to a square along files and ranks only, so a diagonal counts as two."""
        far = other if isinstance(other, Square) else self._meant(other)
        across, along = self.column - far.column, self.row - far.row
        return (across if across > 0 else -across) + (along if along > 0 else -along)

    def _meant(self, other: object) -> Square:
        far = place_among([square for square in self._lattice if square is not None], other)
        assert isinstance(far, Square)
        return far


class Hex(Square):
    """A hex. Its rank runs level, and its file leans to the right as it goes up."""

    def neighbours(self, radius: i64 = 1) -> list[Place]:
        """The other hexes within `radius` steps."""
        block = super().neighbours(radius)
        return [place for place in block if self.distance(place) <= radius]

    def distance(self, other: object) -> i64:
        """The steps to a hex, as if there were no holes."""
        far = other if isinstance(other, Square) else self._meant(other)
        across, along = int(self.column - far.column), int(self.row - far.row)
        return max(abs(across), abs(along), abs(across + along))
