import re

import pytest

import designlab as dl

# South: commander a1, commissar c3, drone e1, soldier d4. North: soldier d5, commander j10.
MIDDLE = "7s1c/10/p9/10/10/3s6/3S6/2P7/10/C3D5 s"


def middle(**options):
    return dl.games.hidden_command(**options).position(MIDDLE)


def known(page):
    """The players of whose pieces the page knows some kind."""
    return {label.split()[0] for label in page.pieces.values() if "hidden" not in label}


def diamonds(page):
    return {mark["label"] for mark in page.part("position")["marks"] if mark["style"] == "zone"}


@pytest.mark.parametrize(
    ("seat", "players"),
    [
        ("South", {"South"}),
        ("north", {"North"}),
        ("spectator", set()),
        ("Designer", {"South", "North"}),
    ],
)
def test_a_seat_shows_its_own_kinds_and_its_own_diamond(page_of, seat, players):
    page = page_of(dl.Table(middle()))
    assert (bool(page.do("seat", seat=seat)), known(page)) == (bool(players), set())
    page.do("seat", seat=seat, sure=True)
    assert known(page) == players
    assert diamonds(page) == {f"Near {player}'s commissar" for player in players}
    assert page.widget.flipped == (seat == "north")


def test_an_unknown_seat_is_refused_with_the_nearest():
    with pytest.raises(dl.DesignLabError, match="South"):
        dl.Table(middle(), seat="Soth")


@pytest.mark.parametrize(
    ("players", "viewer"),
    [
        ({"North": "random"}, "South"),
        ({"South": "random"}, "North"),
        (dict.fromkeys(["South", "North"], "random"), "spectator"),
    ],
)
def test_with_bots_the_table_opens_in_the_seat_that_is_left(page_of, players, viewer):
    seating = page_of(dl.Table(middle(), players)).part("seat")
    assert (seating["viewer"], seating["seat"], seating["curtain"]) == (viewer, viewer, None)


def test_the_curtain_falls_between_two_peoples_turns(page_of):
    page = page_of(dl.Table(middle()))
    assert (known(page), page.part("moves")["list"]) == (set(), [])
    page.send("play", action="a1-a2")
    assert "not South's seat" in page.notice
    page.do("curtain", lifted=True)
    assert known(page) == {"South"}
    page.do("play", action="a1-a2")
    assert known(page) == set()
    assert page.part("seat")["curtain"] == {"player": "North", "lifted": False}
    page.do("curtain", lifted=True)
    page.do("back")
    assert (known(page), page.part("moves")["list"]) == ({"North"}, [])


def test_a_late_click_cannot_lift_the_next_players_curtain(page_of):
    page = page_of(dl.Table(middle()))
    stamp = page.widget._stamp
    page.widget.match.play("a1-a2")
    page.widget._controller.obey("curtain", {"lifted": True}, stamp)
    assert known(page) == set()


def test_the_log_tells_what_a_capture_or_a_strike_showed(page_of):
    page = page_of(dl.Table(middle(), seat="spectator"))
    for action in ("d4-d5-e5", "h10-h9", "e1*a8"):
        page.widget.match.play(action)
    capture, step, strike = (f"{s['text']} {s['detail']}" for s in page.part("timeline")["steps"])
    assert (capture, step) == ("d4-d5-e5 soldier lost", "h10-h9 ")
    assert strike == "e1*a8 North's commissar lost, South's drone lost"
    position = page.part("position")
    assert (position["shot"], position["path"]) == (True, ["e1", "a8"])
    assert sorted(position["blasts"]) == ["a8", "e1"]


def test_a_finished_game_is_stepped_through_from_any_seat(page_of):
    match = dl.Match(middle())
    match.play("a1-a2")
    match.resign()
    page = page_of(dl.Table(match))
    for seat in ("South", "North"):
        page.do("seat", seat=seat)
        for command in ("first", "forward", "last"):
            page.do(command)
            assert known(page) == {seat}
    page.do("first")
    assert page.part("moves")["list"] == [], "South's moves would show North the drone"
    page.do("seat", seat="South")
    page.send("play", action="e1*j10")
    assert "would hide this one" in page.notice
    assert page.part("timeline")["ending"]


def test_the_saved_picture_tells_the_public_moves_and_no_set_up(page_of):
    match = dl.set_up(dl.Match(dl.games.hidden_command()), "line", "wedge")
    for action in ("e3-e4-e5", "j10*b3"):
        match.play(action)
    html = page_of(dl.Table(match, seat="designer")).saved()["text/html"]
    words = " ".join(re.sub("<[^>]*>", " ", html).split())
    assert "turn 3 1. e3-e4-e5 2. j10*b3 This game has secrets" in words
    assert "commander" not in html


def test_only_widgets_in_one_seat_share_what_is_pointed_at():
    match = dl.Match(dl.set_up(dl.games.geister(), seed=1))
    south, north = match.game.players
    groups = [dl.Board(match, seat=seat)._group for seat in (south, south, north, "designer")]
    assert groups[0] == groups[1]
    assert len(set(groups)) == 3


def test_a_new_game_waits_for_the_old_ones_end_and_keeps_its_own_secrets(page_of):
    match = dl.set_up(dl.Match(dl.games.geister(), seed=1))
    page = page_of(dl.Table(match, seat="South"))
    page.send("new game")
    assert page.widget.match is match
    match.resign()
    page.do("new game")
    assert page.widget.state == dl.games.geister().start()
    assert "run" in page.part("refused")


def test_seating_a_bot_asks_before_it_shows_the_other_army(page_of):
    page = page_of(dl.Table(middle()))
    page.do("curtain", lifted=True)
    assert page.do("seat_bot", player="South", bot="random") == "Show North's secrets"
    assert (known(page), dict(page.widget.players)) == ({"South"}, {})
    page.do("seat_bot", player="South", bot="random", sure=True)
    assert known(page) == {"North"}


@pytest.mark.parametrize("seat", ["designer", "North"])
def test_a_new_game_hangs_the_curtain_again(page_of, seat):
    page = page_of(dl.Table(middle()))
    page.widget.match.resign()
    assert page.part("position")["said"] == ""
    page.do("seat", seat=seat)
    page.received.clear()
    page.do("new game")
    assert page.part("seat")["curtain"] == {"player": "South", "lifted": False}
    assert not re.search("(South|North) (soldier|commander)", "".join(page.received))
