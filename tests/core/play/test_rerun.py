"""What a rerun carries besides the moves of its line."""

import random
from collections import Counter

import pytest
from hypothesis import given, settings, strategies as st

import designlab as dl

BOMBS = dl.games.bomb_drop()
SMALL_DICE = BOMBS.replace(dice=(range(1, 7), range(1, 7)))
GAMES = [BOMBS, dl.games.pig(), dl.games.hexapawn(), dl.games.risk_battle()]
few = settings(max_examples=20, deadline=None, derandomize=True)


def annotated_tree(game, seed, steps=16):
    rng, match = random.Random(seed), dl.Match(game, seed=seed)
    for _ in range(steps):
        if match.outcome is not None or rng.random() < 0.25:
            match.goto(rng.choice([node for node in match.nodes if node.outcome is None]))
        if rng.random() < 0.05:
            match.resign()
        elif match.state.actor == dl.CHANCE and rng.random() < 0.7:
            match.roll(seed=rng.choice([None, None, 7]))
        else:
            match.play(rng.choice(match.state.actions()))
        if rng.random() < 0.5:
            match.comment(f"<{match.node.number}>")
            match.node.nags = (1,)
    return match


def tree(match):
    """Every node as its whole path, so that the order of branches does not count."""
    return Counter(
        (tuple((n.notation, n.forced) for n in node.path()), node.comment, node.nags)
        for node in match.nodes
    )


def comments(match):
    return sorted(line for node in match.nodes for line in node.comment.splitlines())


def scripted(*actions, game=BOMBS):
    match = dl.Match(game, seed=1)
    for action in actions:
        match.play(action)
    return match


@few
@given(st.sampled_from(GAMES), st.integers(0, 10**6))
def test_with_nothing_changed_the_whole_tree_comes_back(game, seed):
    match = annotated_tree(game, seed)
    again = match.rerun()
    assert tree(again) == tree(match)
    assert [n.notation for n in again.line()] == [n.notation for n in match.line()]
    assert again.report.left_behind == ""


@few
@given(
    st.sampled_from([SMALL_DICE, BOMBS.replace(friendly_fire=False), dl.games.chess()]),
    st.integers(0, 10**6),
    st.sampled_from([None, 3]),
    st.booleans(),
)
def test_each_comment_is_carried_or_counted(game, seed, dice, from_here):
    match = annotated_tree(BOMBS, seed)
    before = tree(match)
    again = match.rerun(game, dice, from_here=from_here)
    lost = len(comments(match)) - len(comments(again))
    assert set(comments(again)) <= set(comments(match))
    assert (f": {lost} comment" in str(again.report)) == (lost > 0)
    assert tree(match) == before
    for node in again.nodes[1:]:
        if node.action is not None:
            assert node.parent.state.play(node.action.key) == node.state


def test_an_option_ticked_and_unticked_gives_the_same_file():
    (match,) = dl.read_pgn(
        '[Event "Club"]\n{Start} 1. e4! {Best} ({Or} 1. d4 d5 (1... Nf6 $5) 2. c4) (1. e4 c5) '
        "e5 2. Nf3 1-0"
    )
    back = match.rerun(dl.games.chess(clock="5+0")).rerun(match.game)
    assert dl.to_pgn(back) == dl.to_pgn(match)


def test_a_side_line_is_carried_as_far_as_it_is_legal():
    match = scripted("bomb h2", "e4", "bomb a5", "e5", "bomb a4", "Rh4")
    match.comment("Needs the open file")
    for depth, move in ((1, "Rh3"), (5, "Nf3")):
        match.goto(match.nodes[depth])
        match.play(move)
    match.goto(match.nodes[1])
    match.play("d4")
    again = match.rerun(BOMBS.replace(friendly_fire=False))
    assert {n.notation for n in again.nodes if not n.children} == {"d4", "Nf3"}
    assert again.report.stopped is None
    assert again.report.left_behind == "Not carried over: 1 comment and 2 side lines."


@pytest.mark.parametrize("other", [SMALL_DICE, dl.games.chess()])
def test_forced_rolls_come_back_with_their_rules(other):
    match = scripted("bomb h5", "e4", "bomb g4", "e5")
    there = match.rerun(other)
    assert not any(node.forced for node in there.nodes)
    assert there.report.left_behind == "Not carried over: 2 forced rolls."
    assert tree(there.rerun().rerun(BOMBS)) == tree(match)


def test_new_dice_just_after_a_roll_give_new_rolls(tmp_path):
    def next_roll(match):
        match.play("e4")
        match.roll()
        return match.node.notation

    def fresh(seed):
        match = dl.Match(BOMBS, seed=seed)
        match.roll("a5")
        return next_roll(match)

    match = dl.Match(BOMBS, seed=1)
    match.roll()
    assert len({fresh(seed) for seed in (1, 2, 3)}) == 3
    for seed in (2, 3):
        again = match.rerun(seed=seed, from_here=True)
        dl.save(again, tmp_path / f"{seed}.json")
        for one in (again.rerun(), dl.load(tmp_path / f"{seed}.json"), again):
            assert (one.node.notation, one.node.forced) == (match.node.notation, False)
            assert next_roll(one) == fresh(seed)


def test_new_dice_from_here_leave_earlier_side_lines_alone():
    match = scripted("bomb a5", "e4", "bomb h4", "e5")
    match.goto(match.nodes[1])
    match.play("d4")
    again = match.rerun(seed=5, from_here=True)
    assert tree(again) == tree(match)
