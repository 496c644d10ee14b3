"""The odds of the next card of a pile, as one seat can know them."""

from __future__ import annotations

from collections import defaultdict
from fractions import Fraction

from designlab.analysis.beliefs.beliefs import beliefs
from designlab.analysis.odds.odds import Odds, Result
from designlab.analysis.odds.seat_odds import weighed_worlds
from designlab.core.cards.card_events import CardEvent
from designlab.core.cards.draws import Draw, drawable
from designlab.core.cards.zone import Zone
from designlab.core.engine import legality
from designlab.core.engine.position import Position
from designlab.core.errors import DesignLabError, hint, quoted
from designlab.core.game.game import Game
from designlab.core.play.earlier_play import back_from, node_of
from designlab.core.play.match import Match
from designlab.core.play.nodes import Node
from designlab.core.play.state import State
from designlab.core.secrets.view import DESIGNER, checked_viewer

_Where = Game | State | Match


class NextCard(dict[str, Fraction]):
    """Each card's chance by its name, likeliest first. `basis` is as for Odds."""

    basis = "exact"


def next_card(where: _Where, seat: str | None, pile: str, owner: str | None = None) -> NextCard:
    """It is empty if the pile is. With no seat, it rests on all the secrets."""
    node = node_of(where)
    viewer = DESIGNER if seat is None else checked_viewer(node.state.game, seat)
    zone, worlds, odds = _zone(node.state, pile, owner), [(node.state.position(), 1)], NextCard()
    if viewer != DESIGNER and not _is_counted(node, zone, viewer):
        worlds, odds.basis = weighed_worlds(beliefs(where, viewer))
    # Whole numbers over one denominator add much faster than fractions.
    sums: dict[tuple[int, int], int] = defaultdict(int)
    for pos, weight in worlds:
        counts = _counts(pos, zone)
        for index, count in counts.items():
            sums[index, sum(counts.values())] += weight * count
    shares: dict[int, Fraction] = defaultdict(Fraction)
    for (index, total), weight in sorted(sums.items()):
        shares[index] += Fraction(weight, total)
    whole = sum(shares.values())
    for index in sorted(shares, key=shares.__getitem__, reverse=True):
        odds[zone.deck.distinct[index].name] = shares[index] / whole
    return odds


def pile_odds(where: _Where, seat: str | None, pile: str | tuple[str, str]) -> Odds:
    """The same as Odds, whose events are the cards. A PlayerPile is the seat's own by default."""
    state = node_of(where).state
    name, owner = pile if isinstance(pile, tuple) and len(pile) == 2 else (pile, None)
    owner = owner or (seat if seat in state.game.players else state.player)
    cards, title = next_card(where, seat, name, owner), _zone(state, name, owner).title()
    if seat not in (None, DESIGNER) and state.game.ruleset.has_secrets():
        state = beliefs(where, seat).sample(0)
    results = tuple(Result(p, None, (card,), (), (), (), state) for card, p in cards.items())
    note = f"The next card of {title}" if cards else f"No card is left in {title}."
    return Odds(state, results, note, seat, cards.basis)


def _zone(state: State, name: str, owner: str | None) -> Zone:
    dealer = state.game.ruleset.dealer
    piles = {pile.name: pile for pile in dealer.piles} if dealer else {}
    if not isinstance(name, str) or name not in piles:
        raise DesignLabError(f"There is no pile {quoted(name)}. {hint(name, piles)}")
    return piles[name].zones[state.game.equipment.seat(owner) if piles[name].has_owners() else 0]


def _counts(pos: Position, zone: Zone) -> dict[int, int]:
    step = legality.current_step(pos)
    if pos.suspended is None or not isinstance(step, Draw) or step.source is not zone:
        return drawable(pos, zone, False)
    # The hook that waits may have drawn some already.
    menu = pos.suspended.menu
    return {a.card._index: weight for a, weight in zip(menu.actions, menu.weights, strict=True)}


def _is_counted(node: Node, zone: Zone, viewer: str) -> bool:
    """Whether the viewer knows what a pile holds, if only by counting cards. It spares beliefs."""
    pos = node.state.position()
    dealer = pos.dealer()
    if not dealer.has_secrets:
        return True
    bit = dealer.viewer_bit(viewer)
    if pos.suspended is not None:
        return False
    if zone.listed(pos) > 0:
        return zone.top_for(pos, bit)[0] >= 0
    if zone.size(pos) == 0 and zone.refill is not None:
        zone = zone.refill
    hidden = {each for each in dealer.zones if each.unknown(pos, bit)}
    return zone not in hidden or hidden == {zone} or zone not in _in_doubt(node, bit)


def _in_doubt(node: Node, bit: int) -> set[Zone]:
    """The zones that an unseen card has joined or left since they were last empty."""
    first, *later = list(back_from(node))[::-1]
    zones = first.state.position().dealer().zones
    doubted = set() if first.state == first.state.game.start() else set(zones)
    for each in later:
        for event in (e for e in each.events if isinstance(e, CardEvent)):
            ends = {event.source, event.target}
            is_seen = event.seers & bit if event.card else event.source.seers & bit
            is_counted = event.card is None and event.is_whole and event.source not in doubted
            if len(ends) == 2 and not is_seen and not is_counted:
                doubted |= ends
        pos = each.state.position()
        doubted = {zone for zone in doubted if zone.size(pos) and not zone.seers & bit}
    return doubted
