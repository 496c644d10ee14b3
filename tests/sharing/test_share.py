import json
import os
import zipfile
from pathlib import Path

import nbformat
import pytest

from designlab import cli
from designlab.sharing import own_source
from designlab.sharing.notebooks import publish

VIEW = "application/vnd.jupyter.widget-view+json"
SHARED = Path("designlab-share")


@pytest.fixture(autouse=True)
def workplace(tmp_path, monkeypatch, checkout):
    """An empty folder, and a small stand-in for our source. tests/project builds the real one."""
    package = tmp_path / "package"
    for name in ("__init__.py", "fast.cpython-312.so", "notebooks/tour.ipynb"):
        write(package / name, "")
    monkeypatch.setattr(own_source, "_PACKAGE", package)
    monkeypatch.setattr(own_source, "project_folder", lambda: checkout)
    monkeypatch.setattr("designlab.sharing.repository.project_folder", lambda: checkout)
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")


def write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text, encoding="utf-8")


def notebook(path, code="1", outputs=(), **metadata):
    cell = nbformat.v4.new_code_cell(code, outputs=list(outputs))
    write(path, nbformat.writes(nbformat.v4.new_notebook(cells=[cell], metadata=metadata)))


def share(*words):
    cli.main(["share", "--no-run", *words])


def contents(folder):
    paths = filter(Path.is_file, Path(folder).rglob("*"))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def test_a_folder_is_shared_without_its_clutter_or_an_earlier_copy(capsys):
    notebook("a [draft].ipynb")
    notebook("week 2/b.ipynb")
    for name in ("rules.py", ".env", "venv/pyvenv.cfg", ".ipynb_checkpoints/a.ipynb"):
        write(name, "mine")
    share(".", "--to", "older")
    share(".", "--url", "git@github.com:ada/game.git")
    first = contents(SHARED)
    share(".", "--url", "git@github.com:ada/game.git")
    assert contents(SHARED) == first
    assert {name for name in first if name.startswith("notebooks/")} == {
        "notebooks/a [draft].ipynb",
        "notebooks/week 2/b.ipynb",
        "notebooks/rules.py",
    }
    assert "gh/ada/game/HEAD?urlpath=voila%2Frender%2Fa%2520" in capsys.readouterr().out
    assert rb"[a \[draft\]](notebooks/a%20%5Bdraft%5D.ipynb)" in first["README.md"]
    assert b"lab%2Ftree%2Fweek%25202%2Fb.ipynb" in first["README.md"]
    assert first["README.md"].index(b"urlpath=lab") < first["README.md"].index(b"urlpath=voila")
    assert "notebook:a [draft].ipynb" in json.loads(first["binder/workspace.json"])["data"]
    with zipfile.ZipFile(SHARED / "binder/designlab-source.zip") as archive:
        names = {name.partition("/")[2] for name in archive.namelist()}
    assert {"setup.py", "build_support/wheel.py", "notebooks/tour.ipynb"} < names
    assert [name for name in names if name.startswith("designlab/")] == ["designlab/__init__.py"]


def test_sharing_again_renews_only_what_the_designer_left_alone(capsys):
    write(SHARED / "README.md", "mine")
    notebook("a.ipynb", "'old'")
    notebook("gone.ipynb")
    share("a.ipynb", "gone.ipynb")
    write(SHARED / "binder/environment.yml", "mine")
    notebook("a.ipynb", "'new'")
    share("a.ipynb")
    shared, said = contents(SHARED), capsys.readouterr().out
    assert shared["README.md"] == shared["binder/environment.yml"] == b"mine"
    assert b"'new'" in shared["notebooks/a.ipynb"]
    assert "Kept your binder/environment.yml" in said
    assert "notebooks/gone.ipynb is still there" in said


@pytest.mark.skipif(os.name == "nt", reason="needs symbolic links")
def test_nothing_is_written_through_a_link():
    notebook("a.ipynb")
    Path("elsewhere").mkdir()
    SHARED.mkdir()
    (SHARED / "notebooks").symlink_to(Path("elsewhere").absolute())
    (SHARED / "README.md").symlink_to(Path("elsewhere/moved.md").absolute())
    share("a.ipynb")
    assert contents("elsewhere") == {}


