# mypyc: compiled
"""What happens to a player who has no legal action."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from mypy_extensions import mypyc_attr

from designlab.core import arguments
from designlab.core.engine.position import Position
from designlab.core.engine.rule import Rule
from designlab.core.players.outcome import Outcome
from designlab.core.shortcuts.promises import Promise
from designlab.rules.endings.losing import is_duel, losing_in_words

if TYPE_CHECKING:
    from designlab.core.game.game import Game


@mypyc_attr(allow_interpreted_subclasses=True)
class NoActionLoses(Rule):
    """A player who has no legal action loses. Among more than two, the others play on."""

    _promises: ClassVar = Promise.KEEPS_SIDES_APART

    is_duel: bool
    fate: str

    def __init__(self, reason: object = "no action") -> None:
        self.reason = arguments.text("reason", reason)

    def prepare(self, game: Game) -> object:
        self.is_duel, self.fate = is_duel(game), losing_in_words(game, "loses")
        return None

    def stuck(self, pos: Position) -> object:
        if self.is_duel:
            return Outcome(pos.opponent, self.reason)
        pos.eliminate(pos.player, self.reason)
        return None

    def describe(self) -> object:
        return f"A player who has no legal action {self.fate}."


@mypyc_attr(allow_interpreted_subclasses=True)
class NoActionDraws(Rule):
    """If a player has no legal action, the game is a draw."""

    _promises: ClassVar = Promise.KEEPS_SIDES_APART

    def __init__(self, reason: object = "no action") -> None:
        self.reason = arguments.text("reason", reason)

    def stuck(self, pos: Position) -> object:
        return Outcome(None, self.reason)
