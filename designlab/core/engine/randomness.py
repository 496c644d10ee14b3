# mypyc: compiled
"""Random numbers that are the same on every machine, compiled or not.

Everything is masked to 63 bits, where wrapping machine integers and Python's own agree.
"""

from typing import Final

from mypy_extensions import i64

MASK: Final = 0x7FFF_FFFF_FFFF_FFFF
DRAW_RANGE: Final = 1 << 62
_GOLDEN: Final = 0x1E37_79B9_7F4A_7C15
_SPREAD_A: Final = 0x3F58_476D_1CE4_E5B9
_SPREAD_B: Final = 0x14D0_49BB_1331_11EB
_BOT_STREAM: Final = 0x2545_F491_4F6C_DD1D


def scramble(number: i64) -> i64:
    """A one-to-one mix of the bits, in the manner of SplitMix."""
    number = (number + _GOLDEN) & MASK
    number = ((number ^ (number >> 30)) * _SPREAD_A) & MASK
    number = ((number ^ (number >> 27)) * _SPREAD_B) & MASK
    return number ^ (number >> 31)


def draw(seed: i64, turn: i64, number: i64) -> i64:
    """The dice's value below DRAW_RANGE. No earlier draw affects it, so variants share dice."""
    return scramble(scramble(scramble(seed) + turn) + number) >> 1


class Stream:
    """A bot's random numbers, independent of the dice that have the same seed."""

    def __init__(self, seed: i64) -> None:
        self.state: i64 = scramble(seed ^ _BOT_STREAM)

    def draw(self) -> i64:
        """A number below DRAW_RANGE."""
        self.state = (self.state + _GOLDEN) & MASK
        return scramble(self.state) >> 1

    def below(self, limit: i64) -> i64:
        """A number from 0 to limit - 1, for a limit below 2**31."""
        return ((self.draw() >> 30) * limit) >> 32
