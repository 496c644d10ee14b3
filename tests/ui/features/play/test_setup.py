from collections import Counter

import pytest

import designlab as dl

ARMY = {"South soldier": 7, "South commander": 1, "South commissar": 1, "South drone": 1}


@pytest.fixture
def page(page_of):
    return page_of(dl.Table(dl.games.hidden_command(), {"North": "random"}, seed=1))


def tray(page):
    return {row["kind"]: row["left"] for row in page.part("setup")["tray"]}


def test_pieces_are_placed_replaced_moved_and_swapped_without_touching_the_match(page):
    page.do("place", kind="soldier", target="a1")
    page.do("place", kind="soldier", target="b1")
    page.do("place", kind="drone", target="b1")
    page.do("place", kind="drone", target="c1")
    assert page.pieces == {"a1": "South soldier", "c1": "South drone"}
    page.do("shift", origin="a1", target="c1")
    page.do("shift", origin="a1", target="j3")
    assert page.pieces == {"c1": "South soldier", "j3": "South drone"}
    assert tray(page) == {"soldier": 6, "commander": 1, "commissar": 1, "drone": 0}
    assert len(page.widget.match.nodes) == 1
    page.do("clear")
    assert page.pieces == {}


def test_every_formation_is_a_whole_army_and_random_ones_differ(page):
    armies = []
    names = page.part("setup")["formations"]
    for command, args in [*(("formation", {"name": n}) for n in names), *[("shuffle", {})] * 2]:
        page.do(command, **args)
        assert Counter(page.pieces.values()) == ARMY
        assert page.pieces not in armies
        armies.append(page.pieces)
    assert len(names) >= 3


def test_a_wrong_set_up_is_refused_with_the_reason_and_nothing_is_lost(page):
    page.send("ready")
    assert "No piece is placed" in page.notice
    page.do("formation", name="wedge")
    wedge = page.pieces
    page.send("shift", origin="a1", target="a4")
    assert "rank 4" in page.notice
    page.send("place", kind="soldier", target="j1")
    assert "No soldier is left" in page.notice
    assert page.pieces == wedge
    page.do("place", kind="commander", target="a1")
    page.send("ready")
    assert "no drone" in page.notice
    assert len(page.pieces) == 9


def test_a_whole_set_up_is_one_step_for_a_person_and_for_a_bot(page):
    page.do("formation", name="wedge")
    arranged = page.pieces
    page.do("ready")
    assert page.pieces == arranged
    assert page.part("setup") is None
    page.do("bot")
    assert [s["text"] for s in page.part("timeline")["steps"]] == ["South sets up", "North sets up"]
    assert Counter(page.pieces.values()) == ARMY | {"North hidden piece": 10}
    assert page.part("position")["status"] == "South to move"


def test_geister_is_set_up_the_same_way(page_of):
    page = page_of(dl.Board(dl.games.geister(), seat="South"))
    assert sorted(page.part("setup")["squares"]) == [f + r for f in "bcde" for r in "12"]
    page.do("shuffle")
    page.do("ready")
    assert len(page.widget.state.pieces("South", "good ghost")) == 4


def test_an_army_outlasts_a_rule_change_and_comes_back_after_clear(page):
    page.do("formation", name="wedge")
    wedge = page.pieces
    page.do("option", name="captures", text="all")
    assert page.pieces == wedge
    page.do("clear")
    page.do("undo set-up")
    assert page.pieces == wedge


def test_review_shows_no_army_before_its_step(page):
    page.widget.seat = "designer"
    page.do("formation", name="wedge")
    page.do("ready")
    page.do("back")
    assert page.pieces == {}
