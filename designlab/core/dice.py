"""Reading the ways in which a designer may give a die."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from math import isfinite, lcm
from typing import Any

from designlab.core.errors import DesignLabError, quoted

MOST_OUTCOMES = 10_000
WAYS_TO_GIVE = "'2d6', a list of faces such as [1, 1, 2], or weights such as {'hit': 1, 'miss': 5}"


class NotADie(DesignLabError):
    """A value is none of the ways in which a die may be given."""

    def __str__(self) -> str:
        return f"{quoted(self.args[0])} is not a die. Give {WAYS_TO_GIVE}."


class _Unnormal(dict[Any, int]):
    """Weights made from what looked like chances, but had another `total` than 1."""

    total: Fraction


def stated_total(die: object) -> Fraction:
    """What a die's chances summed to as they were given. 1 for a die given by weights."""
    weights = weights_of(die)
    return weights.total if isinstance(weights, _Unnormal) else Fraction(1)


def weights_of(die: object) -> dict[Any, int]:
    """Whole-number weights by outcome.

    A die is a number of sides, notation such as "2d6", a list of equally likely outcomes, or a
    mapping from outcome to weight, which an icepool die is.
    """
    if isinstance(die, _Unnormal):
        return die
    if isinstance(die, str) and (named := re.fullmatch(r"\s*1?[dD]\s*([0-9]{1,9})\s*", die)):
        die = int(named[1])
    if isinstance(die, str) and re.search(r"[dD] ?[0-9%fF]|[0-9][dD]", die):
        from designlab.core.written_dice import dice  # icepool is slow to import

        die = dice(die)
    if isinstance(die, int) and not isinstance(die, bool):
        die = range(1, die + 1)
    if isinstance(die, str) or not isinstance(die, Iterable):
        raise NotADie(die)
    if not isinstance(die, Mapping):
        faces = die if isinstance(die, range) else list(die)
        _check_size(len(faces))
        try:
            die = Counter(faces)
        except TypeError:  # A face is a list, say.
            raise NotADie(die) from None
    _check_size(len(die))
    exact = {outcome: _exact(outcome, weight) for outcome, weight in die.items()}
    scale = lcm(*(weight.denominator for weight in exact.values()))
    weights = {outcome: int(weight * scale) for outcome, weight in exact.items() if weight}
    if not weights:
        raise DesignLabError("A die needs at least one outcome with a weight above 0.")
    total = Fraction(sum(weights.values()), scale)
    if scale > 1 and max(exact.values()) <= 1 and abs(total - 1) > 1e-9:
        weights = _Unnormal(weights)
        weights.total = total
    return weights


def _check_size(outcomes: int) -> None:
    if outcomes > MOST_OUTCOMES:
        raise DesignLabError(f"A roll may have at most {MOST_OUTCOMES:,} outcomes.")


def _exact(outcome: object, weight: object) -> int | Fraction:
    if isinstance(weight, float) and isfinite(weight):
        # A designer who types 1/6 or 0.1 means the simple fraction.
        weight = Fraction(weight).limit_denominator(10**9)
    if not isinstance(weight, int | Fraction) or weight < 0:
        raise DesignLabError(
            f"The weight of {quoted(outcome)} must be a number, 0 or more, not {quoted(weight)}."
        )
    return weight
