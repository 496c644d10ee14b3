"""A game's options: keywords that choose and configure its rules."""

from __future__ import annotations

import inspect
from collections.abc import Iterator, MappingView
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import wraps
from numbers import Integral
from typing import TYPE_CHECKING, Any, ParamSpec

from designlab.core.errors import BadOption, DesignLabError, hint, quoted
from designlab.core.game import rule_identity
from designlab.core.numpy_values import native

if TYPE_CHECKING:
    from collections.abc import Callable, Mapping, Sequence

    from designlab.core.game.game import Game

_Arguments = ParamSpec("_Arguments")


def copied(value: Any) -> Any:
    """A value that shares no list, dict, set or array with this one."""
    return rule_identity.copied(value, lambda item: item.copy() if _is_array(item) else item)


def _is_array(value: object) -> bool:
    return hasattr(type(value), "__array__") and hasattr(value, "copy")


@dataclass(frozen=True)
class Option:
    """One setting of a game, with the values that it takes.

    help: a sentence that explains it.
    choices: the values that it takes. With `open_ended` they are only the usual ones.
    minimum, maximum: the range of a whole number. None is allowed too where it is the default.
    group: "edit" for a change to the game, "reading" for a case that its rules left open.
    """

    default: Any = None
    _: KW_ONLY
    help: str = ""
    choices: Sequence[Any] | None = None
    open_ended: bool = False
    minimum: int | None = None
    maximum: int | None = None
    group: str = "edit"
    name: str = field(default="", repr=False)

    def __post_init__(self) -> None:
        for name in ("default", "choices", "open_ended", "minimum", "maximum"):
            value = getattr(self, name)
            if name == "choices" and hasattr(value, "tolist"):
                value = value.tolist()
            elif name == "choices" and isinstance(value, Iterator | MappingView):
                value = list(value)  # type: ignore[arg-type]
            object.__setattr__(self, name, copied(native(value)))

    def checked(self, value: Any) -> Any:
        """A copy of the value, if the option can take it."""
        value = value if type(value) is int else copied(native(value))
        if isinstance(self.default, bool):
            if not isinstance(value, bool | Integral) or value not in (0, 1):
                raise BadOption(f"{self.name} takes True or False, not {quoted(value)}.")
            return bool(value)
        if self.minimum is not None or self.maximum is not None:
            return None if value is None and self.default is None else self._in_range(value)
        if self.choices is None or self.open_ended or value in self.choices:
            return value
        raise BadOption(f"{self.name} cannot be {quoted(value)}. {hint(value, self.choices)}")

    def _in_range(self, value: Any) -> int:
        if type(value) is int or (isinstance(value, Integral) and not isinstance(value, bool)):
            number = int(value)
            too_low = self.minimum is not None and number < self.minimum
            too_high = self.maximum is not None and number > self.maximum
            if not too_low and not too_high:
                return number
        lowest = "" if self.minimum is None else f" from {self.minimum}"
        highest = "" if self.maximum is None else f" up to {self.maximum}"
        raise BadOption(f"{self.name} takes a whole number{lowest}{highest}, not {quoted(value)}.")


@dataclass(frozen=True)
class Origin:
    """The call that made a game, kept so that it can be made again with other options."""

    factory: Callable[..., Game]
    _options: Mapping[str, Option]
    _settings: dict[str, Any]

    # Both are copies, since a game hands them out.
    @property
    def options(self) -> dict[str, Option]:
        return {name: replace(option) for name, option in self._options.items()}

    @property
    def settings(self) -> dict[str, Any]:
        return dict(copied(self._settings))


def refuse_unknown(owner: str, given: Mapping[str, Any], options: Mapping[str, object]) -> None:
    for name in given:
        if name not in options:
            raise BadOption(f"{owner} has no option {quoted(name)}. {hint(name, options)}")


def with_options(
    **declared: Option,
) -> Callable[[Callable[_Arguments, Game]], Callable[_Arguments, Game]]:
    """Decorate a function that builds a game, so that its keywords are checked and remembered.

    The defaults are those in the function's signature.

    Your own rules keep their options inside it, except for the arguments that it passes to them.
    """

    def decorate(build: Callable[_Arguments, Game]) -> Callable[_Arguments, Game]:
        signature = inspect.signature(build)
        refuse_unknown(f"{build.__name__}()", declared, signature.parameters)
        options = {
            name: replace(declared.get(name, Option()), name=name, default=parameter.default)
            for name, parameter in signature.parameters.items()
        }

        @wraps(build)
        def factory(*arguments: _Arguments.args, **keywords: _Arguments.kwargs) -> Game:
            refuse_unknown(f"{build.__name__}()", keywords, options)
            try:
                call = signature.bind(*arguments, **keywords)
            except TypeError as error:
                example = ", ".join(f"{name}=..." for name in list(options)[:2])
                raise BadOption(f"{error}. Call it as {build.__name__}({example}).") from None
            call.apply_defaults()
            settings = {name: options[name].checked(v) for name, v in call.arguments.items()}
            call.arguments.update(copied(settings))
            game = build(*call.args, **call.kwargs)
            if not hasattr(game, "made_by"):
                raise DesignLabError(f"{build.__name__}() must return a Game, not {quoted(game)}.")
            return game.made_by(Origin(factory, options, settings))

        return factory

    return decorate
