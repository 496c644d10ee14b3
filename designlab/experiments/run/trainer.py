"""Training the bots of an experiment before its games, on several cores where that pays."""

from __future__ import annotations

from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import closing, suppress
from dataclasses import replace

from designlab.bots.bot import Bot, Regimen
from designlab.bots.memory import behaviour
from designlab.bots.self_taught import Trainee, trainee
from designlab.core.slices import Slices, finished
from designlab.experiments.run.plan import Plan
from designlab.experiments.run.snapshot import LoadedSnapshot, Snapshot, snapshot_of
from designlab.experiments.run.workers import WorkerPool, usable_cores

# In positions. Starting workers takes about a second.
_WORTH_SHARING = 100_000


class Trainer:
    """This process takes the trainings from the first on, and workers from the last back.

    So nothing waits for a worker, and what fails on one is simply done here.
    """

    def __init__(self, plans: Sequence[Plan], workers: int | None) -> None:
        self._plans = plans
        self._workers = workers
        self._wanted = [
            {each: trainee(plan.start.game, each) for bot in plan.bots for each in bot.regimens()}
            for plan in plans
        ]
        # Each that is still to be trained, with the number of a plan that has its game.
        self._left = {
            each: index
            for index, own in enumerate(self._wanted)
            for each in own.values()
            if each.bot is None
        }

    @property
    def done(self) -> int:
        """The percentage."""
        left = self._left
        return int(100 * sum(each.share for each in left) / len(left)) if left else 100

    def slices(self) -> Slices[tuple[Plan, ...]]:
        """The plans, with their trained bots."""
        pool = None
        futures: dict[Trainee, Future[tuple[int, Bot]]] = {}
        try:
            with suppress(Exception):  # the games meet the same obstacle, and report it
                others = [each for each in self._left if each.bot is None][:0:-1]
                if (size := self._helpers(others)) > 0:
                    snapshot = snapshot_of(self._plans)
                    pool = WorkerPool(snapshot, size)
                    for each in others:
                        futures[each] = pool.call(_train, snapshot, self._left[each], each.regimen)
            for each in self._left:
                with closing(each.slices()) as slices:
                    for _ in slices:
                        _adopt(futures)
                        yield
        finally:
            if pool is not None:
                pool.close()
        return tuple(
            replace(plan, taught={key: each.bot for key, each in own.items() if each.bot})
            for plan, own in zip(self._plans, self._wanted, strict=True)
        )

    def _helpers(self, others: list[Trainee]) -> int:
        is_long = sum(each.regimen.positions or _WORTH_SHARING for each in others) >= _WORTH_SHARING
        return min(len(others), (self._workers or (usable_cores() if is_long else 1)) - 1)


def _adopt(futures: dict[Trainee, Future[tuple[int, Bot]]]) -> None:
    for each in [each for each, future in futures.items() if future.done()]:
        with suppress(Exception):
            played, bot = futures.pop(each).result()
            # A worker on which the game goes another way has learnt another game.
            if played == behaviour(each.game):
                each.bot = each.bot or bot


def _train(snapshot: Snapshot, index: int, regimen: Regimen) -> tuple[int, Bot]:
    """What a worker runs."""
    game = LoadedSnapshot(snapshot).plans[index].start.game
    return behaviour(game), finished(Trainee(game, regimen).slices())
