# mypyc: compiled
"""Winning with a straight line of pieces."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import mypyc_attr

from designlab.board.lattice import lattice_of
from designlab.board.squares import Square
from designlab.core import arguments
from designlab.core.engine.position import Position
from designlab.core.engine.rule import Rule
from designlab.core.players.outcome import Outcome

if TYPE_CHECKING:
    from designlab.core.game.game import Game


@mypyc_attr(allow_interpreted_subclasses=True)
class InARow(Rule):
    """Whoever has `length` pieces side by side in a straight line wins.

    Team-mates' pieces count together. The neutral side's only get in the way.
    """

    # Each square that starts a line, with the rest of each such line.
    starts: list[tuple[Square, list[list[Square]]]]
    lines: list[list[Square]]
    ways: str

    def __init__(self, length: object = 3) -> None:
        self.length = arguments.whole("length", length, 2)

    def prepare(self, game: Game) -> object:
        grid = lattice_of(game, "InARow")
        self.ways = "across, down or diagonally" if grid.noun == "square" else "in any direction"
        self.lines = []
        if self.length <= max(grid.width, grid.height):
            for first in grid.squares:
                for right, up in grid.axes:
                    line = [first.shifted(right * n, up * n) for n in range(self.length)]
                    if all(square is not None for square in line):
                        self.lines.append([square for square in line if square is not None])
        starts: dict[Square, list[list[Square]]] = {}
        for whole in self.lines:
            # The far end comes first, as it is the likeliest to be empty.
            starts.setdefault(whole[0], []).append(whole[:0:-1])
        self.starts = list(starts.items())
        return None

    def outcome(self, pos: Position) -> object:
        for square, rests in self.starts:
            first = pos[square]
            if first is None:
                continue
            for rest in rests:
                if _holds(pos, first.owner, rest) and first.owner in pos.players:
                    return Outcome(first.owner, f"{self.length} in a row")
        return None

    def describe(self) -> object:
        return f"Whoever has {self.length} pieces in a row, {self.ways}, wins."


def _holds(pos: Position, player: str, line: list[Square]) -> bool:
    for square in line:
        piece = pos[square]
        if piece is None or (piece.owner is not player and pos.are_enemies(piece, player)):
            return False
    return True
