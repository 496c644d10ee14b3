"""A board of hexes."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import sqrt
from typing import ClassVar

from designlab.board import colours, lettering
from designlab.board.gameboard import Entries, PlaceNames, check_count, mapping
from designlab.board.lattice import EMPTY, Lattice, from_diagram, name_at
from designlab.board.squares import Hex, Square
from designlab.core import arguments
from designlab.core.errors import DesignLabError, hint, quoted
from designlab.core.game.geometry import Caption, Geometry, PlaceShape, Point, Shape
from designlab.core.names import counted
from designlab.core.numpy_values import native

# From a hex's centre to a side, and to a corner.
_HALF = 60
_RADIUS = round(2 * _HALF / sqrt(3) / 2) * 2
_OUTLINE = (
    (_HALF, -_RADIUS // 2),
    (_HALF, _RADIUS // 2),
    (0, _RADIUS),
    (-_HALF, _RADIUS // 2),
    (-_HALF, -_RADIUS // 2),
    (0, -_RADIUS),
)
# The neighbour beyond each side, clockwise from the east. A side starts at the same corner.
_BEYOND = ((1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1), (0, 1))
# The sides of a hex that may face each edge of the board.
_FACING = {
    "top": (4, 5),
    "bottom": (1, 2),
    "left": (2, 3, 4),
    "right": (5, 0, 1),
    "top-left": (3, 4),
    "top-right": (5, 0),
    "bottom-left": (2, 3),
    "bottom-right": (0, 1),
}
_GREY = "#737d88"


@dataclass(frozen=True, init=False, repr=False)
class Hexes(Lattice):
    """A board of hexes. `Hexes(4)` is a hexagon with four on a side, and `Hexes(7, 7)` a rhombus.

    `Hexes(diagram)` has any shape. Draw a letter for a piece and a dot for an empty hex, with a
    space between them, and shift each row by one space from the next.

    edges: a colour for any of the edges that `edge` knows, such as {"top": "red"}.
    start: a piece's letter for each hex that starts with one, such as {"a4": "K"}.
    holes, terrain, tints, labels: as for `Grid`.

    Ranks run level and count from the bottom. Files lean to the right as they go up, so `shifted(0,
    1)` is up and to the right, and `shifted(-1, 1)` up and to the left.
    """

    size: int | str
    rows: int | None
    edges: Entries

    noun: ClassVar = "hex"
    axes: ClassVar = ((1, 0), (0, 1), (-1, 1))
    _place_class: ClassVar = Hex

    def __init__(
        self,
        size: int | str,
        rows: int | None = None,
        *,
        edges: object = None,
        start: object = None,
        holes: object = (),
        terrain: object = None,
        tints: object = None,
        labels: object = None,
    ) -> None:
        size, drawn = native(size), {}
        rows = None if rows is None else arguments.whole("rows", rows, 1)
        if isinstance(size, str) and rows is None:
            drawn = {name_at(*cell): character for cell, character in _read(size).items()}
            size = re.sub(r"\S", EMPTY, size)
        elif isinstance(size, int):
            size = arguments.whole("size", size, 1)
            check_count(size * rows if rows else 3 * size * (size - 1) + 1, self.noun)
        else:
            raise arguments.refusal("size", "a whole number, or else a diagram alone", size)
        self._keep(size=size, rows=rows)
        cells = list(self._cells())
        names = PlaceNames((name_at(*cell) for cell in cells), self.noun)
        self._keep(width=max(column for column, _ in cells) + 1, height=cells[-1][1] + 1)
        self._mark(names, *from_diagram(drawn, holes, terrain), tints, labels)
        pieces = {name: letter for name, letter in drawn.items() if letter != EMPTY}
        if pieces and start:
            raise DesignLabError("Give the pieces in the diagram or in start, but not in both.")
        self._list_start(names, pieces or start)
        given = mapping("edges", edges, "{'top': 'red'}").items()
        self._keep(edges=Entries((_side(k), colours.checked("edges", v)) for k, v in given))

    def _cells(self) -> Iterable[tuple[int, int]]:
        if isinstance(self.size, str):
            return list(_read(self.size))
        if self.rows is not None:
            return [(column, row) for row in range(self.rows) for column in range(self.size)]
        span, middle = range(2 * self.size - 1), self.size - 1
        return [(c, row) for row in span for c in span if middle <= c + row <= 3 * middle]

    def edge(self, side: str) -> list[Square]:
        """The hexes along the "top", "bottom", "left" or "right".

        Half of a side, which is a whole one of a hexagon, is "top-left" or the like.
        """
        ranks = self.ranks()
        half, _, end = _side(side).rpartition("-")
        if end in ("top", "bottom"):
            return ranks[-1 if end == "top" else 0]
        if half:
            ranks = ranks[len(ranks) // 2 :] if half == "top" else ranks[: (len(ranks) + 1) // 2]
        return [rank[0 if end == "left" else -1] for rank in ranks]

    def _drawn(self) -> Geometry:
        places, rim = self.squares, 16 if self.edges else 0
        cells = [(int(place.column), int(place.row)) for place in places]
        spots = [(_HALF * (2 * column + row), -1.5 * _RADIUS * row) for column, row in cells]
        xs, ys = [x for x, _ in spots], [y for _, y in spots]
        size = round(max(24, min(48, (max(xs) - min(xs)) / 32)))
        # The same room on every side, for the coordinates whichever way the board is turned.
        across, down = _HALF + rim + 1.5 * size, _RADIUS + rim + size
        centres = {
            place.name: (x - min(xs) + across, y - min(ys) + down)
            for place, (x, y) in zip(places, spots, strict=True)
        }
        shapes = []
        for place in places:
            looks = (self._tint(place), self._about(place), self.labels.get(place.name, ""))
            shapes.append(PlaceShape(place.name, centres[place.name], _OUTLINE, "plain", *looks))
        under, over = self._lettered(shapes)
        width, height = max(xs) - min(xs) + 2 * across, max(ys) - min(ys) + 2 * down
        return Geometry(
            width,
            height,
            tuple(shapes),
            ground=tuple(self._rims(centres, rim)),
            captions=(*self._coordinates(centres, rim, size), *under),
            tags=tuple(over),
            key=lettering.key(self._terrain_colours, width, height),
            inset=9,
        )

    def _rims(self, centres: dict[str, Point], rim: int) -> Iterator[Shape]:
        """A dark line goes under each coloured edge, so that a white one shows too."""
        paths = {side: "".join(self._outer_sides(side, centres)) for side in self.edges}
        for path in paths.values():
            yield Shape(path, stroke=_GREY, width=2 * rim + 4)
        for side, path in paths.items():
            yield Shape(path, stroke=colours.strong(self.edges[side]), width=2 * rim)

    def _outer_sides(self, side: str, centres: dict[str, Point]) -> Iterator[str]:
        for place in self.edge(side):
            x, y = centres[place.name]
            for number in _FACING[side]:
                right, up = _BEYOND[number]
                is_level = side in ("top", "bottom") or 0 <= place.row + up < self.height
                if is_level and place.shifted(right, up) is None:
                    (a, b), (c, d) = _OUTLINE[number], _OUTLINE[(number + 1) % 6]
                    yield f"M{x + a:g} {y + b:g}L{x + c:g} {y + d:g}"

    def _coordinates(self, centres: dict[str, Point], rim: int, size: int) -> Iterator[Caption]:
        """A number to the left of each rank, and a letter below each file."""
        for place in self.edge("left"):
            x, y = centres[place.name]
            yield Caption(str(place.rank), (x - _HALF - rim - 0.8 * size, y), size, colour=_GREY)
        for file, place in {str(p.file): p for p in reversed(self.squares)}.items():
            x, y = centres[place.name]
            away = _HALF + rim + 0.75 * size
            at = (round(x - away / 2), round(y + away * sqrt(3) / 2))
            yield Caption(file, at, size, colour=_GREY)

    def summary(self) -> str:
        return counted(len(self.squares), self.noun)

    def describe(self) -> str:
        if isinstance(self.size, str):
            shape = f"has {counted(len(self.squares), self.noun)}"
        elif self.rows is None:
            shape = f"is a hexagon with {counted(self.size, self.noun)} on each side"
        else:
            shape = f"is a rhombus of {self.size} by {self.rows} hexes"
        return f"The board {shape}.{self._marks_in_words()}"


def _side(given: object) -> str:
    side = "-".join(str(given).lower().replace("_", " ").split())
    if side not in _FACING:
        raise DesignLabError(f"There is no edge {quoted(given)}. {hint(given, _FACING)}")
    return side


def _read(diagram: str) -> dict[tuple[int, int], str]:
    """The character at each column and row of a diagram, from the bottom."""
    lines = [line.expandtabs() for line in diagram.splitlines() if line.strip()]
    check_count(len("".join(diagram.split())), "hex")
    marks = [
        (at - row, row, character)
        for row, line in enumerate(reversed(lines))
        for at, character in enumerate(line)
        if not character.isspace()
    ]
    for at, row, _ in marks:
        if (at - marks[0][0]) % 2:
            raise DesignLabError(
                f"The row {quoted(lines[-1 - row].strip())} is out of line. Put one space between "
                "the hexes of a row, and shift each row by one space from the next."
            )
    first = min(at for at, _, _ in marks)
    if (max(at for at, _, _ in marks) - first) // 2 * len(lines) > 100 * len(marks):
        raise DesignLabError("That diagram is nearly all gaps. Draw its hexes closer together.")
    return {((at - first) // 2, row): character for at, row, character in marks}
