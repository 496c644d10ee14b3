"""A board that is no grid is played on through its geometry alone."""

import pytest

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
