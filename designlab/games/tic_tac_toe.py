"""Tic-tac-toe."""

from designlab.board.grid import Grid
from designlab.core.game.game import Game
from designlab.core.game.kinds import Kind
from designlab.core.game.options import with_options
from designlab.rules import InARow, NoActionDraws, Placement


@with_options()
def tic_tac_toe() -> Game:
    """Three marks in a row win. X and O take turns to mark a square of a 3 by 3 board."""
    return Game(
        "Tic-tac-toe",
        players=["X", "O"],
        board=Grid(3, 3),
        kinds=[Kind("mark", "XO", value=0)],
        rules=[Placement(), InARow(3), NoActionDraws("full board")],
    )
