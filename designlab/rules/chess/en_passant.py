# mypyc: compiled
"""Capturing a pawn that has just stepped twice.

It needs the low-level API to ask whether a capture is legal and whether a step may come first,
and to seal the actions that it offers.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar, cast

from mypy_extensions import i64, mypyc_attr

from designlab.board.grid import grid_of
from designlab.board.squares import Square
from designlab.core.engine.actions import Action, Move, Remove
from designlab.core.engine.equipment import Piece, Place, kind_of
from designlab.core.engine.legality import is_legal
from designlab.core.engine.position import Position
from designlab.core.engine.promises import Promise
from designlab.core.engine.rule import Rule
from designlab.core.engine.variables import GameVar

if TYPE_CHECKING:
    from designlab.core.game.game import Game


@mypyc_attr(allow_interpreted_subclasses=True)
class EnPassant(Rule):
    """A pawn that has just moved two squares may be captured as if it had moved one.

    Only a pawn may do so, only on the next turn, and only while both are still on the board.
    """

    _promises: ClassVar = (
        Promise.NUMBERS_OFFERS | Promise.ONLY_KEEPS_RECORDS | Promise.KEEPS_FATES_APART
    )

    # Those whose pawns move down the board.
    top_players: list[str]

    def __init__(self) -> None:
        self.en_passant = GameVar(None, label="En passant square", drawn=False)

    def prepare(self, game: Game) -> object:
        grid_of(game, "EnPassant")
        kind_of(game, "pawn")
        self.top_players = list(game.players[1::2])
        return None

    def on_move(self, pos: Position, piece: Piece, origin: Place) -> object:
        if piece.kind == "pawn":
            start, end = cast(Square, origin), cast(Square, piece.square)
            if end.column == start.column and end.row - start.row in (2, -2):
                self.en_passant[pos] = start.shifted(0, (end.row - start.row) // 2)
        return None

    def start_turn(self, pos: Position) -> object:
        if self.en_passant[pos] is not None:
            captures = self._captures(pos)
            # Where a roll can come before the move, it may yet free a capture that a pin forbids.
            if not pos.ruleset.steps:
                captures = [action for action in captures if is_legal(pos, action)]
            if not captures:
                self.en_passant[pos] = None
        return None

    def on_remove(self, pos: Position, piece: Piece, cause: str) -> object:
        if not pos.acted and self.en_passant[pos] is not None and not self._captures(pos):
            self.en_passant[pos] = None
        return None

    def offer(self, pos: Position, actions: list[Action]) -> object:
        if self.en_passant[pos] is not None:
            actions.extend(self._captures(pos))
        return None

    def _offer_numbers(self, pos: Position) -> i64:
        return 0 if self.en_passant[pos] is None else 2

    def _numbered_offer(self, pos: Position, number: i64) -> Action | None:
        captures = self._captures(pos)
        return captures[number] if number < len(captures) else None

    def _captures(self, pos: Position) -> list[Action]:
        passed = self.en_passant[pos]
        if not isinstance(passed, Square) or pos[passed] is not None or pos.blocked(passed):
            return []
        is_at_top = any(player == pos.player for player in self.top_players)
        victim = pos[passed.shifted(0, 1 if is_at_top else -1)]
        if victim is None or victim.kind != "pawn" or victim.owner == pos.player:
            return []
        captures: list[Action] = []
        for side in (-1, 1):
            pawn = pos[cast(Square, victim.square).shifted(side, 0)]
            if pawn is not None and pawn.kind == "pawn" and pawn.owner == pos.player:
                effects = [Remove(victim.square, "capture", pawn.square), Move(pawn.square, passed)]
                captures.append(Action("move", passed, piece=pawn, effects=effects).sealed())
        return captures
