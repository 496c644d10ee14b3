"""The folder of a JupyterLite site, ready for GitHub Pages or any static host."""

from __future__ import annotations

import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path, PurePosixPath
from urllib.parse import quote

from designlab.core.errors import DesignLabError, listed
from designlab.disk import MEGABYTE
from designlab.sharing import pyodide
from designlab.sharing.contents import Contents, write_files
from designlab.sharing.lite.kernel import KERNEL, SiteKernel, script
from designlab.sharing.own_source import files_under
from designlab.sharing.updating import SITE_RECORD
from designlab.sharing.wasm_engine import browser_files

# The wheels that hold Jupyter's extensions. Those that are installed here may be other versions.
_EXTENSIONS = (
    KERNEL,
    "jupyterlab_widgets==3.0.17",
    *(pin for pin in pyodide.REQUIREMENTS if pin.startswith("anywidget=")),
)
_IMPORT = re.compile(r"^[ \t]*(?:import ([\w., ]+)|from (\w+)[\w.]* import )", re.M)
_NOTICE = f"""\
This site runs Python in the browser, with JupyterLite (BSD-3-Clause) and Pyodide {pyodide.VERSION}
(MPL-2.0; its source is at https://github.com/pyodide/pyodide). Each wheel in static/pyodide holds
its own licence, and JupyterLite's Help menu lists the licences of its scripts.
"""


def share_site(
    paths: Sequence[str], folder: Path, *, run: bool = True, say: Callable[[str], object] = print
) -> None:
    """Write the folder. If a notebook cannot be read or run, nothing is written."""
    contents = Contents(paths, folder)
    package = browser_files()
    kernel = SiteKernel(package.files)
    extensions = pyodide.wheels(_EXTENSIONS)
    shared = contents.published("files", run, say)
    for name, lacking in _lacking_modules(shared, kernel.modules):
        say(f"Warning: {name} imports {listed(lacking)}, which the site lacks. It will stop there.")
    say("Building the site")
    files = _jupyterlite(shared, contents.notebooks[0], extensions, kernel) | kernel.files()
    # GitHub Pages would drop names that start with _, and git on Windows would change line ends.
    files |= {".nojekyll": b"", ".gitattributes": b"* -text\n", "NOTICE.txt": _NOTICE.encode()}
    write_files(folder, files, SITE_RECORD, say, shared="files/")
    size = sum(map(len, files.values())) / MEGABYTE
    say(f"\n{package.remark}")
    say(f"Put all of {folder} ({size:.0f} MB) on GitHub Pages or another static host.")
    say("To try it first, run this and open http://localhost:8000:")
    say(f'  "{sys.executable}" -m http.server --bind localhost --directory "{folder}"')
    first, *others = contents.notebooks
    if others:
        say(f"It opens {first}. For another, add lab/?path={quote(others[0])} to the address.")


def _lacking_modules(
    shared: Mapping[str, bytes], installed: set[str]
) -> Iterator[tuple[str, list[str]]]:
    own = {part for name in shared for part in PurePosixPath(name).with_suffix("").parts}
    known = installed | own | sys.stdlib_module_names | {"js", "pyodide"}
    for name, content in shared.items():
        names = ",".join(map("".join, _IMPORT.findall(_code(name, content))))
        if lacking := sorted(set(re.findall(r"(?:^|,) *(\w+)", names)) - known):
            yield name.removeprefix("files/"), lacking


def _code(name: str, content: bytes) -> str:
    """The Python in a file."""
    if name.endswith(".ipynb"):
        cells = json.loads(content)["cells"]
        return "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    return content.decode(errors="replace") if name.endswith(".py") else ""


def _jupyterlite(
    shared: Mapping[str, bytes], first_notebook: str, extensions: list[Path], kernel: SiteKernel
) -> dict[str, bytes]:
    """What `jupyter lite build` makes, by path."""
    build = {
        "apps": ["lab"],
        "contents": ["files"],
        "federated_extensions": [*map(str, extensions), "ours"],
        "ignore_contents": [],
        "ignore_sys_prefix": True,
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
        "output_dir": "site",
    }
    opening: dict[str, object] = {"path": first_notebook}
    if not _code(first_notebook, shared[f"files/{first_notebook}"]).strip():
        opening["kernelPreference"] = {"shouldStart": False, "autoStartDefault": False}
    page = {
        "designlabFirstNotebook": opening,
        "exposeAppInBrowser": True,
        "litePluginSettings": {"@jupyterlite/pyodide-kernel-extension:kernel": kernel.settings()},
    }
    ours = {"_build": {"load": "static/extension.js", "extension": "./extension"}}
    settings = {
        "jupyter_lite_config.json": {"LiteBuildConfig": build},
        "jupyter-lite.json": {"jupyter-lite-schema-version": 0, "jupyter-config-data": page},
        "ours/package.json": {"name": "designlab", "version": "1.0.0", "jupyterlab": ours},
    }
    texts = {name: json.dumps(value) for name, value in settings.items()}
    texts["ours/static/extension.js"] = script("extension.js")
    with tempfile.TemporaryDirectory() as scratch:
        for name, content in {**shared, **{n: text.encode() for n, text in texts.items()}}.items():
            Path(scratch, name).parent.mkdir(parents=True, exist_ok=True)
            Path(scratch, name).write_bytes(content)
        command = [sys.executable, "-P", "-m", "jupyterlite_core", "build"]
        done = subprocess.run(
            command, cwd=scratch, capture_output=True, text=True, errors="replace", check=False
        )
        if done.returncode:
            said = "\n".join((done.stdout + done.stderr).splitlines()[-20:])
            raise DesignLabError(f"JupyterLite could not build the site. It said:\n{said}")
        site = Path(scratch, "site")
        return {path.relative_to(site).as_posix(): path.read_bytes() for path in files_under(site)}
