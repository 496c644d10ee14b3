"""Connect Four."""

from typing import Any

from designlab.board.grid import Grid
from designlab.board.lattice import lattice_of
from designlab.core.engine.actions import Action
from designlab.core.engine.position import Position
from designlab.core.engine.rule import Rule
from designlab.core.game.game import Game
from designlab.core.game.kinds import Kind
from designlab.core.game.options import with_options
from designlab.rules import InARow, NoActionDraws, Placement


class Gravity(Rule):
    """A new piece goes on the lowest empty square of its column."""

    def prepare(self, game: Game) -> None:
        lattice_of(game, "Gravity")

    def forbid(self, pos: Position, action: Action) -> str | None:
        target: Any = action.target
        below = target.shifted(0, -1) if action.name == "place" else None
        return f"{below} below it is empty" if below is not None and pos[below] is None else None


@with_options()
def connect_four() -> Game:
    """Four discs in a row win. Red and Yellow take turns to drop one into a column."""
    return Game(
        "Connect Four",
        summary="Drop discs into the columns, and be the first to have four in a row.",
        players=["Red", "Yellow"],
        board=Grid(7, 6, upright=True),
        kinds=[Kind("disc", "XO", value=0, art="stone")],
        rules=[Placement(), Gravity(), InARow(4), NoActionDraws("full board")],
    )
