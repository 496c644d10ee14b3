# mypyc: compiled
"""Counting events, and the squares on which they happen, with no object made for each."""

from array import array
from struct import pack
from typing import Final

from librt.vecs import append, extend, vec
from mypy_extensions import i64

from designlab.core.engine.events import check_event_name

# What an entry's name means.
NOTED: Final = 0
REMOVAL: Final = 1
# A move, a placement or a change, which is mapped but not counted.
EFFECT: Final = 2
_MORE_ENTRIES: Final = vec[i64]([0] * 512)


class Tally:
    """The events of one game. Unless it `maps`, they need no square."""

    def __init__(self, maps: bool) -> None:
        self.maps = maps
        # The distinct events, each a name and what it means.
        self.names: vec[str] = vec[str](capacity=16)
        self.meanings: vec[i64] = vec[i64](capacity=16)
        self.numbers: dict[tuple[str, int], int] = {}
        # Pairs of an event's number and its square, or -1. Lowering `end` takes entries back.
        self.entries: vec[i64] = _MORE_ENTRIES[:]
        self.end: i64 = 0

    def add(self, name: str, meaning: i64, square: i64) -> None:
        number, end = self._number(name, meaning), self.end
        if end == len(self.entries):
            self.entries = extend(self.entries, _MORE_ENTRIES)
        self.entries[end] = number
        self.entries[end + 1] = square
        self.end = end + 2

    def counts(self) -> dict[str, int]:
        """Of each event that a rule noted, of "capture", and of "removed by <cause>"."""
        totals = vec[i64]([0] * len(self.names))
        for at in range(0, self.end, 2):
            totals[self.entries[at]] += 1
        counts: dict[str, int] = {}
        for number in range(len(totals)):
            if totals[number] > 0 and self.meanings[number] != EFFECT:
                name = self._label(number)
                counts[name] = counts.get(name, 0) + totals[number]
        return counts

    def squares(self) -> "dict[str, array[int]]":
        """For each event, the index of each square on which it happened, in order."""
        by_label: dict[str, list[int]] = {}
        lists = [by_label.setdefault(self._label(n), []) for n in range(len(self.names))]
        for at in range(0, self.end, 2):
            if self.entries[at + 1] >= 0:
                lists[self.entries[at]].append(self.entries[at + 1])
        return {label: _as_array(found) for label, found in by_label.items() if found}

    def _number(self, name: str, meaning: i64) -> i64:
        # A name is nearly always a literal, and so the very same object each time.
        names = self.names
        for number in range(len(names)):
            if names[number] is name and self.meanings[number] == meaning:
                return number
        return self._looked_up(name, meaning)

    def _looked_up(self, name: str, meaning: i64) -> i64:
        if meaning == NOTED:
            check_event_name(name)
        known = self.numbers.setdefault((name, meaning), len(self.names))
        if known == len(self.names):
            self.names = append(self.names, name)
            self.meanings = append(self.meanings, meaning)
        return known

    def _label(self, number: i64) -> str:
        name = self.names[number]
        is_removal = self.meanings[number] == REMOVAL
        return removal_name(name) if is_removal else name


def _as_array(indexes: list[int]) -> "array[int]":
    # An array reads bytes many times faster than it reads a list.
    return array("H", pack(f"{len(indexes)}H", *indexes))


def removal_name(cause: str) -> str:
    """The name under which a removal is counted."""
    return cause if cause == "capture" else f"removed by {cause}"
