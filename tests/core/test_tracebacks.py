"""What a notebook shows for a mistake."""

import pytest

import designlab as dl


class Slip(dl.Rule):
    def offer(self, pos, actions):
        return pos.oponent


def test_a_notebook_shows_the_designers_lines_and_none_of_ours():
    with pytest.raises(dl.RuleError) as caught:
        dl.Match(dl.games.hexapawn().with_rules(Slip())).state.actions()
    call, slip, message = caught.value._render_traceback_()
    assert call.endswith("with_rules(Slip())).state.actions()")
    assert slip.endswith("in Slip.offer: return pos.oponent")
    assert message.endswith("Did you mean 'opponent'?")


@pytest.mark.parametrize(
    "mistake",
    [
        lambda: dl.Table(dl.games.pig(), {"Player 1": "gredy"}),
        lambda: setattr(dl.Table(dl.games.geister()), "seat", "nobody"),
    ],
)
def test_a_mistake_in_a_widgets_trait_shows_no_line_of_its_libraries(mistake):
    with pytest.raises(dl.DesignLabError) as caught:
        mistake()
    *places, _ = caught.value._render_traceback_()
    assert {place.partition(",")[0] for place in places} == {__file__}


@pytest.mark.parametrize(
    ("module", "typed", "meant"),
    [(dl, "table", "Table"), (dl.games, "Pig", "pig"), (dl.rules, "PushLuck", "PushYourLuck")],
)
def test_a_misspelt_name_gets_the_nearest(module, typed, meant):
    with pytest.raises(AttributeError, match=f"Did you mean '{meant}'"):
        getattr(module, typed)
