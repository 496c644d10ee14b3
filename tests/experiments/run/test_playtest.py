import csv
import io
import os
import random
from collections import Counter
from decimal import Decimal

import numpy as np
import pytest

import designlab as dl
from designlab.experiments.results.rows import Row

HERE = {"seed": 1, "workers": 1}


@pytest.fixture(scope="module")
def noughts():
    return dl.playtest(dl.games.tic_tac_toe(), "random", 200, **HERE)


@pytest.fixture(scope="module")
def bombs():
    return dl.playtest(dl.games.bomb_drop(), "random", 6, max_turns=30, **HERE)


def test_a_game_cut_off_is_unfinished_and_never_a_draw(toys):
    results = dl.playtest(toys.toss(turns=9), "random", 20, max_turns=8, **HERE)
    assert (results.unfinished.value, results.draws.value, results.score().games) == (1, 0, 0)
    assert set(results.to_pandas()["reason"]) == {"unfinished"}
    assert dl.playtest(toys.toss(turns=9), "random", 20, max_turns=9, **HERE).unfinished.value == 0


def test_wins_draws_and_the_score_hold_a_dies_odds(toys):
    results = dl.playtest(toys.toss(white=6, drawn=3), "random", 600, **HERE)
    assert 0.6 in results.wins["White"]
    assert 0.1 in results.wins["Black"]
    assert 0.3 in results.draws
    assert 0.75 in results.score()
    assert results.endings["tie"] == results.draws


def test_more_games_on_one_seed_begin_with_the_same_games(noughts):
    assert dl.playtest(noughts.game, "random", 5, **HERE).rows == noughts.rows[:5]
    other = dl.playtest(noughts.game, "random", 200, seed=2, workers=1)
    assert not {row.seed for row in other.rows} & {row.seed for row in noughts.rows}


def test_a_playtest_starts_from_any_position():
    mate_in_one = dl.games.chess().position("6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 30")
    results = dl.playtest(dl.Match(mate_in_one), "greedy", 3, **HERE)
    assert {(row.winner, row.reason, row.turns) for row in results.rows} == {
        ("White", "checkmate", 1)
    }


def test_a_replayed_game_gives_the_row_that_was_kept(bombs):
    recorded = dl.Results.from_matches(bombs.match(n) for n in range(len(bombs)))
    assert [row._replace(seed=None) for row in bombs.rows] == list(recorded.rows)
    assert "pooled game" in repr(recorded)


def test_events_are_counted_once_each(bombs):
    assert bombs.events["bomb"].value == bombs.length.value
    for row in bombs.rows:
        lost = row.counts.get("capture", 0) + row.counts.get("removed by bomb", 0)
        assert len(bombs.match(row.number).state.pieces()) == 32 - lost


def test_a_heat_map_counts_what_the_games_show(noughts):
    marks = Counter(str(p.square) for n in range(120) for p in noughts.match(n).state.pieces())
    heat = noughts.heat_map("place", games=120)
    assert {square: heat[square].value for square in heat} == pytest.approx(
        {square: count / 120 for square, count in marks.items()}
    )
    with pytest.raises(dl.DesignLabError, match="Did you mean 'place'"):
        noughts.heat_map("plaice")


def test_a_measure_gets_the_last_state_or_the_match():
    measures = {
        "marks": lambda state: len(state.pieces()),
        "steps": lambda match: len(match.line()) - 1,
        "edge wins": lambda state: state["a2"] and state["a2"].owner == state.outcome.winner,
    }
    results = dl.playtest(dl.games.tic_tac_toe(), "random", 30, measures=measures, **HERE)
    assert results.measures["marks"] == results.measures["steps"] == results.length
    edge = results.measures["edge wins"]
    assert edge.is_share
    assert edge.games == sum(results.match(n).state["a2"] is not None for n in range(30)) < 30


def test_swapping_plays_each_seed_with_each_bot_in_each_seat(toys):
    results = dl.playtest(toys.toss(white=10), ["greedy", "random"], 10, swap=True, **HERE)
    table = results.to_pandas()
    assert list(table["White bot"]) == ["greedy", "random"] * 5
    assert list(table["seed"][::2]) == list(table["seed"][1::2])
    assert (results.score("White").value, results.score("greedy").value) == (1, 0.5)


def test_swapped_bots_really_sit_where_the_table_says():
    def lowest(view, rng):
        return view.actions()[0]

    def highest(view, rng):
        return view.actions()[-1]

    game = dl.games.tic_tac_toe()
    results = dl.playtest(game, [lowest, highest], 2, swap=True, **HERE)
    openings = [results.match(n).line()[1].action for n in range(2)]
    assert openings == [game.start().actions()[0], game.start().actions()[-1]]


def test_a_selection_keeps_its_games_numbers(noughts):
    lost = noughts.where(lambda game: game.turns == 6, winner="O")
    assert len(lost) == len(noughts.to_pandas().query("turns == 6")) > 0
    assert lost.match(lost.rows[-1].number).outcome.winner == "O"
    with pytest.raises(dl.DesignLabError, match="no game"):
        lost.match(noughts.where(winner="X").rows[0].number)


def test_rows_typed_by_hand_make_results_that_cannot_be_replayed():
    rows = [Row(0, "White", "resignation"), Row(1, None, "agreed", 40), Row(2, None, "unfinished")]
    results = dl.Results(dl.games.chess(), rows)
    assert (results.score().value, results.score().games, results.length.games) == (0.75, 2, 1)
    assert "3 pooled games" in results._repr_html_()
    with pytest.raises(dl.DesignLabError, match="Only the result"):
        results.match(0)
    with pytest.raises(dl.DesignLabError, match="Did you mean 'White'"):
        dl.Results(dl.games.chess(), [Row(0, "Whte", "time")])


