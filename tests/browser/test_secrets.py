import json
import re

import pytest

pytestmark = pytest.mark.browser

SAVE_WIDGET_STATE = "@jupyter-widgets/jupyterlab-manager:saveWidgetState"
# South's drone is on c1 and its commissar on e2. North's drone is on j10.
UNDER_WAY = "dl.set_up(dl.games.hidden_command(), 'line', 'wedge')"


def kinds_in(text, player):
    """The kinds of a player's pieces that some text gives away, by name, picture or diamond."""
    text = text.replace("\\", "")
    seat = ("South", "North").index(player)
    named = re.findall(rf"(?:{player}|Near {player}'s) (soldier|commander|commissar|drone)", text)
    drawn = re.findall(rf'"label":"[^"]*","art":"{seat} (\w+)"', text)
    return {*named, *drawn}


def drag_through(table, source, *squares):
    source.hover()
    table.page.mouse.down()
    for square in squares:
        box = table.square(square).bounding_box()
        table.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=2)
    table.page.mouse.up()
    table.settle()


@pytest.mark.both_stacks
def test_two_people_play_a_whole_game_and_no_secret_crosses_the_wire(lab, traffic):
    table = lab.show("table = dl.Table(dl.games.hidden_command())\ntable")
    public = set()

    def sit(player):
        """Check the turn just played and the curtain after it, and then change places."""
        lab.expect(table.find("[data-curtain]")).to_have_attribute("data-curtain", player)
        sent, page = traffic(), table.root.inner_html()
        other = "North" if player == "South" else "South"
        assert "_part_position" in sent
        assert kinds_in(sent, player) <= public
        assert not re.search(r"\b[SCPD]@[a-j]\d", sent)
        assert kinds_in(page, player) | kinds_in(page, other) <= public
        table.press(f"I am {player}")
        assert kinds_in(table.root.inner_html(), other) <= public
        return sent

    sit("South")
    table.press("Line")
    table.press("Ready")
    assert len(kinds_in(sit("North"), "South")) == 4, "a player's own kinds do cross the wire"
    assert table.find("[data-piece]").count() == 0
    table.press("Wedge")
    drag_through(table, table.find('[data-tray="commander"]'), "c8")
    table.drag("c8", "c7")
    table.expect_text("[data-notice]", "rank 7")
    table.drag("c8", "d8")
    table.press("Ready")

    sit("South")
    table.expect_square("d8", "North hidden piece")
    lab.expect(table.find("[data-zone]")).to_have_attribute("data-zone", "Near South's commissar")
    table.click("e3", "e5")
    sit("North")
    table.click("j10", "b3")
    table.find(
        ".dl-chooser button",
    ).filter(has_text="Strike b3").click()
    sit("South")
    lab.expect(table.find("[data-shot]")).to_have_attribute("data-shot", "j10 b3")
    drag_through(table, table.square("f3"), "f4", "e4")
    sit("North")
    table.drag("d8", "d7")
    sit("South")
    table.click("c1", "d7")
    table.find(".dl-chooser button").click()
    public.add("commander")
    sit("North")
    table.expect_square("f1", "South commander, Revealed")
    table.drag("d7", "d6")
    sit("South")
    table.drag("e5", "d5")
    sit("North")
    table.drag("g8", "g7")
    sit("South")
    table.drag("d5", "d6")
    table.expect_status("South wins")
    assert lab.value("table.match.line()[23].notation") == "f3-f4-e4"

    table.find("[aria-label=Seat]").select_option("North")
    table.press("Go to the start")
    table.press("Step forward")
    table.press("Step forward")
    table.expect_square("j10", "North drone")
    table.expect_square("c1", "South hidden piece")
    table.press("Show every secret")
    table.expect_square("c1", "South drone")


@pytest.mark.both_stacks
def test_no_click_or_enter_in_the_second_after_a_turn_lifts_the_curtain(lab, traffic):
    table = lab.show(f"table = dl.Table({UNDER_WAY})\ntable")
    mouse, keyboard = lab.page.mouse, lab.page.keyboard

    def middle(locator):
        box = locator.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def pester(player, gesture):
        """Keep it up from the moment that the turn ends, for longer than the button waits."""
        for _ in range(10):
            gesture()
            lab.page.wait_for_timeout(130)
        table.settle()
        lab.expect(table.find("[data-curtain]")).to_have_attribute("data-curtain", player)
        assert kinds_in(traffic(), player) == set()
        table.press(f"I am {player}")

    button = middle(table.button("I am South"))
    table.press("I am South")
    e5 = middle(table.square("e5"))
    table.click("e3", "e4")
    mouse.click(*e5)
    pester("North", lambda: mouse.click(*e5))
    assert lab.value("table.match.node.notation") == "e3-e4-e5"

    traffic()
    table.root.get_by_label("Type a move").fill("g8-g7")
    pester("South", lambda: keyboard.press("Enter"))

    traffic()
    table.click("b3")
    table.square("b4").dblclick()
    lab.expect(table.button("I am North")).to_be_visible()
    pester("North", lambda: mouse.click(*button))
    assert lab.value("[node.notation for node in table.match.nodes[2:]]") == ["g8-g7", "b3-b4"]


@pytest.mark.both_stacks
def test_a_new_game_has_its_curtain_and_seating_a_bot_asks_first(lab, traffic):
    table = lab.show(f"table = dl.Table({UNDER_WAY})\ntable.match.resign()\ntable")
    table.press("Show every secret")
    table.expect_square("j10", "North drone")
    traffic()
    table.press("New game")
    lab.expect(table.find("[aria-label=Seat]")).to_have_value("hot seat")
    table.press("I am South")
    table.press("Bots")
    table.find(".dl-bots").get_by_label("South").select_option("random")
    lab.expect(table.button("Show North's secrets")).to_be_visible()
    assert kinds_in(traffic(), "North") == set()
    table.press("Show North's secrets")
    table.expect_square("j10", "North drone")


