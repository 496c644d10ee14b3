"""run.py, the README's one command."""

import ast
import os
import runpy
import sys
import time
from pathlib import Path

import pytest


def test_an_old_python_is_told_so(run, checkout):
    ast.parse((checkout / "run.py").read_text(), feature_version=(3, 6))
    script = "import runpy, sys; sys.version_info = (3, 10, 9); "
    script += "runpy.run_path(sys.argv[1], run_name='__main__')"
    done = run(sys.executable, "-c", script, checkout / "run.py", succeeds=False)
    assert "needs Python 3.11 or later" in done.stderr


def test_an_unknown_command_shows_the_known_ones(run, checkout):
    done = run(sys.executable, checkout / "run.py", "tset", succeeds=False)
    assert "run.py test" in done.stdout


def test_a_python_without_venv_is_told_what_to_install(run, checkout, tmp_path):
    (tmp_path / "ensurepip.py").write_text("raise ImportError")
    command = [sys.executable, checkout / "run.py", "setup"]
    done = run(*command, cwd=tmp_path, DESIGNLAB_VENV=tmp_path / "venv", succeeds=False)
    assert "python3-venv" in done.stderr
    assert not (tmp_path / "venv").exists()


def test_a_folder_that_is_no_environment_is_left_alone(run, checkout, tmp_path):
    (tmp_path / "thesis.txt").write_text("mine")
    command = [sys.executable, checkout / "run.py", "setup"]
    done = run(*command, DESIGNLAB_VENV=tmp_path, succeeds=False)
    assert "not a working environment" in done.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["thesis.txt"]


def test_only_a_change_of_source_calls_for_a_new_install(copy_project):
    project = copy_project()
    source_digest = runpy.run_path(str(project / "run.py"))["source_digest"]
    seen = {source_digest()}
    for name in ["designlab/__pycache__/cli.pyc", "notebooks/.ipynb_checkpoints/a", "docs/a.md"]:
        (project / name).parent.mkdir(exist_ok=True)
        (project / name).write_text("#")
        assert source_digest() in seen
    for name in ["designlab/cli.py", "designlab/new.py", "notebooks/tour.ipynb", "pyproject.toml"]:
        (project / name).write_text("#")
        assert source_digest() not in seen
        seen.add(source_digest())


@pytest.mark.long
def test_one_command_goes_from_a_fresh_checkout_to_the_tour(
    copy_project, serve, play_installed, run
):
    project = copy_project()
    # With no compiler every step is still taken. CI compiles through run.py to run these tests.
    server = serve(sys.executable, "run.py", "lab", cwd=project, CC="no-such-compiler")
    with server.open("/") as page:
        assert "/lab/tree/tour.ipynb" in page.url
    assert (project / "designlab-notebooks/tour.ipynb").exists()

    records = [project / f".venv/designlab-{step}.txt" for step in ("installed", "compiled")]
    deadline = time.monotonic() + 600
    while not records[1].read_text():
        assert time.monotonic() < deadline, "The second install did not finish."
        time.sleep(0.5)
    python = project / ".venv" / ("Scripts" if os.name == "nt" else "bin") / "python"
    assert not play_installed(python)
    # A new kernel gets the second install, and one that was running still has the first.
    where = run(python, "-c", "import designlab; print(designlab.__file__)").stdout.strip()
    assert Path(where).parents[1].name == "site-packages"
    assert (Path(where).parents[1] / "designlab-plain/designlab/cli.py").exists()

    written = [record.stat().st_mtime_ns for record in records]
    serve(sys.executable, "run.py", "lab", cwd=project, CC="no-such-compiler")
    assert [record.stat().st_mtime_ns for record in records] == written
