import pytest

pytestmark = pytest.mark.browser

PLAYED = """
game = dl.games.bomb_drop()
match = dl.Match(game, seed=1)
for action in ["bomb a5", "e4", "bomb d1", "e5", "bomb h5", "Nf3"]:
    match.play(action)
"""
TABLE = PLAYED + "table = dl.Table(match)\ntable"


def drag(widget, grip, target):
    grip.hover()
    widget.page.mouse.down()
    box = target.bounding_box()
    widget.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=3)
    widget.page.mouse.up()
    widget.settle()


def enter(widget, label, text):
    widget.root.get_by_label(label, exact=True).fill(text)
    widget.keys("Enter")


@pytest.mark.both_stacks
def test_the_editor_drags_pieces_on_and_off_and_the_odds_follow(lab):
    table = lab.show("table = dl.Table(dl.games.bomb_drop(queen_hit_points=3), seed=1)\ntable")
    table.press("Edit the position")
    drag(table, table.square("h1"), table.find(".dl-header h3"))
    table.expect_square("h1", "empty")
    table.expect_text(".dl-odds", "13/62")
    drag(table, table.button("Black knight"), table.square("c5"))
    table.expect_square("c5", "Black knight")
    table.expect_text(".dl-odds", "15/62")
    table.drag("e2", "e5")
    table.root.get_by_label("Side to move").select_option("Black")
    table.root.get_by_label("May castle a8").uncheck()
    enter(table, "Hit points d8", "1")
    table.press("Done")
    table.expect_status("Black to roll")
    edited = "rnbqkbnr/pppppppp/8/2n1P3/8/8/PPPP1PPP/RNBQKBN1 b Qk - 0 1 hp=d8:1"
    assert lab.value("(table.state.text(), len(table.runs))") == (edited, 2)


def test_the_editor_says_why_a_position_cannot_be_played_and_works_by_keyboard(lab):
    table = lab.show(PLAYED + 'table = dl.Table(match, players={"White": "greedy"})\ntable')
    table.press("Edit the position")
    enter(table, "Position as text", "8/8/8/8/8/8/4P3/4K3 w")
    table.expect_text(".dl-editor-problem", "Black has no king")
    lab.expect(table.find(".dl-odds")).to_have_count(0)
    lab.expect(table.button("Done")).to_have_attribute("aria-disabled", "true")
    table.button("Black king").focus()
    table.keys("Enter")
    table.root.get_by_role("grid").focus()
    table.keys("h", "8", "Enter", "r")
    table.expect_text(".dl-odds", "1/62")
    table.keys("e", "2", "Delete")
    table.expect_text(".dl-editor", "insufficient material")
    table.press("Cancel")
    table.expect_square("f3", "White knight")
    assert lab.value("table.runs == (match,)") is True


def test_the_editors_start_position_clears_text_that_was_refused(lab):
    table = lab.show("dl.Table(dl.games.chess())")
    table.press("Edit the position")
    field = table.root.get_by_label("Position as text")
    start = field.input_value()
    enter(table, "Position as text", "no position")
    lab.expect(field).to_have_value("no position")
    table.press("Start position")
    lab.expect(field).to_have_value(start)


def test_a_lone_rules_panel_reruns_the_board_that_shares_its_match(lab):
    board = lab.show(PLAYED + "dl.Board(match)")
    panel = lab.show("panel = dl.RulesPanel(match)\npanel")
    panel.find('[name="queen_hit_points"]').fill("1")
    panel.keys("Enter")
    panel.expect_text(".dl-report", "Turn 2 differs")
    panel.expect_text("[data-rewritten] >> nth=0", "hit point")
    board.expect_square("d1", "empty")
    panel.find('[name="queen_hit_points"]').fill("0")
    panel.keys("Enter")
    panel.expect_text(".dl-notice", "from 1")
    lab.expect(panel.find('[name="queen_hit_points"]')).to_have_value("1")
    panel.root.get_by_label("Run", exact=True).select_option(index=0)
    board.expect_square("d1", "White queen")


def test_side_by_side_marks_the_differences_along_one_timeline(lab):
    table = lab.show(TABLE)
    table.press("Rules")
    table.find('[name="queen_hit_points"]').fill("1")
    table.keys("Enter")
    table.press("Side by side")
    lab.expect(table.find('[data-framed="d1"]')).to_have_count(2)
    lab.expect(table.find('[data-side="0"] [data-piece="d1"]')).to_have_count(1)
    lab.expect(table.find('.dl-slot-stage [data-piece="d1"]')).to_have_count(0)
    pair = lab.show('dl.SideBySide(match, game.replace(queen_freeze="owner"))')
    pair.press("Go to the start")
    pair.expect_text(".dl-differences", "No difference here")
    pair.press("Go to the first difference")
    pair.expect_step(3)
    pair.expect_text(".dl-differences", "White queen, Frozen")


@pytest.mark.both_stacks
def test_a_cell_of_the_scenario_table_opens_in_a_table(lab):
    grid = lab.show("""
game = dl.games.bomb_drop()
fools = dl.scenarios.bomb_drop()[1]
rook = dl.Scenario("Rook", game, "bomb h8").ask("Legal moves")
dl.ScenarioTable([fools, rook], [game, game.replace(dice="2d6")])
""")
    grid.expect_text('[data-cell="0 1"]', "broke, expected 2/31")
    grid.expect_text('[data-cell="1 1"]', "not a result of this roll")
    lab.expect(grid.find(".dl-table")).to_have_count(0)
    grid.find('[data-cell="0 1"] button').click()
    grid.expect_text(".dl-header", "dice 2d6")
    grid.expect_square("h4", "Black queen")
    grid.expect_text(".dl-odds-highlights", "3/35")
    grid.force("f1")
    grid.expect_status("White to move")


def test_exploring_a_position_then_keeping_it(lab):
    table = lab.show(TABLE)
    table.press("Explore")
    table.find('[data-result="bomb a8"]').click()
    table.expect_square("a8", "empty")
    table.press("Luck so far")
    table.expect_text(".dl-luck tbody tr:last-child", "Black5")
    table.press("Several turns")
    table.find('[name="square"]').select_option("f3")
    table.press("Work it out")
    table.expect_text("[data-forecast]", f"after 10 rolls: {(61 / 62) ** 10:.1%}")
    table.press("Step back")
    table.press("Keep")
    table.press("Keep as scenario")
    enter(table, "Name", "Mine")
    table.expect_text(".dl-keep", "Kept: Mine")
    table.press("Copy as Python")
    table.press("Copy")
    table.expect_text(".dl-keep", "Copied")
    code = table.root.get_by_label("Python", exact=True).input_value()
    rebuilt = lab.show(f"del match, game, table\n{code}")
    rebuilt.expect_step(6)
    rebuilt.press("Step forward")
    rebuilt.expect_square("a8", "empty")
    assert lab.value("bool(dl.run_scenarios(scenarios)) and scenarios[0].name") == "Mine"


def test_the_editor_opens_with_an_empty_hand(lab):
    table = lab.show("dl.Table(dl.games.chess())")
    table.press("Edit the position")
    table.press("White queen")
    table.click("d4")
    table.expect_square("d4", "White queen")
    table.press("Cancel")
    table.press("Edit the position")
    table.click("d4")
    table.expect_square("d4", "empty")
