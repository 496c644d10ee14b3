"""The values outside the position that a designer's rule can reach, and so might change."""

from __future__ import annotations

import dis
import inspect
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from types import CodeType, FunctionType, ModuleType
from typing import TYPE_CHECKING, Any, NamedTuple

from designlab.core.game import rule_identity
from designlab.core.mistakes.class_body import names_in
from designlab.experiments.run import code_copy

if TYPE_CHECKING:
    from collections.abc import Callable


class Holding(NamedTuple):
    """name: how a message calls it. read: gives its value as it is now."""

    name: str
    read: Callable[[], object]


def holdings(rule_class: type) -> list[Holding]:
    """The globals, enclosed names and defaults of a rule's methods, and of what those use."""
    found: dict[str, Holding] = {}
    own = [cls for cls in rule_class.__mro__[:-1] if not rule_identity.is_built_in(cls)]
    functions = [function for cls in own for function in _methods(cls)]
    for function in functions:
        for holding in _used_by(function):
            if found.setdefault(holding.name, holding) is holding:
                value = holding.read()
                reached = _methods(value if isinstance(value, type) else type(value))
                reached = [value] if isinstance(value, FunctionType) else reached
                functions += [f for f in reached if _is_own(f) and f not in functions]
    return list(found.values())


def _methods(cls: type) -> list[FunctionType]:
    members = (getattr(m, "fget", getattr(m, "__func__", m)) for m in vars(cls).values())
    unwrapped = (inspect.unwrap(member) for member in members if isinstance(member, FunctionType))
    return [function for function in unwrapped if isinstance(function, FunctionType)]


def _is_own(value: object) -> bool:
    """Whether a function, class or module is the designer's, and not a library's."""
    return code_copy.is_own(inspect.getmodule(value))


def _used_by(function: FunctionType) -> Iterator[Holding]:
    code = function.__code__
    named = [(name, partial(function.__globals__.get, name)) for name in _globals_in(code)]
    cells = zip(code.co_freevars, function.__closure__ or (), strict=True)
    enclosed = [(name, partial(_inside, cell)) for name, cell in cells if name != "__class__"]
    for name, read in (*named, *enclosed):
        yield Holding(f"`{name}`", read)
        value = read()
        if isinstance(value, type | ModuleType | FunctionType) and _is_own(value):
            for attribute in dict.fromkeys(names_in(code)):
                yield Holding(f"`{name}.{attribute}`", partial(getattr, value, attribute, None))
    for name, parameter in inspect.signature(function).parameters.items():
        if parameter.default is not parameter.empty:
            read = partial(getattr, parameter, "default")
            yield Holding(f"the default of `{name}` in {function.__name__}", read)


def _inside(cell: Any) -> Any:
    with suppress(ValueError):  # it has no value yet
        return cell.cell_contents


def _globals_in(code: CodeType) -> Iterator[str]:
    for instruction in dis.get_instructions(code):
        if instruction.opname in ("LOAD_GLOBAL", "STORE_GLOBAL"):
            yield instruction.argval
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _globals_in(constant)
