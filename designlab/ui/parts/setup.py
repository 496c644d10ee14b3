"""The set-up that a player is arranging. It is not played until they are ready."""

from designlab.analysis.beliefs.set_up_text import formations
from designlab.core.engine.actions import Action
from designlab.core.secrets.secret_set_up import ArmyRule
from designlab.ui.base.scene import Scene
from designlab.ui.base.secrecy import discreet
from designlab.ui.base.widget import Json
from designlab.ui.parts.art import piece_key


@discreet
def present(scene: Scene) -> Json | None:
    if scene.arranging is None:
        return None
    return {
        "player": scene.player,
        "squares": list(dict.fromkeys(square for _, square in placements_offered(scene))),
        "tray": [
            {"kind": kind, "art": piece_key(scene.game, scene.player, kind), "left": count}
            for kind, count in left_to_place(scene, scene.arranging).items()
        ],
        "formations": formations(scene.game),
    }


def placements_offered(scene: Scene) -> dict[tuple[str, str], Action]:
    """Each legal placement, by its kind and its square."""
    return {(str(a.value), str(a.target)): a for a in scene.match.state.actions()}


def left_to_place(scene: Scene, rule: ArmyRule) -> dict[str, int]:
    drafted = list(scene.draft.values())
    wanted = rule.to_place(scene.match.state.position(), str(scene.player))
    return {kind: count - drafted.count(kind) for kind, count in wanted.items()}
