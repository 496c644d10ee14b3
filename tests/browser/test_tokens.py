"""Tokens are dragged, tapped and keyed."""

import pytest

pytestmark = pytest.mark.browser

MARCH = """
class March(dl.Rule):
    armies = dl.Tokens(start={"1": 12})

    def offer(self, pos, actions):
        for place in self.armies.places(pos, pos.player):
            for count in range(1, self.armies[pos, place, pos.player] + 1):
                yield dl.Action("march", place.ahead(2), origin=place, value=count)

    def resolve(self, pos, action):
        self.armies.move(pos, pos.player, action.origin, action.target, action.value)

table = dl.Table(dl.Game("March", players=["Red"], board=dl.Track(12), rules=[March()]))
table
"""


def test_tokens_move_along_a_track_by_drag_tap_and_key(lab):
    table = lab.show(MARCH)
    table.drag("1", "3")
    table.press("11")
    table.expect_square("1", "Red 1 army")
    table.expect_square("3", "Red 11 armies")
    table.drag("1", "2")
    table.expect(table.root).to_contain_text("the only way from there is to 3")
    for space in ("1", "3"):
        table.square(space).tap()
        table.settle()
    table.expect_square("3", "Red 12 armies")
    table.root.get_by_role("grid").focus()
    table.keys("3", "Enter", "5", "Enter", "1", "0", "Enter")
    table.expect_square("5", "Red 10 armies")
    assert lab.value("table.match.state.variable('armies', '3')") == 2


def test_pointing_at_an_attack_on_a_map_gives_its_chance(lab):
    table = lab.show("dl.Table(dl.games.outbreak(zombies=1, outbreak=2))")
    table.force("Fen")
    table.expect_status("Red: reinforce where?")
    table.click("Crag", "Crag")
    table.square("Larch").hover()
    table.expect(table.find("[data-stakes]")).to_contain_text("Red takes Larch: 76.9%")
    table.expect(table.find(".dl-odds")).to_contain_text("Red: 1 to 5 armies left")
    table.click("Larch")
    table.expect_square("Crag", "2, Highlands, Red 1 army")
