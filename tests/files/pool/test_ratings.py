"""Playtesters' ratings, from the match to the pool's report."""

import statistics

import pytest
from scipy import stats

import designlab as dl

REMARK = 'Too   "long" \\ <b>é</b>\n{really} ' + "so " * 200 + "long"


def rated(*ratings, game=None, move=0):
    match = dl.Match(game or dl.games.chess(), seed=1)
    match.play(match.state.actions()[move])
    for stars, remark, by in ratings:
        match.rate(stars, remark, by=by)
    return match


def test_each_person_has_one_rating():
    match = rated((2, "Dull", "White"), (5, "", "Black"), (3, " Better ", "White"))
    assert match.ratings == ((3, "Better", "White"), (5, "", "Black"))
    match.rate(None, by="White")
    assert match.ratings == ((5, "", "Black"),)


@pytest.mark.parametrize("stars", [0, 6, "4", True, float("nan")])
def test_a_rating_out_of_range_is_refused(stars):
    with pytest.raises(dl.DesignLabError, match="from 1 to 5"):
        rated((stars, "", None))


@pytest.mark.parametrize("name", ["game.json", "game.pgn"])
def test_files_keep_them(name, tmp_path):
    match = rated((4, REMARK, "White"), (None, "No stars", None))
    dl.save(match, tmp_path / name)
    assert dl.pool(tmp_path).match(0).ratings == match.ratings
    assert "DesignlabRatings" not in dl.pool(tmp_path).match(0).tags


def test_a_seats_file_has_no_other_players_remark(tmp_path):
    match = dl.set_up(dl.Match(dl.games.geister(), seed=1))
    own, other = match.game.players
    match.rate(4, "Tense", by=own)
    match.rate(2, "My good ghost was on b1", by=other)
    dl.save(match, tmp_path / "seen.json", seat=own)
    assert dl.load(tmp_path / "seen.json").ratings == ((4, "Tense", own), (2, "", other))


def test_they_go_only_with_a_rerun_of_the_same_game():
    match = rated((4, "", None))
    assert match.rerun().ratings == match.ratings
    other = match.rerun(dl.games.chess(clock="5+0"))
    assert (other.ratings, other.report.left_behind) == ((), "Not carried over: 1 rating.")


def test_the_pool_gives_their_mean_and_lists_the_remarks(tmp_path):
    dl.save(rated((4, "<b>Fun</b>", "White"), (2, "=Slow", "Black")), tmp_path / "a.json")
    dl.save(rated(move=1), tmp_path / "b.json")
    (tmp_path / "c.csv").write_text("winner,Rating,Remarks\nWhite,4/5,Short\ndraw,3,\nBlack,3,\n")
    people, means = dl.pool(tmp_path), [3, 4, 3, 3]
    interval = stats.t.interval(0.95, 3, statistics.mean(means), stats.sem(means))
    assert (people.rating.low, people.rating.high) == pytest.approx(interval)
    frame = people.to_pandas()
    assert frame["rating"].dropna().tolist() == means
    assert frame["remarks"][0] == "White: <b>Fun</b>\nBlack: =Slow"
    page = people._repr_html_()
    assert "from 5 ratings of 4 games" in page
    assert "&lt;b&gt;Fun" in page
    dl.save(people, tmp_path / "pool.json")
    assert [r.ratings for r in dl.load(tmp_path / "pool.json").rows] == [
        r.ratings for r in people.rows
    ]
    assert "rating" in dl.compare({"a": people, "b": people}, on="rating").sentence


def test_a_column_of_chess_ratings_is_left_out(tmp_path):
    (tmp_path / "c.csv").write_text("winner,rating\nWhite,1500\n")
    with pytest.warns(UserWarning, match="leave out 'rating'"):
        assert dl.pool(tmp_path, dl.games.chess()).rating.games == 0
