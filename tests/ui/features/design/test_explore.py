"""The Table's Explore tab."""

import designlab as dl

GAME = dl.games.bomb_drop()


def test_a_forecast_can_take_the_moves_that_follow_and_leaves_with_its_position(played, part, ask):
    table = dl.Table(played(game=GAME.replace(dice=("d8", [1, 4, 5]))))
    table.step = 0
    ask(table, "forecast", square="e2", rolls=2, with_moves=True)
    assert part(table, "explore")["curve"]["headline"].endswith(f"{22 / 23:.1%}")
    table.step = 1
    assert part(table, "explore")["curve"] is None
