"""An unknown is never a zero, a recorded result is never dropped, and results stay as stored."""

import csv
import io
import json
import math
import pickle

import pytest

import designlab as dl

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

CHESS = dl.games.chess()
# Two captures, none, and four.
PLAYED = """[Result "1-0"]
[Termination "Time forfeit"]

1. e4 d5 2. exd5 Qxd5 1-0

1. d4 d5 (1... f5 2. e4 g5 3. Qh5#) 1/2-1/2

[Termination "Bo won by resignation"]

1. e4 d5 2. exd5 Qxd5 3. Qf3 Qxf3 4. Nxf3 e5 0-1
"""
RESULTS = [("White", "time", 4), (None, "as recorded", 2), ("Black", "resignation", 8)]
FORFEIT = '\n[White "Ada"]\n[Result "1-0"]\n\n1-0\n'
NULL_MOVE = "\n1. c4 e5 (1... -- 2. d4) 0-1\n"
PAST_A_DRAW = '\n[FEN "8/8/4k3/8/8/4K3/4B3/8 w - - 0 1"]\n\n1. Kd3 Kd6 1/2-1/2\n'


def results(people):
    return [row[1:4] for row in people.rows]


@pytest.fixture
def played(tmp_path):
    (tmp_path / "in").mkdir()
    (path := tmp_path / "in" / "club.pgn").write_text(PLAYED)
    return path


@pytest.fixture
def mixed(played):
    played.write_text(PLAYED + FORFEIT)
    (played.parent / "paper.csv").write_text("winner\n" + "White\n" * 40 + "unfinished\n" * 6)
    return dl.pool(played.parent)


def test_a_recorded_result_counts_however_the_game_arrives(played, tmp_path):
    matches = dl.read_pgn(played)
    matches[1].goto(matches[1].nodes[-1])
    (tmp_path / "saved").mkdir()
    for number, match in enumerate(matches):
        dl.save(match, tmp_path / "saved" / f"{number}.json")
    for people in (dl.pool(played), dl.Results.from_matches(matches), dl.pool(tmp_path / "saved")):
        assert results(people) == RESULTS
        assert results(dl.load(dl.save(people, tmp_path / "all.json"))) == RESULTS
    with pytest.warns(UserWarning, match="leave out"):
        assert results(dl.pool(dl.pool(played).to_csv().encode(), CHESS)) == RESULTS


def test_measures_read_the_game_and_not_its_analysis():
    matches = dl.read_pgn(PLAYED + FORFEIT)
    matches[0].play("Nc3")
    matches[1].goto(matches[1].nodes[-1])
    measures = {"men": lambda state: len(state.pieces()), "plies": lambda match: match.node.depth}
    people = dl.Results.from_matches(matches, measures)
    assert [tuple(r.measures.values()) for r in people.rows] == [(30, 4), (32, 2), (28, 8), ()]


def test_games_without_moves_are_left_out_of_means(mixed, played, tmp_path):
    played.write_text(PLAYED)
    alone = dl.pool(played)
    for people in (mixed, dl.load(dl.save(mixed, tmp_path / "all.json"))):
        assert (people.events["capture"].value, people.events["capture"].games) == (2, 3)
        assert (people.events, people.length) == (alone.events, alone.length)
        assert people.wins["White"].value == 42 / 50
        for games in (None, 50):
            assert people.heat_map("capture", games)["d5"].value == pytest.approx(4 / 3)
    assert mixed._repr_html_().count("Known for 3 of 50 games.</span>") == 2
    assert repr(mixed).endswith(", 3 games")
    with pytest.raises(dl.DesignLabError, match="length was not recorded"):
        mixed.where(lambda game: game.turns < 5)


def test_results_saved_with_zeros_for_typed_rows_open_with_unknowns(mixed, tmp_path):
    data = json.loads(dl.save(mixed, tmp_path / "all.json").read_text())
    assert data["rows"][-1][6:] == [None]
    for row in data["rows"]:
        row[6] = row[6] or 0
    assert dl.load(json.dumps(data).encode()).events == mixed.events


