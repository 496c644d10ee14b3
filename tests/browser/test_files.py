from contextlib import contextmanager

import pytest

pytestmark = pytest.mark.browser

HOSTILE = "</script><img src=x onerror=document.title='run'>"
PLAYED = f"""
match = dl.Match(dl.games.bomb_drop().replace(name={HOSTILE!r}), seed=1)
for action in ["bomb a5", "d4"]:
    match.play(action)
match.back()
for action in ["e4", "bomb b8", "e5"]:
    match.play(action)
match.comment({HOSTILE!r})
match.tags["White"] = {HOSTILE!r}
"""


@contextmanager
def offline(lab, name):
    """The saved page in a browser with no network, which must ask for nothing but the file."""
    context = lab.page.context.browser.new_context(offline=True)
    page, asked, errors = context.new_page(), [], []
    page.on("request", lambda request: asked.append(request.url))
    page.on("pageerror", errors.append)
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    try:
        page.goto((lab.folder / name).as_uri())
        yield page
        assert [url for url in asked if not url.startswith(("data:", "blob:"))] == [page.url]
        assert (errors, page.title() == "run") == ([], False)
    finally:
        context.close()


def test_a_comment_survives_the_game_moving_on_while_it_is_typed(lab):
    table = lab.show("table = dl.Table(dl.games.chess())\ntable")
    table.click("e2", "e4")
    table.root.get_by_label("Comment", exact=True).click()
    table.keys(*"Bo")
    lab.value("None", after="table.match.play('e5')")
    table.expect_step(2)
    table.keys(*"ld", "Enter")
    lab.expect(table.find('[data-index="1"] .dl-commented')).to_be_visible()
    assert lab.value("[node.comment for node in table.match.line()]") == ["", "Bold", ""]
    lab.expect(table.root.get_by_label("Comment", exact=True)).to_have_value("")
    table.press("Notes")
    table.find(".dl-note-list button").click()
    lab.expect(table.find(".dl-comment textarea")).to_have_value("Bold")


@pytest.mark.both_stacks
def test_save_and_open_go_through_the_browser(lab, tmp_path):
    table = lab.show("table = dl.Table(dl.games.bomb_drop(queen_hit_points=2), seed=1)\ntable")
    table.force("a5")
    table.click("e2", "e4")
    table.press("File")
    field = table.root.get_by_label("Comment", exact=True)
    field.fill(HOSTILE)
    field.press("Enter")
    table.settle()
    with lab.page.expect_download() as download:
        table.press("Save")
    assert download.value.suggested_filename == "bomb-drop.json"
    download.value.save_as(tmp_path / "mine.json")

    other = lab.show("dl.Table(dl.games.pig())")
    other.press("File")
    with lab.page.expect_file_chooser() as chooser:
        other.press("Open…")
    chooser.value.set_files(tmp_path / "mine.json")
    other.expect_square("e4", "White pawn")
    other.expect_text("h3", "queen hit points 2")
    lab.expect(other.find(".dl-comment textarea")).to_have_value(HOSTILE)
    assert lab.page.locator('img[src="x"]').count() == 0

    pgn = '[White "José"]\r\n1. d4 *\r\n[White "Bo"]\r\n1. c4 *'.encode("latin-1")
    picker = other.find("input[type=file]")
    picker.set_input_files({"name": "a.pgn", "mimeType": "text/plain", "buffer": pgn})
    other.expect_text('[data-player="White"]', "José")
    other.root.get_by_label("Game in the file").select_option("1")
    other.expect_square("c4", "White pawn")
    picker.set_input_files({"name": "a.json", "mimeType": "text/plain", "buffer": b"{"})
    other.expect_text(".dl-notice", "cut short")
    other.expect_square("c4", "White pawn")


def test_the_page_shows_the_time_and_the_kernel_calls_the_flag(lab):
    table = lab.show(
        "now = [0]\n"
        "match = dl.Match(dl.games.bomb_drop(clock='5+3'), time_source=lambda: now[0])\n"
        "dl.Table(match)"
    )
    white, black = (table.find(f'[data-player="{name}"] .dl-clock') for name in ("White", "Black"))
    lab.expect(white).to_have_text("5:00")
    table.force("a5")
    lab.expect(white).to_have_attribute("data-running", "true")
    lab.value("None", after="now[0] = 20")
    table.click("e2", "e4")
    lab.expect(white).to_have_text("4:43")
    lab.expect(table.find("[data-running]")).to_have_count(0)
    table.force("a5")
    lab.value("None", after="now[0] += 299.75")
    table.press("Pause clock")
    lab.expect(black).to_have_text("0:00.2")
    table.press("Start clock")
    lab.expect(black).to_have_attribute("data-running", "true")
    assert lab.value("match.outcome") is None
    lab.value("None", after="now[0] += 1")
    table.expect_status("White wins: time")


def test_a_shared_match_works_offline(lab):
    lab.run(f"{PLAYED}dl.save(match, 'match.html')")
    with offline(lab, "match.html") as page:
        table = lab.widget(page.locator(".dl"))
        table.expect_square("e5", "Black pawn")
        for place in ("h3", ".dl-comment", ".dl-person"):
            table.expect_text(place, HOSTILE)
        table.keys("ArrowLeft", "ArrowLeft")
        table.expect_square("b8", "Black knight")
        table.expect_text(".dl-slot-side", "7/31")
        table.click("b8")
        table.expect_step(2)
        table.press("Switch to the branch d4")
        table.expect_square("d4", "White pawn")
        table.press("Switch to the branch e4")
        table.root.get_by_role("slider").fill("4")
        table.expect_square("b8", "empty")
        table.press("Rules")
        table.expect_text(".dl-tab", "the dice are rolled again")


def test_a_shared_hidden_game_has_each_seats_beliefs(lab):
    lab.run(
        "game = dl.games.hidden_command()\n"
        "match = dl.Match(game.position('2psc5/3S6/10/10/10/10/10/10/1D8/4C5 n'))\n"
        "match.play('d10-d9')\n"
        "dl.save(match, 'hidden.html', seat='designer')"
    )
    with offline(lab, "hidden.html") as page:
        table = lab.widget(page.locator(".dl"))
        table.expect_square("e1", "South commander")
        table.root.get_by_label("Seat", exact=True).select_option("South")
        table.expect_text(".dl-beliefs", "What South can infer")
        table.square("d9").click()
        table.expect_text(".dl-why", "captured")
        table.square("e10").click()
        table.expect_text(".dl-why", "50.0%")


def test_a_shared_report_works_offline(lab):
    lab.run(
        f"game = dl.games.hexapawn().replace(name={HOSTILE!r})\n"
        "dl.save(dl.playtest(game, 'random', 20, seed=1), 'report.html')"
    )
    with offline(lab, "report.html") as page:
        lab.expect(page.locator("main")).to_contain_text(HOSTILE)
        lab.expect(page.locator("main")).to_contain_text("20 games, random bots, seed 1")
        widths = page.evaluate("() => [...document.images].map((image) => image.naturalWidth)")
        assert widths
        assert all(widths)
