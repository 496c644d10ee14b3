"""What a move removes whatever the dice show.

A move that asks for a roll on the spot is played only once the dice have fallen, so its own
capture is among the roll's events. The dice must not be blamed for it.
"""

from __future__ import annotations

from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from designlab.analysis.odds.roll_paths import paths_from

if TYPE_CHECKING:
    from collections.abc import Iterable

    from designlab.core.engine.events import Event
    from designlab.core.play.nodes import Node

_Removal = tuple[str, str, str]
_FOREGONE: WeakKeyDictionary[Node, set[_Removal]] = WeakKeyDictionary()


def left_to_chance(before: Node, events: Iterable[Event]) -> list[Event]:
    """The events of the roll that `before` waits for, less the removals that no result avoids."""
    return [e for e in events if e.name != "remove" or _removal(e) not in _foregone(before)]


def _foregone(node: Node) -> set[_Removal]:
    if node not in _FOREGONE:
        pos = node.state.position()
        is_mid_move = pos.suspended is not None and pos.suspended.action is not None
        paths = paths_from(pos) if is_mid_move and not node.is_roll else []
        each = [{_removal(e) for e in path.events if e.name == "remove"} for path in paths]
        _FOREGONE[node] = set.intersection(*each) if each else set()
    return _FOREGONE[node]


def _removal(event: Event) -> _Removal:
    return str(event.square), event.piece.owner if event.piece else "", event.cause
