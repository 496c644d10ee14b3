"""A question about a whole hand, answered exactly by icepool's Deck."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping
from math import comb
from typing import Any

import icepool

from designlab.core import arguments
from designlab.core.cards.deck import Card, Deck, identifier, is_number
from designlab.core.displayed import Displayed
from designlab.core.errors import DesignLabError, hint, listed, quoted
from designlab.core.names import counted

MOST_IN_A_HAND = 60
# Roughly the steps that icepool takes in a few seconds.
MOST_WORK = 3_000_000


class HandDie(Displayed, icepool.Die[int]):
    """An icepool die whose outcomes are the answers to the `question`."""

    question: str

    def __repr__(self) -> str:
        return f"<{self.question}>"


def hand_die(deck: Deck, size: object, count: object, total: object, same: object) -> HandDie:
    dealt = arguments.whole("size", size, 1)
    if dealt > min(len(deck), MOST_IN_A_HAND):
        raise DesignLabError(
            f"A hand of these cards has at most {min(len(deck), MOST_IN_A_HAND)}, not {dealt:,}."
        )
    if [count, total, same].count(None) != 2:
        raise DesignLabError(
            "Ask one thing of the hand: count='Guard', count={'suit': 'hearts'}, total='coins' "
            "or same='rank'."
        )
    scores: list[Any]
    if count is not None:
        test, which = _test(deck, count)
        scores, asked = [int(bool(test(card))) for card in deck], f"How many {which}"
    elif total is not None:
        scores, asked = _values(deck, total), f"The total of {total}"
        if not all(is_number(score) and score == int(score) for score in scores):
            raise DesignLabError(f"total= adds whole numbers, and the cards' {total} are not.")
        scores = [int(score) for score in scores]
    else:
        scores, asked = _values(deck, same), f"The most that share one {same}"
        # A card without the field shares it with no other.
        lacking = {r["name"] for r in deck._records if r.get(identifier(same), "") == ""}
        keys = [(n,) if card.name in lacking else scores[n] for n, card in enumerate(deck)]
        sorts: dict[object, int] = {}
        scores = [sorts.setdefault(key, len(sorts)) for key in keys]
    if total is not None and _work(set(scores), dealt) > MOST_WORK:
        raise DesignLabError("That total has too many values to count. Ask of a smaller hand.")
    hand: Any = icepool.Deck(Counter(scores)).deal(dealt)
    answers = hand.sum() if same is None else hand.largest_count()
    # Die's constructor gives a plain Die whatever the class, so this takes over one's state.
    die = object.__new__(HandDie)
    vars(die).update(vars(icepool.Die(dict(answers))))
    die.question = f"{asked}, in {counted(dealt, 'card')} dealt from {len(deck):,}"
    return die


def _work(values: set[int], dealt: int) -> int:
    totals = min(dealt * (max(values) - min(values)), comb(len(values) + dealt, dealt))
    return totals * dealt * len(values)


def _values(deck: Deck, field: object) -> list[Any]:
    name, known = identifier(field), ["name", *deck.distinct[0].fields]
    if name not in known:
        raise DesignLabError(f"These cards have no field {quoted(field)}. {hint(field, known)}")
    return [getattr(card, name) for card in deck]


def _test(deck: Deck, which: Any) -> tuple[Callable[[Card], object], str]:
    if callable(which):
        return which, "pass the test"
    if not isinstance(which, Mapping):
        given = which if isinstance(which, list | tuple | set | frozenset) else [which]
        names = sorted({deck[str(name)].name for name in given})
        return lambda card: card.name in names, f"are {listed(names, 'or')}"
    for field, value in which.items():
        if value not in (values := _values(deck, field)):
            known = list(dict.fromkeys(map(str, values)))
            raise DesignLabError(f"No card's {field} is {quoted(value)}. {hint(value, known)}")
    return (
        lambda card: all(getattr(card, identifier(k)) == value for k, value in which.items()),
        f"have {listed(f'{field} {value}' for field, value in which.items())}",
    )
