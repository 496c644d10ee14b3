"""Gathering a game with the designer's code and values that it uses, and nothing else.

It is a pickle in which each function is its source. So values are as they are now, however they
were made or changed, and a class is the version that the game holds. No cell or file is run again.
"""

from __future__ import annotations

import collections
import dataclasses
import dis
import inspect
import io
import os
import pickle
import sys
import typing
from collections.abc import Iterator
from contextlib import suppress
from enum import EnumType
from functools import cache, cached_property, partial
from importlib import import_module
from operator import attrgetter
from pathlib import PurePath
from types import CellType, CodeType, FunctionType, MappingProxyType, ModuleType
from typing import Any, NamedTuple

from designlab.board.map_picture import MapPicture
from designlab.core.errors import DesignLabError
from designlab.core.game.game import Game
from designlab.core.game.options import Origin
from designlab.experiments.run.code_copy import is_own, nested_code, own_imports
from designlab.sharing.publishing import rebuilding
from designlab.sharing.publishing.function_source import FunctionSource, has_text, source_of
from designlab.sharing.publishing.rebuilding import Edition

# The newest that every supported Python reads.
_PROTOCOL = 5
_NOT_IN_A_BROWSER = {"curses", "idlelib", "multiprocessing", "tkinter", "turtle", "venv"}
_LIBRARIES = {"designlab", "icepool", "numpy", "librt"} | (
    sys.stdlib_module_names - _NOT_IN_A_BROWSER
)
# The libraries whose decorators' inner functions can be taken apart.
_WRAPPERS = ("designlab", "contextlib")
_CACHED = type(cache(len))
_OF_A_FUNCTION = ("__name__", "__qualname__", "__module__", "__doc__")
# What Python puts in a class body, or needs only while it makes the class and its subclasses.
_MACHINERY = {
    *("__dict__", "__weakref__", "__slots__", "__slotnames__", "__module__", "__doc__"),
    *("__annotations__", "__annotate_func__", "__annotations_cache__", "__init_subclass__"),
    *("__orig_bases__", "__parameters__", "__type_params__", "__abstractmethods__", "_abc_impl"),
    *("__firstlineno__", "__static_attributes__", "__dataclass_fields__", "__dataclass_params__"),
}
_PLAIN_DATA = "Put what the rules need in a list or a dict beforehand, and use that instead."


class Value(NamedTuple):
    """A global that the gathered code uses, in the globals that hold it."""

    home: dict[str, Any]
    name: str
    user: str


class _Refusal(Exception):
    """What cannot be gathered and what to do, to follow "X uses"."""


