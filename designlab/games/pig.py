"""Pig, the dice game."""

from designlab.core.game.game import Game
from designlab.core.game.options import Option, with_options
from designlab.rules import PushYourLuck


@with_options(
    target=Option(help="The score that wins.", minimum=1, maximum=10_000),
    players=Option(help="The number of players.", minimum=2, maximum=4),
)
def pig(target: int = 100, players: int = 2) -> Game:
    """Roll a die for as long as you dare: a 1 loses the turn's total, and holding banks it."""
    names = [f"Player {number}" for number in range(1, players + 1)]
    return Game("Pig", players=names, rules=[PushYourLuck(target)])
