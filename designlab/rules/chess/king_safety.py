# mypyc: compiled
"""Check, checkmate and stalemate.

Every move is judged here, so the hooks that forbid use the low-level API.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from mypy_extensions import i64, mypyc_attr

from designlab.core.engine.actions import Action
from designlab.core.engine.equipment import Piece
from designlab.core.engine.position import Position
from designlab.core.engine.rule import Rule
from designlab.core.players.outcome import Outcome
from designlab.core.shortcuts.fast_paths import ALLOWED, ALLOWED_ANYWHERE, FORBIDDEN, UNKNOWN
from designlab.core.shortcuts.promises import Promise
from designlab.rules.chess.kings import Kings

if TYPE_CHECKING:
    from designlab.core.game.game import Game


@mypyc_attr(allow_interpreted_subclasses=True)
class KingSafety(Rule):
    """No move may leave the mover's king attacked, and a king is never captured.

    A player with no legal move loses by checkmate if their king is attacked. Otherwise it is
    stalemate, a draw. If some other rule removes a king, its owner loses.
    """

    _promises: ClassVar = (
        Promise.FORESEES_RESULTS | Promise.ONLY_KEEPS_RECORDS | Promise.KEEPS_FATES_APART
    )

    kings: Kings

    def prepare(self, game: Game) -> object:
        self.kings = Kings(game, "KingSafety")
        return None

    def forbid(self, pos: Position, action: Action) -> object:
        if action.to_index >= 0:
            if self.kings.stands_on(pos, action.to_index):
                return "kings are never captured"
        elif action.origin is not None:
            for effect in action.doing():
                victim = effect.victim(pos)
                if victim is not None and victim.royal and victim is not action.piece:
                    return "kings are never captured"
        return None

    def forbid_result(self, pos: Position, action: Action) -> object:
        kings, seat = self.kings, pos.mover()
        index = kings.square(pos, seat)
        if index < 0:
            return "the king would be destroyed"
        if pos.outcome is None and kings.attacks.threatened(pos, index, seat):
            return "the king would be in check"
        return None

    def _foresee(self, pos: Position, action: Action) -> i64:
        kings, seat = self.kings, pos.mover()
        code = pos.equipment.code(seat, kings.sort)
        if pos.outcome is not None or pos.count(code) != 1:
            return UNKNOWN
        left, taken = action.from_index, action.to_index
        king = taken
        if pos.code_at(left) != code:
            king = pos.find(code)
            # If the king is safe with the piece gone, it is safe wherever the piece goes.
            if not kings.attacks.threatened_after(pos, king, seat, left, -1):
                return ALLOWED_ANYWHERE
        in_check = kings.attacks.threatened_after(pos, king, seat, left, taken)
        return FORBIDDEN if in_check else ALLOWED

    def _doubtful_origins(self, pos: Position) -> tuple[i64, i64]:
        code = pos.equipment.code(pos.mover(), self.kings.sort)
        if pos.outcome is not None or pos.count(code) != 1:
            return -1, -1
        king = pos.find(code)
        shield = self.kings.attacks.only_shield(pos, king, pos.mover())
        if shield < 0:
            return -1, -1
        return king, shield

    def _cannot_win(self, pos: Position, player: str) -> bool:
        """The clock asks this when the other player's flag falls."""
        from designlab.rules.chess.lone_minors import cannot_mate

        return cannot_mate(pos, player)

    def stuck(self, pos: Position) -> object:
        if self.kings.in_check(pos, pos.player):
            return Outcome(pos.opponent, "checkmate")
        return Outcome(None, "stalemate")

    def on_remove(self, pos: Position, piece: Piece, cause: str) -> object:
        if piece.royal and piece.seat < pos.equipment.seats:
            other = pos.opponent_of(piece.owner)
            winner = other if pos.pieces(other, self.kings.name) else None
            pos.end(winner, f"{self.kings.name} destroyed")
        return None

    def reject(self, pos: Position) -> object:
        name = self.kings.name
        for player in pos.players:
            count = pos.count_pieces(player, name)
            if count != 1:
                has = f"no {name}" if count == 0 else f"{count} {name}s"
                return f"{player} has {has}, and needs exactly one"
        return None

    def marks(self, pos: Position) -> object:
        checked = [player for player in pos.players if self.kings.in_check(pos, player)]
        kings = [pos.pieces(player, self.kings.name)[0] for player in checked]
        # The fourth item keeps the mark from those who cannot see the king.
        return [(king.square, "check", f"{king.owner} is in check", king) for king in kings]

    def highlights(self, before: Position, after: Position) -> object:
        labels: list[str] = []
        for player in before.players:
            was, now = self.kings.in_check(before, player), self.kings.in_check(after, player)
            to_move = player == before.player and before.turn == after.turn
            if was and to_move and not before.can_act():
                if after.can_act():
                    labels.append(f"{player} escapes mate")
            elif was and not now:
                labels.append(f"{player} escapes check")
            elif now and not was:
                labels.append(f"{player} is put in check")
        return labels
