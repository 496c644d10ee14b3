"""Long work in a widget: done in slices on the kernel's event loop, so that clicks get through."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Generator
from time import monotonic, sleep
from typing import Any, Generic, Literal, TypeVar

from designlab.ui.base.controller import LOCK, Controller, notice_of

_Result = TypeVar("_Result")
Status = Literal["ready", "running", "done", "stopped", "failed"]

_SLICE_SECONDS = 0.02
_PAUSE_SECONDS = 0.005
# An event loop holds its tasks only weakly.
_TASKS: set[asyncio.Task[None]] = set()


class BackgroundWork(Generic[_Result]):
    """Runs a generator that yields every few milliseconds and returns its result.

    Keep it, then start it. The widget is redrawn every `redraw_every` seconds and at the end, so
    its parts need only read `status`, `progress` and `result`. An exception shows as the widget's
    notice. Closing the widget stops it.

    on_done: gets the result, unless the work was stopped or failed.
    on_progress: called before each redraw, the last one included.
    status: "ready", "running", "done", "stopped" or "failed".
    progress: the last thing yielded that was not None.
    """

    def __init__(
        self,
        controller: Controller,
        slices: Generator[Any, None, _Result],
        on_done: Callable[[_Result], object] = lambda _result: None,
        *,
        on_progress: Callable[[], object] = lambda: None,
        redraw_every: float = 0.25,
    ) -> None:
        self.status: Status = "ready"
        self.progress: Any = None
        self.result: _Result | None = None
        self.error: Exception | None = None
        self._controller = controller
        self._slices = slices
        self._on_done = on_done
        self._on_progress = on_progress
        self._redraw_every = redraw_every
        self._redrawn = monotonic()
        self._in_slice = False

    @property
    def running(self) -> bool:
        return self.status == "running"

    def start(self) -> None:
        """Go on in the background. With no event loop, as in a script, do it all now."""
        if not self._begin():
            return
        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:
            loop = None
        if loop is None:
            self.wait()
        else:
            task = loop.create_task(self._run())
            _TASKS.add(task)
            task.add_done_callback(_TASKS.discard)

    def wait(self) -> _Result | None:
        """Do what is left without a pause. None if the work was stopped or failed."""
        self._begin()
        try:
            self._advance()
            while self.running:
                sleep(_PAUSE_SECONDS / 10)  # or a click on another thread may never get the lock
                self._advance()
        finally:
            self.stop()
        return self.result

    def stop(self) -> None:
        """End it between two slices. The generator is closed, so its `finally` blocks run."""
        with LOCK:
            if self.running:
                self._end("stopped")

    def _begin(self) -> bool:
        with LOCK:
            if self.status != "ready":
                return False
            self.status = "running"
            self._controller.widget.observe(self._on_comm, "comm")
            return True

    def _on_comm(self, change: Any) -> None:
        if change.new is None:
            self.stop()

    async def _run(self) -> None:
        try:
            while self.running:
                await asyncio.sleep(_PAUSE_SECONDS)
                self._controller.widget._close_if_cut_off()
                self._advance()
        except KeyboardInterrupt:  # raised from a task, it would stop the kernel's own loop
            pass
        finally:
            self.stop()

    def _advance(self) -> None:
        with LOCK:
            try:
                self._slice()
            except StopIteration as done:
                if self.running:
                    self.result = done.value
                    self._end("done")
            except Exception as error:  # raised from here, it would show nowhere
                self.error = error
                self._end("failed")

    def _slice(self) -> None:
        deadline = monotonic() + _SLICE_SECONDS
        self._in_slice = True
        try:
            while self.running:
                if (progress := next(self._slices)) is not None:
                    self.progress = progress
                if monotonic() >= deadline:
                    break
        finally:
            self._in_slice = False
        if not self.running:
            self._slices.close()
        elif monotonic() - self._redrawn >= self._redraw_every:
            with self._controller.one_change():
                self._on_progress()
            self._redrawn = monotonic()

    def _end(self, status: Status) -> None:
        controller = self._controller
        if self.running:
            controller.widget.unobserve(self._on_comm, "comm")
        self.status = status
        try:
            with controller.one_change():
                if not self._in_slice:
                    self._slices.close()
                self._on_progress()
                if status == "done":
                    self._on_done(self.result)  # type: ignore[arg-type]
        except Exception as error:
            self.status, self.error = "failed", self.error or error
        if self.error is not None:
            controller.notice = notice_of(self.error)
            controller.refresh()
