# mypyc: compiled
"""Finding each side's king, and whether it is in check.

This is asked of every move, so it works with the low-level API.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from librt.vecs import vec
from mypy_extensions import i64

from designlab.board.grid import grid_of
from designlab.board.moves.attacks import Attacks, attacks
from designlab.core.engine.equipment import Place, need_duel
from designlab.core.engine.position import Position
from designlab.core.errors import DesignLabError

if TYPE_CHECKING:
    from designlab.core.game.game import Game


class Kings:
    """The king is the game's one royal kind, whatever its name."""

    def __init__(self, game: Game, rule: str) -> None:
        grid_of(game, rule)
        need_duel(game, rule)
        royal = [sort for sort, kind in enumerate(game.kinds) if kind.royal]
        if len(royal) != 1:
            raise DesignLabError(f"{rule} needs exactly one kind of piece with royal=True.")
        self.sort: i64 = royal[0]
        self.name: str = game.kinds[royal[0]].name
        self.is_king: vec[i64] = vec[i64]([0] * game.equipment.codes)
        for seat in range(len(game.players)):
            self.is_king[game.equipment.code(seat, self.sort)] = 1
        self.attacks: Attacks = attacks(game.equipment)

    def square(self, pos: Position, seat: i64) -> i64:
        """The index of the king's square, or -1 if it is gone."""
        return pos.find(pos.equipment.code(seat, self.sort))

    def stands_on(self, pos: Position, index: i64) -> bool:
        """Whether anyone's king is on a square."""
        return self.is_king[pos.code_at(index)] != 0

    def in_check(self, pos: Position, player: str) -> bool:
        seat = pos.equipment.seat(player)
        index = self.square(pos, seat)
        return index >= 0 and self.attacks.threatened(pos, index, seat)

    def in_check_through(self, pos: Position, player: str, square: Place) -> bool:
        """Whether the king is attacked along a line that crosses this square."""
        seat = pos.equipment.seat(player)
        index = self.square(pos, seat)
        return index >= 0 and self.attacks.threat(pos, index, seat, square.index) >= 0
