"""A board that is no grid is played on through its geometry alone."""

import pytest

import designlab as dl

pytestmark = pytest.mark.browser

# No two of the diamonds are level, or one above the other.
ISLANDS = """
from designlab.core.engine.equipment import Place
from designlab.core.game.geometry import Geometry, PlaceShape
from designlab.core.game.layout import Layout

CENTRES = {"port": (100, 300), "reef": (320, 280), "cape": (560, 320), "peak": (340, 100)}
DIAMOND = ((0, -90), (90, 0), (0, 90), (-90, 0))

class Islands(Layout):
    squares = [Place(name, index) for index, name in enumerate(CENTRES)]

    def geometry(self):
        return Geometry(660, 420, tuple(PlaceShape(*each, DIAMOND) for each in CENTRES.items()))

rules = [dl.rules.Placement("stone"), dl.rules.NoActionDraws()]
dl.Table(dl.Game("Islands", board=Islands(), kinds=[dl.Kind("stone", "XO")], rules=rules))
"""


def test_an_arrow_goes_to_the_nearest_place_that_way(lab):
    table = lab.show(ISLANDS)
    table.root.get_by_role("grid").focus()
    table.keys("ArrowUp")
    for way, place in [
        ("Left", "port"),
        ("Right", "reef"),
        ("Right", "cape"),
        ("Right", "cape"),
        ("Left", "reef"),
        ("Up", "peak"),
        ("Down", "reef"),
    ]:
        table.keys(f"Arrow{way}")
        lab.expect(table.find("[data-cursor]")).to_have_attribute("data-square", place)


def test_a_click_counts_only_inside_an_outline(lab):
    table = lab.show(ISLANDS)
    table.square("reef").scroll_into_view_if_needed()
    box = table.square("reef").bounding_box()
    lab.page.mouse.click(box["x"] + box["width"] / 10, box["y"] + box["height"] / 10)
    table.settle()
    table.click("cape")
    table.expect_square("cape", "White stone")
    table.expect_step(1)


ROAD = {"Fen": "North Ridge", "North Ridge": "Åland", "Åland": "Port", "Port": ""}


def riders(board):
    return f"""
rider = dl.Kind("rider", moves=dl.slide("any", 2))
rules = [dl.rules.Movement(), dl.rules.NoActionLoses()]
dl.Table(dl.Game("Riders", board={board}, kinds=[rider], rules=rules))
"""


@pytest.mark.parametrize(
    ("board", "dragged", "clicked", "typed"),
    [
        ('dl.Hexes(3, start={"c1": "R", "c5": "r"})', ("c1", "c3"), ("c5", "a5"), ("c3", "a5")),
        ('dl.Track(16, start={8: "R", 14: "r"})', ("8", "10"), ("14", "12"), ("10", "12")),
        (
            f'dl.Map({ROAD}, start={{"Fen": "R", "Port": "r"}})',
            ("Fen", "North Ridge"),
            ("Port", "Åland"),
            ("North", "aland"),
        ),
    ],
    ids=["hexes", "track", "map"],
)
def test_a_game_is_played_by_drag_click_and_keyboard(lab, board, dragged, clicked, typed):
    table = lab.show(riders(board))
    table.drag(*dragged)
    table.expect_square(dragged[1], "White rider")
    table.click(*clicked)
    table.expect_square(clicked[1], "Black rider")
    table.root.get_by_role("grid").focus()
    table.keys(*typed[0], "Enter", *typed[1], "Enter")
    table.expect_square(clicked[1], "White rider")
    table.expect_status("White wins")


def test_a_replay_page_draws_a_map_with_its_names_as_text(lab, tmp_path):
    board = dl.Map(ROAD, labels={"Port": "<b>"}, regions={"West": ["Fen"]})
    rules = [dl.rules.Placement(), dl.rules.NoActionDraws()]
    match = dl.Match(dl.Game("Road", board=board, kinds=[dl.Kind("stone")], rules=rules))
    match.play("åland")
    page = lab.page.context.browser.new_page()
    page.goto(dl.save(match, tmp_path / "road.html").as_uri())
    for text in ("Åland", "Port", "<b>", "West"):
        lab.expect(page.locator(".dl-captions text", has_text=text).first).to_be_visible()
    page.close()
