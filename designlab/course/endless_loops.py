"""Running a student's code so that an endless loop stops, and what it prints is kept short."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from dis import opmap
from io import StringIO
from types import FrameType
from typing import Any

MOST_LINES = 1_000_000
_MOST_PRINTED = 400
# `while True: pass`, on one line, jumps to itself and so never starts a new line.
_JUMP_TO_ITSELF = bytes([opmap["JUMP_BACKWARD"], 1])


class Endless(BaseException):
    """Not an Exception, so that neither the engine nor `except Exception` swallows it."""


class Printed(StringIO):
    """The start of what was printed."""

    def write(self, text: str) -> int:
        super().write(text[: max(0, _MOST_PRINTED - self.tell())])
        return len(text)


@contextmanager
def guarded(answer: object, printed: Printed) -> Iterator[None]:
    """Raise Endless after MOST_LINES lines of the student's own code.

    Counting lines, not seconds, gives the same verdict on a busy server as on an idle laptop.
    """
    is_code = callable(answer) and not str(getattr(answer, "__module__", "")).startswith(
        "designlab"
    )
    own = {"__main__", getattr(answer, "__module__", None) if is_code else "__main__"}
    lines = 0

    def count(frame: FrameType, event: str, argument: object) -> Any:
        nonlocal lines
        lines += 1
        if lines > MOST_LINES:
            raise Endless
        return count

    def enter(frame: FrameType, event: str, argument: object) -> Any:
        if frame.f_globals.get("__name__") not in own:
            return None
        frame.f_trace_opcodes = _JUMP_TO_ITSELF in frame.f_code.co_code
        return count

    before = sys.gettrace()
    with redirect_stdout(printed):
        sys.settrace(enter)
        try:
            yield
        finally:
            sys.settrace(before)
