"""The Royal Game of Ur, by Irving Finkel's rules."""

from collections.abc import Iterator
from typing import Any

from designlab.board.track import Track
from designlab.core import arguments
from designlab.core.engine.actions import Action
from designlab.core.engine.position import Position
from designlab.core.engine.rule import Rule
from designlab.core.engine.steps import Roll
from designlab.core.engine.tokens import Tokens
from designlab.core.engine.variables import GameVar
from designlab.core.game.game import Game
from designlab.core.game.options import Option, with_options

BOARD = """
    b4 b3 b2 b1 b0 b15 b14 b13
    5  6  7  8  9  10  11  12
    w4 w3 w2 w1 w0 w15 w14 w13
"""
ROUTE = "{0}0 {0}1 {0}2 {0}3 {0}4 5 6 7 8 9 10 11 12 {0}13 {0}14 {0}15"
START, HOME = {"White": "w0", "Black": "b0"}, {"White": "w15", "Black": "b15"}
ROSETTES = ["w4", "b4", "8", "w14", "b14"]


class ThrowAndRun(Rule):
    """Throw four two-sided dice, for 0 to 4, and move one piece that far along your route, if you
    can. It takes an exact throw to get home.

    A piece may not stop on one of its own. Stopping on an enemy sends it back to the start, but
    one on a rosette is safe, and blocks that space. Stopping on a rosette gives another throw.

    The first to bring all their pieces home wins.
    """

    dice, throw = Roll("throw", {0: 1, 1: 4, 2: 6, 3: 4, 4: 1}), GameVar(drawn=False)

    def __init__(self, pieces: int = 7) -> None:
        self.pieces = arguments.whole("pieces", pieces, 1)
        self.runners = Tokens({side: {at: pieces} for side, at in START.items()}, label="Pieces")

    def start_turn(self, pos: Position) -> None:
        pos.push(self.dice)

    def offer(self, pos: Position, actions: list[Action]) -> Iterator[Action]:
        spaces: list[Any] = self.runners.places(pos, pos.player)
        for space in spaces if self.throw[pos] else []:
            if target := space.ahead(self.throw[pos], pos.player):
                yield Action("move", target, origin=space)

    def forbid(self, pos: Position, action: Action) -> str | None:
        target: Any = action.target
        if target != HOME[pos.player] and self.runners[pos, target, pos.player]:
            return "a piece may not stop on one of its own"
        if target.terrain == "rosette" and self.runners[pos, target]:
            return "a piece on a rosette is safe"
        return None

    def resolve(self, pos: Position, action: Action) -> None:
        if action.name == "throw":
            self.throw[pos] = action.value
            if not pos.can_act():
                pos.note("no move")
                self.throw[pos] = 0
                pos.end_turn()
            return
        target: Any = action.target
        self.throw[pos] = 0
        self.runners.move(pos, pos.player, action.origin, target)
        if self.runners[pos, target, pos.opponent]:
            pos.note("capture", target, f"{pos.opponent} is sent back")
            self.runners.move(pos, pos.opponent, target, START[pos.opponent])
        if self.runners[pos, HOME[pos.player], pos.player] == self.runners.total(pos, pos.player):
            pos.end(pos.player, "all home")
        elif target.terrain == "rosette":
            pos.note("rosette", target, "Another throw")
            pos.again()
            pos.push(self.dice)

    def highlights(self, before: Position, after: Position) -> Iterator[str]:
        for action in self.offer(after, []):
            target: Any = action.target
            if self.forbid(after, action) is None:
                if self.runners[after, target, after.opponent]:
                    yield "Can hit a piece"
                if target.terrain == "rosette":
                    yield "Can reach a rosette"

    def evaluate(self, pos: Position, player: str) -> float:
        """How far each piece has gone, with more for a leader, a rosette and a safe space."""
        points = 0.0
        for space in self.runners.places(pos, player):
            gone = int(space.name.lstrip("wb"))
            bonus = 3 * (gone == 8 or gone > 12) + 2 * (gone in (4, 14, 15))
            points += self.runners[pos, space, player] * (gone + gone * gone / 20 + bonus)
        return points


@with_options(pieces=Option(help="Each player's pieces.", minimum=1, maximum=7))
def ur(pieces: int = 7) -> Game:
    """A race from Mesopotamia, in which the two routes share a row where pieces can be hit."""
    board = Track(
        BOARD,
        routes={"White": ROUTE.format("w"), "Black": ROUTE.format("b")},
        exact=True,
        off_board=[*START.values(), *HOME.values()],
        terrain={"rosette": ROSETTES},
        tints={"rosette": "#f3c3ab"},
        labels=dict.fromkeys(ROSETTES, "✿") | dict.fromkeys(HOME.values(), "⌂"),
    )
    return Game("Royal Game of Ur", board=board, rules=[ThrowAndRun(pieces)])
