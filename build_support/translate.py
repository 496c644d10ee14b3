"""Finds the modules that ask to be compiled, and has mypyc translate them to C."""

import ast
from pathlib import Path
from typing import Any

from build_support.docstrings import class_docstring_assignments, restore_docstrings
from build_support.hints import with_hints
from build_support.interrupts import surviving_interrupts

MARKER = "# mypyc: compiled"
LIBRARY = "designlab._engine"

# The same C must come out whatever else is installed, and whatever the project's own strict
# check would say of a module that is not being compiled.
MYPY_OPTIONS = [
    "--config-file=",
    "--no-site-packages",
    "--ignore-missing-imports",
    "--follow-imports=silent",
]


def marked_modules() -> dict[str, Path]:
    """The source file of each module whose first line is the marker, by the module's name."""
    return {
        ".".join(path.with_suffix("").parts).removesuffix(".__init__"): path
        for path in sorted(Path("designlab").rglob("*.py"))
        if path.read_text(encoding="utf-8").partition("\n")[0] == MARKER
    }


def translate_to_c(folder: Path) -> list[Any]:
    """Write the C into `folder`. Return the extensions: one library, and a loader a module."""
    from mypyc.build import mypycify

    folder.mkdir(parents=True)
    arguments = [*MYPY_OPTIONS, f"--cache-dir={folder / 'mypy'}"]
    paths = marked_modules()
    trees = {}
    for name, path in paths.items():
        source = path.read_text(encoding="utf-8")
        trees[name] = ast.parse(source, path)
        # mypyc reads the shadow in the file's place. Tracebacks keep the file's name and lines.
        shadow = folder / f"{name}.shadow"
        shadow.write_text(f"{source}\n{class_docstring_assignments(trees[name])}", encoding="utf-8")
        arguments += ["--shadow-file", path.as_posix(), str(shadow)]
    arguments += [path.as_posix() for path in paths.values()]
    extensions = mypycify(
        arguments, group_name=LIBRARY, target_dir=str(folder), opt_level="3", debug_level="0"
    )
    (c_file,) = map(Path, extensions[0].sources)
    documented = restore_docstrings(c_file.read_text("utf-8"), trees)
    c_file.write_text(with_hints(surviving_interrupts(documented)), encoding="utf-8")
    return extensions
