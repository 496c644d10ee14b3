"""The `designlab` command."""

import argparse
import importlib.util
import os
import runpy
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from designlab.core.errors import DesignLabError
from designlab.disk import checked_path
from designlab.sharing.links import launcher
from designlab.sharing.own_source import notebooks_folder, project_settings

DEFAULT_FOLDER = "designlab-notebooks"
SHARED_FOLDER = "designlab-share"
SITE_FOLDER = "designlab-site"
TOUR = "tour.ipynb"


def main(arguments: Sequence[str] | None = None) -> None:
    """Run the command line. Whatever follows `--` goes to JupyterLab unread."""
    words = list(sys.argv[1:] if arguments is None else arguments)
    split = words.index("--") if "--" in words and words[0] == "lab" else len(words)
    options = _parser().parse_args(words[:split])
    if options.command == "lab":
        _lab(options, words[split + 1 :])
        return
    try:
        if options.command == "share":
            _share(options)
        else:
            _build_wasm()
    except DesignLabError as error:
        sys.exit(f"designlab: {error}")
    except OSError as error:
        place = error.filename or getattr(options, "to", "the disk")
        sys.exit(f"designlab: cannot use {place}: {_cause(error)}.")


def _require(module: str, name: str, requirement: str = "") -> None:
    if importlib.util.find_spec(module) is None:
        sys.exit(
            f"designlab: {name} is not installed for this Python. Install it with:\n"
            f'  "{sys.executable}" -m pip install {requirement or module}'
        )


def _share(options: argparse.Namespace) -> None:
    if bool(options.paths) == options.course:
        sys.exit("designlab: name the notebooks to share, or give --course, but not both.")
    if options.site and (options.url or options.ref):
        sys.exit("designlab: --url and --ref are for Binder's links. Leave them out with --site.")
    links = None if options.url is None else launcher(options.url, options.ref)
    # The bundled notebooks come with their outputs.
    paths, run = options.paths or [str(notebooks_folder())], not (options.no_run or options.course)
    _require("nbclient", "nbclient, which runs notebooks,")
    if run:
        _require("ipykernel", "Jupyter's Python kernel")
    if options.to is None:
        options.to = SITE_FOLDER if options.site else SHARED_FOLDER
    folder, say = checked_path(options.to).resolve(), partial(print, flush=True)
    if options.site:
        pins = project_settings()["project"]["optional-dependencies"]["site"]
        for module in ("jupyterlite_core", "jupyter_server"):
            _require(module, "JupyterLite's builder", " ".join(f'"{pin}"' for pin in pins))
        from designlab.sharing.lite.site import share_site

        share_site(paths, folder, run=run, say=say)
    else:
        from designlab.sharing.repository import share

        share(paths, folder, links, run=run, say=say)


def _build_wasm() -> None:
    from designlab.sharing.wasm_engine import build_engine

    build_engine(partial(print, flush=True))


def _lab(options: argparse.Namespace, passed_on: list[str]) -> None:
    _require("jupyterlab", "JupyterLab")
    folder = Path(os.path.expanduser(options.folder)).absolute()  # noqa: PTH111 (never raises)
    try:
        differing = _copy_notebooks(notebooks_folder(), folder)
    except OSError as error:
        sys.exit(
            f"designlab: cannot copy the notebooks to {folder}: {_cause(error)}. "
            "Name another folder, as in: designlab lab my-notebooks"
        )
    print(f"Your notebooks are in {folder}")
    for path in differing:
        print(f"Kept your {path.relative_to(folder)}. Rename it to get a fresh copy next time.")
    sys.stdout.flush()
    _start_jupyterlab(folder, _lab_arguments(options) + passed_on)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="designlab", description="Jupyter widgets for board-game designers."
    )
    commands = parser.add_subparsers(dest="command", required=True)
    lab = commands.add_parser(
        "lab",
        help="copy the notebooks to a folder and open the tour in JupyterLab",
        description="Copy the notebooks to FOLDER, never over a file, and open the tour.",
        epilog="Options after -- go to JupyterLab, as in: designlab lab -- --browser=firefox",
    )
    lab.add_argument(
        "folder", metavar="FOLDER", nargs="?", default=DEFAULT_FOLDER, help="default: %(default)s"
    )
    lab.add_argument("--port", type=int, help="the port to serve on")
    lab.add_argument("--no-browser", action="store_true", help="only print the address")
    share = commands.add_parser(
        "share",
        help="make your notebooks into a static site, or a folder that Binder can launch",
        description="Run your notebooks, and write a folder that is ready to push and to launch "
        "on Binder, or with --site to serve from any static host. "
        "Your own files are never changed.",
    )
    share.add_argument(
        "paths", metavar="PATH", nargs="*", help="notebooks and the files they need, or a folder"
    )
    share.add_argument("--course", action="store_true", help="share the course and the tour")
    share.add_argument("--site", action="store_true", help="write a site that runs in the browser")
    share.add_argument("--to", metavar="FOLDER", help=f"default: {SHARED_FOLDER} or {SITE_FOLDER}")
    share.add_argument("--url", help="the repository that you will push to, for the launch links")
    share.add_argument("--ref", help="its branch or tag, if not the default branch")
    share.add_argument("--no-run", action="store_true", help="keep the outputs as they were saved")
    commands.add_parser(
        "build-wasm",
        help="compile the engine for browsers, for faster pages and sites",
        description="Compile the engine to WebAssembly, with tools that micromamba fetches from "
        "conda-forge. It is needed once for each version of designlab.",
    )
    return parser


def _copy_notebooks(source: Path, folder: Path) -> list[Path]:
    """Copy what `folder` lacks. Return the files that were there and differ from ours."""
    differing = []
    folder.mkdir(parents=True, exist_ok=True)
    for original in sorted(source.iterdir()):
        if original.name.startswith((".", "__pycache__")):
            continue
        target = folder / original.name
        if original.is_dir() and (target.is_dir() or not os.path.lexists(target)):
            differing += _copy_notebooks(original, target)
        elif not os.path.lexists(target):
            _write_new(target, original.read_bytes())
        elif not (original.is_file() and _holds(target, original.read_bytes())):
            differing.append(target)
    return differing


def _holds(path: Path, content: bytes) -> bool:
    return path.is_file() and path.stat().st_size == len(content) and path.read_bytes() == content


def _write_new(target: Path, content: bytes) -> None:
    file = target.open("xb")
    try:
        with file:
            file.write(content)
    except OSError:
        target.unlink()  # or half a notebook would be kept as the user's own from now on
        raise


def _cause(error: OSError) -> str:
    if isinstance(error, FileExistsError | NotADirectoryError):
        return "a file is in the way"
    return (error.strerror or str(error)).lower()


def _lab_arguments(options: argparse.Namespace) -> list[str]:
    arguments = [f"--LabApp.default_url=/lab/tree/{TOUR}"]
    if options.port is not None:
        arguments.append(f"--port={options.port}")
    if options.no_browser:
        arguments.append("--no-browser")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        arguments.append("--allow-root")  # in a container, root is often the only user
    return arguments


def _start_jupyterlab(folder: Path, arguments: list[str]) -> None:
    # The kernel must be this Python's, even if the user has another one named "python3".
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")
    sys.argv = ["jupyter-lab", f"--ServerApp.root_dir={folder}", *arguments]
    runpy.run_module("jupyterlab", run_name="__main__")
