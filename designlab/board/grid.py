"""A rectangular board, and the text that says what stands on it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Any

from designlab.board.squares import FILES, Square
from designlab.core import arguments
from designlab.core.engine.actions import Action
from designlab.core.engine.position import Position
from designlab.core.errors import BadPosition, DesignLabError, listed, quoted
from designlab.core.game.game import Game
from designlab.core.game.geometry import SIDE, Geometry, PlaceShape, Shade
from designlab.core.game.layout import Layout, Notation, no_piece, squeezed
from designlab.core.names import counted, possessive
from designlab.core.numpy_values import native

LONGEST_SIDE = len(FILES)
_EMPTY = "."
# Smaller boards read better ruled than chequered.
_SMALLEST_CHEQUERED = 5
_HALF = SIDE // 2
_OUTLINE = ((-_HALF, -_HALF), (_HALF, -_HALF), (_HALF, _HALF), (-_HALF, _HALF))


@dataclass(frozen=True, init=False)
class Grid(Layout):
    """A board of squares from a1, up to 26 by 26: `Grid(8, 8)` is an empty one.

    `Grid(diagram)` also says where the pieces start. A diagram has a line for each rank, the top
    one first, with a letter for a piece and a dot for an empty square. The board field of a FEN
    works too.
    """

    width: int
    height: int
    start: str

    def __init__(self, width: int | str, height: int | None = None, start: str = "") -> None:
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
        object.__setattr__(self, "width", sides[0])
        object.__setattr__(self, "height", sides[1])
        object.__setattr__(self, "start", _joined(self._checked_ranks(start)) if start else "")

    @property
    def squares(self) -> list[Square]:
        """Every square, rank by rank from a1."""
        return list(self._squares)

    @cached_property
    def _squares(self) -> list[Square]:
        squares: list[Square] = []
        for row in range(self.height):
            for column in range(self.width):
                squares.append(Square(column, row, self.width, self.height, squares))
        return squares

    def square_at(self, column: int, row: int) -> Square:
        return self._squares[row * self.width + column]

    def home_row(self, seat: int, rank: int = 1) -> int:
        """The row of a rank as a player counts it. The second player sits at the top."""
        return self.height - rank if seat % 2 else rank - 1

    def set_up(self, pos: Position) -> None:
        if self.start:
            self.read_pieces(pos, self.start)

    def read_pieces(self, pos: Position, text: str) -> None:
        codes = pos.equipment.codes_by_letter
        for row, rank in enumerate(reversed(self._checked_ranks(text))):
            for column, letter in enumerate(rank):
                if letter in codes:
                    pos.set_code(row * self.width + column, codes[letter])
                elif letter != _EMPTY:
                    raise BadPosition(
                        f"Rank {row + 1} has {letter!r}, which is no piece of this game. "
                        f"The letters are {listed(codes)}."
                    )

    def write_pieces(self, pos: Position) -> str:
        letters = [_EMPTY] * len(self._squares)
        for piece in pos.pieces():
            letters[piece.square.index] = piece.letter
        starts = range(len(letters) - self.width, -1, -self.width)
        return _joined(["".join(letters[start : start + self.width]) for start in starts])

    def notation(self) -> Notation:
        return GridNotation()

    def geometry(self) -> Geometry:
        xs = range(_HALF, self.width * SIDE, SIDE)
        ys = range(_HALF, self.height * SIDE, SIDE)
        is_chequered = max(self.width, self.height) >= _SMALLEST_CHEQUERED
        shades: tuple[Shade, Shade] = ("dark", "light") if is_chequered else ("plain", "plain")
        places = []
        for square in self._squares:
            centre = (xs[square.column], ys[-square.rank])
            shade = shades[(square.column + square.row) % 2]
            places.append(PlaceShape(square.name, centre, _OUTLINE, shade))
        return Geometry(
            self.width * SIDE,
            self.height * SIDE,
            tuple(places),
            x_labels=tuple(zip(FILES, xs, strict=False)),
            y_labels=tuple((str(self.height - index), y) for index, y in enumerate(ys)),
        )

    def shape(self) -> dict[str, int]:
        return {"width": self.width, "height": self.height}

    def describe(self) -> str:
        last = self.square_at(self.width - 1, self.height - 1)
        if min(self.width, self.height) == 1:
            line = "row" if self.height == 1 else "column"
            squares = counted(self.width * self.height, "square")
            return f"The board is one {line} of {squares}, from a1 to {last.name}."
        return (
            f"The board has {self.width} columns (files a to {last.file}) "
            f"and {self.height} rows (ranks 1 to {self.height})."
        )

    def extent(self) -> str:
        return f"The board runs from a1 to {self._squares[-1].name}."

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

    def __reduce__(self) -> tuple[Any, ...]:
        return Grid, (self.width, self.height, self.start)


def grid_of(holder: Game | Position, rule: str = "This rule") -> Grid:
    """The board of a game or a position, for code that needs it to be a grid."""
    board = holder.board
    if not isinstance(board, Grid):
        raise DesignLabError(f"{rule} needs a board of squares, such as dl.Grid(8, 8).")
    return board


@dataclass(frozen=True)
class GridNotation(Notation):
    """The pieces as in FEN, then the side to move. Moves are `c3-c4`, `c3c4` or `c3xc4`."""

    def write_position(self, pos: Position) -> str:
        return f"{grid_of(pos).write_pieces(pos)} {super().write_position(pos)}"

    def read_position(self, pos: Position, fields: Sequence[str]) -> None:
        if not fields:
            raise BadPosition("The position's text is empty. It starts with the board's ranks.")
        grid_of(pos).read_pieces(pos, fields[0])
        super().read_position(pos, fields[1:])

    def meanings(
        self, pos: Position, text: str, actions: Sequence[Action]
    ) -> Iterator[list[Action]]:
        yield from super().meanings(pos, text, actions)
        wanted = _bare(text)
        yield [action for action in actions if _bare(action.key) == wanted]

    def explain(self, pos: Position, text: str) -> str | None:
        move = re.fullmatch(r"([a-z][0-9]+)([a-z][0-9]+)", _bare(text))
        if move is None or move[1] not in pos.equipment.places_by_name:
            return None
        piece = pos[move[1]]
        if piece is None:
            return no_piece(pos, move[1])
        if piece.seat != pos.mover():
            owners, movers = possessive(piece.owner), possessive(pos.player)
            return f"the piece on {move[1]} is {owners}, and it is {movers} turn"
        return f"the {piece.kind} on {move[1]} does not move that way"


def _bare(notation: str) -> str:
    """A move without the optional marks between its squares."""
    return re.sub(r"(?<=[0-9])[-x:=](?=[a-z])", "", squeezed(notation))


def _ranks(text: str) -> list[str]:
    """Each rank as one character a square, from a diagram or from FEN."""
    lines = ["".join(line.split()) for line in re.split(r"[/\r\n]+", text)]
    return [re.sub(r"[0-9]{1,3}", lambda run: _EMPTY * int(run[0]), line) for line in lines if line]


def _joined(ranks: Sequence[str]) -> str:
    return "/".join(
        "".join(
            str(len(list(run))) if letter == _EMPTY else "".join(run)
            for letter, run in groupby(rank)
        )
        for rank in ranks
    )
