"""Asking a position what stands where."""

import itertools
import random

import pytest

import designlab as dl


def test_listing_and_counting_pieces_agree_with_a_look_at_every_square():
    game, choice = dl.games.bomb_drop(), random.Random(1).choice
    state, counts = game.start(), set()
    while state.outcome is None and state.turn < 60:
        state = state.play(choice(state.actions()))
        pos = state.position()
        standing = [pos[square] for square in pos.squares if pos[square] is not None]
        for owner, kind in itertools.product([None, *game.players], [None, "queen", "knight"]):
            found = [p for p in standing if owner in (None, p.owner) and kind in (None, p.kind)]
            assert pos.pieces(owner, kind) == found
            assert pos.count_pieces(owner, kind) == len(found)
            counts.add(len(found))
    assert {0, 1, 2} <= counts


def test_counting_a_misspelt_kind_names_the_right_one():
    with pytest.raises(dl.DesignLabError, match="Did you mean 'queen'"):
        dl.games.chess().start().position().count_pieces(kind="quen")


@pytest.mark.parametrize("initial", [1, True, "e4"])
def test_a_variable_that_blocks_must_start_at_zero(initial):
    with pytest.raises(dl.DesignLabError, match="starts at 0"):
        dl.SquareVar(initial, blocks=True)


@pytest.mark.parametrize("initial", [None, "", 0, False])
def test_any_empty_value_leaves_a_square_open_and_any_other_blocks_it(initial):
    class Walls(dl.Rule):
        wall = dl.SquareVar(initial, blocks=True)

        def setup(self, pos):
            self.wall[pos, "e4"] = self.wall[pos, "d4"] = True
            self.wall[pos, "d4"] = initial

    state = dl.games.chess().with_rules(Walls()).start()
    assert [state.position().blocked(at) for at in ("e4", "d4", "c4")] == [True, False, False]
    assert state.variable("wall", "d4") == state.variable("wall", "c4") == initial


class Knighted(dl.Rule):
    def on_remove(self, pos, piece, cause):
        if cause == "capture":
            pos.change(pos.captor, "knight")


class Mined(dl.Rule):
    def on_remove(self, pos, piece, cause):
        if cause == "capture":
            pos.remove(pos.captor, "mine")


@pytest.mark.parametrize(("opening", "capture"), [("e4 d5", "e4-d5"), ("e4 a6 e5 d5", "e5-d6")])
def test_a_captor_that_is_changed_still_arrives_and_later_rules_see_it(opening, capture):
    origin, target = capture.split("-")
    for rules, expected in ([Knighted()], "knight"), ([Knighted(), Mined()], None):
        state = dl.games.chess().with_rules(*rules).start()
        for action in [*opening.split(), capture]:
            state = state.play(action)
        assert state[origin] is None
        assert (state[target] and state[target].kind) == expected
