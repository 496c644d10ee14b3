"""Breakthrough, by Dan Troyka."""

from designlab.board.grid import Grid
from designlab.board.moves.movement import step
from designlab.core.game.game import Game
from designlab.core.game.kinds import Kind
from designlab.core.game.options import Option, with_options
from designlab.rules import FarRankWins, Movement, NoActionLoses

PAWN = Kind("pawn", "P", moves=[step("forward", captures=False), step("forward-diagonal")])


@with_options(
    width=Option(help="The number of files.", minimum=2, maximum=16),
    height=Option(help="The number of ranks.", minimum=4, maximum=16),
)
def breakthrough(width: int = 8, height: int = 8) -> Game:
    """Two ranks of pawns a side step straight or diagonally, and race for the far rank."""
    ranks = ["p"] * 2 + ["."] * (height - 4) + ["P"] * 2
    return Game(
        "Breakthrough",
        summary="Get a pawn to the far rank, or capture all the enemy's.",
        board=Grid("/".join(letter * width for letter in ranks)),
        kinds=[PAWN],
        # The foremost pawn can always step diagonally, so only a side with none is stuck.
        rules=[Movement(), FarRankWins(), NoActionLoses("no pieces left")],
    )
