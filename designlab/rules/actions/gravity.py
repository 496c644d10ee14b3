# mypyc: compiled
"""New pieces fall to the bottom of their column."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import mypyc_attr

from designlab.board.lattice import lattice_of
from designlab.board.squares import Square
from designlab.core.engine.actions import Action
from designlab.core.engine.position import Position
from designlab.core.engine.rule import Rule

if TYPE_CHECKING:
    from designlab.core.game.game import Game


@mypyc_attr(allow_interpreted_subclasses=True)
class Gravity(Rule):
    """A new piece goes on the lowest empty square of its column."""

    def prepare(self, game: Game) -> object:
        lattice_of(game, "Gravity")
        return None

    def forbid(self, pos: Position, action: Action) -> object:
        target = action.target
        if action.name == "place" and isinstance(target, Square):
            below = target.shifted(0, -1)
            if below is not None and pos[below] is None:
                return "the square below it is empty"
        return None
