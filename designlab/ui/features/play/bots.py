"""What bots do for a Table: play in its seats, give hints, and estimate the win chance."""

from collections.abc import Callable, Sequence
from math import inf
from typing import Any, TypedDict

from designlab.bots.choice import ALL_BOT_NAMES, as_bot, choosing
from designlab.bots.self_taught import trainee
from designlab.core.engine.actions import Action
from designlab.core.errors import DesignLabError
from designlab.core.game.game import Game
from designlab.core.play.nodes import Node, choice_to_roll
from designlab.core.play.state import CHANCE
from designlab.core.secrets.seen_steps import is_set_up, seen
from designlab.core.slices import Slices
from designlab.display.pages import studies
from designlab.experiments.studies.win_chance import GAMES, TURNS, Continuations, biggest_swings
from designlab.ui.base.background_work import BackgroundWork
from designlab.ui.base.feature import Command, Json, Part, TableFeature
from designlab.ui.base.match_widget import MatchController
from designlab.ui.base.modes import Mode
from designlab.ui.base.scene import Curtain, Scene, player_at
from designlab.ui.base.step_text import tell
from designlab.ui.features.play.seats import warning
from designlab.ui.features.play.setup import SetUp

HUMAN = "human"
_SWINGS_LISTED = 3
_ROUNDS = (4, 16, GAMES)
# A long game is shown three pages at a time, so it costs no more than a short one.
_PAGE = 80


class BotsPart(TypedDict):
    seats: dict[str, str]
    due: str | None
    eager: bool
    thinking: bool
    training: int | None


class AdvicePart(TypedDict):
    players: Sequence[str]
    bots: Sequence[str]
    adviser: str
    thinking: bool
    training: int | None
    hint: Json | None
    charted: bool


class ChancePart(TypedDict):
    player: str
    chart: Json
    chance: str
    swing: str
    biggest: list[Json]
    method: str
    done: float
    running: bool


class _Thought(BackgroundWork[Any]):
    """A bot's work on the position shown. It is given up as soon as `holds` turns false."""

    def __init__(
        self,
        controller: MatchController,
        bot: object,
        slices: Slices[Any],
        holds: Callable[[], bool],
    ) -> None:
        self.holds = holds
        every = inf if _training(bot, controller.widget.match.game) is None else 0.5
        super().__init__(controller, self._while_it_holds(slices), redraw_every=every)

    @property
    def thinking(self) -> bool:
        return self.running and self.holds()

    def _while_it_holds(self, slices: Slices[Any]) -> Slices[Any]:
        while self.holds():
            try:
                next(slices)
            except StopIteration as done:
                return done.value
            yield
        return None


