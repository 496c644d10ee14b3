# mypyc: compiled
"""A draw after a fixed number of turns."""

from typing import ClassVar

from mypy_extensions import mypyc_attr

from designlab.core import arguments
from designlab.core.engine.position import Position
from designlab.core.engine.rule import Rule
from designlab.core.engine.variables import GameVar
from designlab.core.names import counted
from designlab.core.players.outcome import Outcome
from designlab.core.shortcuts.promises import Promise


@mypyc_attr(allow_interpreted_subclasses=True)
class TurnLimit(Rule):
    """The game is a draw once `turns` turns have been played, counting everyone's."""

    _promises: ClassVar = Promise.KEEPS_SIDES_APART

    def __init__(self, turns: object) -> None:
        self.turns = arguments.whole("turns", turns, 1)
        # States that differ only in `pos.turn` count as equal, so the rule keeps its own count.
        self.turns_played = GameVar(drawn=False, repeats=False)

    def end_turn(self, pos: Position) -> object:
        self.turns_played[pos] += 1
        return None

    def outcome(self, pos: Position) -> object:
        if self.turns_played[pos] >= self.turns and pos.can_act():
            return Outcome(None, self._stalled_reason())
        return None

    def _stalled_reason(self) -> str:
        return "turn limit"

    def describe(self) -> object:
        return f"The game is a draw after {counted(self.turns, 'turn')}, counting every player's."
