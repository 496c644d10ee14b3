"""What the things that a rule is written with say when they are printed."""

import pytest

import designlab as dl


def test_a_dies_table_is_headed_by_its_expression():
    die = dl.dice("2d6")
    for text in (str(die), f"{die}", die.format("md:o%==")):
        assert text.startswith("2d6 with denominator 36\n")


@pytest.mark.parametrize(
    "code",
    [
        "step('knight')",
        "step(['forward', 'sideways'], captures='only')",
        "step([(1, 3)])",
        "slide('any')",
        "slide('forward', 2, captures=False, from_rank=2)",
    ],
)
def test_a_way_of_moving_shows_the_call_that_makes_it(code):
    assert repr(eval(f"dl.{code}")) == code


def test_effects_show_their_squares():
    a1, b2 = map(dl.games.chess().start().position().square, ("a1", "b2"))
    effects = [dl.Move(a1, b2), dl.Remove(b2, captor=a1), dl.Put(a1, "pawn"), dl.Change(a1, "rook")]
    shown = "[Move(a1, b2), Remove(b2, 'capture', a1), Put(a1, 'pawn'), Change(a1, 'rook')]"
    assert repr(effects) == shown


def test_printing_a_position_does_not_count_as_reading_its_turn():
    pos = dl.games.chess().start().play("e4").position()
    reads = pos.ruleset.turn_reads
    assert repr(pos) == "<Position, turn 2, Black's turn>"
    assert pos.ruleset.turn_reads == reads


def test_a_game_with_no_board_says_so():
    assert repr(dl.games.pig().board) == "<No board>"
