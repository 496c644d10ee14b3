"""What a designer wants of a game, and how far some games are from it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import inf, isfinite, isnan, log
from numbers import Real
from typing import Any, TypeAlias

from designlab.analysis.intervals import CONFIDENCE, normal
from designlab.core.errors import DesignLabError, listed, nearest, quoted
from designlab.core.names import possessive
from designlab.core.numpy_values import native
from designlab.experiments.balance.rule_words import rule_words
from designlab.experiments.results import quantities
from designlab.experiments.results.cautions import MANY_STALLED, stalls
from designlab.experiments.results.estimates import Estimate, Sample
from designlab.experiments.results.measures import Measure, as_measure
from designlab.experiments.results.quantities import Quantity
from designlab.experiments.results.results import Results
from designlab.experiments.studies.metrics import MEANINGS, SHAPES, Metrics

# By name, a value or a range.
Wishes: TypeAlias = Mapping[str, float | tuple[float, float]]
FAIRNESS, STALLED = "fairness", "stalled games"
ADVANTAGE, VARIETY = "first-player advantage", "variety"
_SHARE_TOLERANCE, _RELATIVE_TOLERANCE, _TOLERANCE_AT_ZERO = 0.03, 0.1, 0.05
_EXAMPLE = '{"score": 0.5, "turns": (15, 25)}'
# So that rounding puts no exact figure outside its goal.
ROUNDING = 1e-9


@dataclass(frozen=True)
class Goal:
    """A figure from `low` to `high`. With a `target`, the nearer the better.

    A miss is counted in `unit`s, so that goals can be weighed together: up to 1 meets the goal.
    source: where the figure is read, if not among the usual ones: "measure", "ending" or "event".
    It is "unseen" while no game has had such a thing.
    """

    name: str
    low: float
    high: float
    target: float | None
    unit: float
    is_share: bool
    source: str = ""

    def quantities(self, results: Results) -> list[Quantity]:
        """Several for fairness, and none where the figure is no mean or the player is absent."""
        sides = results._sides
        match self.source, self.name:
            case "measure", _:
                return [quantities.measure(self.name, self.is_share)]
            case "ending", _:
                return [quantities.ending(self.name)]
            case "event" | "unseen", _:
                return [quantities.event(self.name)]
            case _, "fairness":
                return [quantities.contested(results._score(name), sides) for name in sides.names]
            case _, "stalled games":
                return [stalls(results.game)]
        known = usual_quantities(results)
        return [known[self.name]] if self.name in known else []

    def phrase(self, results: Results) -> str:
        if self.name == FAIRNESS and not self.source:
            return "the largest gap from an even score"
        if self.name in (ADVANTAGE, VARIETY, *SHAPES) and not self.source:
            return f"the figure for {self.name}"
        return next((each.phrase for each in self.quantities(results)), quoted(self.name))

    def samples(self, results: Results) -> list[Sample]:
        return [each.sample(results.rows) for each in self.quantities(results)]

    def estimate(
        self,
        results: Results,
        samples: Sequence[Sample] = (),
        confidence: float = CONFIDENCE,
        over_trainings: float = CONFIDENCE,
    ) -> Estimate:
        """With a confidence over the dice, and one over any trainings. `samples` saves a pass."""
        name, par = "" if self.source else self.name, 1 / results._sides.count
        if name == VARIETY:
            return stretched(Metrics(results)[name], normal(confidence) / normal(CONFIDENCE))
        samples = samples or self.samples(results) or [Sample(())]
        if name == FAIRNESS:
            return _largest_gap(samples, par, confidence, over_trainings)
        found = samples[0].strictly(confidence, over_trainings)
        if name == ADVANTAGE:
            return replace(
                found, value=found.value - par, low=found.low - par, high=found.high - par
            )
        if self.source in ("event", "unseen") and found.games:
            # A rare event may not have come up yet.
            return replace(found, high=found.high - log(1 - confidence) / found.games)
        return found

    def miss(self, found: Estimate) -> float:
        """Within a range it is 0 once the whole interval is, so that all such figures are equal."""
        if isnan(found.value):
            return inf
        if self.target is not None:
            return abs(found.value - self.target) / self.unit
        if (here := self._outside(found.value)) > ROUNDING:
            return 1 + here
        if self.holds(found):
            return 0.0
        worst = max(self._outside(found.low), self._outside(found.high))
        return worst / (worst - here) if isfinite(worst - here) else 1.0

    def least_miss(self, found: Estimate) -> float:
        """At the best point of the interval."""
        best = min(max(self.low if self.target is None else self.target, found.low), found.high)
        return self.miss(exactly(best)) if isfinite(best) else 0.0

    @property
    def tolerance(self) -> float:
        """From its middle to its edge."""
        return (self.high - self.low) / 2 if self.target is None else self.unit

    def holds(self, found: Estimate) -> bool:
        """Whether the whole interval meets it."""
        slack = ROUNDING * self.unit
        is_inside = self.low - slack <= found.low and found.high <= self.high + slack
        return is_inside and not isnan(found.value)

    def _outside(self, value: float) -> float:
        below = self.low - value if self.low > -inf else -inf
        return max(below, value - self.high if self.high < inf else -inf) / self.unit

    def __str__(self) -> str:
        def said(number: float) -> str:
            text = f"{100 * number:.4g}%" if self.is_share else f"{number:,.6g}"
            return text.replace("-", "−")

        if self.low == -inf:
            return f"at most {said(self.high)}"
        if self.high == inf:
            return f"at least {said(self.low)}"
        return f"{said(self.low)} to {said(self.high)}"


def total_miss(misses: Iterable[float]) -> float:
    """The worst while all goals are met, so that it is over 1 only if one is not."""
    given = list(misses)
    return min(1.0, max(given)) + sum(miss - 1 for miss in given if miss > 1)


def exactly(value: float, is_share: bool = False) -> Estimate:
    return Estimate(value, value, value, 0, is_share)


def stretched(found: Estimate, times: float) -> Estimate:
    if isnan(found.value):
        return found
    low, high = (found.value + times * (end - found.value) for end in (found.low, found.high))
    return replace(found, low=low, high=high)


def _largest_gap(
    scores: Sequence[Sample], par: float, confidence: float, over_trainings: float
) -> Estimate:
    # Of two sides, the second says nothing new.
    scores = scores[:1] if len(scores) == 2 else scores
    each = [score.strictly(confidence ** (1 / len(scores)), over_trainings) for score in scores]
    return Estimate(
        max(abs(score.value - par) for score in each),
        max(max(score.low - par, par - score.high, 0.0) for score in each),
        max(max(score.high - par, par - score.low) for score in each),
        each[0].games,
        True,
    )


def usual_quantities(results: Results) -> dict[str, Quantity]:
    """What every playtest of this game measures, by the names that goals have."""
    sides = results._sides
    first = sides.name_of(results.start.player)
    known = {
        "score": results._score(first),
        "wins": quantities.wins(first, sides),
        "points": quantities.points(first, sides),
        "turns": quantities.LENGTH,
        "draws": quantities.DRAWS,
        "losses": quantities.losses(sides),
        "unfinished": quantities.UNFINISHED,
        "length": quantities.LENGTH,
        "completion": quantities.COMPLETION,
        ADVANTAGE: quantities.contested(results._score(first), sides),
    }
    known |= {name: quantities.measure(name, False) for name in SHAPES}
    known["win rate"] = known["wins"]
    for name in results._all_names():
        own = [quantities.wins(name, sides)]
        if name != sides.neutral:
            own += [results._score(name), quantities.points(name, sides)]
            known.setdefault(f"{name}", own[1])
        known |= {each.name: each for each in own}
        known[f"{name} wins"] = own[0]
    return known


def checked_wishes(
    given: object, samples: Sequence[Results], measures: Sequence[Measure]
) -> tuple[Wishes, tuple[Measure, ...]]:
    """The goals by their own names, and the measures with any functions that were goals.

    samples: an empty playtest of each of some settings, which tell what names there are.
    """
    if not isinstance(given, Mapping) or not given:
        raise DesignLabError(f"goals takes a dict such as {_EXAMPLE}, not {quoted(given)}.")
    own = {measure.name: measure for measure in measures}
    usual = {name: q for each in samples for name, q in usual_quantities(each).items()}
    wishes = {}
    for key, wanted in given.items():
        name = key if callable(key) else _known_name(key, [*own, *usual], samples)
        if callable(key):
            measure = next((m for m in own.values() if m.function is key), None) or as_measure(key)
            name = measure.name
            while own.get(name, measure) is not measure or name in usual:
                name += "'"
            own[name] = replace(measure, name=name)
        if name in wishes:
            raise DesignLabError(f"{name!r} has two goals. Give it one.")
        if name in own:
            wishes[name] = checked_wish(name, wanted, False)
        elif name in (FAIRNESS, ADVANTAGE) and all(each._sides.count == 1 for each in samples):
            raise DesignLabError(
                f'{samples[0].game.name} has one side, so it has no {name}. Try {{"wins": 0.6}}.'
            )
        elif name == FAIRNESS:
            wishes[name] = _checked_tolerance(wanted)
        else:
            is_share = name in usual and usual[name].is_share and name != ADVANTAGE
            wishes[name] = checked_wish(name, wanted, is_share)
    return wishes, tuple(own.values())


def _known_name(key: object, known: Sequence[str], samples: Sequence[Results]) -> str:
    names = [*known, FAIRNESS, *MEANINGS]
    if isinstance(key, str):
        spelt = {name.casefold(): name for name in names}
        typed = quantities.respelt(key.strip().replace("’", "'").replace("_", " ")).casefold()
        if key in names or typed in spelt:
            return f"{key}" if key in names else spelt[typed]
        words = rule_words(each.game for each in samples)
        if key.removeprefix("removed by ") in words:
            return f"{key}"
        if close := nearest(key, names) or nearest(key, sorted(words), 0.8):
            raise DesignLabError(f"There is no goal {quoted(key)}. Did you mean {close!r}?")
    side = possessive(samples[0]._sides.names[-1])
    usual = ["score", f"{side} score", FAIRNESS, "wins", "points", "turns", "draws"]
    raise DesignLabError(
        f"There is no goal {quoted(key)}. Try {listed(map(repr, usual), 'or')}, a design metric, "
        "an event or an ending as a rule spells it, or a function of your own."
    )


def checked_wish(name: str, wanted: Any, is_share: bool) -> float | tuple[float, float]:
    wanted = native(wanted)
    if isinstance(wanted, range):
        wanted = sorted([wanted[0], wanted[-1]]) if wanted else (wanted.start, wanted.start)
    if isinstance(wanted, list | tuple) and len(wanted) == 2:
        low, high = (
            -inf if wanted[0] is None else wanted[0],
            inf if wanted[1] is None else wanted[1],
        )
    else:
        low = high = wanted
    if not all(isinstance(end, Real) for end in (low, high)) or not (
        (isfinite(low) or isfinite(high)) and not isnan(low - high)
    ):
        raise DesignLabError(
            f"The goal {name!r} takes a number, or a range such as (15, 25) or (None, 25), "
            f"not {quoted(wanted)}."
        )
    is_range = isinstance(wanted, list | tuple)
    if is_range and low >= high:
        raise DesignLabError(
            f"The goal {name!r} has an empty range, {quoted(wanted)}. Give the lower end and then "
            "a higher one, or a single number."
        )
    if is_share and (low > 1 or high < 0):
        raise DesignLabError(
            f"{name!r} is a share from 0 to 1, so it is never {quoted(wanted)}. For 50%, write 0.5."
        )
    return (float(low), float(high)) if is_range else float(low)


def _checked_tolerance(wanted: Any) -> float:
    wanted = native(wanted)
    if isinstance(wanted, list | tuple) and len(wanted) == 2 and not wanted[0] and wanted[1]:
        wanted = wanted[1]
    if (
        type(wanted) not in (bool, int, float)
        or wanted is False
        or not (0 <= wanted < 0.5 or wanted == 1)
    ):
        raise DesignLabError(
            f"{FAIRNESS!r} takes True, or how far a side may be from an even score, such as 0.05, "
            f"not {quoted(wanted)}."
        )
    return _SHARE_TOLERANCE if wanted in (0, 1) else float(wanted)


def goals_of(wishes: Wishes, playtests: Sequence[Results]) -> list[Goal]:
    """Only games tell whether a measure is a share, and whether a word is an event or an ending.

    The last goal may be one that was not asked for: games that all stall would pass for fair.
    """
    goals = [_goal(name, wanted, *_nature(name, playtests)) for name, wanted in wishes.items()]
    if not wishes.keys() & {"draws", "unfinished", "completion"}:
        goals.append(Goal(STALLED, -inf, MANY_STALLED, None, MANY_STALLED / 2, True))
    return goals


def _nature(name: str, playtests: Sequence[Results]) -> tuple[str, bool]:
    rows = (row for each in playtests for row in each.rows)
    if name not in SHAPES and any(name in row.measures for row in rows):
        values = (row.measures.get(name, True) for each in playtests for row in each.rows)
        return "measure", all(isinstance(value, bool) for value in values)
    if name in (FAIRNESS, VARIETY):
        return "", name == FAIRNESS
    for each in playtests:
        if quantity := usual_quantities(each).get(name):
            return "", quantity.is_share
    if any(row.reason == name for each in playtests for row in each.rows):
        return "ending", True
    is_seen = any(name in row.counts for each in playtests for row in each.rows)
    return "event" if is_seen else "unseen", False


def _goal(name: str, wanted: float | tuple[float, float], source: str, is_share: bool) -> Goal:
    def tolerance(value: float) -> float:
        relative = _RELATIVE_TOLERANCE * abs(value) or _TOLERANCE_AT_ZERO
        return _SHARE_TOLERANCE if is_share else relative

    if isinstance(wanted, tuple):
        low, high = wanted
        unit = min((high - low) / 2, tolerance(max(abs(e) for e in wanted if isfinite(e))))
        return Goal(name, low, high, None, unit, is_share, source)
    if name == FAIRNESS and not source:
        return Goal(name, -inf, wanted, 0.0, wanted, True)
    unit = tolerance(wanted)
    low = -inf if is_share and name != ADVANTAGE and wanted <= unit else wanted - unit
    high = inf if is_share and wanted + unit >= 1 else wanted + unit
    return Goal(name, low, high, wanted, unit, is_share, source)
