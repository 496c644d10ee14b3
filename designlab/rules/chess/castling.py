# mypyc: compiled
"""Castling, and the rights to it.

Generating actions is the hottest part of play, so this file uses the low-level API.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar, Final

from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr

from designlab.board.grid import Grid, grid_of
from designlab.core.engine.actions import Action, Move
from designlab.core.engine.equipment import Piece, Place
from designlab.core.engine.position import Position
from designlab.core.engine.rule import Rule
from designlab.core.engine.variables import SquareVar
from designlab.core.shortcuts.promises import Promise
from designlab.rules.chess.kings import Kings

if TYPE_CHECKING:
    from designlab.core.game.game import Game

CASTLE: Final = "castle"


class Wing:
    """One of the four castlings: its pieces at home, the squares between, and its action."""

    def __init__(self, grid: Grid, king: Piece, rook: Piece, way: int) -> None:
        home = king.square.index
        self.king = king
        self.rook = rook
        # As in FEN: K and Q for the first player, k and q for the second.
        letter = "K" if way > 0 else "Q"
        self.letter = letter.lower() if king.seat else letter
        self.between: vec[i64] = vec[i64](range(home + way, rook.square.index, way))
        self.crossed: Place = grid.squares[home + way]
        target = grid.squares[home + 2 * way]
        self.action = Action(
            CASTLE,
            target,
            piece=king,
            effects=[Move(king.square, target), Move(rook.square, self.crossed)],
            notation=f"{king.square.name}-{target.name}",
        ).sealed()

    def at_home(self, pos: Position) -> bool:
        king, rook = self.king, self.rook
        return pos.at(king.square.index) is king and pos.at(rook.square.index) is rook


@mypyc_attr(allow_interpreted_subclasses=True)
class Castling(Rule):
    """The king may move two squares towards a rook, which then stands on the square crossed.

    Neither may have moved before, the squares between them must be empty, and the king may not
    be in check, cross an attacked square or end in check. A rook that leaves the board takes its
    right to castle with it.
    """

    _promises: ClassVar = (
        Promise.NUMBERS_OFFERS | Promise.ONLY_KEEPS_RECORDS | Promise.KEEPS_FATES_APART
    )

    kings: Kings
    wings: vec[Wing]
    castling: SquareVar

    def prepare(self, game: Game) -> object:
        grid, equipment = grid_of(game, "Castling"), game.equipment
        self.kings = Kings(game, "Castling")
        self.wings = vec[Wing]()
        rook_sort, middle = equipment.sort_if_any("rook"), grid.width // 2
        for seat in range(min(2, len(game.players))):
            row = grid.home_row(seat)
            for way, corner in ((1, grid.width - 1), (-1, 0)):
                files = range(middle, corner + way, way)
                is_whole = all(grid.square_at(column, row) is not None for column in files)
                if rook_sort >= 0 and abs(corner - middle) > 2 and is_whole:
                    first = grid.index_at(middle, row) - middle
                    king = equipment.piece(equipment.code(seat, self.kings.sort), first + middle)
                    rook = equipment.piece(equipment.code(seat, rook_sort), first + corner)
                    self.wings = append(self.wings, Wing(grid, king, rook, way))
        corners = [wing.rook.square.name for wing in self.wings]
        self.castling = SquareVar(False, label="May castle", drawn=False, only=corners)
        return None

    def setup(self, pos: Position) -> object:
        self.grant(pos, "KQkq")
        return None

    def grant(self, pos: Position, letters: str) -> None:
        """Give exactly these rights, as FEN writes them, where king and rook are at home."""
        for wing in self.wings:
            has_right = wing.letter in letters and wing.at_home(pos)
            self.castling.put(pos, wing.rook.square.index, 1 if has_right else 0)

    def rights(self, pos: Position) -> str:
        """The rights as FEN writes them."""
        return "".join([wing.letter for wing in self.wings if self._has_right(pos, wing)])

    def offer(self, pos: Position, actions: list[Action]) -> object:
        for wing in self.wings:
            if wing.king.seat == pos.mover() and self._obstacle(pos, wing) is None:
                actions.append(wing.action)
        return None

    def _offer_numbers(self, pos: Position) -> i64:
        return len(self.wings)

    def _numbered_offer(self, pos: Position, number: i64) -> Action | None:
        if number >= len(self.wings):
            return None
        wing = self.wings[number]
        is_open = wing.king.seat == pos.mover() and self._obstacle(pos, wing) is None
        return wing.action if is_open else None

    def withheld(self, pos: Position) -> object:
        own = [wing for wing in self.wings if wing.king.seat == pos.mover()]
        reasons = [(wing.action, self._obstacle(pos, wing)) for wing in own]
        return [(action, reason) for action, reason in reasons if reason is not None]

    def on_move(self, pos: Position, piece: Piece, origin: Place) -> object:
        self._lose_rights(pos, piece, origin)
        return None

    def on_remove(self, pos: Position, piece: Piece, cause: str) -> object:
        self._lose_rights(pos, piece, piece.square)
        return None

    def _lose_rights(self, pos: Position, piece: Piece, left: Place) -> None:
        self.castling.put(pos, left.index, 0)
        if piece.royal:
            for wing in self.wings:
                if wing.king.seat == piece.seat:
                    self.castling.put(pos, wing.rook.square.index, 0)

    def _has_right(self, pos: Position, wing: Wing) -> bool:
        return self.castling.get(pos, wing.rook.square.index) != 0 and wing.at_home(pos)

    def _obstacle(self, pos: Position, wing: Wing) -> str | None:
        if not self._has_right(pos, wing):
            if pos.at(wing.rook.square.index) is not wing.rook:
                return "that rook is gone from its corner, and the right to castle with it"
            return "the right to castle on that side is lost"
        for index in wing.between:
            if pos.code_at(index) != 0 or pos.blocked_at(index):
                return "the squares between the king and the rook are not clear"
        seat, attacks = wing.king.seat, self.kings.attacks
        if attacks.threatened(pos, wing.king.square.index, seat):
            return "the king cannot castle out of check"
        if attacks.threatened(pos, wing.crossed.index, seat):
            return "the king cannot castle across an attacked square"
        return None
