"""The results widget: streaming, Stop, and clicking through to a game."""

import pytest

pytestmark = pytest.mark.browser


def wait_for_more_games_than(panel, count):
    more = "([panel, count]) => Number(panel.dataset.games) > count"
    panel.page.wait_for_function(more, arg=[panel.find(".dl-results").element_handle(), count])
    return int(panel.find(".dl-results").get_attribute("data-games"))


def expect_run(panel, status):
    panel.expect(panel.find(".dl-results")).to_have_attribute("data-run-status", status)


@pytest.mark.both_stacks
def test_charts_fill_in_stop_keeps_the_games_and_a_bar_opens_them(lab):
    panel = lab.show(
        "panel = dl.ResultsPanel(dl.games.tic_tac_toe(), 'random', 10**7, seed=1, workers=2)\npanel"
    )
    seen = wait_for_more_games_than(panel, 20)
    lab.expect(panel.find('[data-pick="O wins"]')).to_be_visible()
    seen = wait_for_more_games_than(panel, seen)
    assert lab.value("len(multiprocessing.active_children())", after="import multiprocessing") == 2
    panel.press("Stop")
    expect_run(panel, "stopped")
    kept = lab.value("len(panel.results)")
    assert seen <= kept
    panel.expect_text("[data-source]", f"{kept:,} games of 10,000,000, random bots, seed 1")
    assert lab.value("multiprocessing.active_children()") == []

    panel.find('[data-pick="O wins"]').click()
    table = lab.widget(panel.find('[data-view="table"]'))
    table.expect_status("O wins")
    first, second = lab.value("[row.number for row in panel.results.where(winner='O').rows[:2]]")
    lab.expect(panel.root.get_by_label("Game", exact=True)).to_have_value(str(first))
    panel.press("Next game")
    lab.expect(panel.root.get_by_label("Game", exact=True)).to_have_value(str(second))
    lab.expect(panel.find(".dl-opened")).to_have_attribute("aria-busy", "false")
    turns = lab.value(f"panel.results.match({second}).node.depth")
    table.root.press("ArrowLeft")
    table.expect_step(turns - 1)

    panel.press("Resume")
    wait_for_more_games_than(panel, kept)
    panel.press("Stop")


def test_the_keyboard_opens_a_bars_games(lab):
    panel = lab.show("dl.ResultsPanel(dl.playtest(dl.games.tic_tac_toe(), 'random', 40, seed=1))")
    panel.find('[data-pick="X wins"]').focus()
    panel.keys("Alt+ArrowDown")  # the notebook's
    lab.expect(panel.find('[data-pick="X wins"]')).to_be_focused()
    panel.keys("ArrowDown", "ArrowDown", "Enter")
    lab.widget(panel.find('[data-view="table"]')).expect_status("Draw")
    panel.press("Close")
    lab.expect(panel.find('[data-view="table"]')).to_have_count(0)


def test_the_table_plays_many_games_from_here(lab):
    table = lab.show("table = dl.Table(dl.games.tic_tac_toe())\ntable")
    table.click("b2")
    table.press("200 games")
    panel = lab.widget(table.find('[data-view="results"]'))
    expect_run(panel, "done")
    panel.expect_text("h3", "from turn 2")
    panel.find('[data-pick="X wins"]').click()
    table.expect_status("X wins")
    assert lab.value("table.match.root.state['b2'].owner == 'X'")
    table.press("Close results")
    lab.expect(table.find('[data-view="results"]')).to_have_count(0)


@pytest.mark.both_stacks
def test_clicks_during_a_running_playtest_never_freeze_it(lab):
    """Twelve rounds miss a race that strikes one time in three less than once in a hundred."""
    # Long games, since each click goes through all that have been played.
    panel = lab.show(
        "panel = dl.ResultsPanel(dl.games.bomb_drop(), 'random', 10**7, seed=1, workers=1)\npanel"
    )
    wait_for_more_games_than(panel, 20)
    for winner in ("White", "Black") * 6:
        panel.find(f'[data-pick="{winner} wins"]').dispatch_event("click")
        panel.button("Stop").dispatch_event("click")
        expect_run(panel, "stopped")
        panel.expect_text(".dl-opened > .dl-row > h4", f"{winner} wins")
        played = int(panel.find(".dl-results").get_attribute("data-games"))
        panel.button("Resume").dispatch_event("click")
        wait_for_more_games_than(panel, played)
    panel.expect_text(".dl-opened", "More games have been played")
    panel.press("Stop")
