"""Kuhn poker."""

from designlab.core.cards.piles import Pile, PlayerPile
from designlab.core.engine.actions import Action
from designlab.core.engine.position import Position
from designlab.core.engine.rule import Rule
from designlab.core.engine.variables import PlayerVar
from designlab.core.game.game import Game
from designlab.core.game.options import with_options


class OneBet(Rule):
    """Each player antes 1 chip and is dealt a card. In turn, check or bet 1 more. Facing a bet,
    call it or fold. After a call or two checks, the higher card takes the pot.
    """

    deck = Pile(["J", "Q", "K"], seen_by="nobody")
    hand = PlayerPile(seen_by="owner")
    stake = PlayerVar(1)

    def setup(self, pos: Position) -> None:
        for player in pos.players:
            pos.deal(self.deck, self.hand.of(player))

    def offer(self, pos: Position, actions: list[Action]) -> tuple[str, ...]:
        faces_a_bet = self.stake[pos, pos.opponent] > self.stake[pos, pos.player]
        return ("fold", "call") if faces_a_bet else ("check", "bet")

    def resolve(self, pos: Position, action: Action) -> None:
        if action.name in ("bet", "call"):
            self.stake[pos, pos.player] += 1
        if action.name == "fold":
            self.pay(pos, pos.opponent, "fold")
        elif action.name == "call" or (action.name == "check" and pos.player == pos.players[1]):
            for player in pos.players:
                pos.reveal(self.hand.of(player))
            self.pay(pos, max(pos.players, key=lambda p: self.hand[pos, p][0]), "higher card")

    def pay(self, pos: Position, winner: str, reason: str) -> None:
        loser = pos.opponent_of(winner)
        chips = self.stake[pos, loser]
        pos.end({winner: chips, loser: -chips}, reason)


@with_options()
def kuhn_poker() -> Game:
    """The smallest poker: three cards and one bet. A score is the chips won."""
    return Game("Kuhn poker", players=["Ann", "Bob"], rules=[OneBet()])
