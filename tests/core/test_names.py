import operator

import pytest

import designlab as dl
from designlab.core.names import Name, as_words, plural


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("KingSafety", "King safety"),
        ("king_safety", "King safety"),
        ("InARow", "In a row"),
        ("PlanB", "Plan b"),
        ("HPBonus", "Hp bonus"),
    ],
)
def test_an_identifier_splits_into_its_words(name, words):
    assert as_words(name) == words


def test_a_name_that_ends_in_s_takes_only_an_apostrophe():
    game = dl.games.hexapawn().replace(players=["Smugglers", "Crown"])
    state = game.start()
    assert [repr(state[at]) for at in ("a1", "a3")] == [
        "Smugglers' pawn on a1",
        "Crown's pawn on a3",
    ]
    with pytest.raises(dl.IllegalAction, match="it is Smugglers' turn"):
        state.play("a3-a2")


@pytest.mark.parametrize("asked", ["Smugglers' score", "Smugglers's score"])
def test_a_score_is_found_by_either_spelling(asked):
    game = dl.games.hexapawn().replace(players=["Smugglers", "Crown"])
    found = dl.compare([game, game.start().play("b1-b2")], "random", 8, seed=1, on=asked, workers=1)
    assert found.difference(asked).quantity.name == "Smugglers' score"
    assert "Smugglers's" not in found._repr_html_().replace("&#x27;", "'")


@pytest.mark.parametrize("other", ["White", "Black", "Wh", "", "Whitechapel road", 3, None, []])
def test_a_name_compares_as_its_text_does(other):
    name = Name("White", ("White", "Black"))
    for given in [other, Name(other)] if isinstance(other, str) else [other]:
        assert (name == given) is (given == name) is (other == "White")
        assert (name != given) is (given != name) is (other != "White")
    assert {"White": 1}[name] == 1


def test_a_near_miss_raises_every_time_and_either_way_round():
    name, miss = Name("White"), "white"
    for compare in (operator.eq, operator.ne):
        for pair in ((name, miss), (miss, name)):
            with pytest.raises(dl.DesignLabError, match="Did you mean 'White'"):
                compare(*pair)
    assert name != Name(miss)


def test_plurals():
    ones = "pawn spy monkey fox cavalry sheep wolf spearman Man shaman human hero goose"
    many = "pawns spies monkeys foxes cavalry sheep wolves spearmen Men shamans humans heroes geese"
    assert " ".join(map(plural, ones.split())) == many
