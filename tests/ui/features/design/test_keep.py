"""Keeping scenarios, and copying the Table as Python."""

from fractions import Fraction

import pytest

import designlab as dl

GAME = dl.games.bomb_drop()


@pytest.mark.parametrize("with_moves", [False, True])
def test_a_kept_scenario_expects_todays_answers_and_survives_copying(played, ask, with_moves):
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


def test_the_copied_code_draws_the_same_table_and_the_same_pair(played, part, ask):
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


def test_a_bot_that_cannot_be_written_is_left_out_and_the_match_is_kept(played):
    bots = {"White": lambda view, rng: view.actions[0], "Black": dl.bots.Search(30)}
    code = dl.Table(played(), players=bots).to_python()
    assert '# The bot for "White" is left out' in code
    twin = shown_by(code)
    assert (twin.step, repr(dict(twin.players))) == (8, repr({"Black": bots["Black"]}))


def test_a_scenario_is_kept_once_and_can_be_deleted(ask):
    table = dl.Table(dl.games.tic_tac_toe())
    keep = {"questions": [], "with_moves": False}
    ask(table, "keep", name="", **keep)
    with pytest.raises(dl.DesignLabError, match="kept already"):
        ask(table, "keep", name="again", **keep)
    table.match.play("b2")
    ask(table, "keep", name="", **keep)
    ask(table, "drop scenario", name="Scenario 1")
    assert [scenario.name for scenario in table.scenarios] == ["Scenario 2"]
