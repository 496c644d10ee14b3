"""designlab's own source and notebooks, whether it runs from a wheel or from a checkout."""

from __future__ import annotations

import io
import os
import tomllib
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from designlab.disk import BadFile

_PACKAGE = Path(__file__).parent.parent
# build_support/wheel.py puts the files that a build needs, and the notebooks, into the package.
_IN_A_WHEEL = ("_project", "notebooks")
_BUILD_FILES = ("pyproject.toml", "setup.py", "README.md", "LICENSE", "build_support", "binder")
_BUILT = (".so", ".pyd", ".pyc")


def notebooks_folder() -> Path:
    inside = _PACKAGE / "notebooks"
    return inside if inside.is_dir() else _PACKAGE.parent / "notebooks"


def project_folder() -> Path:
    """The folder that holds pyproject.toml and binder/."""
    for folder in (_PACKAGE / "_project", _PACKAGE.parent):
        if all((folder / name).exists() for name in _BUILD_FILES):
            return folder
    raise BadFile("This copy of designlab lacks its build files. Install it again, with pip.")


def project_settings() -> dict[str, Any]:
    return tomllib.loads((project_folder() / "pyproject.toml").read_text(encoding="utf-8"))


def package_files() -> dict[str, Path]:
    """The package with nothing compiled, by each file's path in site-packages."""
    return _source_files("designlab", _PACKAGE)


def _source_files(name: str, folder: Path) -> dict[str, Path]:
    return {
        f"{name}/{within.as_posix()}": path
        for path in files_under(folder)
        if (within := path.relative_to(folder)).parts[0] not in _IN_A_WHEEL
        and path.suffix not in _BUILT
    }


def source_archive() -> bytes:
    """A zip file that pip can install and compile. The same source gives the same bytes."""
    project = project_folder()
    files = {
        path.relative_to(project).as_posix(): path
        for name in _BUILD_FILES
        for path in files_under(project / name)
    }
    files |= package_files() | _source_files("notebooks", notebooks_folder())
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, path in sorted(files.items()):
            entry = zipfile.ZipInfo(f"designlab-source/{name}")
            entry.create_system, entry.external_attr = 3, 0o100644 << 16
            archive.writestr(entry, path.read_bytes(), zipfile.ZIP_DEFLATED)
    return content.getvalue()


def files_under(path: Path, unless_holding: tuple[str, ...] = ()) -> Iterator[Path]:
    """A file itself, or all in a folder but what is hidden or cached, in order of name.

    unless_holding: a subfolder with one of these in it is left out.
    """
    if not path.is_dir():
        yield path
    for parent, folders, names in os.walk(path):
        folders[:] = sorted(
            name
            for name in folders
            if not name.startswith((".", "__pycache__"))
            and not any(Path(parent, name, sign).exists() for sign in unless_holding)
        )
        yield from (Path(parent, name) for name in sorted(names) if not name.startswith("."))
