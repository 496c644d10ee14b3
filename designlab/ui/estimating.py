"""The Table's win chance: a rough estimate of every step first, then better ones."""

from __future__ import annotations

from typing import TYPE_CHECKING

from designlab.bots.choice import BotLike, as_bot
from designlab.core.slices import Slices
from designlab.experiments.studies.win_chance import GAMES, TURNS, Continuations
from designlab.ui.base.background_work import Work

if TYPE_CHECKING:
    from designlab.core.play.nodes import Node
    from designlab.ui.base.match_widget import MatchWidget

_ROUNDS = (4, 16, GAMES)
# A long game is shown three pages at a time, so it costs no more than a short one.
_PAGE = 80


class Estimating:
    """Follows one widget's line of play. What it has estimated stays through a Stop."""

    def __init__(self, widget: MatchWidget, bot: BotLike) -> None:
        self.widget = widget
        self.continuations = Continuations(widget.match.game, bot, TURNS, seed=0)
        self._work: Work[None] | None = None

    @property
    def running(self) -> bool:
        return self._work is not None and self._work.running

    @property
    def halted(self) -> bool:
        """Stopped by the user or by a fault. It then waits to be asked again."""
        return self._work is not None and self._work.status in ("stopped", "failed")

    def suits(self, bot: BotLike) -> bool:
        return (
            self.continuations.game is self.widget.match.game
            and self.continuations.bot == as_bot(bot)
        )

    def shown(self) -> range:
        """The numbers of the steps on the chart."""
        line = self.widget._line
        first = max(0, min(line.cursor // _PAGE - 1, line.length // _PAGE - 2)) * _PAGE
        return range(first, min(line.length + 1, first + 3 * _PAGE))

    def nodes(self) -> list[Node]:
        return [self.widget._line.step(number)[-1] for number in self.shown()]

    def start(self) -> None:
        if not self.running and self._wanted() is not None:
            self._work = Work(self.widget, self._estimating(), redraw_every=0.5)
            self._work.start()

    def stop(self) -> None:
        if self._work is not None:
            self._work.stop()

    def _estimating(self) -> Slices[None]:
        while (wanted := self._wanted()) is not None:
            yield from self.continuations.playing(*wanted)

    def _wanted(self) -> tuple[Node, int] | None:
        """The node nearest the cursor that is short of games, and how many it should have."""
        if self.widget._guarded():
            return None
        depth = self.widget.match.node.depth
        nodes = sorted(self.nodes(), key=lambda node: abs(node.depth - depth))
        short = (
            (n, games) for games in _ROUNDS for n in nodes if self.continuations.games(n) < games
        )
        return next(short, None)
