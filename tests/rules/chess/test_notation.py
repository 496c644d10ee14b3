"""Moves and positions as people type them."""

import pytest

import designlab as dl

CHESS = dl.games.chess()
START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
PINNED_KNIGHT = "4r1k1/8/8/8/8/8/4N3/1N2K3 w - - 0 1"
TWO_CAPTORS = "4k3/8/8/8/8/2n5/1P1B4/4K3 w - - 0 1"
CASTLES = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"
PROMOTES = "8/4P3/8/8/8/8/k7/4K3 w - - 0 1"


@pytest.mark.parametrize(
    ("fen", "spellings", "written"),
    [
        (START, ["nf3", "Ng1-f3", "g1f3", "Nxf3", "Nf3+", "Nf3#", "♘f3", "1. Nf3", "G1F3"], "Nf3"),
        (START, [" e4! ", "e2e4", "e2–e4", "E4", "e4\n"], "e4"),
        (CASTLES, ["0-0", "o-o", "O–O", "e1g1", "O-O+"], "O-O"),
        (CASTLES, ["0-0-0", "e1c1"], "O-O-O"),
        (CASTLES, ["Ra8", "Rxa8", "ra8"], "Rxa8+"),
        (PROMOTES, ["e8Q", "e8=q", "e7e8q", "e8(Q)"], "e8=Q"),
        (PINNED_KNIGHT, ["Nc3", "Nbc3"], "Nc3"),
        (TWO_CAPTORS, ["bxc3", "bc3"], "bxc3"),
        (TWO_CAPTORS, ["Bxc3", "Bc3"], "Bxc3"),
    ],
)
def test_a_move_is_read_however_it_is_spelt(fen, spellings, written):
    state = CHESS.position(fen)
    assert {str(state.action(spelling)) for spelling in spellings} == {written}


@pytest.mark.parametrize(
    ("fen", "text", "words"),
    [
        (PINNED_KNIGHT, "Nec3", "king would be in check"),
        (PROMOTES, "e8", "ambiguous.*e8=Q.*e8=N"),
        ("4k3/8/8/8/8/8/4K3/R6R w - - 0 1", "Rd1", "ambiguous.*Rad1 or Rhd1"),
        (START, "Nh4", "no knight.*Did you mean"),
        (START, "Bc4", "e2 is in the way"),
        (START, "e7e5", "Black's, and it is White's turn"),
        (START, "O-O", "not clear"),
        (START, "", "no such action"),
        (START, 7, "not an action"),
        pytest.param(START, "e" * 5000, "at most", id="too long"),
    ],
)
def test_a_refusal_says_why(fen, text, words):
    with pytest.raises(dl.IllegalAction, match=words):
        CHESS.position(fen).play(text)


@pytest.mark.parametrize(
    "text",
    [
        START.removesuffix(" 0 1"),
        START.replace(" ", "   "),
        f"\ufeff {START}\r\n",
        f'"{START}"',
        START.replace(" w ", "\tW\xa0"),
        START.replace("-", "–"),
    ],
)
def test_an_untidy_fen_reads_as_the_clean_one(text):
    assert CHESS.position(text).text() == START


def test_a_castling_right_with_no_rook_is_dropped():
    assert CHESS.position("r3k3/8/8/8/8/8/8/4K2R w KQkq - 0 1").text().split()[2] == "Kq"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("4k3/8/8/8/4P4/8/8/4K3 w - - 0 1", "Rank 4 .* has 9"),
        ("8/8/8/8/8/8/8/R3K3 w - - 0 1", "Black has no king"),
        ("4k3/8/8/8/8/8/8/3KK3 w - - 0 1", "White has 2 kings"),
        ("4k3/8/8/8/8/8/4K3 w - - 0 1", "has 7"),
        ("4k3/8/8/8/8/8/8/X3K3 w - - 0 1", "'X', which is no piece"),
        (START.replace(" w ", " x "), "side to move"),
        (START.replace("- 0", "z9 0"), "en passant"),
        (START.replace("0 1", "-3 1"), "quiet moves"),
        (START + " trun=3", "Did you mean 'turn'"),
        ("", "empty"),
        (None, "as text"),
    ],
)
def test_a_bad_fen_names_its_fault(text, words):
    with pytest.raises(dl.BadPosition, match=words):
        CHESS.position(text)
