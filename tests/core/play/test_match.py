import pytest
from hypothesis import given, strategies as st

import designlab as dl

GAME = dl.games.bomb_drop()


def notations(match):
    return [node.notation for node in match.line()[1:]]


def random_match(game, seed, turns):
    match = dl.Match(game, seed=seed)
    while match.state.turn <= turns and match.outcome is None:
        if match.state.actor == dl.CHANCE:
            match.roll()
        else:
            match.play(dl.bots.choose("random", match, seed))
    return match


def scripted(*actions, game=GAME):
    match = dl.Match(game, seed=1)
    for action in actions:
        match.play(action)
    return match


def landings(match):
    """The first result drawn in each turn."""
    return {n.turn_played: n.notation for n in reversed(match.line()) if n.is_roll}


def test_back_undoes_a_whole_roll_with_its_rerolls():
    match = dl.Match(dl.games.bomb_drop(dice=([5], {1: 99, 4: 1})), seed=1)
    match.roll()
    assert match.node.depth > 1
    assert match.state.actor == "White"
    match.back()
    assert match.node is match.root


def test_rolling_again_gives_the_same_dice_and_no_new_branch():
    match = dl.Match(GAME, seed=3)
    match.roll()
    first = match.node
    match.back()
    match.roll()
    assert match.node is first


def test_playing_in_the_past_branches_and_loses_nothing():
    match = scripted("bomb a5", "e4")
    match.back()
    match.play("d4")
    assert [child.notation for child in match.node.parent.children] == ["e4", "d4"]
    match.to_start()
    match.to_end()
    assert notations(match) == ["bomb a5", "d4"]


@pytest.mark.parametrize("forced", [("bomb e4",), ("E4",), (5, 4), ([5, 4],)])
def test_a_roll_can_be_forced_or_entered(forced):
    match = dl.Match(GAME)
    match.roll(*forced)
    assert (match.node.notation, match.node.forced) == ("bomb e4", True)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda match: match.play("e4"), "must roll first"),
        (lambda match: match.play("bomb e9"), "Did you mean"),
        (lambda match: match.roll(9, 1), "1 to 8"),
        (lambda match: match.resign("black"), "Did you mean 'Black'"),
        (lambda match: match.goto(3), "not a node"),
    ],
)
def test_a_refused_call_leaves_the_match_unchanged(call, words):
    match = scripted("bomb a5", "d4")
    with pytest.raises(dl.DesignLabError, match=words):
        call(match)
    assert notations(match) == ["bomb a5", "d4"]
    assert len(match.nodes) == 3


def test_a_rule_that_raises_is_named_and_the_match_stands():
    class Clumsy(dl.Rule):
        def start_turn(self, pos):
            return 1 / (2 - pos.turn)

    match = dl.Match(dl.games.chess().with_rules(Clumsy()))
    assert "e4" in map(str, match.state.actions())
    with pytest.raises(dl.RuleError, match=r"Clumsy.start_turn, line \d+.*ZeroDivisionError"):
        match.play("e4")
    assert match.nodes == [match.root]


def test_resigning_ends_the_line_but_not_the_state():
    match = scripted("bomb a5")
    match.resign()
    assert match.outcome == dl.Outcome("Black", "resignation")
    assert match.state.outcome is None
    match.back()
    match.play("e4")
    assert match.outcome is None


def test_a_skip_or_a_forced_roll_shifts_no_later_dice():
    always = landings(random_match(GAME, 5, 12))
    sometimes = landings(random_match(dl.games.bomb_drop(optional_roll=True), 5, 12))
    assert 0 < len(sometimes) < len(always)
    assert sometimes.items() <= always.items()
    match = dl.Match(GAME, seed=5)
    match.roll("e1")
    match.roll("a5")
    match.play("e4")
    match.roll()
    assert landings(match)[2] == always[2]


def test_the_dice_are_fair():
    counts = dict.fromkeys(range(1, 7), 0)
    start = dl.games.pig().start()
    for seed in range(1200):
        match = dl.Match(start, seed=seed)
        match.roll()
        counts[match.node.action.value] += 1
    assert sum((count - 200) ** 2 / 200 for count in counts.values()) < 20.5  # chi-square, p = .001


def test_a_rerun_with_nothing_changed_is_the_same_game():
    match = random_match(GAME, 2, 20)
    again = match.rerun()
    assert notations(again) == notations(match)
    assert again.report.first_difference is None


def test_a_rerun_under_other_rules_finds_the_first_difference():
    match = scripted("bomb a5", "e4", "bomb h7", "e5", "bomb a5", "Nf3")
    again = match.rerun(game=GAME.replace(friendly_fire=False))
    assert again.report.first_difference == 2
    assert again.state["h7"].kind == "pawn"
    assert match.state["h7"] is None


def test_a_rerun_stops_where_a_move_is_illegal_and_says_why():
    match = scripted("bomb h2", "Rh4")
    again = match.rerun(game=GAME.replace(friendly_fire=False))
    assert notations(again) == ["bomb h2"]
    assert "h2 is in the way" in again.report.stopped


def test_a_rerun_with_new_dice_keeps_the_moves_and_from_here_keeps_the_past():
    match = scripted("bomb a5", "e4", "bomb a5", "e5")
    fresh = landings(random_match(GAME, 9, 2))
    assert landings(match.rerun(seed=9)) == fresh
    match.goto(match.line()[2])
    assert landings(match.rerun(seed=9, from_here=True)) == {1: "bomb a5", 2: fresh[2]}


def test_a_game_of_chess_reruns_with_bombs_and_back():
    chess = scripted("e4", "e5", game=dl.games.chess())
    bombed = chess.rerun(game=dl.games.bomb_drop(dice=([1], [4])))
    assert notations(bombed) == ["bomb a4", "e4", "bomb a4", "e5"]
    assert notations(bombed.rerun(game=chess.game)) == ["e4", "e5"]


@pytest.mark.parametrize("seed", [-1, 1.5, "7", 2**63])
def test_a_bad_seed_is_refused(seed):
    with pytest.raises(dl.DesignLabError, match="A seed is a whole number"):
        dl.Match(GAME, seed=seed)


@given(st.lists(st.sampled_from(["back", "forward", "to_start", "to_end", 0, 1, 2]), max_size=25))
def test_the_state_is_always_what_the_path_to_the_cursor_plays(steps):
    match = dl.Match(dl.games.tic_tac_toe())
    for step in steps:
        if isinstance(step, str):
            getattr(match, step)()
        elif actions := match.state.actions():
            match.play(actions[step % len(actions)])
    state = match.game.start()
    for node in match.node.path()[1:]:
        state = state.play(node.notation)
    assert state == match.state
    assert match.node in match.line()


def test_an_observer_that_fails_does_not_keep_a_change_from_the_others():
    match, told = dl.Match(dl.games.tic_tac_toe()), []
    match.observe(lambda _: 1 / 0)
    match.observe(lambda changed: told.append(changed.node.notation))
    with pytest.raises(ZeroDivisionError):
        match.play("b2")
    assert told == ["b2"]
