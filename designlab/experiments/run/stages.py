"""An experiment of several runs, each chosen from the results of those before."""

from __future__ import annotations

from collections.abc import Callable, Generator, Sequence
from typing import TYPE_CHECKING, TypeAlias, TypeVar

from designlab.experiments.run.plan import Plan, checked_count
from designlab.experiments.run.runner import Run
from designlab.experiments.run.workers import MOST_WORKERS, check_executor

if TYPE_CHECKING:
    from designlab.core.slices import Slices
    from designlab.experiments.results.results import Results
    from designlab.experiments.run.trainer import Trainer

_Result = TypeVar("_Result")
# It yields a Run to have it played, or None to pause.
Script: TypeAlias = Generator[Run | None, None, _Result]


class Stages:
    """Stands in for a Run. A stop leaves the script where it is, so the games stay the same."""

    unit = "games"

    def __init__(
        self, script: Callable[[], Script[None]], workers: int | None, executor: object
    ) -> None:
        self.workers = None if workers is None else checked_count("workers", workers, MOST_WORKERS)
        self.executor = executor
        if executor is not None:
            check_executor(executor)
        self.is_over = False
        # The script's present step, in words.
        self.doing = ""
        self._begin = script
        self._script: Script[None] | None = None
        self._run: Run | None = None
        self._before = 0

    @property
    def done(self) -> int:
        return self._before + (self._run.done if self._run else 0)

    @property
    def total(self) -> int:
        """As far as it is known."""
        planned = self._before + (self._run.total if self._run else 0)
        return max(planned, self.done + (not self.is_over))

    @property
    def trainer(self) -> Trainer | None:
        return self._run.trainer if self._run else None

    @property
    def kept(self) -> str:
        return f"Interrupted: {self.done:,} games were finished, and are kept."

    def results(self) -> list[Results]:
        """Of the run in hand. The script has had the others."""
        return self._run.results() if self._run else []

    def playing(self, plans: Sequence[Plan], games: int) -> Script[list[Results]]:
        """For the script."""
        run = Run(plans, games, self.workers, self.executor)
        yield run
        return run.results()

    def slices(self, batch: int | None = None) -> Slices[None]:
        while not self.is_over:
            if self._run is not None:
                yield from self._run.slices(batch)
            self._advance()
            yield

    def _advance(self) -> None:
        # An error or an interrupt ends a generator, so the next try must start again.
        script, self._script = self._script, None
        self._before, self._run = self.done if script else 0, None
        script = script or self._begin()
        try:
            self._run = next(script)
        except StopIteration:
            self.is_over = True
        self._script = script
