"""A board's links and straight lines as flat lists of numbers, worked out once for the queries.

A set of places is written as pairs of a word's number and its bits. See `engine/bits.py`.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from designlab.core.engine.bits import MOST_IN_ONE_NUMBER, bit_of, word_of
from designlab.core.errors import DesignLabError

if TYPE_CHECKING:
    from designlab.core.engine.equipment import Equipment


def linked(equipment: Equipment, method: str) -> list[int]:
    """Where each place's pairs start and the last one's end, and then the pairs.

    method: "adjacent" or "neighbours".
    """
    starts: list[int] = []
    pairs: list[int] = []
    for place in equipment.places:
        starts.append(equipment.size + 1 + len(pairs))
        for pair in _as_words(other.index for other in getattr(place, method)()).items():
            pairs += pair
    return [*starts, equipment.size + 1 + len(pairs), *pairs]


def onward(equipment: Equipment) -> list[int]:
    """Place after place, the next one in each direction, or -1."""
    axes = _axes(equipment, "flanked")
    ways = [*axes, *((-right, -up) for right, up in axes)]
    squares: list[Any] = equipment.places
    return [getattr(square.shifted(*way), "index", -1) for square in squares for way in ways]


def straight_lines(equipment: Equipment, length: int) -> list[list[int]]:
    """Every line of so many touching places, in the order of their first ones."""
    axes, lines = _axes(equipment, "lines"), []
    squares: list[Any] = equipment.places
    for first in squares:
        for right, up in axes:
            line = [first]
            while len(line) < length and (ahead := line[-1].shifted(right, up)) is not None:
                line.append(ahead)
            if len(line) == length:
                lines.append([square.index for square in line])
    return lines


def shapes(lines: list[list[int]], size: int) -> list[int]:
    """Lines whose indexes lie equally far apart, so that one shift of bits tests them all.

    Each shape is a pair for its lines' lowest places, and then how far on each other place is.
    On a board that fits one number, that number stands for the word.
    """
    lowest: dict[tuple[int, ...], list[int]] = {}
    for first, *rest in map(sorted, lines):
        lowest.setdefault(tuple(index - first for index in rest), []).append(first)
    flat: list[int] = []
    for offsets, firsts in lowest.items():
        whole = {0: sum(1 << first for first in firsts)}
        for pair in (whole if size <= MOST_IN_ONE_NUMBER else _as_words(firsts)).items():
            flat += [*pair, *offsets]
    return flat


def _as_words(indexes: Iterable[int]) -> dict[int, int]:
    words: dict[int, int] = {}
    for index in indexes:
        words[word_of(index)] = words.get(word_of(index), 0) | bit_of(index)
    return words


def _axes(equipment: Equipment, query: str) -> tuple[tuple[int, int], ...]:
    axes: tuple[tuple[int, int], ...] = getattr(equipment.board, "axes", ())
    if not axes:
        raise DesignLabError(
            f"pos.{query}() looks along straight lines, which only a dl.Grid or dl.Hexes has. "
            "On any board, use pos.connects() or pos.reachable()."
        )
    return axes
