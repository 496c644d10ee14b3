"""The benchmarks compare like with like, and their arithmetic is right. Nothing here is timed."""

import importlib
import random
from collections import Counter
from pathlib import Path

import pytest

import designlab as dl


@pytest.fixture
def load(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "benchmarks")
    return importlib.import_module


def test_sides_take_turns_and_ratios_pair_the_rounds(load):
    harness, report, order = load("harness"), load("report"), []

    def side(name, figures):
        return lambda: lambda number: order.append(name) or figures[number]

    sides = {
        "ours": side("a", [999, 10, 40, 90]),
        "theirs": side("b", [1, 10, 20, 30]),
        "absent": lambda: importlib.import_module("no_such_peer"),
    }
    figures = harness.take(harness.Measure("job", "A job", "units", sides, at_least=2.5), 3)
    assert "".join(order) == "abbaabba"
    assert figures.ratios("theirs") == [1, 2, 3]
    text = report.as_text(figures)
    assert "2.00x (1.00 to 3.00)  target at least 2.5x: MISSED" in text
    assert "no_such_peer is not installed" in text
    row = "| A job | 40.0 units | theirs 20.0 | 2.00x (1.00 to 3.00) | at least 2.5x: **missed** |"
    assert row in report.as_markdown([figures])


def test_the_notebook_bomb_plays_the_games_of_the_built_in_one(load):
    games = [dl.games.bomb_drop(), load("notebook_rules").notebook_bomb_drop()]
    count = 200 if dl.COMPILED else 4
    built_in, notebook = (dl.playtest(g, "random", count, seed=1, workers=1).rows for g in games)
    assert built_in == notebook
    assert any("freeze" in row.counts for row in notebook)


@pytest.mark.parametrize(
    ("name", "theirs"),
    [("connect_four", "connect_four"), ("reversi", "othello"), ("reversi_with_queries", "othello")],
)
def test_a_notebook_game_has_open_spiels_moves_and_winner(load, name, theirs):
    peer = pytest.importorskip("pyspiel").load_game(theirs).new_initial_state()
    game, rng = getattr(load("notebook_games"), name)(), random.Random(1)
    state = game.start()

    def number(action):
        if action.target is None:
            return 64
        return action.target.column + (theirs == "othello") * 8 * action.target.row

    while not peer.is_terminal():
        assert sorted(map(number, state.actions())) == peer.legal_actions()
        action = rng.choice(state.actions())
        state = state.play(action)
        peer.apply_action(number(action))
    assert [2 * score - 1 for score in state.outcome.scores.values()] == peer.returns()


def test_every_measure_loads_and_has_a_name_of_its_own(load):
    run = load("run")
    files = Path(run.__file__).with_name("measures").glob("[!_]*.py")
    listed = [measure for file in files for measure in load(f"measures.{file.stem}").MEASURES]
    assert len(run.all_measures()) == len(listed) > 10
    assert set(run.TABLE) <= run.all_measures().keys()


def test_growth_plays_as_many_new_games_on_each_side_in_every_round(load, monkeypatch):
    scale, runs = load("measures.scale"), []

    def pretend(script, games, seed):
        runs.append((games, seed))
        return 120 if games == scale.MANY else 100

    monkeypatch.setattr(scale, "in_a_new_process", pretend)
    (growth,) = (measure for measure in scale.MEASURES if measure.name == "growth")
    assert load("harness").take(growth, growth.rounds).ratios("10,000 games") == [1.2] * 5
    assert len(set(runs)) == len(runs)
    assert Counter(games for games, _ in runs) == {100_000: 5, 10_000: 50}


@pytest.mark.slow
def test_the_peak_of_a_playtest_leaves_out_the_memory_of_whoever_measures_it(load):
    pytest.importorskip("resource")
    scale, ballast = load("measures.scale"), b"1" * 300_000_000
    assert 10 < scale.in_a_new_process(scale._MEGABYTES, games=2) < len(ballast) / 1e6
    assert scale.in_a_new_process(scale._MICROSECONDS, games=2, seed=1) > 0


def test_recording_some_measures_cannot_wipe_out_the_rest(load, monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["run.py", "--list", "--record", "growth"])
    with pytest.raises(SystemExit):
        load("run").main()
    assert "replaces the whole table" in capsys.readouterr().err
