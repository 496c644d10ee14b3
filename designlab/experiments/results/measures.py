"""A designer's own functions of a game: measures, and the condition that `find` waits for."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from math import inf, isinf, isnan
from numbers import Complex, Real
from typing import Any, TypeAlias

from designlab.core.errors import DesignLabError, quoted, warn
from designlab.core.play.match import Match
from designlab.core.play.state import State

_Reader: TypeAlias = Callable[[Any], Any]
MeasuresLike: TypeAlias = Mapping[str, _Reader] | Iterable[_Reader] | _Reader | None
_COLUMNS = ("game", "winner", "reason", "turns", "seed")
# Its square, summed over any number of games, still fits a float.
_LARGEST = 1e100


@dataclass(frozen=True)
class Measure:
    """A function of a State, or of the whole Match if its parameter is called `match`."""

    name: str
    function: _Reader
    wants_match: bool

    def __call__(self, *subjects: State | Match) -> Any:
        try:
            return self.function(*subjects)
        except Exception as error:
            advice = ""
            if isinstance(error, AttributeError | TypeError) and not self.wants_match:
                advice = " It was given a State. Call its parameter `match` to get the Match."
            what = f"{type(error).__name__}: {error}".rstrip(".")
            raise DesignLabError(f"The function {self.name!r} failed: {what}.{advice}") from error


def as_measure(function: object, name: str | None = None) -> Measure:
    name = name or str(getattr(function, "__name__", "measure")).replace("<lambda>", "measure")
    try:
        if not callable(function):
            raise TypeError
        (parameter,) = inspect.signature(function).bind("state").arguments
    except (TypeError, ValueError):
        raise DesignLabError(
            f"{quoted(function)} is not a function of one argument. Write one such as "
            "`lambda state: len(state.pieces())`, or `lambda match: ...` for the whole game."
        ) from None
    return Measure(name, function, parameter == "match")


def as_measures(given: MeasuresLike) -> tuple[Measure, ...]:
    """The measures meant by a function, a list of them, or a dict of them by name."""
    if given is None:
        return ()
    if isinstance(given, Mapping):
        measures = [as_measure(function, str(name)) for name, function in given.items()]
    elif isinstance(given, Iterable) and not isinstance(given, str):
        measures = [as_measure(function) for function in given]
    else:
        measures = [as_measure(given)]
    names = [*_COLUMNS, *(measure.name for measure in measures)]
    for name in names:
        if names.count(name) > 1:
            raise DesignLabError(
                f"Two columns would be called {name!r}. Give each measure a name of its own, "
                "as in measures={'pieces left': ...}."
            )
    return tuple(measures)


class WithGaps(dict[str, float]):
    """A game's measures. `gaps` names those that gave nan, so the kernel can warn for a worker."""

    gaps: tuple[str, ...] = ()

    def warn(self) -> None:
        for name in self.gaps:
            warn(
                f"The measure {name!r} gave nan, so some games are left out of its mean. "
                "To leave a game out on purpose, return None."
            )


def measured(
    measures: Iterable[Measure], end: State, recorded: Callable[[], Match]
) -> dict[str, float]:
    """Each measure of a game, less those that gave None or nan. True and False stay as they are."""
    match, values = cache(recorded), {}
    for measure in measures:
        if measure.wants_match:
            match().to_end()
        value = measure(match() if measure.wants_match else end)
        if value is not None:
            values[measure.name] = _as_number(value, measure.name)
    if not any(map(isnan, values.values())):
        return values
    kept = WithGaps({name: value for name, value in values.items() if not isnan(value)})
    kept.gaps = tuple(name for name in values if name not in kept)
    kept.warn()
    return kept


def _as_number(value: Any, name: str) -> float:
    is_complex = isinstance(value, Complex) and not isinstance(value, Real)
    is_one = hasattr(value, "__float__") and getattr(value, "shape", ()) == ()
    try:
        if is_complex or isinstance(value, str | bytes) or not is_one:
            raise TypeError
        number = float(value)
    except OverflowError:
        number = inf
    except (TypeError, ValueError):
        raise DesignLabError(
            f"The measure {name!r} gave {quoted(value)}. It must give a number, "
            "True or False, or None to leave the game out."
        ) from None
    if isinf(number) and value == number:
        raise DesignLabError(
            f"The measure {name!r} gave {number}, which has no mean. Return a finite number, "
            "or None to leave the game out."
        )
    if abs(number) > _LARGEST:
        raise DesignLabError(
            f"The measure {name!r} gave a number beyond {_LARGEST:g}, which is "
            "too large to average. Measure its logarithm."
        )
    # numpy's booleans are not Python's.
    is_truth = str(getattr(value, "dtype", type(value).__name__)) == "bool"
    return bool(number) if is_truth else number
