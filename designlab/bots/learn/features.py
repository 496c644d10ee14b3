# mypyc: compiled
"""What a seat sees, as one row of integers, and the network's inputs that are drawn from it.

A feature is built from plain data, so a saved model does not depend on how it was designed.
"""

from __future__ import annotations

from typing import Any, Final, TypeAlias

from librt.vecs import vec
from mypy_extensions import i64

# The first two slots of what is seen: which step waits for whom, and whose seat it is.
SITUATION: Final = 0
SEAT: Final = 1
ANY: Final = -1
_FARTHEST: Final = 8
_CLOSE: Final = 4
# A sum remembers what each slot adds at the values below this.
_SMALL: Final = 16
# A vec that plain Python passes in. Declared as one, mypyc's wrapper would never free it.
Boxed: TypeAlias = Any


class Gather:
    """Adds cells into slots. An entry is a slot, a cell, and the value that a zero cell means."""

    def __init__(self, blank: list[int], entries: list[tuple[int, int, int]]) -> None:
        self.blank = vec[i64](blank)
        self.entries = vec[i64]([number for entry in entries for number in entry])

    def read(self, given: Boxed) -> vec[i64]:
        cells: vec[i64] = given
        seen, entries = self.blank[:], self.entries
        for at in range(0, len(entries), 3):
            seen[entries[at]] += cells[entries[at + 1]] ^ entries[at + 2]
        return seen


def recode(given: Boxed, first: i64, size: i64, table: Boxed) -> None:
    seen: vec[i64] = given
    codes: vec[i64] = table
    for slot in range(first, first + size):
        seen[slot] = codes[seen[slot]]


def mark_holders(given: Boxed, first: i64, size: i64, owners: i64) -> None:
    """After a row of counts for each owner, write which has most on each place, from 1."""
    seen: vec[i64] = given
    for place in range(size):
        most: i64 = 0
        for owner in range(owners):
            count = seen[first + owner * size + place]
            if count > most:
                most = count
                seen[first + owners * size + place] = owner + 1


def mirrored(given: Boxed, table: Boxed) -> vec[i64]:
    seen: vec[i64] = given
    sources: vec[i64] = table
    image = seen[:]
    for slot in range(len(sources)):
        image[slot] = seen[sources[slot]]
    return image


class Inputs:
    """A long row of numbers, of which the few that are `active` are not zero."""

    def __init__(self, size: i64) -> None:
        self.size = size
        self.values = vec[float]([0.0] * size)
        self.is_active = vec[i64]([0] * size)
        self.active = vec[i64]([0] * size)
        self.count: i64 = 0

    def add(self, index: i64, amount: float) -> None:
        if self.is_active[index] == 0:
            self.active[self.count] = index
            self.count += 1
            self.is_active[index] = 1
            self.values[index] = amount
        else:
            self.values[index] += amount

    def put(self, index: i64, amount: float) -> None:
        """As `add`, for an index that comes only once."""
        self.active[self.count] = index
        self.count += 1
        self.values[index] = amount

    def clear(self) -> None:
        for at in range(self.count):
            self.is_active[self.active[at]] = 0
        self.count = 0

    def squared_length(self) -> float:
        total = 0.0
        for at in range(self.count):
            value = self.values[self.active[at]]
            total += value * value
        return total


class Encoder:
    """It has `size` inputs from `first` on, and `patterns` more that skip the hidden layer."""

    def __init__(self, size: i64, patterns: i64) -> None:
        self.size = size
        self.patterns = patterns
        self.first: i64 = 0
        self.first_pattern: i64 = 0

    def encode(self, seen: vec[i64], inputs: Inputs, patterns: Inputs) -> None:
        raise NotImplementedError


