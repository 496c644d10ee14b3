"""A designer's notebooks as a folder that is ready to push, and that Binder can launch."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from urllib.parse import quote

from designlab.sharing.contents import INDEX, Contents, write_files
from designlab.sharing.links import Launcher
from designlab.sharing.own_source import project_folder, source_archive
from designlab.sharing.updating import BINDER_RECORD


def share(
    paths: Sequence[str],
    folder: Path,
    launcher: Launcher | None,
    *,
    run: bool = True,
    say: Callable[[str], object] = print,
) -> None:
    """Write the folder. If a notebook cannot be read or run, nothing is written."""
    contents = Contents(paths, folder)
    notebooks = contents.notebooks
    files = _binder_files(notebooks[0]) | contents.published("notebooks", run, say)
    files["README.md"] = _readme(folder.name, notebooks, launcher).encode()
    kept = write_files(folder, files, BINDER_RECORD, say)
    say(f"\nPush all of {folder} to a public git repository.")
    if launcher is None:
        say("For its launch links, run this again with --url and the repository's address.")
    else:
        say(f"\nIn JupyterLab:\n  {launcher.lab(notebooks[0])}")
        say(f"As a page with no code:\n  {launcher.page(notebooks[0])}")
        if len(notebooks) > 1 and "README.md" not in kept:
            say("README.md has the links to every notebook.")


def _binder_files(first_notebook: str) -> dict[str, bytes]:
    ours = project_folder() / "binder"
    files = {
        f"binder/{name}": (ours / name).read_text(encoding="utf-8")
        for name in ("environment.yml", "postBuild", "workspace.json")
    }
    opening = json.dumps(first_notebook)[1:-1]
    files["binder/workspace.json"] = files["binder/workspace.json"].replace(INDEX, opening)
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
