# mypyc: compiled
"""Deals that agree with every card that a viewer has seen, found without running a rule.

The viewer sees each move of a card from pile to pile, if not its face. A card's *track* is the
moves that it made. Two cards that lay in one pile can exchange tracks until they meet again, and
a chain of such exchanges, accepted by Metropolis's rule, visits the deals that fit.
"""

from __future__ import annotations

import math
from collections import Counter
from typing import Final

from mypy_extensions import i64

from designlab.core.cards.card_events import CardEvent
from designlab.core.cards.zone import Zone
from designlab.core.engine.position import Position
from designlab.core.engine.randomness import DRAW_RANGE, Stream

# How a move takes its card: by chance, by someone's choice, with the whole pile, or by the deal
# that a position with no past needs.
DRAWN: Final = 0
CHOSEN: Final = 1
SWEPT: Final = 2
DEALT: Final = 3
# A card of the wrong name counts for more faults than any number of cards in the wrong hand.
_WRONG_NAME: Final = 1 << 20
_MOST_SWEEPS: Final = 40


class CardMove:
    """`name` is the card's index, or -1 if it was not seen. `source` and `target` are heaps."""

    def __init__(self, source: i64, target: i64, name: i64, how: i64) -> None:
        self.source = source
        self.target = target
        self.name = name
        self.how = how


