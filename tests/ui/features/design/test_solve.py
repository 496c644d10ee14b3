import json

import pytest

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


@pytest.mark.slow
def test_with_secrets_only_the_player_who_decides_gets_a_mix(page_of):
    def sent(seat, *cards):
        match = dl.Match(dl.games.kuhn_poker())
        for action in (*cards, "check"):
            match.play(action)
        return page_of(dl.Table(match, seat=seat, solve=True)).part("solved")

    bob = sent("Bob", "draw Q", "draw J")
    assert bob == sent("Bob", "draw K", "draw J")
    assert [(row["text"], row["words"]) for row in bob["rows"]] == [
        ("check", "67%"),
        ("bet", "33%"),
    ]
    assert "Ann scores −0.0556, give or take" in bob["note"]
    for seat in ("Ann", "spectator"):
        assert sent(seat, "draw Q", "draw J") == sent(seat, "draw Q", "draw K")
        assert sent(seat, "draw Q", "draw J")["rows"] == []


def test_a_start_with_secrets_of_its_own_is_not_solved_for_a_seat():
    start = dl.games.kuhn_poker().start().play("draw J").play("draw Q")
    assert part(dl.Table(start, seat="Ann", solve=True)) is None


class Sixes(dl.Rule):
    """The first to roll a six wins."""

    die = dl.Roll("die", {"six": 1, "other": 5})

    def start_turn(self, pos):
        pos.push(self.die)

    def resolve(self, pos, action):
        if action.value == "six":
            pos.end(pos.player, "six")
        else:
            pos.end_turn()


def test_an_estimate_is_not_labelled_exact(monkeypatch):
    monkeypatch.setattr("designlab.analysis.solve.solve._MOST_HISTORIES", 10)
    games = (dl.Game("Sixes", rules=[Sixes(), dl.rules.Repetition(n)]) for n in (2, 30))
    assert [part(dl.Table(game, solve=True))["basis"] for game in games] == ["exact", "estimated"]
