"""The rulebook, as sections of plain paragraphs."""

from functools import lru_cache

from designlab.core.game.game import Game
from designlab.ui.base.scene import Scene
from designlab.ui.base.secrecy import discreet
from designlab.ui.base.widget import Json


@discreet
def present(scene: Scene) -> list[Json]:
    # Games that play alike are equal, but their rulebooks may word or list things differently.
    return _sections(scene.game, id(scene.game))


@lru_cache(maxsize=8)
def _sections(game: Game, _identity: int) -> list[Json]:
    book = game.rulebook()
    return [
        {"title": book.title, "paragraphs": [book.introduction]},
        *({"title": part.heading, "paragraphs": list(part.paragraphs)} for part in book.sections),
    ]
