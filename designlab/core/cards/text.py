"""Piles in a position's text: `deck=J,Guard*2 hand=Ann:Q/Bob:K`, or `none` for no cards.

An ordered pile is listed from the bottom up. `^Q` lies on top of a shuffled pile, and `Q@Ann` is
known to Ann where it lies. A last `#3` is the number of draws, if the size does not imply it.
"""

from __future__ import annotations

import re
from collections import Counter
from itertools import groupby
from typing import TYPE_CHECKING
from urllib.parse import quote_plus, unquote_plus

from designlab.core.cards.zone import EVERYONE
from designlab.core.errors import BadPosition, hint, quoted
from designlab.core.names import folded

if TYPE_CHECKING:
    from collections.abc import Mapping

    from designlab.core.cards.dealer import Dealer
    from designlab.core.cards.piles import Pile
    from designlab.core.cards.zone import Zone
    from designlab.core.engine.position import Position

_NONE = "none"


def write_pile(pile: Pile, pos: Position, base: Position) -> str:
    """Nothing if it is as in `base`."""
    now, usual = ([_written(zone, each) for zone in pile.zones] for each in (pos, base))
    if now == usual:
        return ""
    owners = ["" if zone.owner is None else f"{quote_plus(zone.owner)}:" for zone in pile.zones]
    return (
        "/".join(owner + cards for owner, cards in zip(owners, now, strict=True) if cards) or _NONE
    )


def _written(zone: Zone, pos: Position) -> str:
    # A card may be called "none".
    names = [re.sub("^(?=none$)", "+", quote_plus(c.name), flags=re.I) for c in zone.deck.distinct]
    loose = [] if zone.ordered else range(zone.sorts)
    words = [names[index] for index in loose for _ in range(zone.loose(pos, index))]
    for depth in reversed(range(zone.listed(pos))):
        bits = zone.knowers_at(pos, depth)
        knowers = [f"@{quote_plus(p)}" for seat, p in enumerate(pos.players) if bits >> seat & 1]
        known = "@*" if bits and bits | zone.seers == EVERYONE else "".join(knowers)
        words.append("^" * (not zone.ordered) + names[zone.index_at(pos, depth)] + known)
    runs = [(word, len(list(same))) for word, same in groupby(words)]
    parts = [word if count == 1 else f"{word}*{count}" for word, count in runs]
    drawn = pos.cells[zone.drawn]
    return ",".join(parts + [f"#{drawn}"] * (drawn != _usual_draws(zone, pos)))


def _usual_draws(zone: Zone, pos: Position) -> int:
    return 0 if zone.ordered else max(0, len(zone.start) - zone.size(pos) + zone.listed(pos))


def read_piles(dealer: Dealer, pos: Position, fields: Mapping[str, str]) -> None:
    """The piles that are not given make up for the cards that those given have taken."""
    given = {
        zone: cards
        for pile in dealer.piles
        if pile.name in fields
        for zone, cards in _by_zone(pile, fields[pile.name]).items()
    }
    for zone in given:
        zone.empty(pos)
    placed = Counter[int]()
    for zone, cards in given.items():
        _read_zone(dealer, pos, zone, cards, placed)
    others = sorted((z for z in dealer.zones if z not in given), key=lambda z: z.owner is not None)
    for index, count in placed.items():
        over = count + sum(zone.count(pos, index) for zone in others)
        for _ in range(over - dealer.deck.distinct[index].copies):
            zone = next(zone for zone in others if zone.count(pos, index))
            zone.take(pos, index)
            pos.write(zone.drawn, _usual_draws(zone, pos))


def _by_zone(pile: Pile, text: str) -> dict[Zone, str]:
    if text.lower() == _NONE or not pile.has_owners():
        return dict.fromkeys(pile.zones, text)
    cards = dict.fromkeys(pile.zones, "")
    owners = {str(zone.owner): zone for zone in pile.zones}
    # Commas will do between players too, as they do for a PlayerVar.
    for part in filter(None, re.split(r"[/,](?=[^/,:]*:)|/$", text)):
        typed, colon, held = part.partition(":")
        name = unquote_plus(typed)
        alike = [zone for owner, zone in owners.items() if folded(owner) == folded(name)]
        if not colon or not alike:
            example = f"{quote_plus(next(iter(owners)))}:card,card"
            raise BadPosition(
                f"{pile.name}= takes each player's cards, as in {example}, and {quoted(name)} is "
                f"no player. {hint(name, owners)}"
            )
        cards[owners.get(name, alike[0])] += f",{held}"
    return cards


def _read_zone(dealer: Dealer, pos: Position, zone: Zone, text: str, placed: Counter[int]) -> None:
    drawn = None
    for word in (word for word in text.split(",") if word.lower() not in ("", _NONE)):
        if re.fullmatch(r"#[0-9]{1,9}", word):
            drawn = int(word[1:])
            continue
        found = re.fullmatch(r"(\^?)([^@*]+)((?:@(?:\*|[^@*]+))*)(?:\*([0-9]{1,9}))?", word)
        if found is None:
            raise BadPosition(
                f"{zone.name}= takes cards such as QS or Guard*2, not {quoted(word)}."
            )
        index, knowers = dealer.index(unquote_plus(found[2])), 0
        for name in found[3].split("@")[1:]:
            knowers |= EVERYONE if name == "*" else dealer.audience(unquote_plus(name))
        card, count = dealer.deck.distinct[index], int(found[4] or 1)
        placed[index] += count
        if placed[index] > card.copies:
            raise BadPosition(
                f"The position has {placed[index]:,} of the card {card.name}, and the game has "
                f"{card.copies or 'none'}."
            )
        for _ in range(count):
            zone.add(pos, index, bool(found[1]), knowers)
    pos.write(zone.drawn, _usual_draws(zone, pos) if drawn is None else drawn)
