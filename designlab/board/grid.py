"""A rectangular board, and the text that says what stands on it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, ClassVar, cast

from designlab.board import colours, lettering
from designlab.board.gameboard import PlaceNames
from designlab.board.lattice import EMPTY, Lattice, from_diagram, name_at
from designlab.board.squares import FILES, Square
from designlab.core import arguments
from designlab.core.engine.position import Position
from designlab.core.errors import BadPosition, DesignLabError, listed, quoted
from designlab.core.game.game import Game
from designlab.core.game.geometry import SIDE, Geometry, PlaceShape, Shade, Shape
from designlab.core.names import counted
from designlab.core.numpy_values import native

LONGEST_SIDE = len(FILES)
# Smaller boards read better ruled than chequered.
_SMALLEST_CHEQUERED = 5
_PIT = "#39424d"
_FRAME = "#2b62c9"
_WINDOW = 45
_HALF = SIDE // 2
_OUTLINE = ((-_HALF, -_HALF), (_HALF, -_HALF), (_HALF, _HALF), (-_HALF, _HALF))


@dataclass(frozen=True, init=False, repr=False)
class Grid(Lattice):
    """A board of squares from a1, up to 26 by 26. `Grid(8, 8)` is an empty one.

    `Grid(diagram)` also says where the pieces start. A diagram has a line for each rank, the top
    one first, with a letter for a piece and a dot for an empty square. The board field of a FEN
    works too.

    upright: it stands on its edge, as a frame with round windows. It is never turned round, and a
        click anywhere in a column makes the one placement that the rules allow there.

    Every kind of board takes these:

    holes: the places that it lacks, such as ["d4", "e5"], or their symbol in a diagram.
    terrain: the places of each terrain, or their symbol: {"forest": ["a1", "b2"], "water": "~"}.
        Rules read it as `square.terrain`.
    tints: a colour for any place or terrain, such as {"a1": "gold"}, or one for them all.
    labels: words or a symbol to write on any place, such as {"a1": "Camp"}.
    """

    width: int
    height: int
    upright: bool

    axes: ClassVar = ((1, 0), (0, 1), (1, 1), (1, -1))
    _place_class: ClassVar = Square

    def __init__(
        self,
        width: int | str,
        height: int | None = None,
        start: str = "",
        *,
        holes: object = (),
        terrain: object = None,
        tints: object = None,
        labels: object = None,
        upright: bool = False,
    ) -> None:
        width, height = native(width), native(height)
        size = re.fullmatch(r"[(\[ ]?(\d{1,9}) ?[x×,] ?(\d{1,9})[)\] ]?", str(width))
        if size is not None:
            raise DesignLabError(f"Give the size as two numbers: dl.Grid({size[1]}, {size[2]}).")
        if not isinstance(width, int | str):
            raise arguments.refusal("width", "a whole number, or a diagram as text", width)
        if not isinstance(height, int | None):
            raise arguments.refusal("height", "a whole number", height)
        arguments.text("start", start, "a diagram as text, such as 'ppp/3/PPP'")
        if isinstance(width, str):
            start = width
            diagram = _ranks(start)
            width, height = len(diagram[0]) if diagram else 0, len(diagram)
        sides = (width, width if height is None else height)
        if not all(1 <= side <= LONGEST_SIDE for side in sides):
            raise DesignLabError(
                f"A grid has 1 to {LONGEST_SIDE} files and ranks, "
                f"not {quoted(sides[0])} by {quoted(sides[1])}."
            )
        self._keep(width=sides[0], height=sides[1], upright=arguments.flag("upright", upright))
        names = [name_at(*cell) for cell in self._cells()]
        drawn = {}
        if start:
            drawn = dict(zip(names, "".join(reversed(self._checked_ranks(start))), strict=True))
        self._mark(
            PlaceNames(names, self.noun), *from_diagram(drawn, holes, terrain), tints, labels
        )
        for name in (name for name, letter in drawn.items() if letter != EMPTY):
            self._no_hole(name, "The diagram has a piece on")
        self._keep(start=self._as_fen(list(drawn.values())) if start else "")

    def writes_pieces(self, pos: Position) -> bool:
        return True

    def read_pieces(self, pos: Position, text: str) -> None:
        codes = pos.equipment.codes_by_letter
        for row, rank in enumerate(reversed(self._checked_ranks(text))):
            for column, letter in enumerate(rank):
                if letter in codes:
                    pos.set_code(self.index_at(column, row), codes[letter])
                elif letter != EMPTY:
                    raise BadPosition(
                        f"Rank {row + 1} has {letter!r}, which is no piece of this game. "
                        f"The letters are {listed(codes)}."
                    )

    def index_at(self, column: int, row: int) -> int:
        """Where a diagram's piece goes."""
        square = self.square_at(column, row)
        if square is None:
            raise BadPosition(f"{name_at(column, row)} is a hole, so it cannot hold a piece.")
        return square.index

    def write_pieces(self, pos: Position) -> str:
        """As in FEN. A hole counts as an empty square."""
        letters = [EMPTY] * (self.width * self.height)
        for piece in pos.pieces():
            square = cast(Square, piece.square)
            letters[square.row * self.width + square.column] = piece.letter
        return self._as_fen(letters)

    def _as_fen(self, letters: Sequence[str]) -> str:
        starts = range(len(letters) - self.width, -1, -self.width)
        return _joined(["".join(letters[start : start + self.width]) for start in starts])

    def _drawn(self) -> Geometry:
        xs = range(_HALF, self.width * SIDE, SIDE)
        ys = range(_HALF, self.height * SIDE, SIDE)
        # Tints read best on an even ground.
        is_chequered = max(self.width, self.height) >= _SMALLEST_CHEQUERED
        is_chequered = is_chequered and not (self.terrain or isinstance(self.tints, str))
        is_chequered = is_chequered and not self.upright
        shades: tuple[Shade, Shade] = ("dark", "light") if is_chequered else ("plain", "plain")
        places = []
        for square in self.squares:
            centre, tint = (xs[square.column], ys[-square.rank]), self._tint(square)
            shade = shades[(square.column + square.row) % 2]
            if tint and shade == "dark":
                tint = colours.mixed(tint, "#000000", 0.14)
            about, label = self._about(square), self.labels.get(square.name, "")
            places.append(PlaceShape(square.name, centre, _OUTLINE, shade, tint, about, label))
        under, over = self._lettered(places)
        width, height = self.width * SIDE, self.height * SIDE
        return Geometry(
            width,
            height,
            tuple(places),
            ground=self._ground(places),
            arrows=(_frame(places),) if self.upright else (),
            captions=tuple(under),
            tags=tuple(over),
            key=lettering.key(self._terrain_colours, width, height),
            x_labels=tuple(zip(FILES, xs, strict=False)),
            y_labels=tuple((str(self.height - index), y) for index, y in enumerate(ys)),
            is_upright=self.upright,
        )

    def _ground(self, places: Sequence[PlaceShape]) -> tuple[Shape, ...]:
        """A hole inside the board is a pit. Along the edge, holes give the board its shape."""
        if not self.holes:
            return ()
        gaps = {cell for cell in self._cells() if self.square_at(*cell) is None}
        outer = [(c, r) for c, r in gaps if c in (0, self.width - 1) or r in (0, self.height - 1)]
        gaps -= set(outer)
        while outer:
            column, row = outer.pop()
            near = gaps & {
                (column - 1, row),
                (column + 1, row),
                (column, row - 1),
                (column, row + 1),
            }
            outer, gaps = [*outer, *near], gaps - near
        pits = [(column * SIDE, (self.height - 1 - row) * SIDE) for column, row in sorted(gaps)]
        corners = [*pits, *(place.corners[0] for place in places)]
        path = "".join(f"M{x:g} {y:g}h{SIDE}v{SIDE}h-{SIDE}z" for x, y in corners)
        return (Shape(path, _PIT, _PIT, 4),)

    def summary(self) -> str:
        return f"{self.width} by {self.height}{' with holes or terrain' * bool(self.facts())}"

    def facts(self) -> list[str]:
        return super().facts() if self.holes or self.terrain else []

    def shape(self) -> dict[str, int]:
        return {"width": self.width, "height": self.height}

    def describe(self) -> str:
        return self._size_in_words() + self._marks_in_words()

    def _size_in_words(self) -> str:
        last = FILES[self.width - 1]
        if min(self.width, self.height) == 1:
            line = "row" if self.height == 1 else "column"
            squares = counted(self.width * self.height, "square")
            return f"The board is one {line} of {squares}, from a1 to {last}{self.height}."
        return (
            f"The board has {self.width} columns (files a to {last}) "
            f"and {self.height} rows (ranks 1 to {self.height})."
        )

    def extent(self, missing: object = None) -> str:
        holes = f", with holes at {listed(self.holes)}" if self.holes else ""
        return f"The board runs from a1 to {name_at(self.width - 1, self.height - 1)}{holes}."

    @staticmethod
    def ranks_of(text: str) -> list[str]:
        """Each rank of a diagram or a FEN, top first, with a letter or a dot for each square."""
        return _ranks(text)

    def _checked_ranks(self, text: str) -> list[str]:
        ranks = _ranks(text)
        if len(ranks) != self.height:
            raise BadPosition(
                f"The board has {self.height} ranks, but {quoted(text)} has {len(ranks)}. "
                "Write them from the top, with / between them."
            )
        for index, rank in enumerate(ranks):
            if len(rank) != self.width:
                raise BadPosition(
                    f"Rank {self.height - index} ({quoted(_joined([rank]))}) has {len(rank)} "
                    f"squares. It must have {self.width}."
                )
        return ranks

    def arguments(self) -> dict[str, Any]:
        return {"width": self.width, "height": self.height, "start": ""} | super().arguments()


