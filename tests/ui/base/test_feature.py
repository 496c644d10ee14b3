"""The gate is shut for whatever does not declare itself discreet."""

import json

import pytest

import designlab as dl
from designlab.ui.base.feature import Command, Feature, Part


class FaceDown(dl.Rule):
    """Pieces lie face down."""

    def conceal(self, pos, piece, viewer):
        return "kind" if piece.owner != viewer else None


class PositionText(Feature):
    @Part("text")
    def present(self, scene):
        return scene.match.state.text()

    @Command("text", query=True)
    def text(self):
        return self.match.state.text()


class Careless(dl.Table):
    _features = (*dl.Table._features, PositionText)

    def ask(self, command, **args):
        return self._controller.obey(command, args, self._stamp)


def secret_game(**traits):
    return Careless(dl.games.hexapawn().with_rules(FaceDown()), **traits)


@pytest.mark.parametrize("seat", ["hot seat", "White", "Black", "spectator"])
def test_a_seat_gets_no_undeclared_part_or_command(seat):
    table = secret_game(seat=seat)
    assert table._part_text == "null"
    assert "text" in json.loads(table._part_refused)
    with pytest.raises(dl.DesignLabError, match="designer's seat"):
        table.ask("text")


def test_the_gate_opens_for_the_designer_after_the_game_and_where_there_are_no_secrets():
    over = secret_game(seat="White")
    over.match.resign()
    over.match.back()
    for table in (secret_game(seat="designer"), over, Careless(dl.games.hexapawn())):
        assert table.ask("text") == json.loads(table._part_text) == table.state.text()
        assert "text" not in json.loads(table._part_refused)


def test_a_seat_plays_only_its_own_turn_and_never_in_the_past():
    table = secret_game(seat="White")
    table.ask("play", action="a1-a2")
    with pytest.raises(dl.IllegalAction, match="Black's turn"):
        table.ask("play", action="b3-b2")
    table.ask("back")
    with pytest.raises(dl.IllegalAction, match="from the past"):
        table.ask("play", action="c1-c2")
    assert len(table.match.nodes) == 2


def test_two_commands_cannot_share_a_name():
    class Clashing(dl.Table):
        @Command("open")
        def _open_another(self):
            pass

    with pytest.raises(TypeError, match=r"FileDrawer\.open and .*_open_another"):
        Clashing(dl.games.pig())