class CardMoves:
    """All that a viewer saw the cards do. A *heap* is some cards with no order among them.

    Each pile is a heap, and so is each card that lies in order in a hidden pile.
    groups: the piles among which the first position's unseen cards are dealt again.
    """

    def __init__(self, pos: Position, viewer: i64, groups: list[list[Zone]]) -> None:
        self.viewer = viewer
        self.groups = groups
        self.moves: list[CardMove] = []
        # The number of moves before each step, and after the last.
        self.times: list[int] = []
        # By card: its name, and the heap in which it starts.
        self.names: list[int] = []
        self.homes: list[int] = []
        # By heap: its pile, and its cards so far, with -1 for each whose name is not known.
        self.piles: list[Zone | None] = []
        self.contents: list[list[int]] = []
        zones = pos.dealer().zones
        self.heaps: dict[Zone, int] = {zone: self._heap(zone) for zone in zones}
        self.tops: dict[Zone, list[int]] = {zone: [] for zone in zones}
        # By name: the times at which a heap cannot have held it.
        self.bans: list[list[tuple[int, int]]] = [[] for _ in pos.dealer().deck.distinct]
        for group in groups:
            stock = self._heap(None)
            self._lay(stock, sorted([name for z in group for name in z.unknown(pos, viewer)]))
            for zone in group:
                self._begin(pos, zone, stock)
        for zone in zones:
            if not any(zone in group for group in groups):
                self._begin(pos, zone, -1)
        self.times.append(len(self.moves))

    def _heap(self, zone: Zone | None) -> int:
        self.piles.append(zone)
        self.contents.append([])
        return len(self.piles) - 1

    def _lay(self, heap: int, names: list[int]) -> None:
        self.names.extend(names)
        self.homes.extend([heap] * len(names))
        self.contents[heap].extend(names)

    def _begin(self, pos: Position, zone: Zone, stock: int) -> None:
        loose = zone.indexes(pos)
        known = zone.top_for(pos, self.viewer) if self._is_hidden(zone) else []
        for depth, name in enumerate(known):
            loose.remove(zone.index_at(pos, depth))
            self.tops[zone].append(self._heap(zone))
            if name < 0 <= stock:
                self._move(stock, self.tops[zone][-1], -1, DEALT)
            else:
                self._lay(self.tops[zone][-1], [zone.index_at(pos, depth)])
        if stock < 0:
            self._lay(self.heaps[zone], loose)
        for _ in range(0 if stock < 0 else len(loose)):
            self._move(stock, self.heaps[zone], -1, DEALT)

    def _is_hidden(self, zone: Zone) -> bool:
        return zone.seers & self.viewer == 0

    def _move(self, source: int, target: int, name: int, how: int) -> None:
        held = self.contents[source]
        if held:
            held.remove(name if name in held else held[0])
            self.contents[target].append(name)
            self.moves.append(CardMove(source, target, name, how))

    def _sweep(self, source: int, target: int) -> None:
        if source != target and self.contents[source]:
            self.contents[target].extend(self.contents[source])
            self.contents[source] = []
            self.moves.append(CardMove(source, target, -1, SWEPT))

    def _forget_order(self, zone: Zone) -> None:
        while self.tops[zone]:
            self._sweep(self.tops[zone].pop(), self.heaps[zone])

    def add_step(
        self, events: list[CardEvent], after: Position, bans: dict[Zone, set[int]]
    ) -> None:
        """`bans` has the cards that a pile cannot have held before the step."""
        for zone, banned in bans.items():
            for name in sorted(banned):
                self.bans[name].append((len(self.moves), self.heaps[zone]))
        for at, event in enumerate(events):
            if event.name == "shuffle":
                self._shuffle(event, after)
            elif event.count > 0:
                lot = events[at : at + event.count]
                names = [-1 if e.card is None else int(after.dealer().index(e.card)) for e in lot]
                self._add_lot(event, names, after)
        for zone in self.tops:
            if zone.listed(after) == 0:
                self._forget_order(zone)
        self.times.append(len(self.moves))

    def _shuffle(self, event: CardEvent, after: Position) -> None:
        zone, source, target = event.source, self.heaps[event.source], self.heaps[event.target]
        self._forget_order(event.target)
        if event.count == len(self.contents[source]) + len(self.tops[zone]):
            self._forget_order(zone)
            self._sweep(source, target)
        elif source != target:
            gone: list[int] = []
            if not self._is_hidden(zone):
                left = Counter(zone.indexes(after))
                gone = sorted((Counter(self.contents[source]) - left).elements())
            for name in gone if len(gone) == event.count else [-1] * event.count:
                self._move(source, target, name, CHOSEN)

    def _add_lot(self, event: CardEvent, names: list[int], after: Position) -> None:
        zone, to, tops = event.source, event.target, self.tops[event.source]
        source = self.heaps[zone]
        is_ordered = self._is_hidden(to) and (to.ordered or event.name == "put on top")
        if event.name == "peek":
            for depth, name in enumerate(names if self._is_hidden(zone) else []):
                if depth == len(tops):
                    tops.append(self._heap(zone))
                    self._move(source, tops[depth], name, DRAWN)
                elif name >= 0:
                    self._move(tops[depth], tops[depth], name, CHOSEN)
        elif event.name == "show":
            if names[0] >= 0 and not tops:
                aside = self._heap(zone)
                for name in names:
                    self._move(source, aside, name, CHOSEN)
                self._sweep(aside, source)
        elif event.name == "draw":
            self._move_one(tops.pop(0) if tops else source, to, names[0], is_ordered, True)
        elif (
            names[0] < 0
            and not is_ordered
            and not tops
            and len(names) == len(self.contents[source])
        ):
            self._sweep(source, self.heaps[to])
        else:
            for name in names:
                known = [top for top in tops if name >= 0 and self.contents[top] == [name]]
                is_on_top = len(tops) > zone.listed(after) or not self.contents[source]
                heap = (
                    (known or tops)[0] if tops and (is_on_top or (known and zone is to)) else source
                )
                if heap != source:
                    tops.remove(heap)
                self._move_one(heap, to, name, is_ordered, False)

    def _move_one(self, source: int, to: Zone, name: int, is_ordered: bool, is_drawn: bool) -> None:
        target = self.heaps[to]
        if is_ordered:
            target = self._heap(to)
            self.tops[to].insert(0, target)
        if is_drawn and source >= len(self.heaps) and name < 0:
            self._sweep(source, target)  # It lay on top, so chance has no say.
        else:
            self._move(source, target, name, DRAWN if is_drawn else CHOSEN)


