"""Workbooks, DataFrames, encodings and stray quotation marks."""

import io
import shutil
import subprocess
import sys
import unicodedata
import zipfile
from datetime import date
from pathlib import Path

import openpyxl
import pandas as pd
import pytest

import designlab as dl

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

CHESS = dl.games.chess()
CELLS = [
    ["winner", "turns", "reason"],
    ["White", 31, "time"],
    ["draw", 80.0, None],
    ["0-1", None, "x"],
]
GAMES = [("White", "time", 31), (None, "not recorded", 80), ("Black", "x", None)]


def games(source, game=CHESS, **keywords):
    return [row[1:4] for row in dl.pool(source, game, **keywords).rows]


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def test_a_workbook_reads_from_a_path_bytes_a_folder_and_a_zip(tmp_path):
    (folder := tmp_path / "class").mkdir()
    titled = [["Class 7"], [], *([None, *row] for row in CELLS), [None, "Average", 55.5]]
    path = workbook(folder / "Class.XLSX", games=titled)
    archive = shutil.make_archive(folder, "zip", folder)
    for source in (path, path.read_bytes(), io.BytesIO(path.read_bytes()), folder, archive):
        assert games(source) == GAMES
    assert {row.file for row in dl.pool(archive, CHESS).rows} == {"Class.XLSX"}


def test_an_open_document_sheet_reads(tmp_path):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    number = '<table:table-cell office:value-type="float" office:value="31"/>'
    rows = [cell.format("winner") + cell.format("turns"), cell.format("White") + number]
    body = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    with zipfile.ZipFile(tmp_path / "a.ods", "w") as file:
        file.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        file.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        file.writestr("content.xml", f'<table:table table:name="a">{body}</table:table>')
    assert games(tmp_path) == [("White", "not recorded", 31)]


def test_every_sheet_of_games_counts_and_the_others_are_named(tmp_path):
    path = workbook(tmp_path / "a.xlsx", notes=[["Bring dice"]], a=CELLS, b=CELLS[:2])
    with pytest.warns(UserWarning, match="left out: 'notes'"):
        assert games(path) == [*GAMES, GAMES[0]]


def test_a_workbooks_faults_name_the_sheet_and_the_row(tmp_path):
    path = workbook(tmp_path / "a.xlsx", a=CELLS, b=[[], [], *CELLS, [date(2000, 1, 1)]])
    with pytest.raises(dl.BadFile, match=r"a\.xlsx, sheet 'b', row 7: '2000-01-01' does not say"):
        games(path)
    with pytest.raises(dl.BadFile, match="no column headed 'winner'"):
        games(workbook(path, marks=[["name", "mark"]]))
    with pytest.raises(dl.BadFile, match="is empty"):
        games(workbook(path))
    with pytest.raises(dl.BadFile, match="cannot be read as a workbook"):
        games(path.read_bytes()[:900])


