"""Bomb Drop: chess in which dice bomb a square at the start of every turn."""

from typing import Any

from designlab.core.engine.rule import Rule
from designlab.core.game.game import Game
from designlab.core.game.options import Option, with_options
from designlab.games.chess import CLAIM_DRAWS, CLOCK, chess
from designlab.rules import Bomb, Clock, ExposedKingLoses, MateBeforeRoll, Points
from designlab.rules.chance.bomb import FREEZES
from designlab.rules.chance.square_dice import USUAL_DICE
from designlab.rules.points import SCORERS


@with_options(
    optional_roll=Option(help="Each turn the player first chooses to roll or to skip."),
    friendly_fire=Option(help="A bomb harms the roller's own pieces too."),
    queen_hit_points=Option(
        help="The number of hits that removes a queen. With None, she is never removed.",
        minimum=1,
        maximum=99,
    ),
    bomb_points=Option(help="Who scores a bombed piece.", choices=SCORERS),
    claim_draws=CLAIM_DRAWS,
    clock=CLOCK,
    roll_on_clock=Option(help="In a timed game, the time taken to roll counts too."),
    dice=Option(
        help="The dice that name the square. Of the usual pairs, only 2d8 covers the board.",
        choices=USUAL_DICE,
        open_ended=True,
        group="reading",
    ),
    queen_freeze=Option(
        help="Whether a hit freezes only the roller's queen, or any queen for her next move.",
        choices=FREEZES,
        group="reading",
    ),
    mate=Option(
        help="Whether a mated player still rolls, so that a bomb may save them.",
        choices=("after_roll", "before_roll"),
        group="reading",
    ),
    exposed_king=Option(
        help="Whether the roller plays on or wins when a bomb opens a line to the waiting king.",
        choices=("play_on", "roller_wins"),
        group="reading",
    ),
)
def bomb_drop(
    *,
    optional_roll: bool = False,
    friendly_fire: bool = True,
    queen_hit_points: int | None = None,
    bomb_points: str = "opponent",
    claim_draws: bool = False,
    clock: str | None = None,
    roll_on_clock: bool = False,
    dice: Any = "2d8",
    queen_freeze: str = "roller",
    mate: str = "after_roll",
    exposed_king: str = "play_on",
) -> Game:
    """Chess in which two dice bomb a square at the start of every turn.

    `bomb_drop().rulebook(options=True)` gives the rules and what each keyword does.

    With `optional_roll`, even a player who is mated on the board may roll. Promoted queens have hit
    points of their own. A bomb can free an en passant capture that a pin forbade, so a position's
    text keeps that square. Repetition compares positions before the roll, hit points included. A
    move has # only if it ends the game at once, so mate on the board is usually +.
    """
    bomb = Bomb(
        dice,
        optional=optional_roll,
        friendly_fire=friendly_fire,
        hit_points=queen_hit_points,
        freeze=queen_freeze,
    )
    rules: list[Rule] = [bomb, Points(bomb_points)]
    summary = "Chess, with a bomb dropped by the dice at the start of every turn."
    if mate == "before_roll":
        rules.append(MateBeforeRoll())
    else:
        summary += " A mated player still rolls: mate is judged on the moves left after the roll."
    if exposed_king == "roller_wins":
        rules.append(ExposedKingLoses())
    if clock is not None:
        rules.append(Clock(clock, roll_on_clock=roll_on_clock))
    game = chess(claim_draws=claim_draws).with_rules(*rules)
    return game.replace(name="Bomb Drop", summary=summary)
