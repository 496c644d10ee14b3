"""What grids and hexes share: files and ranks, and diagrams with a character for each place."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import groupby
from typing import ClassVar

from designlab.board import lettering
from designlab.board.gameboard import Gameboard
from designlab.board.squares import Square, file_name
from designlab.core.engine.position import Position
from designlab.core.errors import DesignLabError
from designlab.core.game.game import Game
from designlab.core.game.geometry import Caption, PlaceShape

EMPTY = "."


class Lattice(Gameboard):
    """A board whose places have a column and a row."""

    width: int
    height: int
    # One way along each straight line of touching places, as (right, up).
    axes: ClassVar[tuple[tuple[int, int], ...]]
    _place_class: ClassVar[type[Square]]

    def _cells(self) -> Iterable[tuple[int, int]]:
        """Each column and row that the board's shape has, holes included, from the bottom."""
        return [(column, row) for row in range(self.height) for column in range(self.width)]

    @property
    def squares(self) -> list[Square]:
        """Every place, rank by rank from the bottom left."""
        return [square for square in self._places if square is not None]

    @cached_property
    def _places(self) -> list[Square | None]:
        width, height, holes = self.width, self.height, set(self.holes)
        lattice: list[Square | None] = [None] * (width * height)
        cells = [cell for cell in self._cells() if name_at(*cell) not in holes]
        for index, (column, row) in enumerate(cells):
            terrain = self._terrain_at.get(name_at(column, row), "")
            place = self._place_class(column, row, index, terrain, width, height, lattice)
            lattice[row * width + column] = place
        return lattice

    def ranks(self) -> list[list[Square]]:
        """The places of each rank that has any, from the bottom."""
        return [list(rank) for _, rank in groupby(self.squares, lambda place: place.row)]

    def square_at(self, column: int, row: int) -> Square | None:
        """None for a hole, or off the board."""
        is_inside = 0 <= column < self.width and 0 <= row < self.height
        return self._places[row * self.width + column] if is_inside else None

    def home_row(self, seat: int, rank: int = 1) -> int:
        """The row of a rank as a player counts it. The second player sits at the top."""
        return self.height - rank if seat % 2 else rank - 1

    def _lettered(self, shapes: Iterable[PlaceShape]) -> tuple[list[Caption], list[Caption]]:
        """The labels that go under the pieces, and those that go over them."""
        under: list[Caption] = []
        over: list[Caption] = []
        for shape in shapes:
            label = shape.label
            if lettering.is_symbol(label):
                under.append(lettering.symbol(label, shape.centre, shape.tint))
            elif label:
                over.extend(lettering.tag(label, shape.centre))
        return under, over


def name_at(column: int, row: int) -> str:
    return f"{file_name(column)}{row + 1}"


def from_diagram(drawn: dict[str, str], holes: object, terrain: object) -> tuple[object, object]:
    """Holes and terrain, with each symbol in them turned into the places that show it.

    drawn: the character on each place of a diagram. Those that are taken become dots.
    """

    def places(argument: str, given: object) -> object:
        if not (drawn and isinstance(given, str) and len(given) == 1):
            return given
        names = [name for name, character in drawn.items() if character == given]
        if not names:
            raise DesignLabError(f"{argument} has the symbol {given!r}, which the diagram lacks.")
        drawn.update(dict.fromkeys(names, EMPTY))
        return names

    if isinstance(terrain, Mapping):
        terrain = {kind: places("terrain", given) for kind, given in terrain.items()}
    return places("holes", holes), terrain


def lattice_of(holder: Game | Position, rule: str) -> Lattice:
    """The board of a game or a position, for code that needs files and ranks."""
    board = holder.board
    if not isinstance(board, Lattice):
        raise DesignLabError(f"{rule} needs a board of squares or hexes, such as dl.Grid(8, 8).")
    return board
