# mypyc: compiled
"""Winning with a straight line of pieces."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import mypyc_attr

from designlab.board.lattice import lattice_of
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

    ways: str

    def __init__(self, length: object = 3) -> None:
        self.length = arguments.whole("length", length, 2)

    def prepare(self, game: Game) -> object:
        grid = lattice_of(game, "InARow")
        self.ways = "across, down or diagonally" if grid.noun == "square" else "in any direction"
        return None

    def outcome(self, pos: Position) -> object:
        for line in pos.lines(self.length):
            if line[0].owner in pos.players:
                return Outcome(line[0].owner, f"{self.length} in a row")
        return None

    def describe(self) -> object:
        return f"Whoever has {self.length} pieces in a row, {self.ways}, wins."