class Sum:
    """Of some slots, each weighted and then raised to a power. Power 0 counts those not zero.

    gates: for each slot, another that must hold `gate`, or with ANY, anything but zero.
    """

    def __init__(self, slots: Any, weights: Any, power: i64, gates: Any, gate: i64) -> None:
        self.slots = vec[i64](slots)
        self.weights = vec[float]([float(w) for w in weights or [1] * len(slots)])
        self.power = power
        self.gates = vec[i64](gates)
        self.gate = gate
        self.terms = vec[float]([0.0] * (_SMALL * len(slots)))

    def of_each(self, rows: list[vec[i64]]) -> list[float]:
        return [self.of(seen) for seen in rows]

    def of(self, seen: vec[i64]) -> float:
        total, slots, gates, terms = 0.0, self.slots, self.gates, self.terms
        for at in range(len(slots)):
            value = seen[slots[at]]
            if value == 0:
                continue
            if len(gates) > 0:
                gate = seen[gates[at]]
                if gate == 0 or (self.gate != ANY and gate != self.gate):
                    continue
            if value < 0 or value >= _SMALL:
                total += self._term(at, value)
                continue
            if terms[at * _SMALL + value] == 0.0:
                terms[at * _SMALL + value] = self._term(at, value)
            total += terms[at * _SMALL + value]
        return total

    def _term(self, at: i64, value: i64) -> float:
        term, base = 1.0, float(value) * self.weights[at]
        for _ in range(self.power):
            term *= base
        return term


class Amount(Encoder):
    """A sum, scaled, and shared between the two nearest of some knots from `low` to `high`.

    gain: what one more adds to the scaled input.
    is_sparse: at `centre`, where it mostly is, it gives no input at all.
    """

    def __init__(
        self,
        total: Any,
        low: float,
        high: float,
        centre: float,
        gain: float,
        is_sparse: bool,
        knots: i64,
    ) -> None:
        super().__init__(1 + knots, 0)
        self.sum = Sum(total[0], total[1], total[2], total[3], total[4])
        self.low = low
        self.scale = 1.0 / (high - low)
        self.centre = centre
        self.gain = gain
        self.is_sparse = is_sparse
        self.knots = knots
        self.last_knot = float(knots - 1)

    def encode(self, seen: vec[i64], inputs: Inputs, patterns: Inputs) -> None:
        value = self.sum.of(seen)
        if self.is_sparse and value == self.centre:
            return
        inputs.put(self.first, _within((value - self.centre) * self.gain, -12.0, 12.0))
        if self.knots > 0:
            along = _within((value - self.low) * self.scale, 0.0, 1.0) * self.last_knot
            knot: i64 = 0
            while along > 0.999:
                along -= 1.0
                knot += 1
            inputs.put(self.first + 1 + knot, 1.0 - along)
            if along > 0.001:
                inputs.put(self.first + 2 + knot, along)


def _within(value: float, low: float, high: float) -> float:
    if value < low:
        return low
    if value > high:
        return high
    return value


def _index_of(value: i64, values: vec[i64]) -> i64:
    """0 for a value that is not listed."""
    if 0 <= value < len(values) and values[value] == value:
        return value
    for index in range(len(values)):
        if values[index] == value:
            return index
    return 0


class Categories(Encoder):
    """Which of some values each slot holds, or with `is_pooled`, how many hold each.

    The first value gives no input. gates: slots with a code below `codes`, to pool by.
    """

    def __init__(self, slots: Any, values: Any, is_pooled: bool, gates: Any, codes: i64) -> None:
        self.slots = vec[i64](slots)
        self.values = vec[i64](values)
        self.is_pooled = is_pooled
        self.gates = vec[i64](gates)
        super().__init__(len(values) * (int(codes) if is_pooled else len(slots)), 0)

    def encode(self, seen: vec[i64], inputs: Inputs, patterns: Inputs) -> None:
        values = self.values
        for at in range(len(self.slots)):
            index = _index_of(seen[self.slots[at]], values)
            if index == 0:
                continue
            if not self.is_pooled:
                inputs.put(self.first + at * len(values) + index, 1.0)
            elif len(self.gates) == 0:
                inputs.add(self.first + index, 0.4)
            elif seen[self.gates[at]] != 0:
                inputs.add(self.first + seen[self.gates[at]] * len(values) + index, 0.5)


