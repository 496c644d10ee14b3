from collections import Counter
from fractions import Fraction
from itertools import combinations
from math import comb

import pytest
from hypothesis import given, settings, strategies as st

import designlab as dl


def test_five_cards_hold_a_pair_and_a_flush_as_often_as_published():
    assert dl.cards().hand(5, same="rank").probability(">=", 2) == Fraction(2053, 4165)
    assert dl.cards().hand(5, same="suit").probability(5) == Fraction(5148, 2598960)


def test_two_lands_in_five_cards_is_hypergeometric_and_has_a_chart():
    lands = dl.cards({"Land": 17, "Spell": 23}).hand(5, count="land")
    exactly = Fraction(comb(17, 2) * comb(23, 3), comb(40, 5))
    assert lands.probability(2) == exactly
    page = lands._repr_html_()
    assert "How many are Land, in 5 cards dealt from 40" in page
    assert str(exactly) in page
    assert "<img" in page


@pytest.mark.slow
@settings(max_examples=15)
@given(
    st.lists(st.tuples(st.integers(1, 2), st.integers(-2, 3)), min_size=3, max_size=4),
    st.integers(1, 3),
)
def test_every_question_agrees_with_dealing_every_hand(rows, size):
    deck = dl.cards({f"C{n}": {"copies": c, "gold": gold} for n, (c, gold) in enumerate(rows)})
    first = rows[0][1]
    questions = [
        ({"count": ["C0", "C2"]}, lambda hand: sum(card in ("C0", "C2") for card in hand)),
        ({"count": {"gold": first}}, lambda hand: sum(card.gold == first for card in hand)),
        ({"count": lambda card: card.gold > 0}, lambda hand: sum(card.gold > 0 for card in hand)),
        ({"total": "gold"}, lambda hand: sum(card.gold for card in hand)),
        ({"same": "gold"}, lambda hand: max(Counter(card.gold for card in hand).values())),
    ]
    for question, answer in questions:
        ways, die = Counter(map(answer, combinations(deck, size))), deck.hand(size, **question)
        assert {k: die.probability(k) for k in die} == {
            k: Fraction(n, ways.total()) for k, n in ways.items()
        }


@pytest.mark.parametrize(
    ("size", "question", "message"),
    [
        (5, {}, "Ask one thing"),
        (53, {"same": "rank"}, "at most 52"),
        (5, {"count": "QX"}, "no card 'QX'"),
        (5, {"count": {"suit": "heart"}}, "'hearts'"),
        (5, {"same": "rnak"}, "'rank'"),
        (5, {"total": "suit"}, "whole numbers"),
    ],
)
def test_a_bad_question_says_what_to_change(size, question, message):
    with pytest.raises(dl.DesignLabError, match=message):
        dl.cards().hand(size, **question)


def test_a_total_with_countless_values_is_refused_at_once():
    with pytest.raises(dl.DesignLabError, match="too many values"):
        dl.cards([2**n for n in range(40)]).hand(20, total="value")


@pytest.mark.parametrize("rank", [0, 1, "ace"])
def test_cards_without_a_field_make_no_pair_by_it(rank):
    deck = dl.cards([{"name": "A", "rank": rank, "copies": 2}, {"name": "Joker", "copies": 2}])
    # Of the six hands of two, only the two As are a pair.
    assert deck.hand(2, same="rank").probability(2) == Fraction(1, 6)
