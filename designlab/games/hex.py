"""Hex, by Piet Hein and John Nash."""

from designlab.board.hexes import Hexes
from designlab.core.game.game import Game
from designlab.core.game.kinds import Kind
from designlab.core.game.options import Option, with_options
from designlab.rules import Connection, NoActionDraws, Placement


@with_options(size=Option(help="The number of hexes along each edge.", minimum=2, maximum=19))
def hex(size: int = 7) -> Game:  # noqa: A001
    """Whoever joins their own two edges wins. Red and Blue take turns to place a stone."""
    edges = {"top": "red", "bottom": "red", "left": "blue", "right": "blue"}
    return Game(
        "Hex",
        summary="Join your two edges of the board with a chain of your stones.",
        players=["Red", "Blue"],
        board=Hexes(size, size, edges=edges),
        kinds=[Kind("stone", "XO", value=0)],
        # A full board always has a winner, but a variant's may not.
        rules=[Placement(), Connection(), NoActionDraws("full board")],
    )
