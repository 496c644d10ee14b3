"""A class's folder as it really arrives: misnamed, damaged, and with the teacher's own files."""

import base64
import csv
import io
import re
import shutil

import pytest

import designlab as dl
from designlab.ui.features.design.files import FileDrawer

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

GAME = dl.games.hexapawn()


def hand_in(folder, games=6, seed=1):
    folder.mkdir(parents=True)
    results = dl.playtest(GAME, "random", games=games, seed=seed)
    for number in range(games):
        dl.save(results.match(number), folder / f"s{number}.json")
    return folder


@pytest.fixture
def folder(tmp_path):
    return hand_in(tmp_path / "handed-in")


def warned(pattern, *arguments, **keywords):
    with pytest.warns(UserWarning, match=pattern) as caught:
        people = dl.pool(*arguments, **keywords)
    (warning,) = caught
    return people, str(warning.message)


def test_misnamed_files_are_listed_and_the_systems_are_not(folder):
    strays = ["s13.html", "s15.zip", "s5", "s6.txt", "s7.jsn", *(f"t{n}" for n in range(10, 30))]
    (folder / ".ipynb_checkpoints").mkdir()
    quiet = [".DS_Store", "Thumbs.db", "desktop.ini", "~$a.xlsx", ".ipynb_checkpoints/a"]
    for name in strays + quiet:
        shutil.copy(folder / "s0.json", folder / name)
    for source in (folder, shutil.make_archive(folder, "zip", folder)):
        people, said = warned("left out", source)
        assert len(people) == 6
        assert said.startswith(f"These files are left out: {', '.join(strays)}. If one is")
    for path in folder.glob("*.json"):
        path.unlink()
    with pytest.raises(dl.BadFile, match=r"no saved matches.*s7\.jsn"):
        dl.pool(folder)


def test_a_pools_own_export_is_not_counted_again(folder):
    (folder / "paper.csv").write_text("winner,turns\ndraw,4\nWhite,\nunfinished,2\n")
    people = dl.pool(folder)
    people.to_csv(folder / "a summary.csv")
    again, _ = warned("a summary.csv is an export", folder)
    assert again.rows == people.rows
    assert len(warned("is an export", folder.parent)[0]) == 9
    (folder / "s0.json").rename(folder / "ada.json")
    (folder / "paper.csv").write_text("winner,turns\ndraw,4\nBlack,\nunfinished,2\n")
    assert len(warned("is an export", folder)[0]) == 9
    (folder / "s1.json").unlink()
    assert len(warned(r"1 row that is nowhere else.*from s1\.json", folder)[0]) == 8


def test_a_deleted_or_skipped_file_does_not_return_through_an_export(folder):
    copy = shutil.copy(folder / "s1.json", folder / "s1 (1).json")
    warned("same seed", folder)[0].to_csv(folder / "export.csv")
    copy.unlink()
    assert len(warned(r"left out.*from s1 \(1\)\.json", folder)[0]) == 6
    (folder / "s2.json").write_text("{")
    with pytest.warns(UserWarning, match="left out"):
        assert len(dl.pool(folder, skip_bad=True)) == 5


def test_rows_typed_into_an_export_are_told_of_and_the_advice_counts_them(folder):
    export = folder / "export.csv"
    header, *lines = dl.pool(folder).to_csv().splitlines()
    typed = ["6,White,,9", "7,Black,,8"]
    export.write_text("\n".join([header, *lines, *typed]))
    assert len(warned("2 rows.*2 typed into it.*delete all the others", folder)[0]) == 6
    export.write_text("\n".join([header, *typed]))
    assert [row.turns for row in dl.pool(folder).rows[6:]] == [9, 8]


def test_an_export_without_its_file_column_is_known_by_its_results(folder):
    dl.pool(folder).to_pandas().drop(columns="file").to_csv(folder / "summary.csv")
    assert len(warned("is an export", folder)[0]) == 6