def test_saved_widgets_warnings_and_bulk_are_left_out_of_the_copy_alone():
    output = nbformat.v4.new_output
    outputs = [
        output("display_data", {VIEW: {"model_id": "1"}, "text/html": "<img alt='board'>"}),
        output("display_data", {VIEW: {}, "text/plain": " 8%|# | 24/300 [00:00<?, ? games/s]"}),
        output("display_data", {VIEW: {}, "text/plain": " 8%|# | training bots, 00:00"}),
        output("display_data", {"image/png": "A" * 600_000}),
        output("stream", name="stdout", text="first\n" + "line\n" * 50_000 + "last\n"),
        output("stream", name="stderr", text="/home/ada/game.py: Warning"),
    ]
    notebook("a.ipynb", outputs=outputs, widgets={"state": "the commander is on e8"})
    original = Path("a.ipynb").read_bytes()
    share("a.ipynb")
    text = (SHARED / "notebooks/a.ipynb").read_text()
    picture, bulk, printed = nbformat.reads(text, 4).cells[0].outputs
    assert picture.data == {"text/html": "<img alt='board'>"}
    assert "Left out" in bulk.data["text/plain"]
    assert printed.text.split()[:: len(printed.text.split()) - 1] == ["first", "last"]
    assert len(text) < 100_000
    assert "commander" not in text
    assert Path("a.ipynb").read_bytes() == original


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["missing.ipynb"], "no file or folder"),
        (["notes.txt"], "no notebook"),
        (["a.ipynb", "--to", "notes.txt"], "is a file"),
        (["a.ipynb", "--to", "notes.txt/inside"], "a file is in the way"),
        (["a.ipynb", "--to", "."], "gets the copies"),
        (["a.ipynb", "--url", "my-game"], "public git repository"),
        (["a.ipynb", "--site", "--url", "github.com/ada/game"], "for Binder"),
        (["a.ipynb", "--course"], "not both"),
        (["--site"], "name the notebooks"),
        (["a.ipynb", "cut.ipynb"], r"cut\.ipynb cannot be read as a notebook"),
        (["list.ipynb"], r"list\.ipynb cannot be read as a notebook"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(words, message):
    notebook("a.ipynb")
    for name, text in {"notes.txt": "mine", "cut.ipynb": '{"cells": [', "list.ipynb": "[]"}.items():
        write(name, text)
    before = contents(".")
    with pytest.raises(SystemExit, match=message):
        share(*words)
    assert contents(".") == before


@pytest.mark.slow
def test_notebooks_run_among_the_shared_files_alone():
    write("options.txt", "2d6")
    code = "import designlab as dl\nopen('litter', 'w').close()\n"
    notebook("w/a.ipynb", code + "dl.Table(dl.games.bomb_drop(dice=open('../options.txt').read()))")
    with pytest.raises(SystemExit, match=r"a\.ipynb, cell 1: FileNotFoundError"):
        cli.main(["share", "w"])
    assert not SHARED.exists()
    cli.main(["share", "w", "options.txt"])
    (output,) = nbformat.read(SHARED / "notebooks/w/a.ipynb", 4).cells[0].outputs
    assert "<img" in output.data["text/html"]
    assert VIEW not in output.data
    assert list(Path().rglob("litter")) == []


@pytest.mark.slow
def test_a_failing_notebook_is_not_rewritten():
    notebook("a.ipynb", "1 / 0")
    before = contents(".")
    with pytest.raises(ValueError, match="ZeroDivisionError"):
        publish(Path("a.ipynb"), Path())
    assert contents(".") == before


def tagged_notebook(path, *codes, outputs=()):
    cells = [
        nbformat.v4.new_code_cell(
            code, metadata={"tags": ["raises-exception"]}, outputs=list(outputs)
        )
        for code in codes
    ]
    write(path, nbformat.writes(nbformat.v4.new_notebook(cells=cells)))


def saved_error(name):
    return nbformat.v4.new_output("error", ename=name, evalue="as saved", traceback=[])


@pytest.mark.slow
def test_every_tagged_cell_that_fails_is_named_and_nothing_is_written():
    codes = "games = open('games.csv')", "1", "games"
    tagged_notebook("a.ipynb", *codes, outputs=[saved_error("KeyError")])
    named = r"cell 1: FileNotFoundError.*\na\.ipynb, cell 3: NameError.*\nNothing was written"
    with pytest.raises(SystemExit, match=named):
        cli.main(["share", "a.ipynb"])
    assert not SHARED.exists()


@pytest.mark.slow
def test_an_error_shown_on_purpose_is_shared_with_a_warning(capsys):
    tagged_notebook("a.ipynb", "1 / 0", outputs=[saved_error("ZeroDivisionError")])
    cli.main(["share", "a.ipynb"])
    assert "a.ipynb, cell 1: ZeroDivisionError: division by zero." in capsys.readouterr().out
    assert "division by zero" in (SHARED / "notebooks/a.ipynb").read_text()


def test_a_saved_error_is_named_when_nothing_is_run(capsys):
    notebook("a.ipynb", outputs=[saved_error("KeyError")])
    share("a.ipynb")
    said = capsys.readouterr().out
    assert "Warning: readers will see an error in a.ipynb, cell 1: KeyError: as saved." in said
