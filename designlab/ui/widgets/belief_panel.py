"""The beliefs of one seat, as a widget of their own."""

from typing import Any, ClassVar

from traitlets import Unicode

from designlab.analysis.beliefs.beliefs import Beliefs
from designlab.core.game.game import Game
from designlab.core.play.match import Match
from designlab.core.play.state import State
from designlab.core.secrets.sight import SPECTATOR
from designlab.display.pages.belief_pages import beliefs_html
from designlab.ui import believing
from designlab.ui.base.match_widget import MatchWidget
from designlab.ui.base.widget import Parts
from designlab.ui.commands import navigate, sit
from designlab.ui.parts import art, game, position, seating


class BeliefPanel(MatchWidget):
    """What a player, or the "spectator", can infer about the hidden pieces of a Match.

    prior, model: what to assume of set-ups and of play, as for `dl.beliefs`.

    Traits: `match`, `state`, `step`, `seat`, `prior` and `model`.
    """

    _view = Unicode("beliefs").tag(sync=True)
    _parts: ClassVar[Parts] = {
        "game": game.present,
        "art": art.present,
        "position": position.present,
        "seat": seating.present,
        "beliefs": believing.present_alone,
    }
    _commands = navigate.COMMANDS | believing.COMMANDS | {"seat": sit.COMMANDS["seat"]}

    def __init__(self, start: Game | State | Match, seat: str = SPECTATOR, **traits: Any) -> None:
        super().__init__(start, seat=seat, **traits)

    @property
    def beliefs(self) -> Beliefs:
        """The beliefs on screen."""
        return believing.believed(self._subject())

    def _picture(self) -> str:
        return beliefs_html(believing.believed(self._subject(), viewer=SPECTATOR))
