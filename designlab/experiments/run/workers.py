"""Where games are played: in worker processes of our own, or on the designer's executor."""

from __future__ import annotations

import os
import signal
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor, CancelledError, Future
from contextlib import suppress
from functools import lru_cache
from time import perf_counter
from typing import Any, NamedTuple, TypeVar

from designlab.bots.play_game import ACTIONS_BETWEEN_INTERRUPTS
from designlab.core.browser import IN_A_BROWSER
from designlab.core.errors import DesignLabError, quoted, warn
from designlab.experiments.results.rows import Row
from designlab.experiments.run.plan import Plan, Tasks
from designlab.experiments.run.snapshot import LoadedSnapshot, Snapshot

MOST_WORKERS = 1024
_SECONDS_BETWEEN_POLLS = 1.0
# Long enough for a Dask worker to be started again.
_SECONDS_WITH_NO_WORKER = 10.0
_SECONDS_OF_SILENCE = 60.0
_CLUSTER_LOST = "the Dask cluster is closed or out of reach"
_Result = TypeVar("_Result")


class Batch(NamedTuple):
    """The rows of some tasks, in order. They stop short at a fault, which is given as text.

    mismatch: why a worker does not play as the kernel would, if it has found that it does not.
    """

    rows: list[Row]
    fault: str | None
    seconds: float
    mismatch: str | None = None


def usable_cores() -> int:
    """The cores that this process may use, within its affinity and its cgroup's quota."""
    if IN_A_BROWSER:
        return 1
    import loky

    return int(loky.cpu_count())


def check_executor(executor: object) -> None:
    if isinstance(executor, type) or not callable(getattr(executor, "submit", None)):
        raise DesignLabError(
            f"executor takes a Dask client or a concurrent.futures executor, not "
            f"{quoted(executor)}. For processes on this machine, use workers=4."
        )
    if getattr(executor, "_asynchronous", False):
        raise DesignLabError("executor takes a Dask client made without asynchronous=True.")


class WorkerPool:
    """Plays batches of tasks. Its `source` is a snapshot, or for threads the plans themselves."""

    def __init__(
        self, source: Snapshot | Sequence[Plan], workers: int | None, executor: Any = None
    ) -> None:
        self.is_ours = executor is None
        self.source = source
        self._executor = executor
        self._parent_pipe: list[Any] = []
        client = getattr(executor, "_client", executor)
        self._dask = client if hasattr(client, "get_executor") else None
        self._asked = workers
        self._last_answer = self._last_poll = self._last_had_workers = perf_counter()
        self._has_warned = False
        self.size = workers or getattr(executor, "_max_workers", None) or usable_cores()
        if executor is None:
            self._start()
        elif self._dask is not None and executor is self._dask:
            self._executor = self._dask.get_executor(pure=False)
            with suppress(BrokenExecutor):  # `submit` finds it again
                self._count_threads()

    def submit(self, tasks: range) -> Future[Batch]:
        self._check_client()
        try:
            future: Future[Batch] = self._executor.submit(_play_batch, self.source, tasks)
        except RuntimeError as error:
            raise BrokenExecutor(str(error)) from error
        return future

    def call(self, function: Callable[..., _Result], *arguments: object) -> Future[_Result]:
        future: Future[_Result] = self._executor.submit(function, *arguments)
        return future

    def result(self, future: Future[Batch]) -> Batch:
        """The batch of a future that is done. Each kind of breakdown is a BrokenExecutor."""
        try:
            batch = future.result()
        except CancelledError as error:
            self._check_client()
            raise BrokenExecutor("it cancelled its work, as when it is closed") from error
        except Exception as error:
            if type(error).__name__ == "KilledWorker":
                raise BrokenExecutor("each Dask worker that took some games died") from error
            self._check_client()
            raise
        self._last_answer = self._last_had_workers = perf_counter()
        return batch

    def check(self) -> None:
        """While waiting: raise if no answer can come, and say so if none has for long."""
        self._check_client()
        if self.is_ours or perf_counter() - self._last_poll < _SECONDS_BETWEEN_POLLS:
            return
        now = self._last_poll = perf_counter()
        if self._dask is None or self._count_threads():
            self._last_had_workers = now
        if now - self._last_had_workers > _SECONDS_WITH_NO_WORKER:
            if self._asked is None:
                raise BrokenExecutor("the Dask cluster has no worker")
            self._warn_once("The Dask cluster has no worker. The games wait for one to join.")
        elif now - self._last_answer > _SECONDS_OF_SILENCE:
            self._warn_once("The executor has finished no game for a minute. It may be busy.")

    def _warn_once(self, message: str) -> None:
        if not self._has_warned:
            self._has_warned = True
            warn(f"{message} Interrupt to keep the finished games.")

    def _check_client(self) -> None:
        if self._dask is not None and self._dask.status != "running":
            is_lost = self._dask.status == "connecting"
            raise BrokenExecutor(_CLUSTER_LOST if is_lost else "the Dask client is closed")

    def _count_threads(self) -> int:
        self._check_client()
        try:
            assert self._dask is not None
            threads = sum(self._dask.nthreads(callback_timeout=_SECONDS_OF_SILENCE).values())
        except Exception as error:
            raise BrokenExecutor(_CLUSTER_LOST) from error
        self.size = self._asked or max(1, threads)
        return int(threads)

    def restart(self) -> None:
        """Go on with fresh processes of our own."""
        self.close()
        if not self.is_ours:
            self.is_ours, self.size, self._dask = True, usable_cores(), None
        self._start()

    def close(self) -> None:
        """End our own processes at once. The designer's executor is left running."""
        try:
            if self.is_ours:
                self._executor.shutdown(wait=True, kill_workers=True)
        finally:
            for end in self._parent_pipe:
                end.close()

    def _start(self) -> None:
        from multiprocessing import Pipe

        from loky import ProcessPoolExecutor

        self._parent_pipe = list(Pipe(duplex=False))
        self._executor = ProcessPoolExecutor(
            self.size, initializer=_tie_to_parent, initargs=(self._parent_pipe[0],)
        )