class BotPlayers(TableFeature):
    """The bots' turns. The page asks for one step at a time, and the bot thinks in slices."""

    _turn: _Thought | None = None

    @Part("bots", discreet=True)
    def present(self, scene: Scene) -> BotsPart:
        turn = self._turn
        seats = {player: as_bot(bot).name for player, bot in scene.bots.items()}
        return {
            "seats": seats,
            "due": None if _why_no_bot(scene) else seats.get(str(scene.player)),
            "eager": scene.mode is Mode.LIVE,
            "thinking": turn is not None and turn.thinking,
            "training": _training(scene.bots.get(str(scene.player)), scene.game),
        }

    @Command("bot", discreet=True)
    def take_step(self) -> None:
        """One step as the viewer counts them, so a whole set-up, and whatever they cannot see."""
        scene, match, bots = self.scene(), self.match, self.controller.bots
        if scene.player not in bots or (self._turn is not None and self._turn.thinking):
            return
        node = match.node

        def acting() -> Slices[None]:
            nonlocal node
            while (player := player_at(node)) in bots:
                action = None
                if node.state.actor != CHANCE:
                    action = yield from choosing(bots[str(player)], match, match.seed)
                self.play(action)
                node = match.node
                goes_on = is_set_up(node) and node.state.position().setting_up
                if not goes_on and seen(node, scene.viewer).noticed:
                    break

        self._turn = _Thought(
            self.controller,
            bots[str(scene.player)],
            acting(),
            lambda: (
                self.match.node is node is self.controller.live
                and self.controller.bots == bots
                and (self.controller.draft_problem is None or self.controller.guarded)
            ),
        )
        self._turn.start()

    @Command("ask bot", discreet=True)
    def ask(self) -> None:
        """Let the bots play on from the cursor."""
        if reason := _why_no_bot(self.scene()):
            raise DesignLabError(reason)
        self.controller.live = self.match.node
        self.take_step()

    def play(self, action: Action | None) -> None:
        """Play what a bot chose, or else roll."""
        match = self.match
        with self.controller.one_change():
            if action is None or action == choice_to_roll(match.state):
                match.roll()
            else:
                match.play(action)
            self.controller.live = match.node

    @Command("pause_bot", anytime=True, discreet=True)
    def pause(self) -> None:
        if self._turn is not None:
            self._turn.stop()

    @Command("seat_bot", anytime=True, discreet=True)
    def seat_bot(self, player: str, bot: str, sure: bool = False) -> str:
        """Where that would show the one person left their secrets, it first gives a warning."""
        scene, table = self.scene(), self.table
        if player in table.players and bot == as_bot(table.players[player]).name:
            return ""
        players = {name: table.players.get(name, HUMAN) for name in scene.game.players}
        players[player] = bot
        bots = [name for name in players if players[name] != HUMAN]
        viewer = Curtain().viewer(table.seat, scene.newest, bots)
        is_blank = scene.is_untouched and not self.controller[SetUp].is_begun
        if not sure and not is_blank and (asked := warning(scene, viewer)):
            return asked
        table.players = players
        return ""


class Hints(TableFeature):
    """What the adviser would play."""

    _hint: _Thought | None = None

    @property
    def action(self) -> Action | None:
        return self._hint.result if self._hint and self._hint.holds() else None

    @Part("advice", discreet=True)
    def present(self, scene: Scene) -> AdvicePart:
        action = self.action
        return {
            "players": scene.game.players,
            "bots": ALL_BOT_NAMES,
            "adviser": as_bot(self.table.adviser).name,
            "thinking": self._hint is not None and self._hint.thinking,
            "training": _training(self.table.adviser, scene.game),
            "hint": None if action is None else {"text": str(action), "path": action.stops()},
            "charted": self.table.win_chance,
        }

    @Command("hint", discreet=True)
    def hint(self) -> None:
        if reason := _why_no_hint(self.scene()):
            raise DesignLabError(reason)

        def asked() -> tuple[object, ...]:
            return self.match.node, self.controller.viewer, self.table.adviser

        moment = asked()
        if self._hint is not None:
            self._hint.stop()
        # Not the match's seed, which is a secret where there are any.
        slices = choosing(self.table.adviser, self.match, seed=0)
        self._hint = _Thought(
            self.controller, self.table.adviser, slices, lambda: asked() == moment
        )
        self._hint.start()

    @Command("drop_hint", anytime=True, discreet=True)
    def drop_hint(self) -> None:
        dropped, self._hint = self._hint, None
        if dropped is not None:
            dropped.stop()

    @Command("play_hint", discreet=True)
    def play_hint(self) -> None:
        if self.action is not None and not _why_no_hint(self.scene()):
            self.controller[BotPlayers].play(self.action)

    @Command("adviser", anytime=True, discreet=True)
    def choose_adviser(self, bot: str) -> None:
        if bot != as_bot(self.table.adviser).name:
            self.table.adviser = bot


