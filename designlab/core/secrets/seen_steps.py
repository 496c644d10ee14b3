"""What a viewer saw of each node of a match, and so what counts as a step for them."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

from designlab.core.engine.actions import Action
from designlab.core.engine.events import Event
from designlab.core.engine.sealed import open_choice
from designlab.core.play.nodes import Node
from designlab.core.secrets.sight import DESIGNER, seen_events, sees_action


@dataclass(frozen=True)
class Seen:
    """What a viewer saw of the step to a node. noticed: whether anything showed it at all."""

    action_shown: bool
    events: tuple[Event, ...]
    noticed: bool


_SEEN: WeakKeyDictionary[Node, dict[str, Seen]] = WeakKeyDictionary()


def seen(node: Node, viewer: str) -> Seen:
    known = _SEEN.setdefault(node, {})
    if viewer not in known:
        known[viewer] = _look(node, viewer)
    return known[viewer]


def _look(node: Node, viewer: str) -> Seen:
    if node.parent is None or node.action is None:
        return Seen(True, (), True)
    before = node.parent.state
    shown = sees_action(before.position(), node.action, viewer)
    events = tuple(seen_events(node.events, node.state.position(), viewer, shown))
    noticed = shown or bool(events) or before.view(viewer) != node.state.view(viewer)
    return Seen(shown, events, noticed)


def is_set_up(node: Node) -> bool:
    """Whether a player's choice before the first turn led here."""
    if node.parent is None or node.action is None or node.is_roll:
        return False
    before = node.parent.state.position()
    return before.setting_up and open_choice(before) is None


def opens_step(node: Node, viewer: str) -> bool:
    """A player's whole set-up is one step. What the viewer cannot notice is no step at all."""
    parent = node.parent
    if node.joined or parent is None:
        return False
    if is_set_up(node):
        earlier = parent.parent if is_set_up(parent) else None
        return earlier is None or earlier.state.actor != parent.state.actor
    return seen(node, viewer).noticed


def last_noticed(node: Node, viewer: str) -> Node:
    """The latest node, up to this one, that the viewer knows of."""
    while node.parent is not None and not seen(node, viewer).noticed:
        node = node.parent
    return node


def written(action: Action, viewer: str) -> str:
    """An action's notation. Where kinds are hidden it is the plain one, as "Nf3+" would tell."""
    hides = viewer != DESIGNER and action.state.game.ruleset.having("conceal")
    return action.key if hides else str(action)
