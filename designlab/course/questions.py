"""The kinds of exercise. Each says what is wrong with an answer, without giving the right one."""

import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import KW_ONLY, dataclass, field
from math import isclose, isfinite
from typing import Any, SupportsFloat

from designlab.core.errors import DesignLabError, listed, quoted


class Wrong(Exception):
    """An answer is wrong, for the reason given."""


class Blank(Exception):
    """An answer, or a part of it, has not been filled in."""


def is_blank(answer: object) -> bool:
    if isinstance(answer, str):
        return not answer.strip(" .…")
    if isinstance(answer, list | tuple):
        return any(part is ... for part in answer)
    return answer is ... or answer is None


def as_number(answer: Any) -> float:
    """The number meant by 0.25, "25%", "1/4", "1 in 4", a Fraction or an estimate."""
    if isinstance(answer, tuple):
        raise Wrong("One number is needed. Write decimals with a point, and thousands as 1000.")
    try:
        if isinstance(answer, str):
            text = re.sub(" in | out of ", "/", answer.strip().replace("−", "-"))
            top, slash, bottom = text.removesuffix("%").partition("/")
            number = float(top) / (float(bottom) if slash else 1) / (100 if "%" in text else 1)
        else:
            number = float(answer)
        if isfinite(number) and not isinstance(answer, bool):
            return number
    except (TypeError, ValueError, ArithmeticError):
        pass
    raise Wrong(f"A number is needed, such as 12, 0.3 or 2 / 7, not {quoted(answer)}.")


def percent_advice(number: float) -> str:
    """It uses the student's own number, since any other example might be the answer."""
    if not 1 < number <= 100:
        return ""
    return f' For a percentage, write {number / 100:g} or "{number:g}%".'


def as_choice(answer: object, choices: Sequence[str]) -> str:
    """The choice meant, in any letter case. Its first words will do, if no other starts so."""
    given = _words(str(answer))
    for choice in choices:
        if _words(choice) == given:
            return choice
    fitting = [choice for choice in choices if _words(choice)[: len(given)] == given]
    if given and len(fitting) == 1:
        return fitting[0]
    # "70%" or 0.7 for "about 70%". With words this would take "fair" for "not fair".
    with suppress(Wrong):
        number = as_number(answer)
        fitting = [choice for choice in choices if _has_figure(choice, number)]
        if len(fitting) == 1:
            return fitting[0]
    marks = "" if isinstance(answer, str) else ", with the quotation marks"
    raise Wrong(f"Choose {listed(map(repr, choices), 'or')}{marks}.")


def _has_figure(choice: str, number: float) -> bool:
    """Whether it is that number after a word such as "about". 70 will do for 70%."""
    found = re.fullmatch(r"[a-z ]*?(\d+(?:\.\d+)?)(%?)", choice.casefold())
    if found is None:
        return False
    return isclose(number, float(found[1])) or isclose(number, as_number(found[1] + found[2]))


def _words(text: str) -> list[str]:
    return text.casefold().strip(" .").removeprefix("the ").split()


@dataclass(frozen=True)
class Exercise:
    """hint: shown after a wrong answer. why: shown after a right one."""

    _: KW_ONLY
    hint: str = ""
    why: str = ""

    def mark(self, answer: Any) -> None:
        """Raise Wrong or Blank, unless the answer is right."""
        raise NotImplementedError


@dataclass(frozen=True)
class Number(Exercise):
    """An exercise answered with a number.

    It is right if it is `within` so much. `mistakes` has words for likely wrong ones.
    """

    answer: SupportsFloat
    _: KW_ONLY
    within: float = 0.005
    mistakes: Mapping[float, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not isinstance(self.answer, SupportsFloat):
            raise DesignLabError(f"The answer must be a number, not {quoted(self.answer)}.")

    def mark(self, answer: Any) -> None:
        given, right = as_number(answer), float(self.answer)
        if abs(given - right) <= self.within:
            return
        for mistake, words in self.mistakes.items():
            if abs(given - mistake) <= self.within:
                raise Wrong(words)
        if 0 < right < 1 < given <= 100:
            raise Wrong(f"The answer is between 0 and 1.{percent_advice(given)}")
        raise Wrong(f"It is not {given:g}.")


@dataclass(frozen=True)
class Word(Exercise):
    """An exercise answered with one of some `choices`."""

    answer: str
    choices: Sequence[str]

    def __post_init__(self) -> None:
        if self.answer not in self.choices:
            raise DesignLabError(f"The answer {quoted(self.answer)} is not among the choices.")

    def mark(self, answer: Any) -> None:
        if (given := as_choice(answer, self.choices)) != self.answer:
            raise Wrong(f"It is not {given!r}.")


@dataclass(frozen=True)
class Function(Exercise):
    """An exercise answered with a function.

    Each of the `cases` is a tuple of its arguments and then the right result.
    """

    cases: Sequence[tuple[Any, ...]]
    _: KW_ONLY
    within: float = 0.0005

    def __post_init__(self) -> None:
        if not self.cases or not all(isinstance(case, tuple) and case for case in self.cases):
            raise DesignLabError("Give cases as a list of tuples: the arguments, then the result.")

    def mark(self, answer: Any) -> None:
        for *arguments, right in self.cases:
            # A copy, since the function may change a list that the next try needs.
            given = called(answer, *deepcopy(arguments))
            if not self._agrees(given, right):
                raise Wrong(
                    f"{_call(answer, arguments)} gave {_short(given)}, not {_short(right)}."
                )

    def _agrees(self, given: Any, right: Any) -> bool:
        if isinstance(right, SupportsFloat) and isinstance(given, SupportsFloat):
            return abs(float(given) - float(right)) <= self.within
        return bool(given == right)


@dataclass(frozen=True)
class Custom(Exercise):
    """An exercise that your own test marks.

    `test(answer)` returns words for what is wrong, or None if nothing is.
    """

    test: Callable[[Any], str | None]

    def mark(self, answer: Any) -> None:
        if (fault := self.test(answer)) is not None:
            raise Wrong(fault if isinstance(fault, str) else f"The test gave {quoted(fault)}.")


def called(function: Any, *arguments: object) -> Any:
    """What a student's function returns, or else Wrong or Blank."""
    if not callable(function):
        raise Wrong(f"Give the function's name, with no brackets after it, not {quoted(function)}.")
    try:
        inspect.signature(function).bind(*arguments)
    except TypeError:
        raise Wrong(f"It must take these arguments: {_call(function, arguments)}.") from None
    except ValueError:
        pass  # Some built-in functions have no signature.
    try:
        result = function(*arguments)
    except Exception as error:
        raise Wrong(f"{_call(function, arguments)} stopped with {described(error)}") from error
    if result is ...:
        raise Blank
    if result is None:
        raise Wrong(f"{_call(function, arguments)} gave nothing back. Does it reach a `return`?")
    return result


def described(error: BaseException) -> str:
    if isinstance(error, DesignLabError):
        return f"this error: {error}"
    return f"{type(error).__name__}: {str(error)[:300]}"


def _short(value: object) -> str:
    return f"{value:g}" if isinstance(value, float) else quoted(value)


def _call(function: object, arguments: Sequence[object]) -> str:
    return f"{getattr(function, '__name__', 'f')}({', '.join(map(quoted, arguments))})"
