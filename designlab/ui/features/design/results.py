"""The Table's "many games from here"."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypedDict

from designlab.core.errors import DesignLabError
from designlab.ui.base import modes
from designlab.ui.base.feature import Command, Feature, Part
from designlab.ui.base.scene import Scene
from designlab.ui.features.design.rerun import Runs

if TYPE_CHECKING:
    from designlab.core.play.match import Match
    from designlab.core.play.state import State
    from designlab.ui.widgets.results_panel import ResultsPanel

GAMES = 200


class ManyPart(TypedDict):
    games: int
    possible: bool
    panel: str | None
    stale: str


class ManyGames(Feature):
    panel: ResultsPanel | None = None
    # Where the panel's games began, also in words, who played them, and the one last opened.
    _start: State | None = None
    _whence = ""
    _bots: object = None
    _opened: Match | None = None

    def before_drawing(self) -> None:
        # It is a widget of its own, so it would go on sending, and be saved with the notebook.
        if self.controller.guarded:
            self.shut()

    @Part("many")
    def present(self, scene: Scene) -> ManyPart:
        panel = None if self.panel is None else self.panel.model_id
        return {
            "games": GAMES,
            "possible": scene.match.state.outcome is None,
            "panel": panel,
            "stale": "" if panel is None else self._staleness(scene),
        }

    @Command("many")
    def play(self) -> None:
        """The seats' own bots play, and greedy ones stand in for people."""
        # It opens games in a Table, so it cannot be imported before the Table is.
        from designlab.ui.widgets.results_panel import ResultsPanel

        bots = [self.controller.bots.get(player, "greedy") for player in self.match.game.players]
        self.shut()
        self.panel = ResultsPanel(self.match.state, bots, GAMES)
        self.panel._show_match = self._open
        self._start, self._bots, self._opened = self.match.state, self.controller.bots, None
        self._whence = f"turn {self._start.turn} of {self.controller[Runs].title(self.match)}"

    def _open(self, match: Match) -> None:
        """The click came through the panel, so the Table's mode has not been asked yet."""
        if reason := modes.why_not("run", self.scene().mode):
            raise DesignLabError(reason)
        self._opened = match
        self.controller[Runs].switch_to(match, f"played by bots from {self._whence}")

    def _staleness(self, scene: Scene) -> str:
        start, match = self._start, scene.match
        is_here = start is not None and start.game == match.game and start == match.state
        if not is_here and match is not self._opened:
            return f"These games were played from {self._whence}, not from the position shown."
        return "" if self._bots == scene.bots else "These games were played by the earlier bots."

    @Command("shut many", anytime=True)
    def shut(self) -> None:
        if self.panel is not None:
            self.panel.close()
        self.panel = None
