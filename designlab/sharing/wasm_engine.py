"""designlab's own files for a browser, and the build of its engine for WebAssembly."""

from __future__ import annotations

import io
import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile

from designlab.core.errors import DesignLabError
from designlab.disk import BadFile, write_whole
from designlab.sharing import pyodide
from designlab.sharing.own_source import (
    package_files,
    project_folder,
    project_settings,
    source_archive,
)

_TOOLS = ("emscripten=4.0.9", f"python={pyodide.PYTHON}", "pip")
_MARKER = b"# mypyc: compiled"
_IMPORTED = re.compile(rb"^\s*from (designlab[\w.]*) import", re.M)
_PLAIN = (
    "The engine is plain Python here, so bots and playtests are 10 to 20 times slower. For the "
    "compiled one, run `designlab build-wasm` once, and then do this again."
)


class BrowserFiles(NamedTuple):
    """files: by their paths in site-packages. remark: a sentence on which engine they hold."""

    files: dict[str, bytes]
    is_compiled: bool
    remark: str


def browser_files() -> BrowserFiles:
    """The package, with the compiled engine if one was built from this very source."""
    files = _own_files()
    built = _build_of(files)
    if not built.is_file():
        return BrowserFiles(files, False, _PLAIN)
    try:
        with ZipFile(built) as archive:
            files |= {name: archive.read(name) for name in archive.namelist()}
    except BadZipFile:
        raise BadFile(f"{built} is damaged. Delete it, and run `designlab build-wasm`.") from None
    return BrowserFiles(files, True, "The engine is compiled for the browser.")


def build_engine(say: Callable[[str], object] = print) -> None:
    """Compile the engine, unless this source has been compiled, and keep the result."""
    built = _build_of(_own_files())
    if not built.is_file():
        programs = _tools(say) / "bin"
        stdlib = pyodide.runtime_folder().absolute() / "python_stdlib.zip"
        say("Compiling the engine. This takes a few minutes.")
        with tempfile.TemporaryDirectory() as scratch:
            ZipFile(io.BytesIO(source_archive())).extractall(scratch)
            (project,) = Path(scratch).iterdir()
            output = Path(scratch, "engine.zip")
            command = [programs / "python", "-Es", "-m", "build_support.wasm", stdlib, output]
            _run("The engine did not compile", command, project, programs)
            write_whole(built, output.read_bytes())
    say(f"The engine for browsers is {built}. Pages and sites made from now on will have it.")


def _own_files() -> dict[str, bytes]:
    return {name: path.read_bytes() for name, path in package_files().items()}


def _build_of(files: dict[str, bytes]) -> Path:
    """Where the build of this source is kept."""
    compiled = [name for name, content in files.items() if content.startswith(_MARKER)]
    # The compiler also takes types and constants from the modules that these import.
    imported = [
        module.decode().replace(".", "/") + ".py"
        for name in compiled
        for module in _IMPORTED.findall(files[name])
    ]
    source = [(name, files.get(name)) for name in sorted({*compiled, *imported})]
    scripts = [path.read_bytes() for path in sorted(project_folder().glob("build_support/*.py"))]
    return pyodide.cache("engines") / f"{_digest(source, scripts, _TOOLS, _requirements())}.zip"


def _requirements() -> list[str]:
    return list(project_settings()["build-system"]["requires"])


def _digest(*inputs: object) -> str:
    return sha256(repr(inputs).encode()).hexdigest()[:16]


def _tools(say: Callable[[str], object]) -> Path:
    """An environment with emscripten, Pyodide's version of Python, and mypyc."""
    folder = pyodide.cache("tools") / _digest(_TOOLS, _requirements())
    finished = folder / "finished"
    if finished.exists():
        return folder
    if shutil.which("micromamba") is None:
        raise DesignLabError(
            "The compiler comes from conda-forge, through micromamba, which is not on your PATH. "
            "Install it (https://mamba.readthedocs.io), and run this again."
        )
    say(f"Installing the compiler, about 2 GB, in {folder}")
    shutil.rmtree(folder, ignore_errors=True)
    create = [
        "micromamba",
        "create",
        "--yes",
        "--quiet",
        "--override-channels",
        "-c",
        "conda-forge",
    ]
    pip = ["-I", "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    failure, programs = "The compiler could not be installed", folder / "bin"
    _run(failure, [*create, "--prefix", folder, *_TOOLS], folder.parent, programs)
    _run(failure, [programs / "python", *pip, *_requirements()], folder, programs)
    finished.touch()
    return folder


def _run(failure: str, command: Sequence[object], folder: Path, programs: Path) -> None:
    path = os.pathsep.join([str(programs), os.environ.get("PATH", os.defpath)])
    environment = {**os.environ, "PATH": path}
    if subprocess.run(list(map(str, command)), cwd=folder, env=environment, check=False).returncode:
        raise DesignLabError(
            f"{failure}, for the reason above. Pages and sites still work, with the plain engine."
        )
