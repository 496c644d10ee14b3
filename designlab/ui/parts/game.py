"""What never changes during a match: its name, its players and its empty board."""

from designlab.core.game.game import Game
from designlab.display.board_json import board_json
from designlab.ui.base.scene import Scene
from designlab.ui.base.secrecy import discreet
from designlab.ui.base.widget import Json
from designlab.ui.features.rules import as_text, spoken


@discreet
def present(scene: Scene) -> Json:
    game = scene.game
    return {
        "name": game.name,
        "changes": changes(game),
        "players": list(game.players),
        "dice": scene.has_dice,
        "board": board_json(game.board),
    }


def changes(game: Game) -> list[str]:
    """The options that are not at their defaults, in words."""
    return [_change(spoken(name), value) for name, value in game.changed_settings().items()]


def _change(name: str, value: object) -> str:
    if isinstance(value, bool):
        return name if value else f"no {name}"
    return f"{name} {spoken(as_text(value)) or 'none'}"
