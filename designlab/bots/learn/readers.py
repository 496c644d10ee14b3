"""How each kind of state is read by one seat. Nothing else in `learn` knows them by name.

For a new class of variable, write a subclass of `Reader` and list it in `BY_VARIABLE`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any, Literal
from zlib import crc32

from librt.vecs import vec
from mypy_extensions import i64

from designlab.bots.estimate import evaluator
from designlab.bots.learn.features import mark_holders, recode
from designlab.core.cards.piles import Pile
from designlab.core.engine.randomness import Stream
from designlab.core.engine.store import BOARD, TURN
from designlab.core.engine.tokens import Tokens
from designlab.core.engine.variables import NOTHING, PieceVar, PlayerVar, SquareVar, Variable
from designlab.core.names import as_words, singular
from designlab.core.secrets.components import Component, components, label_of
from designlab.core.secrets.shuffle import Shuffle
from designlab.core.secrets.sight import concealment

if TYPE_CHECKING:
    from designlab.core.cards.zone import Zone
    from designlab.core.engine.position import Position
    from designlab.core.game.game import Game

Style = Literal[
    "counters", "choice", "lead", "cards", "places", "stacks", "carried", "pieces", "holders"
]
AMOUNTS = ("places", "stacks")
ON_BOARD = (*AMOUNTS, "carried", "pieces", "holders")
# What is had, the index of its place or -1, and a function that takes one away (-1) or adds one.
Asset = tuple[str, int, int, Callable[[], object]]
_ACTION_BUCKETS = 64


@dataclass
class Slots:
    """Some slots of what is seen. Each is the sum of its cells, or is left to `Reader.finish`.

    base: what a zero cell means. sides: for a row of codes, the side of each.
    """

    name: str
    style: Style
    cells: list[list[int]]
    base: int = 0
    sides: list[int] = field(default_factory=list)


class Reader:
    """One part of a position, for one seat. Owners are listed from that seat on."""

    needs_finish = False

    def __init__(self, game: Game, seat: int, component: Component | None = None) -> None:
        self.game, self.seat, self.component = game, seat, component
        self.equipment = equipment = game.equipment
        self.viewer = str(equipment.players[seat])
        seats = range(equipment.seats)
        self.owners = [*seats[seat:], *seats[:seat], *range(len(seats), equipment.owner_count)]

    def rows(self) -> list[Slots]:
        raise NotImplementedError

    def finish(self, pos: Position, seen: vec[i64], first: int) -> None:
        """Fill in or blank what depends on the position. Its rows start at slot `first`."""

    def deal_again(self, pos: Position, other: Position, past: Position, stream: Stream) -> None:
        """In a copy, replace the secrets by a guess. `past` is from an earlier game."""
        for shuffle in self.component.shuffles(pos) if self.component else ():
            for cell, value in shuffle.drawn(stream).items():
                other.write(cell, value)

    def mirror(self, pos: Position, other: Position, places: list[int]) -> None:
        """In a copy, put on each place what is on the one that `places` gives for it."""

    def assets(self, pos: Position, seat: int) -> Iterator[Asset]:
        """What a seat has, so that its worth can be measured."""
        return iter(())

    def _blank(self, name: str, style: Style, size: int) -> Slots:
        return Slots(name, style, [[] for _ in range(size)])


class _TurnReader(Reader):
    """The turn's number, who is out, and the action that waits for a roll."""

    needs_finish = True

    def rows(self) -> list[Slots]:
        return [
            Slots("the turn", "counters", [[TURN]]),
            self._blank("who is out", "counters", self.equipment.seats),
            self._blank("the waiting action", "choice", 2),
            self._blank("its origin", "places", self.equipment.size),
            self._blank("its target", "places", self.equipment.size),
        ]

    def finish(self, pos: Position, seen: vec[i64], first: int) -> None:
        seats = len(self.game.players)
        if pos.order():
            for at in range(seats):
                seen[first + 1 + at] = int(pos.is_out(self.owners[at]))
        action = None if pos.suspended is None else pos.suspended.action
        if action is not None:
            first += 1 + seats
            value = None if action.value is action.target else action.value
            for at, text in enumerate((action.name, f"{action.name} {value}")):
                seen[first + at] = 1 + crc32(text.encode(errors="replace")) % _ACTION_BUCKETS
            for at, place in enumerate((action.origin, action.target)):
                if place is not None:
                    seen[first + 2 + at * pos.size + place.index] = 1


