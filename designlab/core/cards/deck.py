"""A card, and the list of cards that a pile starts with."""

from __future__ import annotations

import keyword
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from math import isfinite
from typing import Any, Self

from designlab.core.displayed import Displayed
from designlab.core.errors import BadOption, DesignLabError, hint, quoted
from designlab.core.name_checks import CardCheck
from designlab.core.names import Name, counted, folded
from designlab.core.numpy_values import native
from designlab.core.read_only import FixedDict, FixedList, guard

MOST_CARDS = 5_000
LONGEST_NAME = 100
# What every card has. Any other field is the designer's.
STANDARD_FIELDS = ("name", "copies", "text", "art")
# A card as plain data, with only the fields that were given.
Record = dict[str, Any]
_WAYS = "names such as ['J', 'Q', 'K'], copies such as {'Guard': 5}, or dl.cards('cards.csv')"


class Card(Name):
    """A card: its name as text, with `name`, `copies`, `text`, `art` and the designer's fields.

    `fields` has the designer's by name. Cards sort by `rank` or `value`, then as they were listed.
    """

    name: str
    copies: int
    text: str
    art: str
    fields: Mapping[str, Any]
    _index: int
    _ranks: Mapping[str, tuple[Any, int]]
    # The zone from which a rule read it, if any. An action that names it is as secret as that is.
    _zone: Any

    def __new__(cls, record: Record, ranks: Mapping[str, tuple[Any, int]]) -> Self:
        name = record["name"]
        card = cls._with(CardCheck(name, tuple(ranks), ""))
        own = FixedDict({k: v for k, v in record.items() if k not in STANDARD_FIELDS})
        vars(card).update({"text": "", "art": ""} | record, fields=own, _sealed=True)
        vars(card).update(_index=ranks[name][1], _ranks=ranks, _zone=None)
        return card

    def _in(self, zone: object) -> Card:
        twin = str.__new__(Card, self.name)
        for method in ("__eq__", "__ne__"):
            setattr(twin, method, getattr(self, method))
        vars(twin).update(vars(self), _zone=zone)
        return twin

    def _record(self) -> Record:
        shown = {name: getattr(self, name) for name in ("text", "art") if getattr(self, name)}
        return {"name": self.name, "copies": self.copies, **shown, **self.fields}

    def _against(self, other: object) -> tuple[tuple[Any, int], tuple[Any, int]]:
        ranks = self._ranks
        others = ranks.get(str(other)) if isinstance(other, str) else None
        if others is None:
            raise DesignLabError(
                f"The card {self.name} cannot be compared with {quoted(other)}. Compare it with "
                "another card, or compare one of its fields, such as card.value."
            )
        return ranks[self.name], others

    def __lt__(self, other: object) -> bool:
        own, others = self._against(other)
        return own < others

    def __gt__(self, other: object) -> bool:
        own, others = self._against(other)
        return own > others

    def __le__(self, other: object) -> bool:
        return not self > other

    def __ge__(self, other: object) -> bool:
        return not self < other

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        known = [*self.fields, *STANDARD_FIELDS]
        raise AttributeError(f"The card {self.name} has no field {name!r}. {hint(name, known)}")

    def __reduce__(self) -> tuple[Any, ...]:
        return Card, (self._record(), dict(self._ranks))


guard(Card, "To vary a card's number, make a variant: game.replace(guard_value=2).")


class HeldCards(FixedList[Card]):
    __slots__ = ()
    advice = "Move cards with pos.draw, pos.play, pos.discard and pos.give."


class ShuffledCards(HeldCards):
    """The first of these would always be the same card, and not a random one."""

    __slots__ = ()

    def __getitem__(self, key: Any) -> Any:
        raise DesignLabError(
            "A shuffled pile has no order. Take its top card with pos.draw or pos.deal, or look "
            "at it with pos.peek."
        )


