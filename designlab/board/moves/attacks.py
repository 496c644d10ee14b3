# mypyc: compiled
"""Which squares are attacked. It follows from movement and terrain, not from legal moves."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, cast

from librt.vecs import append, vec
from mypy_extensions import i64

from designlab.board.moves.rays import CAPTURE, rays_of
from designlab.board.squares import Square
from designlab.core.engine.bits import bit_of, first_place, without_first, word_of
from designlab.core.engine.position import Position

if TYPE_CHECKING:
    from designlab.core.engine.equipment import Equipment

# For one attacked square: by direction, the set of codes that attack it from each distance.
_Lines = dict[tuple[int, int], list[int]]
_NOBODY: Final = -1
_SEVERAL: Final = -2


class Attacks:
    """The lines that lead to each square, with a row for every square along them.

    Only the rows on which an enemy piece stands are looked at.
    """

    def __init__(self, equipment: Equipment) -> None:
        targets = equipment.owner_count * equipment.size
        # By defender and target: the set of squares on its lines, and a row for each of those.
        self.sources: vec[i64] = vec[i64]([0] * (targets * equipment.words))
        self.rows: vec[i64] = vec[i64]([-1] * (targets * equipment.size))
        # By row: its square, its line's first row, and another line's row for that square, or -1.
        self.squares: vec[i64] = vec[i64]()
        self.line_starts: vec[i64] = vec[i64]()
        self.other_rows: vec[i64] = vec[i64]()
        # Bit n is set if the piece with code n attacks from that row's square.
        self.attackers: vec[i64] = vec[i64]()

    def threatened(self, pos: Position, index: i64, seat: i64) -> bool:
        """Whether any enemy piece attacks a square that this seat's piece would hold."""
        return self._attacker(pos, index, seat, -1, -1, -1) >= 0

    def threatened_after(self, pos: Position, index: i64, seat: i64, left: i64, taken: i64) -> bool:
        """The same, once a piece of this seat has left one square and taken another."""
        return self._attacker(pos, index, seat, -1, left, taken) >= 0

    def threat(self, pos: Position, index: i64, seat: i64, through: i64) -> i64:
        """The square of an attacker, or -1. Unless `through` is -1, its line must cross that."""
        return self._attacker(pos, index, seat, through, -1, -1)

    def only_shield(self, pos: Position, index: i64, seat: i64) -> i64:
        """The one square whose piece, by leaving, might expose this seat's. Terrain is ignored.

        It is that square itself if there is none, and -1 if there are several or it is attacked.
        """
        shield, target = index, seat * pos.size + index
        for word in range(pos.words):
            enemies = pos.held_by_enemies(seat, word) & self.sources[target * pos.words + word]
            while enemies != 0:
                source = first_place(word, enemies)
                enemies = without_first(enemies)
                row = self.rows[target * pos.size + source]
                while row >= 0:
                    if (self.attackers[row] >> pos.code_at(source)) & 1 != 0:
                        between = self._alone_between(pos, row)
                        if between == _NOBODY or (between >= 0 and shield != index):
                            return -1
                        if between >= 0:
                            shield = between
                    row = self.other_rows[row]
        return shield

    def _alone_between(self, pos: Position, row: i64) -> i64:
        """The square of the one piece between a row's square and its line's target."""
        found: i64 = _NOBODY
        for between in range(self.line_starts[row], row):
            if pos.code_at(self.squares[between]) != 0:
                if found != _NOBODY:
                    return _SEVERAL
                found = self.squares[between]
        return found

    def _attacker(
        self, pos: Position, index: i64, seat: i64, through: i64, left: i64, taken: i64
    ) -> i64:
        if pos.blocked_at(index):
            return -1
        target = seat * pos.size + index
        for word in range(pos.words):
            enemies = pos.held_by_enemies(seat, word) & self.sources[target * pos.words + word]
            while enemies != 0:
                source = first_place(word, enemies)
                enemies = without_first(enemies)
                code = pos.code_at(source)
                row = self.rows[target * pos.size + source]
                while row >= 0:
                    reaches = (self.attackers[row] >> code) & 1 != 0 and source != taken
                    if reaches and self._is_open(pos, row, through, left, taken):
                        return source
                    row = self.other_rows[row]
        return -1

    def _is_open(self, pos: Position, row: i64, through: i64, left: i64, taken: i64) -> bool:
        """Whether nothing stands between a row's square and its line's target."""
        crossed = through < 0
        for between in range(self.line_starts[row], row):
            square = self.squares[between]
            if square == taken or (square != left and pos.code_at(square) != 0):
                return False
            if pos.blocked_at(square):
                return False
            crossed = crossed or square == through
        return crossed


def _add_lines(
    table: Attacks, equipment: Equipment, seat: i64, square: Square, lines: _Lines
) -> None:
    target = seat * equipment.size + square.index
    for (right, up), codes_by_distance in lines.items():
        start: i64 = len(table.squares)
        for distance, codes in enumerate(codes_by_distance, 1):
            source = square.shifted(-right * distance, -up * distance)
            assert source is not None
            pair = target * equipment.size + source.index
            table.other_rows = append(table.other_rows, table.rows[pair])
            table.rows[pair] = len(table.squares)
            table.squares = append(table.squares, source.index)
            table.line_starts = append(table.line_starts, start)
            table.attackers = append(table.attackers, codes)
            table.sources[target * equipment.words + word_of(source.index)] |= bit_of(source.index)


def attacks(equipment: Equipment) -> Attacks:
    """The equipment's one table."""
    return equipment.derived(_built)


def _built(equipment: Equipment) -> Attacks:
    table = Attacks(equipment)
    for seat in range(equipment.owner_count):
        for index, lines in enumerate(_lines_against(equipment, seat)):
            _add_lines(table, equipment, seat, cast(Square, equipment.places[index]), lines)
    return table


def _lines_against(equipment: Equipment, seat: i64) -> list[_Lines]:
    by_target: list[_Lines] = [{} for _ in equipment.places]
    for code in range(1, equipment.codes):
        for index in range(equipment.size):
            piece = equipment.piece(code, index)
            if not equipment.sides.are_enemies(piece.seat, seat):
                break
            for ray in rays_of(equipment, piece):
                if ray.mode & CAPTURE:
                    for distance, target in enumerate(ray.squares):
                        line = by_target[target.index].setdefault(ray.direction, [])
                        line.extend([0] * (distance + 1 - len(line)))
                        line[distance] |= 1 << int(code)
    return by_target
