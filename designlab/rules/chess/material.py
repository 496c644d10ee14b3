# mypyc: compiled
"""The draw when neither side has the pieces to mate."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, cast

from mypy_extensions import mypyc_attr

from designlab.board.squares import Square
from designlab.core.engine.outcome import Outcome
from designlab.core.engine.position import Position
from designlab.core.engine.rule import Rule

if TYPE_CHECKING:
    from designlab.core.game.game import Game

_MINOR: Final = ("knight", "bishop")


@mypyc_attr(allow_interpreted_subclasses=True)
class InsufficientMaterial(Rule):
    """The game is a draw as soon as nobody could mate.

    That is so when the kings are alone, or have one knight between them, or only bishops that
    all stand on squares of one colour.
    """

    mating_kinds: list[str]
    minor_kinds: list[str]

    def prepare(self, game: Game) -> object:
        # Pawns come last in a game's kinds, and are the likeliest to be on the board.
        kinds = [kind.name for kind in game.kinds[::-1] if not kind.royal]
        self.mating_kinds = [kind for kind in kinds if kind not in _MINOR]
        self.minor_kinds = [kind for kind in kinds if kind in _MINOR]
        return None

    def outcome(self, pos: Position) -> object:
        if any(pos.count_pieces(kind=kind) > 0 for kind in self.mating_kinds):
            return None
        knights, bishops = self._count(pos, "knight"), self._count(pos, "bishop")
        if knights + bishops > 1 and (knights > 0 or _bishops_on_both_colours(pos)):
            return None
        return Outcome(None, "insufficient material")

    def _count(self, pos: Position, kind: str) -> int:
        return pos.count_pieces(kind=kind) if kind in self.minor_kinds else 0


def _bishops_on_both_colours(pos: Position) -> bool:
    squares = [cast(Square, bishop.square) for bishop in pos.pieces(kind="bishop")]
    return len({(square.column + square.row) % 2 for square in squares}) == 2
