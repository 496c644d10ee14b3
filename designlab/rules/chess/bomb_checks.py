# mypyc: compiled
"""Two readings of check, for games in which a roll can open and close lines."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from mypy_extensions import mypyc_attr

from designlab.core.engine.equipment import Piece
from designlab.core.engine.position import Position
from designlab.core.engine.rule import Rule
from designlab.core.players.outcome import Outcome
from designlab.core.shortcuts.promises import Promise
from designlab.rules.chess.kings import Kings

if TYPE_CHECKING:
    from designlab.core.game.game import Game


@mypyc_attr(allow_interpreted_subclasses=True)
class MateBeforeRoll(Rule):
    """A player who is mated on the board loses at once, without rolling."""

    kings: Kings

    def prepare(self, game: Game) -> object:
        self.kings = Kings(game, "MateBeforeRoll")
        return None

    def outcome(self, pos: Position) -> object:
        if not pos.acted and self.kings.in_check(pos, pos.player) and not pos.can_act():
            return Outcome(pos.opponent, "checkmate")
        return None


@mypyc_attr(allow_interpreted_subclasses=True)
class ExposedKingLoses(Rule):
    """If a bomb opens a line of attack to the waiting player's king, the roller wins."""

    _promises: ClassVar = Promise.ONLY_KEEPS_RECORDS | Promise.KEEPS_FATES_APART

    kings: Kings

    def prepare(self, game: Game) -> object:
        self.kings = Kings(game, "ExposedKingLoses")
        return None

    def on_remove(self, pos: Position, piece: Piece, cause: str) -> object:
        if not pos.acted and self.kings.in_check_through(pos, pos.opponent, piece.square):
            pos.end(pos.player, "exposed king")
        return None