@pytest.mark.parametrize("corner", ["ZZ9000", "XFD1048576"])
def test_a_stray_cell_far_away_is_refused(corner, tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"], book.active[corner] = "winner", "x"
    book.save(tmp_path / "a.xlsx")
    with pytest.raises(dl.BadFile, match="cells"):
        games(tmp_path)


def test_a_workbook_and_its_csv_count_once_and_neither_hides_the_other(tmp_path):
    text, same = tmp_path / "a.csv", "winner,turns,reason\nWhite,31,time\ndraw,80,\nBlack,,x\n"
    workbook(tmp_path / "a.xlsx", games=CELLS)
    text.write_text(same)
    assert games(tmp_path) == GAMES
    text.write_text("winner,turns,reason\nWhite,31,time\n")
    with pytest.warns(UserWarning, match=r"a\.csv is left out"):
        assert games(tmp_path) == GAMES
    text.write_text(same.replace("31", "13"))
    with pytest.warns(UserWarning, match=r"a\.csv is left out.*1 game that a\.xlsx lacks"):
        assert games(tmp_path) == GAMES
    text.write_text(same + "White,31,time\n")
    with pytest.warns(UserWarning, match=r"a\.xlsx is left out"):
        assert games(tmp_path) == [*GAMES, GAMES[0]]
    workbook(tmp_path / "a.xlsx", games=[*CELLS, ["Whte"]])
    with pytest.warns(UserWarning, match="a.csv is left"), pytest.raises(dl.BadFile, match="Whte"):
        games(tmp_path)


def test_a_dataframe_reads_whatever_its_types():
    frame = pd.DataFrame(CELLS[1:], columns=CELLS[0])
    for each in (frame, frame.convert_dtypes(), frame.astype({"winner": "category"})):
        assert games(each) == GAMES
    assert games(frame.set_index("winner")) == GAMES
    assert games(frame.iloc[::-1]) == GAMES[::-1]
    assert games(pd.DataFrame({"winner": [2.0, None]}), dl.games.pig())[0][0] == "Player 2"
    assert "file" not in dl.pool(frame, CHESS).to_pandas()
    with pytest.raises(dl.BadFile, match="The DataFrame holds no games"):
        games(frame[:0])


def test_a_playtests_dataframe_reads_back():
    game = dl.games.tic_tac_toe()
    bots = dl.playtest(game, "random", games=40, seed=1)
    with pytest.warns(UserWarning, match="leave out 'seed'"):
        assert games(bots.to_pandas(), game) == [row[1:4] for row in bots.rows]


def test_reading_a_csv_imports_no_library_for_workbooks():
    code = (
        "import sys, designlab as dl; dl.pool(b'winner\\nWhite', dl.games.hexapawn()); "
        "assert not {'python_calamine', 'pandas'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize(
    ("text", "row"),
    [
        ('winner,reason\nWhite,"close\nBlack,time\nWhite,"a long one"\nBlack,\n', 2),
        ('winner,reason\nWhite,"close\nBlack,"tight\nWhite,\n', 2),
        ('winner,reason\nWhite,"close\nBlack,time"\nWhite,\n', 2),
        ('winner,reason\nWhite,"two\nlines"\n\nBlack,"a\nWhite,""\n', 4),
        ('winner,reason,turns\nWhite,"close,3\nBlack,time",4\n', 2),
        ('winner,"reason\nWhite,time\n', 1),
        ('"Class 7\nwinner,reason\nWhite,time\n', 1),
    ],
)
def test_a_stray_quotation_mark_swallows_no_row(text, row, separator):
    with pytest.raises(dl.BadFile, match=f"row {row}: a quotation mark"):
        games(text.replace(",", separator).encode())


def test_quotation_marks_that_swallow_nothing_are_kept():
    text = b'winner,reason\nWhite,"a\nlong, ""hard"" game" \nBlack,"so" close\nWhite,a 5" board\n'
    reasons = ['a long, "hard" game', "so close", 'a 5" board']
    assert [reason for _, reason, _ in games(text)] == reasons


@pytest.mark.parametrize(
    ("encoding", "word"), [("cp1251", "время"), ("cp1250", "překročení"), ("shift_jis", "時間切れ")]
)
def test_each_reader_takes_an_encoding(encoding, word, tmp_path):
    (tmp_path / "a.csv").write_text(f"winner,reason\nWhite,{word}\n", encoding)
    with pytest.warns(UserWarning, match="a.csv is not UTF-8.*encoding="):
        games(tmp_path)
    (tmp_path / "b.pgn").write_text(f'[Event "{word}"]\n\n1. d4 *', encoding)
    match = dl.Match(CHESS)
    match.tags["Event"] = word
    saved = dl.save(match, tmp_path / "c.json")
    people = dl.pool(tmp_path, encoding=encoding)
    assert [people.match(n).tags["Event"] for n in (0, 1)] == [word, word]
    assert people.rows[2].reason == word
    assert dl.load(saved.read_text("utf-8").encode(encoding), encoding=encoding).tags == match.tags
    with pytest.raises(dl.DesignLabError, match="not an encoding"):
        dl.pool(saved, encoding="russian")


def test_names_in_a_zip_are_kept(tmp_path):
    path = tmp_path / "class.zip"
    mac, windows = unicodedata.normalize("NFD", "José.csv").encode(), "Zoë.csv".encode("cp437")
    with zipfile.ZipFile(path, "w") as archive:
        for name in ("A" * len(mac), "B" * len(windows), "Łukasz.csv", "C" * 5, "D" * 5):
            archive.writestr(name, "winner\nWhite\n")
    # zipfile itself would flag these names as UTF-8.
    data = path.read_bytes().replace(b"A" * len(mac), mac).replace(b"B" * len(windows), windows)
    path.write_bytes(data.replace(b"CCCCC", b"a.csv").replace(b"DDDDD", b"a.csv"))
    files = [row.file for row in dl.pool(path, CHESS).rows]
    assert files == ["José.csv", "Zoë.csv", "a.csv", "a (2).csv", "Łukasz.csv"]


@pytest.mark.parametrize("path", ["D:\\games\new.json", "C:\temp\\a.json", "games\7.json"])
def test_a_windows_path_typed_without_r_gets_a_hint(path):
    for call in (dl.load, dl.pool, lambda path: dl.save(CHESS, path)):
        with pytest.raises(dl.BadFile, match="put r before it"):
            call(path)


def test_a_file_that_excel_holds_says_to_close_it(tmp_path, monkeypatch):
    def refuse(*arguments):
        raise PermissionError(13, "Access is denied")

    (path := tmp_path / "a.csv").write_text("winner\nWhite\n")
    people = dl.pool(path, CHESS)
    monkeypatch.setattr(Path, "replace", refuse)
    with pytest.raises(dl.BadFile, match=r"Excel.*close it"):
        people.to_csv(path)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["winner\nWhite\n"]
