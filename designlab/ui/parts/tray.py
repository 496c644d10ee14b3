"""For a game with no board: every die of the latest roll, and what it did to the counters."""

from designlab.core.names import as_words
from designlab.ui.base.scene import Scene
from designlab.ui.base.step_text import result_name, tell
from designlab.ui.base.widget import Json

_MOST_THROWS = 6
_MOST_PIPS = 6


def present(scene: Scene) -> Json | None:
    if scene.game.board.squares:
        return None
    step = scene.step_played()
    rolls = [node.action for node in step if node.is_roll and node.action is not None]
    throws = [
        {
            "name": as_words(roll.name),
            "faces": [str(face) for face in roll.faces] or [result_name(roll)],
            "pips": all(
                other.faces and 1 <= min(other.faces) <= max(other.faces) <= _MOST_PIPS
                for other in roll.state.actions()
            ),
        }
        for roll in rolls[-_MOST_THROWS:]
    ]
    before = step[0].parent if step else None
    earlier = [] if before is None else before.state.view(scene.viewer).to_dict()["counters"]
    return {
        "throws": throws,
        "text": ", ".join(tell(step, scene.viewer).results) if step else "",
        "changes": [
            {"label": now["label"], "player": now["player"], "by": now["value"] - old["value"]}
            for old, now in zip(earlier, scene.view["counters"], strict=False)
            if type(old["value"]) is type(now["value"]) is int and old["value"] != now["value"]
        ],
    }
