# mypyc: compiled
"""The loops over the board behind `pos.empty_squares`, `lines`, `connects` and the like."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from librt.vecs import vec
from mypy_extensions import i64

from designlab.core.engine.bits import (
    MOST_IN_ONE_NUMBER,
    bit_of,
    first_place,
    without_first,
    word_of,
)
from designlab.core.engine.equipment import Piece, Place
from designlab.core.queries.board_tables import MOST_SETS_KEPT, Lines

if TYPE_CHECKING:
    from designlab.core.engine.equipment import Equipment
    from designlab.core.engine.position import Occupancy


def empty_indexes(pos: Occupancy) -> vec[i64]:
    """The places that are neither taken nor blocked, in order."""
    indexes = vec[i64]([0] * pos.size)
    count: i64 = 0
    for word in range(pos.words):
        members = empty_in(pos, word)
        while members != 0:
            indexes[count] = first_place(word, members)
            count += 1
            members = without_first(members)
    return indexes[:count]


def empty_in(pos: Occupancy, word: i64) -> i64:
    """One word of the set of those places."""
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
    return vec[i64]([_word_held_by(pos, side, word) for word in range(pos.words)])


def _word_held_by(pos: Occupancy, side: i64, word: i64) -> i64:
    if pos.has_two_armies:
        return pos.held(side, word)
    members: i64 = 0
    for seat in range(pos.equipment.owner_count):
        if pos.equipment.sides.of_seat[seat] == side:
            members |= pos.held(seat, word)
    return members


def _side_at(pos: Occupancy, index: i64) -> i64:
    """It is -1 for an empty place."""
    return pos.equipment.sides_by_code[pos.code_at(index)]


def _piece_at(pos: Occupancy, index: i64) -> Piece:
    return pos.equipment.piece(pos.code_at(index), index)


def _as_set(pos: Occupancy, places: object) -> vec[i64]:
    return pos.equipment._tables.as_set(pos.equipment, places)


def pieces_on(pos: Occupancy, seat: i64, sort: i64, places: object) -> list[Piece]:
    """`seat` and `sort` are -1 for any."""
    wanted = _as_set(pos, places)
    found: list[Piece] = []
    for word in range(pos.words):
        members = wanted[word] & (pos.occupied(word) if seat < 0 else pos.held(seat, word))
        while members != 0:
            piece = _piece_at(pos, first_place(word, members))
            if sort < 0 or piece.sort == sort:
                found.append(piece)
            members = without_first(members)
    return found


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
    firsts = _possible_firsts(pos, table)
    if firsts == 0:
        return found
    members, lowest = table.members, table.lowest
    for number in range(len(lowest)):
        if (firsts >> lowest[number]) & 1 == 0:
            continue
        start = number * length
        holder = _side_at(pos, members[start])
        at, end = start + 1, start + length
        if holder >= 0 and (side < 0 or holder == side):
            while at < end and _side_at(pos, members[at]) == holder:
                at += 1
            if at == end:
                found.append([_piece_at(pos, members[each]) for each in range(start, end)])
    return found


def _possible_firsts(pos: Occupancy, table: Lines) -> i64:
    """The places that may be the lowest of a line, as one number. With -1, any may."""
    equipment = pos.equipment
    if equipment.sides.count < equipment.seats:
        return -1  # team-mates' pieces may make one together
    firsts: i64 = 0
    if pos.size <= MOST_IN_ONE_NUMBER:
        for seat in range(equipment.owner_count):
            held = _held_whole(pos, seat)
            if held != table.lineless[seat]:
                own = _firsts_among(held, table)
                if own == 0:
                    table.lineless[seat] = held
                firsts |= own
    elif _has_line(pos, table):
        firsts = -1
    return firsts


def _has_line(pos: Occupancy, table: Lines) -> bool:
    shapes = table.shapes
    for seat in range(pos.equipment.owner_count):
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


def _held_whole(pos: Occupancy, seat: i64) -> i64:
    if pos.words == 1:
        return pos.held(seat, 0)
    return pos.held(seat, 0) | pos.held(seat, 1) << 32


def _firsts_among(held: i64, table: Lines) -> i64:
    shapes = table.shapes
    found: i64 = 0
    at: i64 = 0
    while at < len(shapes):
        firsts, end = held & shapes[at + 1], at + table.length + 1
        for offset in range(at + 2, end):
            firsts &= held >> shapes[offset]
        found |= firsts
        at = end
    return found


def _held_from(pos: Occupancy, seat: i64, index: i64) -> i64:
    """A word's worth of a player's places that starts at any index."""
    word, shift = word_of(index), index & 31
    members = pos.held(seat, word) >> shift
    if word + 1 < pos.words:
        members |= (pos.held(seat, word + 1) & ((1 << shift) - 1)) << (32 - shift)
    return members


class Chain:
    """The pieces of a side that are joined to some places, as far as `connects` has followed them.

    A position keeps it, and it need only grow while none of those pieces leaves.
    """

    def __init__(self, pos: Occupancy, side: i64, these: object, those: object) -> None:
        self.side = side
        self.these = these
        self.those = those
        self.starts: Final = _as_set(pos, these)
        self.goals: Final = _as_set(pos, those)
        self.links: Final = pos.equipment._tables.adjacent(pos.equipment)
        # Its places, and then all that they touch.
        self.sets: Final = vec[i64]([0] * (2 * pos.words))
        self.earlier: Final[Chain | None] = pos.chains


def connects(pos: Occupancy, side: i64, these: object, those: object) -> bool:
    chain = pos.chains
    kept: i64 = 0
    while chain is not None:
        if chain.these is these and chain.those is those and chain.side == side:
            return _reaches_goal(pos, chain)
        chain, kept = chain.earlier, kept + 1
    new = Chain(pos, side, these, those)
    if type(these) is tuple and type(those) is tuple and kept < MOST_SETS_KEPT:
        pos.chains = new
    return _reaches_goal(pos, new)


def _reaches_goal(pos: Occupancy, chain: Chain) -> bool:
    sets, words, side = chain.sets, pos.words, chain.side
    lost: i64 = 0
    for each in range(words):
        lost |= sets[each] & ~_word_held_by(pos, side, each)
    if lost != 0:
        for each in range(2 * words):
            sets[each] = 0
    reached: i64 = 0
    word: i64 = 0
    while word < words:
        touched = chain.starts[word] | sets[words + word]
        new = _word_held_by(pos, side, word) & touched & ~sets[word]
        if new == 0:
            reached |= sets[word] & chain.goals[word]
            word += 1
            continue
        sets[word] |= new
        links, lowest = chain.links, word
        while new != 0:
            index = first_place(word, new)
            for pair in range(links[index], links[index + 1], 2):
                sets[words + links[pair]] |= links[pair + 1]
                if links[pair] < lowest:
                    lowest = links[pair]
            new = without_first(new)
        word = lowest
    return reached != 0


def reachable(pos: Occupancy, start: i64, steps: i64) -> list[Place]:
    sets = vec[i64]([0] * (3 * pos.words))
    for word in range(pos.words):
        sets[word] = empty_in(pos, word)
    sets[pos.words + word_of(start)] = bit_of(start)
    _spread(pos.equipment, sets, steps)
    found: list[Place] = []
    for index in empty_indexes(pos):
        if index != start and sets[word_of(index)] & bit_of(index) == 0:
            found.append(pos.equipment.place_at(index))
    return found


def _spread(equipment: Equipment, sets: vec[i64], steps: i64) -> None:
    """Strike from a set all that so many steps within it lead to.

    sets: that set, the places to start from, and room for those that they touch.
    """
    links, words = equipment._tables.adjacent(equipment), equipment.words
    for _ in range(steps):
        for word in range(words):
            members = sets[words + word]
            while members != 0:
                index = first_place(word, members)
                for pair in range(links[index], links[index + 1], 2):
                    sets[2 * words + links[pair]] |= links[pair + 1]
                members = without_first(members)
        any_new: i64 = 0
        for word in range(words):
            new = sets[word] & sets[2 * words + word]
            sets[word] ^= new
            sets[words + word] = new
            any_new |= new
        if any_new == 0:
            return
