"""Lesson 10: decks, hands and bluffing."""

from math import comb
from typing import Any

from designlab.analysis.solve.equilibrium import Equilibrium
from designlab.analysis.solve.solve import solve
from designlab.core.engine.position import Position
from designlab.core.game.game import Game
from designlab.course import Custom, Function, Lesson, Number, Prediction
from designlab.course.questions import as_number
from designlab.games.kuhn_poker import OneBet


class _EqualCardsShare(OneBet):
    def pay(self, pos: Position, winner: str, reason: str) -> None:
        if reason != "fold" and self.hand[pos, "Ann"] == self.hand[pos, "Bob"]:
            pos.end({"Ann": 0, "Bob": 0}, "equal cards")
        else:
            super().pay(pos, winner, reason)


def _suits_liars(answer: Any) -> str | None:
    if not isinstance(answer, dict) or answer.keys() != {"J", "Q", "K"}:
        return 'Give the copies of each card, as in `{"J": 2, "Q": 1, "K": 1}`.'
    copies = {card: as_number(count) for card, count in answer.items()}
    if any(count not in range(1, 11) for count in copies.values()) or sum(copies.values()) > 12:
        return "The deck needs at least one of each card, and at most 12 cards in all."
    game = Game("Poker", players=["Ann", "Bob"], rules=[_EqualCardsShare()])
    best = solve(game.replace(**{f"{card.lower()}_copies": int(n) for card, n in copies.items()}))
    assert isinstance(best, Equilibrium)
    # Rounded as the lesson shows them.
    bluffs = round(best.strategy["Bob"]["with J, after check"]["bet"], 2)
    chips = round(best.scores["Bob"], 3) + 0.0
    if bluffs >= 0.6 and chips >= 0.03:
        return None
    return f"Bob bluffs with {bluffs:.0%} of his jacks, and wins {chips:.3f} chips a hand."


LESSON = Lesson(
    "Decks, hands and bluffing",
    {
        "opening": Prediction(
            1 - comb(27, 5) / comb(30, 5),
            chance=True,
            why="Five cards at one in ten make half a dragon a hand, on average. But some hands "
            "hold two or three, so fewer than half hold any.",
        ),
        "which": Prediction(
            "the jack",
            choices=["the jack", "the queen", "both", "neither"],
            why="He bets with his best card and his worst. The queen can win a showdown, and a bet "
            "with it would only scare off the jack and pay the king. The jack cannot win unless "
            "Ann folds, so he bluffs with it one time in three. Ann loses 1/18 of a chip a hand, "
            "however well she plays.",
        ),
        "punish": Prediction(
            "the bluffer",
            choices=["the solved bot", "the bluffer", "neither"],
            why="Exactly, it is 1/3 of a chip against 1/18. Solved play cannot be beaten, but it "
            "does not go looking for your habits. The bluffer wins more, and takes a risk: if Ann "
            "notices, she will call with every queen.",
        ),
        "no dragon": Number(
            27 / 30 * 26 / 29 * 25 / 28,
            within=0.004,
            mistakes={
                0.9**3: "That is for three dice. A card that has been drawn is out of the deck.",
                27 * 26 * 25 / 30**3: "The whole deck shrinks too, to 29 and then 28.",
                1 - 27 / 30 * 26 / 29 * 25 / 28: "That is the chance of at least one.",
                27 / 30 * 26 / 29: "That is for two cards. There is a third.",
            },
            hint="After one miss, 26 of the 29 cards are not dragons. Multiply the three chances.",
            why="Each miss makes the next a little less likely. Dice have no such memory.",
        ),
        "copies": Number(
            11,
            mistakes={
                6: "Six make one dragon a hand on average, but many hands still have none.",
                10: "Ten fall just short, at 89%.",
                12: "That is enough, but so is a smaller number.",
            },
            hint="Raise the number in `chance_of_a_dragon` until it first gives 0.9 or more.",
            why="Over a third of the deck! If a card matters that much, deal one to each player.",
        ),
        "bluff": Number(
            -1 / 2,
            mistakes={
                1 / 2: "It is a loss, so it needs a minus sign.",
                -1: "That is the sum of the two results. Each happens only half of the time.",
                0: "A bluff that is called loses 2: the first chip, and the bet.",
            },
            hint="He has each card half of the time. Average a win of 1 and a loss of 2.",
            why="The bluff loses, but checking loses twice as much. Against this Bob, bluff.",
        ),
        "call": Function(
            [(p, 4 * p - 2) for p in (0.75, 0.5, 0.25, 0, 1)],
            hint="Multiply each result by its chance, and add. She is not bluffing with `1 - p`.",
            why="At `p = 0.25` a call loses 1, as a fold does. So Bob should call if more than a "
            "quarter of her bets are bluffs, though he will lose most of those calls.",
        ),
        "deck": Custom(
            _suits_liars,
            hint="A bluff pretends to be a king, and scares off a queen. Add some of both.",
            why="When kings are common a bet is believed, and when jacks are rare each can bluff.",
        ),
    },
)