class Tuples(Encoder):
    """What stands on each of some short rows of places, by where it is and wherever it is.

    states: what each of `values` counts as. rows: each one's shape, and then its places.
    Shape 0 is a block. A line that holds only one state is counted, and so is its last gap.
    """

    def __init__(
        self, first: i64, places: i64, values: Any, states: Any, rows: Any, seats: i64
    ) -> None:
        self.first_slot = first
        self.values = vec[i64](values)
        self.states = vec[i64](states)
        self.board = vec[i64]([0] * places)
        self.rows = vec[i64]([number for row in rows for number in row])
        self.width: i64 = len(rows[0])
        self.base: i64 = max(states) + 1
        self.ways: i64 = 1
        for _ in range(self.width - 1):
            self.ways *= self.base
        self.shapes: i64 = max([row[0] for row in rows]) + 1
        self.shared: i64 = self.shapes + 2 * seats
        self.is_open = vec[i64]([int(self._is_open_line(way)) for way in range(self.ways)])
        super().__init__(self.base * (self.width + places), (self.shared + len(rows)) * self.ways)

    def _is_open_line(self, way: i64) -> bool:
        held: list[int] = []
        while way > 0:
            if way % self.base > 0:
                held.append(way % self.base)
            way //= self.base
        return self.width > 3 and len(held) > 1 and len(set(held)) == 1

    def encode(self, seen: vec[i64], inputs: Inputs, patterns: Inputs) -> None:
        board, rows, ways, base = self.board, self.rows, self.ways, self.base
        for place in range(len(board)):
            board[place] = self.states[_index_of(seen[self.first_slot + place], self.values)]
        by_seat = self.first_pattern + (self.shapes + 2 * seen[SEAT]) * ways
        own = self.first_pattern + self.shared * ways
        at: i64 = 0
        while at < len(rows):
            way: i64 = 0
            for offset in range(1, self.width):
                way = way * base + board[rows[at + offset]]
            if way != 0:
                patterns.put(own + way, 1.0)
                patterns.add(self.first_pattern + rows[at] * ways + way, 0.5)
                if rows[at] == 0:
                    patterns.add(by_seat + way, 0.5)
                else:
                    patterns.add(by_seat + ways + way, 0.5)
                    if self.is_open[way] != 0:
                        self._count_open_line(at, inputs)
            own += ways
            at += self.width

    def _count_open_line(self, at: i64, inputs: Inputs) -> None:
        state: i64 = 0
        count: i64 = 0
        gap: i64 = 0
        for offset in range(1, self.width):
            own = self.board[self.rows[at + offset]]
            if own == 0:
                gap = self.rows[at + offset]
            else:
                state = own
                count += 1
        first = self.first + state * (self.width + len(self.board))
        if count == self.width - 2:
            inputs.add(first + count, 1.0)
            inputs.add(first + self.width + gap, 1.0)
        else:
            inputs.add(first + count, 0.4)


class Nearness(Encoder):
    """How far each thing in one row is from the nearest target in another, and which are close.

    sides, target_sides: by code. A target is on another side. Any higher code counts as the last.
    distances: a digit for each two places.
    """

    def __init__(
        self, first: i64, second: i64, sides: Any, target_sides: Any, distances: Any, seats: i64
    ) -> None:
        self.first_slot = first
        self.second_slot = second
        self.sides = vec[i64](sides)
        self.target_sides = vec[i64](target_sides)
        self.distances = vec[i64]([int(digit) for row in distances for digit in row])
        self.places = vec[i64]([0] * len(distances))
        self.codes = vec[i64]([0] * len(distances))
        pairs: i64 = len(sides) * len(target_sides)
        super().__init__(len(self.sides) * (_FARTHEST + 1), seats * pairs * (_CLOSE + 1))

    def encode(self, seen: vec[i64], inputs: Inputs, patterns: Inputs) -> None:
        places, codes, sides, target_sides = self.places, self.codes, self.sides, self.target_sides
        count: i64 = 0
        for place in range(len(places)):
            code = seen[self.second_slot + place]
            if code < 0 or code >= len(target_sides):
                code = len(target_sides) - 1
            if code != 0:
                places[count] = place
                codes[count] = code
                count += 1
        for place in range(len(places)):
            code = seen[self.first_slot + place]
            if code == 0:
                continue
            pairs = (seen[SEAT] * len(sides) + code) * len(target_sides)
            nearest: i64 = _FARTHEST
            for at in range(count):
                if target_sides[codes[at]] != sides[code]:
                    distance = self.distances[place * len(places) + places[at]]
                    if distance < nearest:
                        nearest = distance
                    if distance <= _CLOSE:
                        pair = (pairs + codes[at]) * (_CLOSE + 1) + distance
                        patterns.add(self.first_pattern + pair, 0.5)
            inputs.add(self.first + code * (_FARTHEST + 1) + nearest, 0.5)


def feature_of(data: Any) -> Encoder:
    """From its name and arguments."""
    kinds: dict[str, Any] = {
        "number": Amount,
        "categories": Categories,
        "tuples": Tuples,
        "nearness": Nearness,
    }
    feature: Encoder = kinds[data[0]](*data[1:])
    return feature
