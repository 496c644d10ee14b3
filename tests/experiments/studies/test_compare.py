import re

import pytest

import designlab as dl
from designlab.core.game.options import Option, with_options
from designlab.experiments.results.rows import Row

HERE = {"seed": 1, "workers": 1}


def test_a_comparison_finds_a_known_difference_and_says_it(toys):
    found = dl.compare({"fair": toys.toss(5), "tilted": toys.toss(7)}, "random", 300, **HERE)
    difference = found.difference("White's score")
    assert difference.clear
    assert 0.2 in difference
    assert found.sentence.startswith("“tilted” raises White's score from ")
    # On the same dice, White keeps every game that it won before.
    pairs = zip(found["fair"].rows, found["tilted"].rows, strict=True)
    assert not any(a.winner == "White" != b.winner for a, b in pairs)


def test_the_same_dice_narrow_the_interval(toys):
    variants = {"fair": toys.toss(5), "tilted": toys.toss(6)}
    paired, apart = (
        dl.compare(variants, "random", 200, same_dice=same, **HERE).difference()
        for same in (True, False)
    )
    assert paired.high - paired.low < 0.6 * (apart.high - apart.low)


def test_a_small_sample_says_that_it_cannot_tell_and_how_many_games_could(toys):
    found = dl.compare({"fair": toys.toss(5), "tilted": toys.toss(6)}, "random", 20, **HERE)
    needed = found.difference().games_needed
    assert not found.clear
    assert needed > 20
    assert "20 games of each cannot tell" in found.sentence
    assert f"about {needed:,} games could" in found.sentence


def test_a_change_that_never_matters_says_so(toys):
    found = dl.compare([toys.toss(), toys.toss()], "random", 30, **HERE)
    assert found.sentence.startswith("“variant 1” made no difference to any of these games.")


def test_more_comparisons_widen_each_interval(toys):
    two = {"fair": toys.toss(5), "tilted": toys.toss(7)}
    many = two | {str(white): toys.toss(white) for white in (1, 2, 3, 4)}
    alone, among = (dl.compare(v, "random", 60, **HERE).difference() for v in (two, many))
    assert among.value == alone.value
    assert among.low < alone.low < alone.high < among.high


def test_seats_are_swapped_where_bots_differ(toys):
    variants = [toys.toss(5), toys.toss(9)]
    found = dl.compare(variants, ["greedy", "random"], 40, on=["greedy's score", "score"], **HERE)
    assert found.difference("greedy's score").value == 0
    assert found.difference("White's score").value > 0
    assert "White bot" not in dl.compare(variants, "random", 2, **HERE).to_pandas()


def test_results_already_in_hand_are_compared_as_they_are(toys):
    earlier = dl.playtest(toys.toss(drawn=5), "random", 80, seed=9, workers=1)
    found = dl.compare({"now": toys.toss(), "earlier": earlier}, "random", 50, on="tie", **HERE)
    assert found["earlier"] is earlier
    assert 0.5 in found.difference("tie")
    assert found.to_pandas()["variant"].value_counts().to_dict() == {"earlier": 80, "now": 50}


def test_a_misspelt_quantity_loses_no_games(toys):
    with pytest.warns(UserWarning, match="Did you mean 'turns'"):
        found = dl.compare([toys.toss(), toys.toss(turns=2)], "random", 9, on="turnz", **HERE)
    assert found.difference("turns").value == 1


def test_a_sweep_plays_every_point_of_its_grid(toys):
    found = dl.sweep(toys.toss, "random", 20, white=(0, 5, 10), turns=range(1, 3), drawn=0, **HERE)
    assert len(found.results) == 6
    assert found.at(white=10, turns=2).wins["White"].value == 1
    means = found.to_pandas().groupby("turns")["turns (game)"].mean()
    assert means.to_dict() == {1: 1, 2: 2}
    assert list(found.summary())[:3] == ["white", "turns", "quantity"]
    assert "white=10" in found._repr_html_()


def test_a_sweep_of_a_game_keeps_its_house_rules():
    class Quick(dl.Rule):
        def end_turn(self, pos):
            pos.end(None, "quick")

    game = dl.games.bomb_drop().with_rules(Quick())
    found = dl.sweep(game, "random", 2, queen_hit_points=[1, 2], **HERE)
    assert set(found.to_pandas()["reason"]) == {"quick"}


