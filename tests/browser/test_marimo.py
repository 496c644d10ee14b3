"""designlab in marimo, which has its own kernel and draws each widget in a shadow root."""

import os
import re
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from importlib.util import find_spec

import pytest

import designlab as dl

pytestmark = pytest.mark.web

NOTEBOOK = '''import marimo

app = marimo.App(width="medium")


@app.cell
def _():
    import designlab as dl
    import marimo as mo

    barred = mo.ui.dropdown(["b2", "a1"], value="b2", label="Barred")
    barred
    return barred, dl


@app.cell
def _(barred, dl):
    _square = barred.value

    class BarredOpening(dl.Rule):
        """One square may not be taken first."""

        def forbid(self, pos, action):
            if pos.turn == 1 and _square in str(action):
                return f"Nobody opens on {_square}."

    game = dl.games.tic_tac_toe().with_rules(BarredOpening())
    dl.Table(game)
    return (game,)


@app.cell
def _(dl):
    dl.Table(dl.games.bomb_drop(), players={"Black": "greedy"}, seed=1)
    return


@app.cell
def _(dl):
    import os, pathlib, warnings

    class SignsIn(dl.Rule):
        def end_turn(self, pos):
            pathlib.Path(f"{os.getpid()}.pid").touch()

    # A warning would say that the workers could not be used.
    with warnings.catch_warnings(action="error", category=UserWarning):
        _results = dl.playtest(dl.games.tic_tac_toe().with_rules(SignsIn()), "random", 9, workers=2)
    _results
    return


@app.cell
def _(dl):
    dl.ResultsPanel(dl.games.tic_tac_toe(), "random", 20, seed=1)
    return
'''
SETTINGS = "runtime.auto_instantiate = true\nsave.autosave = 'off'\ndisplay.theme = 'dark'\n"


@contextmanager
def marimo(command, folder):
    """Yields the address of `marimo edit` or `marimo run`, with settings of its own."""
    (folder / "game.py").write_text(NOTEBOOK)
    (folder / ".marimo.toml").write_text(SETTINGS)
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    private = dict.fromkeys(["XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME"], str(folder))
    options, log = ["--headless", "--token", f"--port={port}"], folder / "marimo.log"
    with log.open("w") as output:
        server = subprocess.Popen(
            [sys.executable, "-um", "marimo", command, "game.py", *options],
            cwd=folder,
            env=os.environ | private | {"MARIMO_SERVER_SKIP_UPDATE_CHECK": "1"},
            stdout=output,
            stderr=output,
        )
    try:
        deadline = time.monotonic() + 90
        while not (token := re.search(r"access_token=[\w-]+", said := log.read_text("utf-8"))):
            assert server.poll() is None, said
            assert time.monotonic() < deadline, said
            time.sleep(0.1)
        yield f"http://127.0.0.1:{port}/?{token[0]}"
    finally:
        server.terminate()
        try:
            server.wait(30)
        except subprocess.TimeoutExpired:
            server.kill()


@pytest.fixture
def visit(require, require_program):
    """Opens an address in a new page. The test fails if our script throws."""
    require(find_spec("marimo"), "marimo")
    chromium = require_program("chromium", "chromium-browser", "google-chrome")
    from playwright.sync_api import sync_playwright

    errors = []

    def open_page(url):
        page = browser.new_page(viewport={"width": 1280, "height": 800})
        page.on("pageerror", lambda error: errors.append(error.stack or str(error)))
        page.goto(url)
        return page

    with sync_playwright() as playwright:
        offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        browser = playwright.chromium.launch(executable_path=chromium, args=[offline])
        yield open_page
        browser.close()
    assert not [error for error in errors if "blob:" in error]


@pytest.mark.parametrize("command", ["edit", "run"])
def test_tables_bots_and_playtests_work(command, visit, widget_at, tmp_path):
    with marimo(command, tmp_path) as url:
        if command == "run":  # visitors share one process, and the first must use nothing up
            first = visit(url)
            widget_at(first.locator('[data-view="results"]'))
            first.close()
        page = visit(url)
        panel = widget_at(page.locator('[data-view="results"]'))
        tables, expect = page.locator('[data-view="table"]'), panel.expect

        house = widget_at(tables.first)
        expect(house.find(".dl-square").first).not_to_have_css("fill", "rgb(0, 0, 0)")
        house.click("b2")
        house.expect_text("[role=alert]", "Nobody opens on b2.")
        # That runs again the cell that made the page's first widget.
        page.get_by_label("Barred").select_option("a1")
        expect(house.find(".dl-tab")).to_contain_text("b2")
        house.click("b2")
        house.expect_step(1)
        house.press("200 games")
        expect(house.find(".dl-results")).to_have_attribute("data-run-status", "done")

        table = widget_at(tables.nth(1))
        table.press("Roll")
        table.drag("e2", "e4")
        table.expect_square("e4", "White pawn")
        table.expect_status("White to roll")  # so the bot has thought, in the background
        table.keys("ArrowLeft")
        table.expect_step(3)
        table.press("File")
        with page.expect_download() as download:
            table.press("Save")
        download.value.save_as(tmp_path / "match.json")
        assert dl.load(tmp_path / "match.json").line()[-1].state["e4"].owner == "White"

        expect(page.get_by_text("9 games, random bots")).to_be_visible()
        page.get_by_text("9 games, random bots").scroll_into_view_if_needed()
        assert len(list(tmp_path.glob("*.pid"))) > 1

        panel = widget_at(page.locator('[data-view="results"]').last)
        panel.find('[data-pick="X wins"]').click()
        opened = widget_at(panel.find('[data-view="table"]'))
        opened.expect_status("X wins")
        expect(opened.square("b2")).to_be_in_viewport()
