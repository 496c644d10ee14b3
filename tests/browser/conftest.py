"""Drives real JupyterLab in Chromium: one server, page and kernel for the whole session.

A test asks for `lab`, calls `lab.show(code)` and acts on the Widget that it gets. Nothing
sleeps: every step waits on the page's own attributes.
"""

import ast
import base64
import json
import os
import secrets
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest

PATIENCE = 90  # seconds, for a loaded machine
NOTEBOOK = "test.ipynb"
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "docmanager-extension/plugin": {"autosave": False},
}
KERNEL_READY = """() => {
    const kernel = window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel;
    return kernel?.connectionStatus === "connected" && kernel.status === "idle";
}"""
RUN_CELL = """async (source) => {
    const notebook = jupyterapp.shell.currentWidget.content;
    const cells = notebook.model.sharedModel;
    if (cells.cells.at(-1).getSource()) cells.addCell({ cell_type: "code" });
    const index = cells.cells.length - 1;
    cells.cells[index].setSource(source);
    notebook.activeCellIndex = index;
    await notebook.widgets[index].ready;
    await jupyterapp.commands.execute("notebook:run-cell");
    const error = cells.cells[index].getOutputs().find((o) => o.output_type === "error");
    return { index, error: error?.traceback.join("\\n") };
}"""
EVALUATE = """async ([code, value]) => {
    const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
    const reply = await kernel.requestExecute({ code, user_expressions: { value } }).done;
    return reply.content.user_expressions?.value ?? reply.content;
}"""
CLEAR = """() => {
    const cells = jupyterapp.shell.currentWidget.content.model.sharedModel;
    cells.insertCell(0, { cell_type: "code" });
    cells.deleteCellRange(1, cells.cells.length);
    cells.deleteMetadata("widgets"); // state that an earlier test saved
}"""


class Widget:
    """One designlab widget on the page."""

    def __init__(self, root, expect):
        self.root, self.page, self.expect = root, root.page, expect
        self.settle()

    def settle(self):
        """Wait until the kernel has answered every command."""
        self.expect(self.root).to_have_attribute("data-busy", "false")

    def find(self, selector):
        return self.root.locator(selector)

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def square(self, name):
        return self.find(f'[data-square="{name}"]')

    def press(self, name):
        self.button(name).click()
        self.settle()

    def click(self, *squares):
        for square in squares:
            self.square(square).click()
            self.settle()

    def force(self, square):
        """Make the roll land on a square."""
        self.press("Choose the roll")
        self.click(square)

    def drag(self, origin, target):
        self.square(origin).hover()
        self.page.mouse.down()
        box = self.square(target).bounding_box()
        self.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=3)
        self.page.mouse.up()
        self.settle()

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.settle()

    def expect_text(self, selector, text):
        self.expect(self.find(selector)).to_contain_text(text)

    def expect_status(self, text):
        self.expect_text("[data-status]", text)

    def expect_step(self, step):
        self.expect(self.root).to_have_attribute("data-step", str(step))

    def expect_square(self, square, contents):
        self.expect(self.square(square)).to_have_attribute("aria-label", f"{square}, {contents}")


class Lab:
    """An open notebook with `dl` imported."""

    def __init__(self, page, folder, expect):
        self.page, self.folder, self.expect = page, folder, expect
        self.errors = []
        page.on("pageerror", lambda error: self.errors.append(error.stack or str(error)))

    def wait_for_kernel(self):
        self.page.wait_for_function("() => window.jupyterapp?.restored.then(() => true)")
        self.page.wait_for_function(KERNEL_READY)

    def command(self, name, **arguments):
        script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args); }"
        self.page.evaluate(script, [name, arguments])

    def run(self, code):
        """Run code in a new cell, and return the cell."""
        result = self.page.evaluate(RUN_CELL, code)
        assert not result["error"], result["error"]
        return self.page.locator(".jp-Notebook .jp-Cell").nth(result["index"])

    def show(self, code):
        """Run code whose last line is a widget."""
        return self.widget(self.run(code).locator(".dl").first)

    def widget(self, root):
        return Widget(root, self.expect)

    def value(self, expression, after=""):
        """The value, which must be a literal, of an expression in the kernel. It adds no cell."""
        reply = self.page.evaluate(EVALUATE, [after, f"repr({expression})"])
        assert reply["status"] == "ok", reply
        return ast.literal_eval(ast.literal_eval(reply["data"]["text/plain"]))

    def save(self):
        """Save the notebook and return the file's contents."""
        self.page.evaluate("() => jupyterapp.shell.currentWidget.context.save()")
        return json.loads((self.folder / NOTEBOOK).read_text(encoding="utf-8"))

    def reload(self):
        self.save()
        self.page.reload()
        self.wait_for_kernel()

    def theme(self, name):
        self.command("apputils:change-theme", theme=f"JupyterLab {name}")
        body = self.page.locator("body")
        self.expect(body).to_have_attribute("data-jp-theme-name", f"JupyterLab {name}")
        self.expect(self.page.locator("#jupyterlab-splash")).to_have_count(0)

    def clear(self):
        self.page.set_viewport_size({"width": 1200, "height": 1500})
        self.page.mouse.move(0, 0)
        self.page.evaluate(CLEAR)
        self.value("None", after="%reset -f\nimport designlab as dl")
        self.errors.clear()


