import io

import pytest
from PIL import Image

pytestmark = pytest.mark.browser

OVERFLOWING = """(root) => {
    const edge = root.getBoundingClientRect().right + 1;
    const all = [...root.querySelectorAll("button, input, select, p, svg")];
    return all.filter((e) => e.getBoundingClientRect().right > edge).map((e) => e.outerHTML);
}"""
BRIGHTNESS = """(root) => {
    const style = getComputedStyle(root.firstElementChild);
    return [style.color, style.backgroundColor].map((c) => Number(c.match(/\\d+/)[0]));
}"""


@pytest.mark.both_stacks
def test_moves_played_from_python_show_in_every_widget(lab):
    board = lab.show("match = dl.Match(dl.games.chess())\ndl.Board(match)")
    timeline = lab.show("dl.Timeline(match)")
    lab.run("match.play('e4'); match.play('e5');")
    board.expect_square("e4", "White pawn")
    board.expect_square("e5", "Black pawn")
    lab.expect(timeline.find("[data-index]")).to_have_text(["e4", "e5"])
    timeline.press("Step back")
    board.expect_square("e5", "empty")


@pytest.mark.both_stacks
def test_a_table_survives_a_page_reload(lab):
    table = lab.show("dl.Table(dl.games.chess())")
    table.click("e2", "e4")
    lab.reload()
    table.expect_square("e4", "White pawn")
    table.click("e7", "e5")
    table.expect_square("e5", "Black pawn")


def test_a_chart_with_no_widget_follows_the_theme(lab):
    chart = (
        lab.run("dl.playtest(dl.games.tic_tac_toe(), 'random', 20, seed=1)").locator("img").first
    )

    def paper():
        return Image.open(io.BytesIO(chart.screenshot())).convert("L").getpixel((20, 3))

    light = paper()
    try:
        lab.theme("Dark")
        assert (light, paper() < 50) == (255, True)
    finally:
        lab.theme("Light")


def test_traits_link_to_other_widgets_in_a_box(lab):
    cell = lab.run(
        "import ipywidgets as w\n"
        "board, box = dl.Board(dl.games.chess()), w.Checkbox()\n"
        "w.link((board, 'flipped'), (box, 'value'))\n"
        "w.HBox([board, box])"
    )
    board = lab.widget(cell.locator(".dl"))
    cell.get_by_role("checkbox").check()
    lab.expect(board.find(".dl-board")).to_have_attribute("data-flipped", "true")
    a1, h8 = board.square("a1").bounding_box(), board.square("h8").bounding_box()
    assert a1["x"] - h8["x"] > 200
    assert h8["y"] - a1["y"] > 200


def test_a_saved_notebook_holds_a_picture(lab):
    lab.show("dl.Table(dl.games.bomb_drop())")
    [output] = lab.save()["cells"][0]["outputs"]
    assert "data:image/svg+xml" in "".join(output["data"]["text/html"])


@pytest.mark.parametrize("width", [360, 768, 1400])
def test_the_table_fits_the_window(lab, width):
    lab.page.set_viewport_size({"width": width, "height": 1500})
    table = lab.show("dl.Table(dl.games.bomb_drop(queen_hit_points=2), seed=1)")
    table.press("Roll")
    table.press("Step back")
    table.press("Rules")
    box = table.root.bounding_box()
    assert box["x"] + box["width"] <= width
    assert table.root.evaluate(OVERFLOWING) == []
    assert table.square("a1").bounding_box()["width"] >= 24


def test_the_table_follows_the_theme(lab):
    table = lab.show("dl.Table(dl.games.chess())")
    ink, paper = table.root.evaluate(BRIGHTNESS)
    assert ink < 60 < 200 < paper
    lab.theme("Dark")
    ink, paper = table.root.evaluate(BRIGHTNESS)
    lab.theme("Light")
    assert paper < 60 < 200 < ink


def test_a_designers_words_stay_text(lab):
    table = lab.show(
        "class Rude(dl.Rule):\n"
        "    '''<img id=injected src=x> is not allowed.'''\n"
        "    def forbid(self, pos, action):\n"
        "        return '<img id=injected src=x>' if action.target == 'e4' else None\n"
        "dl.Table(dl.games.chess().with_rules(Rude()))"
    )
    table.click("e2", "e4")
    table.press("Rules")
    table.expect_text("[data-notice]", "<img id=injected src=x>")
    table.expect_text(".dl-rulebook", "<img id=injected src=x>")
    lab.expect(lab.page.locator("#injected")).to_have_count(0)
