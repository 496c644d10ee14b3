"""Los Alamos chess."""

from dataclasses import replace

from designlab.board.grid import Grid
from designlab.core.game.game import Game
from designlab.core.game.options import with_options
from designlab.games.chess import CLAIM_DRAWS, chess
from designlab.games.hexapawn import PAWN
from designlab.rules import Castling, EnPassant
from designlab.rules.chess.kinds import KING, KNIGHT, QUEEN, ROOK


@with_options(claim_draws=CLAIM_DRAWS)
def los_alamos(*, claim_draws: bool = False) -> Game:
    """Chess on a 6 by 6 board, with no bishops, no castling and no double step for pawns."""
    pawn = replace(PAWN, promotes_to=["queen", "rook", "knight"])
    game = chess(claim_draws=claim_draws).without(Castling, EnPassant)
    return game.replace(
        name="Los Alamos chess",
        board=Grid("rnqknr/pppppp/6/6/PPPPPP/RNQKNR"),
        kinds=[KING, QUEEN, ROOK, KNIGHT, pawn],
    )
