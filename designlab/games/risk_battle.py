"""One battle of Risk."""

from designlab.core.game.game import Game
from designlab.core.game.options import Option, with_options
from designlab.rules import DiceBattle


@with_options(
    attackers=Option(help="The attacking armies that can fight.", minimum=1, maximum=1000),
    defenders=Option(help="The defending armies.", minimum=1, maximum=1000),
)
def risk_battle(attackers: int = 3, defenders: int = 2) -> Game:
    """Up to three dice against up to two, with ties to the defender, until one side is gone."""
    return Game(
        "Risk battle",
        summary="A battle that the dice alone decide.",
        players=["Attacker", "Defender"],
        rules=[DiceBattle(attackers, defenders)],
    )