class Deck(Displayed):
    """Cards, as `dl.cards` gives them. It holds each card as often as it has copies.

    `deck["Guard"]` is a card by its name, and `deck.distinct` has each one once.
    `deck + other` joins two, and `deck * 2` doubles the copies.
    """

    def __init__(self, rows: Iterable[tuple[str, Mapping[Any, Any]]] = ()) -> None:
        """Each row comes with what an error calls it. Rows of one name add up."""
        records: dict[str, Record] = {}
        total = 0
        for where, row in rows:
            with _blaming(where):
                record = _checked(row)
                total += max(1, record["copies"])
                if total > MOST_CARDS:
                    raise DesignLabError(
                        f"that makes over {MOST_CARDS:,} cards, which is too many."
                    )
                key = folded(record["name"])
                records[key] = _joined(records[key], record) if key in records else record
        self._records = tuple(records.values())
        self._sealed = True

    @cached_property
    def distinct(self) -> tuple[Card, ...]:
        """Each card once, in the order given. A field that a card lacks is 0, False or ""."""
        blanks: Record = {}
        for record in self._records:
            for name, value in record.items():
                blanks.setdefault(name, 0 if isinstance(value, float) else type(value)())
        records = [blanks | record for record in self._records]
        numeric = [n for n in ("rank", "value") if all(is_number(r.get(n)) for r in records)]
        ranks = {r["name"]: (r[numeric[0]] if numeric else 0, i) for i, r in enumerate(records)}
        return tuple(Card(record, FixedDict(ranks)) for record in records)

    @cached_property
    def _by_name(self) -> dict[str, Card]:
        return {folded(c.name): c for c in self.distinct} | {c.name: c for c in self.distinct}

    def _named(self, name: object) -> Card | None:
        """In any case and spacing. A number will do for its digits."""
        if not isinstance(name, str | int):
            return None
        return self._by_name.get(str(name)) or self._by_name.get(folded(str(name)))

    def __getitem__(self, key: Any) -> Any:
        if not isinstance(key, str):
            return list(self)[key]
        card = self._named(key)
        if card is None:
            raise self._no_card(key)
        return card

    def _no_card(self, name: object) -> DesignLabError:
        names = [card.name for card in self.distinct]
        return DesignLabError(f"There is no card {quoted(name)}. {hint(name, names)}")

    def hand(self, size: int, *, count: Any = None, total: Any = None, same: Any = None) -> Any:
        """The exact odds of one thing about a hand of this size, as an icepool die with a chart.

        count: how many cards have a name, one of a list of names, or fields such as
            `{"suit": "hearts"}`, or pass a function of a card.
        total: the sum of this field.
        same: the most cards that share a value of this field. With "rank", 2 is a pair.
        """
        from designlab.core.cards.hands import hand_die  # icepool is slow to import

        return hand_die(self, size, count, total, same)

    def __iter__(self) -> Iterator[Card]:
        return (card for card in self.distinct for _ in range(card.copies))

    def __contains__(self, name: object) -> bool:
        card = self._named(name)
        return card is not None and card.copies > 0

    def __len__(self) -> int:
        return sum(record["copies"] for record in self._records)

    def __add__(self, other: object) -> Deck:
        return deck_of([*self._records, *deck_of(other)._records])

    def __mul__(self, times: int) -> Deck:
        return deck_of([record | {"copies": record["copies"] * times} for record in self._records])

    __rmul__ = __mul__

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Deck) and self._records == other._records

    def __hash__(self) -> int:
        return hash(tuple(record["name"] for record in self._records))

    def __reduce__(self) -> tuple[Any, ...]:
        return deck_of, (list(self._records),)

    def __repr__(self) -> str:
        if len(self) == 52 and self == standard_deck():
            return "cards()"
        if all(len(record) == 2 for record in self._records):
            return f"cards({ {record['name']: record['copies'] for record in self._records}!r})"
        return f"cards({list(self._records)!r})"

    def __str__(self) -> str:
        return f"{counted(len(self), 'card')}, {len(self._records):,} of them different"


guard(Deck, "Make another with dl.cards.")


