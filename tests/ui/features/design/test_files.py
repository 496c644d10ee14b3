import base64
import gzip
import json
import re

import pytest

import designlab as dl


def send(table, command, **args):
    replies = []
    table.send = replies.append
    table._controller.receive({"command": command, "args": args, "stamp": table._stamp})
    return replies[0]["result"]


def part(table, name):
    return json.loads(getattr(table, f"_part_{name}"))


def downloaded(table, extension):
    return base64.b64decode(send(table, "download", extension=extension)["data"])


def upload(table, name, content):
    send(table, "open", name=name, data=base64.b64encode(content).decode())


def recording(page):
    packed = re.search(rb'data-recording="([^"]+)"', page)[1]
    return json.loads(gzip.decompress(base64.b64decode(packed)))


class Idle(dl.Rule):
    """Nothing happens."""


@pytest.mark.parametrize("extension", ["json", "pgn"])
def test_a_table_opens_what_it_saved_under_its_own_house_rules(extension):
    table = dl.Table(dl.games.bomb_drop().with_rules(Idle()), seed=1)
    table.match.roll()
    saved, first = downloaded(table, extension), table.match
    upload(table, f"game.{extension}", saved)
    assert (table.match.state, table.runs[0]) == (first.state, first)
    assert table.match is not first
    other = dl.Table(dl.games.bomb_drop())
    upload(other, f"game.{extension}", saved)
    assert "Idle" in part(other, "notice")["text"]
    assert len(other.runs) == 1


def test_a_bad_game_in_an_opened_file_leaves_the_others_to_choose():
    table = dl.Table(dl.games.pig(), players={"Player 2": "random"})
    upload(table, "club.pgn", b'[Event "A"]\n1. e5 *\n[White "Ada"]\n[Black "Bo"]\n1. e4 *')
    assert "club.pgn, game 1, line 2" in part(table, "notice")["text"]
    assert part(table, "files")["games"] == ["A", "Ada – Bo"]
    send(table, "open game", index=1)
    assert (table.match.node.notation, dict(table.players)) == ("e4", {})


def test_a_comment_for_a_step_that_is_gone_is_handed_back():
    table = dl.Table(dl.games.chess())
    send(table, "comment", text="Too late", step=3)
    assert part(table, "notice")["text"].endswith("The comment was: Too late")
    assert [node.comment for node in table.match.nodes] == [""]


def hidden(north):
    match = dl.Match(
        dl.games.hidden_command().position(f"4{north}4/10/10/10/10/10/10/10/1S8/4C5 s")
    )
    match.play("b2-b3")
    match.comment(north)
    return match


@pytest.mark.slow
@pytest.mark.parametrize("extension", ["json", "html", "svg"])
def test_a_seat_downloads_nothing_that_it_has_not_seen(extension):
    def files(seat):
        return {downloaded(dl.Table(hidden(north), seat=seat), extension) for north in ("cs", "sc")}

    assert (len(files("South")), len(files("spectator")), len(files("designer"))) == (1, 1, 2)


@pytest.mark.slow
def test_a_seats_page_keeps_its_secrets_after_the_game_and_has_its_beliefs(tmp_path):
    pages = set()
    for north in ("cs", "sc"):
        match = hidden(north)
        match.resign()
        dl.save(match, tmp_path / "replay.html", seat="South")
        pages.add((tmp_path / "replay.html").read_bytes())
    (page,) = pages
    recorded = recording(page)
    (south,) = recorded["seats"]
    beliefs = json.loads(recorded["texts"][south["steps"][0]["parts"]["beliefs"]])
    assert [chance["value"] for chance in beliefs["pieces"]["e10"]] == [0.5, 0.5, 0, 0]


def test_a_page_holds_every_branch_and_leaves_the_cursor_alone(tmp_path):
    (match,) = dl.read_pgn("1. e4 (1. d4 d5 (1... f5)) e5 2. Nf3 (2. f4)")
    match.back()
    moved = []
    match.observe(moved.append)
    dl.save(match, tmp_path / "replay.html")
    (seat,) = recording((tmp_path / "replay.html").read_bytes())["seats"]
    steps = seat["steps"]

    def name(index):
        return steps[index]["entry"]["text"] if index else "start"

    tree = {name(i): (name(s["before"]), [*map(name, s["branches"])]) for i, s in enumerate(steps)}
    assert tree == {
        "start": ("start", []),
        "e4": ("start", ["d4"]),
        "d4": ("start", ["e4"]),
        "e5": ("e4", []),
        "d5": ("d4", ["f5"]),
        "f5": ("d4", ["d5"]),
        "Nf3": ("e5", ["f4"]),
        "f4": ("e5", ["Nf3"]),
    }
    assert (name(seat["start"]), moved) == ("e5", [])


def test_the_page_cannot_call_a_flag_that_has_not_fallen():
    now = [0]
    table = dl.Table(dl.Match(dl.games.chess(clock="1+0"), time_source=lambda: now[0]))
    send(table, "clock", on=True)
    now[0] = 59
    assert send(table, "time")["left"] == {"White": 1, "Black": 60}
    now[0] = 61
    send(table, "play", action="e4")
    assert part(table, "position")["status"] == "Black wins: time"
    assert [step["text"] for step in part(table, "timeline")["steps"]] == ["out of time"]


@pytest.mark.parametrize("extension", ["json", "pgn"])
def test_a_table_opens_its_own_house_rules_after_a_plain_file(extension):
    table = dl.Table(dl.games.bomb_drop().with_rules(Idle()), seed=1)
    saved, game = downloaded(table, extension), table.game
    upload(table, "plain.pgn", b"1. e4 *")
    upload(table, f"own.{extension}", saved)
    assert (part(table, "notice"), table.game) == (None, game)


def test_a_scenario_table_opens_files_too():
    grid = dl.ScenarioTable(dl.Scenario("start", dl.games.chess().start()))
    upload(grid, "game.pgn", b"1. e4 *")
    assert grid.match.node.notation == "e4"


def test_a_print_kit_is_offered_for_a_board_for_cards_or_for_dice_alone():
    pytest.importorskip("typst")
    games = dl.games.hexapawn(), dl.games.kuhn_poker(), dl.games.pig()
    offered = ["pdf" in part(dl.Table(game), "files")["formats"] for game in games]
    assert offered == [True, True, True]


def test_publish_sends_the_game_as_it_is_now_set_with_its_bots():
    table = dl.Table(dl.games.pig(), {"Player 2": "greedy"})
    send(table, "option", name="target", text="20")
    file = send(table, "publish")
    assert (file["name"], file["report"]) == ("pig-play.html", ["Done."])
    assert (
        base64.b64decode(file["data"]) == b"(<Game Pig: target=20>, {'Player 2': 'greedy'}, True)"
    )
    table.play = True
    assert send(table, "publish") is None
