import pytest

import designlab as dl
from designlab.analysis.beliefs.set_up_text import formations

GAME = dl.games.hidden_command()
LINE = "S@b3 S@c3 S@d3 S@e3 S@f3 S@g3 S@h3 P@e2 D@c1 C@f1"
DIAGRAM = """
    . S S S S S S S . .
    . . . . P . . . . .
    . . D . . C . . . .
"""


@pytest.mark.parametrize(
    "text",
    [
        "line",
        ' "Line"\n',
        DIAGRAM,
        "\ufeff" + DIAGRAM.replace("\n", "\r\n").replace(" ", "\u00a0"),
        "1SSSSSSS2/4P5/2D2C4",
        "1sssssss2 / 4p5 / 2d2c4",
        "10/10/10/10/10/10/10/1SSSSSSS2/4P5/2D2C4",
        LINE.lower().replace(" ", ", ") + ".",
        LINE.upper().replace(" ", ";\r\n").replace("@", " @ "),
        LINE.replace("P@", "commissar@"),
    ],
)
def test_a_set_up_reads_the_same_however_it_is_typed(text):
    assert dl.set_up(GAME, text) == dl.set_up(GAME, LINE)


def test_home_ranks_are_as_their_owner_sees_them_and_a_whole_board_is_the_usual_way_up():
    state = dl.set_up(GAME, South=DIAGRAM, North=DIAGRAM)
    assert state.text() == "4c2d2/5p4/2sssssss1/10/10/10/10/1SSSSSSS2/4P5/2D2C4 s"
    assert state == dl.set_up(GAME, LINE, "4c2d2/5p4/2sssssss1" + "/10" * 7)


@pytest.mark.parametrize("game", [GAME, dl.games.geister()], ids=lambda game: game.name)
def test_every_formation_suits_both_sides(game):
    states = {dl.set_up(game, name, name) for name in formations(game)}
    assert len(states) == len(formations(game)) >= 3
    assert not any(state.position().setting_up for state in states)


def test_a_random_set_up_follows_its_seed_and_keeps_what_is_placed():
    assert dl.set_up(GAME, seed=1) == dl.set_up(GAME, "random", "RANDOM", seed=1)
    assert dl.set_up(GAME, seed=1) != dl.set_up(GAME, seed=2)
    assert dl.set_up(GAME.start().play("C@a1"), "random")["a1"].kind == "commander"


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (LINE.replace(" D@c1", ""), "South's set-up is wrong: it has no drone, and needs 1.$"),
        (LINE.replace("S@b3", "S@b4"), "wrong: b4 is on rank 4, and South sets up on a1 to j3.$"),
        ("S9/1SSSSSS3/4P5/2D2C4", "a4 is on rank 4"),
        (LINE.replace("D@", "S@"), "it has 8 soldiers, and needs 7; it has no drone"),
        (LINE.replace("D@c1", "D@f1"), "f1 is taken"),
        (LINE.replace("D@c1", "Q@c1"), "'Q' is no piece of this game"),
        (LINE.replace("D@c1", "D@z1"), "no square 'z1'"),
        (LINE.replace("D@c1", "Dc1"), "'Dc1' is not a placement"),
        ("1SSSSSSS/4P5/2D2C4", "rank 3 has 8 squares"),
        ("wedg", "Did you mean 'wedge'"),
        ("", "no formation ''"),
        (["S@a1"], "A set-up is text"),
        ("S@a1 " * 5000, "at most 10,000 characters"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_wrong_set_up_says_what_is_wrong(text, problem):
    with pytest.raises(dl.BadPosition, match=problem):
        dl.set_up(GAME, text)


def test_a_match_is_set_up_in_place_or_left_as_it_was():
    match = dl.Match(GAME, seed=1)
    with pytest.raises(dl.BadPosition, match="North's set-up"):
        dl.set_up(match, "line", LINE)
    assert len(match.nodes) == 1
    assert dl.set_up(match, "line", "wedge") is match
    assert match.state == dl.set_up(GAME, "line", "wedge")


@pytest.mark.parametrize(
    ("attempt", "problem"),
    [
        (lambda: dl.set_up(GAME, North="line"), "South sets up first"),
        (lambda: dl.set_up(GAME, Suoth="line"), "Did you mean 'South'"),
        (lambda: dl.set_up(GAME, "line", South="line"), "South has a set-up already"),
        (lambda: dl.set_up(GAME, "line", "line", "line"), "too many"),
        (lambda: dl.set_up(dl.set_up(GAME)), "the set-up is over"),
        (lambda: dl.set_up(dl.games.pig()), "no secret set-up"),
        (lambda: GAME.start().play("S@c4"), "c4 is on rank 4"),
        (lambda: GAME.start().play("D@c1").play("D@c2"), "no drone left to place"),
        (lambda: dl.games.geister().start().play("G@a1"), "a1 is on file a"),
        (lambda: GAME.start().play("c3-c4"), "must first set up"),
        (lambda: GAME.replace(dl.rules.SecretSetUp({"soldier": 31})), "does not fit"),
        (lambda: GAME.replace(dl.rules.SecretSetUp({"soldier": 1}, 6)), "ranks of their own"),
        (lambda: dl.rules.SecretSetUp("SSC"), "army takes counts"),
    ],
)
def test_a_set_up_that_cannot_be_made_is_refused(attempt, problem):
    with pytest.raises(dl.DesignLabError, match=problem):
        attempt()
