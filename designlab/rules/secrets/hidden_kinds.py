# mypyc: compiled
"""Pieces whose kinds only their own side sees.

Every piece that is looked at is judged here, so this file uses the low-level API.
"""

from __future__ import annotations

from typing import ClassVar, Final

from mypy_extensions import i64, mypyc_attr

from designlab.core.engine.equipment import Piece
from designlab.core.engine.events import Event
from designlab.core.engine.position import Position
from designlab.core.engine.rule import Rule
from designlab.core.engine.variables import PieceVar
from designlab.core.shortcuts.promises import Promise

_KIND: Final = "kind"


@mypyc_attr(allow_interpreted_subclasses=True)
class HiddenKinds(Rule):
    """A player sees where the enemy's pieces are, but not what they are.

    A piece's kind shows when it leaves the board. A piece that has been revealed stays revealed.
    """

    _promises: ClassVar = Promise.KEEPS_SIDES_APART

    def __init__(self) -> None:
        self.revealed = PieceVar(False, mark="revealed")
        # A bit for each seat that alone has been shown the piece.
        self.shown_to = PieceVar(0, seen_by="nobody", drawn=False)

    def conceal(self, pos: Position, piece: Piece, viewer: str | None) -> object:
        # Beliefs ask this of every piece in every world, so it reads the cells directly.
        index = piece.square.index
        if self.revealed.get(pos, index) != 0:
            return None
        if viewer is None:
            return _KIND
        seat: i64 = pos.equipment.seats_by_name[viewer]
        if not pos.equipment.sides.are_enemies(seat, piece.seat):
            return None
        return None if (self.shown_to.get(pos, index) >> seat) & 1 else _KIND

    def on_event(self, pos: Position, event: Event) -> object:
        piece = pos[event.square] if event.name == "reveal" else None
        if piece is None:
            return None
        if event.seen_by is None:
            self.revealed[pos, piece] = True
        else:
            for seat, player in enumerate(pos.equipment.sides.players):
                if str(event.seen_by) in (player, pos.side(player)):
                    self.shown_to[pos, piece] |= 1 << seat
        return None
