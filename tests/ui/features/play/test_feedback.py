import base64
import json

import pytest

import designlab as dl

REFUSED = "designer's tool"


@pytest.mark.parametrize(
    ("command", "args"),
    [
        ("choose roll", {"on": True}),
        ("force", {"result": "bomb e8"}),
        ("force all", {"rolls": ["bomb e7"]}),
        ("dice", {"faces": ["2", "8"]}),
        ("option", {"name": "dice", "text": "2d6"}),
        ("edit", {}),
        ("rerun", {"fresh": True}),
        ("many", {}),
        ("hint", {}),
        ("python", {}),
        ("seat", {"seat": "designer", "sure": True}),
        ("seat_bot", {"player": "White", "bot": "search"}),
        ("open", {"name": "a.pgn", "data": base64.b64encode(b"1. e4 *").decode()}),
    ],
)
def test_the_kernel_refuses_a_designers_command(page_of, command, args):
    table = dl.Table(dl.games.bomb_drop(), play=True)
    page, match = page_of(table), table.match
    assert page.send(command, **args) is None
    assert REFUSED in page.notice
    assert command in page.part("refused")
    assert (table.runs, len(match.nodes), table.seat) == ((match,), 1, "hot seat")


def test_a_roll_cannot_be_played_as_a_move_or_a_move_taken_back(page_of):
    table = dl.Table(dl.games.bomb_drop(), play=True, seed=1)
    page = page_of(table)
    page.send("play", action="bomb b8")
    assert page.notice == "Roll first."
    page.do("roll")
    page.do("play", action="e4")
    for command, args in [("play", {"action": "d4"}), ("roll", {"fresh": True}), ("resign", {})]:
        page.do("seek", step=0 if command == "roll" else 1)
        page.send(command, **args)
        assert "taken back" in page.notice
    assert len(table.match.nodes) == 3


def test_the_page_gets_the_rules_and_the_odds_and_no_tools_until_python_says(page_of):
    table = dl.Table(dl.games.bomb_drop(), play=True)
    page, tools = page_of(table), ("options", "advice", "keep", "explore", "files", "many")
    assert page.part("odds")["rows"]
    assert "=" not in json.dumps(page.part("rulebook"))
    assert not any(map(page.part, tools))
    table.play = False
    assert all(map(page.part, tools))
    assert page.part("feedback") is None


def test_a_rating_reaches_the_pool_through_the_file(page_of, tmp_path):
    table = dl.Table(dl.games.geister(), {"North": "random"}, play=True, seed=1)
    page = page_of(table)
    assert page.part("feedback") is None
    for command in ("shuffle", "ready", "bot", "resign"):
        page.do(command)
    assert page.part("feedback")["over"]
    page.do("rate", stars=2, remark="")
    page.do("rate", stars=4, remark="Tense")
    assert table.match.ratings == ((4, "Tense", "South"),)
    file = page.do("download", extension="json")
    (tmp_path / file["name"]).write_bytes(base64.b64decode(file["data"]))
    assert dl.pool(tmp_path).match(0).ratings == table.match.ratings
    page.do("new game")
    assert (page.part("feedback"), page.part("setup")["player"]) == (None, "South")
