import pickle
import re
import warnings
from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest
from hypothesis import given, strategies as st

import designlab as dl
from designlab.core.dice.weights import doubts_of


def chances(die):
    return {total: Fraction(ways, sum(die.values())) for total, ways in die.items() if ways}


def counted(sides, score):
    throws = product(*(range(1, n + 1) for n in sides))
    return chances(Counter(score(list(throw)) for throw in throws))


def exploded(faces):
    """The faces that count, of one d4 and its two spare throws."""
    return faces[:1] if faces[0] < 4 else faces[:2] if faces[1] < 4 else faces


@pytest.mark.parametrize(
    ("text", "sides", "score"),
    [
        ("2d6+1", [6, 6], lambda f: sum(f) + 1),
        ("d%", [100], sum),
        ("4d6kh3", [6] * 4, lambda f: sum(f) - min(f)),
        ("4d6dl1", [6] * 4, lambda f: sum(f) - min(f)),
        ("4d6k3", [6] * 4, lambda f: sum(f) - min(f)),
        ("4d6d1", [6] * 4, lambda f: sum(f) - min(f)),
        ("3d6dh", [6] * 3, lambda f: sum(f) - max(f)),
        ("2d20kl1", [20, 20], min),
        ("4dF", [3] * 4, lambda f: sum(f) - 8),
        ("3d10>=8", [10] * 3, lambda f: sum(n >= 8 for n in f)),
        (
            "3d10 ≥ 8 + 2d4=1",
            [10] * 3 + [4] * 2,
            lambda f: sum(n > 7 for n in f[:3]) + f[3:].count(1),
        ),
        ("4d4kh2<4", [4] * 4, lambda f: sum(n < 4 for n in sorted(f)[2:])),
        ("(2d6)>=8", [6, 6], lambda f: int(sum(f) >= 8)),
        ("d20+5>=15", [20], lambda f: int(f[0] >= 10)),
        ("d20>=(10-3)", [20], lambda f: int(f[0] >= 7)),
        ("2d6>=(2*2)", [6, 6], lambda f: sum(n >= 4 for n in f)),
        ("-d4 + 2×(d6−d4)", [4, 6, 4], lambda f: -f[0] + 2 * (f[1] - f[2])),
        ("2d4!", [4] * 6, lambda f: sum(exploded(f[:3]) + exploded(f[3:]))),
        ("2d4!>=3", [4] * 6, lambda f: sum(n > 2 for n in exploded(f[:3]) + exploded(f[3:]))),
        ("2d4!kh1", [4] * 6, lambda f: max(sum(exploded(f[:3])), sum(exploded(f[3:])))),
    ],
)
def test_notation_agrees_with_a_count_of_every_throw(text, sides, score):
    die = dl.dice(text, depth=2)
    assert isinstance(die, icepool.Die)
    assert chances(die) == counted(sides, score)


@pytest.mark.parametrize(
    ("text", "low", "high", "mean"),
    [
        ("2d8kh1+3", 4, 11, Fraction(141, 16)),
        ("3 + 2D8 kh 1", 4, 11, Fraction(141, 16)),
        ("1d4-5", -4, -1, Fraction(-5, 2)),
        ("1d4−5", -4, -1, Fraction(-5, 2)),
        ("\ufeff １ｄ４ – 5\r\n", -4, -1, Fraction(-5, 2)),
    ],
)
def test_case_spacing_and_typeset_signs_do_not_matter(text, low, high, mean):
    die = dl.dice(text)
    assert (die.min_outcome(), die.max_outcome(), die.mean()) == (low, high, mean)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("2d1!", "every face explodes"),
        ("3d4kh2dl1", "only once"),
        ("999999d999999", "from 1 to 200 dice"),
        ("d999999", "10,000 sides"),
        ("d0", "from 1 to 10,000 sides"),
        ("2d", "sides is missing"),
        ("", "missing at the end"),
        ("2d6+", "missing at the end"),
        ("2d6 3", "side by side"),
        ("2d6/2", "from '/2' on"),
        ("(2d6", "not closed"),
        ("3d6kh4", "from 1 to 3"),
        ("3d6dl3", "from 1 to 3"),
        ("d6+d8>=7", "Add brackets"),
        ("d20+5>=15-2", "needs brackets"),
        ("d20>=(d4)", "compared with a number"),
        ("2d6 d8", "separate dice"),
        ("99d100", "too large"),
        ("100d100kh50", "too large"),
        ("4d1000kh3", "at most 200 values"),
        ("d1000*d1000", "more than 10,000 results"),
        ("(" * 30 + "1" + ")" * 30, "20 deep"),
        ("d6+" * 100, "200 characters"),
        (6, "as text"),
    ],
)
def test_a_mistake_or_a_limit_is_named(text, why):
    with pytest.raises(dl.DesignLabError, match=why):
        dl.dice(text)


