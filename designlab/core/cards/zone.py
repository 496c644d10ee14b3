# mypyc: compiled
"""One pile on the table: a `Pile`, or one player's `PlayerPile`.

Its cells are its size, how many of its cards lie in a known order, a count for each card of the
game, and then those that are in order, with the top one last. The rest lie under them, shuffled:
they have no order until one is drawn.

Who sees something is a set of bits: one for each seat, and one for spectators.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, cast

from mypy_extensions import i64

from designlab.core.cards.deck import Card, Deck, HeldCards, ShuffledCards
from designlab.core.engine.position import Position
from designlab.core.errors import DesignLabError
from designlab.core.names import possessive
from designlab.core.players.turn_order import MOST_PLAYERS
from designlab.core.read_only import guard

if TYPE_CHECKING:
    from designlab.core.cards.piles import Pile

SPECTATORS: Final = 1 << MOST_PLAYERS
EVERYONE: Final = 2 * SPECTATORS - 1
# How many cards of a shuffled pile can lie in order on its top.
MOST_ON_TOP: Final = 12
# An entry of the order is one more than the card's index, and above that, who knows which it is.
_KNOWERS: Final = 16
_CARD: Final = (1 << _KNOWERS) - 1
# Compiled code looks a global up by its name, unless it is final.
_HELD: Final[Any] = HeldCards


class Zone:
    """`zone[pos]` lists its cards. It has the `name` of its pile, and an `owner` or None."""

    def __init__(self, pile: Pile, owner: str | None, seers: i64, deck: Deck, offset: i64) -> None:
        self.pile = pile
        self.name = pile.name
        self.owner = owner
        self.key = pile.name if owner is None else f"{pile.name}@{owner}"
        self.seers = seers
        self.ordered = pile.ordered
        self.deck = deck
        self.sorts: i64 = len(deck.distinct)
        self.room: i64 = len(deck) if pile.ordered else min(len(deck), MOST_ON_TOP)
        self.offset = offset
        self.counts: i64 = offset + 2
        self.order: i64 = self.counts + self.sorts
        self.end: i64 = self.order + self.room
        # Set by the dealer: the cell that counts its draws, its cards at the start from the
        # bottom up, and the zone that is shuffled into it when it runs out.
        self.drawn: i64 = 0
        self.start: tuple[int, ...] = ()
        self.refill: Zone | None = None
        self._faces: list[Card | None] = [None] * self.sorts
        self._sealed = False

    def __getitem__(self, pos: object) -> list[Any]:
        if not isinstance(pos, Position):
            raise DesignLabError(f"Read the cards as self.{self.name}{self.pile.usage()}.")
        cards: list[Any] = [self.card(index) for index in self.indexes(pos)]
        if self.seers == 0 and not self.ordered and len(cards) > 1 and cards[0] is not cards[-1]:
            return cast(list[Any], ShuffledCards(cards))
        return cast(list[Any], _HELD(cards))

    def card(self, index: i64) -> Card:
        """The card as it is read from here."""
        face = self._faces[index]
        if face is None:
            face = self._faces[index] = self.deck.distinct[index]._in(self)
        return face

    def title(self) -> str:
        """'the deck', "Ann's hand"."""
        return f"{'the' if self.owner is None else possessive(self.owner)} {self.pile.noun()}"

    def size(self, pos: Position) -> i64:
        return pos.cells[self.offset]

    def count(self, pos: Position, index: i64) -> i64:
        return pos.cells[self.counts + index]

    def listed(self, pos: Position) -> i64:
        """How many cards lie in order."""
        return pos.cells[self.offset + 1]

    def index_at(self, pos: Position, depth: i64) -> i64:
        """Which card lies in order at a depth. The top is at 0."""
        return (pos.cells[self._cell(pos, depth)] & _CARD) - 1

    def knowers_at(self, pos: Position, depth: i64) -> i64:
        """Who has been shown that card."""
        return pos.cells[self._cell(pos, depth)] >> _KNOWERS

    def show_at(self, pos: Position, depth: i64, knowers: i64) -> None:
        cell = self._cell(pos, depth)
        pos.write(cell, pos.cells[cell] | (knowers & ~self.seers) << _KNOWERS)

    def _cell(self, pos: Position, depth: i64) -> i64:
        return self.order + self.listed(pos) - 1 - depth

    def indexes(self, pos: Position) -> list[int]:
        """Its cards: in an ordered pile as they came, and otherwise as the game lists them."""
        if self.ordered:
            listed = self.listed(pos)
            return [self.index_at(pos, listed - 1 - at) for at in range(listed)]
        found: list[int] = []
        for index in range(self.sorts):
            for _ in range(self.count(pos, index)):
                found.append(index)
        return found

    def loose(self, pos: Position, index: i64) -> i64:
        """How many copies of a card lie shuffled."""
        count = self.count(pos, index)
        for depth in range(self.listed(pos)):
            if self.index_at(pos, depth) == index:
                count -= 1
        return count

    def add(self, pos: Position, index: i64, on_top: bool = False, knowers: i64 = 0) -> None:
        pos.add(self.offset, 1)
        pos.add(self.counts + index, 1)
        if on_top or self.ordered:
            self.fix(pos, index, 0)
            self.show_at(pos, 0, knowers)

    def fix(self, pos: Position, index: i64, depth: i64) -> None:
        """Give a card that lay shuffled its place in the order."""
        listed = self.listed(pos)
        if listed == self.room:
            raise DesignLabError(
                f"At most {self.room} cards can lie in order on top of {self.title()}. For a pile "
                "whose whole order matters, declare it with ordered=True."
            )
        cell = self.order + listed
        for _ in range(depth):
            pos.write(cell, pos.cells[cell - 1])
            cell -= 1
        pos.write(cell, index + 1)
        pos.write(self.offset + 1, listed + 1)

    def take(self, pos: Position, index: i64) -> i64:
        """Take out a copy of a card: the topmost, or else a shuffled one. Gives its knowers."""
        for depth in range(self.listed(pos)):
            if self.index_at(pos, depth) == index:
                return self.take_at(pos, depth)
        pos.add(self.offset, -1)
        pos.add(self.counts + index, -1)
        return 0

    def take_at(self, pos: Position, depth: i64) -> i64:
        knowers, top = self.knowers_at(pos, depth), self._cell(pos, 0)
        pos.add(self.offset, -1)
        pos.add(self.counts + self.index_at(pos, depth), -1)
        for cell in range(top - depth, top):
            pos.write(cell, pos.cells[cell + 1])
        pos.write(top, 0)
        pos.add(self.offset + 1, -1)
        return knowers

    def forget_order(self, pos: Position) -> None:
        for cell in range(self.order, self.order + self.listed(pos)):
            pos.write(cell, 0)
        pos.write(self.offset + 1, 0)

    def empty(self, pos: Position) -> None:
        for cell in range(self.offset, self.end):
            pos.write(cell, 0)

    def top_for(self, pos: Position, viewer: i64) -> list[int]:
        """The cards that lie in order, from the top down, with -1 for each that is unknown."""
        top: list[int] = []
        for depth in range(self.listed(pos)):
            if (self.seers | self.knowers_at(pos, depth)) & viewer != 0:
                top.append(self.index_at(pos, depth))
            else:
                top.append(-1)
        return top

    def unknown(self, pos: Position, viewer: i64) -> list[int]:
        """The cards here that the viewer does not see, as the game lists them."""
        if self.seers & viewer != 0:
            return []
        cards = sorted(self.indexes(pos))
        for index in self.top_for(pos, viewer):
            if index >= 0:
                cards.remove(index)
        return cards

    def holding(self, pos: Position, viewer: i64, cards: list[int]) -> dict[int, int]:
        """Its cells if these lay in place of the `unknown` cards, the first ones in the order."""
        cells: dict[int, int] = dict.fromkeys(range(self.counts, self.order), 0)
        used = 0
        for depth, known in enumerate(self.top_for(pos, viewer)):
            index = known
            if known < 0:
                index, used = cards[used], used + 1
            cells[self._cell(pos, depth)] = self.knowers_at(pos, depth) << _KNOWERS | (index + 1)
            cells[self.counts + index] += 1
        for index in cards[used:]:
            cells[self.counts + index] += 1
        return cells

    def __repr__(self) -> str:
        return f"<Pile: {self.title()}>"


guard(Zone, "Move cards with pos.deal, pos.draw, pos.play, pos.discard and pos.give.")
