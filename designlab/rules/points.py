# mypyc: compiled
"""A running score for the pieces that leave the board."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar, Final

from mypy_extensions import mypyc_attr

from designlab.core import arguments
from designlab.core.engine.equipment import Piece
from designlab.core.engine.position import Position
from designlab.core.engine.rule import Rule
from designlab.core.engine.variables import PlayerVar
from designlab.core.errors import listed
from designlab.core.shortcuts.promises import Promise
from designlab.rules.endings.losing import is_duel

if TYPE_CHECKING:
    from designlab.core.game.game import Game

_WHO_SCORES: Final = {
    "opponent": "A piece removed in any other way is scored by its owner's opponent.",
    "roller": "A player also scores the enemy pieces that are removed in any other way on their "
    "turn. Nobody scores their own.",
    "nobody": "Nobody scores a piece that is removed in any other way.",
}
_AMONG_MANY: Final = (
    "They also score the enemy pieces that are removed in any other way on their turn. A piece "
    "lost on its own side's turn goes to the next opponent, if only one other side is left."
)
SCORERS: Final = tuple(_WHO_SCORES)


@mypyc_attr(allow_interpreted_subclasses=True)
class Points(Rule):
    """A captured piece scores its value. `uncaptured` says who scores one lost in another way."""

    _promises: ClassVar = Promise.ONLY_KEEPS_RECORDS | Promise.KEEPS_FATES_APART

    values: str
    is_duel: bool

    def __init__(self, uncaptured: object = "opponent") -> None:
        self.uncaptured = arguments.one_of("uncaptured", uncaptured, SCORERS)
        self.score = PlayerVar(repeats=False)

    def prepare(self, game: Game) -> object:
        self.values = listed([f"{k.name} {k.value}" for k in game.kinds[::-1] if k.value])
        self.is_duel = is_duel(game) and game.neutral is None
        return None

    def on_remove(self, pos: Position, piece: Piece, cause: str) -> object:
        is_own = piece.owner is pos.player or not pos.are_enemies(piece, pos.player)
        if cause != "capture" and (
            self.uncaptured == "nobody" or (self.uncaptured == "roller" and is_own)
        ):
            return None
        scorer = pos.opponent if is_own else pos.player
        if self.is_duel or self._has_earned(pos, scorer, piece):
            self.score[pos, scorer] += piece.value
        return None

    def _has_earned(self, pos: Position, scorer: str, piece: Piece) -> bool:
        """Not if the neutral side took it, or if any of several rivals might claim it."""
        captor = pos.captor
        if captor is not None and captor.owner not in pos.players:
            return False
        rivals = {pos.side(player) for player in pos.playing if pos.are_enemies(player, piece)}
        return pos.side(scorer) in rivals and (scorer is pos.player or len(rivals) == 1)

    def describe(self) -> object:
        others = _WHO_SCORES[self.uncaptured]
        if self.uncaptured == "opponent" and not self.is_duel:
            others = _AMONG_MANY
        return (
            f"A player scores the pieces that they capture: {self.values}. "
            f"{others} The score does not decide the game."
        )
