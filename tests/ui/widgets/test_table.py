"""The Table's editor, rule changes, side by side and keeping, as the page drives them."""

import json
from fractions import Fraction

import pytest

import designlab as dl

GAME = dl.games.bomb_drop()


class Blast(dl.Rule):
    """A bomb also hits the squares within {radius}."""

    def __init__(self, radius=0):
        self.radius = radius


def ask(widget, command, **args):
    return widget._controller.obey(command, args, widget._stamp)


def part(widget, name):
    assert widget._part_notice == "null"
    return json.loads(getattr(widget, f"_part_{name}"))


def played(*actions, game=GAME):
    match = dl.Match(game, seed=1)
    for action in actions or ("bomb a5", "e4", "bomb d1", "e5", "bomb a5", "Qh5", "bomb a4", "a6"):
        match.play(action)
    return match


def test_a_sitting_at_the_editor_makes_one_run_and_undo_goes_back_to_the_match():
    match = played()
    table, panel = dl.Table(match), dl.OddsPanel(match)
    ask(table, "edit")
    ask(table, "edit remove", square="a1")
    ask(table, "edit remove", square="e1")
    assert "White has no king" in part(table, "editor")["problem"]
    ask(table, "edit close", keep=True)
    ask(table, "edit place", square="d4", owner="White", kind="king")
    assert (len(table.runs), panel.state["a1"], panel.state["d4"].kind) == (2, None, "king")
    for _ in range(4):
        ask(table, "edit undo")
    assert table.runs == (table.match,) == (match,)


def test_the_editor_stays_open_through_a_rule_change():
    table = dl.Table(GAME)
    ask(table, "edit")
    ask(table, "edit remove", square="a2")
    ask(table, "option", name="queen_hit_points", text="2")
    ask(table, "edit variable", name="hp", key="d1", text="1")
    assert (table.state["a2"], table.state.variable("hp", "d1")) == (None, 1)


def test_a_rule_changed_back_brings_back_the_moves_that_it_had_cut_off():
    table = dl.Table(played())
    ask(table, "option", name="queen_freeze", text="owner")
    assert "Stopped on turn 3" in part(table, "runs")["report"]
    assert part(table, "timeline")["difference"] == 3
    ask(table, "option", name="queen_freeze", text="roller")
    assert table.state == table.runs[0].state
    assert len(table.runs) == 3


def test_a_difference_in_the_score_alone_is_named():
    table = dl.Table(played("bomb b1", "e4"))
    ask(table, "option", name="bomb_points", text="nobody")
    assert part(table, "runs")["report"].endswith("e4: Score (Black) is 0, and was 3.")


def test_the_rules_panel_has_a_control_for_a_house_rules_argument():
    panel = dl.RulesPanel(GAME.with_rules(Blast()))
    assert part(panel, "options")[-1]["name"] == "radius"
    ask(panel, "option", name="radius", text="2")
    assert panel.game.settings["radius"] == 2
    assert "within 2" in json.dumps(part(panel, "rulebook"))
    assert "within 2" in panel._picture()


def test_the_other_board_follows_as_the_match_is_played_on():
    match = played("bomb a5", "e4")
    pair = dl.SideBySide(match, GAME.replace(friendly_fire=False))
    assert part(pair, "beside")["rows"] == []
    match.play("bomb b8")
    rows = [["b8", "empty", "Black knight"], ["White: Score", "3", "0"]]
    assert part(pair, "beside")["rows"] == rows
    assert pair.other.report.first_difference == 2
    assert "Black knight" in pair._picture()
    match.back()
    assert part(pair, "beside")["squares"] == []
    with pytest.raises(dl.DesignLabError, match="not a game or a match"):
        dl.SideBySide(match, "2d6")


def test_a_run_that_has_stopped_is_not_compared_with_later_turns():
    pair = dl.SideBySide(played(), GAME.replace(queen_freeze="owner"))
    shown = part(pair, "beside")
    assert (shown["sides"][1]["left_behind"], shown["squares"]) == (3, [])
    assert "Qh5 cannot be played" in shown["report"]


