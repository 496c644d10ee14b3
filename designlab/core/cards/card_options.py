"""The numbers on cards, as keywords of `game.replace`: `guard_copies=4`, `guard_value=2`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from math import isfinite
from typing import Any

from designlab.core.cards.deck import MOST_CARDS, Deck, deck_of, identifier, is_number
from designlab.core.errors import BadOption, quoted
from designlab.core.game.options import Option
from designlab.core.names import folded
from designlab.core.numpy_values import native


@dataclass(frozen=True)
class CardOption:
    """One field of a card. Its copies are those of one `pile`."""

    option: Option
    card: str
    field: str
    pile: str = ""

    def checked(self, given: object) -> Any:
        value = native(given)
        if not is_number(value) or not isfinite(value):
            raise BadOption(f"{self.option.name} takes a number, not {quoted(given)}.")
        return self.option.checked(value)


def card_options(decks: Mapping[str, Deck]) -> dict[str, CardOption]:
    """By keyword, given each pile's cards. Where several piles have a card, each has its copies."""
    held = [(pile, record) for pile, deck in decks.items() for record in deck._records]
    piles_with = Counter(folded(record["name"]) for _, record in held)
    found: dict[str, CardOption] = {}

    def add(words: Sequence[str], option: Option, *about: str) -> None:
        keyword = identifier(" ".join(words))
        keyword = keyword if keyword.isidentifier() else f"card_{keyword}"
        # "+1" and "-1" are both written "1".
        while keyword in found:
            keyword += "_"
        found[keyword] = CardOption(replace(option, name=keyword), *about)

    for pile, record in held:
        name = record["name"]
        where = [pile] * (piles_with[folded(name)] > 1)
        copies = Option(record["copies"], minimum=0, maximum=MOST_CARDS, group="Cards")
        add([*where, name, "copies"], copies, name, "copies", pile)
    for card in deck_of([record | {"copies": 0} for _, record in held]).distinct:
        for field, value in card.fields.items():
            if is_number(value):
                add([card.name, field], Option(value, group="Cards"), card.name, field)
    return found


def varied(decks: Mapping[str, Deck], settings: Mapping[str, Any]) -> dict[str, Deck]:
    """Each pile's cards with these settings. One that no card has is passed over."""
    options = card_options(decks) if settings else {}
    changes = [
        (options[keyword], value) for keyword, value in settings.items() if keyword in options
    ]
    if not changes:
        return dict(decks)
    return {
        pile: deck_of(
            record
            | {
                own.field: value
                for own, value in changes
                if folded(own.card) == folded(record["name"]) and own.pile in ("", pile)
            }
            for record in deck._records
        )
        for pile, deck in decks.items()
    }
