# mypyc: compiled
"""A draw when a position keeps coming back.

It needs two low-level calls, since only the engine keeps the earlier positions.
"""

from typing import ClassVar

from mypy_extensions import i64, mypyc_attr

from designlab.core import arguments
from designlab.core.engine.position import Position
from designlab.core.engine.rule import Rule
from designlab.core.players.outcome import Outcome
from designlab.core.shortcuts.promises import Promise


@mypyc_attr(allow_interpreted_subclasses=True)
class Repetition(Rule):
    """The game is drawn when a turn starts in the same position for the `times`th time."""

    _promises: ClassVar = Promise.ONLY_DRAWS_BY_REPETITION | Promise.KEEPS_FATES_APART

    def __init__(self, times: object = 3, reason: object = "repetition") -> None:
        self.times = arguments.whole("times", times, 1)
        self.reason = arguments.text("reason", reason)

    def start_turn(self, pos: Position) -> object:
        pos.remember()
        return None

    def outcome(self, pos: Position) -> object:
        return Outcome(None, self.reason) if pos.times_seen() >= self.times else None

    def _repetitions(self) -> i64:
        return self.times

    def _stalled_reason(self) -> str:
        return self.reason

    def describe(self) -> object:
        return (
            f"The game is a draw once the same position has stood {self.times} times at the "
            "start of a turn, with the same player to move and the same moves open to them."
        )
