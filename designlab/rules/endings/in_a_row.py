# mypyc: compiled
"""Winning with a straight line of pieces."""

from __future__ import annotations

from typing import TYPE_CHECKING

from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr

from designlab.board.grid import grid_of
from designlab.core import arguments
from designlab.core.engine.outcome import Outcome
from designlab.core.engine.position import Position
from designlab.core.engine.rule import Rule

if TYPE_CHECKING:
    from designlab.core.game.game import Game


@mypyc_attr(allow_interpreted_subclasses=True)
class InARow(Rule):
    """Whoever has `length` pieces side by side in a straight line wins."""

    # The squares of every line, one line after another.
    lines: vec[i64]

    def __init__(self, length: object = 3) -> None:
        self.length = arguments.whole("length", length, 2)

    def prepare(self, game: Game) -> object:
        self.lines = vec[i64]()
        for first in grid_of(game, "InARow").squares:
            for right, up in ((1, 0), (0, 1), (1, 1), (1, -1)):
                line = [first.shifted(right * n, up * n) for n in range(min(self.length, 27))]
                if line[-1] is not None:
                    for square in line:
                        assert square is not None
                        self.lines = append(self.lines, square.index)
        return None

    def outcome(self, pos: Position) -> object:
        length: i64 = self.length
        start: i64 = 0
        while start < len(self.lines):
            first = pos.at(self.lines[start])
            if first is not None and self._holds_line(pos, first.seat, start, start + length):
                return Outcome(first.owner, f"{self.length} in a row")
            start += length
        return None

    def _holds_line(self, pos: Position, seat: i64, start: i64, end: i64) -> bool:
        for entry in range(start + 1, end):
            piece = pos.at(self.lines[entry])
            if piece is None or piece.seat != seat:
                return False
        return True

    def describe(self) -> object:
        return f"Whoever has {self.length} pieces in a row, across, down or diagonally, wins."
