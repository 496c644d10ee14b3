# mypyc: compiled
"""Sets of places as the bits of a few integers, called words, for a board of any size.

A word holds 32 places, so no arithmetic here overflows, and compiled code agrees with Python.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

# A set of so few places may also be held whole, and shifted.
MOST_IN_ONE_NUMBER: Final = 62
# A de Bruijn sequence: each of its 32 shifts has different bits 27 to 31.
_SEQUENCE: Final = 0x077C_B531


def _shifts_by_window() -> vec[i64]:
    shifts = vec[i64]([0] * 32)
    for shift in range(32):
        shifts[((_SEQUENCE << shift) >> 27) & 31] = shift
    return shifts


def _members_by_byte() -> vec[i64]:
    """Each byte's members, in four bits each, from the lowest up."""
    table = vec[i64]([0] * 256)
    for byte in range(256):
        for bit in range(7, -1, -1):
            if (byte >> bit) & 1 != 0:
                table[byte] = table[byte] << 4 | bit
    return table


_SHIFTS: Final = _shifts_by_window()
_MEMBERS: Final = _members_by_byte()
_EACH_BYTE: Final = 0x0101_0101
_TOP_BITS: Final = 0x8080_8080


def words_for(places: i64) -> i64:
    """How many words a set needs on a board with this many places."""
    return (places + 31) >> 5


def word_of(index: i64) -> i64:
    """Which word of a set holds a place."""
    return index >> 5


def bit_of(index: i64) -> i64:
    """The word in which only this place is set."""
    return 1 << (index & 31)


def first_place(word: i64, members: i64) -> i64:
    """The lowest index among the members, not 0, of a set's word with this number."""
    return (word << 5) + _SHIFTS[(((members & -members) * _SEQUENCE) >> 27) & 31]


def without_first(members: i64) -> i64:
    return members & (members - 1)


def count_of(members: i64) -> i64:
    return _running_counts(members) >> 24


def nth_place(word: i64, members: i64, number: i64) -> i64:
    """The index of the member that has so many below it. It has no branch to mispredict."""
    counts = _running_counts(members)
    bytes_passed = ((((number * _EACH_BYTE) | _TOP_BITS) - counts) & _TOP_BITS) >> 7
    shift = (((bytes_passed * _EACH_BYTE) >> 24) & 0xFF) << 3
    number -= ((counts << 8) >> shift) & 0xFF
    return (word << 5) + shift + ((_MEMBERS[(members >> shift) & 0xFF] >> (number << 2)) & 7)


def _running_counts(members: i64) -> i64:
    """In each byte, how many members that byte and the lower ones have."""
    twos = members - ((members >> 1) & 0x5555_5555)
    fours = (twos & 0x3333_3333) + ((twos >> 2) & 0x3333_3333)
    return (((fours + (fours >> 4)) & 0x0F0F_0F0F) * _EACH_BYTE) & 0xFFFF_FFFF
