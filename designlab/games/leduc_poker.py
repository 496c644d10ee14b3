"""Leduc poker."""

from designlab.core.cards.piles import Pile, PlayerPile
from designlab.core.engine.actions import Action
from designlab.core.engine.position import Position
from designlab.core.engine.rule import Rule
from designlab.core.engine.variables import GameVar, PlayerVar
from designlab.core.game.game import Game
from designlab.core.game.options import with_options


class TwoRounds(Rule):
    """Each player antes 1 chip and is dealt a card. There are two rounds of betting, and between
    them one card is dealt face up. The same player opens both.

    Check or bet. Facing a bet, fold, call or raise. A bet or a raise is 2 chips in the first round
    and 4 in the second, and a round allows one raise. A call or two checks ends the round.

    A card that pairs the face-up one takes the pot. Otherwise the higher card does, and equal
    cards share it.
    """

    deck = Pile({"J": 2, "Q": 2, "K": 2}, seen_by="nobody")
    hand = PlayerPile(seen_by="owner")
    board = Pile(seen_by="all")
    stake = PlayerVar(1)
    bets = GameVar(label="Bets this round")

    def setup(self, pos: Position) -> None:
        for player in pos.players:
            pos.deal(self.deck, self.hand.of(player))

    def offer(self, pos: Position, actions: list[Action]) -> tuple[str, ...]:
        return (("check", "bet"), ("fold", "call", "raise"), ("fold", "call"))[self.bets[pos]]

    def resolve(self, pos: Position, action: Action) -> None:
        if action.name == "fold":
            self.pay(pos, pos.opponent, "fold")
            return
        self.stake[pos, pos.player] = self.stake[pos, pos.opponent]
        if action.name in ("bet", "raise"):
            self.stake[pos, pos.player] += 4 if self.board[pos] else 2
            self.bets[pos] += 1
        elif action.name == "call" or pos.player == pos.players[1]:
            self.end_round(pos)

    def end_round(self, pos: Position) -> None:
        if not self.board[pos]:
            self.bets[pos] = 0
            pos.deal(self.deck, self.board)
            pos.play_next(pos.players[0])
            return
        held = {player: self.hand[pos, player][0] for player in pos.players}
        pos.reveal(held.values())
        paired = [player for player in held if held[player] in self.board[pos]]
        if paired:
            self.pay(pos, paired[0], "pair")
        elif held[pos.player] == held[pos.opponent]:
            pos.end(dict.fromkeys(held, 0), "equal cards")
        else:
            self.pay(pos, max(held, key=held.__getitem__), "higher card")

    def pay(self, pos: Position, winner: str, reason: str) -> None:
        loser = pos.opponent_of(winner)
        chips = self.stake[pos, loser]
        pos.end({winner: chips, loser: -chips}, reason)


@with_options()
def leduc_poker() -> Game:
    """A small hold'em: six cards and two rounds of betting. A score is the chips won."""
    return Game("Leduc poker", players=["Ann", "Bob"], rules=[TwoRounds()])
