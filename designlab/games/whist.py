"""Whist."""

from collections.abc import Iterator

from designlab.card_sheet import cards
from designlab.core import arguments
from designlab.core.cards.piles import Pile, PlayerPile
from designlab.core.engine.actions import Action
from designlab.core.engine.position import Position
from designlab.core.engine.rule import Rule
from designlab.core.engine.variables import PlayerVar
from designlab.core.game.game import Game
from designlab.core.game.options import Option, with_options

SUITS = ("clubs", "diamonds", "hearts", "spades")


class Tricks(Rule):
    """All the cards are dealt. In turn, each plays one to the trick, and must follow the suit that
    was led if they can. Trumps are {trumps}. The highest trump takes the trick, or else the highest
    card of the suit led. Aces are high. Whoever takes a trick leads to the next, and the team with
    most tricks wins.
    """

    hand = PlayerPile(seen_by="owner")
    trick = Pile(seen_by="all", ordered=True)
    played = Pile(seen_by="all", label="Old tricks")
    tricks = PlayerVar()

    def __init__(self, trumps: str = "spades", hand_size: int = 13) -> None:
        self.trumps = arguments.one_of("trumps", trumps, SUITS)
        self.hand_size = arguments.whole("hand_size", hand_size, 1)
        self.deck = Pile([card for card in cards() if card.rank > 14 - hand_size], seen_by="nobody")

    def setup(self, pos: Position) -> None:
        for player in pos.players:
            pos.deal(self.deck, self.hand.of(player), len(self.deck[pos]) // len(pos.players))

    def offer(self, pos: Position, actions: list[Action]) -> Iterator[Action]:
        for card in self.hand[pos, pos.player]:
            yield Action("play", card)

    def forbid(self, pos: Position, action: Action) -> str | None:
        trick = self.trick[pos]
        if not trick or action.card is None or action.card.suit == trick[0].suit:
            return None
        can_follow = any(card.suit == trick[0].suit for card in self.hand[pos, pos.player])
        return f"{pos.player} must follow {trick[0].suit}" if can_follow else None

    def resolve(self, pos: Position, action: Action) -> None:
        pos.play(action.card, self.trick)
        trick, players = self.trick[pos], pos.players
        if len(trick) < len(players):
            return
        best = max(trick, key=lambda c: (c.suit == self.trumps, c.suit == trick[0].suit, c.rank))
        taker = players[(players.index(pos.player) + 1 + trick.index(best)) % len(players)]
        self.tricks[pos, taker] += 1
        pos.note("trick", label=f"{taker} takes the trick")
        pos.give(self.trick, self.played)
        pos.play_next(taker)
        if not self.hand[pos, taker]:
            taken = dict.fromkeys([pos.side(player) for player in players], 0)
            for player in players:
                taken[pos.side(player)] += self.tricks[pos, player]
            pos.end(taken, "most tricks")

    def evaluate(self, pos: Position, player: str) -> int:
        return int(self.tricks[pos, player])


@with_options(
    trumps=Option(help="The suit that beats the others.", choices=SUITS),
    hand_size=Option(help="Fewer leaves out the lowest ranks.", minimum=1, maximum=13),
)
def whist(trumps: str = "spades", hand_size: int = 13) -> Game:
    """One deal of the trick-taking game for two pairs. A score is the team's tricks."""
    return Game(
        "Whist",
        players=["North", "East", "South", "West"],
        teams={"North-South": ["North", "South"], "East-West": ["East", "West"]},
        rules=[Tricks(trumps, hand_size)],
    )
