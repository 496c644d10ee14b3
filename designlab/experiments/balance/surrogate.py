"""A guess at a figure in settings that were not tried, by a Gaussian process.

It only chooses what to try next. No figure in a report comes from it.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import isfinite, nan
from typing import Any, NamedTuple

import numpy

from designlab.experiments.results.estimates import Estimate

# Prior variances, as multiples of the figures' own: of a level and each option's slope, of smooth
# bends, of what is one setting's alone, and of a bias that all rough figures share.
_SLOPES, _BENDS, _OWN, _BIAS = 16.0, 0.3, 0.02, 0.25
# Over what share of a range a bend stretches.
_REACH = 0.35
_NEARLY_NEVER = 0.01


class SeenFigure(NamedTuple):
    coordinates: Sequence[float]
    estimate: Estimate
    is_rough: bool


def guesses(
    observations: Sequence[SeenFigure], wanted: Sequence[Sequence[float]], is_chance: bool
) -> list[Estimate]:
    """Each interval reaches one standard deviation. A chance is smoothed as its log odds."""
    seen = [each for each in observations if isfinite(each.estimate.high - each.estimate.low)]
    if not (seen := [each for each in seen if isfinite(each.estimate.value)]):
        return [Estimate(nan, nan, nan, 0)] * len(wanted)
    ends = numpy.array([(each.estimate.low, each.estimate.high) for each in seen])
    if is_chance:
        ends = ends.clip(_NEARLY_NEVER, 1 - _NEARLY_NEVER)
        ends = numpy.log(ends / (1 - ends))
    values, noise = ends.mean(axis=1), ((ends[:, 1] - ends[:, 0]) / 4) ** 2
    scale = values.var() + noise.mean() or 1.0
    here, there = numpy.array([each.coordinates for each in seen]), numpy.array(wanted)
    rough = numpy.array([each.is_rough for each in seen], dtype=float)
    among = _covariance(here, here) + _BIAS * numpy.outer(rough, rough)
    across = _covariance(here, there)
    weights = numpy.linalg.solve(among + numpy.diag(_OWN + noise / scale), across)
    means = values.mean() + (values - values.mean()) @ weights
    prior = _SLOPES * (1 + (there**2).sum(axis=1)) + _BENDS + _OWN
    spreads = numpy.sqrt(scale * (prior - (weights * across).sum(axis=0)).clip(0))
    found = numpy.stack([means, means - spreads, means + spreads], axis=1)
    if is_chance:
        found = 1 / (1 + numpy.exp(-found.clip(-30, 30)))
    # Or the last bits, which differ between machines, would break ties.
    return [Estimate(value, low, high, 0) for value, low, high in found.round(9).tolist()]


def _covariance(some: Any, others: Any) -> Any:
    products = some @ others.T
    squares = (some**2).sum(axis=1)[:, None] + (others**2).sum(axis=1) - 2 * products
    return _SLOPES * (1 + products) + _BENDS * numpy.exp(-squares / (2 * _REACH**2))
