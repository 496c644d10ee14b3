"""The Table: board, odds, timeline and reruns in one widget."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

from traitlets import Bool, Unicode, observe, validate

from designlab.analysis.scenarios.scenario import Scenario
from designlab.bots.choice import BotLike, as_bot
from designlab.core.errors import DesignLabError, quoted
from designlab.core.game.game import Game
from designlab.core.play.match import Match
from designlab.core.play.state import State
from designlab.display.pages import html_of
from designlab.ui.base.match_widget import RECENT
from designlab.ui.base.traits import TraitType
from designlab.ui.features.design.compare import GoToDifference, RunBeside
from designlab.ui.features.design.editor import Editor
from designlab.ui.features.design.explore import Explore
from designlab.ui.features.design.files import FileDrawer
from designlab.ui.features.design.keep import Keep
from designlab.ui.features.design.rerun import RerunButtons, Runs
from designlab.ui.features.design.results import ManyGames
from designlab.ui.features.design.rules import OptionForm, RulebookText
from designlab.ui.features.design.solve import ActionValues
from designlab.ui.features.play.beliefs import Inference
from designlab.ui.features.play.bots import HUMAN, BotPlayers, Hints, WinChanceChart
from designlab.ui.features.play.feedback import Feedback, TableController
from designlab.ui.features.play.odds import OddsShift
from designlab.ui.features.play.timeline import Notes, StepList
from designlab.ui.widgets.panels import Board


class Table(Board):
    """Play a Game, a State or a Match, with its odds, its timeline and its rules.

    players: a bot for each seat that no person takes, as in {"Black": "greedy"}.
    seed: the dice. The same seed gives the same rolls.
    play: True is for playtesters. It has no designer's tools, and asks for a rating at the end.
    solve: True shows the exact value of each action, in a game that is small enough.
    seat: in a game with secrets, whose view is shown: a player's, "spectator" or "designer". By
        default it is the "hot seat", where people take turns at the screen behind a curtain.
    prior, model: what the beliefs assume of set-ups and of play, as for `dl.beliefs`.
    adviser: the bot that gives hints, and that plays on for the chart shown by `win_chance=True`.

    Traits: `match`, `state`, `step`, `players`, `seat`, `flipped` and `heat_map`. A rerun makes
    `match` a new Match, and `runs` keeps the earlier ones.

    With `play=True` the kernel refuses the designer's tools to the page, but Python can still use
    them. People who share a screen give one rating together. An unfinished game can be handed back,
    unless it has secrets.

    With secrets, the page is sent only the seat's view, and the picture saved with the notebook is
    the spectator's. Each widget has a seat of its own, even on a shared Match. A set-up that is
    written in a cell is no secret, and nor is a bot's if the cell gives the seed. Once the game is
    over any seat can show every secret, but only the designer can branch, since an unfinished line
    would hide the ending from the others.

    When its cell runs again a widget is put away, and comes back if you show it. One in an HBox, an
    Output or an `interact` stays open until its `close()`, and saves no picture with the notebook.
    After a page reload, a widget comes back only if the notebook was saved since its cell ran.
    """

    players = TraitType[Mapping[str, str], Any](
        MappingProxyType({}), help="The bot in each seat that has one."
    )
    adviser = TraitType[BotLike, BotLike]("search", help="The bot for hints and the win chance.")
    win_chance = Bool(False, help="Whether the estimated win chance is charted.")
    play = Bool(False, help="Whether it is for playtesters, without the designer's tools.")
    solve = Bool(False, help="Whether to show each action's exact value.").tag(sync=True)

    _view = Unicode("table").tag(sync=True)
    _controller_class = TableController
    _features = (
        *Board._features,
        *(StepList, BotPlayers, Hints, WinChanceChart, RerunButtons, Runs),
        *(OptionForm, RulebookText, Editor, RunBeside, GoToDifference, Explore, ActionValues),
        *(Keep, Inference, ManyGames, FileDrawer, Notes, OddsShift, Feedback),
    )

    def __init__(
        self,
        start: Game | State | Match,
        players: Mapping[str, BotLike] | None = None,
        *,
        seed: int | None = None,
        **traits: Any,
    ) -> None:
        super().__init__(start, seed=seed, players=players, **traits)
        if "flipped" not in traits and self._controller.viewer not in self.match.game.players:
            seated = [name in self.players for name in self.match.game.players]
            self.flipped = seated == [True, False]

    @property
    def game(self) -> Game:
        """The game with the options as they are now set."""
        return self.match.game

    @property
    def runs(self) -> tuple[Match, ...]:
        """Every match that this widget has shown, oldest first, less any that were deleted."""
        return tuple(self._controller[Runs].listed)

    @property
    def scenarios(self) -> list[Scenario]:
        """What "Keep as scenario" has made here."""
        return list(self._controller[Keep].scenarios)

    @property
    def many_games(self) -> Any:
        """The Results of "200 games", so far. None unless they are showing."""
        panel = self._controller[ManyGames].panel
        return panel and panel.results

    @staticmethod
    def recent() -> tuple[Match, ...]:
        """The last 20 matches worked on in this kernel's widgets, newest first.

        After a page is lost, `dl.Table(dl.Table.recent()[0])` brings its game back.
        """
        return tuple(RECENT)

    def close(self) -> None:
        """Take the widget off the page, and stop its bots and its playtest."""
        if hasattr(self, "_controller"):
            self._controller[ManyGames].shut()
        super().close()

    def to_python(self) -> str:
        """What "Copy as Python" gives: code that rebuilds what is on screen."""
        return self._controller[Keep].as_python()

    def _rest(self) -> None:
        super()._rest()
        if (panel := self._controller[ManyGames].panel) is not None:
            panel._rest()

    def _picture(self) -> str:
        return html_of(self.match)

    @validate("players")
    def _seated_bots(self, proposal: Any) -> Mapping[str, str]:
        return seated_bots(self.match.game, proposal.value)

    @observe("players")
    def _reseat(self, _change: object) -> None:
        self._controller.bots = self.players
        self._refresh()

    @validate("adviser")
    def _known_adviser(self, proposal: Any) -> Any:
        as_bot(proposal.value)
        return proposal.value

    @observe("adviser", "win_chance")
    def _advise_anew(self, _change: object) -> None:
        with self._controller.one_change():
            self._controller[WinChanceChart].keep_up()

    @observe("match", "state", "step", "seat")
    def _keep_estimating(self, _change: object) -> None:
        self._controller[WinChanceChart].keep_up()

    @observe("play")
    def _switch_play(self, _change: object) -> None:
        self._refresh()

    @validate("play")
    def _not_while_editing(self, proposal: Any) -> bool:
        if proposal.value and self._controller.draft_problem is not None:
            raise DesignLabError("The editor is open. Press Done or Cancel first.")
        return bool(proposal.value)

    @observe("solve")
    def _switch_solving(self, _change: object) -> None:
        self._controller[ActionValues].stop()
        self._refresh()


def seated_bots(game: Game, players: Any) -> Mapping[str, Any]:
    """The bot in each seat that has one."""
    given = {} if players is None else players
    if isinstance(given, list | tuple) and len(given) == len(game.players):
        given = dict(zip(game.players, given, strict=True))
    if not isinstance(given, Mapping):
        example = {game.players[-1]: "greedy"}
        raise DesignLabError(f"players takes a dict such as {example}, not {quoted(given)}.")
    for name, player in given.items():
        game.equipment.seat(name)
        if player not in (None, HUMAN):
            as_bot(player)
    # Read-only, since a dict changed in place would tell nobody.
    return MappingProxyType({k: v for k, v in given.items() if v not in (None, HUMAN)})
