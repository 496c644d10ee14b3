"""Hex, by Piet Hein and John Nash."""

from typing import Any

from designlab.board.hexes import Hexes
from designlab.core.engine.position import Position
from designlab.core.engine.rule import Rule
from designlab.core.errors import DesignLabError
from designlab.core.game.game import Game
from designlab.core.game.kinds import Kind
from designlab.core.game.options import Option, with_options
from designlab.core.players.outcome import Outcome
from designlab.rules import NoActionDraws, Placement

GOALS = (("top", "bottom"), ("left", "right"))


class Connection(Rule):
    """A chain of touching stones wins if it joins its owner's two edges: the top and the bottom
    for the first player, and the left and the right for the second. A corner is on both its edges.
    """

    def prepare(self, game: Game) -> None:
        if not isinstance(game.board, Hexes) or len(game.players) != len(GOALS):
            raise DesignLabError("Connection needs two players and a board of dl.Hexes.")
        self.edges = [[game.board.edge(side) for side in goal] for goal in GOALS]

    def outcome(self, pos: Position) -> Any:
        for player, (near, far) in zip(pos.players, self.edges, strict=True):
            stones = {piece.square for piece in pos.pieces(player)}
            for place in near if stones.intersection(far) else ():
                if place in stones:
                    chain = set(place.group(stones))
                    if chain.intersection(far):
                        return Outcome(player, "edges joined")
                    stones -= chain
        return None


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