@pytest.mark.parametrize(
    ("text", "sides", "read", "offer", "meant"),
    [
        ("2d6>=7", [6, 6], lambda f: 0, "(2d6)>=7", lambda f: int(sum(f) >= 7)),
        ("3d6 <= 12", [6] * 3, lambda f: 3, "(3d6)<=12", lambda f: int(sum(f) <= 12)),
        ("2d6=7", [6, 6], lambda f: 0, "(2d6)=7", lambda f: int(sum(f) == 7)),
        ("3d4kh2>6", [4] * 3, lambda f: 0, "(3d4kh2)>6", lambda f: int(sum(f) - min(f) > 6)),
        ("d20>=10-3", [20], lambda f: (f[0] >= 10) - 3, "d20>=(10-3)", lambda f: int(f[0] >= 7)),
        (
            "d20>=10+d4",
            [20, 4],
            lambda f: (f[0] >= 10) + f[1],
            "(d20-(10+d4))>=0",
            lambda f: int(f[0] >= 10 + f[1]),
        ),
        ("2*d6>=4", [6], lambda f: 2 * (f[0] >= 4), "(2*d6)>=4", lambda f: int(f[0] >= 2)),
        ("3d6 d2", [6, 6, 6, 2], lambda f: max(f[:3]), "3d6+d2", sum),
        ("d6+1 d4", [6, 4], sum, "d6+1+d4", lambda f: sum(f) + 1),
        ("d20kh1", [20, 20], lambda f: f[0], "2d20kh1", max),
        (
            "d4!>=3",
            [4] * 3,
            lambda f: sum(n > 2 for n in exploded(f)),
            "(d4!)>=3",
            lambda f: int(f[0] > 2),
        ),
        ("d4!=4", [4] * 3, lambda f: exploded(f).count(4), "(1-(d4=4))", lambda f: int(f[0] != 4)),
        ("d66", [66, 6, 6], lambda f: f[0], "(d6*10+d6)", lambda f: 10 * f[1] + f[2]),
        ("2-7", [6], lambda f: -5, "d6+1", lambda f: f[0] + 1),
    ],
)
def test_a_likely_misreading_keeps_its_meaning_and_warns(text, sides, read, offer, meant):
    for _ in range(2):  # The second time, the die comes from a cache.
        with pytest.warns(UserWarning, match=re.escape(offer)) as caught:
            assert chances(dl.dice(text, depth=2)) == counted(sides, read)
        assert caught[0].filename == __file__
    with warnings.catch_warnings(action="error"):
        assert chances(dl.dice(offer, depth=2)) == counted(sides, meant)


@pytest.mark.parametrize("text", ["2d6>=7", "d66"])
def test_a_rules_roll_warns_too(text):
    with pytest.warns(UserWarning, match=text) as caught:
        roll = pickle.loads(pickle.dumps(dl.Roll("shot", text).copy()))
    assert doubts_of(roll.options) == tuple(str(one.message) for one in caught)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("2d6+1", "The total of two 6-sided dice, plus 1."),
        ("2d6>=6", "The count of dice that show 6 or more among two 6-sided dice."),
        ("(2d6)>7", "1 if the total of two 6-sided dice is more than 7, else 0."),
        ("8d6d3", "The total of eight 6-sided dice (keep the highest 5 and drop the lowest 3)."),
        ("d6!", "One 6-sided die (each 6 is rolled again and added)."),
        ("(d%+1)*2", "[one 100-sided die, plus 1], multiplied by 2."),
        ("d4-(dF-1)", "One 4-sided die, minus [one Fudge die, minus 1]."),
    ],
)
def test_a_page_says_how_the_dice_were_read(text, words):
    assert words in dl.dice(text)._repr_html_()


def test_a_die_that_is_shared_cannot_be_renamed():
    with pytest.raises(dl.DesignLabError, match="cannot be changed"):
        dl.dice("2d6").expression = "d12"


def test_exploding_dice_state_their_depth():
    die = dl.dice("3d6!")
    assert die.equals(3 @ icepool.d6.explode(depth=9), simplify=True)
    assert repr(die) == "dice('3d6!', depth=9)"
    assert "at most 9 times" in str(die)
    assert "at most 9 times" in die._repr_html_()
    assert dl.dice("d6!", depth=1).max_outcome() == 12
    assert pickle.loads(pickle.dumps(dl.dice("d6!", depth=1))).max_outcome() == 12


@pytest.mark.filterwarnings("ignore:Check the dice")
@given(st.lists(st.sampled_from([*"123dddfkhl!%+-*()<>= ", "d6", "2d4"]), max_size=7).map("".join))
def test_any_text_gives_a_die_or_a_refusal(text):
    try:
        die = dl.dice(text, depth=1)
    except dl.DesignLabError:
        return
    assert die.denominator() > 0
    assert dl.dice(f" {text.upper()} ", depth=1).equals(die)


@pytest.mark.parametrize(
    ("die", "expected"),
    [
        ("2d6", counted([6, 6], sum)),
        (dl.dice("2d4kh1"), counted([4, 4], max)),
        (icepool.d6 >= 5, {False: Fraction(2, 3), True: Fraction(1, 3)}),
        (icepool.Die({"hit": 1, "miss": 3}), {"hit": Fraction(1, 4), "miss": Fraction(3, 4)}),
        (icepool.d4.pool(2).expand(), counted([4, 4], lambda f: tuple(sorted(f)))),
        (icepool.Die([Fraction(1, 2), 2]), dict.fromkeys([Fraction(1, 2), 2], Fraction(1, 2))),
        (
            icepool.vectorize(icepool.d2, icepool.d2),
            {icepool.Vector(faces): Fraction(1, 4) for faces in product([1, 2], repeat=2)},
        ),
    ],
)
def test_notation_or_any_icepool_die_drives_a_chance_step(die, expected):
    class Throw(dl.Rule):
        throw = dl.Roll("throw", die)

        def start_turn(self, pos):
            pos.push(self.throw)

    state = dl.Game("Throw", rules=[Throw(), dl.rules.NoActionDraws()]).start()
    assert {action.value: chance for action, chance in state.chances().items()} == expected
    assert all(state.action(str(action)) == action for action in state.actions())
