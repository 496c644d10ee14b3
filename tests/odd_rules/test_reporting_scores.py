"""Playtests, studies, files and pools of games for teams, for points and for one side."""

import html
import json
from pathlib import Path
from statistics import fmean

import pytest
from scoring_games import NEIGHBOURS, PARTNERS, flood, harvest, raid, stones, three_throws

import designlab as dl

QUIET = {"seed": 1, "workers": 1, "progress": False}
SAVED = Path(__file__).parent.parent / "files" / "saved"
GAMES = [stones(), harvest(), harvest(4, 1, teams=PARTNERS), flood(), three_throws(), raid(3)]


def words(shown):
    return html.unescape(shown._repr_html_())


def sheet(text, game):
    return dl.pool(text.encode(), game)


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES, ids=str)
def test_the_figures_are_those_of_the_games_and_survive_files(game, tmp_path):
    results = dl.playtest(game, "random", 30, **QUIET)
    matches = [results.match(number) for number in range(30)]
    ends = [match.outcome for match in matches]
    for player in game.players:
        assert results.wins[player].value == fmean(player in end.winners for end in ends)
    assert results.draws.value == fmean(end.drawn for end in ends)
    assert results.losses.value == fmean(not end.drawn and not end.winners for end in ends)
    if results.points:
        assert results.points["Ann"].value == fmean(end.scores["Ann"] for end in ends)
    dl.save(results, tmp_path / "results.json")
    results.to_csv(tmp_path / "results.csv")
    with pytest.warns(UserWarning, match="leave out 'seed'"):
        typed = dl.pool(tmp_path / "results.csv", game)
    loaded = dl.load(tmp_path / "results.json", game=game)
    for again in (loaded, typed, dl.Results.from_matches(matches)):
        assert [(r.winner, r.winners, r.points, r.drawn) for r in again.rows] == [
            (r.winner, r.winners, r.points, r.drawn) for r in results.rows
        ]


def test_saved_points_still_open():
    results = dl.load(SAVED / "results-points-1.json", game=harvest())
    assert results.rows == dl.playtest(harvest(), "random", 4, **QUIET).rows


def test_a_co_op_reports_wins_and_losses_and_no_draws():
    results = dl.playtest(flood(), "random", 40, **QUIET)
    assert results.wins["Crew"].value + results.losses.value == 1 > results.losses.value > 0
    assert results.score().value == results.wins["Crew"].value
    assert f"Crew loses {results.losses}" in words(results)
    assert "draw" not in words(results).lower() + repr(results).lower()
    assert len(results.where(winner="Crew")) == 40 * results.wins["Crew"].value


def test_points_are_charted_and_a_score_stays_a_share_of_wins():
    results = dl.playtest(harvest(), "random", 60, **QUIET)
    assert sum(results.score(player).value for player in results.game.players) == pytest.approx(1)
    assert 3 * 3.25 in results.points["Cy"]
    assert "Spread of points" in words(results)
    assert results.to_pandas()["Cy's points"].mean() == pytest.approx(results.points["Cy"].value)
    assert "win" not in repr(dl.playtest(three_throws(), "random", 5, **QUIET))


@pytest.mark.parametrize("teams", [PARTNERS, NEIGHBOURS])
@pytest.mark.slow
def test_swapping_moves_whole_teams(teams):
    bots = {"Reds": "search", "Blues": "random"}
    results = dl.playtest(stones(7, teams), bots, 20, swap=True, **QUIET)
    table = results.to_pandas()
    first, second = (table[f"{player} bot"] for player in teams["Reds"])
    assert list(first) == list(second) == ["search", "random"] * 10
    assert results.score("search").value == ((table.winner == "Reds") == (first == "search")).mean()


@pytest.mark.slow
def test_comparisons_tell_points_from_percentage_points():
    found = dl.compare({"short": harvest(2, 1), "long": harvest(2, 3)}, "random", 40, **QUIET)
    assert 2 * 3.25 in found.difference("Ann's points")
    assert "percentage points" in found.difference("Ann wins").sentence
    swept = dl.sweep(flood, "random", 60, walls=[1, 9], **QUIET)
    assert "lowers Crew's share of wins" in swept.difference().sentence


def test_variants_may_differ_in_who_plays():
    swept = dl.sweep(flood, "random", 10, players=[1, 3], **QUIET)
    assert swept.difference("wins").after.value == swept.at(players=3).wins["Crew"].value
    without = dl.Results(dl.Game("Raid", players=["Ann", "Bob"], rules=stones().rules), [])
    people = sheet("winner\nAnn\nDragon\nDragon\nBob\n", raid())
    assert dl.compare([without, people]).difference("Ann's score").after.value == 0.25