class _LeadReader(Reader):
    """What the rules' `evaluate` hooks and the material say, for the model to correct."""

    needs_finish = True

    def rows(self) -> list[Slots]:
        self.evaluator = evaluator(self.game, self.seat)
        return [self._blank("the evaluation", "lead", 1)]

    def finish(self, pos: Position, seen: vec[i64], first: int) -> None:
        seen[first] = round(max(-1e15, min(1e15, self.evaluator.lead(pos))))


class _BoardReader(Reader):
    """A piece that lies face down is of one more kind, and one that is unseen is not there."""

    def rows(self) -> list[Slots]:
        equipment, sides = self.equipment, self.equipment.sides.of_seat
        self.can_hide = len(self.game.ruleset.conceal) > 0
        self.needs_finish = self.can_hide or self.seat != 0
        self.sorts = sorts = equipment.sorts + self.can_hide
        firsts = [1 + self.owners.index(owner) * sorts for owner in range(len(self.owners))]
        self.codes = vec[i64]([0, *(f + sort for f in firsts for sort in range(equipment.sorts))])
        cells = [[BOARD + index] for index in range(equipment.size)]
        by_code = [-1, *(sides[owner] for owner in self.owners for _ in range(sorts))]
        return [Slots("the pieces", "pieces", cells, sides=by_code)]

    def finish(self, pos: Position, seen: vec[i64], first: int) -> None:
        recode(seen, first, pos.size, self.codes)
        for piece in pos.pieces() if self.can_hide else ():
            if hidden := concealment(pos, piece, self.viewer):
                face_down = (self.owners.index(piece.seat) + 1) * self.sorts
                seen[first + piece.square.index] = face_down if hidden == "kind" else 0

    def deal_again(self, pos: Position, other: Position, past: Position, stream: Stream) -> None:
        for shuffle in self.component.shuffles(pos) if self.component else ():
            for cell, value in sorted(shuffle.drawn(stream).items()):
                if cell < BOARD + pos.size:
                    other.set_code(cell - BOARD, value)
                else:
                    other.write(cell, value)

    def mirror(self, pos: Position, other: Position, places: list[int]) -> None:
        for index, source in enumerate(places):
            other.set_code(index, pos.code_at(source))

    def assets(self, pos: Position, seat: int) -> Iterator[Asset]:
        for piece in pos.pieces(self.equipment.players[seat]):
            if not piece.royal:
                index = piece.square.index
                yield str(piece.kind), index, -1, partial(pos.set_code, index, 0)


class _VariableReader(Reader):
    """A variable's cells as plain counters. A secret one reads as its initial value."""

    style: Style = "counters"

    def __init__(self, game: Game, seat: int, component: Any) -> None:
        super().__init__(game, seat, component)
        self.variable: Variable = component.variable
        self.secret = component.secret_cells(game.start().position())

    def rows(self) -> list[Slots]:
        return [self._row("", range(len(self.variable.keys(self.equipment))))]

    def _row(self, suffix: str, indexes: Any) -> Slots:
        variable, secret = self.variable, set(self.secret)
        cells = [variable.offset + index for index in indexes]
        shown = [[] if cell in secret else [cell] for cell in cells]
        return Slots(f"{variable.name!r}{suffix}", self.style, shown, variable.base)

    def deal_again(self, pos: Position, other: Position, past: Position, stream: Stream) -> None:
        """Nothing says what else a secret counter might hold, so it is what it once was."""
        if self.style != "counters":
            return super().deal_again(pos, other, past, stream)
        for cell in self.secret:
            other.write(cell, past.cells[cell])
        return None

    def mirror(self, pos: Position, other: Position, places: list[int]) -> None:
        variable, size = self.variable, len(places)
        for index in range(len(variable.keys(self.equipment)) * (self.style in ON_BOARD)):
            source = index - index % size + places[index % size]
            variable.put(other, index, variable.get(pos, source))

    def _one_more(self, pos: Position, index: int) -> Iterator[Asset]:
        variable, value = self.variable, self.variable.get(pos, index)
        if value < NOTHING and variable.drawn and type(variable.initial) is int:
            name = label_of(variable).lower()
            # The model may never have met a value above the start, such as of hit points.
            way = -1 if value > 1 else 1
            yield f"{name} +1", -1, way, partial(variable.put, pos, index, value + way)


