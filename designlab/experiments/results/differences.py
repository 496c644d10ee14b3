"""The difference that a change makes to one quantity, and whether the sample can tell."""

from __future__ import annotations

from dataclasses import dataclass
from math import ceil, floor, fsum, inf, isfinite, log10, sqrt
from statistics import NormalDist

from designlab.analysis.intervals import normal, student
from designlab.experiments.results.estimates import Estimate, Sample, games_of, written
from designlab.experiments.results.quantities import Quantity

_POWER = 0.8
# A smaller difference than this, in standard deviations, is not worth planning a playtest for.
_SMALLEST_EFFECT = 0.02
TRY_OTHER_BOTS = "The change may never have come into play: try other bots."


@dataclass(frozen=True, repr=False)
class Difference:
    """A variant's `after` less the baseline's `before`: `value`, from `low` to `high`.

    The interval is widened for the other comparisons made with it, so all hold at once with 95%.
    clear: the interval leaves out zero.
    games_needed: where it is not clear, how many games of each could show a difference of
    `size_sought`, four times in five.
    spread: the standard deviation between games.
    beside: the baseline's name, where the games were only observed and so show no cause.
    is_idle: every game went as the baseline's did on the same dice.
    """

    variant: str
    quantity: Quantity
    before: Estimate
    after: Estimate
    value: float
    low: float
    high: float
    spread: float
    games_needed: int | None
    size_sought: float
    beside: str | None
    is_idle: bool = False

    @property
    def clear(self) -> bool:
        """Whether the interval leaves out zero."""
        return self.low > 0 or self.high < 0

    @property
    def is_known(self) -> bool:
        """Whether each side has a game with this quantity. If not, `value` is NaN."""
        return bool(self.before.games and self.after.games)

    @property
    def effect(self) -> float:
        """The size of the difference in standard deviations, so that quantities can be ranked."""
        if not self.spread or not self.is_known:
            return inf if self.clear else 0.0
        return abs(self.value) / self.spread

    @property
    def sentence(self) -> str:
        """What was found, in plain words."""
        if self.is_idle:
            return idle_sentence(self.variant)
        if not self.is_known and self.beside is not None:
            lacking = self.beside if self.after.games else self.variant
            return f"No game of “{lacking}” tells {self.quantity.phrase}, so it cannot be compared."
        if not isfinite(self.high - self.low):
            return f"There are too few games to tell whether {self._question()}."
        if self.clear:
            low, high = map(self._number, sorted((abs(self.low), abs(self.high))))
            size = self._amount(abs(self.value))
            return f"{self._finding()}, by {size} (95% interval {low} to {high})."
        fewer, more = sorted((self.before.games, self.after.games))
        # Scores leave out unfinished games, so like runs may differ a little.
        games = games_of(fewer) + (" of each" if more < 1.5 * fewer else f" against {more:,}")
        doubt = (
            f"{games} cannot tell whether {self._question()}: the "
            f"difference is {self.figure()} (95% interval {self.interval()})"
        )
        if self.games_needed is None:
            return f"{doubt}."
        sought = self._amount(self.size_sought)
        return f"{doubt}, and about {games_of(self.games_needed)} could show one of {sought}."

    def _question(self) -> str:
        if self.beside is None:
            return f"“{self.variant}” changes {self.quantity.phrase}"
        return f"{self.quantity.phrase} differs between “{self.variant}” and “{self.beside}”"

    def _finding(self) -> str:
        phrase, before, after = self.quantity.phrase, self.before.figure(), self.after.figure()
        if self.beside is None:
            verb = "raises" if self.value > 0 else "lowers"
            return f"“{self.variant}” {verb} {phrase} from {before} to {after}"
        way = "higher" if self.value > 0 else "lower"
        return f"In “{self.variant}”, {phrase} is {after}: {way} than {before} in “{self.beside}”"

    def figure(self) -> str:
        return self._amount(self.value, signed=True) if self.is_known else "–"

    def interval(self) -> str:
        if not isfinite(self.high - self.low):
            return "too few games"
        return f"{self._number(self.low, True)} to {self._number(self.high, True)}"

    def _number(self, number: float, signed: bool = False) -> str:
        text = written(number, beside=max(abs(self.low), abs(self.high)))
        if self.quantity.is_share and isfinite(number):
            text = f"{100 * number:.{2 if 0 < abs(number) < 0.001 else 1}f}".replace("-", "−")
        return "+" + text if signed and number > 0 else text

    def _amount(self, number: float, signed: bool = False) -> str:
        return f"{self._number(number, signed)} {self.quantity.unit}".strip()

    def __contains__(self, number: float) -> bool:
        return self.low <= number <= self.high

    def __repr__(self) -> str:
        return self.sentence


def difference(
    variant: str,
    quantity: Quantity,
    before: Sample,
    after: Sample,
    confidence: float,
    beside: str | None = None,
    is_idle: bool = False,
) -> Difference:
    """Games on the same dice are paired, and the others are taken as independent."""
    value, spread = after.mean - before.mean, sqrt((before.variance + after.variance) / 2)
    clusters = min(len(before.residuals), len(after.residuals))
    margin, needed, sought = inf, None, 0.0
    if clusters > 1:
        variance = fsum(
            (after.residuals.get(cluster, 0.0) - before.residuals.get(cluster, 0.0)) ** 2
            for cluster in before.residuals.keys() | after.residuals.keys()
        )
        if quantity.is_share:
            # As if one more game had gone each way, so that a rare event is never ruled out.
            variance += len(before.residuals) ** -2 + len(after.residuals) ** -2
        margin = student(confidence, clusters - 1) * sqrt(variance)
        sought = max(abs(value), _SMALLEST_EFFECT * spread)
        if (wider := _over_trainings(before, after, confidence)) > margin:
            # More games may not help, so none are asked for.
            margin = wider
        elif abs(value) <= margin and sought and variance and not is_idle:
            reach = normal(confidence) + NormalDist().inv_cdf(_POWER)
            games = min(before.size, after.size)
            needed = _rounded_up(max(games * variance * (reach / sought) ** 2, games + 1))
    low, high = (value - margin, value + margin) if clusters > 1 else (-inf, inf)
    if quantity.is_share and clusters > 1:
        low, high = max(low, -1.0), min(high, 1.0)
    estimates = before.estimate(), after.estimate()
    return Difference(
        variant, quantity, *estimates, value, low, high, spread, needed, sought, beside, is_idle
    )


def _over_trainings(before: Sample, after: Sample, confidence: float) -> float:
    """Student's margin, with each training as one observation. 0 if there were none."""
    variance, freedom = 0.0, 0
    for sample in (before, after):
        own, degrees = sample.over_trainings
        variance += own if degrees else fsum(each * each for each in sample.residuals.values())
        freedom += degrees
    return student(confidence, freedom) * sqrt(variance) if freedom else 0.0


def idle_sentence(variant: str) -> str:
    return f"“{variant}” made no difference to any of these games. {TRY_OTHER_BOTS}"


def _rounded_up(games: float) -> int:
    """To two significant figures."""
    unit: int = 10 ** max(0, floor(log10(games)) - 1)
    return ceil(games / unit) * unit
