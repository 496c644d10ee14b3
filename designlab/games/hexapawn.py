"""Hexapawn, by Martin Gardner."""

from designlab.board.grid import Grid
from designlab.board.moves.movement import step
from designlab.core.game.game import Game
from designlab.core.game.kinds import Kind
from designlab.core.game.options import Option, with_options
from designlab.rules import FarRankWins, Movement, NoActionLoses

PAWN = Kind(
    "pawn", "P", moves=[step("forward", captures=False), step("forward-diagonal", captures="only")]
)


@with_options(size=Option(help="The number of files and of ranks.", minimum=3, maximum=8))
def hexapawn(size: int = 3) -> Game:
    """Chess pawns race for the far rank. Leaving the enemy without a move wins too."""
    ranks = ["p"] + ["."] * (size - 2) + ["P"]
    return Game(
        "Hexapawn",
        summary="Get a pawn to the far rank, or leave the enemy without a move.",
        board=Grid("/".join(letter * size for letter in ranks)),
        kinds=[PAWN],
        rules=[Movement(), FarRankWins(), NoActionLoses()],
    )
