"""Reading the ways in which a designer may give a die."""

import re
import sys
from collections import Counter
from collections.abc import Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from math import isclose, isfinite, isnan, lcm
from numbers import Rational, Real
from typing import Any

from designlab.core.errors import DesignLabError, quoted, warn
from designlab.core.numpy_values import native

MOST_OUTCOMES = 10_000
WAYS_TO_GIVE = "'2d6', a list of faces such as [1, 1, 2], or weights such as {'hit': 1, 'miss': 5}"

# A die that needs no icepool. A d66 is left to the reader of notation, which warns of it.
_PLAIN_DIE = r"\s*1?[dD]\s*(?!666?\b)([0-9]{1,9})\s*"


class NotADie(DesignLabError):
    """A value is none of the ways in which a die may be given."""

    def __str__(self) -> str:
        return f"{quoted(self.args[0])} is not a die. Give {WAYS_TO_GIVE}."


class _Suspect(dict[Any, int]):
    """Weights that may be a slip: chances whose `total` is not 1, or notation with `doubts`."""

    total = Fraction(1)
    doubts: tuple[str, ...] = ()


def stated_total(die: object) -> Fraction:
    """What a die's chances summed to as they were given. 1 for a die given by weights."""
    weights = weights_of(die)
    return weights.total if isinstance(weights, _Suspect) else Fraction(1)


def doubts_of(die: object) -> tuple[str, ...]:
    """The warnings about the notation from which `weights_of` made these weights."""
    return die.doubts if isinstance(die, _Suspect) else ()


def weights_of(die: object) -> dict[Any, int]:
    """Whole-number weights by outcome.

    A die is a number of sides, notation such as "2d6", a list of equally likely outcomes, or a
    mapping from outcome to weight, which an icepool die is. A pandas Series is one of those two.
    """
    if isinstance(die, _Suspect):
        return die
    die = _from_pandas(native(die, 0))
    if isinstance(die, str) and (named := re.fullmatch(_PLAIN_DIE, die)):
        die = int(named[1])
    if isinstance(die, str) and re.search(r"[dD] ?[0-9%fF]|[0-9][dD]", die):
        from designlab.core.dice.dice import dice  # icepool is slow to import

        die = dice(die)
    if isinstance(die, int) and not isinstance(die, bool):
        die = range(1, die + 1)
    if isinstance(die, str) or not isinstance(die, Iterable):
        raise NotADie(die)
    if not isinstance(die, Mapping):
        faces = die if isinstance(die, range) else list(die)
        _check_size(len(faces))
        if isinstance(die, set | frozenset) and any(isinstance(face, str) for face in faces):
            # A set of words has another order in each process, so a seed would not repeat.
            faces = sorted(faces, key=str)
        try:
            counts = Counter(faces)
        except TypeError:  # A face is a list, say.
            raise NotADie(die) from None
        # A `choices` hook may list these at every move, and counts need none of the checks below.
        if counts:
            return {_face(face): count for face, count in counts.items()}
        die = counts
    _check_size(len(die))
    exact = {_face(outcome): _exact(outcome, weight) for outcome, weight in die.items()}
    scale = lcm(*(weight.denominator for weight in exact.values()))
    weights = {outcome: int(weight * scale) for outcome, weight in exact.items() if weight}
    if not weights:
        raise DesignLabError("A die needs at least one outcome with a weight above 0.")
    total = Fraction(sum(weights.values()), scale)
    if scale > 1 and max(exact.values()) <= 1 and abs(total - 1) > 1e-9:
        weights = _Suspect(weights)
        weights.total = total
    elif doubts := getattr(die, "warnings", ()):
        weights = _Suspect(weights)
        weights.doubts = doubts
    return weights


def _check_size(outcomes: int) -> None:
    if outcomes > MOST_OUTCOMES:
        raise DesignLabError(f"A roll may have at most {MOST_OUTCOMES:,} outcomes.")


def _from_pandas(die: Any) -> Any:
    """A Series as weights if its index names outcomes, or as faces if it only numbers rows."""
    pandas = sys.modules.get("pandas")
    if not hasattr(die, "iloc") or pandas is None:
        return die
    if isinstance(die, pandas.DataFrame):
        raise DesignLabError(
            "A whole table is not a die. Give a column of faces, as in table['face'], or of "
            "weights, as in table.set_index('face')['weight']."
        )
    if die.isna().any():
        raise DesignLabError("A die cannot have empty cells. Leave them out with .dropna().")
    values, index = die.tolist(), die.index
    if not all(isinstance(v, Real | Decimal) and not isinstance(v, bool) for v in values):
        return values
    if index.name is None and index.dtype.kind in "iu":
        is_default = isinstance(index, pandas.RangeIndex) and (index.start, index.step) == (0, 1)
        are_chances = all(0 <= value < 1 for value in values) and isclose(sum(values), 1)
        if is_default and not are_chances:
            return values
        if is_default or die.name not in ("count", "proportion"):
            # The rows left of a filtered column look just like weights for numbered faces.
            are_faces = is_default or (die.name is not None and not are_chances)
            read = "its values as faces" if are_faces else "its index as faces, with weights"
            warn(
                f"A Series with a numbered index can mean two dice. This one is read with {read}. "
                "Say which you mean: .tolist() for faces, or .to_dict() for weights."
            )
            if are_faces:
                return values
    weights: dict[Any, int | Fraction] = {}
    for outcome, weight in zip(index, die.to_numpy(), strict=True):
        weights[outcome] = weights.get(outcome, 0) + _exact(outcome, weight)
    return weights


def _face(outcome: object) -> object:
    if type(outcome) is int or type(outcome) is str:
        return outcome
    face = native(outcome)
    if isinstance(face, float) and isnan(face):
        raise DesignLabError("A die cannot have nan as a face. Leave out the empty cells.")
    return face


def _exact(outcome: object, weight: Any) -> int | Fraction:
    if type(weight) is int and weight >= 0:
        return weight
    number = native(weight)
    if not isinstance(number, Real | Decimal) or not isfinite(number) or number < 0:
        raise DesignLabError(
            f"The weight of {quoted(outcome)} must be a number, 0 or more, not {quoted(number)}."
        )
    if isinstance(number, Rational | Decimal):
        return Fraction(number)
    # A designer who types 1/6 or 0.1 means the simple fraction. NumPy's short floats blur it more.
    for digits in (9,) if isinstance(weight, float) else range(1, 10):
        simple = Fraction(float(number)).limit_denominator(10**digits)
        if isclose(type(weight)(float(simple)), weight):
            return simple
    # It is tiny, and must not be rounded away.
    return Fraction(str(weight))
