# mypyc: compiled
"""What a position still has to do. These records never change, so copies share them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

if TYPE_CHECKING:
    from designlab.core.engine.actions import Action
    from designlab.core.engine.steps import Menu, Step

# The stages in which hooks run. Any of them may stop for a roll.
SET_UP: Final = 0
BEGIN_TURN: Final = 1
ACT: Final = 2
END_TURN: Final = 3
SETTLED: Final = 4


class Pending:
    """The top of a stack of steps, with the seat of the player who decides it."""

    def __init__(self, step: Step, seat: i64, below: Pending | None) -> None:
        self.step = step
        self.seat = seat
        self.below = below
        self.depth: i64 = 1 if below is None else below.depth + 1


class Suspension:
    """A stage that asked for a roll and was undone. It runs again once `step` is answered.

    `menu` has the roll's outcomes as they stood when it was asked for, which the undoing hid.
    """

    def __init__(
        self, stage: i64, action: Action | None, answers: list[Action], step: Step, menu: Menu
    ) -> None:
        self.stage = stage
        self.action = action
        self.answers = answers
        self.step = step
        self.menu = menu
