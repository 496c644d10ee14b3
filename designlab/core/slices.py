"""Long work as a generator that pauses every few milliseconds.

A widget can then share the kernel's time without a thread, and Ctrl-C is heard.
"""

import gc
from collections.abc import Generator
from typing import TypeVar

_Result = TypeVar("_Result")
Slices = Generator[None, None, _Result]
# Past this many new objects, `uncollected` looks for garbage among them after all.
_MOST_UNCOLLECTED = 100_000


def finished(work: Generator[object, None, _Result]) -> _Result:
    """Do the work without a pause."""
    while True:
        try:
            next(work)
        except StopIteration as done:
            result: _Result = done.value
            return result


def uncollected(work: Slices[_Result]) -> Slices[_Result]:
    """The same work, with the garbage collector off during each slice and as it was at each pause.

    It is for work that builds many objects and then drops them all. If they outlive a few
    collections, Python takes them for lasting ones, and starts to search all of its memory.
    """
    try:
        while True:
            was_on = gc.isenabled()
            try:
                if was_on:
                    gc.disable()
                    if gc.get_count()[0] > _MOST_UNCOLLECTED:
                        gc.collect(0)
                next(work)
            except StopIteration as done:
                result: _Result = done.value
                return result
            finally:
                if was_on:
                    gc.enable()
            yield
    finally:
        work.close()


def heed_interrupt() -> None:
    """Let Ctrl-C through. Compiled loops ignore it until they call uncompiled code like this."""
