# mypyc: compiled
"""A draw when nothing has happened for too long.

This runs for every move that a search tries, so it uses the low-level API.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from mypy_extensions import i64, mypyc_attr

from designlab.core import arguments
from designlab.core.engine.equipment import Piece, Place
from designlab.core.engine.position import Position
from designlab.core.engine.rule import Rule
from designlab.core.engine.variables import GameVar
from designlab.core.names import counted
from designlab.core.players.outcome import Outcome
from designlab.core.shortcuts.promises import Promise

if TYPE_CHECKING:
    from designlab.core.game.game import Game


@mypyc_attr(allow_interpreted_subclasses=True)
class QuietTurns(Rule):
    """The game is drawn after `limit` turns in which no piece was removed.

    progress: a kind whose moves also restart the count, because they cannot be taken back.
    """

    _promises: ClassVar = (
        Promise.ONLY_KEEPS_RECORDS | Promise.KEEPS_FATES_APART | Promise.KEEPS_SIDES_APART
    )

    progress_sort: i64

    def __init__(
        self, limit: object, reason: object = "quiet limit", progress: object = ""
    ) -> None:
        self.limit = arguments.whole("limit", limit, 1)
        self.reason = arguments.text("reason", reason)
        self.progress = arguments.kind_name("progress", progress)
        self.quiet_turns = GameVar(drawn=False, repeats=False)

    def prepare(self, game: Game) -> object:
        self.progress_sort = game.equipment.sort_if_any(self.progress)
        return None

    def on_move(self, pos: Position, piece: Piece, origin: Place) -> object:
        if piece.sort == self.progress_sort:
            self._restart(pos)
        return None

    def on_remove(self, pos: Position, piece: Piece, cause: str) -> object:
        self._restart(pos)
        return None

    def end_turn(self, pos: Position) -> object:
        self.quiet_turns.put(pos, 0, self.quiet_turns.get(pos, 0) + 1)
        return None

    def outcome(self, pos: Position) -> object:
        # Being stuck comes first: a mate on the last quiet turn still wins.
        if self.quiet_turns.get(pos, 0) >= self.limit and pos.can_act():
            return Outcome(None, self.reason)
        return None

    def _restart(self, pos: Position) -> None:
        # The end of the turn adds one, which must not count an action that was not quiet.
        self.quiet_turns.put(pos, 0, -1 if pos.acted else 0)
        pos.forget()

    def _stalled_reason(self) -> str:
        return self.reason

    def describe(self) -> object:
        moved = f" and no {self.progress} moves" if self.progress else ""
        return (
            f"The game is a draw after {counted(self.limit, 'turn')} in a row, counting every "
            f"player's, in which no piece leaves the board{moved}."
        )

    def _links_sides(self, is_double_move: bool) -> bool:
        """A hidden kind may be the one that restarts the count."""
        return bool(self.progress)
