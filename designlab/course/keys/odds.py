"""Lesson 2: conditional odds and Monte Carlo."""

import random
from itertools import product
from typing import Any

from designlab.analysis.odds.odds import odds
from designlab.course import Custom, Lesson, Number, Prediction
from designlab.course.questions import called
from designlab.games import bomb_drop

_TRIALS = 10_000
# Four standard errors, so that no right answer is unlucky. A coin's 50% is nearly six away.
_SLACK = 0.02


def _simulates_a_fight(trial: Any) -> str | None:
    rolls = product(range(1, 7), repeat=5)
    exact = sum(max(roll[:3]) > max(roll[3:]) for roll in rolls) / 6**5
    before = random.getstate()
    random.seed(1)
    try:
        results = [called(trial) for _ in range(_TRIALS)]
    finally:
        random.setstate(before)
    if not all(result in (True, False) for result in results):
        return "Each call should return True or False."
    share = sum(results) / _TRIALS
    if abs(share - exact) > _SLACK:
        return (
            f"It was True in {share:.0%} of {_TRIALS:,} calls, which is not what this fight gives."
        )
    return None


def _gentle_and_fair(rank_die: Any) -> str | None:
    if not isinstance(rank_die, list | tuple):
        return "A die is a list of its faces, such as [1, 2, 3, 4, 5, 6, 7, 8]."
    if not rank_die or not all(face in range(1, 9) for face in rank_die):
        return "Each face must be a rank: a whole number from 1 to 8."
    events = odds(bomb_drop(dice=("d8", list(rank_die))).start()).events
    white, black = (float(events.get(f"{side} loses a piece", 0)) for side in ("White", "Black"))
    if white == black and 0.05 <= white <= 0.1:
        return None
    return f"White loses a piece with {white:.1%}, and Black with {black:.1%}."


LESSON = Lesson(
    "Conditional odds and Monte Carlo",
    {
        "rescue": Prediction(
            4 / 62,
            chance=True,
            why="Four squares of 62 save White, and each holds one of White's own pieces. A bomb "
            "on d2, e2 or f1 gives the king somewhere to run, and one on h2 lets the rook take "
            "the queen. A bomb on the queen does nothing.",
        ),
        "trials": Prediction(
            400,
            why="The error shrinks with the square root of the number of trials. Half the error "
            "costs four times the trials, and one more decimal place costs a hundred times.",
        ),
        "small dice": Number(
            10 / 35,
            mistakes={
                10 / 36: "One of the 36 squares is rolled again, so it is no final result.",
                11 / 35: "The queen is never removed.",
                0: "That is Black's chance. Which side starts on ranks 1 and 2?",
            },
            hint="Count the squares from a1 to f6 that can be final, then the pieces at risk "
            "there.",
            why="Ten pieces, on 35 final squares. Black has nothing in reach: these dice are "
            "unfair.",
        ),
        "pawn": Number(
            8 / 14,
            mistakes={
                8 / 62: "That is the chance before you heard the news. Cross out more squares.",
                8 / 16: "The king and the queen cannot be lost.",
            },
            hint="Only the squares where White loses a piece are left. How many hold pawns?",
            why="The news leaves 14 squares, and pawns stand on 8 of them.",
        ),
        "fight": Custom(
            _simulates_a_fight,
            hint="`max(roll(), roll())` is the higher of two dice. A tie is not a win.",
            why="The attacker wins about 47% of the time: the extra die does not make up for ties.",
        ),
        "rank die": Custom(
            _gentle_and_fair,
            hint="Ranks 3 to 6 start empty. Give them more faces, and treat both ends alike.",
            why="It is gentle on the first roll. What will it do once the pieces come forward?",
        ),
    },
)
