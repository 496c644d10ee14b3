"""A student's notebook is published from a real kernel, and played from file:// with no network."""

import ast
import base64
import gzip
import os
import re
import shutil
from pathlib import Path

import pytest

pytestmark = pytest.mark.web

STUDENT = Path(__file__).parent / "student"
LAPTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 375, "height": 740}, "has_touch": True, "is_mobile": True}
PATIENCE = 120  # seconds, for a loaded machine


class Notebook:
    def __init__(self, client, folder):
        self.client, self.folder = client, folder

    def run(self, code, value="None"):
        """The value of an expression after the code, and all that the cell showed."""
        shown = []
        reply = self.client.execute_interactive(
            code,
            user_expressions={"value": f"repr({value})"},
            output_hook=shown.append,
            timeout=PATIENCE,
        )["content"]
        assert reply["status"] == "ok", reply.get("evalue")
        answer = reply["user_expressions"]["value"]
        assert answer["status"] == "ok", answer
        told = [one["content"] for one in shown if one["msg_type"] in ("stream", "execute_result")]
        return ast.literal_eval(ast.literal_eval(answer["data"]["text/plain"])), str(told)


@pytest.fixture(scope="module")
def notebook(pyodide_folder, tmp_path_factory):
    from jupyter_client.manager import start_new_kernel

    folder = shutil.copytree(STUDENT, tmp_path_factory.mktemp("published") / "my-private-folder")
    # run.py sets this for the tests, but a student's kernel imports from the notebook's folder.
    variables = {name: value for name, value in os.environ.items() if name != "PYTHONSAFEPATH"}
    manager, client = start_new_kernel(cwd=str(folder), env=variables)
    try:
        notebook = Notebook(client, folder)
        for cell in (folder / "cells.txt").read_text().split("# %%\n")[1:]:
            notebook.run(cell)
        yield notebook
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


@pytest.fixture(scope="module")
def chromium(require_program):
    from playwright.sync_api import sync_playwright

    program = require_program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        yield browser
        browser.close()


@pytest.fixture
def expect():
    from playwright.sync_api import expect

    expect.set_options(timeout=PATIENCE * 1000 / 4)
    return expect


@pytest.fixture
def visit(chromium, notebook, expect):
    """Opens a page. The test fails if that throws, or asks for anything but itself."""
    contexts, faults = [], []

    def opened(name, device):
        contexts.append(chromium.new_context(offline=True, **device))
        page, url = contexts[-1].new_page(), (notebook.folder / name).as_uri()
        page.set_default_timeout(PATIENCE * 1000 / 4)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda line: line.type == "error" and faults.append(line.text))
        own = (url, "blob:", "data:")
        page.on("request", lambda sent: sent.url.startswith(own) or faults.append(sent.url))
        page.goto(url)
        return page

    yield opened
    for context in contexts:
        context.close()
    assert not faults


def wait_for_table(page):
    page.wait_for_selector(".dl, #problem:not(:empty)", timeout=PATIENCE * 1000)
    assert page.locator("#problem").text_content() == ""


def hand_back(page, notebook, game, stars, remark):
    """What the designer's `dl.pool` makes of the playtester's file."""
    page.get_by_label(f"{stars} of 5").check()
    page.get_by_label("Remark").fill(remark)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the file").click()
    download.value.save_as(notebook.folder / game / download.value.suggested_filename)
    row = "(row.winner, [tuple(rating) for rating in row.ratings])"
    return notebook.run(f"[row] = dl.pool({game!r}, {game}).rows", row)[0]


def contents(path):
    text = path.read_text(encoding="utf-8")
    packed = re.search(r'id="archive"[^>]*>([^<]*)', text)[1]
    return text.replace(packed, "").encode() + gzip.decompress(base64.b64decode(packed))


