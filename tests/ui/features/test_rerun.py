"""Changing a rule at the Table."""

import designlab as dl


def test_a_rule_changed_back_brings_back_the_moves_that_it_had_cut_off(played, part, ask):
    table = dl.Table(played())
    ask(table, "option", name="queen_freeze", text="owner")
    assert "Stopped on turn 3" in part(table, "runs")["report"]
    assert part(table, "timeline")["difference"] == 3
    ask(table, "option", name="queen_freeze", text="roller")
    assert table.match is table.runs[0]
    assert (table.step, len(table.runs)) == (8, 2)
