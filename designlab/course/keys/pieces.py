"""Lesson 6: what a piece is worth."""

from typing import Any

from designlab.board.grid import Grid
from designlab.core.game.game import Game
from designlab.core.game.kinds import Kind
from designlab.course import Custom, Function, Lesson, Number, Prediction
from designlab.course.questions import Blank, is_blank
from designlab.rules import Movement


def _between_bishop_and_rook(moves: Any) -> str | None:
    kind = Kind("piece", "X", moves=moves)
    if is_blank(kind.moves):
        raise Blank
    game = Game("Alone", board=Grid(8, 8), kinds=[kind], rules=[Movement()])
    total = 0
    for square in range(64):
        ranks = ["8"] * 8
        ranks[square // 8] = ("." * (square % 8) + "X").ljust(8, ".")
        total += len(game.position("/".join(ranks)).actions())
    return None if 9 <= total / 64 <= 13 else f"Its reach is {total / 64:.2f}."


LESSON = Lesson(
    "What a piece is worth",
    {
        "no queen": Prediction(
            "about 45%",
            choices=["about 5%", "about 25%", "about 45%"],
            why="White seldom wins, but each draw scores a half. These bots give pieces away all "
            "game and seldom find a mate, so most games are drawn whoever has the queen. A piece "
            "is worth what its player can do with it. To measure one, we need players who look "
            "ahead.",
        ),
        "bombs": Prediction(
            "the queens",
            choices=["the queens", "the knights", "neither"],
            why="Bombs remove knights but only freeze a queen, so the longer the game, the better "
            "White stands. A piece has no value of its own, only a value under some rules.",
        ),
        "corner": Number(
            2,
            hint="A knight goes two squares one way and one the other. Which jumps stay on the "
            "board?",
            why="It has eight in the centre. Worth depends on where a piece stands.",
        ),
        "price": Function(
            [(5.25, 3), (14, 8), (0, 0), (8.75, 5)],
            hint="Find the points that one move is worth, from the knight. Then multiply.",
            why="It prices a bishop at 5 and a rook at 8, where players say 3 and 5. An empty "
            "board flatters pieces that slide, since nothing is in their way.",
        ),
        "survival": Number(
            (61 / 62) ** 60,
            mistakes={
                2 / 62: "Sixty rolls may hit one square twice. Multiply, not subtract.",
                (61 / 62) ** 30: "Both players roll, so 30 moves each is 60 rolls.",
                (63 / 64) ** 60: "A roll on a king is rolled again, which leaves 62 squares.",
                1 - (61 / 62) ** 60: "That is the chance that it is bombed.",
            },
            hint="It survives one roll with 61 / 62. `x ** n` multiplies x by itself n times.",
            why="Only about 38% of rooks last that long, before anyone has tried to capture them.",
        ),
        "piece": Custom(
            _between_bishop_and_rook,
            hint="Put two ways of moving in the list, or give a slide a limit.",
            why="Now guess its price in pawns, and test the guess below.",
        ),
    },
)
