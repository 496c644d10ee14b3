import json

import designlab as dl


def part(table):
    return json.loads(table._part_solved)


def values(table):
    return {row["text"]: (row["words"], row["best"]) for row in part(table)["rows"]}


def test_values_follow_the_cursor_and_are_the_deciding_players():
    table = dl.Table(dl.games.hexapawn(), solve=True)
    assert part(table)["note"] == "White loses with best play."
    table.match.play("a1-a2")
    assert values(table) == {
        "b3-a2": ("Win", True),
        "b3-b2": ("Loss", False),
        "c3-c2": ("Loss", False),
    }
    table.solve = False
    assert values(table) == {}


def test_another_game_is_solved_afresh():
    table = dl.Table(dl.games.pig(2), solve=True)
    assert values(table) == {"roll": ("85.71%", True), "hold": ("14.29%", False)}
    table.match = dl.Match(dl.games.risk_battle(1, 1))
    assert part(table)["note"] == "Attacker scores 41.67% with best play."


def test_it_is_offered_only_where_it_may_work():
    assert part(dl.Table(dl.games.tic_tac_toe())) == {"note": "", "rows": []}
    assert part(dl.Table(dl.games.chess())) is None
    assert "more than two players" in part(dl.Table(dl.games.pig(players=3), solve=True))["note"]
