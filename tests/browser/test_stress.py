"""Heavy use loses nothing and leaves nothing behind."""

import json

import pytest

pytestmark = pytest.mark.browser

OPEN_WIDGETS = "len(__import__('ipywidgets').widgets.widget._instances)"
CLICK = """async (button, times) => {
    for (let i = 0; i < times; i++) button.click();
}"""
LONG_MATCH = """
rook = dl.Kind("rook", moves=dl.slide("orthogonal", captures=False))
game = dl.Game("Long", board=dl.Grid("r2/3/2R"), kinds=[rook], rules=[dl.rules.Movement()])
match = dl.Match(game)
for turn in range(2000):
    if turn % 10 == 5:
        match.play(match.state.actions()[1])
        match.back()
    match.play(match.state.actions()[0])
dl.Table(match)"""


@pytest.mark.both_stacks
def test_a_cell_run_again_leaves_no_widget_behind_and_the_old_one_can_come_back(lab):
    code = "tables.append(dl.Table(dl.games.tic_tac_toe()))\ntables[-1]"
    lab.run("tables = []")
    table = lab.show(code)
    table.click("b2")
    before = lab.value(OPEN_WIDGETS)
    for _ in range(3):
        lab.command("notebook:run-cell")
    assert lab.value(f"(len(tables), {OPEN_WIDGETS})") == (4, before)
    first = lab.show("tables[0]")
    first.expect_step(1)
    first.click("a1")
    first.expect_step(2)


def test_a_hundred_fast_clicks_in_a_long_match_all_count(lab):
    table = lab.show(LONG_MATCH)
    assert table.find("[data-index]").count() <= 120
    table.button("Step back").evaluate(CLICK, 100)
    table.settle()
    table.expect_step(1900)
    assert lab.value("len(match.nodes)") == 2201


def test_a_hundred_clicks_on_one_roll_button_roll_once(lab):
    table = lab.show("match = dl.Match(dl.games.pig(), seed=1)\ndl.Table(match)")
    table.button("Roll").evaluate(CLICK, 100)
    table.settle()
    assert lab.value("sum(node.is_roll for node in match.nodes)") == 1


def test_thirty_tables_share_one_library_and_stay_in_step(lab):
    cell = lab.run(
        "match = dl.Match(dl.games.tic_tac_toe())\n"
        "tables = [dl.Table(match) for _ in range(30)]\ndisplay(*tables)"
    )
    lab.expect(cell.locator(".dl")).to_have_count(30)
    lab.widget(cell.locator(".dl").first).click("b2")
    # Thirty redraws take a busy machine far longer than one.
    lab.expect(cell.locator('.dl[data-step="1"]')).to_have_count(30, timeout=120_000)
    assert lab.value("len({table._library for table in tables})") == 1
    assert len(json.dumps(lab.save())) < 1_000_000


def test_a_widget_says_at_the_next_click_that_its_kernel_has_restarted(lab):
    table = lab.show("dl.Table(dl.games.pig())")
    lab.page.evaluate("() => jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    lab.wait_for_kernel()
    table.button("Roll").click()
    table.settle()
    table.expect_text("[data-notice]", "has stopped. Run its cell again")
