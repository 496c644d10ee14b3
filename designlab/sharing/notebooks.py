"""Notebooks as they are best published: small, and readable with no kernel.

A saved widget shows "model not found" once its kernel is gone, and its state may hold secrets. So
the widgets are taken out, which leaves the picture that each of them carries.
"""

from __future__ import annotations

import json
import os
import re
import shutil
import tempfile
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from traitlets.config import Config

from designlab.disk import MEGABYTE, BadFile, read_text, write_whole

LARGEST_NOTEBOOK = 100 * MEGABYTE
LARGEST_OUTPUT = MEGABYTE // 2
LONGEST_PRINT = 20_000
SECONDS_A_CELL = 1800
_LONGEST_SOCKET_FOLDER = 85
_WIDGET = "application/vnd.jupyter.widget"
_BAR = re.compile(r"\d%\|.*\||\[\d+:\d\d.*\]\s*$")
_METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}
_LEFT_OUT = "[Left out to keep the notebook small. Run the cell to see it.]"


def publish(path: Path, root: Path, *, run: bool = True, keep_warnings: bool = True) -> list[str]:
    """Run the notebook and replace it. If a cell fails, raise and leave the file as it was.

    It runs in a copy of the folder `root`, which holds it, so the files it writes are thrown away.
    Return a line for each error that the new notebook shows.
    """
    name = path.relative_to(root).as_posix()
    notebook = _read(path, name)
    if run:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            copy = shutil.copytree(root, Path(scratch, "notebooks"))
            _run(notebook, name, (copy / name).parent, _transport(scratch))
    notebook.metadata.pop("widgets", None)
    notebook.metadata.update(_METADATA)
    for cell in notebook.cells:
        cell.metadata.pop("execution", None)
        if cell.cell_type == "code":
            kept = [each for each in cell.outputs if keep_warnings or each.get("name") != "stderr"]
            cell.outputs = [_still(output) for output in kept if not _is_progress_bar(output)]
    write_whole(path, nbformat.writes(notebook) + "\n")  # type: ignore[no-untyped-call]
    return [
        _fault(name, index, f"{error.ename}: {error.evalue}")
        for index, cell in enumerate(notebook.cells)
        for error in _errors(cell)
    ]


def _errors(cell: Any) -> list[Any]:
    return [output for output in cell.get("outputs", ()) if output.output_type == "error"]


def _fault(name: str, index: int | None, cause: str) -> str:
    where = "" if index is None else f", cell {index + 1}"
    return f"{name}{where}: {cause.rstrip('.')}."


def _read(path: Path, name: str) -> Any:
    text = read_text(path, LARGEST_NOTEBOOK)
    try:
        faults: dict[str, Exception] = {}
        notebook = nbformat.reads(text, 4, capture_validation_error=faults)  # type: ignore[no-untyped-call]
        for fault in faults.values():
            raise fault
    except Exception as error:  # nbformat raises whatever a damaged file leads it into
        cause = str(error).partition("\n")[0][:120]
        raise BadFile(
            f"{name} cannot be read as a notebook ({cause}). Open it in Jupyter and save it again."
        ) from None
    return notebook


def _transport(scratch: str) -> Config:
    """Sockets in a private folder, where they fit. Over TCP, the kernel prints a warning."""
    if os.name == "nt" or len(os.fsencode(scratch)) > _LONGEST_SOCKET_FOLDER:
        return Config()
    return Config({"KernelManager": {"transport": "ipc", "ip": f"{scratch}/.kernel"}})


def _run(notebook: Any, name: str, folder: Path, config: Config) -> None:
    # The kernel must be this Python's, even if the user has another one named "python3".
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")
    started: list[int] = []
    faults: list[str] = []
    saved = [{error.ename for error in _errors(cell)} for cell in notebook.cells]

    def note_error(cell: Any, cell_index: int, execute_reply: Any) -> None:
        # The tag alone shows no purpose: lessons have it on every cell, to pass a student's slip.
        error = execute_reply["content"]
        is_tagged = "raises-exception" in cell.metadata.get("tags", ())
        if is_tagged and error.get("ename") not in saved[cell_index]:
            faults.append(_fault(name, cell_index, f"{error.get('ename')}: {error.get('evalue')}"))

    try:
        NotebookClient(
            notebook,
            config=config,
            kernel_name="python3",
            timeout=SECONDS_A_CELL,
            startup_timeout=300,
            record_timing=False,
            store_widget_state=False,
            coalesce_streams=True,
            resources={"metadata": {"path": str(folder)}},
            on_cell_execute=lambda cell, cell_index: started.append(cell_index),
            on_cell_error=note_error,
        ).execute()
    except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
        cause = "its kernel died"
        if isinstance(error, CellExecutionError):
            cause = f"{error.ename}: {error.evalue}"
        elif isinstance(error, CellTimeoutError):
            cause = f"it ran for over {SECONDS_A_CELL // 60} minutes"
        faults.append(_fault(name, started[-1] if started else None, cause))
        raise CellFailed("\n".join(faults)) from error
    if faults:
        raise CellFailed("\n".join(faults))


class CellFailed(BadFile):
    """A notebook has a cell that fails, and not on purpose."""


def _is_progress_bar(output: Any) -> bool:
    """All that tqdm's widget would leave is a line such as "81%|####| 242/300 [00:00<?]"."""
    data = output.get("data", {})
    is_bare_widget = data.keys() == {f"{_WIDGET}-view+json", "text/plain"}
    return is_bare_widget and _BAR.search(data["text/plain"]) is not None


def _still(output: Any) -> Any:
    if output.output_type == "stream" and len(output.text) > LONGEST_PRINT:
        half = LONGEST_PRINT // 2 - len(_LEFT_OUT)
        output.text = f"{output.text[:half]}\n{_LEFT_OUT}\n{output.text[-half:]}"
    elif "data" in output:
        data = {kind: value for kind, value in output.data.items() if not kind.startswith(_WIDGET)}
        is_small = len(json.dumps(data)) <= LARGEST_OUTPUT
        output.data = data if is_small else {"text/plain": _LEFT_OUT}
        output.metadata.pop(f"{_WIDGET}-view+json", None)
    return output