class Tracks:
    """One deal, with all its cards' moves since.

    Where it has no `faults`, the chain's chance of it is in proportion to `log_density`.
    """

    def __init__(self, seen: CardMoves, tracks: list[list[int]]) -> None:
        self.seen = seen
        self.moves = seen.moves
        self.names = seen.names
        self.tracks = tracks
        self.copies: list[list[int]] = [[] for _ in seen.bans]
        for card, name in enumerate(self.names):
            self.copies[name].append(card)
        self.faults: i64 = 0
        # The chance of accepting one more fault. A few let the chain cross between deals that fit.
        self.leniency = 0.02
        # The cards whose names may still lie unseen. Most exchanges are tried among them.
        self.unseen: list[int] = []

    def copy(self) -> Tracks:
        twin = Tracks(self.seen, self.tracks.copy())
        twin.faults, twin.leniency, twin.unseen = self.faults, self.leniency, self.unseen
        return twin

    def heap(self, card: i64, time: i64) -> i64:
        """Where a card lay before the move with this number."""
        last: i64 = -1
        for number in self.tracks[card]:
            if number >= time:
                break
            last = number
        if last < 0:
            return self.seen.homes[card]
        return self.moves[last].target

    def count(self, zone: Zone | None, name: i64, time: i64) -> i64:
        count: i64 = 0
        for card in self.copies[name]:
            if self.seen.piles[self.heap(card, time)] is zone:
                count += 1
        return count

    def held(self, zone: Zone, time: i64) -> list[int]:
        """The names in a pile, with those that lie in order first."""
        heaps = [(int(self.heap(card, time)), name) for card, name in enumerate(self.names)]
        return [name for heap, name in sorted(heaps, reverse=True) if self.seen.piles[heap] is zone]

    def taken(self) -> list[int]:
        """The name that each move takes."""
        taken = [-1] * len(self.moves)
        for card, track in enumerate(self.tracks):
            for number in track:
                taken[number] = self.names[card]
        return taken

    def log_density(self) -> float:
        """A draw may have taken any copy, and cards that were chosen together came in any order."""
        taken, total, times = self.taken(), 0.0, self.seen.times
        for step in range(len(times) - 1):
            lots: dict[tuple[int, int], list[int]] = {}
            for number in range(times[step], times[step + 1]):
                move = self.moves[number]
                if move.how == DRAWN:
                    total += math.log(float(self._alike(taken[number], move.source, number)))
                elif move.how == CHOSEN and move.name < 0:
                    lot = lots.setdefault((move.source, move.target), [])
                    lot.append(taken[number])
                    total += math.log(len(lot) / lot.count(taken[number]))
        return total

    def _alike(self, name: i64, heap: i64, time: i64) -> i64:
        count: i64 = 0
        for card in self.copies[name]:
            if self.heap(card, time) == heap:
                count += 1
        return count

    def _faults(self, card: i64, start: i64, end: i64) -> i64:
        name: i64 = self.names[card]
        faults: i64 = 0
        for number in self.tracks[card]:
            seen = self.moves[number].name
            if start <= number < end and seen >= 0 and seen != name:
                faults += _WRONG_NAME
        for time, heap in self.seen.bans[name]:
            if start <= time <= end and self.heap(card, time) == heap:
                faults += 1
        return faults

    def _choices(self, name: i64, start: i64, end: i64) -> float:
        """A player picks a name, however many copies of it they hold. This counts the copies."""
        ways = 1.0
        if len(self.copies[name]) > 1:
            for card in self.copies[name]:
                for number in self.tracks[card]:
                    if start <= number < end and self.moves[number].how == CHOSEN:
                        ways *= float(self._alike(name, self.moves[number].source, number))
        return ways

    def _exchange(self, one: i64, other: i64, start: i64, luck: float) -> bool:
        """Exchange tracks from a time on, if the odds of that are above `luck`."""
        if one == other or self.heap(one, start) != self.heap(other, start):
            return False
        ours, theirs = self.tracks[one], self.tracks[other]
        first, second = _count_before(ours, start), _count_before(theirs, start)
        end: i64 = len(self.moves)
        for track in (ours, theirs):
            for number in track:
                is_within = start <= number < end
                if is_within and self.heap(one, number + 1) == self.heap(other, number + 1):
                    end = number + 1
        faults = self._faults(one, start, end) + self._faults(other, start, end)
        name, other_name = self.names[one], self.names[other]
        odds = self._choices(name, start, end) * self._choices(other_name, start, end)
        our_end, their_end = _count_before(ours, end), _count_before(theirs, end)
        self.tracks[one] = ours[:first] + theirs[second:their_end] + ours[our_end:]
        self.tracks[other] = theirs[:second] + ours[first:our_end] + theirs[their_end:]
        more = self._faults(one, start, end) + self._faults(other, start, end) - faults
        if -_WRONG_NAME // 2 < more < _WRONG_NAME // 2:
            odds /= self._choices(name, start, end) * self._choices(other_name, start, end)
            is_accepted = odds * math.pow(self.leniency, float(max(more, -20))) >= luck
        else:
            is_accepted = more < 0
        if is_accepted:
            self.faults += more
        else:
            self.tracks[one], self.tracks[other] = ours, theirs
        return is_accepted

    def _try(self, one: i64, other: i64, stream: Stream) -> None:
        ours, theirs = self.tracks[one], self.tracks[other]
        if len(ours) + len(theirs) > 0:
            at = stream.below(len(ours) + len(theirs))
            start = ours[at] if at < len(ours) else theirs[at - len(ours)]
            self._exchange(one, other, start, float(stream.draw()) / DRAW_RANGE)

    def _sweep(self, stream: Stream) -> None:
        unseen, cards = self.unseen, len(self.names)
        for _ in range(12 * len(unseen)):
            self._try(unseen[stream.below(len(unseen))], unseen[stream.below(len(unseen))], stream)
        for _ in range(3 * len(self.moves)):
            self._try(stream.below(cards), stream.below(cards), stream)

    def mix(self, stream: Stream) -> None:
        """Go on to another deal, and if possible to one with no fault."""
        for _ in range(_MOST_SWEEPS):
            self._sweep(stream)
            if self.faults == 0:
                return

    def settle(self, stream: Stream) -> None:
        """Find a first deal, and a leniency at which about half have no fault."""
        for number, move in enumerate(self.moves):
            self._extend(number, move, stream)
        cards, end = range(len(self.names)), len(self.moves)
        self.faults = sum([self._faults(card, 0, end) for card in cards])
        for copies in self.copies:
            piles = [self.seen.piles[self.heap(card, end)] for card in copies]
            if any(pile is not None and pile.seers & self.seen.viewer == 0 for pile in piles):
                self.unseen.extend(copies)
        for sweep in range(_MOST_SWEEPS):
            for card in cards:
                for _ in range(2 * len(self.names) if self._faults(card, 0, end) else 0):
                    self._try(card, stream.below(len(self.names)), stream)
            self._sweep(stream)
            if self.faults:
                self.leniency = max(0.001, 0.6 * self.leniency)
            elif sweep >= 3:
                return

    def _extend(self, number: int, move: CardMove, stream: Stream) -> None:
        """Give a move its card. One that was seen is fetched by an exchange if it is elsewhere."""
        there = self._lying(move.source, number)
        if move.name >= 0 and not any(self.names[card] == move.name for card in there):
            self._fetch(move.name, there, number)
            there = self._lying(move.source, number)
        if move.how != SWEPT:
            there = [card for card in there if self.names[card] == move.name] or there
            there = [there[stream.below(len(there))]]
        for card in there:
            self.tracks[card] = [*self.tracks[card], number]

    def _lying(self, heap: i64, time: i64) -> list[int]:
        return [card for card in range(len(self.names)) if self.heap(card, time) == heap]

    def _fetch(self, name: i64, there: list[int], time: i64) -> None:
        for card in self.copies[name]:
            for other in there:
                ours, theirs = self.tracks[card], self.tracks[other]
                heap = self.heap(other, time)
                for start in sorted(ours + theirs, reverse=True):
                    if self._exchange(card, other, start, 0.0) and self.heap(card, time) == heap:
                        return
                    self.tracks[card], self.tracks[other] = ours, theirs


def _count_before(track: list[int], time: i64) -> i64:
    count: i64 = 0
    for number in track:
        if number >= time:
            break
        count += 1
    return count


def first_tracks(seen: CardMoves, stream: Stream) -> Tracks:
    tracks = Tracks(seen, [[] for _ in seen.names])
    tracks.settle(stream)
    return tracks
