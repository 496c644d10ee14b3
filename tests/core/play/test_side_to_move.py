"""The side to move reads back, however alike the players' names are."""

import pytest

import designlab as dl


class Pass(dl.Rule):
    def offer(self, pos, actions):
        return ["pass"]


@pytest.mark.parametrize("other", ["ann", "A nn", "Amy", "Bob"])
def test_the_second_player_to_move(other):
    game = dl.Game("Passing", players=["Ann", other], rules=[Pass()])
    assert game.position(game.start().play("pass").text()).player == other
