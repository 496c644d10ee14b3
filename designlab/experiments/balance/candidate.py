"""One setting with the evidence about it, and the order of merit among such."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import fsum, isfinite, isnan, sqrt
from typing import Any, NamedTuple

from designlab.analysis.intervals import CONFIDENCE, normal
from designlab.experiments.balance.goals import ROUNDING, Goal, exactly, total_miss
from designlab.experiments.results.estimates import Estimate, Sample
from designlab.experiments.results.quantities import Quantity
from designlab.experiments.results.results import Results
from designlab.experiments.studies.sweep import label

# The stages, in order. The second and the last are only for trained bots.
STAGES = SEARCH, FINAL, FRESH, DEEPER = "search", "fully trained", "fresh seed", "looking further"

# The miss of a figure that no game gave. It is finite, so that the other goals still count.
_UNKNOWN = 1e6
# Trainings disagree if their means vary this many times as much as the dice would make them.
_DISAGREEMENT = 4


class Disagreement(NamedTuple):
    """means: each training's. deviation: their standard deviation, less that of the dice."""

    quantity: Quantity
    means: Sequence[float]
    deviation: float


@dataclass(frozen=True, eq=False)
class Candidate:
    """change: how far it is from the game as it stands. exact: what solving gave, by goal."""

    settings: Mapping[str, Any]
    change: float
    stage: str
    results: Results
    exact: Mapping[str, float]
    _known: dict[tuple[Goal, float, float], Estimate] = field(default_factory=dict, init=False)
    _samples: dict[Goal, list[Sample]] = field(default_factory=dict, init=False)

    @property
    def label(self) -> str:
        return label(self.settings)

    @property
    def key(self) -> str:
        return self.label + f" ({self.stage})" * (self.stage != SEARCH)

    def with_games(self, more: Results) -> Candidate:
        return replace(self, results=self.results._extended(more))

    def is_exact(self, goals: Iterable[Goal]) -> bool:
        return all(goal.name in self.exact for goal in goals)

    def estimate(
        self, goal: Goal, confidence: float = CONFIDENCE, over_trainings: float = CONFIDENCE
    ) -> Estimate:
        if goal.name in self.exact:
            return exactly(self.exact[goal.name], goal.is_share)
        if (key := (goal, confidence, over_trainings)) not in self._known:
            self._known[key] = goal.estimate(self.results, self._of(goal), *key[1:])
        return self._known[key]

    def _of(self, goal: Goal) -> list[Sample]:
        if goal not in self._samples:
            self._samples[goal] = goal.samples(self.results)
        return self._samples[goal]

    def disagreement(self, goal: Goal) -> Disagreement | None:
        """Where its trainings differ the most, if the dice cannot be why."""
        found = []
        for quantity, sample in zip(goal.quantities(self.results), self._of(goal), strict=True):
            spread, means = sample.over_trainings[0], sample.training_means
            if spread > _DISAGREEMENT * (dice := fsum(r * r for r in sample.residuals.values())):
                found.append(Disagreement(quantity, means, sqrt((spread - dice) * len(means))))
        return max(found, key=lambda each: round(each.deviation, 9), default=None)

    def error(self, goal: Goal) -> float:
        """The standard error, in the goal's units."""
        found = self.estimate(goal)
        reach = max(found.high - found.value, found.value - found.low)
        return reach / normal(CONFIDENCE) / goal.unit

    def miss(self, goals: Iterable[Goal]) -> float:
        return total_miss(goal.miss(self.estimate(goal)) for goal in goals)

    def least_miss(self, goals: Iterable[Goal], confidence: float) -> float:
        return total_miss(goal.least_miss(self.estimate(goal, confidence)) for goal in goals)


def is_unseen(goal: Goal, candidates: Iterable[Candidate]) -> bool:
    """Whether no game had its figure. A slip of the pen would meet a goal of "at most"."""
    return goal.source == "unseen" or all(isnan(each.estimate(goal).value) for each in candidates)


def ranked(candidates: Iterable[Candidate], goals: Sequence[Goal], count: int) -> list[Candidate]:
    """The best few. Of those within a standard error of the best, the least change goes first."""
    misses = {
        each: [min(goal.miss(each.estimate(goal)), _UNKNOWN) for goal in goals]
        for each in candidates
    }
    order: list[Candidate] = []
    while misses and len(order) < count:
        best = min(misses, key=lambda each: (total_miss(misses[each]), each.change))
        errors = [0.0 if goal.target is None else best.error(goal) for goal in goals]
        bar = total_miss(misses[best]) + ROUNDING
        equals = [
            each
            for each, own in misses.items()
            if total_miss(m - e if isfinite(e) else m for m, e in zip(own, errors, strict=True))
            <= bar
        ]
        order.append(min(equals, key=lambda each: (each.change, total_miss(misses[each]))))
        del misses[order[-1]]
    return order
