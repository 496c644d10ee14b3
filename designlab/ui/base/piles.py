"""A view's piles as the page lays them out, with what play adds, such as who played each card."""

from collections import Counter, defaultdict
from itertools import takewhile

from designlab.core.cards.card_events import CardEvent
from designlab.core.cards.dealer import Dealer
from designlab.core.cards.faces import card_words
from designlab.core.cards.zone import EVERYONE, Zone
from designlab.core.game.game import Game
from designlab.core.play.nodes import Node
from designlab.core.secrets.sight import DESIGNER
from designlab.display.piles import lots
from designlab.ui.base.feature import Json

# How many actions back a card's player is looked for.
_RECALLED = 150
# In a larger hand, copies of a card are drawn once.
_MOST_FANNED = 13
_LAID = ("play", "discard", "give", "put on top")
# By pile and card's name, the player of each copy, the latest last.
_Players = defaultdict[tuple[Zone, str], list[str | None]]


def pile_rows(game: Game, view: Json, node: Node | None, viewer: str) -> list[Json]:
    """`cards` are the faces to draw, with the top one last, and `backs` counts the rest."""
    dealer = game.ruleset.dealer
    if dealer is None:
        return []
    zones = {(zone.name, zone.owner and str(zone.owner)): zone for zone in dealer.zones}
    past, hands = _past(node, dealer, viewer), _hands(dealer)
    lying, swept = _players(past)
    rows = []
    for pile in view.get("piles", ()):
        zone = zones[pile["name"], pile["owner"]]
        names, latest = _faces(pile, zone, past)
        if zone.name in hands and pile["cards"] and pile["size"] <= _MOST_FANNED:
            names, latest = [(name, 1) for name in pile["cards"]], 0
        gone = [] if pile["size"] else _swept(zone, past)
        names = names or [(name, 1) for name in gone]
        # The latest cards to arrive are on top, so they take the latest players.
        players = {} if zone.start else swept if gone else lying
        by = [
            players[zone, n].pop() if players.get((zone, n)) and c == 1 else None
            for n, c in names[::-1]
        ]
        cards = [
            {"name": name, "words": card_words(dealer.deck[name]), "count": count, "by": player}
            for (name, count), player in zip(names, by[::-1], strict=True)
        ]
        rows.append(
            {key: pile[key] for key in ("label", "owner", "size")}
            | {"key": zone.key, "hand": zone.name in hands, "cards": cards, "latest": latest}
            | {"backs": max(0, pile["size"] - sum(count for _, count in names))}
            | {"gone": bool(gone), "drawn_from": zone.seers == 0 and not zone.ordered}
        )
    return rows


def _hands(dealer: Dealer) -> list[str]:
    """The piles that a player holds: those that are theirs to see, or else one that is open."""
    owned = [pile for pile in dealer.piles if pile.has_owners()]
    private = [pile.name for pile in owned if pile.seen_by in ("owner", "team")]
    refills = [zone.refill.name for zone in dealer.zones if zone.refill]
    return private or [p.name for p in owned if p.seen_by == "all" and p.name not in refills][:1]


def _past(node: Node | None, dealer: Dealer, viewer: str) -> list[list[CardEvent]]:
    """The cards that the viewer saw move at each action that moved any, the latest action first."""
    bit = EVERYONE if viewer == DESIGNER else dealer.viewer_bit(viewer)
    past: list[list[CardEvent]] = []
    while node is not None and len(past) < _RECALLED:
        if events := [event for event in node.events if isinstance(event, CardEvent)]:
            past.append([event for event in events if event.card and event.seers & bit])
        node = node.parent
    return past


def _faces(
    pile: Json, zone: Zone, past: list[list[CardEvent]]
) -> tuple[list[tuple[str, int]], int]:
    """Each with its copies, and how many at the end came together last."""
    if pile["cards"] is None:
        shown: list[str] = []
        for event in (event for events in past[:1] for event in events if event.source is zone):
            shown = [*shown, event.card.name] if event.name == "show" else []
        known = shown[: pile["size"]] or [*takewhile(bool, pile["top"])][::-1]
        return [(name, 1) for name in known], 0
    if zone.ordered or zone.start or zone.seers != EVERYONE:
        return lots(pile), 0
    came = ([e.card.name for e in step if e.target is zone and e.name in _LAID] for step in past)
    latest = [name for name in dict.fromkeys(next(filter(None, came), [])) if name in pile["cards"]]
    counts = Counter[str](pile["cards"])
    names = [name for name in counts if name not in latest] + latest
    return [(name, counts[name]) for name in names], len(latest)


def _swept(zone: Zone, past: list[list[CardEvent]]) -> list[str]:
    """A trick that was taken out of sight as soon as its last card was played."""
    events = past[0] if past else []
    if zone.owner is not None or not any(event.target is zone for event in events):
        return []
    taken = [e for e in events if e.source is zone is not e.target]
    in_sight = [
        e.target.seers == EVERYONE and not e.target.owner and e.target.pile.drawn for e in taken
    ]
    return [] if all(in_sight) else [event.card.name for event in taken]


def _players(past: list[list[CardEvent]]) -> tuple[_Players, _Players]:
    """Who laid down the cards on each shared pile, and those that the latest action took off it.

    A card keeps its player as it goes from one open pile to another.
    """
    lying: _Players = defaultdict(list)
    swept: _Players = defaultdict(list)
    for events in past[::-1]:
        swept.clear()
        for event in (event for event in events if event.source is not event.target):
            source, name = event.source, event.card.name
            player = lying[source, name].pop() if lying[source, name] else None
            swept[source, name].insert(0, player)
            if source.seers != EVERYONE:
                player = None
            if player is None and event.side and event.name in ("play", "discard"):
                player = str(event.side)
            if event.target.owner is None:
                lying[event.target, name].append(player)
    return lying, swept
