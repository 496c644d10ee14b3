"""Changing a rule at the Table, and the list of runs."""

import pytest

import designlab as dl


def test_a_rule_changed_back_brings_back_the_moves_that_it_had_cut_off(played, part, ask):
    table = dl.Table(played())
    ask(table, "option", name="queen_freeze", text="owner")
    assert "Stopped on turn 3" in part(table, "runs")["report"]
    assert part(table, "timeline")["difference"] == 3
    ask(table, "option", name="queen_freeze", text="roller")
    assert table.match is table.runs[0]
    assert (table.step, len(table.runs)) == (8, 2)


def test_earlier_rules_give_the_earlier_game_by_any_road(played, ask):
    match = played("bomb h8", "e4")
    table = dl.Table(match)
    for name, text in [("dice", "2d6"), ("friendly_fire", "False"), ("dice", "2d8")]:
        ask(table, "option", name=name, text=text)
    assert table.match.line()[1].notation == "bomb h8"
    ask(table, "option", name="friendly_fire", text="True")
    assert table.match is match
    runs = table.runs
    ask(table, "option", name="dice", text="2d6")
    assert (table.runs, table.match) == (runs, runs[1])


def test_what_was_added_under_other_rules_comes_back_with_the_earlier_ones(played, ask):
    table = dl.Table(played("bomb a5", "e4"))
    table.match.comment("before")
    ask(table, "option", name="friendly_fire", text="False")
    ask(table, "comment", text="after", step=1)
    ask(table, "option", name="friendly_fire", text="True")
    assert [node.comment for node in table.match.line()] == ["", "after", "before"]


def test_runs_say_where_they_came_from_and_are_renamed_and_deleted(part, ask):
    table = dl.Table(dl.games.pig(), seed=1)
    ask(table, "roll")
    ask(table, "rerun", fresh=False)
    ask(table, "new game")
    assert part(table, "runs")["labels"] == [
        "1. Pig · seed 1",
        f"2. same dice from turn {table.runs[0].state.turn} of run 1 · seed 1",
        f"3. new game after run 2 · seed {table.match.seed}",
    ]
    assert "leaves out 2 other runs" in part(table, "files")["left_out"]
    ask(table, "rename run", index=1, name=" Bold  play ")
    stamp = table._stamp
    for _ in range(2):
        table._controller.obey("delete run", {"index": 0}, stamp)
    assert len(table.runs) == 2
    ask(table, "delete run", index=1)
    assert (part(table, "runs")["labels"], table.step) == (["2. Bold play"], 1)
    with pytest.raises(dl.DesignLabError, match="only run"):
        ask(table, "delete run", index=0)


def test_new_dice_after_a_roll_give_other_rolls(ask):
    def later_rolls(fresh):
        table = dl.Table(dl.games.pig(), seed=1)
        ask(table, "roll")
        ask(table, "rerun", fresh=fresh)
        for _ in range(12):
            table.match.roll()
        return [node.notation for node in table.match.line()]

    assert later_rolls(False) == later_rolls(False) != later_rolls(True)


def test_a_side_by_side_keeps_its_baseline_when_a_table_changes_a_rule(played, ask):
    match = played("bomb a5", "e4")
    table, odds = dl.Table(match), dl.OddsPanel(match)
    pair = dl.SideBySide(match, match.game.replace(friendly_fire=False))
    ask(table, "option", name="dice", text="2d6")
    assert pair.match is match is not table.match is odds.match


def test_a_piece_is_not_given_more_hit_points_than_the_new_rules_allow(part, ask):
    game = dl.games.bomb_drop(queen_hit_points=3)
    table = dl.Table(game.position("4k3/8/8/8/8/8/8/3QK3 w - - 0 1 hp=d1:2"))
    with pytest.raises(dl.DesignLabError, match="the queen on d1 has 2"):
        ask(table, "option", name="queen_hit_points", text="1")
    ask(table, "edit")
    ask(table, "option", name="queen_hit_points", text="1")
    assert table.state.variable("hp", "d1") == 1
    assert "It was lowered" in part(table, "editor")["note"]


def test_a_match_that_no_page_shows_can_be_had_back(ask):
    table = dl.Table(dl.games.tic_tac_toe())
    ask(table, "play", action="b2")
    table.close()
    del table
    dl.Table(dl.games.tic_tac_toe())
    assert dl.Table(dl.Table.recent()[0]).state["b2"].owner == "X"
