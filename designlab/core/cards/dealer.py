# mypyc: compiled
"""A game's cards and zones, and every way in which a rule can move a card.

Each move is an event that knows who sees the card's face. A card remembers the zone that it was
read from, which decides who is told of an action that names it.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Final, cast

from mypy_extensions import i64

from designlab.core import arguments
from designlab.core.cards.card_events import CardEvent, labels, user_of
from designlab.core.cards.card_options import varied
from designlab.core.cards.deck import Card, Deck
from designlab.core.cards.draws import Draw, push_deals, too_few, waiting_draws
from designlab.core.cards.piles import Pile
from designlab.core.cards.zone import EVERYONE, SPECTATORS, Zone
from designlab.core.engine.actions import Action
from designlab.core.engine.position import Position
from designlab.core.engine.steps import Step
from designlab.core.errors import DesignLabError, quoted
from designlab.core.mistakes.at_build import code_in_play
from designlab.core.mistakes.class_body import names_in
from designlab.core.read_only import guard

if TYPE_CHECKING:
    from designlab.core.engine.rule import Rule
    from designlab.core.engine.ruleset import Ruleset

_A_PILE: Final = "a pile, such as self.deck or self.hand.of(player)"


class Dealer:
    """Lays out the piles' cells. `Position` hands its methods for cards on to it.

    deck: all the cards of the game. A card's index is its place in `deck.distinct`.
    rules: by a pile's name, the rule that declares it.
    declared: by a pile's name, its cards before `settings` varied their numbers.
    """

    def __init__(
        self, ruleset: Ruleset, piles: list[Pile], rules: dict[str, Rule], settings: dict[str, Any]
    ) -> None:
        self.equipment = equipment = ruleset.equipment
        self.piles = tuple(piles)
        self.rules = rules
        self.declared: dict[str, Deck] = {pile.name: pile.cards for pile in piles}
        decks = varied(self.declared, settings)
        for pile in piles:
            pile.cards = decks[pile.name]
        self.deck = Deck(
            (f"The pile {pile.name!r}", record | {"copies": record["copies"] * self._sets(pile)})
            for pile in piles
            for record in pile.cards._records
        )
        self._indexes: dict[str, int] = {card: at for at, card in enumerate(self.deck.distinct)}
        for pile in piles:
            owners: list[Any] = list(equipment.players) if pile.has_owners() else [None]
            pile.zones = tuple([self._zone_for(ruleset, pile, owner) for owner in owners])
        self.zones: tuple[Zone, ...] = tuple([zone for pile in piles for zone in pile.zones])
        self._zones: dict[str, Zone] = {zone.key: zone for zone in self.zones}
        ruleset.merged_cells = ruleset.cell_count
        for zone in self.zones:
            zone.drawn = ruleset.add_cells(1, False)
            zone.start = tuple([self.index(card.name) for card in zone.pile.cards])
            if zone.pile.refill is not None:
                refill = self._own_pile(zone.pile.refill)
                zone.refill = refill.zones[equipment.seat(zone.owner) if refill.has_owners() else 0]
            zone._sealed = True
        for pile in piles:
            pile._sealed = True
        # What is missing from the table is in the one face-down pile, until someone peeks at it.
        hidden = [zone for zone in self.zones if zone.seers != EVERYONE]
        self.has_secrets: bool = len(hidden) > 1 or any(
            zone.seers != 0 or any(map(_peeks, ruleset.rules)) for zone in hidden
        )
        self._draws: dict[tuple[Zone, Zone, int], Draw] = {}
        self._results: dict[str, list[Action]] = {}
        names = sorted([re.escape(card.name) for card in self.deck.distinct], key=len, reverse=True)
        self._names = re.compile(rf"(?<!\w)(?:{'|'.join(names) or '(?!)'})(?!\w)", re.IGNORECASE)
        self._sealed = True

    def _sets(self, pile: Pile) -> int:
        return self.equipment.seats if pile.has_owners() else 1

    def _zone_for(self, ruleset: Ruleset, pile: Pile, owner: str | None) -> Zone:
        seers: i64 = 0
        if pile.seen_by == "all":
            seers = EVERYONE
        elif pile.seen_by != "nobody":
            seers = self.audience(owner if pile.seen_by == "owner" else self._team(owner))
        zone = Zone(pile, owner, seers, self.deck, ruleset.cell_count)
        ruleset.add_cells(zone.end - zone.offset, True)
        return zone

    def _team(self, player: object) -> str:
        return self.equipment.sides.name_of(player)

    def audience(self, name: object) -> i64:
        """The bits of a player or a team."""
        equipment = self.equipment
        if str(name) in equipment.seats_by_name:
            return 1 << equipment.seat(name)
        bits: i64 = 0
        for player in equipment.sides.members(name):
            bits |= 1 << equipment.seat(player)
        return bits

    def viewer_bit(self, viewer: str) -> i64:
        """Anyone who is no player is a spectator."""
        seat = self.equipment.seats_by_name.get(viewer)
        return SPECTATORS if seat is None else 1 << seat

    def lay_out(self, pos: Position) -> None:
        for zone in self.zones:
            for index in zone.start:
                zone.add(pos, index)

    def index(self, card: Any) -> i64:
        """The index of a card, or of the card with this name."""
        index = self._indexes.get(card) if isinstance(card, str) else None
        if index is not None:
            return index
        own = self.deck._named(card)
        if isinstance(card, Action):
            raise DesignLabError("That is an action, where a card belongs. Write action.card.")
        if own is None:
            raise self.deck._no_card(card)
        return own._index

    def named_in(self, text: str) -> list[str]:
        """The names of cards that stand in an action's notation."""
        return [card.name for word in self._names.findall(text) if (card := self.deck._named(word))]

    def zone(self, given: object) -> Zone:
        if isinstance(given, Zone) and given.deck is self.deck:
            return given
        if isinstance(given, tuple) and len(given) == 2 and isinstance(given[0], Pile):
            return self._own_pile(given[0]).zones[self.equipment.seat(given[1])]
        if not isinstance(given, Pile):
            raise DesignLabError(f"{quoted(given)} is not {_A_PILE}.")
        pile = self._own_pile(given)
        if pile.has_owners():
            raise DesignLabError(f"Say whose {pile.noun()} it is: self.{pile.name}.of(player).")
        return pile.zones[0]

    def _own_pile(self, given: Pile) -> Pile:
        for pile in self.piles:
            if pile is given or pile.declared is given:
                return pile
        raise DesignLabError(
            "That pile belongs to no rule of this game. Declare it in the rule's class body, as in "
            "`deck = dl.Pile(['J', 'Q', 'K'])`, and use it as self.deck."
        )

    def results(self, name: str) -> list[Action]:
        """The action of drawing each card, or of peeking at it."""
        if name not in self._results:
            self._results[name] = [Action(name, card).sealed() for card in self.deck.distinct]
        return self._results[name]

    def step(self, source: Zone, target: Zone, peekers: int = 0) -> Draw:
        step = self._draws.get((source, target, peekers))
        if step is None:
            step = self._draws[source, target, peekers] = Draw(self, source, target, peekers)
        return step

    def step_named(self, key: str) -> Step | None:
        for source in self.zones:
            target = self._zones.get(key.removeprefix(f"{source.key}>"))
            if key.startswith(f"{source.key}>") and target is not None and target is not source:
                return self.step(source, target)
        return None

    def _draw_between(self, source: object, target: object) -> Draw:
        step = self.step(self.zone(source), self.zone(target))
        if step.source is step.target:
            raise DesignLabError(f"A card cannot be drawn from {step.source.title()} to itself.")
        return step

    def deal(
        self, pos: Position, source: object, target: object, count: object, or_fewer: bool
    ) -> None:
        step, wanted = self._draw_between(source, target), _how_many(count)
        if pos.trying or pos.outcome is not None:
            return
        _need_stage(pos, "deal")
        pile, refill = step.source, step.source.refill
        held: int = pile.size(pos)
        if refill is not None:
            held += refill.size(pos)
        dealing = pos.dealing or []
        for other in waiting_draws(pos) + dealing:
            assert isinstance(other, Draw)
            held += int(other.target in (pile, refill)) - int(other.source in (pile, refill))
        if wanted > held and not or_fewer:
            raise too_few(pile, wanted, held)
        if min(wanted, held) > 0:
            pos.dealing = dealing + [step] * min(wanted, held)

    def start_dealing(self, pos: Position) -> None:
        """Make steps of the deals that a stage asked for."""
        deals, pos.dealing = pos.dealing, None
        if deals is not None and pos.outcome is None:
            push_deals(pos, deals)

    def draw(self, pos: Position, source: object, target: object) -> Card:
        step = self._draw_between(source, target)
        _need_stage(pos, "draw")
        pile = step.source
        index = pile.index_at(pos, 0) if pile.listed(pos) > 0 else self.index(pos.roll(step))
        self.drew(pos, pile, step.target, index, True)
        return step.target.card(index)

    def drew(self, pos: Position, source: Zone, target: Zone, index: i64, by_actor: bool) -> None:
        if source.size(pos) == 0 and source.refill is not None:
            self.shuffle(pos, source.refill, source)
        if source.count(pos, index) == 0:
            raise _not_there(source, index)
        if source.listed(pos) > 0:
            knowers = source.take_at(pos, 0)
        else:
            knowers = source.take(pos, index)
            pos.add(source.drawn, 1)
        target.add(pos, index)
        who = target.owner or (pos.actor if by_actor else None)
        self._tell(pos, "draw", who, [index], source, target, source.seers | target.seers | knowers)

    def peek(self, pos: Position, pile: object, count: object, by: object) -> list[Any]:
        zone, who = self.zone(pile), pos.actor if by is None else str(by)
        peekers, depth = self.audience(who), min(_how_many(count), zone.size(pos))
        _need_stage(pos, "peek")
        if not self.has_secrets and zone.seers != EVERYONE:
            raise DesignLabError(
                "Call pos.peek in one of the rule's own methods, not in a function outside it. "
                "That is how the game is known to have secrets."
            )
        while zone.listed(pos) < depth:
            zone.fix(pos, self.index(pos.roll(self.step(zone, zone, peekers))), zone.listed(pos))
            pos.add(zone.drawn, 1)
        for at in range(depth):
            zone.show_at(pos, at, peekers)
        top: list[int] = [zone.index_at(pos, at) for at in range(depth)]
        self._tell(pos, "peek", who, top, zone, zone, zone.seers | peekers)
        return [zone.card(index) for index in top]

    def reveal(self, pos: Position, cards: object, to: str | None) -> None:
        is_unheard = pos.handled is None and not pos.is_heard() and to is None
        if is_unheard and isinstance(cards, Zone) and self.zone(cards).listed(pos) == 0:
            return
        for zone, indexes in self._lots(pos, cards, None):
            seers = EVERYONE if to is None else zone.seers | self.audience(to)
            # A card that lies on top stays known for as long as it lies there.
            for depth in range(zone.listed(pos)):
                index = zone.index_at(pos, depth)
                if indexes.count(index) == zone.count(pos, index):
                    zone.show_at(pos, depth, seers)
            self._tell(pos, "show", zone.owner or pos.actor, indexes, zone, zone, seers, to)

    def move(self, pos: Position, name: str, cards: object, to: object, source: object) -> None:
        target, on_top = self.zone(to), name == "put on top"
        for zone, indexes in self._lots(pos, cards, source):
            seers = zone.seers | target.seers
            known = self._take(pos, zone, indexes)
            for index in indexes:
                target.add(pos, index, on_top, (seers | known) * int(on_top))
            who = zone.owner or target.owner
            if name != "give" and (who is None or on_top):
                who = zone.owner or pos.actor
            self._tell(pos, name, who, indexes, zone, target, seers | known)

    def shuffle(self, pos: Position, cards: object, into: object) -> None:
        target = self.zone(cards if into is None else into)
        if target.ordered:
            raise DesignLabError(
                f"Cards cannot be shuffled into {target.title()}, which keeps its order. Declare "
                "it without ordered=True."
            )
        target.forget_order(pos)
        for zone, indexes in self._lots(pos, cards, None):
            is_whole = len(indexes) == zone.size(pos)
            self._take(pos, zone, indexes)
            for index in indexes:
                target.add(pos, index)
            if pos.is_heard():
                names = [] if is_whole else [""] * len(indexes)
                said = labels("shuffle", None, names, zone, target)[0]
                pos.publish(
                    CardEvent(
                        "shuffle", pos.player, target.owner, None, zone, target, EVERYONE,
                        len(indexes), said, said, is_whole,
                    )
                )  # fmt: skip

    def _take(self, pos: Position, zone: Zone, indexes: list[int]) -> i64:
        """Gives those who knew all of these cards, by where they lay."""
        known: i64 = EVERYONE
        # The bottom cards are meant, even if one of them has a twin on top.
        is_bottom = zone.ordered and len(indexes) > 1
        is_bottom = is_bottom and indexes == zone.indexes(pos)[: len(indexes)]
        for index in indexes:
            if is_bottom:
                known &= zone.take_at(pos, zone.listed(pos) - 1)
            else:
                known &= zone.take(pos, index)
        return known

    def _lots(self, pos: Position, cards: Any, source: object) -> list[tuple[Zone, list[int]]]:
        """A card, several or a whole pile, by the zones that hold them."""
        is_held = isinstance(cards, tuple) and len(cards) == 2 and isinstance(cards[0], Pile)
        if is_held or isinstance(cards, (Zone, Pile)):
            whole = self.zone(cards)
            return [(whole, whole.indexes(pos))] if whole.size(pos) > 0 else []
        is_one = isinstance(cards, str) or not (type(cards) is list or isinstance(cards, Iterable))
        lots: dict[Zone, list[int]] = {}
        for card in [cards] if is_one else cards:
            index = self.index(card)
            zone = self._source_of(pos, card) if source is None else self.zone(source)
            lot = lots.setdefault(zone, [])
            lot.append(index)
            if lot.count(index) > zone.count(pos, index):
                raise _not_there(zone, index, lot.count(index))
        return list(lots.items())

    def _source_of(self, pos: Position, card: object) -> Zone:
        """Where a card was read from. One that is only named is sought in the player's hand."""
        if isinstance(card, Card) and card._zone is not None:
            return self._zones[cast(Zone, card._zone).key]
        hands = [pile for pile in self.piles if pile.seen_by in ("owner", "team")]
        if len(hands) != 1:
            raise DesignLabError(
                f"Say which pile {card} is in, as in source=self.hand.of(pos.player), or give a "
                "card that was read from that pile."
            )
        return hands[0].zones[self.equipment.seat(pos.actor)]

    def _tell(
        self,
        pos: Position,
        name: str,
        who: str | None,
        indexes: list[int],
        source: Zone,
        target: Zone,
        seers: i64,
        shown_to: str | None = None,
    ) -> None:
        tally = pos.tally
        if tally is not None and not pos.trying:
            user = user_of(name, who, source, target)
            if user is not None:
                for index in indexes:
                    tally.add_card(index, name, self.equipment.seat(user))
        handled = pos.handled
        if len(indexes) == 0 or (handled is None and not pos.is_heard()):
            return
        names = [self.deck.distinct[index].name for index in indexes]
        label, blind = labels(name, None if who is None else str(who), names, source, target)
        if shown_to is not None:
            label, blind = f"{label} to {shown_to}", f"{blind} to {shown_to}"
        if handled is not None and pos.nominal_rolls > 0:
            # Play stops at a roll or a draw, and what follows a made-up result may never show.
            seers = 0
        count = len(indexes)
        for index in indexes:
            card = target.card(index)
            event = CardEvent(
                name, pos.player, who, card, source, target, seers, count, label, blind
            )
            label, blind, count = "", "", 0
            if handled is not None:
                handled.append(event)
            pos.publish(event)


guard(Dealer, "Move cards with pos.deal, pos.draw, pos.play, pos.discard and pos.give.")


def _peeks(rule: Rule) -> bool:
    return any("peek" in names_in(function.__code__) for function in code_in_play(type(rule)))


def _how_many(count: object) -> int:
    return count if type(count) is int and count >= 0 else arguments.whole("count", count, 0)


def _need_stage(pos: Position, method: str) -> None:
    if not pos.staged and not pos.trying and pos.outcome is None:
        raise DesignLabError(
            f"pos.{method}() only works in hooks where things happen, such as setup, start_turn "
            "or resolve."
        )


def _not_there(zone: Zone, index: i64, copies: int = 1) -> DesignLabError:
    card = zone.deck.distinct[index].name
    what = f"{card} is" if copies == 1 else f"{copies} copies of {card} are"
    return DesignLabError(
        f"{what} not in {zone.title()}. Look at self.{zone.name}{zone.pile.usage()} first. For a "
        "card that has moved since it was read, say where it is now with source=."
    )
