"""What bots do for a widget: play in its seats, give hints, and estimate the win chance."""

from __future__ import annotations

from collections.abc import Callable
from math import inf
from typing import TYPE_CHECKING, Any

from traitlets import Bool, TraitType, observe, validate

from designlab.bots.choice import BotLike, as_bot
from designlab.core.slices import Slices
from designlab.ui.base.background_work import Work
from designlab.ui.base.match_widget import MatchWidget
from designlab.ui.estimating import Estimating

if TYPE_CHECKING:
    from designlab.core.engine.actions import Action


class Thought:
    """A bot's work on the position shown. It is given up as soon as `holds` turns false."""

    def __init__(self, widget: MatchWidget, slices: Slices[Any], holds: Callable[[], bool]) -> None:
        self.holds = holds
        self.work: Work[Any] = Work(widget, self._while_it_holds(slices), redraw_every=inf)

    @property
    def running(self) -> bool:
        return self.work.running and self.holds()

    def _while_it_holds(self, slices: Slices[Any]) -> Slices[Any]:
        while self.holds():
            try:
                next(slices)
            except StopIteration as done:
                return done.value
            yield
        return None


class Advised(MatchWidget):
    """The Table's bots."""

    adviser = TraitType[BotLike, BotLike]("search", help="The bot for hints and the win chance.")
    win_chance = Bool(False, help="Whether the estimated win chance is charted.")

    _turn: Thought | None = None
    _hint: Thought | None = None
    _estimating: Estimating | None = None

    def _hinted(self) -> Action | None:
        action: Action | None = (
            self._hint.work.result if self._hint and self._hint.holds() else None
        )
        return action

    @validate("adviser")
    def _known_adviser(self, proposal: Any) -> Any:
        as_bot(proposal.value)
        return proposal.value

    @observe("adviser", "win_chance")
    def _advise_anew(self, _change: object) -> None:
        with self._one_change():
            self._keep_estimating(None)

    @observe("match", "state", "step", "seat")
    def _keep_estimating(self, _change: object) -> None:
        old = self._estimating
        if old is not None and not (self.win_chance and old.suits(self.adviser)):
            self._estimating = None
            old.stop()
        if self.win_chance and self._estimating is None:
            self._estimating = Estimating(self, self.adviser)
        if self._estimating is not None and not self._estimating.halted:
            self._estimating.start()
