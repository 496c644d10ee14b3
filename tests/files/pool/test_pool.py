import csv
import io
import re
import shutil

import pytest
from hypothesis import given, strategies as st

import designlab as dl

pytestmark = pytest.mark.filterwarnings(
    "ignore:.*(the results leave out|files are left out|another copy)"
)

CHESS = dl.games.chess()
CLEAN = (
    "game,winner,turns,reason\n1,White,31,checkmate\n2,draw,80,\n3,Black,,time\n4,unfinished,9,\n"
)
GAMES = [
    ("White", "checkmate", 31),
    (None, "not recorded", 80),
    ("Black", "time", None),
    (None, "unfinished", 9),
]


def read(text, game=CHESS):
    results = dl.pool(text if isinstance(text, bytes) else io.StringIO(text), game)
    return [(row.winner, row.reason, row.turns) for row in results.rows]


def played(*moves, game=CHESS, seed=1):
    match = dl.Match(game, seed=seed)
    for move in moves:
        match.play(move)
    return match


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.upper(),
        CLEAN.replace(",", " ,\u00a0"),
        CLEAN.replace("\n", "\r\n,,,\r\n\r\n"),
        "Results\nClass 7, week 8; room 2\n\n" + CLEAN,
        "Result\n" + CLEAN,
        "\ufeffsep=;\n" + CLEAN.replace(",", ";"),
        CLEAN + "5,,,\n6\n",
        CLEAN + "Average,,40,\nTOTAL:,4,120,\n,Mean turns,40.5\nMedian,#NUM!,31\n",
        CLEAN.replace("3,Black", "Game,Winner,Turns,Reason\n3,Black"),
        CLEAN.replace("winner,turns", "Who won?,Turns (both players)").replace("31", '"31,0"'),
        CLEAN.replace("White", "1–0").replace("Black", "0 - 1").replace("draw", "½-½"),
        CLEAN.replace("White", "w").replace("Black", "Black wins!").replace("draw", "Tie"),
    ],
)
def test_a_sheet_reads_the_same_however_it_was_typed(text):
    assert read(text) == GAMES


@given(
    st.lists(
        st.tuples(st.sampled_from(["White", "Black"]), st.integers(0, 5000), st.text()), min_size=1
    ),
    st.sampled_from(",;\t"),
)
def test_notes_in_another_column_change_nothing(games, separator):
    text = io.StringIO()
    rows = [(note.replace("\0", ""), turns, winner) for winner, turns, note in games]
    csv.writer(text, delimiter=separator).writerows([("notes", "turns", "winner"), *rows])
    assert read(text.getvalue()) == [(winner, "not recorded", turns) for winner, turns, _ in games]


def test_the_winner_may_be_a_person_named_under_a_side():
    text = "White,Black,Winner\nAda,Bo,bo\nBo,Ada,BO\n"
    assert [winner for winner, _, _ in read(text)] == ["Black", "White"]


def test_numbered_players_may_go_by_their_numbers():
    rows = read("winner\n2\nplayer1\n", dl.games.pig())
    assert [winner for winner, _, _ in rows] == ["Player 2", "Player 1"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Title\n\nwinner,turns\nWhite,3\n,4\n", "row 5: the winner is empty"),
        ("winner\nWhite\n1\nAda\n", r"row 3: '1' does not say who won.*\n.*row 4: 'Ada'"),
        ("result\nW\n", "row 2: 'W' does not say"),
        ("White,Black,winner\nSam,Sam,Sam\n", "row 2: 'Sam' could be Black or White"),
        ("winner,reason\nWhite,stalemate\n", "row 2: the winner is 'White', but"),
        ("winner,turns\nWhite,3.5\n", "row 2: '3.5' is not a plain number"),
        ("winner,turns\nWhite,1.000\n", "row 2: '1.000' is not"),
        ("winner,turns\nWhite,-3\n", "row 2: '-3' is not"),
        ("winner,turns\nWhite,1,200\n", "row 2: .* more cells"),
        ('winner,notes\nWhite,"close\nBlack,\n', "row 2: a quotation mark"),
        ("winner,moves\nWhite,30\n", "row 1: 'moves' may count"),
        ("winner,truns\nWhite,30\n", "meant to be 'turns'"),
        ("winner,Winner\nWhite,Black\n", "could each be the winner"),
        ("White,30\n", "no column headed 'winner'"),
        ("winner\n" + "x\n" * 204, r"row 201: .*\nand 4 more$"),
        ("winner,turns\n", "no games yet"),
        ("\n", "is empty"),
    ],
)
def test_what_is_unclear_is_named_and_never_guessed(text, message):
    with pytest.raises(dl.DesignLabError, match=message):
        read(text)


