"""Whether a knight or bishops could ever mate, even with the other side's help."""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

from designlab import rules
from designlab.board.grid import grid_of
from designlab.rules.chess.kinds import CHESS_KINDS

if TYPE_CHECKING:
    from designlab.board.squares import Square
    from designlab.core.engine.position import Position
    from designlab.core.engine.rule import Rule

_USUAL_MOVES = {kind.name: (kind.royal, list(kind.moves)) for kind in CHESS_KINDS}
# Those that give no other way to win, and hinder no defence.
_HARMLESS = (
    rules.Movement, rules.KingSafety, rules.Castling, rules.EnPassant, rules.InsufficientMaterial,
    rules.QuietTurns, rules.Repetition, rules.Clock, rules.NullMoves, rules.Points,
    rules.MateBeforeRoll,
)  # fmt: skip


def cannot_mate(pos: Position, player: str) -> bool:
    """True only where the material proves it, which takes the moves and rules of chess."""
    pieces = [piece for piece in pos.pieces() if not piece.royal]
    own = [str(piece.kind) for piece in pieces if piece.owner == player]
    others = {str(piece.kind) for piece in pieces if piece.owner != player}
    if not _plays_as_chess(pos, others):
        return False
    # The king must be hemmed in by a piece of its own that can neither take nor block.
    if own == ["knight"]:
        return others <= {"queen"}
    bishops = [cast("Square", piece.square) for piece in pieces if str(piece.kind) == "bishop"]
    colours = {(square.column + square.row) % 2 for square in bishops}
    return set(own) == {"bishop"} and len(colours) == 1 and others <= {"queen", "rook", "bishop"}


def _plays_as_chess(pos: Position, defenders: set[str]) -> bool:
    grid, present = grid_of(pos), {str(piece.kind) for piece in pos.pieces()}
    kinds = [kind for kind in pos.equipment.kinds if kind.name in present]
    return (
        min(grid.width, grid.height) > 3
        and not grid.holes
        and not any(pos.blocked_at(square.index) for square in grid.squares)
        and all(_USUAL_MOVES.get(kind.name) == (kind.royal, list(kind.moves)) for kind in kinds)
        and not any(kind.promotes_to for kind in kinds)
        and all(_is_harmless(rule, defenders) for rule in pos.ruleset.rules)
    )


def _is_harmless(rule: Rule, defenders: set[str]) -> bool:
    if type(rule) is rules.Bomb:
        # A piece that survives a hit is frozen, and then only in its king's way.
        return rule.hit_points is None or rule.armoured not in defenders
    return type(rule) in _HARMLESS
