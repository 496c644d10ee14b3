# mypyc: compiled
"""Winning by crossing the board."""

from __future__ import annotations

from typing import TYPE_CHECKING

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from designlab.board.grid import grid_of
from designlab.core import arguments
from designlab.core.engine.bits import bit_of, first_place, without_first, word_of
from designlab.core.engine.outcome import Outcome
from designlab.core.engine.position import Position
from designlab.core.engine.rule import Rule

if TYPE_CHECKING:
    from designlab.core.game.game import Game


@mypyc_attr(allow_interpreted_subclasses=True)
class FarRankWins(Rule):
    """Whoever has a piece on the rank farthest from them wins.

    kind: the only kind of piece that counts. By default, any does.
    """

    # By seat, the set of squares on the far rank.
    goals: vec[i64]
    first_sort: i64
    sorts: i64

    def __init__(self, kind: object = None) -> None:
        self.kind = None if kind is None else arguments.kind_name("kind", kind)

    def prepare(self, game: Game) -> object:
        grid, words = grid_of(game, "FarRankWins"), game.equipment.words
        self.goals = vec[i64]([0] * (len(game.players) * words))
        for seat in range(len(game.players)):
            for column in range(grid.width):
                index = grid.square_at(column, grid.home_row(seat, grid.height)).index
                self.goals[seat * words + word_of(index)] |= bit_of(index)
        self.first_sort = 0 if self.kind is None else game.equipment.sort(self.kind)
        self.sorts = len(game.kinds) if self.kind is None else 1
        return None

    def outcome(self, pos: Position) -> object:
        for seat in range(pos.equipment.seats):
            first_code = pos.equipment.code(seat, self.first_sort)
            for word in range(pos.words):
                arrived = pos.held(seat, word) & self.goals[seat * pos.words + word]
                while arrived != 0:
                    code = pos.code_at(first_place(word, arrived))
                    if code >= first_code and code < first_code + self.sorts:
                        return Outcome(pos.equipment.players[seat], "far rank")
                    arrived = without_first(arrived)
        return None

    def describe(self) -> object:
        return f"Whoever gets a {self.kind or 'piece'} to the rank farthest from them wins."