def test_an_export_that_calls_resigned_games_unfinished_is_still_known(played):
    rows = "".join(f"{n},,unfinished,{turns},,club.pgn\n" for n, turns in enumerate((4, 2, 8)))
    (played.parent / "export.csv").write_text("game,winner,reason,turns,seed,file\n" + rows)
    with pytest.warns(UserWarning, match="is an export"):
        assert results(dl.pool(played.parent)) == RESULTS


def test_tables_leave_unknowns_empty_and_keep_true_zeros(mixed):
    quiet = dl.playtest(CHESS, "random", games=2, seed=1, max_turns=1)
    typed = dl.pool(b"winner\nWhite\n", CHESS)
    both = dl.compare({"mixed": mixed, "quiet": quiet, "typed": typed})
    cells = ["2", "0", "4", *[""] * 47]
    for report, expected in ((mixed, cells), (both, [*cells, "0", "0", ""])):
        assert [row["capture"] for row in csv.DictReader(io.StringIO(report.to_csv()))] == expected
        assert list(report.to_pandas()["capture"].isna()) == [not cell for cell in expected]


def test_typed_rows_make_no_difference_clear(mixed, played):
    played.write_text(PLAYED)
    report = dl.compare({"alone": dl.pool(played), "mixed": mixed}, on=["capture", "turns"])
    assert [found.value for found in report.differences] == [0, 0]
    assert "known for 3 of 50 games" in report._repr_html_()


@pytest.mark.parametrize("on", ["capture", "turns", "checkmate"])
def test_what_one_side_never_recorded_is_not_compared(on, tmp_path):
    mates = dl.Results.from_matches(dl.read_pgn("1. e4 f5 2. exf5 g5 3. Qh5# 1-0") * 30)
    typed = dl.pool(b"winner\n" + b"White\nunfinished\n" * 30, CHESS)
    report = dl.compare({"mates": mates, "typed": typed}, on=on)
    for each in (report, dl.load(dl.save(report, tmp_path / "both.json"))):
        assert not each.clear
        assert math.isnan(each.difference().value)
        assert each.sentence.startswith("No game of “typed” tells")
        assert ">unknown<" in each._repr_html_()


@pytest.mark.parametrize("game", [None, CHESS])
def test_a_null_move_or_play_past_a_draw_makes_no_other_game(game, played, tmp_path):
    played.write_text(NULL_MOVE + PAST_A_DRAW + "\n" + PLAYED)
    for people in (dl.pool(played, game), dl.Results.from_matches(dl.read_pgn(played))):
        assert people.game == CHESS
        assert [row.winner for row in people.rows] == ["Black", None, "White", None, "Black"]
        again = dl.load(dl.save(people, tmp_path / "all.json"))
        assert again.rows == people.rows
        assert "--" in dl.to_pgn(again.match(0))


def test_a_trial_move_changes_nothing_that_is_stored(played, tmp_path):
    def stored():
        return dl.save(people, tmp_path / "all.json").read_text()

    def meddle(match):
        match.comment("mine")
        match.tags["Result"] = "*"
        match.to_start()
        match.play("a3")
        return 1

    given = dl.read_pgn(played)
    before = dl.to_pgn(given)
    people = dl.Results.from_matches(given, meddle)
    assert dl.to_pgn(given) == before
    before = stored()
    for match in (given[0], people.match(0), people.matches[1], people.where().match(2)):
        meddle(match)
    assert stored() == before


def test_rows_cannot_be_changed(mixed):
    bots = dl.playtest(CHESS, "random", games=1, seed=1, max_turns=2)
    report = dl.compare({"bots": bots, "people": mixed})
    rows = mixed.rows[0], mixed.rows[-1], bots.rows[0]
    held = [each for row in rows for each in (row.counts, row.measures)]
    for mapping in (*held, rows[0].squares, report.results):
        with pytest.raises(dl.DesignLabError, match="Change a copy"):
            mapping["capture"] = 9
    assert pickle.loads(pickle.dumps(rows)) == rows
    assert json.dumps(rows[0].counts | {"mine": 1}) == '{"capture": 2, "mine": 1}'
