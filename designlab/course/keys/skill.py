"""Lesson 4: luck against skill."""

from typing import Any

from designlab.core.engine.position import Position
from designlab.core.engine.rule import Rule
from designlab.course import Custom, Function, Lesson, Number, Prediction
from designlab.course.questions import as_number
from designlab.experiments.run.playtest import playtest
from designlab.games import pig
from designlab.rules import PushYourLuck


class _HeadStart(Rule):
    def __init__(self, points: int) -> None:
        self.points = points

    def setup(self, pos: Position) -> None:
        pos.rule(PushYourLuck).score[pos, "Player 2"] = self.points


def _evens_the_game(answer: Any) -> str | None:
    if (points := as_number(answer)) not in range(30):
        return "The head start is a whole number from 0 to 29."
    game = pig(30).with_rules(_HeadStart(int(points)))
    results = playtest(game, ["greedy", "random"], 400, seed=4, workers=1, progress=False)
    score = results.score("Player 2")
    if 0.4 <= score.value <= 0.6:
        return None
    return f"The beginner scores {score} in 400 games, greedy against random, seed 4."


LESSON = Lesson(
    "Luck against skill",
    {
        "pig": Prediction(
            "over 95%",
            choices=["about 55%", "about 70%", "about 85%", "over 95%"],
            why="Every point in Pig comes from a die, and still the sensible player almost never "
            "loses. A game can hold a great deal of luck and a great deal of skill at once.",
        ),
        "short": Prediction(
            "random",
            choices=["greedy", "random", "neither"],
            why="Each turn gives the better player a small edge. Edges add up while luck evens "
            "out, so a short game is the weaker player's best hope. Length is a dial for luck.",
        ),
        "score": Number(
            0.65,
            mistakes={
                0.5: "The draws count for something.",
                10 / 14: "Keep the draws in, at half a point each.",
                13: "Those are her points. Divide them by the number of games.",
            },
            hint="Add up her points, and divide by the number of games.",
            why="Ten points and six halves make 13, from 20 games.",
        ),
        "decide": Function(
            [
                (0, 0, "roll"),
                (0, 19, "roll"),
                (0, 20, "hold"),
                (40, 26, "hold"),
                (90, 9, "roll"),
                (90, 10, "hold"),
                (97, 6, "hold"),
            ],
            hint="There are two reasons to hold. Join them with `or`, and compare with `>=`.",
            why="That is a whole strategy. It still ignores one thing: the other player's score.",
        ),
        "best of three": Function(
            [(p, p * p * (3 - 2 * p)) for p in (0.5, 0.6, 0.9, 0.2)],
            hint="She can go win-win, win-lose-win or lose-win-win. Multiply along each, then add.",
            why="An edge of 60% in a game is 64.8% in a match.",
        ),
        "head start": Custom(
            _evens_the_game,
            hint="Change `points` in the cell above until the score is near 50%.",
            why="That is most of the race. Would the beginner enjoy winning this way?",
        ),
    },
)
