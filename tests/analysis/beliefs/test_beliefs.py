"""What beliefs say, on small armies where the size does not matter."""

import gc
import math
import weakref
from collections import Counter
from fractions import Fraction

import pytest

import designlab as dl
from designlab.analysis.beliefs import observations
from designlab.analysis.beliefs.priors import models, priors

GAME = dl.games.hidden_command()
BOMBS = GAME.with_rules(dl.rules.Bomb("2d10"))
# North has a soldier on e6, the drone on h8, the commissar on b9 and the commander on e10.
SMALL = "4c5/1p8/7d2/10/4s5/4S5/10/10/1D5S2/4C5 s"


def played(*actions, game=GAME):
    match = dl.Match(game.position(SMALL), seed=1)
    for action in actions:
        match.play(action)
    return match


@pytest.fixture(scope="module")
def opening():
    return dl.set_up(dl.Match(GAME, seed=1), "line", "wedge")


def test_before_any_move_each_enemy_piece_is_the_commander_with_one_in_ten(opening):
    beliefs = dl.beliefs(opening, "South")
    assert (beliefs.exact, beliefs.worlds, len(beliefs.pieces)) == (True, 720, 10)
    assert {beliefs.chance(square, "commander") for square in beliefs.pieces} == {Fraction(1, 10)}
    assert beliefs.bits == pytest.approx(math.log2(720))
    assert (beliefs.chance("f1", "commander"), beliefs.chance("e5", "commander")) == (1, 0)


def test_a_first_turn_strike_finds_the_commander_with_one_in_ten(opening):
    assert dl.beliefs(opening, "South").outcomes("c1*e8") == {
        "North loses a soldier": Fraction(7, 10),
        "North loses a commissar": Fraction(1, 10),
        "North loses a drone": Fraction(1, 10),
        "North's commander is revealed; South's commander is revealed": Fraction(1, 10),
    }


@pytest.mark.slow
def test_a_spectators_beliefs_are_exact_over_both_sides(opening):
    beliefs = dl.beliefs(opening)
    assert (beliefs.exact, beliefs.worlds, len(beliefs.pieces)) == (True, 720 * 720, 20)


def test_there_are_strike_odds_for_each_target_on_the_viewers_own_turn():
    assert list(dl.beliefs(played(), "South").targets()) == ["b2*e6", "b2*h8", "b2*b9", "b2*e10"]
    assert dl.beliefs(played(), "North").targets() == {}


def test_a_piece_that_has_captured_is_a_soldier_and_why_says_so():
    match = played("h2-h3", "e6-e5", "h3-h4", "e5-d5")
    beliefs = dl.beliefs(match, "South")
    assert beliefs.chance("d5", "soldier") == 1
    assert beliefs.why("d5")[0] == "Not the commander: it captured on turn 2."
    assert beliefs.bits_by_turn == pytest.approx(
        {turn: math.log2(worlds) for turn, worlds in enumerate([24, 24, 6, 6, 6], 1)}
    )


@pytest.mark.parametrize(
    ("actions", "square", "sentence"),
    [
        (["h2-h3", "b9-b8-b7"], "h8", "Not the commissar: North could not then have moved twice"),
        (["h2-h3", "b9-b8-b7"], "b7", "Not the drone: it moved twice on turn 2."),
        (["b2*h8"], "e6", "Not the drone: North's drone left the board from h8 on turn 1."),
        (["b2*e10"], "e6", "Not the commander: North's commander was revealed on e10 on turn 1."),
        (["b2*e10"], "e10", "It is in plain sight: North's commander."),
        ([], "e6", "Nothing seen so far rules out any kind."),
        ([], "a5", "No piece can be seen on a5."),
    ],
)
def test_why_names_the_step_that_ruled_a_kind_out(actions, square, sentence):
    assert sentence in " ".join(dl.beliefs(played(*actions), "South").why(square))


def test_a_public_reroll_gives_the_commander_away():
    beliefs = dl.beliefs(played("bomb e10", game=BOMBS), "South")
    assert (beliefs.chance("e10", "commander"), beliefs.worlds) == (1, 6)
    assert "the roll on turn 1 (bomb e10: Reroll)" in beliefs.why("e6")[0]


