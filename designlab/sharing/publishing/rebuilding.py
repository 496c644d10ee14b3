"""Making the designer's game again from what `gathering.py` wrote, in a process of its own."""

from __future__ import annotations

import builtins
import dataclasses
import io
import linecache
import pickle
import sys
import warnings
from collections import namedtuple
from collections.abc import Callable, Mapping
from functools import lru_cache
from types import CellType, FunctionType, MappingProxyType, ModuleType, new_class
from typing import Any, NamedTuple, NoReturn

from designlab.core.errors import DesignLabError
from designlab.core.game.game import Game
from designlab.sharing.publishing.function_source import FunctionSource


class Edition(NamedTuple):
    """What a page plays: the arguments of its Table."""

    game: Game
    players: dict[str, Any]
    play: bool


def rebuilt(gathered: bytes) -> Edition:
    """It runs the designer's code and adds their modules to `sys.modules`."""
    stream = pickle.Unpickler(io.BytesIO(gathered))
    with warnings.catch_warnings(action="ignore"):  # the designer has seen them
        while (entry := stream.load()) is not None:
            setattr(*entry)
        edition: Edition = stream.load()
    # So that an error in a rule can quote its line.
    for file, lines in stream.load().items():
        text = [f"{lines.get(number, '')}\n" for number in range(1, max(lines) + 1)]
        linecache.cache[file] = (0, None, text, file)
    return edition


def module(name: str, package: str | None, is_imported: bool) -> ModuleType:
    made = ModuleType(name)
    vars(made).update(__builtins__=vars(builtins), __package__=package, __path__=[])
    if is_imported:
        sys.modules[name] = made
    return made


def same(home: ModuleType) -> ModuleType:
    return home


def function(source: FunctionSource, home: ModuleType, cells: dict[str, CellType]) -> FunctionType:
    code = source.compiled()
    return FunctionType(
        code, vars(home), None, None, tuple(map(cells.__getitem__, code.co_freevars))
    )


def empty_class(name: str, bases: tuple[type, ...], kind: type, heading: dict[str, Any]) -> type:
    def head(body: dict[str, Any]) -> None:
        # One at a time, for an Enum's sake.
        for key, value in heading.items():
            body[key] = value

    return new_class(name, bases, {"metaclass": kind}, head)


def named_tuple(name: str, fields: tuple[str, ...], defaults: list[Any], home: str) -> type:
    parent = namedtuple(name, fields, defaults=defaults)  # type: ignore[misc]
    return type(name, (parent,), {"__module__": home})


def fill(holder: object, attributes: Mapping[str, Any]) -> None:
    for name, value in attributes.items():
        setattr(holder, name, value)


def fill_enum(cls: Any, state: tuple[dict[str, Any], dict[str, dict[str, Any]]]) -> None:
    body, members = state
    fill(cls, body)
    for name, attributes in members.items():
        vars(cls[name]).update(attributes)


def fill_dataclass(cls: type, state: tuple[dict[str, Any], dict[str, Any], dict[str, Any]]) -> None:
    body, fields, settings = state
    fill(cls, body)
    cls.__annotations__ = {name: kind for name, (kind, _) in fields.items()}
    fill(cls, {name: dataclasses.field(**given) for name, (_, given) in fields.items()})
    dataclasses.dataclass(cls, **settings)


def cached(wrapped: Callable[..., Any], settings: dict[str, Any]) -> object:
    return lru_cache(**settings)(wrapped)


def cell() -> CellType:
    return CellType()


def read_only(entries: dict[Any, Any]) -> Mapping[Any, Any]:
    return MappingProxyType(entries)


def left_behind(**_options: Any) -> NoReturn:
    """Stands for the function that built the game, which playtesters never call."""
    raise DesignLabError("This page has the game with one set of options. Publish it with others.")
