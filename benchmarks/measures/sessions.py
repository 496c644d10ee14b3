"""What a long session in a notebook costs the kernel."""

import gc
import io
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from statistics import median
from time import process_time
from typing import Any

from harness import Measure, Side

import designlab as dl

# As the last line, the Table also stays in IPython's `Out`.
CELL = "table = dl.Table(match)\ntable"


@contextmanager
def notebook() -> Iterator[Any]:
    """A shell in which `match` is a game of chess."""
    from IPython.core.interactiveshell import InteractiveShell
    from traitlets.config import Config

    shell = InteractiveShell.instance(config=Config({"HistoryManager": {"enabled": False}}))
    shell.push({"dl": dl, "match": dl.Match(dl.games.chess())})
    try:
        with redirect_stdout(io.StringIO()):
            yield shell
    finally:
        shell.user_ns["table"].close()
        InteractiveShell.clear_instance()


def run_cell(shell: Any, times: int) -> None:
    for _ in range(times):
        shell.run_cell(CELL, store_history=True, cell_id="cell").raise_error()
    gc.collect()


def move_after(runs: int) -> Side:
    def sample(_seed: int) -> float:
        with notebook() as shell:
            run_cell(shell, runs)
            match, times = shell.user_ns["match"], []
            for action in match.state.actions():
                started = process_time()
                match.play(action)
                times.append(process_time() - started)
                match.back()
        return 1000 * median(times)

    return lambda: sample


MEASURES = [
    Measure(
        "reruns",
        "A move, after the cell that shows its match has run many times",
        "ms",
        {"200 runs": move_after(200), "1 run": move_after(1)},
        at_most=1.2,
        rounds=3,
        warm_up=False,
    ),
]
