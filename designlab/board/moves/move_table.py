# mypyc: compiled
"""Every move that a piece could make, built once, so that listing moves allocates nothing."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from librt.vecs import append, vec
from mypy_extensions import i64

from designlab.board.moves.rays import CAPTURE, QUIET, Ray, rays_of
from designlab.board.squares import Square
from designlab.core.engine.actions import Action, Change, Move
from designlab.core.engine.equipment import Piece
from designlab.core.engine.position import Position

if TYPE_CHECKING:
    from designlab.core.engine.equipment import Equipment

# A row is one integer, so that the table stays in the processor's cache. From the lowest bits up:
# the mode, the target, the rows before it on its ray, and the rows to skip if the target is taken.
_FIELD: Final = 0xFFFF


def _row(mode: i64, target: i64, before: i64, skip: i64) -> i64:
    return mode | target << 2 | before << 18 | skip << 34


def _target(row: i64) -> i64:
    return (row >> 2) & _FIELD


def _before(row: i64) -> i64:
    return (row >> 18) & _FIELD


def _skip(row: i64) -> i64:
    return row >> 34


class MoveTable:
    """Flat rows of moves, ray after ray. A piece's rows start at `starts[code * size + square]`."""

    def __init__(self, equipment: Equipment) -> None:
        self.equipment = equipment
        self.starts: vec[i64] = vec[i64]([0] * (equipment.size + 1))
        self.row_counts: vec[i64] = vec[i64]([0] * equipment.size)
        self.actions: vec[Action] = vec[Action]()
        self.rows: vec[i64] = vec[i64]()
        # By code, the most rows that the piece has on any square.
        self.most_rows: vec[i64] = vec[i64]([0] * equipment.codes)

    def add_moves(self, pos: Position, index: i64, actions: list[Action]) -> None:
        """Append the moves of the piece on a square, leaving aside what rules forbid."""
        code = pos.code_at(index)
        at = self.starts[code * pos.size + index]
        end = self.starts[code * pos.size + index + 1]
        while at < end:
            row = self.rows[at]
            occupant = pos.code_at(_target(row))
            if pos.blocked_at(_target(row)):
                at += _skip(row)
            elif occupant == 0:
                if row & QUIET:
                    actions.append(self.actions[at])
                at += 1
            else:
                if row & CAPTURE and self._are_enemies(code, occupant):
                    actions.append(self.actions[at])
                at += _skip(row)

    def numbers(self, pos: Position, index: i64) -> i64:
        """How many numbers `numbered_move` takes for the piece on a square."""
        return self.row_counts[pos.code_at(index) * pos.size + index]

    def numbered_move(self, pos: Position, index: i64, number: i64) -> Action | None:
        """One of the piece's moves on an empty board, if `add_moves` would give it on this one."""
        code = pos.code_at(index)
        at = self.starts[code * pos.size + index] + number
        return self.actions[at] if self.is_open(pos, code, at, -1) else None

    def target(self, at: i64) -> i64:
        return _target(self.rows[at])

    def is_open(self, pos: Position, code: i64, at: i64, left: i64) -> bool:
        """Whether a piece can make a row's move. The square `left`, if any, counts as empty."""
        row = self.rows[at]
        target = _target(row)
        occupant = pos.code_at(target)
        if occupant == 0 or target == left:
            if not row & QUIET:
                return False
        elif not (row & CAPTURE and self._are_enemies(code, occupant)):
            return False
        for earlier in range(at - _before(row), at):
            passed = self.target(earlier)
            is_taken = pos.code_at(passed) != 0 and passed != left
            if passed != target and (is_taken or pos.blocked_at(passed)):
                return False
        return not pos.blocked_at(target)

    def _are_enemies(self, code: i64, other: i64) -> bool:
        return self.equipment.sides_by_code[code] != self.equipment.sides_by_code[other]

    def moves_to(self, piece: Piece, target: Square) -> list[Action]:
        """The piece's move to a square on an empty board: one, or one for each promotion."""
        key = piece.code * self.equipment.size + piece.square.index
        rows = range(self.starts[key], self.starts[key + 1])
        moves = [self.actions[row] for row in rows if _target(self.rows[row]) == target.index]
        return list(dict.fromkeys(moves))

    def _add_piece(self, piece: Piece) -> None:
        rays = rays_of(self.equipment, piece)
        for number, ray in enumerate(rays):
            entries = [
                (action, target.index, ray.mode & ~_covered(rays[:number], ray, distance))
                for distance, target in enumerate(ray.squares)
                for action in self._moves(piece, target)
            ]
            for before, (action, index, mode) in enumerate(entries):
                # A taken square ends the ray, unless another promotion on it comes next.
                same_next = before + 1 < len(entries) and entries[before + 1][1] == index
                skip = 1 if same_next else len(entries) - before
                self.actions = append(self.actions, action)
                self.rows = append(self.rows, _row(mode, index, before, skip))
        count = len(self.actions) - self.starts[len(self.starts) - 1]
        self.row_counts = append(self.row_counts, count)
        self.most_rows[piece.code] = max(self.most_rows[piece.code], count)
        self.starts = append(self.starts, len(self.actions))

    def _moves(self, piece: Piece, target: Square) -> list[Action]:
        top_row = target.board_height - 1
        promotions = self.equipment.kinds[piece.sort].promotes_to
        if not promotions or target.row != (0 if piece.seat % 2 == 1 else top_row):
            plain = Action("move", target, piece=piece)
            plain.from_index, plain.to_index = piece.square.index, target.index
            return [plain.sealed()]
        moves: list[Action] = []
        for name in promotions:
            sort = self.equipment.sort(name)
            kind = self.equipment.kind_names[sort]
            letter = self.equipment.kinds[sort].letter_of(0)
            notation = f"{piece.square.name}-{target.name}={letter}"
            effects = [Move(piece.square, target), Change(target, kind)]
            move = Action(
                "move", target, piece=piece, value=kind, effects=effects, notation=notation
            )
            moves.append(move.sealed())
        return moves


def move_table(equipment: Equipment) -> MoveTable:
    """The equipment's one table."""
    return equipment.derived(_built)


def _built(equipment: Equipment) -> MoveTable:
    table = MoveTable(equipment)
    for code in range(1, equipment.codes):
        for index in range(equipment.size):
            table._add_piece(equipment.piece(code, index))
    return table


def _covered(earlier: list[Ray], ray: Ray, distance: int) -> i64:
    """The modes in which an earlier ray reaches the same square whenever this one does."""
    target = ray.squares[distance]
    modes: i64 = 0
    for other in earlier:
        for reach, square in enumerate(other.squares):
            if square is target and all(s in ray.squares[:distance] for s in other.squares[:reach]):
                modes |= other.mode
    return modes
