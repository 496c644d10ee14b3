"""Goofspiel, the game of pure strategy."""

from designlab.core.cards.piles import Pile, PlayerPile
from designlab.core.engine.actions import Action
from designlab.core.engine.position import Position
from designlab.core.engine.rule import Rule
from designlab.core.engine.steps import SealedChoice, Step
from designlab.core.engine.variables import GameVar, PlayerVar
from designlab.core.game.game import Game
from designlab.core.game.options import Option, with_options


class Bidding(Rule):
    """Each player has cards numbered 1 to {cards}. The prizes are worth {cards} down to 1.

    For each prize in turn, both bid a card face down. The bids are then shown and discarded, and
    the higher takes the prize. If they are equal, nobody does. Most points wins.
    """

    def __init__(self, cards: int = 4) -> None:
        self.cards = cards
        self.bid = SealedChoice("bid")
        self.prize, self.points = GameVar(cards), PlayerVar()
        self.hand = PlayerPile([str(number) for number in range(1, cards + 1)], seen_by="all")
        self.spent = Pile()

    def start_turn(self, pos: Position) -> None:
        pos.push(self.bid)

    def choices(self, pos: Position, step: Step) -> list[Action]:
        return [Action("bid", value=card) for card in self.hand[pos, pos.actor]]

    def resolve(self, pos: Position, action: Action) -> None:
        for card in action.value.values():
            pos.play(card, self.spent)
        bids = {player: int(card) for player, card in action.value.items()}
        if (taker := _highest(bids)) is not None:
            self.points[pos, taker] += self.prize[pos]
            pos.note("prize", label=f"{taker} takes {self.prize[pos]}")
        self.prize[pos] -= 1
        if self.prize[pos] == 0:
            points = {player: self.points[pos, player] for player in pos.players}
            pos.end(_highest(points), "most points", scores=points)


def _highest(numbers: dict[str, int]) -> str | None:
    return max(numbers, key=lambda p: numbers[p]) if len(set(numbers.values())) > 1 else None


@with_options(cards=Option(help="The cards in each hand, and the prizes.", minimum=1, maximum=13))
def goofspiel(cards: int = 4) -> Game:
    """Bid a card in secret for each prize, from the highest prize down. Most points wins."""
    return Game(
        "Goofspiel",
        summary="Outguess the other player in a row of sealed bids.",
        players=["Player 1", "Player 2"],
        rules=[Bidding(cards)],
    )