def test_beliefs_follow_the_cursor_through_branches():
    match = played("b2*h8")
    assert dl.beliefs(match, "South").worlds == 6
    match.back()
    assert dl.beliefs(match, "South").worlds == 24
    match.play("b2*e10")
    assert dl.beliefs(match, "South").chance("h8", "drone") == Fraction(1, 3)


def test_a_state_has_no_past_so_only_the_kinds_left_are_known():
    state = played("h2-h3", "e6-e5").state
    assert dl.beliefs(state, "South").chance("e5", "soldier") == Fraction(1, 4)


def test_a_new_step_is_followed_once_however_long_the_game_and_old_ones_can_be_revisited(
    monkeypatch,
):
    match = played("b2*e10", *["e10-e9", "e1-d1", "e9-e10", "d1-e1"] * 30)
    dl.beliefs(match, "South")
    steps = []
    monkeypatch.setattr(
        "designlab.analysis.beliefs.history.Observation",
        lambda *given: steps.append(given) or observations.Observation(*given),
    )
    match.play("e6-e5")
    assert (dl.beliefs(match, "South").worlds, len(steps)) == (2, 1)
    match.goto(match.line()[10])
    early = dl.beliefs(match, "South")
    assert (early.worlds, early.sample(1)["e9"].kind, len(steps)) == (6, "commander", 1)


def test_beliefs_do_not_keep_a_match_alive():
    match = played("b2*e10")
    dl.beliefs(match, "South")
    root = weakref.ref(match.root)
    del match
    gc.collect()
    assert root() is None


def test_samples_come_as_often_as_they_are_believed():
    beliefs = dl.beliefs(played(), "South", prior="the commander starts at the back")
    assert beliefs.chance("e10", "commander") == Fraction(20, 23)
    counts = Counter(beliefs.sample(seed)["e10"].kind for seed in range(1000))
    assert counts["commander"] / 1000 == pytest.approx(20 / 23, abs=0.04)


def test_a_model_weighs_each_world_by_the_chance_of_the_moves_seen():
    match = dl.Match(GAME.position("s8c/10/10/10/10/10/10/10/10/C8S n"))
    match.play("a10-a9")
    beliefs = dl.beliefs(match, "South", model="The commander rarely moves")
    # Either piece has two moves, so the shares have the same total in both worlds.
    assert beliefs.chance("a9", "commander") == pytest.approx(0.02 / 1.02)
    assert "the commander rarely moves" in beliefs.assumption
    assert "equally likely" in dl.beliefs(match, "South").assumption


def test_a_player_with_more_choices_is_less_likely_to_make_any_one_at_random():
    match = dl.Match(GAME.position("p8c/10/10/10/10/10/10/10/10/C8S n"))
    match.play("a10-a9")
    match.play("a1-a2")
    match.play("a9-a8")
    # On the second move there are 3 + 2 steps, and 9 or 6 double moves.
    expected = Fraction(1, 14) / (Fraction(1, 14) + Fraction(1, 11))
    beliefs = dl.beliefs(match, "South", model="moves are random")
    assert beliefs.chance("a8", "commissar") == pytest.approx(float(expected))


def test_a_prior_sees_one_players_pieces_and_may_rule_set_ups_out():
    def commander_off_the_e_file(pos, player):
        assert {piece.owner for piece in pos.pieces()} == {player} == {"North"}
        return pos.pieces(player, "commander")[0].square.file != "e"

    beliefs = dl.beliefs(played(), "South", prior=commander_off_the_e_file)
    assert (beliefs.worlds, beliefs.chance("h8", "commander")) == (12, Fraction(1, 2))
    with pytest.raises(dl.DesignLabError, match="No world fits what South saw on turn 1"):
        dl.beliefs(played("b2*e10"), "South", prior=commander_off_the_e_file)


def test_every_named_assumption_works_in_a_game_with_no_royal_piece():
    game = dl.games.geister()
    match = dl.Match(game.position("gb4/2gb2/6/6/6/GB4 n"))
    match.play("c5-c4")
    chances = {
        dl.beliefs(match, "South", **{role: name}).chance("c4", "good ghost") > 0.5
        for role, named in (("prior", priors(game)), ("model", models(game)))
        for name in named
    }
    assert chances == {True, False}


