"""A designer's notebooks as a folder that is ready to push, and that Binder can launch."""

from __future__ import annotations

import json
import os
import re
import shutil
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from urllib.parse import quote

from designlab.core.errors import DesignLabError, listed
from designlab.disk import MEGABYTE, BadFile, checked_path
from designlab.sharing.links import Launcher
from designlab.sharing.notebooks import CellFailed, publish
from designlab.sharing.own_source import files_under, project_folder, source_archive
from designlab.sharing.updating import RECORD, update

MOST_FILES = 2000
MOST_BYTES = 200 * MEGABYTE
_LARGE = 2 * MEGABYTE
_INDEX = "index.ipynb"
# A virtual environment, a conda environment, and a folder that this command wrote.
_SKIPPED_FOLDER_MARKERS = ("pyvenv.cfg", "conda-meta", RECORD)


def share(
    paths: Sequence[str],
    folder: Path,
    launcher: Launcher | None,
    *,
    run: bool = True,
    say: Callable[[str], object] = print,
) -> None:
    """Write the folder. If a notebook cannot be read or run, nothing is written."""
    if os.path.lexists(folder) and not folder.is_dir():
        raise BadFile(f"{folder} is a file. Name another folder with --to.")
    originals = _gathered([Path(os.path.abspath(checked_path(p))) for p in paths], folder)  # noqa: PTH100 (a link keeps its own name)
    notebooks = [name for name in originals if name.endswith(".ipynb")]
    if not notebooks:
        raise DesignLabError(f"There is no notebook (.ipynb) in {listed(paths)}.")
    notebooks.sort(key=lambda name: (name != _INDEX, name.count("/")))
    files = _binder_files(notebooks[0])
    for name, content in _published(originals, notebooks, run, say).items():
        files[f"notebooks/{name}"] = content
        large = f" (large: {len(content) / MEGABYTE:.1f} MB)" * (len(content) > _LARGE)
        say(f"Sharing notebooks/{name}{large}")
    files["README.md"] = _readme(folder.name, notebooks, launcher).encode()
    kept, left = update(folder, files)
    for name in kept:
        say(f"Kept your {name}. Rename or delete it to get a fresh one next time.")
    for name in left:
        say(f"{name} is still there from an earlier run. Delete it if it should not be shared.")
    say(f"\nPush all of {folder} to a public git repository.")
    if launcher is None:
        say("For its launch links, run this again with --url and the repository's address.")
    else:
        say(f"\nIn JupyterLab:\n  {launcher.lab(notebooks[0])}")
        say(f"As a page with no code:\n  {launcher.page(notebooks[0])}")
        if len(notebooks) > 1 and "README.md" not in kept:
            say("README.md has the links to every notebook.")


def _gathered(paths: list[Path], target: Path) -> dict[str, Path]:
    """Each file, by its path from the folder that holds them all, so relative paths still work."""
    for path in paths:
        if not path.exists():
            raise BadFile(f"There is no file or folder {path}. Check its name.")
        if path.resolve().is_relative_to(target.resolve()):
            raise BadFile(f"{path} is inside {target}, which gets the copies. Change --to.")
    try:
        root = os.path.commonpath([path if path.is_dir() else path.parent for path in paths])
    except ValueError:
        raise BadFile("The files are on different drives. Copy them to one folder.") from None
    found, size = {}, 0
    for path in paths:
        for file in files_under(path, _SKIPPED_FOLDER_MARKERS):
            if file.is_file() and not file.resolve().is_relative_to(target.resolve()):
                found[file.relative_to(root).as_posix()] = file
                size += file.stat().st_size
            if len(found) > MOST_FILES or size > MOST_BYTES:
                raise BadFile(
                    f"That is over {MOST_FILES:,} files or {MOST_BYTES // MEGABYTE} MB. "
                    "Name only the notebooks, and the files that they need."
                )
    if "designlab/__init__.py" in found:
        raise BadFile("The folder designlab/ would hide the compiled package. Leave it out.")
    return found


def _published(
    originals: dict[str, Path], notebooks: list[str], run: bool, say: Callable[[str], object]
) -> dict[str, bytes]:
    """The notebooks run among the shared files alone, so a missing one shows now, not on Binder."""
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        for name, original in originals.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(original, root / name)
        for name in notebooks:
            if run:
                say(f"Running {name}")
            try:
                # Warnings name folders of the designer's machine.
                shown = publish(root / name, root, run=run, keep_warnings=False)
            except CellFailed as error:
                raise CellFailed(
                    f"{error}\nNothing was written. Fix what failed, or name the files that it "
                    "needs too. To share the outputs as they were saved, add --no-run."
                ) from None
            for fault in shown:
                say(f"Warning: readers will see an error in {fault}")
        return {name: (root / name).read_bytes() for name in originals}


def _binder_files(first_notebook: str) -> dict[str, bytes]:
    ours = project_folder() / "binder"
    files = {
        f"binder/{name}": (ours / name).read_text(encoding="utf-8")
        for name in ("environment.yml", "postBuild", "workspace.json")
    }
    opening = json.dumps(first_notebook)[1:-1]
    files["binder/workspace.json"] = files["binder/workspace.json"].replace(_INDEX, opening)
    # With Windows' line ends, postBuild would not run.
    files[".gitattributes"] = "* -text\n"
    files[".gitignore"] = ".ipynb_checkpoints/\n__pycache__/\n"
    archive = {"binder/designlab-source.zip": source_archive()}
    return {name: text.encode() for name, text in files.items()} | archive


def _readme(title: str, notebooks: list[str], launcher: Launcher | None) -> str:
    lines = [f"# {_as_text(title)}", ""]
    for name in notebooks:
        line = f"- [{_as_text(name.removesuffix('.ipynb'))}](notebooks/{quote(name)})"
        if launcher is not None:
            # JupyterLab comes first, since an exercise cannot be done on a page with no code.
            line += f": [open it in JupyterLab]({launcher.lab(name)}), "
            line += f"or [as a page with no code]({launcher.page(name)})"
        lines.append(line)
    lines += ["", "To run the notebooks on your own computer, with Python 3.11 or later:", ""]
    lines += ["```sh", 'pip install "binder/designlab-source.zip[lab,print]"']
    lines += ["jupyter lab notebooks", "```", ""]
    return "\n".join(lines)


def _as_text(name: str) -> str:
    return re.sub(r"[\\`*_\[\]<>&#!$~|]", r"\\\g<0>", " ".join(name.split()))
