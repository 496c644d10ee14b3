"""Confidence intervals: Wilson's for a share, and the normal and Student quantiles for a mean."""

from functools import lru_cache
from math import cos, pi, sin, sqrt, tan
from statistics import NormalDist

CONFIDENCE = 0.95
# From this many degrees of freedom, an expansion of Student's quantile is good to ten digits.
_NEARLY_NORMAL = 1000


def wilson(share: float, size: float, confidence: float = CONFIDENCE) -> tuple[float, float]:
    """Wilson's interval, which stays within 0 and 1 however rare the event."""
    z = normal(confidence)
    weight = z * z / size
    centre = (share + weight / 2) / (1 + weight)
    margin = z * sqrt(share * (1 - share) / size + weight / (4 * size)) / (1 + weight)
    return 0.0 if share == 0 else centre - margin, 1.0 if share == 1 else centre + margin


def normal(confidence: float) -> float:
    """How many standard errors a two-sided interval reaches."""
    return NormalDist().inv_cdf((1 + confidence) / 2)


@lru_cache(maxsize=256)
def student(confidence: float, freedom: int) -> float:
    """The same for Student's t distribution, with so many degrees of freedom."""
    if freedom >= _NEARLY_NORMAL:
        # The Cornish-Fisher expansion, in powers of 1 / freedom.
        z = normal(confidence)
        terms = (
            z,
            (z**3 + z) / 4,
            (5 * z**5 + 16 * z**3 + 3 * z) / 96,
            (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
            (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
        )
        return sum(term / float(freedom) ** power for power, term in enumerate(terms))
    low, high = 0.0, pi / 2
    while low < (angle := (low + high) / 2) < high:
        low, high = (angle, high) if _coverage(angle, freedom) < confidence else (low, angle)
    return sqrt(freedom) * tan(angle)


def _coverage(angle: float, freedom: int) -> float:
    """The chance that |t| < sqrt(freedom) * tan(angle), which is a finite series in cos(angle)."""
    odd, cosine = freedom % 2, cos(angle)
    series, term = 0.0, cosine**odd
    for power in range(odd, freedom - 1, 2):
        series += term
        term *= cosine * cosine * (power + 1) / (power + 2)
    return (angle + sin(angle) * series) * 2 / pi if odd else sin(angle) * series
