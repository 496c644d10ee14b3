"""The parts of the Table, each as a widget. Those given the same Match stay in step."""

from typing import Any, ClassVar

from traitlets import Bool, Unicode

from designlab.analysis.beliefs.beliefs import Beliefs
from designlab.analysis.odds.odds import odds as odds_of
from designlab.core.game.game import Game
from designlab.core.play.match import Match
from designlab.core.play.state import State
from designlab.core.secrets.sight import SPECTATOR
from designlab.display.pages import html_of
from designlab.display.pages.play import timeline_page
from designlab.ui.base.feature import Feature
from designlab.ui.base.match_widget import MatchWidget
from designlab.ui.base.scene import HOT_SEAT
from designlab.ui.base.traits import TraitType
from designlab.ui.features.play.beliefs import InferenceAlone, believed
from designlab.ui.features.play.board import (
    Artwork,
    BoardPosition,
    DiceTray,
    FacingViewer,
    GameFacts,
)
from designlab.ui.features.play.cards import NextCardOdds
from designlab.ui.features.play.clock import ClockFace
from designlab.ui.features.play.odds import OddsAlone, RollOdds
from designlab.ui.features.play.seats import HotSeat, SeatSwitch
from designlab.ui.features.play.setup import SetUp
from designlab.ui.features.play.timeline import Navigation, StepList
from designlab.ui.features.play.turn import Turn


class Board(MatchWidget):
    """A board to roll and move on. It takes a Game, a State or a Match.

    Traits: `match`, `state`, `step`, `seat`, `flipped` and `heat_map`.
    """

    flipped = Bool(False, help="Whether the second player sits at the bottom.").tag(sync=True)
    heat_map = Bool(True, help="Whether the squares show the coming roll's odds.").tag(sync=True)
    seat = TraitType[str, str](HOT_SEAT, help="Whose view of a game with secrets is shown.")

    _view = Unicode("board").tag(sync=True)
    _features: ClassVar[tuple[type[Feature], ...]] = (
        *(GameFacts, Artwork, BoardPosition, FacingViewer, DiceTray),
        *(Turn, RollOdds, NextCardOdds, Navigation, HotSeat, SetUp, ClockFace),
    )

    def __init__(
        self, start: Game | State | Match, *, seed: int | None = None, **traits: Any
    ) -> None:
        super().__init__(start, seed=seed, **traits)
        # The first drawing turns the board to face the seat, unless it was told which way.
        self.flipped = traits.get("flipped", self.flipped)

    def _picture(self) -> str:
        return html_of(self.match.state.view())


class OddsPanel(MatchWidget):
    """The exact odds of the coming roll. It takes a Game, a State or a Match.

    In a game with secrets they are averaged over the beliefs of `seat`, by default a spectator's.

    Traits: `match`, `state`, `step` and `seat`.
    """

    _view = Unicode("odds").tag(sync=True)
    _features = (OddsAlone, Navigation)

    def _picture(self) -> str:
        if self.match.game.ruleset.has_secrets():
            return html_of(self.match.state.view())
        return html_of(odds_of(self.match))


class Timeline(MatchWidget):
    """Every roll and move of a Match, with its branches, a slider and autoplay.

    Traits: `match`, `state` and `step`.
    """

    _view = Unicode("timeline").tag(sync=True)
    _features = (StepList, Navigation)

    def _picture(self) -> str:
        return html_of(timeline_page(self.match))


class BeliefPanel(MatchWidget):
    """What a player, or the "spectator", can infer about the hidden pieces of a Match.

    prior, model: what to assume of set-ups and of play, as for `dl.beliefs`.

    Traits: `match`, `state`, `step`, `seat`, `prior` and `model`.
    """

    _view = Unicode("beliefs").tag(sync=True)
    _features = (GameFacts, Artwork, BoardPosition, SeatSwitch, InferenceAlone, Navigation)

    def __init__(self, start: Game | State | Match, seat: str = SPECTATOR, **traits: Any) -> None:
        super().__init__(start, seat=seat, **traits)

    @property
    def beliefs(self) -> Beliefs:
        """The beliefs on screen."""
        return believed(self._controller.scene())

    def _picture(self) -> str:
        return html_of(believed(self._controller.scene(), viewer=SPECTATOR))
