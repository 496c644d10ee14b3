# mypyc: compiled
"""Winning by crossing the board."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import mypyc_attr

from designlab.board.lattice import lattice_of
from designlab.board.squares import Square
from designlab.core import arguments
from designlab.core.engine.equipment import kind_of
from designlab.core.engine.position import Position
from designlab.core.engine.rule import Rule
from designlab.core.names import possessive, with_article
from designlab.core.players.outcome import Outcome

if TYPE_CHECKING:
    from designlab.core.game.game import Game


@mypyc_attr(allow_interpreted_subclasses=True)
class FarRankWins(Rule):
    """Whoever has a piece on the rank farthest from them wins.

    kind: the only kind of piece that counts. By default, any does.
    """

    # Each player, with the squares of their far rank.
    goals: list[tuple[str, tuple[Square, ...]]]

    def __init__(self, kind: object = None) -> None:
        self.kind = None if kind is None else arguments.kind_name("kind", kind)

    def prepare(self, game: Game) -> object:
        grid = lattice_of(game, "FarRankWins")
        if self.kind is not None:
            kind_of(game, self.kind)
        self.goals = []
        for number, player in enumerate(game.players):
            far_row = grid.home_row(number, grid.height)
            self.goals.append((player, tuple([s for s in grid.squares if s.row == far_row])))
        return None

    def outcome(self, pos: Position) -> object:
        for player, far_rank in self.goals:
            for piece in pos.pieces(player, self.kind, far_rank):
                return Outcome(piece.owner, "far rank")
        return None

    def describe(self) -> object:
        piece = with_article(self.kind or "piece")
        return f"Whoever gets {piece} to the rank farthest from them wins."

    def _landmarks(self) -> list[tuple[str, str]]:
        return [(s.name, f"{possessive(who)} goal") for who, rank in self.goals for s in rank]
