"""Copying the designer's own code and data, as the kernel has them, to load somewhere else.

cloudpickle copies a notebook's code, but only names a file's, and a process that loads a class
twice updates its first copy. Here each load is independent, and reads none of the designer's files.
"""

from __future__ import annotations

import builtins
import dis
import io
import pickle
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, cached_property, lru_cache
from importlib.util import find_spec
from pathlib import Path
from threading import Lock
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any

import cloudpickle

from designlab.core.game.game import Game

# In a copied module: what each `import` inside its functions gives.
_IMPORTS = "__imports__"
_HEADING = ("__name__", "__package__", "__file__")
_NEVER_COPIED = ("__builtins__", "__loader__", "__spec__", "__warningregistry__", _IMPORTS)
_CACHED = type(cache(len))
_REGISTERING = Lock()


class Copier(cloudpickle.Pickler):  # type: ignore[misc]
    """Pickles a value together with the designer's code that it uses.

    files: the designer's files that code came from. has_code: whether any code was copied.
    """

    def __init__(self) -> None:
        self._stream = io.BytesIO()
        super().__init__(self._stream)
        self.files: set[str] = set()
        self.has_code = False
        self._globals_by_id: dict[int, _Globals] = {}
        self._later: list[tuple[object, str, object]] = []

    def copied(self, value: object) -> bytes:
        self.dump(value)
        while True:
            later, self._later = self._later, []
            self.dump(later)
            if not later:
                return self._stream.getvalue()

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, _Globals):
            return _module, (value.heading,)
        if isinstance(value, ModuleType) and is_own(value):
            home = self._globals_of(vars(value))
            return _same, (home,), self._entries(home, vars(value)), None, None, _fill
        if isinstance(value, CellType):
            held = {}
            with suppress(ValueError):
                held["cell_contents"] = value.cell_contents
            return _cell, (), self._entries(value, held), None, None, _fill
        if isinstance(value, cached_property):
            return cached_property, (value.func,), {"attrname": value.attrname}
        if isinstance(value, _CACHED) and is_own(sys.modules.get(value.__module__)):
            return _cached, (value.__wrapped__, value.cache_parameters())
        if (icepool := sys.modules.get("icepool")) and type(value) in (icepool.Die, icepool.Deck):
            # Their own pickles do not load.
            return type(value), (dict(value.items()),)
        if not isinstance(value, type | FunctionType):
            return NotImplemented
        reduced = self._by_cloudpickle(value)
        if reduced is NotImplemented or len(reduced) == 2:
            return reduced
        self.has_code |= not str(value.__module__).startswith("designlab.")
        if isinstance(value, FunctionType):
            return self._function(value, reduced[2], reduced[5])
        # With no tracking id, which comes last but one, each load makes a class of its own.
        make, (*arguments, _, extra), (body, slots), *rest = reduced
        # cloudpickle sorts the body, whose order a rule's variables and options follow.
        body = {name: body[name] for name in vars(value) if name in body} | body
        return make, (*arguments, None, extra), (body, slots), *rest

    def _by_cloudpickle(self, value: type | FunctionType) -> Any:
        module = sys.modules.get(value.__module__)
        with _REGISTERING:
            # An embedded IPython 7 has a stand-in for __main__, whose code is copied unasked.
            if (
                not isinstance(module, ModuleType)
                or not is_own(module)
                or module.__name__ in cloudpickle.list_registry_pickle_by_value()
            ):
                return super().reducer_override(value)
            cloudpickle.register_pickle_by_value(module)
            try:
                return super().reducer_override(value)
            finally:
                cloudpickle.unregister_pickle_by_value(module)

    def _function(self, function: FunctionType, state: Any, set_state: Any) -> Any:
        names, (attributes, slots) = function.__globals__, state
        home, code = self._globals_of(names), function.__code__
        looks_up = any({"globals", "eval"} & set(inner.co_names) for inner in nested_code(code))
        used = self._entries(home, names if looks_up else slots["__globals__"])
        slots = slots | {"__globals__": used, "__closure__": None}
        imports = names[_IMPORTS] if _IMPORTS in names else dict(own_imports(function))
        state = set_state, (attributes, slots), imports
        return _function, (code, home, function.__closure__), state, None, None, _finish

    def _globals_of(self, names: dict[str, Any]) -> _Globals:
        if _is_own_path(file := names.get("__file__")):
            self.files.add(str(file))
        return self._globals_by_id.setdefault(id(names), _Globals(names))

    def _entries(self, holder: _Globals | CellType, entries: dict[str, Any]) -> dict[str, Any]:
        """The entries to copy now. One that holds a Game waits until its classes are copied."""
        now = {}
        for name, value in list(entries.items()):
            if name in _NEVER_COPIED:
                continue
            probe = _Probe(io.BytesIO())
            try:
                probe.dump(value)
            except Exception:
                # A file may also hold a widget or a lock, which no game need touch.
                if isinstance(holder, _Globals) and holder.heading.get("__name__") != "__main__":
                    continue
                raise
            if probe.has_game:
                self._later.append((holder, name, value))
            else:
                now[name] = value
        return now


