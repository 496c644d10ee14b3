"""Objects and lists that games share, and that therefore refuse to be changed."""

from collections.abc import Callable
from dataclasses import FrozenInstanceError
from typing import Any, NoReturn, TypeVar

from designlab.core.errors import DesignLabError

_Item = TypeVar("_Item")


class Unchangeable(DesignLabError, FrozenInstanceError):
    """Something shared was written to."""


def guard(cls: type, advice: str) -> None:
    """Make a class's objects refuse writes once their `_sealed` is true.

    It is a call and not a base class, so that compiled code still writes its fields directly.
    """

    # A field that build_support/hints.py made quick to read is written by another name.
    writers = {n.removeprefix("_write_"): n for n in vars(cls) if n.startswith("_write_")}

    def refuse(self: object, name: str) -> NoReturn:
        what = next(c.__name__ for c in type(self).__mro__ if c.__name__[0] != "_")
        raise Unchangeable(f"{what}.{name} cannot be changed, since it is shared. {advice}")

    def set_attribute(self: object, name: str, value: object) -> None:
        if name[0] != "_" and getattr(self, "_sealed", False):
            refuse(self, name)
        object.__setattr__(self, writers.get(name, name), value)

    def delete_attribute(self: object, name: str) -> None:
        if name[0] != "_" and getattr(self, "_sealed", False):
            refuse(self, name)
        object.__delattr__(self, name)

    setattr(cls, "__setattr__", set_attribute)  # noqa: B010 (mypy refuses the assignment)
    setattr(cls, "__delattr__", delete_attribute)  # noqa: B010


class ReadOnly:
    """A base for uncompiled classes. Call `_seal` when the object is complete."""

    def _seal(self) -> None:
        self._sealed = True


guard(ReadOnly, "Keep your own values in a variable of your own.")


def _refusing(self: Any, *arguments: object, **keywords: object) -> NoReturn:
    what = "list" if isinstance(self, list) else "dict"
    raise Unchangeable(f"This {what} cannot be changed, since it is shared. {self.advice}")


class FixedList(list[_Item]):
    """A list that can be added to another, sorted into another and compared, but not changed."""

    __slots__ = ()
    advice = "Change a copy: list(...)."

    append = extend = insert = remove = pop = clear = sort = reverse = _refusing
    __setitem__ = __delitem__ = __iadd__ = __imul__ = _refusing

    def __reduce__(self) -> tuple[Callable[..., object], tuple[object, ...]]:
        return list, (list(self),)


class FixedEffects(FixedList[_Item]):
    __slots__ = ()
    advice = "Return another action, such as action.with_effects(*action.effects, effect)."


class FixedDict(dict[str, _Item]):
    __slots__ = ()
    advice = "Change a copy: dict(...)."

    clear = pop = popitem = setdefault = update = __setitem__ = __delitem__ = __ior__ = _refusing

    def __reduce__(self) -> tuple[Callable[..., object], tuple[object, ...]]:
        return dict, (dict(self),)