class Gathered:
    """data: for `rebuilding.rebuilt`. The rest is what went in, of the designer's own."""

    def __init__(self, edition: Edition) -> None:
        self.edition = edition
        self.classes: dict[type, None] = {}
        self.functions: dict[FunctionType, FunctionSource] = {}
        self.values: dict[tuple[int, str], Value] = {}
        self._modules: dict[int, ModuleType] = {}
        self._homes: dict[int, _Home] = {}
        self._files: dict[str, str] = {}
        self._sources: dict[tuple[str, CodeType], FunctionSource] = {}
        # Every name in the code. Of a module that is used whole, only these are taken.
        self._words: set[str] = set()
        self.data = self._written(self._surveyed())

    def _surveyed(self) -> list[Value]:
        """Every global that is needed. Those that hold a Game come last, as it runs `prepare`."""
        game, players, _ = self.edition
        for rule in game.rules:
            self._survey(rule, f"The rule {type(rule).__name__} holds")
        for seat, bot in players.items():
            self._survey(bot, f"The bot for {seat} holds")
        self._survey(game, f"{game.name} holds")
        ranks: dict[tuple[int, str], int] = {}
        while waiting := [key for key in self._wanted() if key not in ranks]:
            for key in waiting:
                home, name, user = self.values[key]
                seen = self._survey(home[name], f"{user} uses `{name}`, which is or holds")
                ranks[key] = seen.has_game * (1 + seen.has_code)
        return [self.values[key] for key in sorted(ranks, key=ranks.__getitem__)]

    def _wanted(self) -> list[tuple[int, str]]:
        for module in list(self._modules.values()):
            for name in [name for name in vars(module) if name in self._words]:
                self.need(vars(module), name, f"The module {module.__name__}")
        return list(self.values)

    def _survey(self, value: object, subject: str) -> _Pickler:
        pickler = _Pickler(io.BytesIO(), self)
        try:
            pickler.dump(value)
        except DesignLabError:
            raise
        except _Refusal as refusal:
            raise DesignLabError(f"{subject} {refusal}") from None
        except Exception as error:
            raise DesignLabError(
                f"{subject} something that cannot be put in a file ({error}). {_PLAIN_DATA}"
            ) from None
        return pickler

    def _written(self, values: list[Value]) -> bytes:
        stream = io.BytesIO()
        pickler = _Pickler(stream, self)
        for module in list(self._modules.values()):
            pickler.dump((module, "__name__", module.__name__))
        for home, name, _ in values:
            pickler.dump((self.home(home), name, home[name]))
        pickler.dump(None)
        pickler.dump(self.edition)
        lines: dict[str, dict[int, str]] = {}
        for source in self.functions.values():
            for number, line in enumerate(source.lines(), source.line):
                lines.setdefault(source.file, {}).setdefault(number, line)
        pickler.dump(lines)
        return stream.getvalue()

    def home(self, names: dict[str, Any]) -> _Home:
        return self._homes.setdefault(id(names), _Home(names))

    def need(self, names: dict[str, Any], name: str, user: str) -> None:
        if name in names and name not in ("__builtins__", "__name__", "__file__", "__path__"):
            self.values.setdefault((id(names), name), Value(names, name, user))

    def use_whole(self, module: ModuleType) -> None:
        self._modules.setdefault(id(module), module)

    def source(self, function: FunctionType) -> FunctionSource:
        code = function.__code__
        if (code.co_filename, code) not in self._sources:
            if (source := source_of(code, self._file(function))) is None:
                raise DesignLabError(_without_source(function))
            self._sources[code.co_filename, code] = source
        return self._sources[code.co_filename, code]

    def _file(self, function: FunctionType) -> str:
        """A name for its cell or file, without the folders of the designer's computer."""
        module = str(function.__globals__.get("__name__"))
        name = f"cell {len(self._files) + 1}" if module == "__main__" else f"{module}.py"
        return self._files.setdefault(function.__code__.co_filename, name)

    def follow(self, function: FunctionType) -> None:
        """Note all that one of the designer's functions needs."""
        if function in self.functions:
            return
        self.functions[function] = self.source(function)
        user, home = function.__code__.co_qualname, function.__globals__
        imported = dict(own_imports(function))
        for module in imported.values():
            self.use_whole(module)
        own = {key[0] for key in imported}
        for code in nested_code(function.__code__):
            self._words.update(code.co_names)
            if "getattr" in code.co_names:
                self._words.update(_texts(code.co_consts))
            for step in dis.get_instructions(code):
                name = step.argval
                if step.opname == "IMPORT_NAME" and name not in own and not _is_there(name):
                    raise DesignLabError(f"{user} imports {_absent(name)}")
                if step.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
                    if name in ("globals", "eval", "exec") and name not in home:
                        raise DesignLabError(
                            f"{user} uses `{name}`, so there is no telling what it needs. Put the "
                            "things that it looks up in a dict, and look them up there."
                        )
                    self.need(home, name, user)


class _Home:
    """Stands for the globals of the notebook or of one of the designer's modules."""

    def __init__(self, names: dict[str, Any]) -> None:
        name = str(names.get("__name__"))
        is_imported = name != "__main__" and getattr(sys.modules.get(name), "__dict__", 0) is names
        self._arguments = name, names.get("__package__"), is_imported

    def __reduce__(self) -> tuple[Any, ...]:
        return rebuilding.module, self._arguments


