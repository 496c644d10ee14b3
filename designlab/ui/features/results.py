"""The Table's "many games from here"."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypedDict

from designlab.ui.base.feature import Command, Feature, Part
from designlab.ui.base.scene import Scene
from designlab.ui.features.rerun import Runs

if TYPE_CHECKING:
    from designlab.ui.widgets.results_panel import ResultsPanel

GAMES = 200


class ManyPart(TypedDict):
    games: int
    possible: bool
    panel: str | None


class ManyGames(Feature):
    panel: ResultsPanel | None = None

    def before_drawing(self) -> None:
        # It is a widget of its own, so it would go on sending, and be saved with the notebook.
        if self.controller.guarded:
            self.shut()

    @Part("many")
    def present(self, scene: Scene) -> ManyPart:
        panel = None if self.panel is None else self.panel.model_id
        return {"games": GAMES, "possible": scene.match.state.outcome is None, "panel": panel}

    @Command("many")
    def play(self) -> None:
        """The seats' own bots play, and greedy ones stand in for people."""
        # It opens games in a Table, so it cannot be imported before the Table is.
        from designlab.ui.widgets.results_panel import ResultsPanel

        bots = [self.controller.bots.get(player, "greedy") for player in self.match.game.players]
        self.shut()
        self.panel = ResultsPanel(self.match.state, bots, GAMES)
        self.panel._show_match = self.controller[Runs].switch_to

    @Command("shut many", anytime=True)
    def shut(self) -> None:
        if self.panel is not None:
            self.panel.close()
        self.panel = None
