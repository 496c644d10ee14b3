"""Playing a run to its end or to an interrupt, with a progress bar."""

from __future__ import annotations

import os
import sys
from contextlib import closing
from functools import cache
from time import perf_counter
from typing import Any, Protocol

from designlab.core.browser import IN_A_BROWSER
from designlab.core.engine import store
from designlab.core.names import capitalised
from designlab.core.slices import Slices
from designlab.experiments.run.trainer import Trainer

_SECONDS_BEFORE_A_BAR = 1.0


class Work(Protocol):
    """What `complete` runs. `kept` says what an interrupt has left."""

    unit: str

    @property
    def total(self) -> int: ...
    @property
    def done(self) -> int: ...
    @property
    def kept(self) -> str: ...
    def slices(self) -> Slices[None]: ...


def complete(run: Work, progress: bool) -> None:
    """Play a run to its end. If it is interrupted, it keeps the games that it has."""
    bar, shown, due = None, None, perf_counter() + _SECONDS_BEFORE_A_BAR
    is_whole = True
    try:
        with closing(run.slices()) as slices:
            for _ in slices:
                if progress and perf_counter() > due:
                    stage = getattr(run, "trainer", None) or run
                    if bar is None or stage is not shown:
                        _close(bar)
                        bar, shown = _bar(stage), stage
                    bar.desc = capitalised(getattr(run, "doing", "")) or bar.desc
                    bar.total = getattr(stage, "total", bar.total)
                    bar.update(stage.done - bar.n)
    except KeyboardInterrupt:
        is_whole = False
    finally:
        _close(bar)
    if not is_whole:
        print(run.kept, file=sys.stderr)


def _close(bar: Any) -> None:
    if bar is not None:
        # A notebook's bar that is closed short of its total stays on the page, in red.
        bar.total = bar.n
        bar.close()


def _bar(run: Work | Trainer) -> Any:
    from tqdm.auto import tqdm

    if IN_A_BROWSER:
        tqdm.monitor_interval = 0  # or it warns that it cannot start its thread
    _say_once_if_uncompiled()
    count: dict[str, Any] = {"total": 100, "bar_format": "{l_bar}{bar}| training bots, {elapsed}"}
    if not isinstance(run, Trainer):
        count = {"total": run.total, "unit": f" {run.unit}"}
    # With miniters fixed, tqdm's thread never draws. Binder's kernel would kill it if it did.
    return tqdm(initial=run.done, leave=False, miniters=0, **count)


@cache
def _say_once_if_uncompiled() -> None:
    if (store.__file__ or "").endswith(".py"):
        fix = "Install a C compiler, then install designlab again."
        if "DESIGNLAB_COMPILING" in os.environ:  # set by run.py
            fix = "When the terminal says that the engine is compiled, restart the kernel."
        if IN_A_BROWSER:
            fix = "Whoever made this site can speed it up with `designlab build-wasm`."
        print(f"designlab is not compiled, so games are many times slower. {fix}", file=sys.stderr)
