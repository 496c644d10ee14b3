"""One line of play under two sets of rules."""

import pytest

import designlab as dl

GAME = dl.games.bomb_drop()


def test_a_difference_in_the_score_alone_is_named(played, part, ask):
    table = dl.Table(played("bomb b1", "e4"))
    ask(table, "option", name="bomb_points", text="nobody")
    assert part(table, "runs")["report"].endswith("e4: Score (Black) is 0, and was 3.")


def test_the_other_board_follows_as_the_match_is_played_on(played, part):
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


def test_a_run_that_has_stopped_is_not_compared_with_later_turns(played, part):
    pair = dl.SideBySide(played(), GAME.replace(queen_freeze="owner"))
    shown = part(pair, "beside")
    assert (shown["sides"][1]["left_behind"], shown["squares"]) == (3, [])
    assert "Qh5 cannot be played" in shown["report"]
