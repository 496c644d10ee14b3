"""Lesson 11: balancing, and when not to trust a bot."""

from functools import cache
from typing import Any

from designlab.course import Custom, Function, Lesson, Number, Prediction, Word
from designlab.course.questions import as_number

_DIALS = {"thief": range(1, 21), "giant": range(1, 31), "whetstone": range(5)}
_D4 = (1, 2, 3, 4)


def _thief_wins(thief: int, giant: int, whetstone: int) -> float:
    """The lesson's duel under best play. Solving the student's own could take too many lines."""

    @cache
    def her_turn(hers: int, his: int, edge: int) -> float:
        if hers <= 0:
            return 0
        stab = sum(his_turn(hers, his - edge - face, edge) for face in _D4) / 4
        return max(stab, his_turn(hers, his, edge + whetstone))

    @cache
    def his_turn(hers: int, his: int, edge: int) -> float:
        if his <= 0:
            return 1
        smash = sum(her_turn(hers - face, his, edge) for face in _D4) / 4
        return min(smash, her_turn(hers - 2, his, edge))

    return her_turn(thief, giant, 0)


def _suits_both(answer: Any) -> str | None:
    if not isinstance(answer, dict) or answer.keys() != _DIALS.keys():
        return 'Give the three dials, as in `{"thief": 12, "giant": 20, "whetstone": 2}`.'
    for name, values in _DIALS.items():
        if as_number(answer[name]) not in values:
            return f"The {name} dial takes a whole number from {values[0]} to {values[-1]}."
    thief, giant, whetstone = (int(as_number(answer[name])) for name in _DIALS)
    # In percent, and rounded as the lesson shows them.
    expert, beginner = (round(100 * _thief_wins(thief, giant, w), 1) for w in (whetstone, 0))
    found = f"An expert wins {expert}%, and a beginner {beginner}%."
    if not 45 <= expert <= 55:
        return f"{found} The expert should win 45% to 55%."
    if beginner < 30:
        return f"{found} The beginner should win at least 30%."
    if round(expert - beginner, 1) < 10:
        return f"{found} Sharpening should gain at least 10 points."
    return None


LESSON = Lesson(
    "Balancing, and when not to trust a bot",
    {
        "perfect": Prediction(
            "about 90%",
            choices=["about 30%", "about 50%", "about 70%", "about 90%"],
            why="The playtest was right about greedy bots, and wrong about the game. They never "
            "sharpen, and a perfect Thief does so at once. An interval covers the luck of the "
            "dice. It says nothing of the players' mistakes.",
        ),
        "least": Prediction(
            "punch",
            choices=["stab", "sharpen", "punch", "smash"],
            why="A sure 2 is better than a d4 only now and then, mostly to finish her off. A Giant "
            "who always smashes loses only four points. So the punch is all but dead, and only "
            "the Thief has much to decide.",
        ),
        "dial": Number(
            15,
            mistakes={
                16: "The Thief strikes first, so with equal health she is ahead.",
                13: "That was the Giant's health in the search above. Now the Thief's must move.",
            },
            hint="Copy the `dl.balance` line. Change the game, and put `thief=` for `giant=`.",
            why="Between these bots, the first blow is worth about one point of health.",
        ),
        "harm": Function(
            [(t, s, (t - s) * (2.5 + 2 * s)) for t, s in [(5, 0), (5, 2), (5, 5), (3, 1), (8, 3)]],
            hint="She stabs `turns - sharpens` times. Multiply that by what each stab does.",
            why="In five turns, two of sharpening raise her harm from 12.5 to 19.5.",
        ),
        "remedy": Word(
            "a better bot",
            ["more games", "another seed", "a better bot"],
            hint="Would the greedy bot sharpen in any of the new games?",
            why="More games only measure the same mistake more precisely.",
        ),
        "dials": Custom(
            _suits_both,
            hint="The whetstone sets the gap between the two. Set it first, and then the health.",
            why="The smaller the reward for skill, the more kinds of player one setting can suit.",
        ),
    },
)
