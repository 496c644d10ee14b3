# mypyc: compiled
"""What happened to a card, in words for those who see its face and for those who do not."""

from __future__ import annotations

from mypy_extensions import i64

from designlab.core.cards.deck import Card
from designlab.core.cards.zone import Zone
from designlab.core.engine.events import CARD_USES, Event
from designlab.core.errors import listed
from designlab.core.names import capitalised, counted


class CardEvent(Event):
    """One card's "draw", "play", "discard", "give", "put on top", "peek" or "show", or a "shuffle".

    card: None to a viewer who does not see its face, and for a shuffle.
    side: the player who does it or gets the card, or None.
    source, target: the piles that it leaves and joins, each with a `name` and an `owner`.
    Where several cards go together, the first event has the label and the `count` for all.
    """

    def __init__(
        self,
        name: str,
        player: str,
        side: str | None,
        card: Card | None,
        source: Zone,
        target: Zone,
        seers: i64,
        count: int,
        label: str,
        blind_label: str,
        is_whole: bool = False,
    ) -> None:
        self.source = source
        self.target = target
        self.seers = seers
        self.blind_label = blind_label
        # Of a shuffle: whether it took all of its source.
        self.is_whole = is_whole
        super().__init__(name, player, None, None, label)
        self._sealed = False
        self.card = card
        self.side = side
        self.count = count
        self._sealed = True

    def as_seen_by(self, viewer: i64) -> CardEvent:
        if self.seers & viewer != 0:
            return self
        return CardEvent(
            self.name, self.player, self.side, None, self.source, self.target, self.seers,
            self.count, self.blind_label, self.blind_label,
        )  # fmt: skip


def user_of(name: str, who: str | None, source: Zone, target: Zone) -> str | None:
    """The player for whom a playtest counts the event, if it does."""
    if name == "give":
        return None if source.owner is target.owner else target.owner
    return who if name in CARD_USES else None


def labels(name: str, who: str | None, cards: list[str], source: Zone, to: Zone) -> tuple[str, str]:
    """The words with the cards' names, and without."""
    count = len(cards)
    blind = "a card" if count == 1 else counted(count, "card")
    if name == "shuffle":
        into = "" if source is to else f" into {to.title()}"
        what = blind if count else source.title()
        said = capitalised(f"{what} {'are' if what.endswith('s') else 'is'} shuffled{into}")
        return said, said
    before, after = _round_the_cards(name, who, count, source, to)
    return before + listed(cards, most=count) + after, before + (
        blind if before else capitalised(blind)
    ) + after


def _round_the_cards(
    name: str, who: str | None, count: int, source: Zone, to: Zone
) -> tuple[str, str]:
    if who is None:
        verb = "is dealt" if name == "draw" else "goes" if count == 1 else "go"
        return "", f" {verb} to {to.title()}"
    is_own = source.owner is not None and str(source.owner) == who
    others = "" if is_own or source.owner is None else f" from {source.title()}"
    if name == "put on top":
        return f"{who} puts ", f" on top of {to.title()}"
    if name == "peek":
        return f"{who} looks at ", f" on top of {source.title()}"
    if name == "show":
        return f"{who} shows ", "" if is_own else f" from {source.title()}"
    if name != "give":
        return f"{who} {name}s ", others
    if not is_own:
        return f"{who} takes ", others
    if to.owner is None or str(to.owner) == who:
        return f"{who} moves ", f" to {to.title()}"
    return f"{who} passes ", f" to {to.owner}"
