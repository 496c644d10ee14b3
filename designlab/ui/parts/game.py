"""What never changes during a match: its name, its players and its empty board."""

from functools import lru_cache

from designlab.board.grid import Grid
from designlab.core.game.game import Game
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
        "grid": _grid(game.board) if isinstance(game.board, Grid) else None,
    }


def changes(game: Game) -> list[str]:
    """The options that are not at their defaults, in words."""
    return [_change(spoken(name), value) for name, value in game.changed_settings().items()]


def _change(name: str, value: object) -> str:
    if isinstance(value, bool):
        return name if value else f"no {name}"
    return f"{name} {spoken(as_text(value)) or 'none'}"


@lru_cache(maxsize=16)
def _grid(grid: Grid) -> Json:
    return {
        "width": grid.width,
        "height": grid.height,
        "squares": {square.name: [square.column, square.row] for square in grid.squares},
        "files": [square.file for square in grid.squares[: grid.width]],
        "ranks": [str(row + 1) for row in range(grid.height)],
    }
