"""What a step shows that a hidden hand did not hold, found by trying it with other hands."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from designlab.analysis.beliefs.observations import Observation, Observer
from designlab.analysis.beliefs.replays import Guide, follows
from designlab.core.cards.card_events import CardEvent
from designlab.core.cards.zone import Zone
from designlab.core.engine.position import Position
from designlab.core.engine.randomness import Stream
from designlab.core.secrets.components import Cards

# Some cards, by their indexes, for each pile.
Hands = dict[Zone, list[int]]
# A step that this many random deals all fit is taken to rule out no card.
_DEALS = 10
_SECOND_LOOKS = 3


def cards_of(observer: Observer) -> Cards | None:
    """The piles, if any is hidden from the viewer."""
    found = [part for part in observer.components if isinstance(part, Cards) and part.hidden]
    return found[0] if found else None


def unknown(pos: Position, cards: Cards) -> list[int]:
    """The cards that the viewer does not see, with nothing left of where they lie."""
    return sorted(name for zone in cards.hidden for name in zone.unknown(pos, cards.bit))


def shuffled(items: Sequence[int], stream: Stream) -> list[int]:
    return sorted(items, key=lambda _: stream.draw())


def deal_again(pos: Position, seen: Position, cards: Cards, wished: Hands, stream: Stream) -> None:
    """Lay the piles out as they are seen, with the wished cards where those are to be had."""
    left, hands = Counter(unknown(seen, cards)), {}
    sizes = {zone: len(zone.unknown(seen, cards.bit)) for zone in cards.hidden}
    for zone, size in sizes.items():
        hand = hands[zone] = list[int]()
        for name in wished.get(zone, ()):
            if left[name] and len(hand) < size:
                left[name] -= 1
                hand.append(name)
    rest = shuffled(list(left.elements()), stream)
    for zone in cards.dealer.zones:
        cells = {cell: seen.cells[cell] for cell in range(zone.offset, zone.end)}
        if zone in hands:
            hand = hands[zone] + [rest.pop() for _ in range(sizes[zone] - len(hands[zone]))]
            cells |= zone.holding(seen, cards.bit, hand)
        for cell, value in cells.items():
            pos.write(cell, value)


class HandTrial:
    """One seen decision, to be tried with any cards in the hidden piles."""

    def __init__(self, earlier: Observation, seen: Observation, cards: Cards) -> None:
        self.earlier, self.seen, self.cards = earlier, seen, cards
        self.stream = Stream(seen.turn)
        pos = earlier.after
        # What the step itself shows must be there.
        self.shown: Hands = {zone: [] for zone in cards.hidden if zone.unknown(pos, cards.bit)}
        for event in seen.events:
            if isinstance(event, CardEvent) and event.card and event.source in self.shown:
                self.shown[event.source].append(cards.dealer.index(event.card))
        self.room = {
            zone: len(zone.unknown(pos, cards.bit)) - len(shown)
            for zone, shown in self.shown.items()
        }
        taken = Counter(name for shown in self.shown.values() for name in shown)
        self.pool = sorted((Counter(unknown(pos, cards)) - taken).elements())

    def position(self, hands: Hands) -> Position:
        """The position before the step, with these cards and stand-ins for the other secrets."""
        before, number = self.earlier.after, self.stream.below(2)
        pos = before.copy()
        for part in self.seen.observer.components:
            if part is not self.cards:
                part.stand_in(before, pos, number)
        for zone, hand in hands.items():
            for cell, value in zone.holding(
                before, self.cards.bit, self.shown[zone] + hand
            ).items():
                pos.write(cell, value)
        return pos

    def fits(self, hands: Hands) -> bool:
        with suppress(Exception):  # The rules need not make sense of a hand that no deal gives.
            guide = Guide(self.stream, None)
            return follows(self.position(hands), self.seen, self.earlier.sight, guide)
        return False

    def dealt(self, bans: dict[Zone, set[int]]) -> Hands:
        """Each pile is dealt from the whole pool, so that a ban on one never starves another."""
        hands = {}
        for zone, room in self.room.items():
            allowed = [name for name in self.pool if name not in bans.get(zone, ())]
            hands[zone] = (shuffled(allowed, self.stream) * room)[:room]
        return hands

    def bans(self) -> dict[Zone, set[int]]:
        """The cards that a pile cannot have held, if that is all there is to learn of the step."""
        if min(self.room.values(), default=-1) < 0 or not self.pool:
            return {}
        fitting = [hands for _ in range(_DEALS) if self.fits(hands := self.dealt({}))]
        if len(fitting) == _DEALS:
            return {}
        for name in shuffled(sorted(set(self.pool)), self.stream):
            if not fitting and self.fits(hands := {z: [name] * n for z, n in self.room.items()}):
                fitting.append(hands)
        if not fitting:
            return {}
        bans = {zone: self._banned(zone, fitting) for zone, room in self.room.items() if room}
        if all(self.fits(self.dealt(bans)) for _ in range(_DEALS)):
            return {zone: names for zone, names in bans.items() if names}
        return {}

    def _banned(self, zone: Zone, fitting: list[Hands]) -> set[int]:
        room = self.room[zone]
        doubted = sorted(set(self.pool).difference(*(hands[zone] for hands in fitting)))
        for size in (room, *[1] * _SECOND_LOOKS):
            lots, doubted = [doubted[at : at + size] for at in range(0, len(doubted), size)], []
            for lot in lots:
                hands = fitting[self.stream.below(len(fitting))]
                hands = hands | {zone: lot + shuffled(hands[zone], self.stream)[len(lot) :]}
                if self.fits(hands):
                    fitting.append(hands)
                else:
                    doubted += lot
        return set(doubted)


def trial_of(earlier: Observation, seen: Observation) -> HandTrial | None:
    cards = cards_of(seen.observer)
    is_decision = seen.action is not None and seen.actor >= 0 and earlier.after.suspended is None
    return HandTrial(earlier, seen, cards) if cards is not None and is_decision else None
