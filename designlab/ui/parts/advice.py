"""The bots on offer, the hint, and the win chance."""

from typing import cast

from designlab.bots.choice import BOT_NAMES, as_bot
from designlab.core.play.state import CHANCE
from designlab.display.pages import studies
from designlab.experiments.studies.win_chance import GAMES, biggest_swings
from designlab.ui.base.scene import Scene
from designlab.ui.base.secrecy import discreet
from designlab.ui.base.step_text import tell
from designlab.ui.base.widget import Json
from designlab.ui.features.bots import Advised

_SWINGS_LISTED = 3


def why_no_hint(scene: Scene) -> str:
    state = scene.match.state
    if scene.player is None:
        return "The game is over."
    if scene.barred:
        return scene.barred
    if state.actor == CHANCE:
        return "The dice come first. Roll, then ask for a hint."
    return "There is no hint for a set-up." if state.position().setting_up else ""


@discreet
def present(scene: Scene) -> Json:
    widget = cast(Advised, scene.widget)
    action, hint = widget._hinted(), None
    if action is not None:
        hint = {"text": str(action), "path": action.stops()}
    return {
        "players": scene.game.players,
        "bots": BOT_NAMES,
        "adviser": as_bot(widget.adviser).name,
        "thinking": widget._hint is not None and widget._hint.running,
        "hint": hint,
        "charted": widget.win_chance,
    }


def present_chance(scene: Scene) -> Json | None:
    estimating = cast(Advised, scene.widget)._estimating
    if estimating is None or estimating.continuations.game is not scene.game:
        return None
    continuations, numbers, cursor = estimating.continuations, estimating.shown(), scene.line.cursor
    nodes = [scene.line.step(number) for number in numbers]
    texts = [tell(step, scene.viewer).text if step[0].parent else "start" for step in nodes]
    steps = continuations.steps(nodes, texts, numbers[0])
    games = [continuations.games(step[-1]) for step in nodes]
    player, here = scene.game.players[0], steps[cursor - numbers[0]]
    return {
        "player": player,
        "chart": studies.chance_chart(player, steps, cursor).to_dict(),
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
        "running": estimating.running,
    }
