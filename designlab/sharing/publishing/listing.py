"""What a page holds of the designer's own, written out for them to read."""

from __future__ import annotations

import inspect
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from types import FunctionType, ModuleType

from designlab.core.game import rule_identity
from designlab.sharing.publishing.gathering import Gathered, own_body

_LONGEST_VALUE = 2000
_BOOKKEEPING = ("__declared__", "_options", "__hash__")


def published_names(gathered: Gathered) -> list[str]:
    """The classes, functions and values."""
    names = [cls.__name__ for cls in gathered.classes]
    names += [f.__name__ for f in gathered.functions if f.__qualname__.isidentifier()]
    names += [name for name, _ in _plain_values(gathered)]
    values = gathered.values.values()
    names += [name for home, name, _ in values if any(home[name] is f for f in gathered.functions)]
    return list(dict.fromkeys(names))


def published_source(gathered: Gathered) -> str:
    """Each value as it is now, then each function, each class, and the rules made from them."""
    methods: set[object] = set()
    classes = ["\n".join(_class(cls, gathered, methods)) for cls in gathered.classes]
    values = "\n".join(f"{name} = {_value(value)}" for name, value in _plain_values(gathered))
    called = {id(home[name]): name for home, name, _ in gathered.values.values()}
    functions = [
        "\n".join(_function(function, gathered, called.get(id(function), "")))
        for function in gathered.functions
        if function not in methods
    ]
    own = [r for r in gathered.edition.game.rules if not rule_identity.is_built_in(type(r))]
    made = "\n".join(f"# In the game: {_value(rule)}" for rule in own)
    return "\n\n".join(filter(None, dict.fromkeys([values, *functions, *classes, made])))


def _plain_values(gathered: Gathered) -> Iterator[tuple[str, object]]:
    for home, name, _ in gathered.values.values():
        value = home[name]
        if not isinstance(value, ModuleType | type) and not inspect.isroutine(value):
            yield name, value


def _class(cls: type, gathered: Gathered, methods: set[object]) -> Iterator[str]:
    yield f"class {cls.__name__}({', '.join(base.__name__ for base in cls.__bases__)}):"
    if doc := vars(cls).get("__doc__"):
        yield f'    """{doc}"""'
    for name, member in getattr(cls, "__members__", {}).items():
        yield f"    {name} = {_value(member.value)}"
    for name, value in own_body(cls).items():
        function = _inner(value)
        if isinstance(function, FunctionType) and function in gathered.functions:
            methods.add(function)
            yield ""
            yield from (f"    {line}".rstrip() for line in _function(function, gathered, name))
        elif not inspect.isroutine(value) and name not in _BOOKKEEPING:
            yield f"    {name} = {_value(value)}"


def _inner(value: object) -> object:
    """The function inside a method's decorators."""
    if isinstance(value, property):
        return value.fget
    if isinstance(value, cached_property):
        return value.func
    return inspect.unwrap(value) if inspect.isroutine(value) else value


def _function(function: FunctionType, gathered: Gathered, called: str = "") -> Iterator[str]:
    source = gathered.functions[function]
    held = dict(function.__kwdefaults__ or {})
    positional = function.__code__.co_varnames[: function.__code__.co_argcount]
    held |= zip(reversed(positional), reversed(function.__defaults__ or ()), strict=False)
    for name, cell in zip(source.free, function.__closure__ or (), strict=True):
        with suppress(ValueError):
            held[name] = cell.cell_contents
    for name, value in held.items():
        is_code = isinstance(value, type) or inspect.isroutine(value)
        if not is_code and f"{name}={value!r}" not in source.text.replace(" = ", "="):
            yield f"# With {name} = {_value(value)}"
    first, *rest = source.text.split("\n")
    yield f"{called} = {first}" if called and first.startswith("lambda") else first
    yield from (line[min(source.column, len(line) - len(line.lstrip())) :] for line in rest)


def _value(value: object) -> str:
    text = re.sub(r" at 0x\w+>", ">", repr(value))
    if type(value).__repr__ is object.__repr__:
        text = f"{type(value).__name__}({getattr(value, '__dict__', '')})"
    if len(text) > _LONGEST_VALUE:
        return f"{text[:_LONGEST_VALUE]}  # and {len(text) - _LONGEST_VALUE:,} more characters"
    return text