def test_a_grid_game_plays_resumes_and_comes_back_rated(notebook, visit, expect):
    _, shown = notebook.run("dl.publish(grid, 'grid.html', {'O': last_square})")
    assert "class Bounty(Scoring)" in shown
    assert "BONUS = {" in shown
    inside = contents(notebook.folder / "grid.html")
    assert b"def last_square" in inside
    assert not re.search(rb"hunter2|The first draft|my-private-folder|class Duel", inside)
    assert (notebook.folder / "grid.html").stat().st_size < 16_000_000

    page = visit("grid.html", LAPTOP)
    name = "</script>Noughts & <b>crosses</b>"
    expect(page.locator("#starting h1")).to_have_text(name)
    expect(page.locator("#starting img")).to_be_visible()
    expect(page.locator("#starting progress")).to_have_attribute("value", re.compile("0"))
    wait_for_table(page)
    expect(page.locator(".dl-rulebook")).to_contain_text("scores 100 more. </script><img")
    # 2 × 4 + 100, 25 + 6 + 7 + 55, 3 × 6, 7 and 3: every helper and value has its part in it.
    expect(page.locator(".dl-slot-stage")).to_contain_text("229")

    def mark(square, reply):
        page.locator(f'[data-square="{square}"]').click()
        page.get_by_role("button", name="Roll", exact=True).click()
        if reply:
            expect(page.locator(f'[data-square="{reply}"]')).to_have_attribute(
                "aria-label", re.compile("O")
            )
            expect(page.locator("[data-status]")).to_contain_text("X to")

    mark("a1", "c3")
    page.reload()
    wait_for_table(page)
    expect(page.locator(".dl")).to_have_attribute("data-step", "4")
    mark("a2", "c2")
    mark("a3", None)
    assert hand_back(page, notebook, "grid", 4, "Quick") == ("X", [(4, "Quick", "X")])
    assert page.title() == name


def test_a_map_game_from_a_module_plays_against_a_trained_bot(notebook, visit, expect):
    notebook.run(
        "bot = dl.train(land, 300, seed=1, contest=False, progress=False)\n"
        "dl.publish(dl.Table(land, {'Blue': bot}), 'land.html')"
    )
    assert not re.search(
        rb"module-secret|my-private-folder", contents(notebook.folder / "land.html")
    )
    page = visit("land.html", LAPTOP)
    wait_for_table(page)
    page.locator('[data-square="Port"]').click()
    expect(page.locator(".dl")).to_have_attribute("data-step", "2")
    expect(page.locator(".dl-slot-stage")).to_contain_text("30")
    page.locator('[data-square][aria-label*="empty"]').first.click()
    assert hand_back(page, notebook, "land", 5, "") == ("Red", [(5, "", "Red")])


def test_a_card_game_on_a_phone_is_played_by_touch(notebook, visit, expect):
    notebook.run("dl.publish(cards, 'cards.html', {'Bob': 'search'})")
    page = visit("cards.html", PHONE)
    wait_for_table(page)
    page.get_by_role("button", name="Deal", exact=True).tap()
    held = page.locator(".dl-held [data-card]")
    expect(held).to_have_count(2)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
    for step in ("3", "5"):
        held.last.tap()
        held.last.tap()
        expect(page.locator(".dl")).to_have_attribute("data-step", step)
    assert hand_back(page, notebook, "cards", 2, "Short")[1] == [(2, "Short", "Ann")]


def test_the_designers_tools_change_a_house_rule_and_playtest_it(notebook, visit, expect):
    notebook.run("dl.publish(grid, 'tools.html', play=False)")
    page = visit("tools.html", LAPTOP)
    wait_for_table(page)
    page.get_by_role("button", name="Rules", exact=True).click()
    page.get_by_label("extra").fill("200")
    page.keyboard.press("Enter")
    expect(page.locator(".dl-slot-stage")).to_contain_text("329")
    page.get_by_role("button", name="200 games").click()
    expect(page.locator(".dl .dl")).to_contain_text(re.compile(r"X wins|X won"))
    assert page.locator("#problem").text_content() == ""
