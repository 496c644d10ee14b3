import pytest

pytestmark = pytest.mark.browser

PLAYED = """
match = dl.Match(dl.games.bomb_drop(), seed=1)
for action in ["bomb a5", "e4", "bomb d1", "e5", "bomb h5", "Nf3"]:
    match.play(action)
table = dl.Table(match)
table
"""


@pytest.mark.both_stacks
def test_playing_in_the_past_makes_a_branch_and_loses_nothing(lab):
    table = lab.show(PLAYED)
    table.press("Step back")
    table.expect_square("g1", "White knight")
    table.click("b1", "c3")
    table.expect_square("c3", "White knight")
    table.press("Switch to the branch Nf3")
    table.expect_square("f3", "White knight")
    table.expect_square("c3", "empty")
    lab.expect(table.button("Switch to the branch Nc3")).to_be_visible()


def test_the_slider_the_list_and_autoplay_move_the_cursor(lab):
    table = lab.show(PLAYED)
    table.root.get_by_role("slider").fill("2")
    table.expect_step(2)
    table.expect_square("e7", "Black pawn")
    table.find('[data-index="4"]').click()
    table.expect_square("e5", "Black pawn")
    table.press("Autoplay")
    table.expect_step(6)
    lab.expect(table.button("Autoplay")).to_be_visible()


def test_rolling_again_repeats_the_dice_unless_new_ones_are_asked_for(lab):
    table = lab.show("dl.Table(dl.games.bomb_drop(), seed=1)")
    rolls = []
    for button in ("Roll", "Roll", "Roll anew"):
        table.press(button)
        rolls.append(table.find(".dl-roll").get_attribute("data-roll"))
        table.press("Step back")
    assert rolls[0] == rolls[1] != rolls[2]


def test_a_rerun_keeps_the_earlier_run(lab):
    table = lab.show(PLAYED)
    table.press("Go to the start")
    table.press("Same dice")
    table.expect_text(".dl-report", "same")
    table.press("Go to the start")
    table.press("New dice")
    lab.expect(table.find('[data-differs][data-index="1"]')).to_be_visible()
    assert lab.value("table.match is match") is False
    table.root.get_by_label("Run", exact=True).select_option(index=0)
    table.settle()
    assert lab.value("table.match is match") is True


def test_changing_an_option_reruns_and_marks_the_first_difference(lab):
    table = lab.show(PLAYED)
    table.press("Rules")
    table.find('[name="queen_hit_points"]').fill("1")
    table.keys("Enter")
    table.expect_text(".dl-header", "queen hit points 1")
    table.expect_square("d1", "empty")
    lab.expect(table.find('[data-differs][data-index="3"]')).to_be_visible()
    table.expect_text('[data-shift="Black loses a piece"]', "→")
    table.expect_text(".dl-rulebook [data-rewritten] >> nth=0", "hit point")


def test_a_run_is_renamed_and_deleted_from_the_menu(lab):
    table = lab.show(PLAYED)
    table.press("New dice")
    table.press("Rename or delete this run")
    table.root.get_by_label("Name of this run").fill("Lucky")
    table.keys("Enter")
    table.expect_text(".dl-runs option:checked", "2. Lucky")
    table.press("Delete this run")
    assert lab.value("len(table.runs)") == 2
    table.press("Delete it for good?")
    assert lab.value("table.runs == (match,)") is True
