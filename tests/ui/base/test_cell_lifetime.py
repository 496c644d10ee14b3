"""Cells that run again and again, in a real IPython shell."""

import asyncio
import gc
import sys
import weakref

import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

import designlab as dl
from designlab.ui.base.cell_lifetime import _open_widgets


@pytest.fixture
def run(monkeypatch):
    """Runs code as the cell with some id, and gives the notebook's variables."""
    # The shell takes over __main__, which later tests need back.
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
    settings = Config({"HistoryManager": {"enabled": False}})
    shell = InteractiveShell.instance(config=settings, user_ns={"dl": dl})

    def run_cell(cell, code):
        shell.run_cell(code, cell_id=cell).raise_error()
        return shell.user_ns

    run_cell("imports", "import ipywidgets as w\nmatch = dl.Match(dl.games.tic_tac_toe())")
    yield run_cell
    InteractiveShell.clear_instance()


def test_a_cell_run_many_times_leaves_one_widget_and_one_observer(run):
    code = "table = dl.Table(match)\ndisplay(table)"
    first = weakref.ref(run("a", code)["table"])
    gc.collect()
    before = len(_open_widgets())
    for _ in range(5):
        match = run("a", code)["match"]
    gc.collect()
    match.play("b2")
    assert first() is None
    assert len(_open_widgets()) == before
    assert len(match._observers) == 1


def test_widgets_that_ipython_keeps_do_not_follow_the_match_unless_they_are_watched(run):
    code = "tables.append(dl.Table(match))"
    names = run("b", "tables, steps = [], []")
    run("a", f"{code}\ntables[0].observe(lambda change: steps.append(change.new), 'step')")
    for _ in range(6):
        run("a", code)
    match, tables = names["match"], names["tables"]
    match.play("b2")
    assert len(match._observers) == 2
    assert tables[1].state == match.state
    tables[2].observe(lambda change: names["steps"].append(-change.new), "step")
    match.play("a1")
    assert names["steps"] == [1, 2, -2]
    tables[3].step = 1
    assert match.state.turn == 2


def test_a_widget_that_is_still_held_follows_its_match_and_comes_back(run):
    old = run("a", "old = dl.Table(match)\nold")["old"]
    match = run("a", "match.play('b2')")["match"]
    assert old.comm is None
    match.play("a1")
    assert (old.step, old._part_timeline) == (2, "")
    run("b", "old")
    assert old._controller.shown["timeline"]["cursor"] == 2
    assert old in _open_widgets()
    assert old.layout.comm is not None


@pytest.mark.parametrize(
    ("cell", "code"),
    [
        ("b", "table"),
        ("a", "box = w.HBox([table])"),
        ("a", "out = w.Output(msg_id='capturing')\ndisplay(table)\nout.close()"),
        (None, "display(table)"),
    ],
)
def test_a_widget_that_may_be_on_screen_elsewhere_stays(run, cell, code):
    table = run("a", f"table = dl.Table(match)\n{code if cell == 'a' else ''}")["table"]
    if cell != "a":
        run(cell, code)
    run("a", "pass")
    assert table.comm is not None


def test_showing_the_same_widget_again_keeps_its_line_to_the_page(run):
    table = run("a", "table = dl.Table(match)")["table"]
    run("a", "table")
    comm = table.comm
    run("a", "table")
    assert table.comm is comm is not None


def test_a_playtest_pauses_when_put_away_and_ends_with_the_same_games(run):
    names = run("a", "import asyncio")

    async def notebook():
        panel = run("b", "panel = dl.ResultsPanel(match.game, 'random', 30, seed=1)")["panel"]
        assert panel.status == "running"
        run("b", "pass")
        assert panel.status == "stopped"
        return panel.wait()

    results = names["asyncio"].run(notebook())
    assert results.rows == dl.playtest(names["match"].game, "random", 30, seed=1).rows


def test_closing_leaves_nothing_open_but_a_layout_that_was_handed_in():
    kept = dl.Board(dl.games.tic_tac_toe())
    gc.collect()
    before = set(_open_widgets())
    dl.Table(dl.games.tic_tac_toe()).close()
    dl.Table(dl.games.tic_tac_toe(), layout=kept.layout).close()
    assert set(_open_widgets()) == before
    kept.close()


def test_a_table_stands_for_its_position_and_seats_a_list_of_players():
    table = dl.Table(dl.games.tic_tac_toe(), ["human", "greedy"])
    table.match.play("b2")
    results = dl.playtest(table, "random", games=2, seed=1)
    assert (results.start, table.game) == (table.state, dl.games.tic_tac_toe())
    assert dict(table.players) == {"O": "greedy"}
    with pytest.raises(dl.DesignLabError, match="Did you mean 'X'"):
        results.wins["x"]
    table.close()


def test_a_widget_whose_host_cut_its_line_stops_working_and_following():
    """As marimo does when a cell runs again."""
    match = dl.Match(dl.games.tic_tac_toe())

    async def notebook():
        table, panel = dl.Table(match), dl.ResultsPanel(match.game, "random", 10**6, workers=1)
        for widget in (table, panel):
            widget._had_line = True  # with no kernel, ipykernel 6.17 opens none
            widget.comm.close()
        await asyncio.sleep(0.05)
        assert panel.status == "stopped"
        dl.Table(match)
        assert len(match._observers) == 1

    asyncio.run(notebook())
