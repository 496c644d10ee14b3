"""The parts of the Table, each as a widget. Those given the same Match stay in step."""

from typing import Any, ClassVar

from traitlets import Bool, TraitType, Unicode

from designlab.analysis.beliefs.beliefs import Beliefs
from designlab.analysis.odds.odds import odds as odds_of
from designlab.core.game.game import Game
from designlab.core.play.match import Match
from designlab.core.play.state import State
from designlab.core.secrets.sight import SPECTATOR
from designlab.display.pages import html_of
from designlab.display.pages.play import timeline_page
from designlab.ui.base.match_widget import MatchWidget
from designlab.ui.base.seats import HOT_SEAT
from designlab.ui.base.widget import Parts
from designlab.ui.commands import navigate, play, sit
from designlab.ui.features import board, clock, odds, seats, timeline, turn
from designlab.ui.features.beliefs import COMMANDS, believed, present_alone
from designlab.ui.features.setup import COMMANDS as SET_UP
from designlab.ui.parts import art, game, setup, tray


class Board(MatchWidget):
    """A board to roll and move on, for a Game, a State or a Match.

    Traits: `match`, `state`, `step`, `seat`, `flipped` and `heat_map`.
    """

    flipped = Bool(False, help="Whether the second player sits at the bottom.").tag(sync=True)
    heat_map = Bool(True, help="Whether the squares show the coming roll's odds.").tag(sync=True)
    seat = TraitType[str, str](HOT_SEAT, help="Whose view of a game with secrets is shown.")

    _view = Unicode("board").tag(sync=True)
    _parts: ClassVar[Parts] = {
        "game": game.present,
        "art": art.present,
        "position": board.present,
        "tray": tray.present,
        "moves": turn.present,
        "odds": odds.present,
        "seat": seats.present,
        "setup": setup.present,
        "clock": clock.present,
    }
    _commands = play.COMMANDS | navigate.COMMANDS | sit.COMMANDS | SET_UP | clock.COMMANDS

    def __init__(
        self, start: Game | State | Match, *, seed: int | None = None, **traits: Any
    ) -> None:
        super().__init__(start, seed=seed, **traits)
        # The first drawing turns the board to face the seat, unless it was told which way.
        self.flipped = traits.get("flipped", self.flipped)

    def _redraw(self) -> None:
        viewer, players = self._viewer(), self.match.game.players
        if viewer in players and viewer != self._counted_for:
            self.flipped = viewer != players[0]
        super()._redraw()

    def _picture(self) -> str:
        return html_of(self.match.state.view())


class OddsPanel(MatchWidget):
    """The exact odds of the coming roll, for a Game, a State or a Match.

    In a game with secrets they are averaged over the beliefs of `seat`, by default a spectator's.

    Traits: `match`, `state`, `step` and `seat`.
    """

    _view = Unicode("odds").tag(sync=True)
    _parts: ClassVar[Parts] = {"odds": odds.present_alone}
    _commands = navigate.COMMANDS

    def _picture(self) -> str:
        if self.match.game.ruleset.has_secrets():
            return html_of(self.match.state.view())
        return html_of(odds_of(self.match))


class Timeline(MatchWidget):
    """Every roll and move of a Match, with its branches, a slider and autoplay.

    Traits: `match`, `state` and `step`.
    """

    _view = Unicode("timeline").tag(sync=True)
    _parts: ClassVar[Parts] = {"timeline": timeline.present}
    _commands = navigate.COMMANDS

    def _picture(self) -> str:
        return html_of(timeline_page(self.match))


class BeliefPanel(MatchWidget):
    """What a player, or the "spectator", can infer about the hidden pieces of a Match.

    prior, model: what to assume of set-ups and of play, as for `dl.beliefs`.

    Traits: `match`, `state`, `step`, `seat`, `prior` and `model`.
    """

    _view = Unicode("beliefs").tag(sync=True)
    _parts: ClassVar[Parts] = {
        "game": game.present,
        "art": art.present,
        "position": board.present,
        "seat": seats.present,
        "beliefs": present_alone,
    }
    _commands = navigate.COMMANDS | COMMANDS | {"seat": sit.COMMANDS["seat"]}

    def __init__(self, start: Game | State | Match, seat: str = SPECTATOR, **traits: Any) -> None:
        super().__init__(start, seat=seat, **traits)

    @property
    def beliefs(self) -> Beliefs:
        """The beliefs on screen."""
        return believed(self._subject())

    def _picture(self) -> str:
        return html_of(believed(self._subject(), viewer=SPECTATOR))
