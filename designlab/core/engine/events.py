# mypyc: compiled
"""The record of what happened, which feeds animation, the log, the odds and the counts."""

from array import array
from struct import iter_unpack, pack
from typing import Any, Final

from librt.vecs import append, extend, vec
from mypy_extensions import i64

from designlab.core.engine.equipment import Piece, Place
from designlab.core.errors import DesignLabError
from designlab.core.players.turn_order import MOST_PLAYERS
from designlab.core.read_only import guard

# The engine's own events. Any other name is a rule's.
EFFECT_NAMES: Final = ("move", "remove", "place", "change")
# The cause of a removal that is no loss to the piece's owner.
ESCAPE: Final = "escape"
# What an entry's name means.
NOTED: Final = 0
REMOVAL: Final = 1
# A move, a placement or a change, which is mapped but not counted.
EFFECT: Final = 2
# The events of cards that playtests count, with the player who draws, plays or is given each.
CARD_USES: Final[tuple[str, ...]] = ("draw", "play", "give")
_MORE_ENTRIES: Final = vec[i64]([0] * 48)
_SHORT_FORMATS: Final = [f"<{count}I" for count in range(16)]


def check_event_name(name: str) -> None:
    if name in EFFECT_NAMES:
        raise DesignLabError(f"The event name {name!r} is the engine's own. Choose another.")


class Event:
    """Something that happened.

    name: "move", "remove", "place", "change", or a name that a rule noted.
    player: whose turn it was.
    square, piece: where, and to what. After a move or a change, the piece as it then is.
    origin: where a moved piece came from.
    cause: why a piece was removed.
    label: the event in the rules' words, or "" if it is not worth telling.
    seen_by: the one player who sees it, or None if everyone does.
    tokens, side, count: where it is about tokens, their variable's name, whose, and how many.
    card: where it is about a card, which. `side` is then the player who moves it or gets it.
    """

    def __init__(
        self,
        name: str,
        player: str,
        square: Place | None,
        piece: Piece | None,
        label: str,
        origin: Place | None = None,
        cause: str = "",
        seen_by: str | None = None,
    ) -> None:
        self.name = name
        self.player = player
        self.square = square
        self.piece = piece
        self.label = label
        self.origin = origin
        self.cause = cause
        self.seen_by = seen_by
        self.tokens = ""
        self.side: str | None = None
        self.count: int = 0
        self.card: Any = None
        self._sealed = True

    def __repr__(self) -> str:
        where = "" if self.square is None else f" {self.square.name}"
        label = f": {self.label}" if self.label else ""
        return f"<Event {self.name}{where}{label}>"


guard(Event, "To tell of something else, announce it with pos.note(...).")


class Tally:
    """The events of one game. Unless it `maps`, they need no square."""

    def __init__(self, maps: bool) -> None:
        self.maps = maps
        # The distinct events, each a name and what it means.
        self.names: vec[str] = vec[str]()
        self.meanings: vec[i64] = vec[i64]()
        self.numbers: dict[tuple[str, int], int] = {}
        # Pairs of an event's number and its square, or -1. Lowering `end` takes entries back.
        self.entries: vec[i64] = vec[i64]()
        self.end: i64 = 0
        self.has_cards = False

    def add(self, name: str, meaning: i64, square: i64) -> None:
        self._add(self._number(name, meaning), square)

    def add_card(self, index: i64, use: str, seat: i64) -> None:
        """Its entry has a number below 0."""
        self.has_cards = True
        self._add(-1, card_code(index, use, seat))

    def cards(self) -> bytes:
        """What was done with cards, for `card_uses`."""
        if not self.has_cards:
            return b""
        entries = self.entries
        return packed([entries[at + 1] for at in range(0, self.end, 2) if entries[at] < 0])

    def _add(self, number: i64, square: i64) -> None:
        end = self.end
        if end == len(self.entries):
            self.entries = extend(self.entries, _MORE_ENTRIES)
        self.entries[end] = number
        self.entries[end + 1] = square
        self.end = end + 2

    def counts(self) -> dict[str, int]:
        """Of each event that a rule noted, of "capture", and of "removed by <cause>"."""
        if len(self.names) == 0:
            return {}
        totals = vec[i64]([0] * len(self.names))
        for at in range(0, self.end, 2):
            if self.entries[at] >= 0:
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
            if self.entries[at] >= 0 and self.entries[at + 1] >= 0:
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


def card_code(index: i64, use: str, seat: i64) -> i64:
    number: i64 = 0
    while CARD_USES[number] != use:
        number += 1
    return (index * len(CARD_USES) + number) * MOST_PLAYERS + seat


def packed(codes: list[int]) -> bytes:
    if len(codes) < len(_SHORT_FORMATS):
        return pack(_SHORT_FORMATS[len(codes)], *codes)
    return pack(f"<{len(codes)}I", *codes)


def card_uses(codes: bytes) -> list[tuple[int, str, int]]:
    """For each use of a card: the card's index, the use and the player's seat."""
    uses: list[tuple[int, str, int]] = []
    for (code,) in iter_unpack("<I", codes):
        index, use = divmod(code // MOST_PLAYERS, len(CARD_USES))
        uses.append((index, CARD_USES[use], code % MOST_PLAYERS))
    return uses


def _as_array(indexes: list[int]) -> "array[int]":
    # An array reads bytes many times faster than it reads a list.
    return array("H", pack(f"{len(indexes)}H", *indexes))


def removal_name(cause: str) -> str:
    """The name under which a removal is counted."""
    return cause if cause == "capture" else f"removed by {cause}"