def test_a_cell_opens_where_its_script_ends_even_after_play():
    grid = dl.ScenarioTable(dl.scenarios.bomb_drop()[1], [GAME, GAME.replace(dice="2d6")])
    ask(grid, "open", row=0, column=1)
    assert grid.runs == (grid.match,)
    ask(grid, "roll")
    for column in (0, 1):
        ask(grid, "open", row=0, column=column)
    assert (grid.step, grid.match.game.settings["dice"]) == (8, "2d6")


@pytest.mark.parametrize("with_moves", [False, True])
def test_a_kept_scenario_expects_todays_answers_and_survives_copying(with_moves):
    moves = ["f3", "e5", "g4", "Qh4"]
    table = dl.Table(played(*(step for move in moves for step in ("bomb a5", move))))
    offered = [question["name"] for question in ask(table, "questions")]
    assert offered[:2] == ["Black wins: checkmate", "White escapes mate"]
    ask(table, "keep", name=" It's mate ", questions=offered, with_moves=with_moves)
    names = {}
    exec(table.to_python(), names)
    for (scenario,) in (table.scenarios, names["scenarios"]):
        assert (scenario.name, len(scenario.script)) == ("It's mate", 8 * with_moves)
        assert scenario.answer("White escapes mate") == Fraction(4, 62)
        assert scenario.run()
        assert not scenario.run(GAME.replace(dice="2d6"))


def shown_by(code):
    *lines, last = code.splitlines()
    names = {}
    exec("\n".join(lines), names)
    return eval(last, names)


def test_the_copied_code_draws_the_same_table_and_the_same_pair():
    table = dl.Table(played(), players={"White": "greedy"}, heat_map=False)
    table.step = 5
    twin = shown_by(table.to_python())
    assert (twin.flipped, twin.heat_map, dict(twin.players)) == (True, False, dict(table.players))
    for name in ("position", "timeline", "odds"):
        assert part(twin, name) == part(table, name)
    ask(table, "option", name="queen_hit_points", text="2")
    assert part(shown_by(table.to_python()), "timeline")["difference"] == 3
    ask(table, "pair", on=True)
    assert part(shown_by(table.to_python()), "beside")["sides"] == part(table, "beside")["sides"]


def test_a_bot_that_cannot_be_written_is_left_out_and_the_match_is_kept():
    bots = {"White": lambda view, rng: view.actions[0], "Black": dl.bots.Search(30)}
    code = dl.Table(played(), players=bots).to_python()
    assert '# The bot for "White" is left out' in code
    twin = shown_by(code)
    assert (twin.step, repr(dict(twin.players))) == (8, repr({"Black": bots["Black"]}))


def test_a_forecast_can_take_the_moves_that_follow_and_leaves_with_its_position():
    table = dl.Table(played(game=GAME.replace(dice=("d8", [1, 4, 5]))))
    table.step = 0
    ask(table, "forecast", square="e2", rolls=2, with_moves=True)
    assert part(table, "explore")["curve"]["headline"].endswith(f"{22 / 23:.1%}")
    table.step = 1
    assert part(table, "explore")["curve"] is None


def test_a_seat_of_a_secret_game_gets_none_of_it():
    match = dl.Match(dl.set_up(dl.games.geister(), seed=1))
    table = dl.Table(match, seat="designer")
    ask(table, "edit")
    assert part(table, "editor")["palette"]
    table.seat = match.game.players[0]
    assert [part(table, name) for name in ("editor", "beside", "keep")] == [None] * 3
    for command in ("edit", "edit clear", "rerun", "pair", "keep", "python", "luck"):
        with pytest.raises(dl.DesignLabError, match="designer's seat"):
            ask(table, command)
    with pytest.raises(dl.DesignLabError, match="designer's seat"):
        ask(table, "option", name="turn_limit", text="9")
    assert part(dl.SideBySide(match, match.game), "beside") is None
