"""Positions other than the one being played, for boards that are only pictures."""

from designlab.core.game.game import Game
from designlab.core.play.nodes import Node
from designlab.display.art import mark_svg
from designlab.display.words import status
from designlab.ui.base.widget import Json
from designlab.ui.features import board
from designlab.ui.parts import art


def still(game: Game, view: Json, reached: Node | None = None) -> Json:
    """What the `position` part holds, for any view. A node adds the trace of its action."""
    action = None if reached is None else reached.action
    squares = [] if action is None else action.stops()
    is_roll = reached is not None and reached.is_roll
    return board.drawn(game, view) | {
        "status": status(view),
        "player": view["player"],
        "phase": "move",
        "path": [] if is_roll else squares,
        "shot": False,
        "roll": {"faces": [], "text": "", "squares": squares} if is_roll else None,
        "blasts": [],
        "said": "" if reached is None else reached.notation,
    }


def marks_art(view: Json) -> dict[str, str]:
    return {art.mark_key(mark["mark"]): mark_svg(mark["mark"]) for mark in view["marks"]}


def pieces_art(game: Game) -> dict[str, str]:
    return art._pieces(game.players, game.kinds, game.ruleset.has_secrets())