def grid_of(holder: Game | Position, rule: str = "This rule") -> Grid:
    """The board of a game or a position, for code that needs it to be a grid."""
    board = holder.board
    if not isinstance(board, Grid):
        raise DesignLabError(f"{rule} needs a board of squares, such as dl.Grid(8, 8).")
    return board


def _frame(places: Sequence[PlaceShape]) -> Shape:
    """Each window is wound against its square, which cuts it out."""
    across, path = 2 * _WINDOW, ""
    for x, y in (place.centre for place in places):
        path += f"M{x - _HALF:g} {y - _HALF:g}h{SIDE}v{SIDE}h-{SIDE}zM{x - _WINDOW:g} {y:g}"
        path += "".join(f"a{_WINDOW} {_WINDOW} 0 0 0 {way} 0" for way in (across, -across))
    return Shape(path, _FRAME, _FRAME, 2)


def _ranks(text: str) -> list[str]:
    """Each rank as one character a square, from a diagram or from FEN."""
    lines = ["".join(line.split()) for line in re.split(r"[/\r\n]+", text)]
    return [re.sub(r"[0-9]{1,3}", lambda run: EMPTY * int(run[0]), line) for line in lines if line]


def _joined(ranks: Sequence[str]) -> str:
    return "/".join(
        "".join(
            str(len(list(run))) if letter == EMPTY else "".join(run)
            for letter, run in groupby(rank)
        )
        for rank in ranks
    )
