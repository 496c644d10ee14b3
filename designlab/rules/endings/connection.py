# mypyc: compiled
"""Winning by joining two opposite edges of the board."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import mypyc_attr

from designlab.board.lattice import lattice_of
from designlab.board.squares import Square
from designlab.core.engine.equipment import need_duel
from designlab.core.engine.position import Position
from designlab.core.engine.rule import Rule
from designlab.core.players.outcome import Outcome

if TYPE_CHECKING:
    from designlab.core.game.game import Game


@mypyc_attr(allow_interpreted_subclasses=True)
class Connection(Rule):
    """A chain of touching stones wins if it joins its owner's two edges: the top and the bottom
    for the first player, and the left and the right for the second. A corner is on both its edges.
    """

    # Each player, with the places of their two edges.
    goals: list[tuple[str, tuple[Square, ...], tuple[Square, ...]]]

    def prepare(self, game: Game) -> object:
        ranks = lattice_of(game, "Connection").ranks()
        need_duel(game, "Connection")
        left, right = tuple([rank[0] for rank in ranks]), tuple([rank[-1] for rank in ranks])
        first, second = game.players
        self.goals = [(first, tuple(ranks[-1]), tuple(ranks[0])), (second, left, right)]
        return None

    def outcome(self, pos: Position) -> object:
        for player, near, far in self.goals:
            if pos.connects(player, near, far):
                return Outcome(player, "edges joined")
        return None
