"""The files inside a page: Pyodide, the libraries and designlab, as one compressed archive."""

from __future__ import annotations

import gzip
import json
import re
import sysconfig
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile

from designlab.sharing import pyodide
from designlab.sharing.own_source import project_folder
from designlab.sharing.wasm_engine import browser_files

_RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
# Tests, tools, headers and the extensions for Jupyter.
_UNUSED = re.compile(
    r"(^|/)(tests?|testing|f2py|_pyinstaller|include|nbextension)/"
    r"|\.(data|dist-info)/|_tests?\.|\.(a|c|h|pxd|pyi|map)$"
)
# The page is the Table's host, so of the widget libraries it needs only the base class. The rest
# would take over a second to import, and IPython would add 3 MB.
_LEFT_OUT = ("anywidget", "packaging", "psygnal")
_STAND_INS = {
    "IPython/__init__.py": b"from IPython.core.getipython import get_ipython",
    "IPython/core/getipython.py": b"def get_ipython(): pass",
    "anywidget.py": b"from ipywidgets import DOMWidget as AnyWidget",
    "ipywidgets/widgets/__init__.py": b"",
    "ipywidgets/__init__.py": b"""
from .widgets.domwidget import DOMWidget, Layout
class Output: pass""",
}
_RUNTIME_LICENCES = f"""Pyodide {pyodide.VERSION}, unchanged

Its source, at https://github.com/pyodide/pyodide, is subject to the terms of the Mozilla Public
License, v. 2.0: https://mozilla.org/MPL/2.0/

It holds Python {pyodide.PYTHON} and the libraries that it is built with. Copyright (c) 2001 Python
Software Foundation; All Rights Reserved: https://docs.python.org/{pyodide.PYTHON}/license.html

It holds Emscripten's runtime, copyright (c) the Emscripten authors, and the Table holds Preact,
copyright (c) 2015-present Jason Miller. Both are under the MIT License, whose terms are those
of designlab's above."""


class PageFiles(NamedTuple):
    """remark: a sentence for the designer on which engine it holds."""

    archive: bytes
    licences: str
    is_compiled: bool
    remark: str


def page_files(gathered: bytes) -> PageFiles:
    """The archive is a line of JSON with each file's name and size, and then their contents."""
    runtime = pyodide.runtime_folder()
    wheels = pyodide.wheels(one for one in pyodide.REQUIREMENTS if not one.startswith(_LEFT_OUT))
    packages, is_compiled, remark = browser_files()
    licences = [f"designlab\n\n{(project_folder() / 'LICENSE').read_text('utf-8')}"]
    licences += [_RUNTIME_LICENCES, *_pythons_licence()]
    for wheel in wheels:
        with ZipFile(wheel) as archive:
            for name in archive.namelist():
                if re.search(r"\.dist-info/.*(LICEN[CS]E|COPYING)[^/]*$", name):
                    text = archive.read(name).decode(errors="replace")
                    licences.append(f"{name.replace('.dist-info', '')}\n\n{text}")
                elif not name.endswith("/") and not _UNUSED.search(name):
                    packages[name] = archive.read(name)
    files = {name: (runtime / name).read_bytes() for name in _RUNTIME} | {"game": gathered}
    lock = json.loads((runtime / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    files["lock"] = json.dumps(lock).encode()
    # Playtests tell a library from the designer's own code by this folder's name.
    files |= {f"site-packages/{name}": content for name, content in (packages | _STAND_INS).items()}
    index = json.dumps([(name, len(content)) for name, content in files.items()])
    whole = b"".join([index.encode(), b"\n", *files.values()])
    packed = gzip.compress(whole, 6, mtime=0)
    return PageFiles(packed, f"\n\n{'-' * 40}\n".join(licences), is_compiled, remark)


def _pythons_licence() -> Iterator[str]:
    """npm's Pyodide comes without it, and the Python that is running has the same terms."""
    for folder in (sysconfig.get_path("stdlib"), sysconfig.get_config_var("installed_base")):
        if (path := Path(folder, "LICENSE.txt")).is_file():
            yield f"Python\n\n{path.read_text('utf-8', 'replace')}"
            return
