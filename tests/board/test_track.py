from itertools import pairwise

import pytest
from hypothesis import given, strategies as st

import designlab as dl


def spaces(track):
    return {space.name: space for space in track.squares}


@given(st.integers(1, 12), st.integers(1, 12), st.integers(-30, 30))
def test_ahead_counts_as_arithmetic_does(length, number, steps):
    number = min(number, length)

    def ahead(**how):
        space = dl.Track(length, **how).squares[number - 1].ahead(steps)
        return space and space.number

    reached, stop = number + steps, max(1, min(length, number + steps))
    assert ahead(exact=True) == (reached if reached == stop else None)
    assert ahead() == (None if stop == number and steps else stop)
    assert ahead(loop=True) == (reached - 1) % length + 1


def test_runners_enter_a_loop_once_and_skip_holes():
    start = dl.Track(4, loop=True, off_board="start", holes=3).squares[0]
    assert [start.ahead(n) for n in range(6)] == ["start", "1", "2", "4", "1", "2"]


def test_each_route_runs_between_the_places_off_the_board():
    routes = {"White": "a 1 2", "Black": "b 1 2"}
    at = spaces(dl.Track("a .\n1 2\nb .", routes=routes, off_board=["in", "out"], exact=True))
    assert [at["in"].ahead(n, "Black") for n in range(1, 6)] == ["b", "1", "2", "out", None]
    assert at["a"].ahead(1, "Black") is None
    assert (at["1"].neighbours(), at["a"].distance("b")) == (["a", "2", "b"], 2)
    with pytest.raises(dl.DesignLabError, match="Say whose"):
        at["a"].ahead(1)


def test_a_jump_leads_once_and_a_space_is_not_its_number():
    at = spaces(dl.Track(9, jumps={2: 5, 5: 8}))
    assert [at[name].leads_to for name in "125"] == ["1", "5", "8"]
    with pytest.raises(dl.DesignLabError, match="For the number use"):
        _ = at["9"] == 9


@pytest.mark.parametrize("loop", [False, True])
@pytest.mark.parametrize("length", [1, 2, 3, 7, 20, 41])
def test_each_space_is_drawn_beside_the_last_and_on_no_other(length, loop):
    track = dl.Track(length, loop=loop, off_board=["start", "home"])
    centres = [complex(*place.centre) for place in track.geometry().places]
    assert len(set(centres)) == length + 2
    assert all(abs(a - b) < 170 for a, b in pairwise(centres[1:-1]))


@pytest.mark.parametrize("sum_of", [lambda at: at + 3, lambda at: 3 + at, lambda at: at - 1])
def test_adding_to_a_space_points_to_ahead(sum_of):
    class Run(dl.Rule):
        def setup(self, pos):
            sum_of(pos.square("2"))

    with pytest.raises(dl.RuleError, match=r"space\.ahead\(3\)"):
        dl.Game("Run", board=dl.Track(9), rules=[Run()]).start()
