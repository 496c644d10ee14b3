"""Jupyter widgets for board-game designers: playable boards, exact odds, rules in Python."""

import lazy_loader as _lazy_loader

# At once, so that the engine's modules load in one order, whichever a worker asks for first.
from designlab import bots, games, rules, scenarios  # noqa: F401
from designlab.core import errors as _errors
from designlab.core.engine import store as _store

# False where there was no C compiler at installation. Results are the same, but come slower.
COMPILED = not (_store.__file__ or "").endswith(".py")

_load, _, _names = _lazy_loader.attach_stub(__name__, __file__)
__all__ = sorted([*_names, "COMPILED"])  # noqa: PLE0605


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise _errors.no_attribute(__name__, name, __all__)
    value = globals()[name] = _load(name)  # kept, since hooks look names up in inner loops
    return value


def __dir__() -> list[str]:
    return __all__
