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


@pytest.mark.parametrize("initial", [None, "", 1, True, "e4"])
def test_a_variable_that_blocks_must_start_at_zero(initial):
    with pytest.raises(dl.DesignLabError, match="starts at 0"):
        dl.SquareVar(initial, blocks=True)
