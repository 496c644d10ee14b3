"""A bot's turn. The page asks for one step at a time, and the bot thinks in slices."""

from typing import Any

from designlab.bots.choice import as_bot, choosing
from designlab.core.engine.actions import Action
from designlab.core.play.nodes import choice_to_roll
from designlab.core.play.state import CHANCE
from designlab.core.secrets.seen_steps import is_set_up, seen
from designlab.core.slices import Slices
from designlab.ui.base.seats import player_at
from designlab.ui.base.secrecy import KeptSecret
from designlab.ui.base.widget import Command
from designlab.ui.features.bots import Advised, Thought


def take_step(widget: Advised) -> None:
    """One step as the viewer counts them, so a whole set-up, and whatever they cannot see."""
    scene, match, bots = widget._subject(), widget.match, widget._bots()
    if scene.player not in bots or (widget._turn is not None and widget._turn.running):
        return
    if scene.is_reviewing:
        raise KeptSecret("Playing from the past")
    node = match.node

    def acting() -> Slices[None]:
        nonlocal node
        while (player := player_at(node)) in bots:
            action = None
            if node.state.actor != CHANCE:
                action = yield from choosing(bots[str(player)], match, match.seed)
            play(widget, action)
            node = match.node
            goes_on = is_set_up(node) and node.state.position().setting_up
            if not goes_on and seen(node, scene.viewer).noticed:
                break

    widget._turn = Thought(
        widget, acting(), lambda: widget.match.node is node and widget._bots() == bots
    )
    widget._turn.work.start()


def play(widget: Advised, action: Action | None) -> None:
    """Play what a bot chose, or else roll."""
    match = widget.match
    with widget._one_change():
        if action is None or action == choice_to_roll(match.state):
            match.roll()
        else:
            match.play(action)
        widget._played = match.node


def pause(widget: Advised) -> None:
    if widget._turn is not None:
        widget._turn.work.stop()


def seat_bot(table: Any, player: str, bot: str) -> None:
    if player not in table.players or bot != as_bot(table.players[player]).name:
        table.players = {**table.players, player: bot}


COMMANDS = {
    "bot": Command(take_step, discreet=True),
    "pause_bot": Command(pause, anytime=True, discreet=True),
    "seat_bot": Command(seat_bot, anytime=True, discreet=True),
}
