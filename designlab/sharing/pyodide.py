"""Pyodide, the Python that runs in a browser, and wheels for it. Each is fetched once and kept."""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from hashlib import sha256
from http.client import HTTPException
from pathlib import Path
from urllib.request import urlopen

from designlab.core.errors import DesignLabError, quoted
from designlab.disk import MEGABYTE, BadFile, read_bytes, write_whole

VERSION = "314.0.8"
PYTHON = "3.14"
PLATFORM = "pyemscripten_2026_0_wasm32"
# The CDN's copy of npm's package, so a download and a local copy have the same hashes.
URL = f"https://cdn.jsdelivr.net/npm/pyodide@{VERSION}/"
HASHES = {
    "pyodide-lock.json": "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "pyodide.js": "d4e1e0f06c29162eadf0c3f323c746884242b257d1faa94760442a4ac929e9a1",
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
}
# What designlab needs in a browser, but for IPython. These versions are the ones tested there.
REQUIREMENTS = (
    "anywidget==0.11.0",
    "cloudpickle==3.1.3",
    "comm==0.2.3",
    "icepool==2.1.3",
    "ipywidgets==8.1.9",
    "lazy-loader==0.6",
    "librt==0.17.0",
    "mypy_extensions==1.2.0",
    "numpy==2.6.0",
    "packaging==26.4",
    "psygnal==0.17.0",
    "tqdm==4.70.2",
    "traitlets==5.16.1",
    "typing_extensions==4.16.0",
)
_LARGEST_FILE = 20 * MEGABYTE
_PATIENCE = 30  # seconds of silence from a server
_LOCAL_COPY = f"set DESIGNLAB_PYODIDE to the unpacked folder of npm's pyodide@{VERSION}"


def runtime_folder() -> Path:
    """A folder with the files of HASHES: that named by DESIGNLAB_PYODIDE, or else a download."""
    if given := os.environ.get("DESIGNLAB_PYODIDE"):
        folder = Path(given).expanduser()
        if wrong := _lacking(folder):
            raise DesignLabError(
                f"DESIGNLAB_PYODIDE is {quoted(given)}, which does not hold the {wrong[0]} of "
                f"Pyodide {VERSION}. Unset it to have that downloaded, or {_LOCAL_COPY}."
            )
        return folder
    folder = cache("runtime")
    for name in _lacking(folder):
        write_whole(folder / name, _downloaded(name))
    return folder


def wheels(requirements: Iterable[str]) -> list[Path]:
    """The wheel for each `name==version`, without its dependencies, from the user's own index."""
    folder, wanted = cache("wheels"), list(requirements)
    if missing := [one for one in wanted if not _wheel(folder, one)]:
        # In a folder of their own at first, so that an interrupted download leaves no half.
        with tempfile.TemporaryDirectory(dir=folder) as arriving:
            _pip_download(missing, arriving)
            for path in Path(arriving).iterdir():
                path.replace(folder / path.name)
    return [_wheel(folder, one)[0] for one in wanted]


def cache(name: str) -> Path:
    """A folder for what is fetched or built for this version of Pyodide."""
    home = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    folder = Path(home, "designlab", f"pyodide-{VERSION}", name)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadFile(
            f"Downloads cannot be kept in {folder}: {error.strerror}. Set XDG_CACHE_HOME to a "
            "folder that you can write in."
        ) from None
    return folder


def _lacking(folder: Path) -> list[str]:
    return [
        name
        for name, expected in HASHES.items()
        if not (folder / name).is_file()
        or sha256(read_bytes(folder / name, _LARGEST_FILE)).hexdigest() != expected
    ]


def _downloaded(name: str) -> bytes:
    try:
        with urlopen(URL + name, timeout=_PATIENCE) as reply:
            content: bytes = reply.read(_LARGEST_FILE)
    except (OSError, HTTPException) as error:
        raise DesignLabError(
            f"Pyodide, the Python for browsers, could not be downloaded from {URL} ({error}). It "
            f"is needed once. Try again when you are online, or {_LOCAL_COPY}."
        ) from None
    if sha256(content).hexdigest() != HASHES[name]:
        raise DesignLabError(
            f"What came from {URL}{name} is not Pyodide's file, so it was not kept. A network that "
            f"wants you to sign in can cause that. Try again, or {_LOCAL_COPY}."
        )
    return content


def _wheel(folder: Path, requirement: str) -> list[Path]:
    name, version = requirement.lower().replace("-", "_").split("==")
    found = sorted(folder.glob("*.whl"))
    return [path for path in found if path.name.lower().startswith(f"{name}-{version}-")]


def _pip_download(requirements: list[str], folder: str) -> None:
    command = [
        *(sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check"),
        *("--no-input", "--no-deps", "--only-binary=:all:", "--implementation=cp"),
        *(f"--python-version={PYTHON}", f"--platform={PLATFORM}", f"--dest={folder}"),
    ]
    done = subprocess.run(
        command + requirements, capture_output=True, text=True, errors="replace", check=False
    )
    if done.returncode:
        said = done.stderr.strip().rpartition("\n")[2]
        raise DesignLabError(
            f"pip could not fetch the libraries for a browser ({said}). They are needed once. "
            "Check that pip is installed here and that you are online, and try again."
        )
