"""Estimates and their intervals.

Games that were played on the same dice are not independent, so a sample is grouped into
clusters by seed, and the variance of its mean is cluster-robust: it is taken over clusters.
Nor are the games of one trained bot, so an interval also holds Student's over the trainings' means.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from math import floor, fsum, inf, isfinite, isnan, log10, nan, sqrt
from statistics import fmean, stdev
from typing import NamedTuple, SupportsFloat

from designlab.analysis.intervals import CONFIDENCE, student, wilson
from designlab.core.names import counted


@dataclass(frozen=True, repr=False)
class Estimate:
    """A `value` estimated from some `games`, with its 95% interval from `low` to `high`.

    `x in estimate` says whether the interval holds x. `<`, `>` and arithmetic use the value alone.
    `float()` gives the value, which is NaN with no games.
    """

    value: float
    low: float
    high: float
    games: int
    is_share: bool = False

    def __float__(self) -> float:
        return self.value

    def __lt__(self, other: SupportsFloat) -> bool:
        return self.value < float(other)

    def __le__(self, other: SupportsFloat) -> bool:
        return self.value <= float(other)

    def __gt__(self, other: SupportsFloat) -> bool:
        return self.value > float(other)

    def __ge__(self, other: SupportsFloat) -> bool:
        return self.value >= float(other)

    def __sub__(self, other: SupportsFloat) -> float:
        return self.value - float(other)

    def __rsub__(self, other: float) -> float:
        return other - self.value

    def __add__(self, other: SupportsFloat) -> float:
        return self.value + float(other)

    def __mul__(self, other: SupportsFloat) -> float:
        return self.value * float(other)

    def __truediv__(self, other: SupportsFloat) -> float:
        return self.value / float(other)

    __radd__, __rmul__ = __add__, __mul__

    def __round__(self, digits: int | None = None) -> float:
        return round(self.value, digits)

    def __contains__(self, number: float) -> bool:
        return self.low <= number <= self.high

    def __format__(self, spec: str) -> str:
        return format(self.value, spec) if spec else str(self)

    def figure(self) -> str:
        """The value alone, as text."""
        return self._written(self.value)

    def interval(self) -> str:
        """The interval alone, as text."""
        if not isfinite(self.high - self.low):
            return "too few games"
        return f"{self._written(self.low)} to {self._written(self.high)}"

    def _written(self, number: float) -> str:
        return written(number, self.is_share, self.value or self.high)

    def __str__(self) -> str:
        return f"{self.figure()} ({self.interval()})" if self.games else "no games"

    def __repr__(self) -> str:
        if not self.games:
            return "<no games to estimate from>"
        return f"<about {self.figure()}; 95% interval: {self.interval()}; {games_of(self.games)}>"


def written(number: float, is_share: bool = False, beside: float = 0) -> str:
    """A figure to the precision that a playtest can give, or to that of the one `beside` it."""
    if isnan(number):
        return "–"
    size = abs(number)
    if size == inf:
        return "∞"
    if is_share:
        nearly_certain = 0 < size < 0.0005 or 0.9995 <= size < 1
        text = f"{number:.3%}" if nearly_certain else f"{number:.1%}"
    else:
        scale = abs(beside) if beside and isfinite(beside) else size
        text = f"{number:,.{_decimals(scale)}f}"
    return text.replace("-", "−")


def _decimals(scale: float) -> int:
    if scale >= 1000 or not scale:
        return 0
    return 1 if scale >= 10 else min(12, max(2, 1 - floor(log10(scale))))


def record(name: str, estimate: Estimate) -> dict[str, float]:
    """An estimate as the columns of a table, with its value under that name."""
    return {name: estimate.value} | {k: getattr(estimate, k) for k in ("low", "high", "games")}


def games_of(count: int) -> str:
    return counted(count, "game")


class TrainedCluster(NamedTuple):
    """The cluster of games whose bots came from one of several trainings."""

    seed: int
    training: int


class Sample:
    """One number from each game, with the cluster that the game belongs to.

    is_share: every number lies from 0 to 1, and their mean is shown as a percentage.
    """

    def __init__(self, observed: Iterable[tuple[Hashable, float]], is_share: bool = False) -> None:
        pairs = list(observed)
        self.clusters = [cluster for cluster, _ in pairs]
        self.values = [value for _, value in pairs]
        self.is_share = is_share
        self.size = len(pairs)
        self.mean = fsum(self.values) / self.size if pairs else nan

    @cached_property
    def variance(self) -> float:
        """The variance between games."""
        squares = fsum((value - self.mean) ** 2 for value in self.values)
        return squares / self.size if self.size else 0.0

    @cached_property
    def residuals(self) -> dict[Hashable, float]:
        """A scaled residual for each cluster. Their squares sum to the cluster-robust variance."""
        sums: dict[Hashable, float] = defaultdict(float)
        for cluster, value in zip(self.clusters, self.values, strict=True):
            sums[cluster] += value - self.mean
        scale = sqrt(len(sums) / (len(sums) - 1)) / self.size if len(sums) > 1 else 0.0
        return {cluster: total * scale for cluster, total in sums.items()}

    @cached_property
    def training_means(self) -> list[float]:
        groups: dict[int, list[float]] = defaultdict(list)
        for cluster, value in zip(self.clusters, self.values, strict=True):
            if type(cluster) is TrainedCluster:
                groups[cluster.training].append(value)
        return list(map(fmean, groups.values()))

    @cached_property
    def over_trainings(self) -> tuple[float, int]:
        """The variance of the mean as the trainings' means show it, and its degrees of freedom."""
        means = self.training_means
        return (stdev(means) ** 2 / len(means), len(means) - 1) if len(means) > 1 else (0.0, 0)

    def estimate(self, confidence: float = CONFIDENCE) -> Estimate:
        """The mean: with Wilson's interval if it is a share, and Student's if not."""
        return self.strictly(confidence, confidence)

    def strictly(self, confidence: float, over_trainings: float = CONFIDENCE) -> Estimate:
        """With this confidence over the dice. A few trainings cannot bear one as high."""
        found = self._over_dice(confidence)
        spread, freedom = self.over_trainings
        if not freedom:
            return found
        margin = student(over_trainings, freedom) * sqrt(spread)
        low = max(self.mean - margin, 0.0 if min(self.values) >= 0 else -inf)
        high = min(self.mean + margin, 1.0 if self.is_share else inf)
        return replace(found, low=min(found.low, low), high=max(found.high, high))

    def _over_dice(self, confidence: float) -> Estimate:
        if not self.size:
            return Estimate(nan, *((0.0, 1.0) if self.is_share else (-inf, inf)), 0, self.is_share)
        clusters = len(set(self.clusters))
        if clusters == self.size:
            variance = self.variance / max(clusters - 1, 1)
        else:
            variance = fsum(each * each for each in self.residuals.values())
        if self.is_share:
            low, high = wilson(self.mean, self._effective_size(clusters, variance), confidence)
            return Estimate(self.mean, low, high, self.size, True)
        margin = student(confidence, clusters - 1) * sqrt(variance) if clusters > 1 else inf
        low = self.mean - margin
        if clusters > 1 and min(self.values) >= 0:
            low = max(low, 0.0)
        return Estimate(self.mean, low, self.mean + margin, self.size)

    def _effective_size(self, clusters: int, variance: float) -> float:
        """How many independent games, each won or lost, would say as much as these."""
        if clusters == self.size and set(self.values) <= {0, 1}:
            return self.size
        # The last term is one more cluster, far from the mean, so that a short run of equal
        # results cannot pass for certainty.
        variance += 1 / (clusters + 1) ** 2
        return max(clusters, self.mean * (1 - self.mean) / variance)


def share_of(count: int, games: int) -> Estimate:
    """The share of independent games in which something happened."""
    if not games:
        return Estimate(nan, 0.0, 1.0, 0, True)
    return Estimate(count / games, *wilson(count / games, games), games, True)


def corrected(comparisons: int) -> float:
    """The confidence that each of many intervals needs for all to hold at once (Šidák)."""
    return float(CONFIDENCE ** (1 / max(comparisons, 1)))