def deck_of(given: Any) -> Deck:
    """From names, numbers, cards or dicts of fields, or a dict of copies or of fields by name."""
    if isinstance(given, Deck):
        return given
    if isinstance(given, str | bytes) or not isinstance(given, Iterable) or hasattr(given, "iloc"):
        what = "a table" if hasattr(given, "iloc") else quoted(given)
        raise BadOption(f"Cards are given as {_WAYS}, not as {what}.")
    if isinstance(given, Mapping):
        return Deck(
            (f"The card {quoted(name)}", _row(name, "") | _details(details))
            for name, details in given.items()
        )
    # A set of words has another order in each process, so a seed would not repeat.
    items = sorted(given, key=str) if isinstance(given, set | frozenset) else given
    return Deck((f"Card {n}", _row(item, f"Card {n}")) for n, item in enumerate(items, 1))


def standard_deck() -> Deck:
    ranks = [*map(str, range(2, 11)), "J", "Q", "K", "A"]
    return deck_of(
        {"name": f"{letter}{suit[0].upper()}", "rank": rank, "suit": suit}
        for suit in ("clubs", "diamonds", "hearts", "spades")
        for rank, letter in enumerate(ranks, 2)
    )


def is_number(value: object) -> bool:
    return type(value) in (int, float)


def identifier(words: object) -> str:
    """'Victory points' becomes 'victory_points'."""
    plain = unicodedata.normalize("NFKC", str(words)).casefold()
    return re.sub(r"[\W_]+", "_", re.sub("['’]", "", plain)).strip("_")


@contextmanager
def _blaming(where: str) -> Iterator[None]:
    try:
        yield
    except DesignLabError as error:
        raise BadOption(f"{where}: {error}") from None


def _row(item: Any, where: str) -> dict[Any, Any]:
    item = native(item)
    if isinstance(item, Card):
        return item._record() | {"copies": 1}
    if isinstance(item, Mapping):
        return dict(item)
    if hasattr(item, "_asdict"):
        return dict(item._asdict())
    if isinstance(item, tuple | list) and len(item) == 2 and type(item[1]) is int:
        raise BadOption(
            f"{where}: {quoted(item)} does not say what its number is. Give "
            f"{ {'name': item[0], 'copies': item[1]} }, or another field in place of copies."
        )
    return {"name": item, "value": item} if type(item) is int else {"name": item}


def _details(details: object) -> dict[Any, Any]:
    return dict(details) if isinstance(details, Mapping) else {"copies": details}


def _checked(row: Mapping[Any, Any]) -> Record:
    record: Record = {"name": None, "copies": 1}
    for key, given in row.items():
        field, value = identifier(key), native(given)
        field += "_" * (keyword.iskeyword(field) or field == "fields")
        if isinstance(value, list | tuple) and all(isinstance(v, str | int) for v in value):
            value = tuple(str(v) if isinstance(v, str) else v for v in value)
        elif value is not None and not isinstance(value, str | int | float):
            raise DesignLabError(
                f"its {field} is {quoted(value)}. A card holds numbers, text, True or False, and "
                "lists of words. Put what it does in a rule."
            )
        if not field:
            raise DesignLabError(f"{quoted(key)} cannot name a field. Use a word such as 'cost'.")
        if value is not None and (not isinstance(value, float) or isfinite(value)):
            record[field] = str(value) if isinstance(value, str) else value
    name, copies = record["name"], record["copies"]
    if type(name) not in (str, int) or not folded(str(name)):
        raise DesignLabError("it has no name. Give it one, as text.")
    record["name"] = " ".join(str(name).split())
    if len(record["name"]) > LONGEST_NAME:
        raise DesignLabError(f"a name has at most {LONGEST_NAME} characters. Put more in its text.")
    if not is_number(copies) or copies < 0 or copies != int(copies):
        raise DesignLabError(f"copies takes a whole number from 0, not {quoted(copies)}.")
    record["copies"] = int(copies)
    return record | {field: str(record[field]) for field in ("text", "art") if field in record}


def _joined(first: Record, second: Record) -> Record:
    for field in [f for f in first if f in second and f != "copies"]:
        if first[field] != second[field]:
            raise DesignLabError(
                f"there is already a card {first['name']!r} whose {field} is "
                f"{quoted(first[field])}, and this one's is {quoted(second[field])}. Cards that "
                "differ need different names."
            )
    return first | second | {"copies": first["copies"] + second["copies"]}
