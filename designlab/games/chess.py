"""Chess, by the FIDE laws."""

from designlab.board.grid import Grid
from designlab.core.game.game import Game
from designlab.core.game.options import Option, with_options
from designlab.rules import (
    Castling,
    Clock,
    EnPassant,
    InsufficientMaterial,
    KingSafety,
    Movement,
    QuietTurns,
    Repetition,
)
from designlab.rules.chess.kinds import CHESS_KINDS
from designlab.rules.chess.notation import ChessNotation

CLAIM_DRAWS = Option(
    help="End the game as soon as a draw could be claimed: on the third repetition, or after "
    "fifty quiet moves."
)
CLOCK = Option(
    help="Each player's minutes, and the seconds gained with each turn. None plays untimed.",
    choices=(None, "1+0", "3+2", "5+3", "10+5", "15+10", "90+30"),
    open_ended=True,
)


@with_options(claim_draws=CLAIM_DRAWS, clock=CLOCK)
def chess(*, claim_draws: bool = False, clock: str | None = None) -> Game:
    """Chess. Stalemate, dead material, 75 quiet moves and fivefold repetition draw at once.

    With `claim_draws`, so do the third repetition and 50 quiet moves. A position with an impossible
    check loads and plays, but each side needs exactly one king.
    """
    if claim_draws:
        draws = [QuietTurns(100, "fifty moves", "pawn"), Repetition(3, "threefold repetition")]
    else:
        draws = [
            QuietTurns(150, "seventy-five moves", "pawn"),
            Repetition(5, "fivefold repetition"),
        ]
    game = Game(
        "Chess",
        summary="Checkmate the enemy king.",
        board=Grid("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR"),
        kinds=CHESS_KINDS,
        rules=[Movement(), KingSafety(), Castling(), EnPassant(), InsufficientMaterial(), *draws],
        notation=ChessNotation(),
    )
    return game if clock is None else game.with_rules(Clock(clock))
