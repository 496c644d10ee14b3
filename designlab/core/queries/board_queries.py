# mypyc: compiled
"""The loops over the board behind `pos.empty_squares`, `lines`, `connects` and the like."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from librt.vecs import append, vec
from mypy_extensions import i64

from designlab.core.engine.bits import bit_of, first_place, without_first, word_of
from designlab.core.engine.equipment import Piece, Place
from designlab.core.queries.board_tables import Lines

if TYPE_CHECKING:
    from designlab.core.engine.equipment import Equipment
    from designlab.core.engine.position import Occupancy


def empty_indexes(pos: Occupancy) -> vec[i64]:
    """The places that are neither taken nor blocked, in order."""
    found = vec[i64](capacity=pos.size)
    for word in range(pos.words):
        members = _empty(pos, word)
        while members != 0:
            found = append(found, first_place(word, members))
            members = without_first(members)
    return found


def _empty(pos: Occupancy, word: i64) -> i64:
    count = pos.size - (word << 5)
    if count > 32:
        count = 32
    members = ((1 << count) - 1) & ~pos.occupied(word)
    if pos.ruleset.walls != 0:
        for index in range(word << 5, (word << 5) + count):
            if pos.blocked_at(index):
                members &= ~bit_of(index)
    return members


def empty_squares(pos: Occupancy, beside: object) -> list[Place]:
    equipment = pos.equipment
    if beside is None:
        return [equipment.place_at(index) for index in empty_indexes(pos)]
    links, held = equipment._tables.neighbours(equipment), _held_by(pos, equipment.side(beside))
    found: list[Place] = []
    for index in empty_indexes(pos):
        for pair in range(links[index], links[index + 1], 2):
            if held[links[pair]] & links[pair + 1] != 0:
                found.append(equipment.place_at(index))
                break
    return found


def _held_by(pos: Occupancy, side: i64) -> vec[i64]:
    held = vec[i64]([0] * pos.words)
    for seat in range(pos.equipment.owner_count):
        if pos.equipment.sides.of_seat[seat] == side:
            for word in range(pos.words):
                held[word] |= pos.held(seat, word)
    return held


def _side_at(pos: Occupancy, index: i64) -> i64:
    """It is -1 for an empty place."""
    return pos.equipment.sides_by_code[pos.code_at(index)]


def _piece_at(pos: Occupancy, index: i64) -> Piece:
    return pos.equipment.piece(pos.code_at(index), index)


def _as_places(given: Any) -> list[Any]:
    """One place, or any collection of them."""
    if type(given) is list:
        return given
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def pieces_on(pos: Occupancy, seat: i64, sort: i64, places: object) -> list[Piece]:
    """`seat` and `sort` are -1 for any."""
    found: list[Piece] = []
    for place in _as_places(places):
        piece = None if place is None else pos.at(pos.equipment.index(place))
        if piece is not None and (seat < 0 or piece.seat == seat):  # noqa: SIM102
            if sort < 0 or piece.sort == sort:
                found.append(piece)
    if len(found) < 2:
        return found
    indexes: set[int] = {piece.square.index for piece in found}
    return [_piece_at(pos, index) for index in sorted(indexes)]


def flanked(pos: Occupancy, start: i64, side: i64) -> list[list[Piece]]:
    onward = pos.equipment._tables.onward(pos.equipment)
    ways: i64 = len(onward) // pos.size
    runs: list[list[Piece]] = []
    for way in range(ways):
        first = onward[start * ways + way]
        end = first
        while end >= 0 and pos.code_at(end) != 0 and _side_at(pos, end) != side:
            end = onward[end * ways + way]
        if end >= 0 and end != first and pos.code_at(end) != 0:
            run: list[Piece] = []
            while first != end:
                run.append(_piece_at(pos, first))
                first = onward[first * ways + way]
            runs.append(run)
    return runs


def lines(pos: Occupancy, length: i64, side: i64) -> list[list[Piece]]:
    """`side` is -1 for any."""
    table = pos.equipment._tables.lines(pos.equipment, length)
    found: list[list[Piece]] = []
    if not _may_have_line(pos, table):
        return found
    members = table.members
    start: i64 = 0
    while start < len(members):
        holder = _side_at(pos, members[start])
        at, end = start + 1, start + length
        if holder >= 0 and (side < 0 or holder == side):
            while at < end and _side_at(pos, members[at]) == holder:
                at += 1
            if at == end:
                found.append([_piece_at(pos, members[each]) for each in range(start, end)])
        start = end
    return found


def _may_have_line(pos: Occupancy, table: Lines) -> bool:
    """It spares a look at each line, unless team-mates' pieces may make one together."""
    equipment, shapes = pos.equipment, table.shapes
    if equipment.sides.count < equipment.seats:
        return True
    for seat in range(equipment.owner_count):
        at: i64 = 0
        while at < len(shapes):
            word, end = shapes[at], at + table.length + 1
            firsts = pos.held(seat, word) & shapes[at + 1]
            at += 2
            while firsts != 0 and at < end:
                firsts &= _held_from(pos, seat, (word << 5) + shapes[at])
                at += 1
            if firsts != 0:
                return True
            at = end
    return False


def _held_from(pos: Occupancy, seat: i64, index: i64) -> i64:
    """A word's worth of a player's places that starts at any index."""
    word, shift = word_of(index), index & 31
    members = pos.held(seat, word) >> shift
    if word + 1 < pos.words:
        members |= (pos.held(seat, word + 1) & ((1 << shift) - 1)) << (32 - shift)
    return members


def connects(pos: Occupancy, side: i64, these: object, those: object) -> bool:
    reached, goals = _held_among(pos, side, these), _held_among(pos, side, those)
    if len(reached) == 0 or len(goals) == 0:
        return False
    left = _held_by(pos, side)
    _spread(pos.equipment, reached, left, pos.size)
    for index in goals:  # noqa: SIM110 (mypyc would box each index)
        if left[word_of(index)] & bit_of(index) == 0:
            return True
    return False


def _held_among(pos: Occupancy, side: i64, places: object) -> vec[i64]:
    held = vec[i64]()
    for place in _as_places(places):
        if place is not None:
            index = pos.equipment.index(place)
            if _side_at(pos, index) == side:
                if len(held) == 0:
                    held = vec[i64](capacity=32)
                held = append(held, index)
    return held


def reachable(pos: Occupancy, start: i64, steps: i64) -> list[Place]:
    left = vec[i64]([_empty(pos, word) for word in range(pos.words)])
    _spread(pos.equipment, vec[i64]([start]), left, steps)
    found: list[Place] = []
    for index in empty_indexes(pos):
        if index != start and left[word_of(index)] & bit_of(index) == 0:
            found.append(pos.equipment.place_at(index))
    return found


def _spread(equipment: Equipment, reached: vec[i64], left: vec[i64], steps: i64) -> None:
    """Strike from the set `left` these places, and all that so many steps within it lead to."""
    links = equipment._tables.adjacent(equipment)
    for index in reached:
        left[word_of(index)] &= ~bit_of(index)
    done: i64 = 0
    while steps > 0 and done < len(reached):
        steps -= 1
        end: i64 = len(reached)
        while done < end:
            index = reached[done]
            done += 1
            for pair in range(links[index], links[index + 1], 2):
                word = links[pair]
                members = left[word] & links[pair + 1]
                left[word] ^= members
                while members != 0:
                    reached = append(reached, first_place(word, members))
                    members = without_first(members)
