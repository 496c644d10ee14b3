"""What a scenario asks of the position that its script ends in."""

from __future__ import annotations

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from designlab.core.errors import DesignLabError, quoted

if TYPE_CHECKING:
    from collections.abc import Callable

    from designlab.analysis.odds.odds import Odds
    from designlab.core.play.state import State

# Questions that any game can answer, by name.
PLAIN: dict[str, Callable[[State], object]] = {
    "Legal moves": lambda state: len(state.actions()),
    "Outcome": lambda state: str(state.outcome or "Play goes on"),
}
_FRACTION = re.compile(r"\s*([0-9]{1,60})\s*(?:/\s*([0-9]{1,60}))?\s*")
_PERCENT = re.compile(r"\s*([0-9]{1,3}(?:\.([0-9]{1,20}))?)\s*%\s*")
_FLOAT_ERROR = 1e-12


class _Unstated:
    """No expected answer. None will not do for that, since it may be the one expected."""

    def __repr__(self) -> str:
        return "..."

    def __reduce__(self) -> str:
        return "UNSTATED"


UNSTATED: Any = _Unstated()


@dataclass(frozen=True)
class Question:
    """With neither function, its name is a line of the odds panel or a key of PLAIN."""

    name: str
    expect: Any = UNSTATED
    chance: Callable[[State], object] | None = None
    value: Callable[[State], object] | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.name, str) or not self.name.strip():
            raise DesignLabError(
                f"A question needs a name such as 'White escapes mate', not {quoted(self.name)}."
            )
        for keyword, given in (("chance", self.chance), ("value", self.value)):
            if given is not None and not callable(given):
                raise DesignLabError(
                    f"{keyword}= takes a function of a state, such as lambda state: "
                    f"state.outcome is None. For the expected answer, use expect={quoted(given)}."
                )
        if self.chance is not None and self.value is not None:
            raise DesignLabError("A question takes chance= or value=, not both. Ask two.")
        if self.is_chance and self.expect is not UNSTATED:
            stated = _as_number(self.expect)
            if stated is None or not 0 <= stated[0] <= 1:
                raise DesignLabError(
                    f"A chance is expected as '4/62', '6.5%', 0 or 1, not {quoted(self.expect)}."
                )

    @property
    def is_chance(self) -> bool:
        return self.value is None and (self.chance is not None or self._plain is None)

    @property
    def is_label(self) -> bool:
        return self.is_chance and self.chance is None

    @property
    def _plain(self) -> Callable[[State], object] | None:
        return next((ask for name, ask in PLAIN.items() if same_words(name, self.name)), None)

    def answer(self, state: State, coming: Odds) -> object:
        """With no roll to come, a chance is 1 if the thing is so already, and otherwise 0."""
        if self.chance is not None:
            return coming.chance(self.chance) if coming else Fraction(bool(self.chance(state)))
        if (ask := self.value or self._plain) is not None:
            return ask(state)
        told = chances_by_label(state, coming).items()
        return next((p for label, p in told if same_words(label, self.name)), Fraction(0))

    def is_met_by(self, answer: object) -> bool:
        if self.expect is UNSTATED:
            return True
        if isinstance(answer, Fraction) and (stated := _as_number(self.expect)) is not None:
            return abs(answer - stated[0]) <= stated[1]
        return bool(answer == self.expect)


def chances_by_label(state: State, coming: Odds) -> dict[str, Fraction]:
    """Every line of the odds panel, or the outcome of a game that is over."""
    if state.outcome is not None:
        return {str(state.outcome): Fraction(1)}
    return coming.highlights | coming.events


def same_words(one: str, other: str) -> bool:
    first, second = (text.replace("’", "'").casefold().split() for text in (one, other))
    return first == second


def _as_number(stated: object) -> tuple[Fraction, float | Fraction] | None:
    """The number meant, and how far off it may be: a percentage is right to its last digit."""
    if isinstance(stated, int | Fraction):
        return Fraction(stated), 0
    if isinstance(stated, float):
        return (Fraction(stated), _FLOAT_ERROR) if abs(stated) < float("inf") else None
    if not isinstance(stated, str):
        return None
    if (parts := _FRACTION.fullmatch(stated)) and int(parts[2] or 1):
        return Fraction(int(parts[1]), int(parts[2] or 1)), 0
    if parts := _PERCENT.fullmatch(stated):
        share = Fraction(parts[1]) / 100
        return share, 0 if share in (0, 1) else Fraction(1, 200 * 10 ** len(parts[2] or ""))
    return None
