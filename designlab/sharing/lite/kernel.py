"""The site's Python: Pyodide with every package beside it, so that nothing needs installing."""

from __future__ import annotations

import io
import json
import re
from collections.abc import Mapping
from hashlib import sha256
from importlib import resources
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from designlab.sharing import pyodide
from designlab.sharing.own_source import project_folder, project_settings

# Jupyter's side of the kernel. Its version goes with Pyodide's, and with jupyterlite-core's.
KERNEL = "jupyterlite-pyodide-kernel==0.8.8"
_BESIDES_DESIGNLAB = (
    "asttokens==3.0.2",
    "executing==2.3.0",
    "ipython==9.19.1",
    "ipython-pygments-lexers==1.2.0",
    "jedi==0.20.2",
    "matplotlib-inline==0.2.2",
    "micropip==0.11.1",
    "parso==0.8.8",
    "prompt_toolkit==3.0.53",
    "pure-eval==0.2.4",
    "pygments==2.21.1",
    "python-calamine==0.12.0",
    "stack-data==0.6.3",
    "wcwidth==0.9.6",
)
_OWN_WHEEL = re.compile(r".*/((?:ipykernel|piplite|pyodide_kernel|widgetsnbextension-4).*\.whl)")
_FOLDER = "static/pyodide"
_LOCK = "pyodide-lock.json"
_STARTUP = "designlab/sharing/lite/startup.py"


class SiteKernel:
    """Fetches what it needs. `package` is designlab's own files."""

    def __init__(self, package: Mapping[str, bytes]) -> None:
        self._runtime = pyodide.runtime_folder()
        kernel, *libraries = pyodide.wheels([KERNEL, *pyodide.REQUIREMENTS, *_BESIDES_DESIGNLAB])
        self._wheels = {path.name: path.read_bytes() for path in libraries}
        with ZipFile(kernel) as archive:
            for found in filter(None, map(_OWN_WHEEL.fullmatch, archive.namelist())):
                self._wheels[found[1]] = archive.read(found[0])
        self._wheels |= _own_wheel(package)
        self._packages = {
            (entry := _lock_entry(name, wheel))["name"]: entry
            for name, wheel in self._wheels.items()
        }

    @property
    def modules(self) -> set[str]:
        """What can be imported, besides the standard library."""
        return {name for entry in self._packages.values() for name in entry["imports"]}

    def files(self) -> dict[str, bytes]:
        """By their paths in the site."""
        files = {name: (self._runtime / name).read_bytes() for name in pyodide.HASHES}
        lock = {"info": json.loads(files[_LOCK])["info"], "packages": self._packages}
        files |= self._wheels | {_LOCK: json.dumps(lock, indent=1).encode()}
        return {f"{_FOLDER}/{name}": content for name, content in files.items()}

    def settings(self) -> dict[str, Any]:
        # All load at the start. Pyodide sees only a cell's imports, not those of a module.
        options = {
            "packages": list(self._packages),
            "env": {"PYTHONSTARTUP": f"/lib/python{pyodide.PYTHON}/site-packages/{_STARTUP}"},
        }
        return {"pyodideUrl": f"./{_FOLDER}/pyodide.mjs", "loadPyodideOptions": options}


def script(name: str) -> str:
    return (resources.files(__package__) / name).read_text(encoding="utf-8")


def _own_wheel(package: Mapping[str, bytes]) -> dict[str, bytes]:
    version, tag = project_settings()["project"]["version"], f"py3-none-{pyodide.PLATFORM}"
    info = f"designlab-{version}.dist-info"
    texts = {
        # One expression, since it runs among the notebook's own names.
        _STARTUP: f"__import__('pyodide.code').code.run_js({script('stop_kernel.js')!r})"
        "(get_ipython(), __import__('pyodide_js'))\n",
        f"{info}/METADATA": f"Metadata-Version: 2.1\nName: designlab\nVersion: {version}\n",
        f"{info}/WHEEL": f"Wheel-Version: 1.0\nRoot-Is-Purelib: false\nTag: {tag}\n",
        f"{info}/RECORD": "",
        f"{info}/LICENSE": (project_folder() / "LICENSE").read_text(encoding="utf-8"),
    }
    files = {**package, **{name: text.encode() for name, text in texts.items()}}
    content = io.BytesIO()
    with ZipFile(content, "w") as archive:
        for name, data in files.items():
            archive.writestr(ZipInfo(name), data, ZIP_DEFLATED)
    return {f"designlab-{version}-{tag}.whl": content.getvalue()}


def _lock_entry(file_name: str, wheel: bytes) -> dict[str, Any]:
    name, version, *_ = file_name.split("-")
    with ZipFile(io.BytesIO(wheel)) as archive:
        tops = {path.partition("/")[0].removesuffix(".py") for path in archive.namelist()}
    return {
        "name": name.lower().replace("_", "-"),
        "version": version,
        "file_name": file_name,
        "sha256": sha256(wheel).hexdigest(),
        "imports": sorted(filter(str.isidentifier, tops)),
        "depends": [],
        "install_dir": "site",
        "package_type": "package",
    }