class WinChanceChart(TableFeature):
    """A rough estimate of every step first, then better ones. They are kept through a Stop."""

    _continuations: Continuations | None = None
    _work: BackgroundWork[None] | None = None

    @Part("chance")
    def present(self, scene: Scene) -> ChancePart | None:
        continuations = self._continuations
        if continuations is None or continuations.game is not scene.game:
            return None
        numbers, cursor = self._steps_charted(), scene.line.cursor
        nodes = [scene.line.step(number) for number in numbers]
        texts = [tell(step, scene.viewer).text if step[0].parent else "start" for step in nodes]
        steps = continuations.steps(nodes, texts, numbers[0])
        games = [continuations.games(step[-1]) for step in nodes]
        player, here = continuations.side, steps[cursor - numbers[0]]
        return {
            "player": player,
            "chart": studies.chance_chart(player, steps, continuations.par, cursor).to_dict(),
            "chance": studies.chance_words(here),
            "swing": studies.swing_words(here),
            "biggest": [
                {
                    "step": step.number,
                    "text": step.text,
                    "roll": step.is_roll,
                    "points": studies.swing_figure(step),
                    "detail": studies.swing_words(step),
                }
                for step in biggest_swings(steps, _SWINGS_LISTED)
            ],
            "method": continuations.method(min(filter(None, games), default=0)),
            "done": sum(games) / (GAMES * len(games)),
            "running": self._work is not None and self._work.running,
        }

    @Command("win_chance", anytime=True)
    def chart(self, shown: bool) -> None:
        self.table.win_chance = shown

    @Command("estimate", anytime=True)
    def estimate(self, running: bool) -> None:
        if self._work is not None and self._work.running:
            if not running:
                self._work.stop()
        elif running and self._continuations is not None and self._wanted(self._continuations):
            slices = self._estimating(self._continuations)
            self._work = BackgroundWork(self.controller, slices, redraw_every=0.5)
            self._work.start()

    def keep_up(self) -> None:
        """Follow the Table's line and adviser. After a Stop or a fault, wait to be asked again."""
        table, old, work = self.table, self._continuations, self._work
        if old is not None and not (
            table.win_chance and old.game is table.match.game and old.bot == as_bot(table.adviser)
        ):
            self._continuations = self._work = None
            if work is not None:
                work.stop()
        if table.win_chance and self._continuations is None:
            self._continuations = Continuations(table.match.game, table.adviser, TURNS, seed=0)
        if self._work is None or self._work.status not in ("stopped", "failed"):
            self.estimate(running=True)

    def _steps_charted(self) -> range:
        line = self.line
        first = max(0, min(line.cursor // _PAGE - 1, line.length // _PAGE - 2)) * _PAGE
        return range(first, min(line.length + 1, first + 3 * _PAGE))

    def _estimating(self, continuations: Continuations) -> Slices[None]:
        while (wanted := self._wanted(continuations)) is not None:
            yield from continuations.playing(*wanted)

    def _wanted(self, continuations: Continuations) -> tuple[Node, int] | None:
        """The node nearest the cursor that is short of games, and how many it should have."""
        if self.controller.guarded:
            return None
        depth = self.match.node.depth
        nodes = [self.line.step(number)[-1] for number in self._steps_charted()]
        nodes.sort(key=lambda node: abs(node.depth - depth))
        short = ((n, games) for games in _ROUNDS for n in nodes if continuations.games(n) < games)
        return next(short, None)


def _training(bot: object, game: Game) -> int | None:
    """The percentage done of the training that a bot needs before it can play, if it needs any."""
    regimens = [] if bot is None else as_bot(bot).regimens()
    if not regimens or (own := trainee(game, regimens[0])).bot is not None:
        return None
    return int(100 * own.share)


def _why_no_bot(scene: Scene) -> str:
    if scene.player not in scene.bots:
        return "No bot is to play here."
    in_the_past = scene.match.node is not scene.newest
    return scene.barred if in_the_past else ""


def _why_no_hint(scene: Scene) -> str:
    state = scene.match.state
    if scene.player is None:
        return "The game is over."
    if scene.barred:
        return scene.barred
    if state.actor == CHANCE:
        return "The dice come first. Roll, then ask for a hint."
    return "There is no hint for a set-up." if state.position().setting_up else ""
