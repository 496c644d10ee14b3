from collections import Counter
from fractions import Fraction

import pytest

import designlab as dl

BACK_RANK = "6k1/8/8/8/8/3Q4/5PPP/r5K1 w - - 0 1"


@pytest.mark.parametrize("options", [{}, {"queen_hit_points": 2}, {"dice": "2d6"}])
def test_the_boards_are_those_found_by_playing_every_result(options):
    state = dl.games.bomb_drop(**options).position(BACK_RANK)
    landed = [after for after in map(state.play, state.actions()) if after != state]
    counts = Counter(after.text() for after in landed)
    shown = {result.state.text(): result.chance for result in dl.every_roll(state)}
    assert shown == {text: Fraction(count, len(landed)) for text, count in counts.items()}


def test_what_matters_most_comes_first():
    rolls = dl.every_roll(dl.games.bomb_drop().position(BACK_RANK))
    assert [result.squares for result in rolls[:2]] == [("d3",), ("a1",)]
    assert rolls[0].words[0] == "Black wins: checkmate"
    assert (rolls[-1].words, rolls[-1].chance) == (("Miss",), Fraction(57, 62))
    assert rolls._repr_html_().count("<img") == len(rolls) == 6


def test_with_no_roll_it_is_empty_and_says_why():
    rolls = dl.every_roll(dl.games.chess())
    assert not rolls
    assert "has no dice" in rolls._repr_html_()


def test_a_game_with_no_board_gets_its_counters():
    rolls = dl.every_roll(dl.games.risk_battle(3, 2))
    assert sorted(result.chance * 7776 for result in rolls) == [2275, 2611, 2890]
