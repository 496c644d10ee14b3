import pytest

pytestmark = pytest.mark.browser

BOMB_DROP = "table = dl.Table(dl.games.bomb_drop(), seed=1)\ntable"
PROMOTION = "table = dl.Table(dl.games.chess().position('7k/P7/8/8/8/8/8/K7 w - - 0 1'))\ntable"


@pytest.mark.both_stacks
def test_a_roll_then_a_drag_plays_a_turn(lab):
    table = lab.show(BOMB_DROP)
    table.expect_status("White to roll")
    table.press("Roll")
    table.expect_status("White to move")
    table.drag("g1", "f3")
    table.expect_square("f3", "White knight")
    table.expect_status("Black to roll")
    same = "dl.Match(dl.games.bomb_drop(), seed=1)"
    expected = lab.value("m.state.text()", after=f"m = {same}; m.roll(); m.play('Nf3')")
    assert lab.value("table.match.state.text()") == expected


def test_a_selected_piece_marks_its_legal_targets(lab):
    table = lab.show("dl.Table(dl.games.chess())")
    table.click("g1")
    targets = table.find("[data-target]").evaluate_all("all => all.map(e => e.dataset.target)")
    assert sorted(targets) == ["f3", "h3"]
    table.click("h3")
    table.expect_square("h3", "White knight")


def test_a_finger_can_play(lab):
    table = lab.show("dl.Table(dl.games.chess())")
    table.square("e2").tap()
    table.square("e4").tap()
    table.expect_square("e4", "White pawn")


def test_a_promotion_asks_which_piece(lab):
    table = lab.show(PROMOTION)
    table.drag("a7", "a8")
    lab.expect(table.find(".dl-chooser img")).to_have_count(4)
    table.find(".dl-chooser").get_by_role("button", name="a8=N").click()
    table.expect_square("a8", "White knight")


@pytest.mark.both_stacks
def test_a_refused_move_shows_the_rules_reason(lab):
    table = lab.show(BOMB_DROP)
    table.force("d2")
    table.click("e2", "e3")
    table.force("a5")
    table.click("a7", "a6")
    table.force("d1")
    lab.expect(table.find('[data-mark="frozen"]')).to_have_count(1)
    table.drag("d1", "d3")
    table.expect_text('[data-notice="refusal"]', lab.value("table.state.why_not('d1', 'd3')"))
    table.expect_text('[data-notice="refusal"]', "bomb")
    table.expect_square("d3", "empty")
    table.expect_step(5)


def test_a_click_forces_a_roll_only_when_asked_to_and_it_is_marked(lab):
    table = lab.show(BOMB_DROP)
    table.click("b8")
    table.expect_text("[data-notice]", "Roll first")
    table.force("b8")
    table.expect_text('[data-index="1"]', "forced")
    table.expect_square("b8", "empty")
    table.expect_text(".dl-roll", "knight")
    table.expect_text('[data-player="White"] [data-counter]', "3")


def test_physical_dice_are_entered_by_their_faces(lab):
    table = lab.show(BOMB_DROP)
    table.root.get_by_label("Die 1").fill("9")
    table.root.get_by_label("Die 2").fill("8")
    table.keys("Enter")
    table.expect_text('[data-notice="refusal"]', "9")
    table.root.get_by_label("Die 1").fill("2")
    table.keys("Enter")
    table.expect_square("b8", "empty")
    lab.expect(table.find("[data-notice]")).to_have_count(0)


def test_a_double_click_plays_once(lab):
    table = lab.show("dl.Table(dl.games.bomb_drop(), seed=1)")
    table.force("a5")
    table.click("e2")
    table.square("e4").hover()
    for count in (1, 2):  # the second click comes after the answer
        lab.page.mouse.down(click_count=count)
        lab.page.mouse.up(click_count=count)
        table.expect_status("Black to roll")
    table.settle()
    table.expect_step(2)


def test_a_bot_rolls_and_answers(lab):
    table = lab.show("dl.Table(dl.games.bomb_drop(), players={'Black': 'greedy'}, seed=1)")
    table.force("a5")
    table.click("e2", "e4")
    table.expect_step(4)
    table.expect_status("White to roll")
    table.press("Step back")
    lab.expect(table.button("Let the greedy bot play")).to_be_visible()


