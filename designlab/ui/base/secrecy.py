"""The gate that keeps a game's secrets from the page. It is shut unless a part or command opts in.

A widget is *guarded* while its game has secrets, is not over, and is shown from any seat but the
designer's. Then a part is left out unless its presenter is `@discreet`, and a command is refused
unless it is `Command(..., discreet=True)`. Declare that only for what gives byte-identical results
in any two worlds that the viewer cannot tell apart, error texts included.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from designlab.core.errors import DesignLabError

_Presenter = TypeVar("_Presenter", bound=Callable[[Any], object])
_DISCREET: set[Callable[[Any], object]] = set()
_WAY_OUT = "Finish the game, or take the designer's seat."


class KeptSecret(DesignLabError):
    """Something was asked for that could show a seat what it must not know."""

    def __init__(self, what: str = "That") -> None:
        super().__init__(f"{what} could give away secrets. {_WAY_OUT}")


def discreet(present: _Presenter) -> _Presenter:
    """Declare that a presenter tells only what `scene.viewer` knows."""
    _DISCREET.add(present)
    return present


def is_discreet(present: Callable[[Any], object]) -> bool:
    return present in _DISCREET
