"""Secrets that can be dealt again: some values, and the cells among which they may lie."""

from __future__ import annotations

import math
from collections import Counter
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator, Sequence

    from designlab.core.engine.position import Position
    from designlab.core.engine.randomness import Stream

# A slot is some cells whose values stay together, such as a piece's kind and its wounds.
_Slot = tuple[int, ...]
_Values = tuple[int, ...]


@dataclass(frozen=True)
class Shuffle:
    """Values that may fill the slots in any order. Each order is given as {cell: value}.

    seat: whose set-up this is, or None. fixed: slots whose values have become known.
    """

    slots: tuple[_Slot, ...]
    values: tuple[_Values, ...]
    seat: int | None = None
    fixed: tuple[tuple[_Slot, _Values], ...] = ()

    @property
    def size(self) -> int:
        repeats = math.prod(map(math.factorial, Counter(self.values).values()))
        return math.factorial(len(self.values)) // repeats

    def pinned(self, pins: dict[int, int]) -> Shuffle:
        """The same, where the first cells of some slots are known to hold these values."""
        slots, values, fixed = list(self.slots), list(self.values), list(self.fixed)
        for slot in self.slots:
            fitting = {each for each in values if each[0] == pins.get(slot[0])}
            if len(fitting) == 1:
                fixed.append((slot, fitting.pop()))
                slots.remove(slot)
                values.remove(fixed[-1][1])
        return Shuffle(tuple(slots), tuple(values), self.seat, tuple(fixed))

    def every(self) -> Iterator[dict[int, int]]:
        """Each distinct order, in lexicographic order."""
        order = list(self.values)
        while True:
            yield self._filled(order)
            pivot = len(order) - 2
            while pivot >= 0 and order[pivot] >= order[pivot + 1]:
                pivot -= 1
            if pivot < 0:
                return
            swap = len(order) - 1
            while order[swap] <= order[pivot]:
                swap -= 1
            order[pivot], order[swap] = order[swap], order[pivot]
            order[pivot + 1 :] = reversed(order[pivot + 1 :])

    def drawn(self, stream: Stream) -> dict[int, int]:
        order = list(self.values)
        for index in range(len(order) - 1, 0, -1):
            other = stream.below(index + 1)
            order[index], order[other] = order[other], order[index]
        return self._filled(order)

    def _filled(self, order: Sequence[_Values]) -> dict[int, int]:
        pairs = [*zip(self.slots, order, strict=True), *self.fixed]
        return {cell: values[i] for slot, values in pairs for i, cell in enumerate(slot)}


@dataclass(frozen=True)
class CardShuffle(Shuffle):
    """Each value is a card's index. `cells` gives what the piles hold if they lie in an order."""

    cells: Callable[[list[int]], dict[int, int]] | None = None

    def pinned(self, pins: dict[int, int]) -> Shuffle:
        return self

    def _filled(self, order: Sequence[_Values]) -> dict[int, int]:
        assert self.cells is not None
        return self.cells([index for (index,) in order])


def shuffle_of(
    pos: Position, rows: list[int], indexes: Iterable[int], seat: int | None = None
) -> Shuffle:
    """A shuffle of what lies at these indexes. A row is the first cell of a variable or a board."""
    slots = tuple(tuple(row + index for row in rows) for index in indexes)
    # Sorted, so that nothing remains of the true order.
    values = sorted(tuple(pos.cells[cell] for cell in slot) for slot in slots)
    return Shuffle(slots, tuple(values), seat)