def test_a_saved_notebook_holds_only_the_seats_own_secrets(lab):
    table = lab.show(f"table = dl.Table({UNDER_WAY}, {{'North': 'random'}}, seed=987654321)\ntable")
    table.click("b3", "b4")
    table.expect_step(2)
    lab.command(SAVE_WIDGET_STATE)
    try:
        lab.page.wait_for_function(
            "(name) => jupyterapp.commands.isToggled(name)", arg=SAVE_WIDGET_STATE
        )
        notebook = lab.save()
    finally:
        lab.command(SAVE_WIDGET_STATE)
    [output] = notebook["cells"][0]["outputs"]
    [widgets] = notebook["metadata"]["widgets"].values()
    traits = json.dumps(widgets["state"][lab.value("table.model_id")])
    assert len(kinds_in(traits, "South")) == 4
    assert kinds_in(traits, "North") == set()
    assert "987654321" not in traits + json.dumps(output)
    # The picture outlives the seat, so it is the spectator's.
    [words] = re.findall(r'alt="([^"]*)"', "".join(output["data"]["text/html"]))
    assert re.findall(r": ([a-z ]+?) [a-j]\d", words) == ["hidden piece"] * 2
    assert "," not in words


def test_a_seat_with_secrets_takes_a_second_press_and_leaves_no_trace(lab):
    table = lab.show(f"dl.Table({UNDER_WAY}, seat='South')")
    seat = table.find("[aria-label=Seat]")
    seat.select_option("designer")
    table.expect_square("j10", "North hidden piece")
    table.press("Show every secret")
    table.expect_square("j10", "North drone")
    seat.select_option("spectator")
    table.expect_square("j10", "North hidden piece")
    pictures = table.find("svg image").evaluate_all("(all) => all.map((e) => e.href.baseVal)")
    assert len(set(pictures)) == 2


def test_beliefs_are_read_by_pointing_in_the_table_and_alone(lab):
    position = "c1p1d5/10/10/10/10/3s6/3S6/10/10/CS2D5 s"
    table = lab.show(
        f"match = dl.Match(dl.games.hidden_command().position({position!r}))\n"
        "match.play('a1-a2'); match.play('d5-d4')\n"
        "dl.Table(match, seat='South')"
    )
    lab.expect(table.find("[data-belief]")).to_have_count(4)
    table.click("d4")
    table.expect_text("[data-why]", "captured on turn 2")
    table.press("commander")
    table.expect_text('[data-belief="a10"]', "33%")
    table.click("e1", "a10")
    table.expect_text(".dl-chooser", "33.3% North loses a drone")

    panel = lab.show("dl.BeliefPanel(match, 'South')")
    panel.expect_text('[data-attack="d4"]', "100%")
    panel.press("Hidden piece on c10")
    panel.expect_text('[data-why] [data-row="drone"]', "1/3")
    panel.find('[data-pick="0"]').click()
    panel.expect_text('[data-belief="d5"]', "25%")
    table.expect_step(0)


def test_equal_beliefs_look_alike_and_rank_ten_clears_the_board(lab):
    position = "cd8/10/10/10/10/10/10/10/10/CS8 s"  # a10 is light and b10 is dark
    match = f"dl.Match(dl.games.hidden_command().position({position!r}))"
    panel = lab.show(f"dl.BeliefPanel({match}, 'South')")
    heat = panel.find(".dl-belief-heat polygon")
    lab.expect(heat).to_have_count(2)
    for square in heat.all():
        lab.expect(square).to_have_css("opacity", "1")
    assert len(set(heat.evaluate_all("(all) => all.map((e) => getComputedStyle(e).fill)"))) == 1
    ten = panel.find(".dl-coordinate").filter(has_text="10")
    assert ten.evaluate("(e) => e.getBBox().x + e.getBBox().width") < -5  # the board starts at 0


def test_a_set_up_and_a_double_move_by_keyboard_alone(lab):
    table = lab.show("table = dl.Table(dl.games.hidden_command(), {'North': 'random'})\ntable")
    table.button("drone, 1 left").press("Enter")
    table.find("[role=grid]").focus()
    table.keys("b", "2", "Enter", "c", "2", "Enter")
    table.expect_square("b2", "South drone")
    table.expect_square("c2", "South soldier")
    table.button("Wedge").press("Enter")
    table.expect_square("e2", "South commissar")
    table.button("Ready").press("Enter")
    table.expect_status("South to move")
    table.find("[role=grid]").focus()
    table.keys("d", "3", "Enter", "c", "4", "Enter")
    lab.expect(table.find(".dl-chooser button")).to_have_count(2)
    table.keys("Enter")
    table.expect_square("c4", "South soldier")


PEEK = """
class Peek(dl.Rule):
    def offer(self, pos, actions):
        return [dl.Action("peek", ghost) for ghost in pos.pieces(pos.opponent)]

    def resolve(self, pos, action):
        pos.reveal(action.target, to=pos.player)

dl.Table(dl.set_up(dl.games.geister().with_rules(Peek()), seed=1), seat="South")"""


def test_the_beliefs_do_not_invite_a_click_that_would_play(lab):
    lab.show(PEEK).expect_text(".dl-beliefs", "Picking a ringed one plays your turn")
    plain = lab.show("dl.Table(dl.set_up(dl.games.geister(), seed=1), seat='South')")
    plain.expect_text(".dl-beliefs", "Pick a hidden piece to ask about it")
