"""A list of cards as a table, in which a designer can check how a sheet was read."""

from designlab.core.cards.deck import Deck
from designlab.core.engine.rule import value_in_words
from designlab.display.page import DataTable, Page, note
from designlab.display.pages import page_for

_MOST_SHOWN = 200


@page_for.register(Deck)
def deck_page(deck: Deck) -> Page:
    cards = deck.distinct[:_MOST_SHOWN]
    fields = ["name", "copies", *(cards[0].fields if cards else ())]
    fields += [field for field in ("text", "art") if any(getattr(card, field) for card in cards)]
    # Words come first, since a table sets the other columns to the right.
    words = [f for f in fields if all(isinstance(getattr(card, f), str) for card in cards)]
    fields = words + [field for field in fields if field not in words]
    rows = [[value_in_words(getattr(card, field))[:300] for field in fields] for card in cards]
    more = len(deck.distinct) - len(cards)
    rest = note(f"{more:,} more are in .distinct." if more else "")
    return Page("Cards", str(deck), content=[DataTable(fields, rows, texts=len(words)), rest])
