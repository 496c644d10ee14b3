"""A recorded result stays with the game that it speaks of."""

import io

import chess.pgn
import pytest

import designlab as dl
from designlab.core.play.recorded_result import as_played

ANALYSED = "1. e4 e5 2. Qh5 (2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7#) 0-1"
pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(params=["as it is", "pgn", "json", "copy"])
def passed_on(request, tmp_path):
    return {
        "as it is": lambda match: match,
        "pgn": lambda match: dl.read_pgn(dl.save(match, tmp_path / "a.pgn"))[0],
        "json": lambda match: dl.load(dl.save(match, tmp_path / "a.json")),
        "copy": lambda match: match._copy(),
    }[request.param]


def played(match):
    line, outcome = as_played(match)
    return " ".join(node.notation for node in line[1:]), outcome and outcome.winner


def as_others_read(match):
    game = chess.pgn.read_game(io.StringIO(dl.to_pgn(match)))
    return len(list(game.mainline())), game.headers["Result"]


def test_analysis_that_repeats_the_last_move_is_a_variation(passed_on):
    match = passed_on(dl.read_pgn(ANALYSED)[0])
    assert (len(match.line()), len(match.nodes)) == (4, 9)
    assert played(match) == ("e4 e5 Qh5", "Black")
    assert dl.to_pgn(match).endswith(f"\n{ANALYSED}\n")


@pytest.mark.parametrize(("number", "written"), [(5, (4, "*")), (8, (7, "1-0"))])
def test_a_side_line_neither_takes_the_result_nor_loses_it(passed_on, number, written):
    (match,) = dl.read_pgn(ANALYSED if number == 8 else "1. e4 e5 2. Qh5 (2. Nf3 Nc6) 0-1")
    match.goto(match.nodes[number])
    match = passed_on(match)
    assert as_others_read(match) == written
    assert played(match) == ("e4 e5 Qh5", "Black")


def test_playing_on_after_a_resignation_does_not_change_who_won(passed_on):
    (match,) = dl.read_pgn("1. f3 e5 2. g4 1-0")
    match.play("Qh4#")
    assert played(passed_on(match)) == ("f3 e5 g4", "White")


@pytest.mark.parametrize(
    ("termination", "result", "outcome"),
    [
        ("Normal", "1-0", "White wins: resignation"),
        ("Normal", "½–½", "Draw: as recorded"),
        ("Time forfeit", "0-1", "Black wins: time"),
        ("timekeeper won by resignation", "0:1", "Black wins: resignation"),
        ("resigner won on time", "1-0", "White wins: time"),
        ("Game drawn by agreement", "1/2", "Draw: agreement"),
        ("adjudication", "1/2-1/2", "Draw: adjudication"),
        ("", "1-0", "White wins: as recorded"),
    ],
)
def test_the_tags_say_how_a_game_ended(termination, result, outcome, passed_on):
    text = f'[Result "{result}"]\n[Termination "{termination}"]\n\n1. e4 e5 {result}'
    match = passed_on(dl.read_pgn(text)[0])
    assert str(as_played(match)[1]) == str(as_played(match.rerun())[1]) == outcome
    assert match.outcome is None


def test_a_forfeit_has_a_result_and_no_moves():
    (match,) = dl.read_pgn('[Result "-:+"]\n\n-:+\n')
    assert as_others_read(match) == (0, "0-1")


def test_a_rerun_that_goes_otherwise_has_no_recorded_result():
    (match,) = dl.read_pgn('[Termination "Normal"]\n1. e4 (1. d4) e5 2. Ke2 Ke7 0-1')
    assert played(match.rerun(dl.games.chess(clock="5+0"))) == ("e4 e5 Ke2 Ke7", "Black")
    assert match.rerun(dl.games.bomb_drop(dice=([5], [2]))).tags == {}
    match.goto(match.root.children[1])
    assert played(match.rerun(side_lines=False)) == ("d4", None)
    assert played(match.rerun()) == ("e4 e5 Ke2 Ke7", "Black")


def test_a_result_given_by_hand_is_written():
    match = dl.Match(dl.games.chess())
    match.play("e4")
    match.tags["Result"] = "½-½"
    assert as_others_read(match) == (1, "1/2-1/2")


@pytest.mark.parametrize(
    ("text", "message", "winner"),
    [
        ('[Result "1-0"]\n1. e4 0-1', "tag says 1-0, but its moves end with 0-1", "Black"),
        ('[Result "1-0"]\n1. e4 *', "1-0 was kept", "White"),
        ("1. f3 e5 2. g4 Qh4# 1-0", r"Result is 1-0, .* 0-1 \(checkmate\)", "Black"),
        ('[Result "1-0"]\n1. e4 e5 2.', "cut off", "White"),
        ('[Event "A"]\n[Sit', "cut off", None),
        ("1. e4 e5 2. Nf3 Nc6 1. d4 d5", "numbers go back on line 1", None),
        ("1. e4 e5 1. d4 d5", "numbers go back on line 1", None),
        ("2. Nf3\nNc6 0-1", "starts at move 2", "Black"),
        ("1. e4 1-0\n0-1", "ends with 1-0, and again on line 2", "Black"),
        ('[Result "1-0 ff"]\n1. e4 *', "1-0 was kept", "White"),
    ],
)
def test_a_doubtful_game_is_read_with_a_warning(text, message, winner):
    with pytest.warns(UserWarning, match=f"game 1: .*{message}"):
        (match,) = dl.read_pgn(text)
    assert played(match)[1] == winner
    assert dl.read_pgn(dl.to_pgn(match))[0].tags["Result"] == match.tags.get("Result", "*")
