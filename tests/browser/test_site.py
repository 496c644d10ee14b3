"""The course as a JupyterLite site, under a sub-path and with no network, as on GitHub Pages."""

import io
import runpy
import threading
from contextlib import redirect_stdout
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urljoin

import pytest

from designlab import cli
from designlab.sharing.own_source import notebooks_folder
from designlab.sharing.wasm_engine import browser_files

pytestmark = pytest.mark.web

PATIENCE = 300  # seconds, for a loaded machine
NO_NETWORK = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
LESSONS = sorted(path.name for path in notebooks_folder().glob("course/[0-9]*.ipynb"))
VIEW = "application/vnd.jupyter.widget-view+json"
SCRATCH = "course/your-own-game.ipynb"
# With no GPU, a spinner takes more CPU than the kernel that it waits for.
STILL = """document.adoptedStyleSheets = [new CSSStyleSheet()];
document.adoptedStyleSheets[0].replaceSync(":not(.dl *) { animation: none !important }")"""
CLEAR = """() => {
    const cells = jupyterapp.shell.currentWidget.content.model.sharedModel;
    cells.insertCell(0, { cell_type: "code" });
    cells.deleteCellRange(1, cells.cells.length);
}"""
RUN_ALL = """async () => {
    await jupyterapp.commands.execute("notebook:clear-all-cell-outputs");
    await jupyterapp.commands.execute("notebook:run-all-cells");
    return jupyterapp.shell.currentWidget.content.model.toJSON().cells;
}"""
# Only the first notebook on a kernel gets its widgets, so the others are closed first.
SWITCH = """async (path) => {
    const { context, sessionContext } = jupyterapp.shell.currentWidget;
    if (context.path === path) return;
    const { id } = sessionContext.session.kernel;
    for (const tab of [...jupyterapp.shell.widgets("main")]) if (tab.context) tab.dispose();
    while (!sessionContext.isDisposed) await new Promise((wake) => setTimeout(wake, 50));
    const opened = await jupyterapp.commands.execute("docmanager:open", { path, kernel: { id } });
    await opened.sessionContext.ready;
    await opened.revealed;
    jupyterapp.shell.activateById(opened.id);
}"""
RESET = """%reset -f
%cd -q /drive/course
__import__("ipywidgets").Widget.close_all()
import designlab as dl"""
SEEDED = (
    runpy.run_path(str(Path(__file__).parents[1] / "core/engine/test_same_builds.py"))["SCRIPT"]
    + """
for name in games.__all__:
    print(name, dl.playtest(getattr(games, name)(), "random", 2, seed=3, max_turns=40).rows)
for game in (games.breakthrough(5, 5), games.pig(20)):
    bot = dl.train(game, 4000, seed=2, contest=False, progress=False)
    print(dl.playtest(game, [bot, "random"], 3, seed=1, workers=1, progress=False).rows)
    print(dl.save(bot, "bot.json").read_text())
"""
)


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def address(tmp_path_factory, require, pyodide_folder):
    pytest.importorskip("jupyterlite_core")
    require(browser_files().is_compiled, "the engine for browsers: run designlab build-wasm")
    root = tmp_path_factory.mktemp("host")
    cli.main(["share", "--course", "--site", "--to", str(root / "my-class")])
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=root)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/my-class/"
        server.shutdown()


@pytest.fixture(scope="module")
def visitor(address, require_program, lab_class):
    """Comes by the index to the tour. In the end, nothing may have been asked for off the site."""
    playwright = pytest.importorskip("playwright.sync_api")
    chromium = require_program("chromium", "chromium-browser", "google-chrome")
    playwright.expect.set_options(timeout=PATIENCE * 1000 / 3)
    requested = []
    with playwright.sync_playwright() as started:
        browser = started.chromium.launch(executable_path=chromium, args=NO_NETWORK)
        context = browser.new_context(viewport={"width": 1280, "height": 800})
        context.on("request", lambda request: requested.append(request.url))
        context.add_init_script(STILL)
        page = context.new_page()
        page.set_default_timeout(PATIENCE * 1000)
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(address)
        page.locator('.jp-Notebook a[href*="tour.ipynb"]').first.click()
        lab = lab_class(page, None, playwright.expect)
        lab.wait_for_kernel()
        assert page.evaluate("[...jupyterapp.serviceManager.sessions.running()].length") == 1
        yield lab
        browser.close()
    assert any(url.endswith(".whl") for url in requested)
    allowed = (address, urljoin(address, "/api/service-worker-heartbeat"), "blob:", "data:")
    assert not [url for url in requested if not url.startswith(allowed)]


@pytest.fixture
def lab(visitor):
    """An emptied notebook beside the lessons."""
    switch_to(visitor, SCRATCH)
    visitor.page.evaluate(CLEAR)
    visitor.run(RESET)
    visitor.page.evaluate(CLEAR)
    return visitor


def switch_to(lab, path):
    """All notebooks share the tour's kernel, since one takes a while to start."""
    lab.page.evaluate(SWITCH, path)
    lab.page.wait_for_function("p => jupyterapp.shell.currentWidget?.context?.path === p", arg=path)


