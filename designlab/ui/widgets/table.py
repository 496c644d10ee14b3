"""The Table: board, odds, timeline and reruns in one widget."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, ClassVar

from traitlets import TraitType, Unicode, observe, validate

from designlab.analysis.scenarios.scenario import Scenario
from designlab.bots.choice import BotLike, as_bot
from designlab.core.errors import DesignLabError, quoted
from designlab.core.game.game import Game
from designlab.core.play.match import Match
from designlab.core.play.state import State
from designlab.display.pages import html_of
from designlab.ui.base.widget import Parts
from designlab.ui.bench import Bench
from designlab.ui.commands import advise, bot, rerun
from designlab.ui.features import (
    beliefs,
    compare,
    editor,
    explore,
    files,
    keep,
    results,
    rules,
    solve,
    timeline,
)
from designlab.ui.features.bots import Advised
from designlab.ui.features.rerun import Rerunning
from designlab.ui.parts import advice, bots, notes, rulebook, runs
from designlab.ui.widgets.panels import Board

if TYPE_CHECKING:
    from designlab.ui.widgets.results_panel import ResultsPanel

HUMAN = "human"


class Table(Board, Advised, Rerunning, solve.Solved):
    """Play a Game, a State or a Match, with its odds, its timeline and its rules.

    players: a bot for each seat that no person takes, as in {"Black": "greedy"}.
    seed: the dice. The same seed gives the same rolls.
    solve: True shows the exact value of each action, in a game that is small enough.
    seat: in a game with secrets, whose view is shown: a player's, "spectator" or "designer". By
        default it is the "hot seat", where people take turns at the screen behind a curtain.
    prior, model: what the beliefs assume of set-ups and of play, as for `dl.beliefs`.
    adviser: the bot that gives hints, and that plays on for the chart shown by `win_chance=True`.

    Traits: `match`, `state`, `step`, `players`, `seat`, `flipped` and `heat_map`. A rerun makes
    `match` a new Match, and `runs` keeps the earlier ones.
    """

    players = TraitType[Mapping[str, str], Any](
        MappingProxyType({}), help="The bot in each seat that has one."
    )

    _many: "ResultsPanel | None" = None
    _view = Unicode("table").tag(sync=True)
    _parts: ClassVar[Parts] = {
        **Board._parts,
        "timeline": timeline.present,
        "bots": bots.present,
        "advice": advice.present,
        "chance": advice.present_chance,
        "runs": runs.present,
        "options": rules.present,
        "rulebook": rulebook.present,
        "editor": editor.present,
        "beside": compare.present,
        "explore": explore.present,
        "solved": solve.present,
        "keep": keep.present,
        "beliefs": beliefs.present,
        "many": results.present,
        "files": files.present,
        "notes": notes.present,
    }
    _commands = (
        Board._commands
        | beliefs.COMMANDS
        | bot.COMMANDS
        | advise.COMMANDS
        | rerun.COMMANDS
        | editor.COMMANDS
        | compare.COMMANDS
        | explore.COMMANDS
        | keep.COMMANDS
        | results.COMMANDS
        | files.COMMANDS
    )

    def __init__(
        self,
        start: Game | State | Match,
        players: Mapping[str, BotLike] | None = None,
        *,
        seed: int | None = None,
        **traits: Any,
    ) -> None:
        self._bench = Bench()
        super().__init__(start, seed=seed, players=players, **traits)
        if "flipped" not in traits and self._viewer() not in self.match.game.players:
            seated = [name in self.players for name in self.match.game.players]
            self.flipped = seated == [True, False]

    @property
    def scenarios(self) -> list[Scenario]:
        """What "Keep as scenario" has made here."""
        return list(self._bench.kept)

    @property
    def many_games(self) -> Any:
        """The Results of "200 games", so far. None unless they are showing."""
        return self._many and self._many.results

    def close(self) -> None:
        """Take the widget off the page, and stop its bots and its playtest."""
        results.shut(self)
        super().close()

    def to_python(self) -> str:
        """What "Copy as Python" gives: code that rebuilds what is on screen."""
        return keep.as_python(self)

    def _rest(self) -> None:
        super()._rest()
        if self._many is not None:
            self._many._rest()

    def _bots(self) -> Mapping[str, str]:
        return dict(self.players)

    def _redraw(self) -> None:
        if self._guarded():
            # It is a widget of its own, so it would go on sending, and be saved with the notebook.
            results.shut(self)
        super()._redraw()

    def _picture(self) -> str:
        return html_of(self.match)

    @validate("players")
    def _seated_bots(self, proposal: Any) -> Mapping[str, str]:
        given, game = {} if proposal.value is None else proposal.value, self.match.game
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

    @observe("players")
    def _reseat(self, _change: object) -> None:
        self._refresh()
