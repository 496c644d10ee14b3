import gzip
import io
import json

import pytest

import designlab as dl
from designlab.files.pgn.reader import entries

CLEAN = """[Event "Café"]
[White "Müller"]
[Result "1/2-1/2"]

1. e4 e5 {très bien} 2. Nf3 (2. f4 $2 exf4) 2... Nc6 3. Bc4 Nf6 4. O-O 1/2-1/2
"""


def moves(match):
    return [node.notation for node in match.line()[1:]]


def test_a_blank_line_among_the_tags_does_not_split_the_game():
    (match,) = dl.read_pgn('[Event "A"]\n\n[Site "B"]\n\n\n1. c4 e5 *\n')
    assert (moves(match), match.tags) == (["c4", "e5"], {"Event": "A", "Site": "B"})


def test_a_tag_after_a_byte_order_mark_is_no_move():
    (match,) = dl.read_pgn('\ufeff[Event "Plan h5 test"]\n\n1. b3 *\n'.encode())
    assert moves(match) == ["b3"]


def test_a_bare_line_with_a_variation():
    (match,) = dl.read_pgn("1.e4 e5 (1...c5 {a (sharp) line} 2.Nf3 $1) 2.Nf3")
    assert moves(match) == ["e4", "e5", "Nf3"]
    assert match.node is match.line()[-1]
    _, branch = match.line()[1].children
    assert (branch.notation, branch.comment) == ("c5", "a (sharp) line")
    assert [(node.notation, node.nags) for node in branch.children] == [("Nf3", (1,))]


