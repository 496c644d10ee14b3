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


_SHIFTS: Final = _shifts_by_window()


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
