# mypyc: compiled
"""Endings that hang on which kinds of piece are left.

`LastOfKind` needs the low-level API to see whether the game is over, and what it starts with.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar

from mypy_extensions import mypyc_attr

from designlab.core import arguments
from designlab.core.engine.equipment import Piece, kind_of
from designlab.core.engine.position import Position
from designlab.core.engine.rule import Rule
from designlab.core.engine.turns import laid_out
from designlab.core.names import plural
from designlab.core.players.outcome import Outcome
from designlab.core.secrets.secret_set_up import army_rule
from designlab.core.shortcuts.promises import Promise
from designlab.rules.endings.losing import is_duel, losing_in_words

if TYPE_CHECKING:
    from designlab.core.game.game import Game


@mypyc_attr(allow_interpreted_subclasses=True)
class LastOfKind(Rule):
    """A player loses when their last piece of a kind leaves the board. Any others play on.

    reason: the outcome's reason. By default, "<kind> captured".
    owner_wins: True if that player wins. By default they lose.
    """

    _promises: ClassVar = Promise.KEEPS_SIDES_APART

    is_royal: bool
    is_duel: bool
    fate: str

    def __init__(self, kind: object, reason: object = "", *, owner_wins: object = False) -> None:
        self.kind = arguments.kind_name("kind", kind)
        self.reason = arguments.text("reason", reason)
        self.owner_wins = arguments.flag("owner_wins", owner_wins)

    def prepare(self, game: Game) -> object:
        self.is_royal = kind_of(game, self.kind).royal
        self.is_duel, self.fate = is_duel(game), losing_in_words(game, "loses at once")
        return None

    def on_remove(self, pos: Position, piece: Piece, cause: str) -> object:
        was_last = piece.kind == self.kind and pos.count_pieces(piece.owner, self.kind) == 0
        if not was_last or pos.outcome is not None or piece.owner not in pos.playing:
            return None
        reason = self.reason or f"{self.kind} captured"
        if not self.owner_wins and not self.is_duel:
            pos.eliminate(piece.owner, reason)
        else:
            pos.end(piece.owner if self.owner_wins else pos.opponent_of(piece.owner), reason)
        return None

    def reject(self, pos: Position) -> object:
        for player in pos.playing:
            if not pos.pieces(player, self.kind) and self._starts_with_one(pos, player):
                ended = "the game would be over" if self.is_duel else "would be out"
                return f"{player} has no {self.kind}, so {ended} already"
        return None

    def _starts_with_one(self, pos: Position, player: str) -> bool:
        armies = army_rule(pos.ruleset)
        if armies is not None and armies.army.get(self.kind):
            return True
        return len(laid_out(pos.ruleset).pieces(player, self.kind)) > 0

    def title(self) -> str:
        return f"Losing the {self._pieces()}"

    def describe(self) -> object:
        which = f"their {self._pieces()}" if self.is_royal else f"all their {self._pieces()}"
        return f"A player who loses {which} {'wins at once' if self.owner_wins else self.fate}."

    def _pieces(self) -> str:
        return self.kind if self.is_royal else plural(self.kind)


@mypyc_attr(allow_interpreted_subclasses=True)
class NoCapturersDraw(Rule):
    """If no side has a piece that can capture by moving, the game is a draw."""

    _promises: ClassVar = Promise.KEEPS_SIDES_APART

    capturers: list[str]

    def prepare(self, game: Game) -> object:
        self.capturers = []
        for kind in game.kinds:
            ways: Any = kind.moves
            if any(way.captures for way in ways):
                self.capturers.append(kind.name)
        return None

    def outcome(self, pos: Position) -> object:
        for kind in self.capturers:
            count = pos.count_pieces(kind=kind)
            for player in pos.out():
                count -= pos.count_pieces(player, kind)
            if count > 0:
                return None
        return Outcome(None, "no piece can capture")

    def title(self) -> str:
        return "No piece can capture"
