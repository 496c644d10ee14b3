"""The Table fits a laptop and a phone, and nothing that opens moves its board."""

import pytest

pytestmark = pytest.mark.browser

WIDE = """
class Income(dl.Rule):
    coins, bet, dice = dl.PlayerVar(0), dl.PlayerVar(False), dl.Roll("income", "2d6")

    def start_turn(self, pos):
        pos.push(self.dice)

    def resolve(self, pos, action):
        self.coins[pos, pos.player] += action.value
        self.bet[pos, pos.player] = True

players = ["Ann", "Bob", "Cy", "Dee", "Evangeline", "Fay"]
rules = [dl.rules.Placement("stone"), Income(), dl.rules.NoActionDraws()]
kinds = [dl.Kind("stone")]
dl.Table(dl.Game("Wide", board=dl.Grid(16, 5), players=players, kinds=kinds, rules=rules))"""
# Where the board is in the Table, and what of the turn, the board or the timeline is cut off.
MEASURE = """(root) => {
    const frame = root.getBoundingClientRect();
    const box = (name) => root.querySelector(name).getBoundingClientRect();
    const board = box(root.querySelector(".dl-board") ? ".dl-board" : ".dl-stage");
    const parts = [".dl-turn", ".dl-stage", ".dl-tab", ".dl-timeline, .dl-editor-foot"];
    const outside = (b) => !b.height || b.bottom > frame.bottom || b.right > frame.right;
    return {
        height: frame.height,
        board: [board.x - frame.x, board.y - frame.y, board.width].map(Math.round),
        cut: parts.filter((name) => outside(box(name))),
    };
}"""


def show_on_a_laptop(lab, code):
    """As wide as a cell is when the file browser is open."""
    lab.page.set_viewport_size({"width": 1280, "height": 800})
    table = lab.show(code)
    table.root.evaluate("(root) => root.style.maxWidth = '850px'")
    return table


@pytest.mark.parametrize(
    "code",
    [
        "dl.Table(dl.games.bomb_drop())",
        "dl.Table(dl.games.hidden_command(), {'North': 'random'})",
        "dl.Table(dl.games.pig(players=4))",
        WIDE,
    ],
    ids=["dice", "set-up", "no board", "six players"],
)
def test_the_table_fits_a_laptop_with_any_tab_open(lab, code):
    table = show_on_a_laptop(lab, code)
    for width in ("850px", "none"):
        table.root.evaluate(f"(root) => root.style.maxWidth = '{width}'")
        first = table.root.evaluate(MEASURE)
        assert (first["height"] <= 660, first["cut"]) == (True, [])
        tabs = table.find(".dl-tab-names button").all_inner_texts()
        assert {"Rules", "Bots", "File"} <= set(tabs)
        for name in tabs:
            table.press(name)
            assert table.root.evaluate(MEASURE) == first, name


def test_nothing_that_opens_moves_the_board(lab):
    table = show_on_a_laptop(lab, "dl.Table(dl.games.bomb_drop(), seed=1)")
    first = table.root.evaluate(MEASURE)
    table.force("b1")
    table.press("Rules")
    table.find("[name=friendly_fire]").click()
    for effect in (".dl-report", '[data-shift="White loses a piece"]', "[data-differs]"):
        lab.expect(table.find(effect)).to_be_in_viewport(ratio=0.9)
    table.drag("e2", "e5")
    assert table.root.evaluate(MEASURE) == first
    for button in ("Side by side", "Stop comparing", "Edit the position", "Cancel", "200 games"):
        table.press(button)
        assert table.root.evaluate(MEASURE) == first, button
    table.press("Close results")


def test_on_a_phone_roll_comes_first_and_rules_opens_on_the_rulebook(lab):
    lab.page.set_viewport_size({"width": 375, "height": 667})
    table = lab.show("dl.Table(dl.games.bomb_drop())")
    top, roll = table.root.bounding_box()["y"], table.button("Roll").bounding_box()
    assert roll["y"] < table.square("a8").bounding_box()["y"]
    assert roll["y"] + roll["height"] - top < 200
    table.press("Rules")
    lab.expect(table.find(".dl-rulebook")).to_be_visible()
    lab.expect(table.find(".dl-options")).to_be_hidden()


def test_a_number_is_charted_and_a_flag_is_a_badge(lab):
    table = lab.show(WIDE)
    lab.expect(table.find(".dl-spread > span")).to_have_count(11)
    badge = table.find('[data-player="Ann"] [data-counter="Bet"]')
    lab.expect(badge).to_be_hidden()
    table.press("Roll")
    lab.expect(badge).to_be_visible()
    lab.expect(badge).to_have_text("Bet")


def test_a_playtester_has_no_tools_and_hands_back_a_rated_game(lab, tmp_path):
    table = lab.show("dl.Table(dl.games.bomb_drop(), {'Black': 'random'}, play=True)")
    lab.expect(table.find(".dl-rulebook")).to_be_visible()
    lab.expect(table.find(".dl-tab-names button")).to_have_text(["Odds", "Rules", "Feedback"])
    lab.expect(table.find(".dl-turn button")).to_have_text(["Roll"])
    lab.expect(table.find("select, textarea, .dl-rerun")).to_have_count(0)
    table.press("Resign")
    table.press("Resign for White?")
    table.root.get_by_label("4 of 5").check()
    table.root.get_by_label("Remark").fill("Loud")
    with lab.page.expect_download() as download:
        table.press("Download the file")
    download.value.save_as(tmp_path / "game.json")
    ratings = f"list(map(tuple, dl.load({str(tmp_path / 'game.json')!r}).ratings))"
    assert lab.value(ratings) == [(4, "Loud", "White")]


IN_A_SHADOW_ROOT = """async ([state, library]) => {
    const model = (values) => ({ get: (name) => values[name], on() {}, off() {} });
    const script = new Blob([state._esm], { type: "text/javascript" });
    const stub = await import(URL.createObjectURL(script));
    const holder = document.body.appendChild(document.createElement("div"));
    const el = holder.attachShadow({ mode: "open" }).appendChild(document.createElement("div"));
    const host = { getModel: async () => model(library) };
    const close = await stub.default.render({ model: model(state), el, host });
    const { fill } = getComputedStyle(el.querySelector(".dl-square"));
    close();
    holder.remove();
    return fill;
}"""


def test_styles_reach_a_widget_in_a_shadow_root(lab):
    made = "table = dl.Table(dl.games.tic_tac_toe())"
    made += "\nfrom designlab.ui.base.widget import _newest"
    states = lab.value("[table.get_state(), _newest().get_state()]", after=made)
    assert lab.page.evaluate(IN_A_SHADOW_ROOT, states) != "rgb(0, 0, 0)"


def test_on_a_phone_the_board_stays_down_once_the_turn_has_needed_more_room(lab):
    lab.page.set_viewport_size({"width": 375, "height": 667})
    table = lab.show("""class Camp(dl.Rule):
    def offer(self, pos, actions):
        return ["rest"] if pos.turn != 2 else ["forage for food", "mend the tents", "scout ahead"]
dl.Table(dl.Game("Camp", board=dl.Track(9), rules=[Camp()]))""")
    places = []
    for name in ("Rest", "Scout ahead", "Rest"):
        places.append(table.root.evaluate(MEASURE)["board"])
        table.press(name)
    assert places[0] != places[1] == places[2]


def test_a_column_of_an_upright_grid_takes_a_click_at_its_top(lab):
    table = lab.show("dl.Table(dl.games.connect_four())")
    table.click("d6", "d1")
    table.expect_square("d1", "Red disc")
    table.expect_square("d2", "Yellow disc")
