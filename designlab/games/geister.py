"""Geister, by Alex Randolph."""

from designlab.board.grid import Grid
from designlab.board.moves.movement import step
from designlab.core.game.game import Game
from designlab.core.game.kinds import Kind
from designlab.core.game.options import Option, with_options
from designlab.rules import Escape, HiddenKinds, LastOfKind, Movement, SecretSetUp, TurnLimit

GOOD = Kind("good ghost", "G", moves=[step("orthogonal")])
BAD = Kind("bad ghost", "B", value=-1, moves=[step("orthogonal")])
FORMATIONS = {"shield": "1BBBB1/1GGGG1", "wings": "1GBBG1/1GBBG1", "mixed": "1GBGB1/1BGBG1"}


@with_options(turn_limit=Option(help="The number of turns after which it is a draw.", minimum=1))
def geister(*, turn_limit: int = 300) -> Game:
    """Eight ghosts a side, four good and four bad, and only their owner knows which.

    Its formations, for `dl.set_up`, are "shield", "wings" and "mixed".
    """
    return Game(
        "Geister",
        summary="Take the enemy's good ghosts, lose your bad ones, or get a good one out.",
        players=("South", "North"),
        board=Grid(6, 6),
        kinds=[GOOD, BAD],
        rules=[
            SecretSetUp({GOOD.name: 4, BAD.name: 4}, ranks=2, files="bcde", formations=FORMATIONS),
            HiddenKinds(),
            Movement(),
            LastOfKind(GOOD.name, "good ghosts captured"),
            LastOfKind(BAD.name, "bad ghosts lost", owner_wins=True),
            Escape(GOOD.name),
            TurnLimit(turn_limit),
        ],
    )
