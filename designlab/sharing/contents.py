"""The designer's files that `designlab share` takes, and the writing of its folder."""

from __future__ import annotations

import os
import shutil
import tempfile
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from designlab.core.errors import DesignLabError, listed
from designlab.disk import MEGABYTE, BadFile, checked_path
from designlab.sharing.notebooks import CellFailed, publish
from designlab.sharing.own_source import files_under
from designlab.sharing.updating import BINDER_RECORD, SITE_RECORD, update

INDEX = "index.ipynb"
MOST_FILES = 2000
MOST_BYTES = 200 * MEGABYTE
_LARGE = 2 * MEGABYTE
# A virtual environment, a conda environment, and the folders that this command writes.
_SKIPPED_FOLDER_MARKERS = ("pyvenv.cfg", "conda-meta", BINDER_RECORD, SITE_RECORD)


class Contents:
    """The files at some paths, for sharing in `folder`. Of `notebooks`, the first opens first."""

    def __init__(self, paths: Sequence[str], folder: Path) -> None:
        if os.path.lexists(folder) and not folder.is_dir():
            raise BadFile(f"{folder} is a file. Name another folder with --to.")
        whole = [Path(os.path.abspath(checked_path(path))) for path in paths]  # noqa: PTH100 (a link keeps its own name)
        self._originals = _gathered(whole, folder)
        self.notebooks = [name for name in self._originals if name.endswith(".ipynb")]
        if not self.notebooks:
            raise DesignLabError(f"There is no notebook (.ipynb) in {listed(paths)}.")
        self.notebooks.sort(key=lambda name: (name != INDEX, name.count("/")))

    def published(self, under: str, run: bool, say: Callable[[str], object]) -> dict[str, bytes]:
        """The copies, by their paths in the folder. Each is named, since it will be public."""
        files = {}
        for name, content in _published(self._originals, self.notebooks, run, say).items():
            files[f"{under}/{name}"] = content
            large = f" (large: {len(content) / MEGABYTE:.1f} MB)" * (len(content) > _LARGE)
            say(f"Sharing {under}/{name}{large}")
        return files


def write_files(
    folder: Path,
    files: Mapping[str, bytes],
    record: str,
    say: Callable[[str], object],
    shared: str = "",
) -> list[str]:
    """Return the owner's files that were kept. Leftovers are named if they start with `shared`."""
    kept, left = update(folder, files, record)
    for name in kept:
        say(f"Kept your {name}. Rename or delete it to get a fresh one next time.")
    for name in left:
        if name.startswith(shared):
            say(f"{name} is still there from an earlier run. Delete it if it should not be shared.")
    return kept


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
    """The notebooks run among the shared files alone, so a missing one shows at once."""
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
