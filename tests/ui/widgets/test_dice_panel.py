import json
from fractions import Fraction

import pytest

import designlab as dl
from designlab.display.pages import dice


def part(panel):
    return json.loads(panel._part_dice)


def test_the_chances_are_those_of_icepool():
    a, b = dl.dice("2d6"), dl.dice("d12*2-3")
    assert dice.beats(a, b) == ((a > b).probability(True), (a == b).probability(True))
    for mode, comparison in zip(dice.MODES, ("==", ">=", "<="), strict=True):
        expected = [b.probability(comparison, total) for total in range(-3, 25)]
        assert dice.shares(dict(b), range(-3, 25), mode) == expected


def test_it_compares_expressions():
    panel = dl.DicePanel("2d6", "d12", mode="at least")
    assert part(panel)["rows"][0] == ["2d6", "7.00", "2.42", "2 to 12"]
    assert [(c["wins"], c["ties"]) for c in part(panel)["contests"]] == [
        ("50.0%", "8.3%"),
        ("41.7%", "8.3%"),
    ]
    assert "10: 2d6 16.7% (1/6), d12 25.0% (1/4)" in part(panel)["chart"]["svg"]
    assert "2d6 beats d12: 50.0%" in panel._picture()


def test_rolls_follow_the_seed_and_converge():
    whole, parts = dl.DicePanel("2d6", seed=3), dl.DicePanel("2d6", seed=3)
    whole.roll(20_000)
    parts.roll(1)
    parts.roll(19_999)
    assert whole.rolled == parts.rolled
    for total, times in whole.rolled["2d6"].items():
        assert Fraction(times, 20_000) == pytest.approx((6 - abs(total - 7)) / 36, abs=0.008)
    whole.reset()
    assert part(whole)["rolls"] == 0


def test_a_bad_expression_changes_nothing():
    panel = dl.DicePanel("2d6")
    panel.roll(5)
    with pytest.raises(dl.DesignLabError, match="sides is missing"):
        panel.expressions = ["d8", "2d"]
    with pytest.raises(dl.DesignLabError, match="Did you mean 'at least'"):
        panel.mode = "atleast"
    assert (panel.expressions, part(panel)["rolls"]) == (("2d6",), 5)


@pytest.mark.parametrize("text", ["7", "3d6!", "d10000", "d6*1000000", "4dF"])
def test_any_die_can_be_drawn_and_rolled(text):
    panel = dl.DicePanel(text)
    panel.roll()
    assert part(panel)["rolls"] == 1
    assert len(part(panel)["chart"]["svg"]) < 200_000


@pytest.mark.filterwarnings("error", "ignore:Deprecated in traitlets")  # as ipywidgets 7 is told
def test_it_says_how_each_expression_was_read_and_so_does_its_picture():
    panel = dl.DicePanel("2d6>=7", "8d6 d4", "d12")
    count, drop, plain = part(panel)["readings"]
    assert count["doubts"][0]["offers"] == ["(2d6)>=7"]
    assert "drop the lowest 4" in drop["words"]
    assert plain == {"words": "One 12-sided die.", "doubts": []}
    for words in (count["words"], drop["words"], plain["words"], "no die can show 7 or more"):
        assert words in panel._picture()


def test_one_roll_does_not_flatten_the_bars():
    panel = dl.DicePanel("2d6", seed=1)
    panel.roll()
    chart = part(panel)["chart"]["svg"]
    assert ">100%<" not in chart
    assert "higher dots stop at 25.0%" in chart
    assert "2d6, rolled 100" in chart