class _Pickler(pickle.Pickler):
    """has_game, has_code: whether it has met a Game, and any of the designer's code."""

    def __init__(self, stream: io.BytesIO, gathered: Gathered) -> None:
        super().__init__(stream, _PROTOCOL)
        self._gathered = gathered
        self.has_game = self.has_code = False

    def reducer_override(self, value: Any) -> Any:
        self.has_game |= isinstance(value, Game)
        if isinstance(value, FunctionType):
            return self._function(value)
        if isinstance(value, type):
            return self._class(value)
        if isinstance(value, ModuleType):
            return self._module(value)
        if isinstance(value, Origin) and self._gathered.edition.play:
            if not _is_library(value.factory):
                return Origin, (partial(rebuilding.left_behind), value.options, value.settings)
        elif value is os.environ:
            raise _Refusal(f"your computer's environment variables. {_PLAIN_DATA}")
        elif type(value).__module__.startswith("designlab.ui."):
            raise _Refusal("a widget. A rule or a bot gets all that it needs from its arguments.")
        elif not _is_own_class(type(value)) and not _is_there(type(value).__module__):
            raise _Refusal(f"a {type(value).__name__} from {_absent(type(value).__module__)}")
        return _awkward(value)

    def _module(self, module: ModuleType) -> Any:
        if is_own(module):
            self._gathered.use_whole(module)
            return rebuilding.same, (self._gathered.home(vars(module)),)
        if not _is_there(module.__name__):
            raise _Refusal(_absent(module.__name__))
        return import_module, (module.__name__,)

    def _function(self, function: FunctionType) -> Any:
        if _is_library(function):
            return _by_name(function)
        names, code = function.__globals__, function.__code__
        module = sys.modules.get(str(names.get("__name__")))
        home: object = module
        if module is None or is_own(module):
            self.has_code = True
            self._gathered.follow(function)
            home = self._gathered.home(names)
        elif module.__name__.partition(".")[0] not in _WRAPPERS:
            raise _Refusal(
                f"{function.__name__}, which {module.__name__} made or wrapped in a way that "
                "cannot be published. Write it as a plain function."
            )
        cells = dict(zip(code.co_freevars, function.__closure__ or (), strict=True))
        kept = (*_OF_A_FUNCTION, "__defaults__", "__kwdefaults__")
        state = {name: getattr(function, name) for name in kept} | vars(function)
        arguments = self._gathered.source(function), home, cells
        return rebuilding.function, arguments, state, None, None, rebuilding.fill

    def _class(self, cls: type) -> Any:
        if not _is_own_class(cls):
            return _by_name(cls)
        if typing.is_typeddict(cls):
            return type, ({},)
        self.has_code = True
        self._gathered.classes[cls] = None
        body = own_body(cls)
        heading = {name: getattr(cls, name) for name in ("__module__", "__qualname__")}
        heading["__doc__"] = vars(cls).get("__doc__")
        state: object = body
        fill: object = rebuilding.fill
        if _is_named_tuple(cls):
            shape: Any = cls
            made = cls.__name__, shape._fields, [*shape._field_defaults.values()], cls.__module__
            return rebuilding.named_tuple, made, body | heading, None, None, fill
        if isinstance(cls, EnumType):
            members: dict[str, Any] = dict(cls.__members__)
            heading |= {name: member.value for name, member in members.items()}
            extras = {
                name: {key: held for key, held in vars(member).items() if key[0] != "_"}
                for name, member in members.items()
            }
            state, fill = (body, extras), rebuilding.fill_enum
        elif "__dataclass_fields__" in vars(cls):
            state, fill = (body, *_dataclass_parts(cls)), rebuilding.fill_dataclass
        bases = tuple(base for base in cls.__bases__ if base is not typing.Generic)
        arguments = cls.__name__, bases, type(cls), heading
        return rebuilding.empty_class, arguments, state, None, None, fill


def own_body(cls: type) -> dict[str, Any]:
    """A class's attributes, less those that each version of Python makes in its own way."""
    body = {
        name: value
        for name, value in vars(cls).items()
        if name not in _MACHINERY and not inspect.ismemberdescriptor(value)
    }
    if isinstance(cls, EnumType):
        made = [*cls.__members__, *(name for name in body if name[0] == "_"), "__new__"]
    elif _is_named_tuple(cls):
        made = [*vars(collections.namedtuple("Plain", body["_fields"]))]
    elif "__dataclass_fields__" in vars(cls):
        made = [*vars(cls)["__dataclass_fields__"], *(name for name in body if name[:2] == "__")]
        made = [name for name in made if name not in ("__getstate__", "__setstate__")]
    else:
        made = []
    return {name: value for name, value in body.items() if name not in made or _is_written(value)}


def _is_written(value: object) -> bool:
    """Whether it is a method that the designer wrote."""
    function = inspect.unwrap(value) if isinstance(value, FunctionType) else None
    if not isinstance(function, FunctionType) or function.__code__.co_filename == "<string>":
        return False
    return is_own(sys.modules.get(str(function.__globals__.get("__name__"))))


