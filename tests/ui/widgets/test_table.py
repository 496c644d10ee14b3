"""The Table as a whole."""

import pytest

import designlab as dl


def test_a_seat_of_a_secret_game_gets_none_of_it(part, ask):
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