def test_tournaments_seat_one_against_the_rest():
    played = dl.tournament(harvest(3, 1), ["random", "greedy"], 12, **QUIET)
    assert played.par == 1 / 3
    for a, b in (("random", "greedy"), ("greedy", "random")):
        assert [str(bot) for bot in played[a, b].bots] == [a, b, b]
        assert played.score(a, b).value == played[a, b].score(a).value
    with pytest.raises(dl.DesignLabError, match="only one side"):
        dl.tournament(flood(), ["random", "greedy"])


@pytest.mark.slow
def test_a_loss_for_all_favours_neither_entrant():
    played = dl.tournament(raid(), {"a": "random", "b": "random"}, 30, **QUIET)
    games = played["a", "b"]
    assert played.score("a", "b") + played.score("b", "a") == pytest.approx(1)
    assert played.score("a", "b").games == round(30 * (1 - games.losses.value)) < 30


@pytest.mark.slow
def test_a_ladder_with_no_rival_compares_the_budgets():
    ladder = dl.skill_ladder(three_throws(), "mcts", 10, budget=2, rungs=2, **QUIET)
    assert ladder.scores[8].value == ladder[8].points["Ann"].value
    assert ladder.par == ladder[2].points["Ann"].value
    assert "With 4 times the thinking, Ann's mean points went from" in words(ladder)


def test_the_win_chance_is_a_sides():
    match = dl.Match(stones(3))
    match.play("take 1")
    match.play("take 2")
    reds, blues = (dl.win_chance(match, "random", 8, player=who) for who in (None, "Di"))
    assert (reds.player, blues.player) == ("Reds", "Blues")
    assert [a.chance + b.chance for a, b in zip(reds.steps, blues.steps, strict=True)] == [1] * 3
    assert blues.steps[-1].chance.value == 1
    with pytest.raises(dl.DesignLabError, match="played for points"):
        dl.win_chance(dl.Match(three_throws()))


@pytest.mark.parametrize(
    ("game", "cell", "winner", "winners"),
    [
        (stones(), "reds", "Reds", ("Ann", "Cy")),
        (stones(), "Team Blues won!", "Blues", ("Bob", "Di")),
        (stones(), "Di", "Blues", ("Bob", "Di")),
        (stones(), "Ann & Cy", "Reds", ("Ann", "Cy")),
        (harvest(), '"Ann, Cy"', None, ("Ann", "Cy")),
        (harvest(), "Cy and Bob win", None, ("Bob", "Cy")),
        (harvest(), "Everyone lost.", None, ()),
        (raid(), "dragon", "Dragon", ()),
        (flood(), "We won", "Crew", ("Ann", "Bob")),
        (flood(), "LOSS", None, ()),
        (flood(1), "win", "Ann", ("Ann",)),
    ],
)
def test_typed_winners(game, cell, winner, winners):
    (row,) = sheet(f"winner,turns\n{cell},4\n", game).rows
    assert (row.winner, row.winners, row.drawn, row.finished) == (winner, winners, False, True)


def test_typed_points():
    rows = sheet("Ann;Bob;Cy\n3;7,5;1\n4;4;-2\n2;2;2\nAverage;;\n", harvest()).rows
    assert [(row.winners, row.drawn) for row in rows] == [
        (("Bob",), False),
        (("Ann", "Bob"), False),
        ((), True),
    ]
    assert rows[0].points == {"Ann": 3, "Bob": 7.5, "Cy": 1}
    (lowest,) = sheet("Winner,Ann's score,Bob points\nAnn,1,9\n", harvest(2)).rows
    assert (lowest.winner, lowest.points) == ("Ann", {"Ann": 1, "Bob": 9})
    assert sheet("score\n4\n6\n", three_throws()).points["Ann"].value == 5


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("winner\nnobody\n", "Write Ann, Bob, Cy, everyone lost, draw or unfinished"),
        ("winner\nAnn and Sam\n", "'sam' does not say who won"),
        ("Ann,Bob,Cy\n3,,1\n", "row 2: '' under 'Bob' is not a plain number of points"),
        ("Ann,Bob\n3,1\n", "no column headed 'winner'"),
    ],
)
def test_unclear_results_are_not_guessed_at(text, said):
    with pytest.raises(dl.DesignLabError, match=said):
        sheet(text, harvest())


def test_the_table_solves_for_points_and_for_a_co_op():
    def solved(game):
        return json.loads(dl.Table(game, solve=True)._part_solved)

    duel = solved(harvest(2, rounds=1))
    assert duel["note"] == "Ann scores 3.5 and Bob scores 3.5 on average with best play."
    assert [(row["text"], row["words"], row["best"]) for row in duel["rows"]] == [
        ("gamble", "3.5 (0)", True),
        ("gather", "3 (−0.5)", False),
    ]
    assert solved(flood(walls=1))["note"] == "Crew's chance of winning is 100.00% with best play."