def test_a_bot_with_dice_of_its_own_is_caught_at_the_replay():
    own = random.Random(1)
    game = dl.games.tic_tac_toe()
    results = dl.playtest(game, lambda view, rng: own.choice(view.actions()), 20, **HERE)
    with pytest.raises(dl.DesignLabError, match="does not play as it did"):
        list(map(results.match, range(20)))


def test_the_csv_is_the_pandas_table(bombs, tmp_path):
    import pandas

    bombs.to_csv(tmp_path / "games.csv")
    read = pandas.read_csv(tmp_path / "games.csv", index_col="game")
    columns = [name for name in read if name != "winner"]
    pandas.testing.assert_frame_equal(read[columns], bombs.to_pandas()[columns])


def test_a_designers_words_stay_text_in_csv_and_html():
    words = "=1+1 <img onerror=x>"
    game = dl.Game(words, players=[words.replace("=", "+"), "B"])
    row = Row(0, game.players[0], words, 3, counts={words: 1}, measures={words: -2.0})
    results = dl.Results(game, [row, row._replace(number=1)])
    heads, first, _ = csv.reader(io.StringIO(results.to_csv()))
    assert heads[-2:] == [f"'{words}", f"'{words} (count)"]
    assert first[1:3] == [f"'{game.players[0]}", f"'{words}"]
    assert first[-2] == "-2.0"
    assert "<img onerror" not in results._repr_html_()


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"games": 0}, "games takes a whole number"),
        ({"games": 2.5}, "games takes a whole number"),
        ({"games": float("nan")}, "games takes a whole number"),
        ({"games": 10**400}, "games takes a whole number"),
        ({"max_turns": "50"}, "max_turns takes"),
        ({"workers": -1}, "workers takes"),
        ({"executor": 4}, "use workers=4"),
        ({"bots": "gredy"}, "Did you mean 'greedy'"),
        ({"measures": {"a": 3}}, "not a function"),
        ({"measures": {"turns": len}}, "Two columns"),
        ({"measures": lambda state: "many"}, "must give a number"),
        ({"measures": lambda m: m.line()}, "Call its parameter `match`"),
    ],
)
def test_a_wrong_argument_is_refused_with_its_fix(toys, keywords, message):
    with pytest.raises(dl.DesignLabError, match=message):
        dl.playtest(toys.toss(), **{"games": 2} | keywords)


def test_a_full_disk_leaves_the_earlier_csv_as_it_was(bombs, tmp_path, monkeypatch):
    def full(_file):
        raise OSError(28, "No space left on device")

    path = tmp_path / "games.csv"
    path.write_text("earlier")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(dl.BadFile, match="No space"):
        bombs.to_csv(path)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["earlier"]


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="Windows has no such pipes")
def test_a_csv_never_replaces_a_pipe(bombs, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(dl.BadFile, match="not an ordinary file"):
        bombs.to_csv(tmp_path / "pipe")
    assert (tmp_path / "pipe").is_fifo()


@pytest.mark.parametrize("huge", [1e160, -1e160, 10**400])
def test_a_measure_too_large_to_average_is_refused(huge):
    with pytest.raises(dl.DesignLabError, match=r"'size' gave a number beyond 1e\+100"):
        dl.playtest(dl.games.tic_tac_toe(), "random", 2, measures={"size": lambda state: huge})


def measuring(value, **where):
    measures = {"size": lambda state: value if state.outcome.winner == "X" else 0}
    return dl.playtest(dl.games.tic_tac_toe(), "random", 9, measures=measures, **(HERE | where))


@pytest.mark.parametrize("value", [float("inf"), -np.inf, np.float32("inf"), Decimal("inf")])
def test_an_infinite_measure_is_refused(value):
    with pytest.raises(dl.RuleError, match=r"(?s)'size' gave -?inf, which has no mean.*seed"):
        measuring(value)


@pytest.mark.parametrize("value", [np.str_("3"), np.complex128(1j), np.ones(1), Decimal("sNaN")])
def test_a_measure_that_only_looks_like_a_number_is_refused(value):
    with pytest.raises(dl.RuleError, match="must give a number"):
        measuring(value)


@pytest.mark.parametrize("value", [np.int8(3), np.float32(0.5), np.array(2), np.True_, 10**30])
def test_a_measure_may_give_any_kind_of_number(value):
    results = measuring(value)
    assert results.measures["size"].value == pytest.approx(float(value) * results.wins["X"].value)


@pytest.mark.parametrize("workers", [1, pytest.param(2, marks=pytest.mark.slow)])
def test_a_measure_of_nan_is_left_out_with_a_warning(workers):
    with pytest.warns(UserWarning, match="'size' gave nan"):
        results = measuring(np.nan, workers=workers)
    assert results.rows == measuring(None).rows
    assert 0 < results.measures["size"].games == 9 - len(results.where(winner="X")) < 9


def test_printed_results_say_which_bot_won_when_seats_are_swapped():
    results = dl.playtest(dl.games.tic_tac_toe(), ["greedy", "random"], 10, seed=1, swap=True)
    line = next(line for line in repr(results).splitlines() if "Score of greedy" in line)
    assert line.endswith(str(results.score("greedy")))
