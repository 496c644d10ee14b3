import pytest

import designlab as dl

HERE = {"seed": 1, "workers": 1}


def test_find_gives_the_first_moment_of_the_first_game():
    game = dl.games.tic_tac_toe()

    def corners(state):
        return all(state[square] for square in ("a1", "a3", "c1", "c3")) and not state["b2"]

    found = dl.find(game, corners, "random", **HERE)
    games = dl.playtest(game, "random", 40, **HERE)
    moments = ((n, node) for n in range(40) for node in games.match(n).line())
    number, node = next((n, node) for n, node in moments if corners(node.state))
    assert number > 0
    assert (found.seed, found.state, found.node.depth) == (node.seed, node.state, node.depth)
    assert found.line()[-1].outcome is not None


def test_a_bomb_saves_a_mated_king():
    match = dl.Match(dl.games.bomb_drop())
    for move in ("f3", "e5", "g4", "Qh4"):
        match.roll("a4")
        match.play(move)

    def saved(before, after):
        return not before.position().can_act() and after.position().can_act()

    found = dl.find(match, saved, "random", max_turns=1, **HERE)
    assert str(found.node.action.target) in ("f1", "d2", "e2", "h2")


def test_a_condition_may_be_an_event_an_ending_or_a_function_of_the_match():
    bust = dl.find(dl.games.pig(target=10), "bust", "random", **HERE)
    assert bust.node.action.value == 1
    game = dl.games.tic_tac_toe()
    assert dl.find(game, "full board", "random", **HERE).outcome.winner is None
    assert dl.find(game, lambda match: len(match.line()) == 4, "random", **HERE).state.turn == 4


def test_what_never_turns_up_is_bounded_by_the_rule_of_three(toys):
    with pytest.raises(dl.DesignLabError, match=r"300 games.* fewer than 1 game in 100") as caught:
        dl.find(toys.toss(), lambda state: False, "random", 300, **HERE)
    assert (1 - caught.value.rarer_than) ** 300 == pytest.approx(0.05)


def test_a_misspelt_event_gets_a_hint():
    with pytest.raises(dl.DesignLabError, match="Did you mean 'bust'"):
        dl.find(dl.games.pig(target=10), "burst", "random", 5, **HERE)


def test_a_condition_that_raises_is_named(toys):
    with pytest.raises(dl.DesignLabError, match="'condition' failed: ZeroDivisionError"):
        dl.find(toys.toss(), lambda state: 1 / 0, **HERE)