def test_a_playtests_own_csv_reads_back():
    game = dl.games.tic_tac_toe()
    bots = dl.playtest(game, "random", games=40, seed=1)
    assert bots.draws.value > 0
    assert read(bots.to_csv(), game) == [(r.winner, r.reason, r.turns) for r in bots.rows]


def test_an_export_may_have_a_winner_by_stalemate():
    text = "game,winner,reason,turns,seed\n0,White,stalemate,9,1\n1,Black,abandoned,4,2\n"
    assert read(text) == [("White", "stalemate", 9), ("Black", "abandoned", 4)]


def test_a_folder_pools_its_matches_and_sheets(tmp_path):
    for name in ("ada", ".ipynb_checkpoints"):
        (tmp_path / name).mkdir()
        dl.save(played("f3", "e5", "g4", "Qh4"), tmp_path / name / "game.JSON")
    dl.save([played("e4"), played("d4", "d5")], tmp_path / "club.pgn")
    (tmp_path / "paper.csv").write_text(CLEAN)
    (tmp_path / "paper.xlsx").write_bytes(b"PK\x03\x04")
    (tmp_path / "photo.png").write_bytes(b"\x89PNG")
    people = dl.pool(tmp_path)
    assert [(row.winner, row.reason, row.turns) for row in people.rows] == [
        (None, "unfinished", 1),
        (None, "unfinished", 2),
        ("Black", "checkmate", 4),
        *GAMES,
    ]
    assert people.match(2).outcome.winner == "Black"
    assert people.wins["Black"].value == pytest.approx(2 / 7)
    bots = dl.playtest(CHESS, "random", games=5, seed=1, max_turns=4)
    assert "7 pooled games" in dl.compare({"bots": bots, "people": people})._repr_html_()
    dl.save(people, tmp_path / "all.json")
    assert dl.load(tmp_path / "all.json").to_csv() == people.to_csv()


def test_a_sheet_of_winners_alone_shows_itself_and_compares():
    people = dl.pool(b"winner\nWhite\nBlack\nWhite\n", CHESS)
    bots = dl.playtest(CHESS, "random", games=5, seed=1, max_turns=4)
    for shown in (people, dl.compare({"bots": bots, "people": people})):
        assert "nan" not in repr(shown).split()
        assert "3 pooled games" in shown._repr_html_()


def test_a_game_handed_in_twice_is_pointed_out(tmp_path):
    for name in ("ada.json", "bo.json"):
        dl.save(played("e4"), tmp_path / name)
    with pytest.warns(UserWarning, match=r"ada\.json and bo\.json"):
        assert len(dl.pool(tmp_path)) == 2


def test_a_file_that_does_not_belong_is_named(tmp_path):
    with pytest.raises(dl.DesignLabError, match="holds no saved matches"):
        dl.pool(tmp_path)
    dl.save(played("e4"), tmp_path / "a.json")
    dl.save(played(game=dl.games.chess(claim_draws=True)), tmp_path / "b.json")
    for game in (None, CHESS):
        with pytest.raises(dl.DesignLabError, match=r"b\.json is of .*claim_draws"):
            dl.pool(tmp_path, game)
    (tmp_path / "b.json").write_text('{"format": "designlab match", "version": 1}')
    with pytest.raises(dl.DesignLabError, match=r"b\.json"):
        dl.pool(tmp_path)
    (tmp_path / "b.json").rename(tmp_path / "b.xlsx")
    with pytest.raises(dl.DesignLabError, match=r"b\.xlsx cannot be read as a workbook"):
        dl.pool(tmp_path)


def test_a_sheet_alone_needs_its_game():
    with pytest.raises(dl.DesignLabError, match="which game"):
        dl.pool(CLEAN.encode())


def test_a_sheet_from_an_online_form_reads_as_pupils_typed_it():
    text = "Time,Who won the game?,How many turns?\n9:01,P2,5\n9:02,player one,6\n9:03,DNF,2\n"
    assert read(text, dl.games.pig()) == [
        ("Player 2", "not recorded", 5),
        ("Player 1", "not recorded", 6),
        (None, "unfinished", 2),
    ]
    with pytest.raises(dl.DesignLabError, match="'P1' does not say who won"):
        read("winner\nP1\n")