class _PlayerReader(_VariableReader):
    def rows(self) -> list[Slots]:
        return [self._row("", self.owners[: self.equipment.seats])]

    def assets(self, pos: Position, seat: int) -> Iterator[Asset]:
        return self._one_more(pos, seat)


class _SquareReader(_VariableReader):
    style: Style = "places"


class _PieceReader(_VariableReader):
    style: Style = "carried"

    def rows(self) -> list[Slots]:
        # Which cells are secret depends on where the pieces stand.
        self.secret, self.needs_finish = [], self.game.ruleset.has_secrets()
        return super().rows()

    def finish(self, pos: Position, seen: vec[i64], first: int) -> None:
        assert self.component is not None
        for cell in self.component.secret_cells(pos):
            seen[first + cell - self.variable.offset] = self.variable.base

    def assets(self, pos: Position, seat: int) -> Iterator[Asset]:
        for piece in pos.pieces(self.equipment.players[seat]):
            if not self.variable.only or str(piece.kind) in self.variable.only:
                yield from self._one_more(pos, piece.square.index)


class _TokenReader(_VariableReader):
    """A row of counts for each owner, and one that says who has most on each place."""

    style: Style = "stacks"
    needs_finish = True

    def rows(self) -> list[Slots]:
        size, sides = self.equipment.size, self.equipment.sides.of_seat
        holders = self._blank(f"who holds {self.variable.name!r}", "holders", size)
        holders.sides = [-1, *(sides[owner] for owner in self.owners)]
        counts = [
            self._row(f" of owner {at + 1}", range(owner * size, (owner + 1) * size))
            for at, owner in enumerate(self.owners)
        ]
        return [*counts, holders]

    def finish(self, pos: Position, seen: vec[i64], first: int) -> None:
        mark_holders(seen, first, pos.size, len(self.owners))

    def assets(self, pos: Position, seat: int) -> Iterator[Asset]:
        tokens: Any = self.variable
        for place in tokens.places(pos, self.equipment.players[seat]):
            index = seat * pos.size + place.index
            fewer = partial(tokens.put, pos, index, tokens.get(pos, index) - 1)
            yield singular(tokens.noun()), place.index, -1, fewer


