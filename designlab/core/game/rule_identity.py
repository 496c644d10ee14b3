"""What a rule is made of, by which it is copied, compared, pickled and written as code.

Compiled classes keep their attributes outside `__dict__`, so the standard tools miss them.
"""

import copy
import inspect
import operator
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable
from typing import Any, TypeVar

from designlab.core.errors import RuleError

_Rule = TypeVar("_Rule")
# The attribute in which a designer's rule keeps the arguments that it was made with.
CALL = "_made_with"
# And the one that names those which its caller gave. It is no part of the rule's identity.
PASSED = "_passed"
_ENGINE_OWN = ("__dict__", "__weakref__", "_sealed", "claims_offers", "numbers_offers")
# The names of a class body. cloudpickle sorts them, and their order decides each variable's cells.
_ORDER = "__declared__"
# A list may hold itself.
_DEEPEST = 10


def attributes(rule: object) -> dict[str, Any]:
    """The attributes set on the rule itself."""
    names = [*getattr(type(rule), "__mypyc_attrs__", ()), *getattr(rule, "__dict__", ())]
    return {
        name: getattr(rule, name)
        for name in names
        if name not in _ENGINE_OWN and hasattr(rule, name)
    }


def members(rule: object) -> dict[str, Any]:
    """The rule's attributes, with those declared in its class body first."""
    declared: dict[str, Any] = {}
    for cls in reversed(type(rule).__mro__):
        body = vars(cls)
        declared.update({name: body[name] for name in body.get(_ORDER, ()) if name in body})
        declared.update(body)
    return declared | attributes(rule)


def keep_order(rule_class: type) -> None:
    setattr(rule_class, _ORDER, tuple(vars(rule_class)))


def blank(rule_class: type[_Rule]) -> _Rule:
    return rule_class.__new__(rule_class)


def duplicate(rule: _Rule) -> _Rule:
    twin = blank(type(rule))
    for name, value in copied(attributes(rule)).items():
        setattr(twin, name, value)
    return twin


def copied(value: Any, leaf: Callable[[Any], Any] = lambda item: item) -> Any:
    """New plain containers at every depth, with `leaf(item)` for each other thing in them."""
    twins: dict[int, Any] = {}

    def twin_of(item: Any) -> Any:
        kind = type(item)
        if id(item) in twins:
            return twins[id(item)]
        if kind in (tuple, frozenset, set):
            items = list(map(twin_of, item))
            # A set that is filled anew may be walked in another order.
            is_same = all(map(operator.is_, items, item))
            twins[id(item)] = copy.copy(item) if is_same else kind(items)
        elif kind in (list, deque, dict, defaultdict, OrderedDict, Counter):
            twin = twins[id(item)] = copy.copy(item)
            twin.clear()
            if isinstance(item, dict):
                for key, inner in item.items():
                    twin[twin_of(key)] = twin_of(inner)
            else:
                twin.extend(map(twin_of, item))
        else:
            return leaf(item)
        return twins[id(item)]

    return twin_of(value)


def parameters(rule_class: type) -> dict[str, Any]:
    """The defaults of the constructor's named parameters, `Parameter.empty` where there is none."""
    try:
        signature = inspect.signature(rule_class)
    except ValueError:
        return {}
    return {
        name: parameter.default
        for name, parameter in signature.parameters.items()
        if parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
    }


def arguments(rule: object) -> dict[str, Any]:
    """What the rule was made with. A built-in keeps each argument under its own name."""
    held = attributes(rule)
    held = held.get(CALL, held)
    return {name: held[name] for name in parameters(type(rule)) if name in held}


def as_code(rule: object) -> str:
    """The call that makes this rule."""
    defaults = parameters(type(rule))
    given = [f"{k}={v!r}" for k, v in arguments(rule).items() if repr(v) != repr(defaults[k])]
    return f"{type(rule).__name__}({', '.join(given)})"


def is_built_in(rule_class: type) -> bool:
    return rule_class.__module__.startswith("designlab.")


def identity(rule: object) -> tuple[type, str]:
    """Equal for rules of one class that were given the same arguments."""
    held = sorted(pair for pair in attributes(rule).items() if pair[0] != PASSED)
    return type(rule), value_text(held)


def value_text(value: object) -> str:
    """Its repr, but the same for a list and a tuple of the same items."""
    return repr(_with_lists(value, _DEEPEST))


def _with_lists(value: Any, depth: int) -> object:
    if depth and type(value) in (list, tuple):
        return [_with_lists(item, depth - 1) for item in value]
    if depth and type(value) is dict:
        return {key: _with_lists(item, depth - 1) for key, item in value.items()}
    return value


def redefines(rule: object, earlier: object) -> bool:
    """Whether a notebook has defined the earlier rule's class again, as that of this one."""
    new, old = type(rule), type(earlier)
    in_a_cell = new.__module__ == old.__module__ == "__main__"
    return in_a_cell and new is not old and new.__name__ == new.__qualname__ == old.__qualname__


def docstring(rule_class: type) -> str:
    """The class's own docstring, with the lines of each paragraph joined."""
    text = inspect.cleandoc(vars(rule_class).get("__doc__") or "")
    return "\n\n".join(" ".join(part.split()) for part in text.split("\n\n"))


def check_subclass(rule_class: type) -> None:
    """Refuse a class attribute that a built-in parent's constructor would silently override."""
    for parent in filter(is_built_in, rule_class.__mro__[1:]):
        for name in parameters(parent).keys() & vars(rule_class).keys():
            raise RuleError(
                f"{rule_class.__name__} sets {name} in its class body, where {parent.__name__} "
                f"would ignore it. Pass it instead: {rule_class.__name__}({name}=...)."
            )
