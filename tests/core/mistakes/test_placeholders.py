import warnings

import pytest

import designlab as dl


def built(docstring, **body):
    rule = type("Save", (dl.Rule,), {"__doc__": docstring, **body})
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        game = dl.games.pig().with_rules(rule()).replace(target=50)
    return game.rules[-1].describe(), caught


@pytest.mark.parametrize("slip", ["{neet}", "{Need}", "{self.need}", "{ need }", "{threshold}"])
def test_a_slip_is_warned_of_once_with_the_nearest_option(slip):
    _, (warning,) = built(f"Roll {slip} or more.", need=dl.Option(5))
    assert f"Save has {slip}," in str(warning.message)
    assert str(warning.message).endswith("Did you mean {need}?")
    assert warning.filename == __file__


def test_a_plain_attribute_is_not_filled_in_and_the_warning_says_how_to():
    _, (warning,) = built("Roll {need} or more.", need=5)
    assert "`need = dl.Option(5)`" in str(warning.message)


@pytest.mark.parametrize("text", ["{1, 2}", "{}", "{gold}", "{W}", "{a, b}", "{'need': 1}", "{"])
def test_other_braces_are_text(text):
    assert built(f"Roll {{need}} for {text}.", need=dl.Option(5)) == (f"Roll 5 for {text}.", [])


def test_a_rule_that_describes_itself_is_left_alone():
    assert built("{neet}", need=dl.Option(5), describe=lambda self: "Roll.") == ("Roll.", [])
