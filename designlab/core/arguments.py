"""Checks of a constructor's arguments, whose errors name the argument and what it takes.

A compiled constructor takes each argument as `object` and passes it through one of these.
Given a narrower type, it would raise a TypeError that names neither, before its first line ran.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from designlab.core.dice.weights import WAYS_TO_GIVE, NotADie, weights_of
from designlab.core.engine.equipment import Place
from designlab.core.errors import BadOption, DesignLabError, listed, quoted
from designlab.core.game.options import Option
from designlab.core.numpy_values import native

DIE = f"a die: {WAYS_TO_GIVE}"


def refusal(name: str, takes: str, value: object) -> BadOption:
    if isinstance(value, Option):
        return BadOption(
            f"{name} cannot be an Option, which has no value until a game is built. Read the "
            "option in a hook. For a starting value, write `self.coins[pos, player] = self.start` "
            "in setup(pos). For a die, return it from choices(pos, step)."
        )
    return BadOption(f"{name} takes {takes}, not {quoted(value)}.")


def text(name: str, value: object, takes: str = "text in quotation marks") -> str:
    if not isinstance(value, str):
        raise refusal(name, takes, value)
    plain: str = native(value)
    return plain


def kind_name(name: str, value: object) -> str:
    return text(name, value, "the name of one kind of piece, such as 'pawn'")


def one_of(name: str, value: object, choices: Iterable[str]) -> str:
    word = text(name, value, listed(map(repr, choices), "or"))
    Option(name=name, choices=tuple(choices)).checked(word)
    return word


def flag(name: str, value: object) -> bool:
    return bool(Option(False, name=name).checked(value))


def whole(name: str, value: object, minimum: int) -> int:
    return int(Option(minimum, name=name, minimum=minimum).checked(value))


def words(name: str, value: object, takes: str) -> tuple[str, ...]:
    """One word or several. A square stands for its name."""
    many = list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]
    if not all(isinstance(word, str | Place) for word in many):
        raise refusal(name, takes, value)
    return tuple(map(str, many))


def by_name(name: str, value: object, takes: str) -> dict[str, Any]:
    if not isinstance(value, Mapping) or not all(isinstance(key, str) for key in value):
        raise refusal(name, takes, value)
    return dict(native(dict(value)))


def weights(name: str, value: object, takes: str = DIE) -> dict[Any, int]:
    """Whole-number weights by outcome, from any way of giving a die."""
    try:
        return weights_of(value)
    except NotADie:
        raise refusal(name, takes, value) from None
    except DesignLabError as error:
        raise BadOption(f"{name}: {error}") from None
