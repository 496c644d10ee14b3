"""Playing every game of an experiment, in slices, here or elsewhere."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from itertools import pairwise
from time import perf_counter

from designlab.core.errors import DesignLabError
from designlab.core.slices import Slices
from designlab.core.warning import warn
from designlab.experiments.faults import crash, fault_in
from designlab.experiments.plans import MOST_GAMES, Plan, checked_count
from designlab.experiments.results import Results
from designlab.experiments.rows import Row
from designlab.experiments.workers import MOST_WORKERS, Batch, Crew, check_executor, usable_cores

# Starting workers takes about a second, so they are called in only for a longer run.
_SECONDS_ALONE = 0.5
_SECONDS_WORTH_SHARING = 2.0
# An interrupt loses the batches in hand, so each is short.
_SECONDS_IN_A_BATCH = 0.2
_SECONDS_IN_A_WAIT = 0.02
_MOST_IN_A_BATCH = 2000
_CRASHES_TO_BLAME_A_GAME = 3


class Run:
    """The same number of games of each plan. They take turns, so all fill in together.

    until: the games after the first that passes this test need not be played.
    """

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
        self._rows: dict[int, Row] = {}
        self._in_a_batch = 1
        self._until = until
        # Tasks before this are all played, so the first fault or find is the same on any workers.
        self._limit = self.total
        self._faults: dict[int, str] = {}

    @property
    def done(self) -> int:
        return len(self._rows)

    def results(self) -> list[Results]:
        """Each plan's games so far."""
        rows: list[list[Row]] = [[] for _ in self.plans]
        for task, row in self._rows.items():
            rows[task % len(rows)].append(row)
        return [
            Results(p.start, own, bots=p.bots, seed=p.seed, max_turns=p.max_turns, asked=self.games)
            for p, own in zip(self.plans, rows, strict=True)
        ]

    def slices(self, batch: int = 1000) -> Slices[None]:
        """Play what is left. Closing it stops the workers and keeps the finished games.

        batch: how many actions are played here between pauses.
        """
        if self.executor is None and self.workers in (None, 1):
            crew = yield from self._alone(batch, may_share=self.workers is None)
        else:
            crew = Crew(self.plans, self.workers, self.executor)
        if crew is not None:
            try:
                yield from self._shared(crew)
            finally:
                crew.close()

    def _alone(self, batch: int, may_share: bool) -> Slices[Crew | None]:
        """Play here, until all is done or a crew is worth its start."""
        plans, rows = self.plans, self._rows
        started, done_before = perf_counter(), self.done
        for task in range(self.total):
            if task in rows:
                continue
            number, index = divmod(task, len(plans))
            game = plans[index].summarising(number, batch)
            while True:
                yield
                if may_share and self._is_long(perf_counter() - started, done_before):
                    if crew := self._spare_crew():
                        return crew
                    may_share = False
                try:
                    next(game)
                except StopIteration as played:
                    rows[task] = played.value
                    if self._until is not None and self._until(played.value):
                        return None
                    break
                except DesignLabError as error:
                    raise (yield from self._fault(task, str(error))) from error.__cause__ or error
        return None

    def _is_long(self, seconds: float, done_before: int) -> bool:
        if seconds < _SECONDS_ALONE:
            return False
        left = self.total - self.done
        return left > 1 and seconds * left / (self.done - done_before + 1) > _SECONDS_WORTH_SHARING

    def _spare_crew(self) -> Crew | None:
        cores = min(usable_cores(), self.total - self.done)
        try:
            return Crew(self.plans, cores) if cores > 1 else None
        except (DesignLabError, OSError, NotImplementedError) as error:
            warn(f"Only one core is used. {error}")
            return None

    def _shared(self, crew: Crew) -> Slices[None]:
        waiting = self._gaps()
        flying: dict[Future[Batch], range] = {}
        crashes = 0
        try:
            while waiting or any(tasks.start < self._limit for tasks in flying.values()):
                try:
                    # After repeated crashes, games go one at a time, to find the one to blame.
                    while waiting and len(flying) < (1 if crashes > 1 else 2 * crew.size):
                        tasks = waiting[0][: 1 if crashes > 1 else self._batch_size(crew)]
                        flying[crew.submit(tasks)] = tasks
                        if rest := waiting.popleft()[len(tasks) :]:
                            waiting.appendleft(rest)
                    for future in wait(flying, _SECONDS_IN_A_WAIT, FIRST_COMPLETED).done:
                        self._keep(flying[future], future.result())
                        del flying[future]
                        crashes = 0
                except Exception as error:
                    crashes += 1
                    self._abandon(crew, flying)
                    waiting = self._gaps()
                    self._recover(crew, error, crashes, waiting)
                if self._limit < self.total:
                    before = (range(gap.start, min(gap.stop, self._limit)) for gap in waiting)
                    waiting = deque(filter(None, before))
                yield
        finally:
            self._abandon(crew, flying)
        if self._limit in self._faults:
            raise (yield from self._fault(self._limit, self._faults[self._limit]))

    def _recover(self, crew: Crew, error: Exception, crashes: int, waiting: deque[range]) -> None:
        if not isinstance(error, BrokenExecutor):
            raise crash(
                f"The workers failed: {type(error).__name__}: {error}. Each needs the same "
                "designlab and Python as this process, and any module that the rules import.",
                self.results(),
            ) from error
        if crashes > _CRASHES_TO_BLAME_A_GAME and waiting:
            number, index = divmod(waiting[0].start, len(self.plans))
            raise crash(
                f"Game {number} (seed {self.plans[index].seed_of(number)}) kills each worker that "
                "plays it. A rule or a bot may be running out of memory.",
                self.results(),
            ) from error
        if not crew.is_ours:
            warn(f"The executor broke ({error}). Processes on this machine play the other games.")
        crew.restart()

    def _gaps(self) -> deque[range]:
        """The tasks with no row yet."""
        pairs = pairwise([-1, *sorted(self._rows), self.total])
        return deque(range(done + 1, after) for done, after in pairs if after > done + 1)

    def _batch_size(self, crew: Crew) -> int:
        return max(1, min(self._in_a_batch, (self.total - self.done) // (4 * crew.size)))

    def _keep(self, tasks: range, batch: Batch) -> None:
        self._rows.update(zip(tasks, batch.rows, strict=False))
        if batch.fault is not None:
            self._faults[tasks[len(batch.rows)]] = batch.fault
        rows = zip(tasks, batch.rows, strict=False)
        finds = [task for task, row in rows if self._until(row)] if self._until else []
        self._limit = min(self._limit, self.total, *self._faults, *finds)
        fitting = int(_SECONDS_IN_A_BATCH * len(tasks) / max(batch.seconds, 1e-6))
        self._in_a_batch = max(1, min(fitting, 4 * len(tasks), _MOST_IN_A_BATCH))

    def _abandon(self, crew: Crew, flying: dict[Future[Batch], range]) -> None:
        for future, tasks in flying.items():
            if future.done() and not future.cancelled() and future.exception() is None:
                self._keep(tasks, future.result())
            elif not crew.is_ours:
                future.cancel()
        flying.clear()

    def _fault(self, task: int, message: str) -> Slices[DesignLabError]:
        number, index = divmod(task, len(self.plans))
        return fault_in(self.plans[index], number, message, self.results())
