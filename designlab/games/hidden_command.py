"""Hidden Command: find and capture a commander who looks like any other piece."""

from designlab.board.grid import Grid
from designlab.board.moves.movement import step
from designlab.core.engine.rule import Rule
from designlab.core.game.game import Game
from designlab.core.game.kinds import Kind
from designlab.core.game.options import Option, with_options
from designlab.rules import (
    Aura,
    HiddenKinds,
    LastOfKind,
    Movement,
    NoActionLoses,
    NoCapturersDraw,
    QuietTurns,
    RemoteStrike,
    SecretSetUp,
)
from designlab.rules.actions.aura import DOUBLE_MOVES, HELPED
from designlab.rules.actions.remote_strike import TARGETS

ARMY = {"soldier": 7, "commander": 1, "commissar": 1, "drone": 1}
# As their owner sees them, with the front rank first.
FORMATIONS = {
    "line": "1SSSSSSS2/4P5/2D2C4",
    "wedge": "3SSS4/2SSPSS3/D7C1",
    "fortress": "SS8/PSS2S2S1/CDS7",
    "bluff": "SS4SSC1/SDS4P2/1S8",
}


@with_options(
    captures=Option(
        help="Which pieces capture by stepping. The rules give capture only to soldiers.",
        choices=("soldiers", "all"),
        group="reading",
    ),
    double_move=Option(
        help="Whether a double move is any two steps, ends at a capture, or may not step back.",
        choices=DOUBLE_MOVES,
        group="reading",
    ),
    aura=Option(
        help="Whether the commissar helps only its own side, or every piece near it.",
        choices=HELPED,
        group="reading",
    ),
    aura_radius=Option(help="How far the commissar's diamond reaches.", minimum=0, group="reading"),
    drone_range=Option(
        help="How far a drone can strike. With None, anywhere.", minimum=1, group="reading"
    ),
    drone_targets=Option(
        help="Whether a drone strikes only enemy pieces, or any.", choices=TARGETS, group="reading"
    ),
    quiet_limit=Option(
        help="The turns without a capture or strike that draw. With None, a game may never end.",
        minimum=1,
        group="reading",
    ),
)
def hidden_command(
    *,
    captures: str = "soldiers",
    double_move: str = "same_piece",
    aura: str = "own",
    aura_radius: int = 2,
    drone_range: int | None = None,
    drone_targets: str = "enemy",
    quiet_limit: int | None = None,
) -> Game:
    """Two armies of ten, whose kinds are hidden, each hunt the other's commander.

    `hidden_command().rulebook(options=True)` gives the rules and what each keyword does.

    A double move through an enemy piece is legal whatever that piece is, or the list of actions
    would give it away. If it is the commander, the game ends there. A placement is written S@c2,
    and the formations are "line", "wedge", "fortress" and "bluff".
    """
    staff_step = step("orthogonal", captures=captures == "all")
    rules: list[Rule] = [
        SecretSetUp(ARMY, ranks=3, formations=FORMATIONS),
        HiddenKinds(),
        Movement(),
        Aura("commissar", aura_radius, double_move=double_move, helps=aura),
        RemoteStrike("drone", drone_range, targets=drone_targets),
        LastOfKind("commander"),
        NoActionLoses(),
        NoCapturersDraw(),
    ]
    if quiet_limit is not None:
        rules.append(QuietTurns(quiet_limit))
    return Game(
        "Hidden Command",
        summary="Capture the enemy's commander, which looks like any other piece.",
        players=("South", "North"),
        board=Grid(10, 10),
        kinds=[
            Kind("soldier", "S", moves=[step("orthogonal")]),
            Kind("commander", "C", value=0, moves=[staff_step], royal=True),
            Kind("commissar", "P", value=2, moves=[staff_step]),
            Kind("drone", "D", value=2, moves=[staff_step]),
        ],
        rules=rules,
    )
