"""The values outside the position that a designer's rule can reach, and so might change."""

from __future__ import annotations

import dis
import inspect
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from types import FunctionType, ModuleType
from typing import Any, NamedTuple

from designlab.core.game import rule_identity
from designlab.core.mistakes.class_body import names_in
from designlab.experiments.run import code_copy


class OutsideValue(NamedTuple):
    """name: how a message calls it. read: gives its value as it is now."""

    name: str
    read: Callable[[], object]


def outside_values(rule_class: type) -> list[OutsideValue]:
    """The globals, enclosed names and defaults of a rule's methods, and of what those use."""
    found: dict[str, OutsideValue] = {}
    functions = [function for cls in own_classes(rule_class) for function in _methods(cls)]
    for function in functions:
        for outside in _used_by(function):
            if found.setdefault(outside.name, outside) is outside:
                value = outside.read()
                reached = _methods(value if isinstance(value, type) else type(value))
                reached = [value] if isinstance(value, FunctionType) else reached
                functions += [f for f in reached if _is_own(f) and f not in functions]
    return list(found.values())


def own_classes(rule_class: type) -> list[type]:
    """The class and those of its bases that the designer wrote."""
    return [cls for cls in rule_class.__mro__[:-1] if not rule_identity.is_built_in(cls)]


def _methods(cls: type) -> list[FunctionType]:
    members = (getattr(m, "fget", getattr(m, "__func__", m)) for m in vars(cls).values())
    unwrapped = (inspect.unwrap(member) for member in members if isinstance(member, FunctionType))
    return [function for function in unwrapped if isinstance(function, FunctionType)]


def _is_own(value: object) -> bool:
    """Whether a function, class or module is the designer's, and not a library's."""
    return code_copy.is_own(inspect.getmodule(value))


def _used_by(function: FunctionType) -> Iterator[OutsideValue]:
    code = function.__code__
    steps = (step for inner in code_copy.nested_code(code) for step in dis.get_instructions(inner))
    used = (step.argval for step in steps if step.opname in ("LOAD_GLOBAL", "STORE_GLOBAL"))
    named = [(name, partial(function.__globals__.get, name)) for name in used]
    cells = zip(code.co_freevars, function.__closure__ or (), strict=True)
    enclosed = [(name, partial(_inside, cell)) for name, cell in cells if name != "__class__"]
    for name, read in (*named, *enclosed):
        yield OutsideValue(f"`{name}`", read)
        value = read()
        if isinstance(value, type | ModuleType | FunctionType) and _is_own(value):
            for attribute in dict.fromkeys(names_in(code)):
                yield OutsideValue(
                    f"`{name}.{attribute}`", partial(getattr, value, attribute, None)
                )
    for name, parameter in inspect.signature(function).parameters.items():
        if parameter.default is not parameter.empty:
            read = partial(getattr, parameter, "default")
            yield OutsideValue(f"the default of `{name}` in {function.__name__}", read)


def _inside(cell: Any) -> Any:
    with suppress(ValueError):  # it has no value yet
        return cell.cell_contents
