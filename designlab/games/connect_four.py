"""Connect Four."""

from designlab.board.grid import Grid
from designlab.core.game.game import Game
from designlab.core.game.kinds import Kind
from designlab.core.game.options import with_options
from designlab.rules import Gravity, InARow, NoActionDraws, Placement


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
