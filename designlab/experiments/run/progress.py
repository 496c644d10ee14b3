"""Blocking until an experiment is done, with a progress bar and a safe interrupt."""

from __future__ import annotations

import sys
from contextlib import closing
from functools import cache
from time import perf_counter
from typing import TYPE_CHECKING, Any, Protocol

from designlab.core.engine import store

if TYPE_CHECKING:
    from designlab.core.slices import Slices

_SECONDS_BEFORE_A_BAR = 1.0
_SECONDS_BETWEEN_DRAWS = 0.2


class Work(Protocol):
    total: int

    @property
    def done(self) -> int: ...

    def slices(self) -> Slices[None]: ...


def complete(work: Work, progress: bool) -> bool:
    """Do the work. False if it was interrupted, in which case it keeps what it has."""
    bar, due = None, perf_counter() + _SECONDS_BEFORE_A_BAR
    is_whole = True
    try:
        with closing(work.slices()) as slices:
            for _ in slices:
                if progress and perf_counter() > due:
                    bar = _bar(work) if bar is None else bar
                    bar.update(work.done - bar.n)
                    due = perf_counter() + _SECONDS_BETWEEN_DRAWS
    except KeyboardInterrupt:
        is_whole = False
    finally:
        if bar is not None:
            # A notebook's bar that is closed short of its total stays on the page, in red.
            bar.total = bar.n
            bar.close()
    if not is_whole:
        kept = f"Interrupted: {work.done:,} of {work.total:,} games were finished, and are kept."
        print(kept, file=sys.stderr)
    return is_whole


def _bar(work: Work) -> Any:
    from tqdm.auto import tqdm

    _say_once_if_uncompiled()
    # With miniters fixed, tqdm's thread never draws. Binder's kernel would kill it if it did.
    return tqdm(total=work.total, initial=work.done, unit=" games", leave=False, miniters=0)


@cache
def _say_once_if_uncompiled() -> None:
    if (store.__file__ or "").endswith(".py"):
        print(
            "designlab is not compiled, so games are many times slower. "
            "Install a C compiler, then install designlab again.",
            file=sys.stderr,
        )