def _play_batch(snapshot: Snapshot | Sequence[Plan], tasks: range) -> Batch:
    """What a worker runs."""
    if not isinstance(snapshot, Snapshot):
        return _played(snapshot, tasks)
    try:
        copy = _loaded(snapshot, threading.get_ident())
    except DesignLabError as error:
        return Batch([], None, 0, str(error))
    batch = _played(copy.plans, tasks)
    copy.batches += 1
    # Games may write to a global, such as a log. Test whether they also read it, ever more rarely.
    if batch.rows and copy.batches.bit_count() == 1 and copy.has_changed():
        last = len(batch.rows) - 1
        other = copy if (copy.batches, last) == (1, 0) else LoadedSnapshot(snapshot)
        if _played(other.plans, tasks[last : last + 1]).rows != batch.rows[last:]:
            return batch._replace(
                mismatch="A game depends on the games before it: a rule, a bot or a measure "
                "changes a global or an attribute, and reads it. "
                "Keep a rule's memory in a dl.GameVar."
            )
    return batch._replace(rows=[_with_plain_strings(row) for row in batch.rows])


def _with_plain_strings(row: Row) -> Row:
    """A name may be a member of the copy's StrEnum, which could not be sent back."""

    def plain(name: Any) -> Any:
        return str.__str__(name) if isinstance(name, str) else name

    if all(type(name) is str for name in (row.reason, *row.counts)):
        return row
    return row._replace(
        reason=plain(row.reason),
        counts={plain(name): count for name, count in row.counts.items()},
        squares=row.squares and {plain(name): where for name, where in row.squares.items()},
    )


def _played(plans: Sequence[Plan], tasks: range) -> Batch:
    rows: dict[int, Row] = {}
    started, games, fault = perf_counter(), Tasks(plans, rows, ACTIONS_BETWEEN_INTERRUPTS), None
    try:
        for task in tasks:
            while task not in rows:
                games.play(task, tasks.stop)
    except DesignLabError as error:
        fault = str(error)
    return Batch(list(rows.values()), fault, perf_counter() - started)


@lru_cache(maxsize=8)
def _loaded(snapshot: Snapshot, thread: int) -> LoadedSnapshot:
    return LoadedSnapshot(snapshot)


def _tie_to_parent(parent_pipe: Any) -> None:
    """Leave Ctrl-C to the parent, and die with it, however it dies."""

    def wait() -> None:
        with suppress(EOFError, OSError):
            parent_pipe.recv_bytes()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()