def test_a_zip_pools_as_its_folder_does(tmp_path, monkeypatch):
    folder = tmp_path / "class"
    for name, moves in [("bo", ["e4"]), ("ada", ["f3", "e5", "g4", "Qh4"]), ("__MACOSX", ["a3"])]:
        (folder / name).mkdir(parents=True)
        dl.save(played(*moves), folder / name / "game.json")
    dl.save(played("d4", "d5"), folder / "zoe.pgn")
    (folder / "paper.csv").write_text(CLEAN)
    archive = shutil.make_archive(tmp_path / "class", "zip", folder)
    assert len(dl.pool(archive)) == 7
    assert dl.pool(archive).to_csv() == dl.pool(folder).to_csv()
    monkeypatch.setattr("designlab.spreadsheet.LARGEST_UNPACKED", 100)
    with pytest.raises(dl.BadFile, match="unpacks to over"):
        dl.pool(archive)
    (tmp_path / "class.zip").write_bytes(b"PK\x03\x04 cut short")
    with pytest.raises(dl.BadFile, match=r"class\.zip cannot be unpacked"):
        dl.pool(archive)


def test_every_odd_file_is_named_at_once_even_if_it_comes_first(tmp_path):
    dl.save(played(game=dl.games.chess(claim_draws=True)), tmp_path / "aaron.json")
    dl.save(played("e4"), tmp_path / "bo.json")
    dl.save(played("d4"), tmp_path / "cy.json")
    (tmp_path / "di.json").write_text("")
    with pytest.raises(dl.BadFile) as caught:
        dl.pool(tmp_path)
    assert sorted(re.findall(r"\w+\.json", str(caught.value))) == ["aaron.json", "di.json"]


def test_a_list_of_files_is_not_taken_for_a_spreadsheet():
    with pytest.raises(dl.BadFile, match="one folder, zip or CSV"):
        dl.pool(["a.json", "b.json"])


def test_a_team_called_average_is_no_summary():
    assert read("team,winner\nAverage,White\n") == [("White", "not recorded", None)]
    assert read("White,Black,winner\nAverage,Bo,Average\n") == [("White", "not recorded", None)]
    with pytest.raises(dl.BadFile, match="row 2"):
        read("team,winner\nAverage,Whte\n")


def test_files_that_notepad_renamed_are_pooled_and_other_text_is_not(tmp_path):
    dl.save(played("e4"), tmp_path / "game.json")
    (tmp_path / "game.json").rename(tmp_path / "game.json.txt")
    (tmp_path / "other.PGN.TXT").write_text("1. f3 e5 2. g4 Qh4# 0-1")
    (tmp_path / "class.csv.txt").write_text(CLEAN)
    for name in ("notes.txt", "json.txt", "class.xlsx"):
        (tmp_path / name).write_text("We had fun.")
    assert len(dl.pool(tmp_path, CHESS)) == 2 + len(GAMES)
    assert len(dl.pool(tmp_path / "game.json.txt")) == 1


def test_columns_that_are_not_kept_are_named_in_one_warning(tmp_path):
    (tmp_path / "a.csv").write_text("#,winner,Fun (1-5),,notes\n1,White,4,close,\n2,Black,5,,\n")
    (tmp_path / "b.csv").write_text("winner,Fun (1-5),Result,how long\nWhite,3,0-1,31\n")
    with pytest.warns(UserWarning, match="leave out") as caught:
        assert [row.winner for row in dl.pool(tmp_path, CHESS).rows] == ["White", "Black", "White"]
    (warning,) = caught
    assert warning.filename == __file__
    assert str(warning.message).startswith(
        "a.csv and b.csv: the results leave out 'Fun (1-5)', column 4 (no heading), 'Result' and "
        "'how long'."
    )


@pytest.mark.filterwarnings("error")
def test_numbering_and_the_players_names_need_no_warning():
    assert read(CLEAN) == GAMES
    assert len(read("Game no.,White,Black,winner,notes\n1,Ada,Bo,Bo,\nTotal,,,1,x\n")) == 1


def test_every_unclear_sheet_is_named_at_once(tmp_path):
    for name in ("a.csv", "b.csv", "c.json"):
        (tmp_path / name).write_text("winner\nSam\n")
    with pytest.raises(dl.BadFile) as caught:
        dl.pool(tmp_path, CHESS)
    assert re.findall(r"\b\w\.(?:json|csv)", str(caught.value)) == ["c.json", "a.csv", "b.csv"]
