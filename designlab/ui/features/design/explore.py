"""The Table's Explore tab: every roll at once, odds over several turns, and luck so far.

The page asks for each only while it is showing, so a closed tab costs nothing.
"""

from typing import TypedDict

from designlab.analysis.odds.every_roll import every_roll
from designlab.analysis.odds.luck import luck
from designlab.core.play.nodes import Node
from designlab.core.play.state import State
from designlab.display.pages import scenarios as pages
from designlab.display.words import differing_squares
from designlab.experiments.studies.forecast import Forecast, forecasting
from designlab.ui.base.art import marks_art
from designlab.ui.base.background_work import BackgroundWork
from designlab.ui.base.feature import Command, Feature, Json, Part
from designlab.ui.base.scene import Scene
from designlab.ui.features.play.board import still


class ExplorePart(TypedDict):
    has_pieces: bool
    moves_follow: bool
    running: bool
    curve: Json | None


class Explore(Feature):
    # The curve being worked out, and the node that it is for.
    _forecast: BackgroundWork[Forecast] | None = None
    _forecast_at: Node | None = None

    @Part("explore")
    def present(self, scene: Scene) -> ExplorePart | None:
        if not scene.has_dice:
            return None
        if self._forecast is not None and self._forecast_at is not scene.match.node:
            self._forecast.stop()
            self._forecast = None
        work = self._forecast
        curve = None if work is None else work.progress
        chart = curve and pages.forecast_chart(curve).to_dict()
        return {
            "has_pieces": bool(scene.game.kinds),
            "moves_follow": scene.line.cursor < scene.line.length,
            "running": work is not None and work.running,
            "curve": curve and {"chart": chart, "headline": curve.sentence, "basis": curve.basis},
        }

    @Command("every roll", query=True)
    def every_roll(self) -> Json:
        rolls, viewer = every_roll(self.match), self.controller.viewer
        before = rolls.state.view(viewer).to_dict()
        boards = []
        drawings: dict[str, str] = {}
        for result in rolls.results[: pages.MOST_BOARDS]:
            view = result.state.view(viewer).to_dict()
            drawings |= marks_art(rolls.state.game, view)
            percent, fraction = pages.chance_words(result.chance)
            boards.append(
                {
                    "position": still(self.match.game, view),
                    "squares": list(differing_squares(before, view)),
                    "percent": percent,
                    "fraction": fraction,
                    "words": result.words,
                    "rolls": [action.key for action in result.actions],
                }
            )
        shown = {"note": rolls.note, "count": len(rolls), "boards": boards, "art": drawings}
        return shown | {"stamp": self.controller.stamp}

    @Command("force all")
    def force(self, rolls: list[str]) -> None:
        for result in rolls:
            self.match.roll(result)

    @Command("luck", query=True)
    def luck(self) -> Json:
        so_far = luck(self.match)
        return {
            "chart": pages.luck_chart(so_far).to_dict(),
            "rows": pages.luck_rows(so_far),
            "basis": pages.luck_basis(so_far),
        }

    @Command("go to roll")
    def go_to_roll(self, number: int) -> None:
        self.match.goto(luck(self.match).rolls[number].node)

    @Command("forecast")
    def forecast(self, square: str, rolls: int, with_moves: bool) -> None:
        """With no square, the question is whether the game is over."""
        match = self.match
        self.stop()
        later = match.line()[match.node.depth + 1 :] if with_moves else []
        moves = [node.action.key for node in later if node.action is not None and not node.is_roll]
        slices = forecasting(match, square or the_game_is_over, rolls, moves=moves, strict=False)
        self._forecast, self._forecast_at = BackgroundWork(self.controller, slices), match.node
        self._forecast.start()

    @Command("stop forecast", anytime=True)
    def stop(self) -> None:
        if self._forecast is not None:
            self._forecast.stop()


def the_game_is_over(state: State) -> bool:
    return state.outcome is not None
