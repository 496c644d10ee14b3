import designlab as dl
from tests.analysis.odds.test_odds import tides
from tests.analysis.solve.test_equilibrium import salvage


def test_turns_are_numbered_as_reports_number_them(page_of, played):
    page = page_of(dl.Table(played()))
    page.do("option", name="queen_hit_points", text="1")
    line = page.part("timeline")
    assert [step["turn"] for step in line["steps"]][:5] == [1, None, 2, None, 3]
    assert f"Turn {line['steps'][line['difference'] - 1]['turn']} " in page.part("runs")["report"]


def test_forced_rolls_and_comments_are_marked(page_of):
    page = page_of(dl.Table(dl.games.bomb_drop(), seed=1))
    page.do("roll")
    page.do("play", action="e4")
    page.do("dice", faces=["1", "5"])
    page.do("comment", text="Bold", step=2)
    marks = [(step["forced"], "commented" in step) for step in page.part("timeline")["steps"]]
    assert marks == [(False, False), (False, True), (True, False)]
    page.do("comment", text="", step=2)
    assert not any("commented" in step for step in page.part("timeline")["steps"])


def test_the_notes_lead_to_a_comment_in_a_line_within_a_side_line(page_of):
    match = dl.Match(dl.games.chess())
    for line in ("d4 d5 c4", "d4 Nf6", "e4 e5"):
        match.goto(match.root)
        for move in line.split():
            match.play(move)
        if line == "d4 Nf6":
            match.comment("Indian")
    page = page_of(dl.Table(match))
    found = page.do("annotations")
    lines = [(note["where"], note["text"]) for note in found["lines"]]
    assert lines == [("1. d4", "to turn 3"), ("2. Nf6", "")]
    (comment,) = found["comments"]
    assert comment["text"] == "Indian (in another line)"
    page.do("go to note", node=comment["node"])
    assert (page.pieces["f6"], page.part("notes")["comment"]) == ("Black knight", "Indian")


def test_what_a_player_gains_is_not_said_of_the_place_that_was_rolled(page_of):
    match = dl.Match(tides())
    match.play("build Seal")
    match.roll("Hub")
    roll = page_of(dl.Table(match)).part("timeline")["steps"][-1]
    assert (roll["text"], roll["detail"]) == ("Hub", "Red gains 2 huts")


def test_a_turn_that_an_unseen_roll_opens_still_has_its_number(page_of):
    match = dl.Match(salvage(3), seed=1)
    for _ in range(2):
        while match.state.actor == "chance":
            match.roll()
        match.play("bid 1")
        match.play("bid 2")
    steps = page_of(dl.Table(match, seat="Ann")).part("timeline")["steps"]
    assert [step["turn"] for step in steps if step["turn"]] == [1, 2]
