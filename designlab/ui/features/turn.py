"""What can be played now, and which results of a roll can be forced."""

from designlab.core.engine.actions import Action
from designlab.core.play.nodes import Node
from designlab.core.secrets.seen_steps import written
from designlab.ui.base.scene import Scene
from designlab.ui.base.secrecy import discreet
from designlab.ui.base.step_text import is_remote, result_name
from designlab.ui.base.widget import Json
from designlab.ui.parts.art import piece_key

# Past this, a roll is still forced by its faces.
_MOST_RESULTS_LISTED = 700


@discreet
def present(scene: Scene) -> Json:
    return {
        "list": [_move(scene, action) for action in scene.decisions],
        "roll": _roll(scene),
        "barred": bool(scene.barred),
    }


def _move(scene: Scene, action: Action) -> Json:
    makes_piece = isinstance(action.value, str) and any(
        action.value == kind.name for kind in scene.game.kinds
    )
    return {
        "text": written(action, scene.viewer),
        "origin": None if action.origin is None else action.origin.name,
        "target": None if action.target is None else action.target.name,
        "via": [stop.name for stop in action.via],
        "remote": is_remote(action),
        "art": piece_key(scene.game, scene.player, action.value) if makes_piece else None,
    }


def _roll(scene: Scene) -> Json | None:
    if scene.at_roll is None or scene.barred:
        return None
    results = scene.at_roll.actions()
    children = scene.match.node.children
    return {
        "dice": len(results[0].faces),
        "repeats": any(n.is_roll for child in children for n in _opening(child)),
        "results": [
            {
                "text": result.key,
                "name": result_name(result),
                "target": None if result.target is None else result.target.name,
            }
            for result in ([] if scene.guarded else results[:_MOST_RESULTS_LISTED])
        ],
    }


def _opening(node: Node) -> list[Node]:
    """A node and, where it is the choice to roll, the throws that followed it."""
    return [node, *(child for child in node.children if child.joined)]
