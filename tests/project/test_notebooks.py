"""The notebooks as they are committed, and as they run in what binder/ builds.

The Binder tests take repo2docker's steps, with micromamba in place of Docker. They share this
file so that one worker builds the image, once.
"""

import json
import os
import re
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import nbformat
import pytest
from playwright.sync_api import expect, sync_playwright

import designlab
from designlab.sharing.links import launcher

CHECKOUT = Path(__file__).resolve().parents[2]
NOTEBOOKS = CHECKOUT / "notebooks"
NAMES = [
    path.relative_to(NOTEBOOKS).as_posix()
    for path in sorted(NOTEBOOKS.rglob("*.ipynb"))
    if not path.parent.name.startswith(".")
]
LARGEST = 750_000
MACHINE_PATH = re.compile(
    r"(?<![\w+/.:=-])/(home|Users|root|tmp|work|var|opt|usr|private|srv|mnt)/"
    r"|\b[A-Z]:\\\\(Users|Program)|site-packages"
)


def faults(path):
    text = path.read_text(encoding="utf-8")
    notebook = json.loads(text)
    nbformat.validate(notebook)
    code = [cell for cell in notebook["cells"] if cell["cell_type"] == "code" and cell["source"]]
    outputs = [output for cell in code for output in cell["outputs"]]
    found = {
        "a widget": "application/vnd.jupyter.widget" in text,
        "a path of the machine": MACHINE_PATH.search(text.replace("\\n", " ")),
        "an error": any(output["output_type"] == "error" for output in outputs),
        "a warning": any(output.get("name") == "stderr" for output in outputs),
        "a cell that was not run": any(cell["execution_count"] is None for cell in code),
        "too large": len(text) > LARGEST or "Left out to keep the notebook small" in text,
    }
    return [fault for fault, present in found.items() if present]


@pytest.mark.parametrize("name", NAMES)
def test_a_committed_notebook_is_small_and_readable_with_no_kernel(name):
    assert faults(NOTEBOOKS / name) == [], "run scripts/publish_notebooks.py"


def test_each_kind_of_fault_is_noticed(tmp_path):
    output = nbformat.v4.new_output
    outputs = [
        output("display_data", {"application/vnd.jupyter.widget-view+json": {"model_id": "1"}}),
        output("error", ename="KeyError", evalue="", traceback=[]),
        output("stream", name="stderr", text="/home/someone/game.py:1: Warning"),
    ]
    cell = nbformat.v4.new_code_cell("#" * LARGEST, outputs=outputs)
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), tmp_path / "a.ipynb")
    assert len(faults(tmp_path / "a.ipynb")) == 6


def test_the_index_leads_to_every_notebook_and_to_nothing_else():
    text = (NOTEBOOKS / "index.ipynb").read_text(encoding="utf-8")
    assert {"index.ipynb", *re.findall(r"\]\(([^)]+)\)", text)} == set(NAMES)


@pytest.fixture(scope="module")
def binder(run, require_program, copy_project, tmp_path_factory):
    """The variables of a built image, whose home is a folder that `designlab share` wrote.

    The project's own repository is built first, but not compiled: the script and the source are
    the same. The designlab that this installs writes the folder, with its checkout gone.
    """
    if sys.platform != "linux":
        pytest.skip("Binder runs Linux")
    micromamba, project = require_program("micromamba"), copy_project()
    # CI names the prefix, to run browser tests on this stack afterwards.
    prefix = Path(os.environ.get("DESIGNLAB_BINDER_PREFIX") or tmp_path_factory.mktemp("c") / "env")
    create = [micromamba, "create", "--yes", "--override-channels", "--channel", "conda-forge"]
    run(*create, "--prefix", prefix, "--file", project / "binder/environment.yml")
    # In an image, conda is on PATH but not active.
    image = {
        "PATH": f"{prefix}/bin:/usr/bin:/bin",
        **dict.fromkeys(["CC", "DESIGNLAB_BUILD_CACHE", "JUPYTER_CONFIG_DIR", "VIRTUAL_ENV"]),
    }
    run("./binder/postBuild", cwd=project, HOME=project, DESIGNLAB_COMPILE=0, **image)
    shutil.rmtree(project)
    image["HOME"] = home = project.with_name("my game")
    run("designlab", "share", NOTEBOOKS, "--no-run", "--to", home, **image)
    run("python", "-m", "pip", "uninstall", "--yes", "designlab", **image)
    (home / "binder/postBuild").chmod(0o755)  # as repo2docker does
    run("./binder/postBuild", cwd=home, **image)
    return image


@pytest.mark.web
def test_binder_compiles_the_source_that_a_shared_folder_carries(binder, play_installed):
    assert play_installed("python", **binder) is True


@pytest.mark.web
def test_a_compiled_wheel_shares_the_same_source_again(binder, run, tmp_path):
    run("designlab", "share", NOTEBOOKS / "index.ipynb", "--no-run", "--to", tmp_path, **binder)
    archive = "binder/designlab-source.zip"
    assert (tmp_path / archive).read_bytes() == (binder["HOME"] / archive).read_bytes()


@pytest.mark.web
def test_binder_opens_on_the_index_and_follows_both_kinds_of_link(require_program, binder, serve):
    chromium = require_program("chromium", "chromium-browser", "google-chrome")
    offline = [
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    server = serve("jupyter-lab", "--allow-root", *offline, cwd=binder["HOME"], **binder)
    # In a thread, because Playwright starts once in each, and tests/browser may hold this one's.
    with ThreadPoolExecutor() as pool:
        pool.submit(visit_binder, chromium, server).result()


def visit_binder(chromium, server):
    def address(link):
        return server.address("/" + parse_qs(urlsplit(link).query)["urlpath"][0])

    links, patiently = launcher("https://github.com/ada/game"), {"timeout": 120_000}
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.set_default_timeout(patiently["timeout"])
        page.goto(server.address("/"))
        tab = page.locator("#jp-main-dock-panel .lm-TabBar-tab.lm-mod-current")
        expect(tab).to_have_text("index.ipynb", **patiently)
        page.get_by_role("link", name="The tour").click()
        expect(tab).to_have_text("tour.ipynb", **patiently)

        page.goto(address(links.lab("play.ipynb")))
        expect(tab).to_have_text("play.ipynb", **patiently)
        expect(page.locator(".jp-OutputArea img:visible").first).to_be_visible(**patiently)

        page.goto(address(links.page("play.ipynb")))
        table = page.locator(".dl").first
        table.get_by_role("button", name="Roll", exact=True).click()
        expect(table).not_to_have_attribute("data-step", "0", **patiently)
        assert "import designlab" not in page.inner_text("body")


@pytest.fixture(params=["here", pytest.param("on Binder", marks=pytest.mark.web)])
def where_notebooks_run(request):
    """A Python and its variables."""
    if request.param == "on Binder":
        return "python", request.getfixturevalue("binder")
    return sys.executable, {"PYTHONPATH": Path(designlab.__file__).parent.parent}


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=pytest.mark.long) if "/" in name else name for name in NAMES]
)
def test_a_notebook_runs_cleanly(name, where_notebooks_run, run, tmp_path):
    python, variables = where_notebooks_run
    copy = shutil.copytree(NOTEBOOKS, tmp_path / "notebooks") / name
    script = CHECKOUT / "scripts/publish_notebooks.py"
    run(python, script, copy, DESIGNLAB_STUDY_SCALE=0.01, **variables)
    assert faults(copy) == []