def _is_named_tuple(cls: type) -> bool:
    return issubclass(cls, tuple) and {"_fields", "_field_defaults"} <= vars(cls).keys()


def _dataclass_parts(cls: Any) -> tuple[dict[str, Any], dict[str, Any]]:
    """Each field's annotation and arguments, and those of the decorator."""
    real = {field.name for field in dataclasses.fields(cls)}
    fields: dict[str, Any] = {}
    for name, field in cls.__dataclass_fields__.items():
        names = ("default", "default_factory", "init", "repr", "hash", "compare", "kw_only")
        given = {
            k: getattr(field, k) for k in names if getattr(field, k) is not dataclasses.MISSING
        }
        if name in real:
            fields[name] = object, given
        elif "InitVar" in str(field.type):
            fields[name] = dataclasses.InitVar, given
        else:
            fields[name] = typing.ClassVar, {"default": getattr(cls, name, None)}
    settings = ("init", "repr", "eq", "order", "unsafe_hash", "frozen")
    return fields, {name: getattr(cls.__dataclass_params__, name) for name in settings}


def _awkward(value: Any) -> Any:
    """How to pickle what Python does not, or not as a page needs it."""
    if isinstance(value, CellType):
        held = {}
        with suppress(ValueError):
            held["cell_contents"] = value.cell_contents
        return rebuilding.cell, (), held, None, None, rebuilding.fill
    if isinstance(value, classmethod | staticmethod):
        return type(value), (value.__func__,)
    if isinstance(value, property):
        return property, (value.fget, value.fset, value.fdel)
    if isinstance(value, cached_property):
        return cached_property, (value.func,), {"attrname": value.attrname}
    if isinstance(value, _CACHED) and not _is_library(value):
        return rebuilding.cached, (value.__wrapped__, value.cache_parameters())
    if isinstance(value, MappingProxyType):
        return rebuilding.read_only, (dict(value),)
    if type(value).__name__ in ("dict_keys", "dict_values", "dict_items"):
        return list, (list(value),)
    if isinstance(value, MapPicture):
        name = "" if "<svg" in value.source else PurePath(value.source).name
        return MapPicture, (value.content, value.width, value.height, name or value.content)
    if (icepool := sys.modules.get("icepool")) and type(value) in (icepool.Die, icepool.Deck):
        return type(value), (dict(value.items()),)
    return NotImplemented


def _is_library(thing: Any) -> bool:
    """Whether a library has it under its own name."""
    module = sys.modules.get(thing.__module__)
    try:
        return not is_own(module) and attrgetter(thing.__qualname__)(module) is thing
    except AttributeError:
        return False


def _is_own_class(cls: type) -> bool:
    # A class that `type` or `make_dataclass` made may name the module that called them.
    is_made = cls.__module__ in ("abc", "types") and not _is_library(cls)
    return is_made or is_own(sys.modules.get(cls.__module__))


def _by_name(thing: Any) -> Any:
    if not _is_there(thing.__module__):
        raise _Refusal(f"{thing.__name__} from {_absent(thing.__module__)}")
    return NotImplemented


def _is_there(module: str) -> bool:
    return module.partition(".")[0] in _LIBRARIES


def _absent(module: str) -> str:
    return (
        f"{module.partition('.')[0]}, which a published page does not have. It has numpy, icepool "
        f"and Python's own modules. {_PLAIN_DATA}"
    )


def _without_source(function: FunctionType) -> str:
    code = function.__code__
    if has_text(code):
        return (
            f"{code.co_qualname} is not as {PurePath(code.co_filename).name} now has it. If that "
            "file has changed since it was imported, restart the kernel and run the cells again."
        )
    return (
        f"The source of {code.co_qualname} cannot be found. Define it in an ordinary cell or a .py "
        "file, and not at Python's prompt, with `exec` or under a magic such as %%time."
    )


def _texts(constants: tuple[object, ...] | frozenset[object]) -> Iterator[str]:
    """The strings among them, any of which `getattr` may take for a name."""
    for constant in constants:
        if isinstance(constant, tuple | frozenset):
            yield from _texts(constant)
        elif isinstance(constant, str):
            yield constant
