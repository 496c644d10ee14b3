"""Snakes and Ladders."""

from typing import Any

from designlab.board.track import Track
from designlab.core.engine.actions import Action
from designlab.core.engine.position import Position
from designlab.core.engine.rule import Rule
from designlab.core.engine.steps import Roll
from designlab.core.engine.tokens import Tokens
from designlab.core.game.game import Game
from designlab.core.game.options import Option, with_options

LADDERS = {1: 38, 4: 14, 9: 31, 21: 42, 28: 84, 36: 44, 51: 67, 71: 91, 80: 100}
SNAKES = {16: 6, 47: 26, 49: 11, 56: 53, 62: 19, 64: 60, 87: 24, 93: 73, 95: 75, 98: 78}


class RollAndMove(Rule):
    """Roll a die and move your counter that far, unless it would pass the last space. If you stop
    at the foot of a ladder, climb it. If you stop on the head of a snake, slide down it. The first
    to reach the last space wins.
    """

    counters = Tokens(start={"start": 1})
    die = Roll("die", "d6")

    def start_turn(self, pos: Position) -> None:
        pos.push(self.die)

    def resolve(self, pos: Position, action: Action) -> None:
        pos.end_turn()
        for space in self.counters.places(pos, pos.player)[:1]:
            self.advance(pos, space, action.value)

    def advance(self, pos: Position, space: Any, pips: int) -> None:
        stop = space.ahead(pips)
        if stop is None:
            pos.note("overshoot", space, "Too far to move")
            return
        self.counters.move(pos, pos.player, space, stop)
        if stop.leads_to != stop:
            is_up = stop.leads_to.number > stop.number
            pos.note(
                "ladder" if is_up else "snake", stop, "Up a ladder" if is_up else "Down a snake"
            )
            self.counters.move(pos, pos.player, stop, stop.leads_to)
        if stop.leads_to == pos.squares[-1]:
            pos.end(pos.player, "first home")


@with_options(players=Option(help="The number of players.", minimum=1, maximum=4))
def snakes_and_ladders(players: int = 2) -> Game:
    """A race to 100 that the die alone decides."""
    return Game(
        "Snakes and Ladders",
        players=["Red", "Blue", "Yellow", "Purple"][:players],
        board=Track(100, columns=10, jumps=LADDERS | SNAKES, exact=True, off_board="start"),
        rules=[RollAndMove()],
    )