def test_a_placement_game_is_played_by_single_clicks(lab):
    table = lab.show("dl.Table(dl.games.tic_tac_toe())")
    table.click("a1", "a1")
    lab.expect(table.find('[data-notice="refusal"]')).to_be_visible()
    table.click("a2", "b1", "b2", "c1")
    table.expect_status("X wins")


def test_a_game_with_no_grid_has_counters_dice_and_buttons(lab):
    table = lab.show("dl.Table(dl.games.pig(), seed=1)")
    lab.expect(table.find(".dl-board")).to_have_count(0)
    table.root.get_by_label("Die 1").fill("5")
    table.keys("Enter")
    lab.expect(table.find(".dl-tray .dl-die")).to_have_attribute("data-face", "5")
    table.press("Hold")
    # A score is followed by its latest change.
    lab.expect(table.find("[data-player] [data-counter] b")).to_have_text(["5+5", "0"])


DIG = """
class Dig(dl.Rule):
    die = dl.Roll("die", "d6")

    def offer(self, pos, actions):
        return [dl.Action("dig", value=2), "leave"]

    def resolve(self, pos, action):
        if pos.roll(self.die) > 4:
            pos.note("fall", label="The roof falls")

dl.Table(dl.Game("Dig", rules=[Dig()]))
"""


def test_a_button_with_a_number_has_a_capital_and_faces_are_called_a_roll(lab):
    table = lab.show(DIG)
    table.press("Dig 2")
    lab.expect(table.root).to_contain_text("The roof falls (rolling 5, 6)")


def test_a_broken_rule_shows_its_name_and_line(lab):
    table = lab.show(
        "class Clumsy(dl.Rule):\n"
        "    def start_turn(self, pos):\n"
        "        if pos.player == 'Black':\n"
        "            1 / 0\n"
        "dl.Table(dl.games.chess().with_rules(Clumsy()))"
    )
    table.click("e2", "e4")
    for words in ("Clumsy", "line 4", "ZeroDivisionError"):
        table.expect_text('[data-notice="error"]', words)
    table.expect_square("e2", "White pawn")
    table.expect_step(0)


def test_resigning_takes_two_presses(lab):
    table = lab.show("dl.Table(dl.games.chess())")
    table.press("Resign")
    table.expect_status("White to move")
    table.press("Resign for White?")
    table.expect_status("Black wins")


def test_a_finished_game_offers_a_new_one_with_new_dice(lab):
    table = lab.show("table = dl.Table(dl.games.pig(), {'Player 2': 'greedy'}, seed=1)\ntable")
    lab.expect(table.button("New game")).to_have_count(0)
    table.press("Roll")
    table.expect_text('[data-index="1"]', " · ")
    lab.value("None", after="table.match.resign()")
    lab.expect(table.button("New dice")).to_have_attribute("aria-disabled", "true")
    table.press("New game")
    table.expect_step(0)
    assert lab.value("[(run.seed == 1, run.node.outcome is None) for run in table.runs]") == [
        (True, False),
        (False, True),
    ]


TWO_WAYS = """
class Campaign(dl.Rule):
    oil = dl.GameVar(3)

    def offer(self, pos, actions):
        return [dl.Action(name, *pos.squares) for name in ("canvass", "rally")]

    def resolve(self, pos, action):
        pos.end(pos.player)

dl.Table(dl.Game("Vote", players=["Ann"], board=%s, rules=[Campaign()]))
"""


def test_moves_on_one_place_are_offered_as_separate_buttons(lab):
    table = lab.show(TWO_WAYS % "dl.Map({'Fen': []})")
    table.click("Fen")
    buttons = table.find(".dl-chooser button")
    lab.expect(buttons).to_have_count(2)
    first, second = (button.bounding_box() for button in buttons.all())
    assert second["x"] > first["x"] + first["width"] + 2


def test_a_player_with_no_counters_leaves_the_room_to_those_of_the_game(lab):
    table = lab.show(TWO_WAYS % "None")
    table.expect_text('[data-counter="Oil"]', "3")
    assert table.find(".dl-players").bounding_box()["height"] < 60
