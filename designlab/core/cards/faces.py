"""What a card's face says, and what the rulebook says of the cards."""

import re

from designlab.core.cards.dealer import Dealer
from designlab.core.cards.deck import Card, is_number, standard_deck
from designlab.core.cards.piles import Pile
from designlab.core.errors import listed
from designlab.core.names import counted

_SUITS = ("clubs", "diamonds", "hearts", "spades")
_SEEN = {
    "all": "face up",
    "nobody": "face down",
    "owner": "seen only by that player",
    "team": "seen only by their team",
}


def suit_of(card: Card) -> str:
    """One of the usual four, or ""."""
    suit = str(card.fields.get("suit", "")).strip().casefold().removesuffix("s") + "s"
    return suit if suit in _SUITS else ""


def rank_of(card: Card) -> str:
    """What goes in its corner, if its name is as short as that: "Q" for "QS"."""
    rank = card.name.removesuffix(suit_of(card)[:1].upper()) or card.name
    return rank if re.fullmatch(r"[A-Z]|-?[0-9]{1,3}", rank) else ""


def field_words(card: Card) -> list[str]:
    """'Cost 3' for each field that is not blank, and that the name does not already tell."""
    told = set(card.name.casefold().split())
    is_standard = bool(rank_of(card) and suit_of(card))
    words = []
    for name, value in card.fields.items():
        label = name.replace("_", " ").strip().capitalize()
        shown = ", ".join(map(str, value)) if isinstance(value, tuple) else str(value)
        is_told = shown.casefold() in told and (isinstance(value, str) or len(told) == 1)
        if value and not is_told and not (is_standard and name in ("rank", "suit")):
            words.append(
                label if value is True else f"{label}{':' * (not is_number(value))} {shown}"
            )
    return words


def card_words(card: Card) -> str:
    """All that its face says, for a reader who cannot see it."""
    rank, suit = rank_of(card), suit_of(card)
    name = f"{rank} of {suit}" if rank and suit else card.name
    return ". ".join(filter(None, [name, _details(card)]))


def cards_in_words(dealer: Dealer) -> tuple[str, ...]:
    """The piles, the cards that have only a name, and then a paragraph for each other card."""
    cards = [card for card in dealer.deck.distinct if card.copies]
    named = {c: c.name + f" (×{c.copies})" * (c.copies > 1) for c in cards}
    bare = [named[card] for card in cards if not _details(card)]
    names = f"The cards are {listed(bare, most=len(bare))}" if bare else ""
    if set(bare) == {card.name for card in standard_deck()}:
        names = "The cards are the standard 52"
    return (
        " ".join(map(_pile_in_words, dealer.piles)),
        *([names + (", and these:" if len(bare) < len(cards) else ".")] if bare else []),
        *(f"{named[card]}: {_details(card)}" for card in cards if _details(card)),
    )


def _details(card: Card) -> str:
    fields = ", ".join(field_words(card))
    return " ".join(filter(None, [fields and f"{fields}.", card.text]))


def _pile_in_words(pile: Pile) -> str:
    whose = "Each player's" if pile.has_owners() else "The"
    words = [_SEEN[pile.seen_by]]
    if held := len(pile.cards):
        is_all = held == len(pile.zones[0].deck)
        each = [f"{card.copies} × {card.name}" for card in pile.cards.distinct if card.copies]
        which = counted(held, "card") if is_all else listed(each, most=len(each))
        words.append(f"starts with {which}")
    if pile.refill is not None and (refill := pile.zones[0].refill) is not None:
        words.append(f"refilled by shuffling the {refill.pile.noun()}")
    return f"{whose} {pile.noun()}: {'; '.join(words)}."
