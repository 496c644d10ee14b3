"""The base of the widgets that rerun their match, and keep the earlier runs."""

from dataclasses import dataclass
from typing import Any

from designlab.core.game.game import Game
from designlab.core.play.match import Match
from designlab.ui.base.match_widget import MatchWidget


@dataclass(frozen=True)
class Source:
    """The match that a run repeats, and how many nodes the run had when it was made."""

    match: Match
    size: int


class Rerunning(MatchWidget):
    def __init__(self, *arguments: Any, **traits: Any) -> None:
        # Each run, with the seed of the dice that it ended on when it came to this widget.
        self._runs: dict[Match, int] = {}
        self._sources: dict[Match, Source] = {}
        super().__init__(*arguments, **traits)

    @property
    def game(self) -> Game:
        """The game with the options as they are now set."""
        return self.match.game

    @property
    def runs(self) -> tuple[Match, ...]:
        """Every match that this widget has shown, oldest first."""
        return tuple(self._runs)

    def _redraw(self) -> None:
        self._runs.setdefault(self.match, self._newest().seed)
        super()._redraw()

    def _switch_to(self, match: Match, source: Match | None = None) -> None:
        """Show another match, in every widget that shows this one, so that they stay in step."""
        observers = (getattr(held(), "__self__", None) for held in self.match._observers)
        for widget in [one for one in observers if isinstance(one, MatchWidget)]:
            if source is not None and isinstance(widget, Rerunning):
                widget._sources[match] = Source(source, len(match.nodes))
            widget.match = match

    def _whole_line(self) -> Match:
        """The match to rerun under other rules.

        A run that stopped at an illegal move has lost the later ones, so until it is played on,
        the match that it repeats stands in for it. Changing a rule back then brings them back.
        """
        match, source = self.match, self._sources.get(self.match)
        if source is None or source.size != len(match.nodes) or source.match.game == match.game:
            return match
        return source.match if match.report is not None and match.report.stopped else match
