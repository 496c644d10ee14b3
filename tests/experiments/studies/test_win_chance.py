import pytest

import designlab as dl


def played(game, *actions):
    match = dl.Match(game, seed=1)
    for action in actions:
        match.play(action)
    return match


@pytest.fixture(scope="module")
def bombed():
    game = dl.games.bomb_drop()
    match = played(game.position("r3k3/pp6/8/8/8/8/PP6/R3K3 w - - 0 1"), "bomb a8", "a3", "bomb d5")
    return dl.win_chance(match, "greedy", 16, turns=1)


@pytest.mark.slow
def test_random_tic_tac_toe_has_its_exact_odds_and_a_finished_game_is_certain():
    match = played(dl.games.tic_tac_toe(), "a1", "b1", "a2", "b2", "a3")
    start, *_, last = dl.win_chance(match, "random", 400).steps
    # Three standard errors.
    assert start.chance.value == pytest.approx((737 + 160 / 2) / 1260, abs=0.066)
    assert 0.07 < start.chance.high - start.chance.low < 0.11
    assert (last.chance.low, last.chance.high, last.is_over) == (1, 1, True)


def test_the_roll_that_takes_a_rook_is_the_swing(bombed):
    start, hit, move, miss = bombed.steps
    assert 0.5 in start.chance
    assert start.swing is None
    assert (hit.is_roll, move.is_roll, miss.is_roll) == (True, False, True)
    assert hit.swing.low > 0.15 > 0.1 > max(abs(move.swing.value), abs(miss.swing.value))
    assert hit.swing.value == pytest.approx(hit.chance.value - start.chance.value)


def test_it_shows_itself_with_its_method(bombed):
    for shown in (repr(bombed), bombed._repr_html_()):
        assert "16 games between greedy bots" in shown
        assert "seed 0" in shown
    assert "1. bomb a8" in bombed._repr_html_()
    assert list(bombed.to_pandas()["chance"]) == [step.chance.value for step in bombed.steps]


def test_a_set_up_is_part_of_the_start():
    match = dl.Match(dl.games.geister(), seed=1)
    dl.set_up(match, seed=1)
    match.play(match.state.actions()[0])
    assert len(dl.win_chance(match, "random", 2, turns=1).steps) == 2


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"match": dl.games.pig()}, "follows a Match"),
        ({"games": 1}, "games takes"),
        ({"bot": "x"}, "no bot"),
    ],
)
def test_wrong_arguments_are_explained(given, words):
    with pytest.raises(dl.DesignLabError, match=words):
        dl.win_chance(**{"match": dl.Match(dl.games.pig())} | given)