@contextmanager
def serve(folder):
    """JupyterLab on a free loopback port, with settings of its own. Yields the notebook's URL."""
    private = folder / ".private"
    for plugin, settings in SETTINGS.items():
        path = private / "settings" / "@jupyterlab" / f"{plugin}.jupyterlab-settings"
        path.parent.mkdir(parents=True)
        path.write_text(json.dumps(settings))
    kernel = {"name": "python3", "display_name": "Python 3"}
    notebook = {"cells": [], "metadata": {"kernelspec": kernel}, "nbformat": 4, "nbformat_minor": 5}
    (folder / NOTEBOOK).write_text(json.dumps(notebook))
    token = secrets.token_hex(16)
    environment = os.environ | {
        "JUPYTER_TOKEN": token,
        "JUPYTER_CONFIG_DIR": str(private / "config"),
        "JUPYTER_DATA_DIR": str(private / "data"),
        "JUPYTER_RUNTIME_DIR": str(private / "runtime"),
        "JUPYTERLAB_SETTINGS_DIR": str(private / "settings"),
        "JUPYTERLAB_WORKSPACES_DIR": str(private / "workspaces"),
        "IPYTHONDIR": str(private / "ipython"),
    }
    command = [
        os.environ.get("DESIGNLAB_LAB_PYTHON", sys.executable),
        *("-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0"),
        "--LabApp.expose_app_in_browser=True",
        "--JupyterNotebookApp.expose_app_in_browser=True",
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    log = private / "server.log"
    with log.open("w") as output:
        server = subprocess.Popen(
            command, cwd=folder, env=environment, stdout=output, stderr=output
        )
    try:
        deadline = time.monotonic() + PATIENCE
        while not (port := announced_port(private / "runtime")):
            assert server.poll() is None, log.read_text()
            assert time.monotonic() < deadline, log.read_text()
            time.sleep(0.1)
        yield f"http://127.0.0.1:{port}/lab/tree/{NOTEBOOK}?token={token}"
    finally:
        server.terminate()
        try:
            server.wait(30)
        except subprocess.TimeoutExpired:
            server.kill()


def announced_port(runtime):
    try:
        return json.loads(next(runtime.glob("jpserver-*.json")).read_text())["port"]
    except (StopIteration, json.JSONDecodeError):
        return None


@contextmanager
def open_lab(folder, chromium, scale=1):
    """Also used by the script that makes the screenshot."""
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE * 1000 / 3)
    with serve(folder) as url, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page(device_scale_factor=scale, has_touch=True)
        page.set_default_timeout(PATIENCE * 1000)
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(url)
        lab = Lab(page, folder, expect)
        lab.wait_for_kernel()
        if page.evaluate("() => !jupyterapp.shell.leftCollapsed"):
            lab.command("application:toggle-left-area")
        lab.clear()
        yield lab
        browser.close()


@pytest.fixture(scope="session")
def lab_session(require_program, tmp_path_factory):
    pytest.importorskip("playwright")
    chromium = require_program("chromium", "chromium-browser", "google-chrome")
    with open_lab(tmp_path_factory.mktemp("lab"), chromium) as lab:
        yield lab


@pytest.fixture
def lab(lab_session):
    """An empty notebook. The test fails if our script throws."""
    lab_session.clear()
    yield lab_session
    assert not [error for error in lab_session.errors if "blob:" in error]


@pytest.fixture
def lab_url(tmp_path):
    """An empty notebook on a server of its own, for another browser."""
    with serve(tmp_path) as url:
        yield url


@pytest.fixture
def widget_at():
    """Waits for the Widget with a given root, on a page that is not JupyterLab's."""
    from playwright.sync_api import expect

    expect.set_options(timeout=PATIENCE * 1000 / 3)

    def wait(root):
        root.wait_for(timeout=PATIENCE * 1000)
        return Widget(root, expect)

    return wait


@pytest.fixture
def traffic(lab):
    """Gives what the kernel has sent the page since it was last asked."""
    frames = []

    def keep(event):
        data, is_binary = event["response"]["payloadData"], event["response"]["opcode"] == 2
        frames.append(base64.b64decode(data).decode(errors="replace") if is_binary else data)

    def take():
        session.send("Runtime.evaluate", {"expression": "0"})  # earlier events arrive first
        text = "\n".join(frames)
        frames.clear()
        return text

    session = lab.page.context.new_cdp_session(lab.page)
    session.on("Network.webSocketFrameReceived", keep)
    session.send("Network.enable")
    yield take
    session.detach()


@pytest.fixture(scope="session")
def lab_class():
    """For a test that brings its own page."""
    return Lab