def test_readings_are_ranked_by_what_they_change(toys):
    @with_options(
        idle=Option(choices=("a", "b"), group="reading"),
        slight=Option(group="reading"),
        strong=Option(choices=(0, 5), group="reading"),
        limit=Option(minimum=1, group="reading"),
    )
    def game(*, idle="a", slight=False, strong=0, limit=None, edit=False):
        return toys.toss(5 - slight - strong * 4 // 5)

    report = dl.readings(game(), "random", 200, **HERE)
    assert [r.name for r in report.ranking] == ["strong=5", "slight=True", "idle='b'"]
    assert [c in r.changed for r, c in zip(report.ranking, (0.4, 0.1, 0), strict=True)] == [
        True
    ] * 3
    assert report.untried == ("limit",)
    assert "Not tried: limit" in report._repr_html_()
    tried = dl.readings(game(), "random", 2, alternatives={"limit": [3]}, **HERE)
    assert ("limit=3" in tried.variants, tried.untried) == (True, ())


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (dl.compare, "use dl.tournament"),
        (lambda game: dl.compare({"only": game}), "2 to 500 games"),
        (lambda game: dl.compare([game, game], on=len), "give it in measures="),
        (dl.sweep, "Give an option a list"),
        (lambda game: dl.sweep(dl.games.pig, target=range(10**12)), "2 to 500 combinations"),
        (lambda game: dl.sweep(dl.games.pig, targt=[1, 2]), "Did you mean 'target'"),
        (lambda game: dl.sweep(lambda: game, size=[1, 2]), "No game can be made with size=1"),
        (dl.readings, "no readings"),
    ],
)
def test_a_wrong_call_is_refused_with_its_fix(toys, call, message):
    with pytest.raises(dl.DesignLabError, match=message):
        call(toys.toss())


def test_a_share_cannot_change_by_more_than_everything():
    game = dl.games.tic_tac_toe()
    found = dl.compare([game, game.start().play("b2")], "random", 2, seed=1, on="X's score")
    assert (found.difference().low, found.difference().high) == (-1, 1)


def test_samples_of_unlike_sizes_are_both_named():
    game = dl.games.tic_tac_toe()
    many, few = (dl.playtest(game, "random", games, seed=1) for games in (40, 3))
    assert dl.compare([many, few], on="X's score").sentence.startswith("3 games against 40 cannot")


def recorded(wins, losses, bots=None):
    rows = [Row(n, "X" if n < wins else "O", "three", 7) for n in range(wins + losses)]
    return dl.Results(dl.games.tic_tac_toe(), rows, bots=bots)


@pytest.mark.parametrize(
    ("wins", "losses", "start"),
    [
        (90, 10, "In “people”, X's score is 90.0%: higher than 50.0% in “bots”, by 40.0 points ("),
        (10, 90, "In “people”, X's score is 10.0%: lower than 50.0% in “bots”, by 40.0 points ("),
        (52, 48, "100 games of each cannot tell whether X's score differs between “people” and"),
        (1, 0, "There are too few games to tell how “people” differs from “bots”."),
    ],
)
def test_pooled_games_differ_and_cause_nothing(wins, losses, start):
    bots, people = recorded(50, 50, ["random"] * 2), recorded(wins, losses)
    found = dl.compare({"bots": bots, "people": people})
    assert found.sentence.startswith(start)
    for report in (found, dl.compare({"people": people, "bots": bots})):
        words = report._repr_html_() + report.difference().sentence
        assert not re.search("raises|lowers|changes", words)


def test_pooled_games_that_never_vary_are_alike():
    found = dl.compare({"Monday": recorded(3, 0), "Friday": recorded(3, 0)})
    assert found.sentence.startswith("“Friday” differed from “Monday” in neither the result nor")


def test_a_selection_of_games_causes_nothing():
    every = recorded(50, 50, ["random"] * 2)
    found = dl.compare({"all": every, "won": every.where(winner="X")})
    assert found.sentence.startswith("In “won”, X's score is 100.0%: higher than 50.0% in “all”")


def test_a_warning_points_at_the_designers_own_line():
    variants = {"a": dl.games.hexapawn(), "b": dl.games.hexapawn()}
    with pytest.warns(UserWarning, match="No game had") as caught:
        dl.compare(variants, "random", 4, seed=1, on="captrue")
    assert caught[0].filename == __file__


def test_a_variant_whose_games_are_all_the_same_asks_for_no_more_games(toys):
    def toss(white, idle):
        return toys.toss(white)

    found = dl.sweep(toss, "random", 40, white=[5, 10], idle=[1, 2], on=["score", "turns"], **HERE)
    same = found.difference(variant="white=5, idle=2")
    assert same.games_needed is None
    assert same.sentence == (
        "“white=5, idle=2” made no difference to any of these games. "
        "The change may never have come into play: try other bots."
    )
    page = found._repr_html_()
    assert page.count(">no game changed<") == 2
    assert "try other bots" in page
    assert found.difference(variant="white=10, idle=1").clear


def test_games_on_other_dice_are_not_called_the_same(toys):
    found = dl.compare([toys.toss(), toys.toss()], "random", 30, same_dice=False, **HERE)
    assert found.difference().games_needed > 30
    assert "no game changed" not in found._repr_html_()


def test_a_rule_that_came_into_play_is_not_called_idle(toys):
    class Cheer(dl.Rule):
        def start_turn(self, pos):
            pos.note("cheer")

    game = toys.toss(turns=2)
    found = dl.compare([game, game.with_rules(Cheer())], "random", 30, **HERE)
    assert found.sentence == "“variant 1” changed neither the result nor the length in 30 games."
