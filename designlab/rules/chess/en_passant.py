# mypyc: compiled
"""Capturing a pawn that has just stepped twice.

This runs for every move that a search tries, so it uses the low-level API.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar, cast

from mypy_extensions import i64, mypyc_attr

from designlab.board.grid import grid_of
from designlab.board.squares import Square
from designlab.core.engine.actions import Action, Move, Remove
from designlab.core.engine.equipment import Piece, Place, need_duel
from designlab.core.engine.legality import is_legal
from designlab.core.engine.position import Position
from designlab.core.engine.rule import Rule
from designlab.core.engine.variables import FIRST_PLACE, NOTHING, GameVar
from designlab.core.shortcuts.promises import Promise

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

    pawn_sort: i64

    def __init__(self) -> None:
        self.en_passant = GameVar(None, label="En passant square", drawn=False)

    def prepare(self, game: Game) -> object:
        grid_of(game, "EnPassant")
        need_duel(game, "EnPassant")
        self.pawn_sort = game.equipment.sort("pawn")
        return None

    def on_move(self, pos: Position, piece: Piece, origin: Place) -> object:
        if piece.sort == self.pawn_sort:
            start, end = cast(Square, origin), cast(Square, piece.square)
            ranks = end.row - start.row
            if end.column == start.column and (ranks == 2 or ranks == -2):
                passed = start.shifted(0, ranks // 2)
                if passed is not None:
                    self.en_passant.put(pos, 0, FIRST_PLACE + passed.index)
        return None

    def start_turn(self, pos: Position) -> object:
        if self.en_passant.get(pos, 0) != NOTHING:
            captures = self._captures(pos)
            # Where a roll can come before the move, it may yet free a capture that a pin forbids.
            if not pos.ruleset.steps:
                captures = [action for action in captures if is_legal(pos, action)]
            if not captures:
                self.en_passant.put(pos, 0, NOTHING)
        return None

    def on_remove(self, pos: Position, piece: Piece, cause: str) -> object:
        if self.en_passant.get(pos, 0) != NOTHING and not pos.acted and not self._captures(pos):
            self.en_passant.put(pos, 0, NOTHING)
        return None

    def offer(self, pos: Position, actions: list[Action]) -> object:
        if self.en_passant.get(pos, 0) != NOTHING:
            actions.extend(self._captures(pos))
        return None

    def _offer_numbers(self, pos: Position) -> i64:
        return 0 if self.en_passant.get(pos, 0) == NOTHING else 2

    def _numbered_offer(self, pos: Position, number: i64) -> Action | None:
        captures = self._captures(pos)
        return captures[number] if number < len(captures) else None

    def _captures(self, pos: Position) -> list[Action]:
        passed = self.en_passant.value_at(pos, 0)
        if not isinstance(passed, Square) or pos[passed] is not None or pos.blocked(passed):
            return []
        victim = pos[passed.shifted(0, 1 if pos.mover() % 2 == 1 else -1)]
        if victim is None or victim.sort != self.pawn_sort or victim.seat == pos.mover():
            return []
        captures: list[Action] = []
        for side in (-1, 1):
            pawn = pos[cast(Square, victim.square).shifted(side, 0)]
            if pawn is not None and pawn.sort == self.pawn_sort and pawn.seat == pos.mover():
                effects = [Remove(victim.square, "capture", pawn.square), Move(pawn.square, passed)]
                captures.append(Action("move", passed, piece=pawn, effects=effects).sealed())
        return captures