def test_another_classs_export_is_counted_though_its_files_have_the_same_names(folder, tmp_path):
    other = dl.pool(hand_in(tmp_path / "other", seed=2))
    other.to_csv(folder / "last year.csv")
    people, _ = warned("leave out 'capture'", folder)
    assert [row[1:4] for row in people.rows[6:]] == [row[1:4] for row in other.rows]


def test_a_seats_view_is_refused_with_a_fix_that_works_on_the_table(tmp_path):
    def save(table):
        data = base64.b64decode(table._controller[FileDrawer].download("json")["data"])
        (tmp_path / "ada.json").write_bytes(data)

    match = dl.Match(dl.games.hidden_command().position("3sc5/10/10/10/10/10/10/10/1S8/4C5 s"))
    match.play("b2-b3")
    save(dl.Table(match, seat="South"))
    with pytest.raises(dl.BadFile, match=r"once the game is over.*designer's seat.*no seat="):
        dl.pool(tmp_path)
    save(dl.Table(match, seat="designer"))
    assert dl.pool(tmp_path).unfinished.value == 1
    match.resign("North")
    save(dl.Table(match, seat="South"))
    assert dl.pool(tmp_path).wins["South"].value == 1


def test_every_bad_file_is_named_and_can_be_skipped(folder):
    bad = [f"bad{number}.json" for number in range(10, 50)]
    for name in bad:
        (folder / name).write_text("{")
    (folder / "book.xlsx").write_text("")
    (folder / "paper.csv").write_text("winner\nWhite\nSam\n")
    dl.save(dl.games.hexapawn(size=4), folder / "wide.json")
    named = [*bad, "wide.json", "book.xlsx", "paper.csv"]
    with pytest.raises(dl.BadFile, match="pass skip_bad=True") as caught:
        dl.pool(folder)
    people, said = warned("left out", folder, skip_bad=True)
    for message in (str(caught.value), said):
        assert re.findall(r"\w+\.(?:xlsx|json|csv)", message) == named
        assert message.count("not valid JSON") == 1
    assert [row.file for row in people.rows] == [*(f"s{n}.json" for n in range(6)), "paper.csv"]
    assert list(people.matches) == list(range(6))
    with pytest.raises(dl.BadFile, match="not valid JSON"):
        dl.pool(folder / bad[0], GAME, skip_bad=True)


def test_skipping_keeps_the_good_games_of_a_pgn_file(tmp_path):
    (tmp_path / "club.pgn").write_text("1. e4 e5 *\n\n1. e4 Ke3 *\n\n1. d4 *\n")
    people, _ = warned("club.pgn, game 2", tmp_path, skip_bad=True)
    assert [row.turns for row in people.rows] == [2, 1]


@pytest.mark.parametrize("game", [None, GAME])
def test_a_mistyped_folder_is_offered_its_nearest(game, folder):
    with pytest.raises(dl.BadFile, match=r"no file or folder .* Did you mean 'handed-in'\?"):
        dl.pool(folder.with_name("handed_in"), game)


def test_each_pooled_game_says_its_file(tmp_path):
    folder = hand_in(tmp_path / "class" / "7a", games=2).parent
    (folder / "7a" / "s1.json").rename(folder / "=1+1.json")
    (folder / "paper.csv").write_text("winner\nWhite\n")
    people, files = dl.pool(folder), ["=1+1.json", "7a/s0.json", "paper.csv"]
    assert list(people.to_pandas()["file"]) == files
    assert [row.number for row in people.where(file="paper.csv").rows] == [2]
    written = [row["file"] for row in csv.DictReader(io.StringIO(people.to_csv()))]
    assert written == ["'=1+1.json", *files[1:]]
    assert dl.load(dl.save(people, tmp_path / "all.json")).rows == people.rows
    read_back, _ = warned("leave out", dl.save(people, tmp_path / "all.csv"), GAME)
    assert [row.file for row in read_back.rows] == files
    assert "file" not in dl.playtest(GAME, "random", games=2, seed=1).to_pandas()
    assert "file" not in dl.pool(b"winner\nWhite\n", GAME).to_pandas()