def run_all(lab):
    """Every cell must run, with no error or warning. Returns the first widget, which is live."""
    cells = lab.page.evaluate(RUN_ALL)
    outputs = [(n, output) for n, cell in enumerate(cells) for output in cell.get("outputs", ())]
    assert not [o for _, o in outputs if o["output_type"] == "error" or o.get("name") == "stderr"]
    assert all(c["execution_count"] for c in cells if c["cell_type"] == "code" and c["source"])
    # A progress bar is a widget too, but has no picture of itself.
    kinds = [(n, output.get("data", {})) for n, output in outputs]
    first = next(n for n, data in kinds if VIEW in data and len(data) > 2)
    lab.page.evaluate("n => jupyterapp.shell.currentWidget.content.scrollToItem(n)", first)
    return lab.widget(lab.page.locator(".jp-Notebook .dl[data-busy]:visible").first)


def printed(lab, code):
    lab.run(code)
    outputs = lab.page.evaluate(
        "jupyterapp.shell.currentWidget.content.model.toJSON().cells.at(-1).outputs"
    )
    assert not [output for output in outputs if output.get("name") == "stderr"]
    return "".join("".join(output.get("text", "")) for output in outputs)


def test_the_tour_runs_and_its_bot_answers_a_move(visitor):
    switch_to(visitor, "tour.ipynb")
    table = run_all(visitor)
    table.press("Roll")
    table.click("g1", "f3")
    table.expect_step(4)


def test_seeded_games_and_trainings_are_those_of_this_computer(lab, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with redirect_stdout(io.StringIO()) as native:
        exec(SEEDED, {"__name__": "__main__"})
    is_compiled, *games = printed(lab, SEEDED).splitlines()
    assert is_compiled == "True"
    assert games == native.getvalue().splitlines()[1:]


def test_the_stop_button_ends_a_long_playtest_and_keeps_its_games(lab):
    code = "results = dl.playtest(dl.games.chess(), 'random', 1_000_000, workers=2)"
    lab.page.evaluate(
        """(code) => {
            jupyterapp.shell.currentWidget.content.model.sharedModel.cells[0].setSource(code);
            jupyterapp.commands.execute("notebook:run-all-cells");
        }""",
        code,
    )
    notebook = lab.page.locator(".jp-NotebookPanel:visible")
    try:
        lab.expect(notebook).to_contain_text("games/s")
    finally:
        notebook.locator('[data-command="notebook:interrupt-kernel"]').click()
    lab.expect(notebook).to_contain_text("games were finished, and are kept")
    lab.expect(notebook).not_to_contain_text("Warning")
    assert 0 < int(printed(lab, "print(len(results.rows))")) < 1_000_000


def test_the_standard_library_is_not_taken_for_the_designers_code(lab):
    assert "No problem found" in printed(lab, "print(dl.check(dl.games.pig(10), games=2))")


def test_what_a_browser_cannot_do_says_what_to_do(lab):
    said = printed(
        lab,
        """
game = dl.games.chess()
for attempt in (
    dl.playtest(game, "random", 2).to_pandas,
    lambda: dl.print_kit(game, "kit.pdf"),
    lambda: dl.save(game, "start.png"),
):
    try:
        attempt()
    except dl.DesignLabError as error:
        print(error)
""",
    ).splitlines()
    assert len(said) == 3
    assert all("on a computer" in line and "pip" not in line for line in said)


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_runs(lab, lesson):
    switch_to(lab, f"course/{lesson}")
    run_all(lab)


def test_run_all_stops_cleanly_at_a_slip_in_a_tagged_cell(lab):
    lab.page.evaluate("""() => {
        const cell = { cell_type: "code", metadata: { tags: ["raises-exception"] } };
        const cells = ["oops", "print(6 * 7)"].map((source) => ({ ...cell, source }));
        jupyterapp.shell.currentWidget.content.model.sharedModel.insertCells(0, cells);
        jupyterapp.commands.execute("notebook:run-all-cells");
    }""")
    notebook = lab.page.locator(".jp-Notebook")
    lab.expect(notebook).to_contain_text("NameError")
    assert printed(lab, "print(1 + 1)") == "2\n"
    lab.expect(notebook).not_to_contain_text("[*]")
    lab.expect(notebook).not_to_contain_text("42")


def test_a_students_files_are_there_at_the_next_visit(lab, address):
    lab.run("""
match = dl.Match(dl.games.chess())
for move in ("e4", "e5"):
    match.play(move)
    dl.save(match, "mine.json")
with open("house.py", "w") as file:
    file.write("import designlab as dl\\nGAME = dl.games.chess()")
""")
    lab.page.evaluate("() => jupyterapp.shell.currentWidget.context.save()")
    lab.page.goto(f"{address}lab/?path={SCRATCH}")
    lab.wait_for_kernel()
    code = "import house; print(house.dl.load('mine.json', house.GAME).state.text())"
    assert "4p3/4P3" in printed(lab, code)
