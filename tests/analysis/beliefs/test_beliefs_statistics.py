"""Calibration, and the samples that stand in where the worlds are too many to count."""

import random
from collections import Counter
from fractions import Fraction

import pytest
from scipy.stats import chisquare

import designlab as dl

pytestmark = pytest.mark.slow
GAME = dl.games.hidden_command()
# 20 pieces a side can be dealt in over six million ways.
LARGE = GAME.replace(
    dl.rules.SecretSetUp({"soldier": 14, "commander": 1, "commissar": 2, "drone": 3})
)


def test_against_random_set_ups_beliefs_are_calibrated_before_any_action():
    # One piece a game, so that the counts are independent: the foremost, or the rearmost.
    for place, seeds in ((0, range(200)), (-1, range(200, 400))):
        found, expected = Counter(), Counter()
        for seed in seeds:
            match = dl.set_up(dl.Match(GAME, seed))
            square, chances = list(dl.beliefs(match, "South").pieces.items())[place]
            found[match.state[square].kind] += 1
            expected.update(chances)
        assert (
            chisquare([found[k] for k in expected], [*map(float, expected.values())]).pvalue > 0.01
        )


def test_the_right_model_repairs_beliefs_about_a_player_who_never_moves_the_commander():
    def homebody(view, rng):
        return rng.choice(
            [
                a
                for a in view.actions()
                if not (a.piece and a.piece.royal) and not a.via and a.name != "strike"
            ]
        )

    said = Counter()
    for seed in range(3):
        match, moved = dl.set_up(dl.Match(GAME, seed)), set()
        for _ in range(30):
            match.play(action := dl.bots.choose(homebody, match, seed))
            moved.add(action.target.name)
        for model in (None, "the commander rarely moves"):
            pieces = dl.beliefs(match, "South", model=model).pieces
            said[model] += sum(p["commander"] for at, p in pieces.items() if at not in moved) / 3
    assert said[None] < 0.45
    assert said["the commander rarely moves"] > 0.9


def test_beyond_the_stated_size_beliefs_are_sampled_and_say_so():
    match = dl.set_up(dl.Match(LARGE, 1))
    beliefs = dl.beliefs(match, "South")
    assert (beliefs.exact, beliefs.samples, beliefs.worlds) == (False, 2000, 2_325_600)
    assert "Estimated from 2,000 sampled worlds (seed 0)" in beliefs.note
    shares = {"soldier": 14 / 20, "commander": 1 / 20, "commissar": 2 / 20, "drone": 3 / 20}
    intervals = [(beliefs.interval(at, k), p) for at in beliefs.pieces for k, p in shares.items()]
    assert sum(low <= p <= high for (low, high), p in intervals) / len(intervals) > 0.85
    assert beliefs.pieces != dl.beliefs(match, "South", seed=1).pieces


def test_a_sample_outlives_rare_events_and_becomes_exact_when_few_worlds_are_left():
    match = dl.set_up(dl.Match(LARGE, 1))
    commander = match.state.pieces("North", "commander")[0].square.name
    for _ in range(3):
        for player, kind in (("South", "soldier"), ("North", "soldier")):
            drone = match.state.pieces(player, "drone")[0].square
            enemy = "North" if player == "South" else "South"
            target = match.state.pieces(enemy, kind)[0].square
            match.play(f"{drone}*{commander if match.state.turn == 1 else target}")
            assert dl.beliefs(match).chance(commander, "commander") == 1
    beliefs = dl.beliefs(match, "South")
    # Two commissars are left among 14 hidden pieces.
    assert (beliefs.exact, beliefs.worlds) == (True, 91)
    assert {chances["commissar"] for chances in beliefs.pieces.values()} == {Fraction(2, 14)}


def test_a_spectator_samples_once_the_rules_tie_the_two_sides_together():
    game = dl.games.hidden_command(aura="all")
    match = dl.Match(game.position("sssscdss2/10/10/10/4p5/4S5/10/5s4/10/SSSSCDSSP1 s"))
    assert dl.beliefs(match).exact
    match.play("e5-d5-c5")
    beliefs = dl.beliefs(match)
    # The commissar that helped was South's piece itself or North's on e6: 19 ways in 100.
    assert not beliefs.exact
    assert beliefs.worlds == pytest.approx(720 * 720 * 0.19, rel=0.15)
    for square in ("c5", "e6"):
        low, high = beliefs.interval(square, "commissar")
        assert low < 10 / 19 < high


@pytest.mark.parametrize("game", [GAME, GAME.with_rules(dl.rules.Bomb("2d10")), dl.games.geister()])
def test_the_true_world_is_never_ruled_out(game):
    match, rng = dl.set_up(dl.Match(game, 5)), random.Random(5)
    while not match.outcome and match.state.turn < 60:
        match.play(rng.choice(match.state.actions()))
        for viewer in ("South", "North", "spectator"):
            beliefs = dl.beliefs(match, viewer)
            assert beliefs.exact
            assert all(beliefs.chance(p.square.name, p.kind) for p in match.state.pieces())
        worlds = dl.beliefs(match, "South")._known.positions()
        assert match.state in {dl.State(game, pos) for pos, _ in worlds}
