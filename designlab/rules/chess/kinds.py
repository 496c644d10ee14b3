"""The six kinds of chess piece."""

from designlab.board.moves.movement import slide, step
from designlab.core.game.kinds import Kind

KING = Kind("king", "K", value=0, moves=[step("any")], royal=True)
QUEEN = Kind("queen", "Q", value=9, moves=[slide("any")])
ROOK = Kind("rook", "R", value=5, moves=[slide("orthogonal")])
BISHOP = Kind("bishop", "B", value=3, moves=[slide("diagonal")])
KNIGHT = Kind("knight", "N", value=3, moves=[step("knight")])
PAWN = Kind(
    "pawn",
    "P",
    value=1,
    moves=[
        step("forward", captures=False),
        slide("forward", 2, captures=False, from_rank=2),
        step("forward-diagonal", captures="only"),
    ],
    promotes_to=["queen", "rook", "bishop", "knight"],
)
CHESS_KINDS = (KING, QUEEN, ROOK, BISHOP, KNIGHT, PAWN)
