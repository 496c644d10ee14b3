"""Every way of giving a die means the die that its maker had in mind."""

from collections import Counter
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import designlab as dl

pytestmark = pytest.mark.filterwarnings("error")

SHOTS = ["hit", *["miss"] * 5]
SHOT = {"hit": Fraction(1, 6), "miss": Fraction(5, 6)}
LOADED = {0: Fraction(2, 3), 1: Fraction(1, 3)}
TABLE = pd.DataFrame({"result": ["hit", "miss"], "weight": [1, 5]})
THROWS = pd.DataFrame({"face": [9, 0, 0, 1], "word": ["x", "hit", "miss", "miss"]})


def chances(die, *, from_hook=False):
    class Throw(dl.Rule):
        throw = dl.Roll("throw", None if from_hook else die)

        def start_turn(self, pos):
            pos.push(self.throw)

        def choices(self, pos, step):
            return die

    state = dl.Game("Throw", rules=[Throw(), dl.rules.NoActionDraws()]).start()
    return {action.value: chance for action, chance in state.chances().items()}


@pytest.mark.parametrize("from_hook", [False])
@pytest.mark.parametrize(
    ("die", "expected"),
    [
        (pd.Series({"hit": 1, "miss": 5}), SHOT),
        (pd.Series({"hit": 1 / 6, "miss": 5 / 6}), SHOT),
        (pd.Series({"hit": 1 / 6, "miss": 5 / 6}, dtype="float32"), SHOT),
        (pd.Series({"hit": 1, "miss": 5, "jam": 0}, dtype="Int64"), SHOT),
        (pd.Series(SHOT), SHOT),
        (pd.Series([1, 2, 3], index=["hit", "miss", "miss"]), SHOT),
        (pd.Series(SHOTS), SHOT),
        (pd.Series(SHOTS, dtype="category"), SHOT),
        (pd.Series(SHOTS).value_counts(), SHOT),
        (pd.Series(SHOTS).value_counts(normalize=True), SHOT),
        (TABLE.set_index("result")["weight"], SHOT),
        (TABLE.groupby("result")["weight"].sum(), SHOT),
        (dict(zip(TABLE.result.to_numpy(), TABLE.weight.to_numpy(), strict=True)), SHOT),
        (Counter(np.array(SHOTS)), SHOT),
        (np.array(SHOTS), SHOT),
        ({"hit": Decimal("0.1"), "miss": Decimal("0.5")}, SHOT),
        ({"hit": 1e-12, "miss": 5e-12}, SHOT),
        (pd.Series([0, 0, 1]), LOADED),
        (pd.Series([0, 0, 1]).value_counts(), LOADED),
        (pd.Series([0, 0, 1]).value_counts().sort_index(), LOADED),
        (pd.Series([0, 0, 1]).value_counts(normalize=True), LOADED),
        (THROWS[1:].groupby("face").size(), LOADED),
        (THROWS["word"][1:], {"hit": Fraction(1, 3), "miss": Fraction(2, 3)}),
        (np.array([0, 0, 1]), LOADED),
        (dict(zip(*np.unique([0, 0, 1], return_counts=True), strict=True)), LOADED),
        (np.int64(2), {1: Fraction(1, 2), 2: Fraction(1, 2)}),
        (np.array([0]), {0: 1}),
    ],
)
def test_data_from_pandas_and_numpy_is_the_die_it_describes(die, expected, from_hook):
    found = chances(die, from_hook=from_hook)
    assert found == expected
    assert {type(face) for face in found} == {type(face) for face in expected}


@pytest.mark.parametrize(
    ("die", "read", "expected"),
    [
        (THROWS[THROWS.face < 9]["face"], "values as faces", LOADED),
        (pd.Series({1: 1, 6: 3}), "index as faces", {1: Fraction(1, 4), 6: Fraction(3, 4)}),
        (pd.Series([0.25, 0.75]), "values as faces", {0.25: 0.5, 0.75: 0.5}),
    ],
)
def test_a_series_that_can_mean_two_dice_says_how_it_was_read(die, read, expected):
    with pytest.warns(UserWarning, match=read):
        assert chances(die) == expected


@pytest.mark.parametrize(
    ("die", "why"),
    [
        (TABLE, "whole table"),
        (pd.Series([1, None]), "empty cells"),
        (pd.Series({"hit": 1, "miss": None}), "empty cells"),
        (np.array([1, np.nan]), "nan"),
        (pd.Series({"hit": 1, "miss": -1}), "0 or more"),
        ({"hit": np.inf}, "0 or more"),
        (pd.Series([], dtype=int), "at least one"),
    ],
)
def test_data_that_is_no_die_is_refused(die, why):
    with pytest.raises(dl.BadOption, match=why):
        dl.Roll("throw", die)


def test_a_set_of_words_has_one_order_in_every_process():
    assert list(chances(set("qwertyuiop"))) == sorted("qwertyuiop")
