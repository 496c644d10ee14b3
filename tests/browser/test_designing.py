import re

import pytest

pytestmark = pytest.mark.browser


def recipe(checkout, name):
    page = (checkout / "docs" / "cookbook.md").read_text(encoding="utf-8")
    return next(cell for cell in re.findall(r"(?s)```python\n(.*?)```", page) if name in cell)


@pytest.mark.both_stacks
def test_a_house_rule_from_a_cell_is_drawn_with_its_marks(lab, checkout):
    lab.run(recipe(checkout, "class Craters"))
    table = lab.show("dl.Table(craters, seed=1)")
    table.force("e3")
    lab.expect(table.square("e3")).to_have_attribute("aria-label", re.compile("Crater 3"))
    lab.expect(table.find('image[data-mark="crater"]')).to_be_visible()
    table.drag("e2", "e4")
    table.expect_text("[role=alert]", "e3 is blocked")


def test_a_house_rules_option_is_in_the_rules_panel(lab, checkout):
    lab.run(recipe(checkout, "class Blast"))
    table = lab.show("table = dl.Table(blast, seed=1)\ntable")
    table.force("e4")
    table.expect_square("e2", "White pawn")
    table.press("Rules")
    table.find("[name=radius]").fill("2")
    table.keys("Enter")
    table.expect_square("e2", "empty")
    assert lab.value("table.match.game.settings['radius']") == 2


def test_dice_are_compared_refused_and_rolled(lab):
    panel = lab.show("panel = dl.DicePanel(seed=1)\npanel")
    field = panel.root.get_by_role("textbox")
    field.fill("2d6, 2d")
    panel.keys("Enter")
    panel.expect_text("[role=alert]", "the number of sides is missing")
    field.press_sequentially("4+1")
    panel.keys("Enter")
    panel.expect_text(".dl-dice-contests", "2d6 beats 2d4+1")
    panel.press("At least")
    panel.expect_text(".dl-chart", "Chance (at least)")
    panel.press("Roll 100")
    lab.expect(panel.find("[data-rolls]")).to_have_attribute("data-rolls", "100")
    panel.button("Keep rolling").click()
    lab.expect(panel.find("[data-rolls]")).to_have_attribute("data-rolls", re.compile(r"[2-9]\d\d"))
    panel.press("Stop")
    lab.expect(panel.find(".dl-chart circle").first).to_be_visible()
    assert lab.value("(panel.expressions, panel.mode)") == (("2d6", "2d4+1"), "at least")


def test_doubtful_dice_are_rewritten_by_a_button(lab):
    panel = lab.show("panel = dl.DicePanel('2d6>=7', '8d6 d4')\npanel")
    panel.expect_text(".dl-dice-readings", "no die can show 7 or more")
    panel.press("Use (2d6)>=7")
    panel.press("Use 8d6, d4")
    lab.expect(panel.find(".dl-dice-doubt")).to_have_count(0)
    lab.expect(panel.root.get_by_role("textbox")).to_have_value("(2d6)>=7, 8d6, d4")


def test_the_table_shows_each_actions_value(lab):
    table = lab.show("dl.Table(dl.games.tic_tac_toe().start().play('a1'))")
    table.press("Solve")
    table.expect_text('[data-figure="b2"]', "Draw")
    table.expect_text('[data-figure="c3"]', "Loss")
    table.find('[data-value="c3"]').click()
    table.expect_text(".dl-values", "X wins with best play")


def test_a_game_with_no_grid_is_played_with_counters_dice_and_buttons(lab):
    table = lab.show("dl.Table(dl.games.pig(players=3), seed=1)")
    table.find(".dl-face").fill("5")
    table.keys("Enter")
    table.expect_text('[data-counter="Turn total"]', "5")
    lab.expect(table.find('.dl-tray [data-face="5"] circle')).to_have_count(5)
    table.press("Hold")
    table.expect_text('[data-player="Player 1"] [data-counter="Score"] .dl-change', "+5")
    table.expect_status("Player 2")
