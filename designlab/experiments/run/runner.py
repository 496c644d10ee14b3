"""Playing every game of an experiment, in this process or on workers."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from itertools import islice, pairwise
from time import perf_counter

from designlab.bots.memory import forget_random_games
from designlab.bots.play_game import ACTIONS_BETWEEN_INTERRUPTS
from designlab.core.browser import IN_A_BROWSER
from designlab.core.errors import DesignLabError, warn
from designlab.core.slices import Slices
from designlab.experiments.results.measures import WithGaps
from designlab.experiments.results.results import Results
from designlab.experiments.results.rows import Row
from designlab.experiments.run.plan import (
    MOST_GAMES,
    Plan,
    Tasks,
    checked_count,
    game_of,
    playing_task,
)
from designlab.experiments.run.playtest_error import crash, fault_in
from designlab.experiments.run.snapshot import (
    LoadedSnapshot,
    Snapshot,
    code_sources,
    replays_differ,
    snapshot_of,
)
from designlab.experiments.run.trainer import Trainer
from designlab.experiments.run.workers import (
    MOST_WORKERS,
    Batch,
    WorkerPool,
    check_executor,
    usable_cores,
)

# Starting workers takes about a second, so they are called in only for a longer run.
_SECONDS_ALONE = 0.5
_SECONDS_WORTH_SHARING = 2.0
# An interrupt loses the batches in hand, so each is short.
_SECONDS_IN_A_BATCH = 0.2
_SECONDS_IN_A_WAIT = 0.02
_CRASHES_TO_BLAME_A_GAME = 3
_GAMES_REPLAYED = 8


class Run:
    """The same number of games of each plan. They take turns, so all fill in together.

    until: the games after the first that passes this test need not be played.
    """

    unit = "games"

    def __init__(
        self,
        plans: Sequence[Plan],
        games: int,
        workers: int | None = None,
        executor: object = None,
        until: Callable[[Row], bool] | None = None,
    ) -> None:
        self.plans = tuple(plans)
        self.games = checked_count("games", games, MOST_GAMES // len(plans))
        self.total = self.games * len(plans)
        self.workers = None if workers is None else checked_count("workers", workers, MOST_WORKERS)
        self.executor = executor
        if executor is not None:
            check_executor(executor)
        if IN_A_BROWSER:  # the games are the same on any workers
            self.workers, self.executor = 1, None
        self._rows: dict[int, Row] = {}
        self._in_a_batch = 1
        self._until = until
        # Tasks before this are all played, so the first fault or find is the same on any workers.
        self._limit = self.total
        self._faults: dict[int, str] = {}
        # Why workers cannot stand in for the kernel, once that is known.
        self._mismatch: str | None = None
        # In the background, the plans as they were at the start, and the copy that is played here.
        self._snapshot: Snapshot | None = None
        self._copy: LoadedSnapshot | None = None
        forget_random_games()
        # None once the plans hold any bots that had to be trained.
        self.trainer = Trainer(plans, self.workers) if any(p.trainings for p in plans) else None

    @property
    def done(self) -> int:
        return len(self._rows)

    @property
    def kept(self) -> str:
        if self.trainer is not None:
            return "Interrupted while the bots were training. Finished trainings are remembered."
        return f"Interrupted: {self.done:,} of {self.total:,} games were finished, and are kept."

    def results(self) -> list[Results]:
        """Each plan's games so far."""
        count, played = len(self.plans), self._rows
        rows: list[list[Row]] = [[] for _ in self.plans]
        if count == 1:
            rows[0] += played.values()
        else:
            for task, row in played.items():
                rows[task % count].append(row)
        return [
            Results(p.start, own, bots=p.bots, seed=p.seed, max_turns=p.max_turns, asked=self.games)
            for p, own in zip(self.plans, rows, strict=True)
        ]

    def slices(self, batch: int | None = None) -> Slices[None]:
        """Play what is left. Closing it stops the workers and keeps the finished games.

        batch: for a run in the background, how many actions are played here between pauses.
        Cells may run in those pauses, so such a run plays a copy of the rules as they are now.
        """
        if self.trainer is not None:
            return self._training_first(self.trainer, batch)
        if batch is not None and self._snapshot is None and not self._rows:
            with suppress(Exception):  # what cannot be copied is played as it is
                snapshot = snapshot_of(self.plans)
                self._copy = LoadedSnapshot(snapshot) if snapshot.has_code else None
                self._snapshot = snapshot
        return self._playing(batch or ACTIONS_BETWEEN_INTERRUPTS)

    def _training_first(self, trainer: Trainer, batch: int | None) -> Slices[None]:
        self.plans = yield from trainer.slices()
        self.trainer = None
        yield from self.slices(batch)

    def _playing(self, batch: int) -> Slices[None]:
        is_shared = self.executor is not None or self.workers not in (None, 1)
        if is_shared and self._mismatch is None:
            shares_memory = isinstance(self.executor, ThreadPoolExecutor) and self._snapshot is None
            source = self.plans if shares_memory else self._snapshot or snapshot_of(self.plans)
            pool = WorkerPool(source, self.workers, self.executor)
            if (yield from self._on_workers(pool, batch)):
                return
        while not (yield from self._here(batch)):
            self._rows, self._copy = {}, None

    def _here(self, batch: int) -> Slices[bool]:
        """Play here, until all is done or workers are worth starting.

        False if the copy will not do: its games append to the designer's list, or need a widget.
        """
        copy, may_share = self._copy, self.workers is None and self._mismatch is None
        plans = self.plans if copy is None else copy.plans
        started, done_before, due = perf_counter(), self.done, 1
        tasks = Tasks(plans, self._rows, batch)
        for task in range(self.total):
            if task in self._rows:
                continue
            while task not in self._rows:
                yield
                if may_share and self._is_long(perf_counter() - started, done_before):
                    may_share, pool = False, self._idle_cores()
                    if pool is not None and (yield from self._on_workers(pool, batch)):
                        return True
                    if pool is not None:
                        tasks = Tasks(plans, self._rows, batch)
                try:
                    tasks.play(task, self.total if self._until is None else task + 1)
                except DesignLabError as error:
                    if copy is not None and not (yield from self._fails_here(tasks.task, batch)):
                        return False
                    fault = yield from self._fault(tasks.task, str(error))
                    raise fault from error.__cause__ or error
            if copy is not None and self.done >= min(due, self.total):
                due = 2 * self.done
                if copy.has_changed():
                    return False
            if self._until is not None and self._until(self._rows[task]):
                break
        return True

    def _on_workers(self, pool: WorkerPool, batch: int) -> Slices[bool]:
        """Let workers play the rest. False, keeping none of their rows, if they play otherwise."""
        before = dict(self._rows)
        try:
            yield from self._dispatch(pool)
        finally:
            pool.close()
            if self._mismatch is not None:
                self._rows = before
        if self._mismatch is None:
            if (fault := self._faults.get(self._limit)) is None:
                return True
            if not isinstance(pool.source, Snapshot) or (
                yield from self._fails_here(self._limit, batch)
            ):
                raise (yield from self._fault(self._limit, fault))
            self._mismatch = (
                f"A game fails on a worker, but not here: {fault}\nIt may use something that "
                "cannot be copied, such as a widget, a lock or an open file."
            )
        self._rows, self._limit, self._faults = before, self.total, {}
        files = code_sources(pool.source.files) if isinstance(pool.source, Snapshot) else ""
        warn(f"Only one core is used, as with workers=1. {self._mismatch}{files}")
        return False

    def _fails_here(self, task: int, batch: int) -> Slices[bool]:
        try:
            yield from playing_task(self.plans, task, batch)
        except DesignLabError:
            return True
        return False

    def _is_long(self, seconds: float, done_before: int) -> bool:
        if seconds < _SECONDS_ALONE:
            return False
        left = self.total - self.done
        return left > 1 and seconds * left / (self.done - done_before + 1) > _SECONDS_WORTH_SHARING

    def _idle_cores(self) -> WorkerPool | None:
        cores = min(usable_cores(), self.total - self.done)
        if cores <= 1:
            return None
        try:
            return WorkerPool(self._snapshot or snapshot_of(self.plans), cores)
        except (DesignLabError, OSError, NotImplementedError) as error:
            warn(f"Only one core is used. {error}")
            return None

    def _dispatch(self, pool: WorkerPool) -> Slices[None]:
        waiting = self._unplayed()
        in_flight: dict[Future[Batch], range] = {}
        crashes, done_before, is_checked = 0, self.done, False
        try:
            while waiting or any(tasks.start < self._limit for tasks in in_flight.values()):
                try:
                    # After repeated crashes, games go one at a time, to find the one to blame.
                    while waiting and len(in_flight) < (1 if crashes > 1 else 2 * pool.size):
                        tasks = waiting[0][: 1 if crashes > 1 else self._batch_size(pool)]
                        in_flight[pool.submit(tasks)] = tasks
                        if rest := waiting.popleft()[len(tasks) :]:
                            waiting.appendleft(rest)
                    wait(in_flight, _SECONDS_IN_A_WAIT, FIRST_COMPLETED)
                    # `wait` misses the futures that a pool cancels as it shuts down.
                    for future in [future for future in in_flight if future.done()]:
                        self._keep(in_flight[future], pool.result(future))
                        del in_flight[future]
                        crashes = 0
                    if in_flight:
                        pool.check()
                except Exception as error:
                    crashes += 1
                    self._abandon(pool, in_flight)
                    waiting = self._unplayed()
                    self._recover(pool, error, crashes, waiting)
                if not is_checked and self.done >= done_before + _GAMES_REPLAYED:
                    is_checked = True
                    yield from self._verify(pool, done_before)
                if self._mismatch is not None:
                    return
                if self._limit < self.total:
                    before = (range(gap.start, min(gap.stop, self._limit)) for gap in waiting)
                    waiting = deque(filter(None, before))
                yield
        finally:
            self._abandon(pool, in_flight)
        if not is_checked:
            yield from self._verify(pool, done_before)

    def _verify(self, pool: WorkerPool, done_before: int) -> Slices[None]:
        """Replay the workers' first games here, since a game may use what was not copied."""
        rows = dict(islice(self._rows.items(), done_before, done_before + _GAMES_REPLAYED))
        if not rows or not isinstance(pool.source, Snapshot) or not pool.source.has_code:
            return
        with suppress(DesignLabError):
            if (yield from replays_differ(pool.source, rows)):
                self._mismatch = (
                    "A game goes another way on a worker. A rule or a bot may loop over a set, "
                    "whose order differs between processes: use sorted(). Or it uses a library "
                    "or a data file that is not the same there."
                )

    def _recover(
        self, pool: WorkerPool, error: Exception, crashes: int, waiting: deque[range]
    ) -> None:
        if isinstance(error, Warning):  # the designer has turned warnings into errors
            raise error
        if not isinstance(error, BrokenExecutor):
            raise crash(
                f"The workers failed: {type(error).__name__}: {error}. Each needs the same "
                "designlab and Python as this process, and any library that the rules import.",
                self.results(),
            ) from error
        if crashes > _CRASHES_TO_BLAME_A_GAME and waiting:
            plan, number = game_of(self.plans, waiting[0].start)
            raise crash(
                f"Game {number} (seed {plan.seed_of(number)}) kills each worker that "
                "plays it. A rule or a bot may be running out of memory.",
                self.results(),
            ) from error
        if not pool.is_ours:
            warn(f"The executor broke ({error}). Processes on this machine play the other games.")
        if not isinstance(pool.source, Snapshot):
            pool.source = snapshot_of(self.plans)
        pool.restart()

    def _unplayed(self) -> deque[range]:
        """The tasks with no row yet."""
        pairs = pairwise([-1, *sorted(self._rows), self.total])
        return deque(range(done + 1, after) for done, after in pairs if after > done + 1)

    def _batch_size(self, pool: WorkerPool) -> int:
        return max(1, min(self._in_a_batch, (self.total - self.done) // (4 * pool.size)))

    def _keep(self, tasks: range, batch: Batch) -> None:
        rows = dict(zip(tasks, batch.rows, strict=False))
        self._rows.update(rows)
        self._mismatch = self._mismatch or batch.mismatch
        for row in batch.rows:
            if isinstance(row.measures, WithGaps):
                row.measures.warn()
        if batch.fault is not None:
            self._faults[tasks[len(batch.rows)]] = batch.fault
        finds = [task for task, row in rows.items() if self._until(row)] if self._until else []
        self._limit = min(self._limit, self.total, *self._faults, *finds)
        fitting = int(_SECONDS_IN_A_BATCH * len(tasks) / max(batch.seconds, 1e-6))
        self._in_a_batch = max(1, min(fitting, 4 * len(tasks)))

    def _abandon(self, pool: WorkerPool, in_flight: dict[Future[Batch], range]) -> None:
        for future, tasks in in_flight.items():
            if future.done() and not future.cancelled() and future.exception() is None:
                self._keep(tasks, future.result())
            elif not pool.is_ours:
                future.cancel()
        in_flight.clear()

    def _fault(self, task: int, message: str) -> Slices[DesignLabError]:
        return fault_in(*game_of(self.plans, task), message, self.results())
