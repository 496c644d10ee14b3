"""Features, of which a widget is a list. Each owns some state, parts and commands.

A *part* is JSON that goes down to the page at every redraw. A *command* comes up from the page.

A widget is *guarded* while its game has secrets, is not over, and is shown from any seat but the
designer's. Then a part is left out and a command is refused, unless it is `discreet`. Declare that
only for what gives byte-identical results in any two worlds that the viewer cannot tell apart,
error texts included.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar, cast

from designlab.core.errors import DesignLabError
from designlab.core.play.match import Match

if TYPE_CHECKING:
    from designlab.core.game.game import Game
    from designlab.core.play.nodes import Node
    from designlab.ui.base.match_widget import Line, MatchController
    from designlab.ui.base.scene import Scene
    from designlab.ui.widgets.table import Table

Json = dict[str, Any]
_Method = TypeVar("_Method", bound=Callable[..., object])
_Sort = TypeVar("_Sort", bound="_Mark")


@dataclass(frozen=True)
class _Mark:
    name: str
    discreet: bool = False

    def __call__(self, method: _Method) -> _Method:
        vars(method)["declared"] = self
        return method


class Part(_Mark):
    """Marks the method that gives a part. On a match, it is handed the redraw's Scene."""


@dataclass(frozen=True)
class Command(_Mark):
    """Marks a method that the page may call with keywords. What it returns is the reply.

    anytime: it makes sense in any position. Other commands are dropped if they arrive late.
    query: it changes nothing, so nothing is redrawn and the notice stays.
    """

    anytime: bool = False
    query: bool = False


def declared(
    sort: type[_Sort], owners: Iterable[object]
) -> dict[str, tuple[_Sort, Callable[..., Any]]]:
    """The parts or the commands of some objects, each with its bound method, as written."""
    found: dict[str, tuple[_Sort, Callable[..., Any]]] = {}
    for owner in owners:
        for kind in reversed(type(owner).__mro__):
            for name, member in vars(kind).items():
                if isinstance(mark := getattr(member, "declared", None), sort):
                    method = getattr(owner, name)
                    if mark.name in found and found[mark.name][1] != method:
                        both = f"{found[mark.name][1].__qualname__} and {method.__qualname__}"
                        raise TypeError(f"{both} are both the {sort.__name__} {mark.name!r}.")
                    found[mark.name] = mark, method
    return found


class KeptSecret(DesignLabError):
    """Something was asked for that could show a seat what it must not know."""

    def __init__(self, what: str = "That") -> None:
        way_out = "Finish the game, or take the designer's seat."
        super().__init__(f"{what} could give away secrets. {way_out}")


@dataclass
class Feature:
    """Something that a widget does with its match. Each widget has its own instance."""

    controller: MatchController

    @property
    def match(self) -> Match:
        return self.controller.widget.match

    @property
    def line(self) -> Line:
        return self.controller.line

    def scene(self) -> Scene:
        return self.controller.scene()

    def before_drawing(self) -> None:
        """Called at each redraw, even if the parts are then left out."""

    def takes_rules(self, game: Game) -> bool:
        """Offered a change of rules first. True if it has dealt with it, so nothing is rerun."""
        return False

    def after_rules_change(self, earlier: Node) -> None:
        """Called once a change of rules has moved the widget on from a node of another run."""


class TableFeature(Feature):
    """A feature that reads the Table's own traits."""

    @property
    def table(self) -> Table:
        return cast("Table", self.controller.widget)
