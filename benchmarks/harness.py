"""What a measure is, and how its sides are sampled in turn."""

from __future__ import annotations

import gc
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, ExitStack
from dataclasses import dataclass
from itertools import count
from time import process_time

# Takes a seed and gives one figure, in the measure's unit.
Sample = Callable[[int], float]
# Gets ready, untimed. It may be a context manager, if it has something to close.
Side = Callable[[], Sample | AbstractContextManager[Sample]]

SECONDS_IN_A_SAMPLE = 0.25
_SEEDS_IN_A_ROUND = 1_000_000


@dataclass(frozen=True)
class Measure:
    """One job, done by several sides. Each ratio is the first side's figure over another's.

    name: one word, by which the command line chooses it.
    sides: by their names. A side whose library is not installed is left out, and reported.
    at_least, at_most: the target for the ratio to the second side, if there is one.
    note: where the sides do different work.
    warm_up: whether each side first gives a sample that is thrown away.
    """

    name: str
    title: str
    unit: str
    sides: Mapping[str, Side]
    at_least: float | None = None
    at_most: float | None = None
    note: str = ""
    rounds: int = 5
    warm_up: bool = True


@dataclass(frozen=True)
class Figures:
    """Each side's figure in each round, and the sides that could not run, with the reason."""

    measure: Measure
    by_side: dict[str, list[float]]
    missing: dict[str, str]

    def ratios(self, side: str) -> list[float]:
        """Round by round, so that a busy moment weighs on both sides of a ratio."""
        ours = self.by_side[next(iter(self.measure.sides))]
        return [own / other for own, other in zip(ours, self.by_side[side], strict=True)]


def rate(work: Callable[[int], int]) -> Sample:
    """Units a second of CPU time. `work` takes a seed, and returns how many units it did."""

    def sample(seed: int) -> float:
        done, started = 0, process_time()
        seeds = count(seed * _SEEDS_IN_A_ROUND)
        while (seconds := process_time() - started) < SECONDS_IN_A_SAMPLE:
            done += work(next(seeds))
        return done / seconds

    return sample


def limit(figure: float) -> Side:
    """A side that is a fixed target, not a measurement."""
    return lambda: lambda _: figure


def take(measure: Measure, rounds: int) -> Figures:
    """Sample every side once a round, each round starting with another side."""
    samples: dict[str, Sample] = {}
    missing: dict[str, str] = {}
    with ExitStack() as stack:
        for name, side in measure.sides.items():
            try:
                ready = side()
                is_context = isinstance(ready, AbstractContextManager)
                samples[name] = stack.enter_context(ready) if is_context else ready
            except ModuleNotFoundError as error:
                missing[name] = f"{error.name} is not installed"
        names = list(samples)
        by_side: dict[str, list[float]] = {name: [] for name in names}
        for number in range(0 if measure.warm_up else 1, rounds + 1 if names else 0):
            first = number % len(names)
            for name in names[first:] + names[:first]:
                gc.collect()
                figure = samples[name](number)
                if number > 0:
                    by_side[name].append(figure)
    return Figures(measure, by_side, missing)
