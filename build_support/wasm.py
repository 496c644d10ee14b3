"""Compiles the engine for Pyodide. `designlab build-wasm` runs this, in the project's folder:

    python -m build_support.wasm PYODIDE_STDLIB_ZIP OUTPUT_ZIP

It needs the same version of Python as Pyodide's, the pinned mypy, and emcc on PATH.
"""

import ast
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from build_support.compiler import UNIX_FLAGS
from build_support.translate import translate_to_c

# What Pyodide asks of an extension. Pyodide was built by a newer emscripten than conda-forge has,
# so only tests show that the two agree.
_ABI = ["-fPIC", "-fwasm-exceptions", "-sSUPPORT_LONGJMP=wasm"]
# The C gets -O2, which plays faster than -O1. Told so itself, emcc would also run wasm-opt.
_OPTIMISE = ["-O1", "-Xclang", "-O2"]
_COMPILE = [*_ABI, *UNIX_FLAGS, *_OPTIMISE, "-g0", "-DNDEBUG", "-fvisibility=hidden", "-w"]
_LINK = ["-sSIDE_MODULE=2", "-sWASM_BIGINT"]
_SETTING = re.compile(r"^(?:#define (\w+) .*|/\* #undef (\w+) \*/)$", re.M)


def build(stdlib: Path, output: Path, scratch: Path) -> None:
    """Write a zip file of the extensions, each at its place in the package."""
    config = _pyodide_config(stdlib)
    if config["VERSION"] != sysconfig.get_python_version():
        sys.exit(f"Pyodide has Python {config['VERSION']}, so the build needs that version.")
    headers = _headers(config, scratch / "include")
    # mypyc lays integers out for the Python that runs it, and reads this when it is imported.
    sysconfig.get_config_vars()["SIZEOF_SIZE_T"] = config["SIZEOF_SIZE_T"]
    extensions = translate_to_c(scratch / "c")
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        binaries = list(pool.map(lambda each: _compiled(each, headers, scratch), extensions))
    with ZipFile(output, "w") as archive:
        for extension, binary in zip(extensions, binaries, strict=True):
            name = extension.name.replace(".", "/") + config["EXT_SUFFIX"]
            archive.writestr(ZipInfo(name), binary, ZIP_DEFLATED)


def _pyodide_config(stdlib: Path) -> dict[Any, Any]:
    with ZipFile(stdlib) as archive:
        (name,) = (name for name in archive.namelist() if name.startswith("_sysconfigdata"))
        tree = ast.parse(archive.read(name))
    table = next(node for node in ast.walk(tree) if isinstance(node, ast.Dict))
    return {
        key.value: value.value
        for key, value in zip(table.keys, table.values, strict=True)
        if isinstance(key, ast.Constant) and isinstance(value, ast.Constant)
    }


def _headers(config: dict[Any, Any], folder: Path) -> Path:
    """This Python's headers, with Pyodide's settings. No package index has Pyodide's own."""

    def setting(line: re.Match[str]) -> str:
        name = line[1] or line[2]
        if name not in config:
            return line[0]
        return f"#define {name} {config[name]}" if config[name] else f"/* #undef {name} */"

    shutil.copytree(sysconfig.get_path("include"), folder)
    settings = folder / "pyconfig.h"
    settings.write_text(_SETTING.sub(setting, settings.read_text("utf-8")), "utf-8")
    return folder


def _compiled(extension: Any, headers: Path, scratch: Path) -> bytes:
    binary = scratch / f"{extension.name}.so"
    module = extension.name.removesuffix(".__init__").rpartition(".")[2]
    includes = [f"-I{folder}" for folder in (headers, *extension.include_dirs)]
    command = ["emcc", *_COMPILE, *_LINK, f"-sEXPORTED_FUNCTIONS=_PyInit_{module}", *includes]
    subprocess.run([*command, *extension.sources, "-o", binary], check=True)
    return binary.read_bytes()


if __name__ == "__main__":
    with TemporaryDirectory(prefix="designlab-") as folder:
        build(Path(sys.argv[1]), Path(sys.argv[2]), Path(folder))
