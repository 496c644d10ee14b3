# mypyc: compiled
"""The lines along which each piece moves from each square, worked out from its kind's data."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, cast

from mypy_extensions import i64

from designlab.board.moves.movement import Moves
from designlab.board.squares import Hex, Square
from designlab.core.engine.equipment import Piece
from designlab.core.errors import DesignLabError, quoted

if TYPE_CHECKING:
    from designlab.core.engine.equipment import Equipment

QUIET: Final = 1
CAPTURE: Final = 2


class Ray:
    """Squares in the order in which a piece passes them, and whether it may move or capture."""

    def __init__(self, direction: tuple[int, int], squares: list[Square], mode: i64) -> None:
        self.direction = direction
        self.squares = squares
        self.mode = mode


def rays_of(equipment: Equipment, piece: Piece) -> list[Ray]:
    """The piece's rays, the shortest reach first."""
    origin = cast(Square, piece.square)
    flipped = piece.seat % 2 == 1
    own_rank = origin.board_height + 1 - origin.rank if flipped else origin.rank
    rays: list[Ray] = []
    for moves in _moves_of(equipment, piece):
        if moves.from_rank is not None and moves.from_rank != own_rank:
            continue
        mode = CAPTURE if moves.captures == "only" else QUIET | CAPTURE if moves.captures else QUIET
        for right, forward in moves.hex_offsets if isinstance(origin, Hex) else moves.offsets:
            direction = (-right, -forward) if flipped else (right, forward)
            squares: list[Square] = []
            square = origin.shifted(direction[0], direction[1])
            while square is not None and len(squares) != moves.distance:
                squares.append(square)
                square = square.shifted(direction[0], direction[1])
            if squares:
                rays.append(Ray(direction, squares, mode))
    return rays


def _moves_of(equipment: Equipment, piece: Piece) -> list[Moves]:
    checked: list[Moves] = []
    for moves in equipment.kinds[piece.sort].moves:
        if not isinstance(moves, Moves):
            raise DesignLabError(
                f"{quoted(moves)} is not a way for a {piece.kind} to move. "
                "Use dl.step('forward') or dl.slide('diagonal')."
            )
        checked.append(moves)
    return sorted(checked, key=_reach)


def _reach(moves: Moves) -> int:
    return moves.distance or 1000
