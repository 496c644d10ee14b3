"""The signal by which `pos.roll` interrupts a hook."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from designlab.core.engine.steps import Menu, Step


class RollNeeded(BaseException):
    """Not an Exception, so that a rule's own `except Exception` lets it through."""

    def __init__(self, step: Step, menu: Menu) -> None:
        self.step = step
        self.menu = menu