class _PileReader(Reader):
    """Each pile's size and known top card, and the cards of those that the seat can see.

    knows_holdings: cards only change owners face up, so all know what each player owns.
    """

    needs_finish = True

    def __init__(self, game: Game, seat: int, knows_holdings: bool) -> None:
        super().__init__(game, seat)
        dealer = game.ruleset.dealer
        assert dealer is not None
        self.cards, self.bit = dealer.deck.distinct, dealer.viewer_bit(self.viewer)
        seats = self.owners[: self.equipment.seats]
        self.zones = [
            pile.zones[at] for pile in dealer.piles for at in (seats if pile.has_owners() else [0])
        ]
        # Where only one pile lies face down, the rest tells what is in it.
        self.hidden = [z for z in self.zones if dealer.has_secrets and not z.seers & self.bit]
        players = [self.equipment.players[at] for at in seats if knows_holdings]
        self.holdings = [[z for z in self.zones if z.owner is player] for player in players]
        owned = [zone for zones in self.holdings for zone in zones]
        groups = [*self.holdings, [zone for zone in self.zones if zone not in owned]]
        self.groups = [[zone for zone in zones if zone in self.hidden] for zones in groups]

    def rows(self) -> list[Slots]:
        def counts(name: str, zones: list[Zone]) -> Slots:
            cells = [[zone.counts + index for zone in zones] for index in range(len(self.cards))]
            return Slots(name, "cards", cells)

        names = [f"{zone.name!r} as pile {at + 1}" for at, zone in enumerate(self.zones)]
        named = list(zip(names, self.zones, strict=True))
        return [
            self._blank("the top cards", "choice", len(self.zones)),
            *(
                self._blank(f"the {end} of {name}", "cards", len(self.cards))
                for name, zone in named
                for end in ("top", "bottom") * zone.ordered
            ),
            Slots("the piles' sizes", "counters", [[zone.offset] for zone in self.zones]),
            *(counts(name, [zone] * (zone not in self.hidden)) for name, zone in named),
            *(counts(f"the cards of owner {n + 1}", own) for n, own in enumerate(self.holdings)),
        ]

    def finish(self, pos: Position, seen: vec[i64], first: int) -> None:
        ends = first + len(self.zones)
        for at, zone in enumerate(self.zones):
            top = zone.top_for(pos, self.bit) if zone.listed(pos) else []
            if top and not zone.ordered:
                seen[first + at] = top[0] + 1
            for depth in (0, -1) * zone.ordered:
                if top and top[depth] >= 0:
                    seen[ends + top[depth]] = 1
                ends += len(self.cards)

    def deal_again(self, pos: Position, other: Position, past: Position, stream: Stream) -> None:
        for zones in self.groups:
            unknown = [zone.unknown(pos, self.bit) for zone in zones]
            cards = sorted((index,) for own in unknown for index in own)
            slots = tuple((at,) for at in range(len(cards)))
            order = iter(Shuffle(slots, tuple(cards)).drawn(stream).values())
            for zone, own in zip(zones, unknown, strict=True):
                for cell, value in zone.holding(pos, self.bit, [next(order) for _ in own]).items():
                    other.write(cell, value)

    def assets(self, pos: Position, seat: int) -> Iterator[Asset]:
        player = self.equipment.players[seat]
        for zone in self.zones:
            if zone.owner is player and (self.holdings or zone not in self.hidden):
                for index in dict.fromkeys(zone.indexes(pos)):
                    where = "" if self.holdings else f" in {as_words(zone.name).lower()}"
                    yield self.cards[index].name + where, -1, -1, partial(zone.take, pos, index)


BY_VARIABLE: dict[type, type[_VariableReader]] = {
    Variable: _VariableReader,
    PlayerVar: _PlayerReader,
    SquareVar: _SquareReader,
    PieceVar: _PieceReader,
    Tokens: _TokenReader,
}


def readers(game: Game, seat: int, knows_holdings: bool) -> list[Reader]:
    """All that a seat sees of a game. The pieces come before what they carry."""
    ruleset, found = game.ruleset, list[Reader]([_TurnReader(game, seat)])
    pieces, *others = components(ruleset, game.players[seat])
    if game.kinds and game.equipment.size:
        found.append(_BoardReader(game, seat, pieces))
    for component in others:
        variable = getattr(component, "variable", None)
        if variable is not None and not isinstance(variable, Pile):
            known = [BY_VARIABLE[cls] for cls in type(variable).__mro__ if cls in BY_VARIABLE]
            found.append(known[0](game, seat, component))
    if ruleset.dealer is not None:
        found.append(_PileReader(game, seat, knows_holdings))
    # A hook may read any secret.
    if len(ruleset.evaluate) > 0 and not ruleset.has_secrets():
        found.append(_LeadReader(game, seat))
    return found