@pytest.mark.parametrize(
    "saved",
    [
        *(CLEAN.encode(e) for e in ["utf-8-sig", "latin-1", "utf-16", "utf-16-be", "utf-32"]),
        CLEAN.replace("\n", "\r\n").encode() + b"\x1a",
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.encode().replace("ü".encode(), b"\xfc"),
        CLEAN.replace(" ", " \t").replace("très \tbien", "très\n  bien").encode(),
        CLEAN.replace(". ", ".\xa0").encode(),
        CLEAN.replace("\n", " ").encode(),
        CLEAN.replace("Event", "EVENT").replace("White", "white").replace("Nf", "nf").encode(),
        CLEAN.replace(' "', " “").replace('"]', "”]").replace("...", "…").encode(),
        CLEAN.replace("O-O 1/2-1/2", "0–0 ½–½").encode(),
        CLEAN.replace("f4 $2", "f4?").replace("2. Nf3", "2 Ng1-f3").encode(),
        CLEAN.replace("{très bien}", "; très bien\n").encode(),
        f"My best games of 2024\n\n{CLEAN}\nSent from my phone\n".encode(),
        f"% written by a program\n{CLEAN}".encode(),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(saved, outline):
    (clean,), (match,) = dl.read_pgn(CLEAN), dl.read_pgn(io.BytesIO(saved))
    assert len(clean.nodes) == 10
    assert (outline(match), match.tags) == (outline(clean), clean.tags)


def test_games_are_told_apart_without_results_or_tags():
    text = '[Event "A"]\n[Event "B"]\n1. e4\n[Event "C"]\n1. d4 1-0\n1. c4 c5 0-1\n1. f4'
    assert [moves(match) for match in dl.read_pgn(text)] == [
        [],
        ["e4"],
        ["d4"],
        ["c4", "c5"],
        ["f4"],
    ]


def test_a_fen_tag_sets_the_start_and_quotes_in_tags_are_kept():
    text = (
        '[White "A \\"B\\" [C]"]\n[FEN "4k3/8/8/8/8/8/p7/4K3 b - - 0 9"]\n9... a1=Q+ +- 10. Ke2 *'
    )
    (match,) = dl.read_pgn(text)
    assert match.state.text() == "4k3/8/8/8/8/8/4K3/q7 b - - 1 10"
    assert match.tags == {"White": 'A "B" [C]'}


def test_a_game_played_on_past_an_automatic_draw_is_read_to_its_end():
    (match,) = dl.read_pgn("1. " + "Nf3 Nf6 Ng1 Ng8 " * 5 + "e4")
    assert len(moves(match)) == 21


def test_a_null_move_passes_but_does_not_lift_a_stalemate():
    (match,) = dl.read_pgn('[FEN "7k/8/6K1/8/8/8/8/5Q2 b - - 0 1"]\n1... -- 2. Qf7')
    assert match.outcome == dl.Outcome(None, "stalemate")


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ('[White "A"]\n[Black "B"]\n1. e4 e5\n2. Ke3 *', r"game 2 \(A – B\), line 6: 'Ke3'"),
        ('[Site "x"]\n[Variant "Atomic"]\n1. e4 *', "game 2, line 4: The variant 'Atomic'"),
        ('[FEN "8/8/8/8/8/8/8/8 w"]\n*', "game 2, line 3: .*king"),
        ('[Site "x"]\n1. e4 {oops e5 *', "game 2, line 4: A comment .* never ends"),
        ('[Site "x"]\n1. e4 (1. d4\nd5 *', "game 2, line 4: A variation .* never ends"),
        ('[Site "x"]\n1. e4 ) e5 *', "game 2, line 4: This \\) closes no"),
        ('[Site "x"]\n1. e4 e5 [1... c5] 2. Nf3 *', "game 2, line 4: A variation stands in"),
        ('[Variant "Bomb Drop"]\n1. e4 *', "game 2, line 4: 'e4' has no roll before it"),
        ('[Site "x"]\n1. e4 ' + "(" * 201, "nest 200 deep"),
    ],
)
def test_a_bad_game_is_named_and_the_others_can_be_had(bad, message):
    text = f'[Event "1"]\n1. d4 *\n{bad}\n[Event "3"]\n1. c4 *'
    with pytest.raises(dl.DesignLabError, match=f"{message}.*other 2, pass skip_bad=True"):
        dl.read_pgn(text)
    with pytest.warns(UserWarning, match=message):
        games = dl.read_pgn(text, skip_bad=True)
    assert [moves(match) for match in games] == [["d4"], ["c4"]]
    assert len(games.problems) == 1


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'[Event "A"]<br>[Site "B"]<br><br>1. e4 e5 *', "HTML"),
        (b"<!DOCTYPE html>\n<p>1. e4</p>", "HTML"),
        (b"name,score\nAda,3\n", "not PGN: it starts with"),
        (b"Dear Ada,\nsee you at 5.\n", "not PGN"),
        (b'{"format": "designlab match"}', "dl.load"),
        (b" \n", "empty"),
        (gzip.compress(b"1. e4"), "gzip"),
        (b"\x7fELF\x02\x01\x01\0\0\0\x03", "not a text file"),
        (b" " * 5_000_001, "limit of 5 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_pgn_is_an_error_that_names_the_cause(content, cause, tmp_path):
    (tmp_path / "games.pgn").write_bytes(content)
    with pytest.raises(dl.DesignLabError, match=cause):
        dl.read_pgn(tmp_path / "games.pgn", skip_bad=True)


@pytest.mark.parametrize("more", ["Ka1 ", "0-0 ", "-- ", "{[%roll bomb d3]} "])
def test_too_many_moves_are_refused_before_the_games_are_split(more, monkeypatch):
    monkeypatch.delattr("designlab.files.pgn.reader.split_games")
    with pytest.raises(dl.DesignLabError, match="limit of 200,000 moves by line 4"):
        dl.read_pgn('[Event "A"]\n' + "Ka1 " * 150_000 + '\n[Event "B"]\n' + more * 50_001)


def test_only_moves_and_games_count_towards_the_limit(monkeypatch):
    monkeypatch.setattr("designlab.files.pgn.reader.MOST_MOVES", 3)
    text = '[Event "a3 ] b3"]\n% c3 d3\n1.e4! $1 {not f3 [%clk 0:01:00]} e5 ; nor g3\n1/2-1/2\n'
    assert dl.read_pgn(text)[0].node.notation == "e5"
    with pytest.raises(dl.BadFile, match="limit of 3 moves by line 5"):
        dl.read_pgn(text + '[Event "B"]')


def test_one_game_chosen_from_a_file_is_counted_before_it_is_played(monkeypatch):
    monkeypatch.setattr("designlab.files.pgn.reader.MOST_MOVES", 3)
    (entry,) = entries("1. Ka1 {[%roll bomb d3]} Ka1", "long.pgn")
    with pytest.raises(dl.BadFile, match="limit of 3 moves"):
        entry.match(None)


def test_a_missing_file_suggests_its_neighbour(tmp_path):
    (tmp_path / "games.pgn").write_text("1. e4")
    with pytest.raises(dl.DesignLabError, match=r"no file .* Did you mean 'games.pgn'"):
        dl.read_pgn(str(tmp_path / "game.pgn"))
    with pytest.raises(dl.DesignLabError, match=r"no file '1\.pgn'"):
        dl.read_pgn("1.pgn")


@pytest.mark.slow
def test_every_public_game_reaches_its_expected_position(shared_data):
    for name, expected in json.loads((shared_data / "expected.json").read_text()).items():
        if any(game["variant"] != "standard" for game in expected):
            with pytest.raises(dl.DesignLabError, match=r"game 1.*line \d+: The variant"):
                dl.read_pgn(shared_data / name)
            continue
        found = [(len(m.line()) - 1, m.state.text()) for m in dl.read_pgn(shared_data / name)]
        assert found == [(game["plies"], game["final_fen"]) for game in expected], name


@pytest.mark.parametrize(
    ("text", "games"),
    [
        ("1. e4 e5\n\n1. d4 d5\n", ["e4 e5", "d4 d5"]),
        ("1.e4 e5 2.f4\n1.d4\n\n1 c4", ["e4 e5 f4", "d4", "c4"]),
        ('[White "A"]\n\n1. e4 e5 *\n\n[White "B"]\n\n[White "C"]\n1. d4 *', ["e4 e5", "", "d4"]),
        ("1. e4\n\n1... e5\n\n2. d4", ["e4 e5 d4"]),
        ("1. e4 !\n1. e5\n2. d4", ["e4 e5 d4"]),
        ("1. e4 (\n\n1. d4 d5)\n\n1. ... e5", ["e4 e5"]),
        ("1. e4 e5 1-0.\n1. d4 0-1 (White resigned)\n", ["e4 e5", "d4"]),
        ("1. f3 (D) e5 ↑ 2. g4 Qh4 mate\n\n1. f3 e5 2. g4 Qh4#0-1", ["f3 e5 g4 Qh4#"] * 2),
        ("1. e4 Black resigns. 1-0\n1. d4 draw agreed ½-½", ["e4", "d4"]),
        ("1. e4 e5 2. Nf3. Nc6. 3. d4...exd4.", ["e4 e5 Nf3 Nc6 d4 exd4"]),
        ("1. e4 a6 2. e5 d5 3. exd6e.p. e5 4. c4 e.p.", ["e4 a6 e5 d5 exd6 e5 c4"]),
        ("1. e4 {good}} e5 {a {b} d4} 2. c4 {c { d} c5 {e}", ["e4 e5 c4 c5"]),
        ('[FEN "r3k2r/8/8/8/8/8/8/R3K2R w HAha - 0 1"]\n1. e1h1 e8a8 *', ["O-O O-O-O"]),
    ],
)
@pytest.mark.filterwarnings("error")
def test_games_as_people_and_programs_write_them(text, games):
    assert [" ".join(moves(match)) for match in dl.read_pgn(text)] == games


def test_castling_rights_may_name_the_rooks_files():
    fen = "r3k2r/8/8/8/8/8/8/R3K2R w {} - 0 1"
    assert dl.games.chess().position(fen.format("Ha")).text() == fen.format("Kq")
    with pytest.raises(dl.DesignLabError, match="castling rights cannot be 'GBgb'"):
        dl.games.chess().position(fen.format("GBgb"))


@pytest.mark.parametrize("value", ['The "Spring" Cup [rapid]', 'A "B"', "C:\\games\\", "[a] [b]"])
def test_a_tag_whose_quotes_are_not_escaped(value):
    (match,) = dl.read_pgn(f'[Event "{value}"] [Site "X"]\n1. e4 *')
    assert match.tags == {"Event": value, "Site": "X"}


@pytest.mark.parametrize(
    ("between", "last", "first"),
    [
        (' 1-0\n\n{B}\n[Event "2"]\n', "", "B"),
        (' 1-0\n{B}\n[Event "2"]\n', "", "B"),
        (' 1-0 {A}\n\n; B\n\n[Event "2"]\n', "A", "B"),
        (' 1-0\n{A}\n\n[Event "2"]\n', "A", ""),
        (" {A}\n\n{B} ", "A", "B"),
        (" 1-0\n\n{B}\n\nRound two\n\n", "", "B"),
    ],
)
def test_a_comment_between_games_goes_with_the_one_that_it_is_set_beside(between, last, first):
    one, two = dl.read_pgn(f"1. e4 e5{between}1. d4 *")
    assert (one.node.comment, two.root.comment) == (last, first)


def test_a_comment_before_a_signature_stays_with_the_last_game():
    assert dl.read_pgn("1. e4 1-0\n\n{A}\nSent from my phone")[0].node.comment == "A"


def test_a_windows_path_with_a_line_end_in_it_is_not_taken_for_a_game():
    with pytest.raises(dl.BadFile, match=r"no file|not a file|backslash"):
        dl.read_pgn("D:\new.pgn")


def test_what_stands_before_a_variations_first_move_stays_there():
    (match,) = dl.read_pgn("1. e4 ({Or} $142 1. d4 {solid} d5 1/2-1/2) ({Nothing else}) *")
    e4, d4 = match.root.children
    assert (d4.starting_comment, d4.comment, d4.nags) == ("Or", "solid", (142,))
    assert (e4.comment, d4.children[0].comment) == ("Nothing else", "1/2-1/2")
    match.goto(d4)
    (back,) = dl.read_pgn(dl.to_pgn(match))
    assert (back.root.comment, back.line()[1].starting_comment) == ("", "Or")


def test_times_are_read_into_an_untimed_game():
    (match,) = dl.read_pgn("1. e4 {[%clk 0:02:58.9]} e5 {ok [%clk 1:00:00]} 2. d4 {[%clk soon]}")
    assert [(node.times, node.comment) for node in match.line()[1:]] == [
        ((178.9, None), ""),
        ((178.9, 3600), "ok"),
        (None, "[%clk soon]"),
    ]
    assert match.clock is None


@pytest.mark.parametrize(("name", "encoding"), [("Таль", "cp1251"), ("羽生", "shift_jis")])
def test_an_encoding_can_be_given(name, encoding):
    (match,) = dl.read_pgn(f'[White "{name}"]\n1. e4 *'.encode(encoding), encoding=encoding)
    assert match.tags["White"] == name
