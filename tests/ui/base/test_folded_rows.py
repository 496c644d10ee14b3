from hypothesis import given, settings, strategies as st

from designlab.ui.base.folded_rows import folded


def fold(chances, names=()):
    blank = {"percent": "", "fraction": "", "squares": [], "harm": False, "kinds": []}
    rows = [blank | {"label": label, "value": value} for label, value in chances.items()]
    return folded(rows, names)


def test_a_numbers_values_become_a_chart_in_their_order():
    chances = {f"Gain {n} coin{'s' * (n != 1)}": 5 - abs(n - 2) for n in (2, 1, 3, 0, -1, 4)}
    chart, bust = fold(chances | {"Bust": 1})
    assert (chart["label"], chart["fold"]) == ("Gain -1 to 4 coins", "chart")
    assert (chart["peak"], chart["value"], bust["label"]) == ("likeliest 2:", 5, "Bust")
    assert [row["number"] for row in chart["kinds"]] == [-1, 0, 1, 2, 3, 4]


def test_equal_rows_become_one_line():
    (die,) = fold({f"Move {n}": 1 for n in range(1, 7)})
    (cards,) = fold(dict.fromkeys("ABCDEFGH", 1))
    assert (die["label"], cards["label"]) == ("Move 1 to 6", "A, B and 6 more")
    assert die["fold"] == cards["fold"] == "each"


def test_numbers_with_gaps_are_not_called_a_range():
    (line,) = fold({f"Score {n}": 1 for n in (0, 1, 2, 5, 10)})
    assert line["label"] == "Score 0, 1, 2, 5 or 10"


def test_names_and_squares_are_not_quantities():
    players = [f"Player {n}" for n in range(1, 7)]
    chances = {f"{name} loses e{n}": n for n, name in enumerate(players, 1)}
    assert [row["label"] for row in fold(chances, players)] == list(chances)


LABELS = st.builds("{} {} by {}".format, st.sampled_from("AB"), *[st.integers(0, 6)] * 2)


@settings(max_examples=50, derandomize=True)
@given(st.dictionaries(LABELS, st.integers(1, 3), min_size=10))
def test_every_row_is_kept_once_with_its_chance(chances):
    rows = [row for line in fold(chances) for row in line["kinds"] or [line]]
    assert sorted((row["label"], row["value"]) for row in rows) == sorted(chances.items())


def test_throws_of_several_dice_are_kept_apart_in_a_fold():
    chance = {"value": 1 / 9, "percent": "11.1%", "fraction": "1/9"}
    rest = {"squares": [], "harm": False, "kinds": []}
    throws = [chance | rest | {"label": f"die {a}, die {b}"} for a in "123" for b in "123"]
    (fold,) = folded(throws, [])
    assert fold["label"] == "die 1, die 1; die 1, die 2 and 7 more"