def loaded(copied: bytes) -> Any:
    unpickler = pickle.Unpickler(io.BytesIO(copied))
    value = unpickler.load()
    while later := unpickler.load():
        for holder, name, entry in later:
            setattr(holder, name, entry)
    return value


class _Globals:
    """Stands for a module's globals, which all its functions share."""

    def __init__(self, names: dict[str, Any]) -> None:
        self.heading = {name: names[name] for name in _HEADING if name in names}


class _Probe(cloudpickle.Pickler):  # type: ignore[misc]
    """Tests whether a value's data can be pickled, without following its code."""

    has_game = False

    def reducer_override(self, value: Any) -> Any:
        self.has_game |= isinstance(value, Game)
        is_code = isinstance(value, type | FunctionType | ModuleType | _CACHED)
        if not is_code or value is int:
            return NotImplemented
        return int, ()


def is_own(module: ModuleType | None) -> bool:
    """Whether it is the notebook or a designer's file, and not a library."""
    if module is None:
        return True
    names = getattr(module, "__dict__", {})
    name = str(names.get("__name__"))
    if name.partition(".")[0] == "designlab":
        return False
    paths = [names["__file__"]] if names.get("__file__") else names.get("__path__", ())
    return name == "__main__" or _IMPORTS in names or any(map(_is_own_path, paths))


@cache
def _is_own_path(text: str | None) -> bool:
    path = Path(text or "")
    # In a browser, the standard library is in a zip file and not where sysconfig says.
    libraries = (Path(pickle.__file__).parent, Path(__file__).parents[1])
    return (path.is_absolute() or path.suffix == ".py") and not (
        path.suffix in (".so", ".pyd")
        or {"site-packages", "dist-packages"} & set(path.parts)
        or any(path.is_relative_to(library) for library in libraries)
    )


def nested_code(code: CodeType) -> Iterator[CodeType]:
    """A function's code, and that of the functions and comprehensions inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested_code(constant)


def own_imports(function: FunctionType) -> Iterator[tuple[tuple[str, Any, int], ModuleType]]:
    """What each `import` in its body gives here, where that is a designer's module."""
    for code in nested_code(function.__code__):
        steps = [step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG"]
        for at, step in enumerate(steps):
            if step.opname != "IMPORT_NAME":
                continue
            level, wanted, name = (earlier.argval for earlier in steps[at - 2 : at + 1])
            top = name.partition(".")[0]
            # One that fails is left to fail in play, if it is ever reached.
            with suppress(Exception):
                spec = None if level or top in sys.modules else find_spec(top)
                if spec and not (spec.origin is None or _is_own_path(spec.origin)):
                    continue
                module = __import__(name, function.__globals__, None, wanted, level)
                if is_own(module):
                    yield (name, wanted or (), level), module


def _import(
    name: str, home: Any = None, local: Any = None, fromlist: Any = (), level: int = 0
) -> Any:
    copy = (home or {}).get(_IMPORTS, {}).get((name, tuple(fromlist or ()), level))
    return copy or __import__(name, home, local, fromlist, level)


_BUILTINS = vars(builtins) | {"__import__": _import}


def _module(heading: dict[str, Any]) -> ModuleType:
    module = ModuleType("copy")
    vars(module).update(heading, __builtins__=_BUILTINS, **{_IMPORTS: {}})
    return module


def _function(code: CodeType, home: ModuleType, closure: Any) -> FunctionType:
    return FunctionType(code, vars(home), None, None, closure)


def _finish(function: FunctionType, state: Any) -> None:
    set_state, own, imports = state
    set_state(function, own)
    function.__globals__["__builtins__"] = _BUILTINS
    function.__globals__[_IMPORTS].update(imports)


def _cached(function: FunctionType, parameters: Any) -> object:
    return lru_cache(**parameters)(function)


def _cell() -> CellType:
    return CellType()


def _same(home: ModuleType) -> ModuleType:
    return home


def _fill(holder: object, entries: dict[str, Any]) -> None:
    for name, value in entries.items():
        setattr(holder, name, value)