def test_during_the_set_up_nothing_is_inferred_but_worlds_can_be_imagined():
    match = dl.set_up(dl.Match(GAME), "line")
    beliefs = dl.beliefs(match, "North")
    assert (bool(beliefs), beliefs.pieces, beliefs.bits_by_turn) == (False, {}, {})
    assert len(beliefs.sample(1).pieces("South")) == 10
    assert beliefs.sample(1) == dl.beliefs(dl.set_up(GAME, "wedge"), "North").sample(1)
    with pytest.raises(dl.DesignLabError, match="until the set-up is over"):
        beliefs.chance("e1", "commander")


def test_where_nothing_is_hidden_there_is_one_world():
    for beliefs in (dl.beliefs(played(), "designer"), dl.beliefs(dl.games.bomb_drop(), "White")):
        assert (beliefs.worlds, beliefs.bits, beliefs.pieces) == (1, 0, {})
        assert beliefs.chance("e1", "king" if beliefs.viewer == "White" else "commander") == 1


def test_beliefs_show_themselves_with_their_basis_and_assumption():
    beliefs = dl.beliefs(played(), "South")
    for shown in (repr(beliefs), beliefs._repr_html_()):
        assert all(part in shown for part in ("25.0%", "Exact, over 24 worlds", "equally likely"))


@pytest.mark.parametrize(
    ("attempt", "problem"),
    [
        (lambda m: dl.beliefs(m, "south"), "Did you mean 'South'"),
        (lambda m: dl.beliefs(m, "South").chance("e6", "comander"), "Did you mean 'commander'"),
        (lambda m: dl.beliefs(m, "South").chance("k1", "drone"), "no square 'k1'"),
        (lambda m: dl.beliefs(m, "South", prior="commander at the back"), "Did you mean"),
        (lambda m: dl.beliefs(m, "South", prior=lambda pos, player: -1), "weight from 0"),
        (lambda m: dl.beliefs(m, "South", prior=lambda pos, player: None), "weight from 0"),
        (lambda m: dl.beliefs(m, "South", prior=lambda pos: 1), "The prior failed"),
        (lambda m: dl.beliefs(m, "South", model=3), r"function of \(pos, action\)"),
        (lambda m: dl.beliefs(m, "North").outcomes("e6-e5"), "no action to weigh"),
        (lambda m: dl.odds(m, model="moves are random"), "Give seat="),
        (lambda m: dl.odds(m, "e5-e6", seat="North"), "North is not to act"),
    ],
)
def test_a_mistake_is_named(attempt, problem):
    with pytest.raises(dl.DesignLabError, match=problem):
        attempt(played())


def test_a_seats_odds_are_the_mean_of_the_odds_in_its_worlds():
    match = played(game=BOMBS)
    odds = dl.odds(match, seat="South")
    assert (odds.basis, sum(result.chance for result in odds.results)) == ("exact", 1)
    # Each of North's four pieces can be hit unless it is the commander.
    assert {odds.squares[square] for square in ("e6", "e10")} == {Fraction(3, 4 * 98)}
    assert (odds.squares["e1"], odds.squares["e5"]) == (0, Fraction(1, 98))
    assert odds.by_kind("North loses a piece") == dict.fromkeys(
        ["soldier", "commissar", "drone"], Fraction(1, 98)
    )
    assert odds.chance(lambda after: after["e10"] is None) == Fraction(3, 4 * 98)
    assert dl.odds(match, seat="designer").squares["e10"] == 0
    match.play("bomb e10")
    assert dl.odds(match, seat="South").squares == dl.odds(match).squares


def test_a_seats_odds_after_a_move_leave_out_the_worlds_in_which_it_wins():
    odds = dl.odds(played("bomb j5", game=BOMBS), "e5-e6", seat="South")
    assert odds.note == "If it comes to a roll"
    assert odds.squares["e10"] == Fraction(2, 3 * 98)
