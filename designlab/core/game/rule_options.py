"""The arguments of a designer's own rules, as options of the game that has those rules."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import wraps
from math import isfinite
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any

from designlab.core.errors import BadOption, DesignLabError, RuleError, quoted
from designlab.core.game import rule_identity
from designlab.core.game.options import Option, copied, refuse_unknown
from designlab.core.names import as_words
from designlab.core.numpy_values import native

if TYPE_CHECKING:
    from designlab.core.engine.rule import Rule


@dataclass(frozen=True)
class RuleOption:
    """An option of a game that is the `argument` of its rule at `index`."""

    _option: Option
    _value: Any
    index: int
    argument: str

    # Both are copies, since a game hands them out.
    @property
    def option(self) -> Option:
        return replace(self._option)

    @property
    def value(self) -> Any:
        return copied(self._value)


def add_options(rule_class: Any) -> None:
    """Make a designer's class remember its arguments, and take those it declares as Options."""
    body = vars(rule_class)
    declared = {
        n: replace(o, default=body[n]) for n, o in _declared(rule_class).items() if n in body
    }
    declared |= {name: replace(o, name=name) for name, o in body.items() if isinstance(o, Option)}
    if declared:
        rule_class._options = _declared(rule_class) | declared
        for name, option in declared.items():
            setattr(rule_class, name, copied(option.default))
    if "__init__" in body:
        for name in declared.keys() - rule_identity.parameters(rule_class).keys():
            raise RuleError(
                f"{rule_class.__name__} declares the option {name}, but its __init__ does not take "
                f"it. Add {name}={declared[name].default!r} to __init__, or leave __init__ out."
            )
        rule_class.__init__ = _remembering(body["__init__"])
    elif declared:
        rule_class.__init__ = _remembering(_taking_options(rule_class))


def _declared(rule_class: type) -> dict[str, Option]:
    return getattr(rule_class, "_options", {})


def _taking_options(rule_class: Any) -> Callable[..., None]:
    """A constructor with the parent's parameters, then one for each declared option."""
    inherited, parameter = rule_class.__init__, inspect.Parameter
    defaults = rule_identity.parameters(rule_class)
    passed_on = list(defaults)
    defaults |= {name: option.default for name, option in _declared(rule_class).items()}
    names = ["self", *defaults]
    signature = inspect.Signature(
        [
            parameter(n, parameter.POSITIONAL_OR_KEYWORD, default=defaults.get(n, parameter.empty))
            for n in sorted(
                names, key=lambda n: defaults.get(n, parameter.empty) is not parameter.empty
            )
        ]
    )

    def construct(self: Any, *arguments: Any, **keywords: Any) -> None:
        call = signature.bind(self, *arguments, **keywords)
        call.apply_defaults()
        if inherited is not object.__init__:
            inherited(self, **{name: call.arguments[name] for name in passed_on})

    construct.__signature__ = signature  # type: ignore[attr-defined]
    return construct


def _remembering(construct: Callable[..., None]) -> Callable[..., None]:
    @wraps(construct)
    def remember(self: Any, *arguments: Any, **keywords: Any) -> None:
        owner, signature = type(self).__name__, inspect.signature(construct)
        arguments, keywords = copied(native(arguments)), copied(native(keywords))
        try:
            call = signature.bind(self, *arguments, **keywords)
        except TypeError as error:
            known = {name: Option() for name in list(signature.parameters)[1:]}
            refuse_unknown(owner, keywords, known)
            raise BadOption(f"{owner}(): {error}.") from None
        passed = tuple(call.arguments)[1:]
        call.apply_defaults()
        given = copied(native(dict(list(call.arguments.items())[1:])))
        for name, option in _declared(type(self)).items():
            if name in given:
                setattr(self, name, _checked(option, given[name]))
        construct(self, *arguments, **keywords)
        # Last, so that a subclass's own call wins over the one that it makes to its parent.
        setattr(self, rule_identity.CALL, given)
        setattr(self, rule_identity.PASSED, passed)

    return remember


def options_of(
    rules: Sequence[Rule], from_function: Callable[[Rule], bool], taken: Collection[str]
) -> dict[str, RuleOption]:
    """The rules' options by keyword. One whose name is taken gets its rule's name in front.

    An argument that the game's function passed to a rule is that function's to set.
    """
    found: dict[str, RuleOption] = {}
    for index, rule in enumerate(rules):
        if rule_identity.is_built_in(type(rule)):
            continue
        prefix = as_words(type(rule).__name__).lower().replace(" ", "_")
        fixed = getattr(rule, rule_identity.PASSED, ()) if from_function(rule) else ()
        for option, value in _own_options(rule):
            if option.name in fixed:
                continue
            names = (option.name, f"{prefix}_{option.name}", f"{prefix}_{option.name}_{index}")
            keyword = next(name for name in names if name not in taken and name not in found)
            named = replace(option, name=keyword, group=as_words(type(rule).__name__))
            found[keyword] = RuleOption(named, value, index, option.name)
    return found


def _own_options(rule: Rule) -> Iterator[tuple[Option, Any]]:
    """The arguments that the designer added, where the rule can be made again from them."""
    rule_class: Any = type(rule)
    defaults, given = rule_identity.parameters(rule_class), rule_identity.arguments(rule)
    if given.keys() != defaults.keys():
        return
    parent = next(cls for cls in rule_class.__mro__ if rule_identity.is_built_in(cls))
    inherited = rule_identity.parameters(parent)
    for name, value in given.items():
        if name in _declared(rule_class):
            yield _declared(rule_class)[name], value
        elif name not in inherited and _is_plain(value):
            default = value if defaults[name] is inspect.Parameter.empty else defaults[name]
            yield Option(default, name=name), value


def _is_plain(value: object) -> bool:
    if isinstance(value, list | tuple):
        return all(_is_plain(part) for part in value)
    return value is None or isinstance(value, str | Real)


def _checked(option: Option, value: Any) -> Any:
    """The value, if the option takes it. With no range or choices, the default gives its type."""
    value, default = option.checked(value), option.default
    if option.choices is not None or isinstance(default, bool) or not isinstance(default, Real):
        return value
    if not isinstance(value, Real) or isinstance(value, bool) or not isfinite(value):
        raise BadOption(f"{option.name} takes a number, not {quoted(value)}.")
    if isinstance(default, Integral) and not isinstance(value, Integral):
        raise BadOption(f"{option.name} takes a whole number, not {quoted(value)}.")
    return int(value) if isinstance(value, Integral) else value


def remade(rule: Rule, changes: Sequence[tuple[RuleOption, Any]]) -> Rule:
    """The rule, made again with some other arguments."""
    changed = {own.argument: _checked(own.option, value) for own, value in changes}
    arguments: Mapping[str, Any] = rule_identity.arguments(rule) | changed
    try:
        twin = type(rule)(**arguments)
    except DesignLabError:
        raise
    except Exception as error:
        name = type(rule).__name__
        raise RuleError(f"{name} cannot be made with {quoted(changed)}: {error}") from error
    setattr(twin, rule_identity.PASSED, getattr(rule, rule_identity.PASSED, ()))
    return twin
