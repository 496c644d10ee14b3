# mypyc: compiled
"""What happens to a player who has no legal action."""

from typing import ClassVar

from mypy_extensions import mypyc_attr

from designlab.core import arguments
from designlab.core.engine.outcome import Outcome
from designlab.core.engine.position import Position
from designlab.core.engine.promises import Promise
from designlab.core.engine.rule import Rule


@mypyc_attr(allow_interpreted_subclasses=True)
class NoActionLoses(Rule):
    """A player who has no legal action loses."""

    _promises: ClassVar = Promise.KEEPS_SIDES_APART

    def __init__(self, reason: object = "no action") -> None:
        self.reason = arguments.text("reason", reason)

    def stuck(self, pos: Position) -> object:
        return Outcome(pos.opponent, self.reason)


@mypyc_attr(allow_interpreted_subclasses=True)
class NoActionDraws(Rule):
    """If a player has no legal action, the game is a draw."""

    _promises: ClassVar = Promise.KEEPS_SIDES_APART

    def __init__(self, reason: object = "no action") -> None:
        self.reason = arguments.text("reason", reason)

    def stuck(self, pos: Position) -> object:
        return Outcome(None, self.reason)
