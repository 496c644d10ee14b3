"""Which seats bots have, and whether one should play now."""

from typing import cast

from designlab.bots.choice import as_bot
from designlab.ui.base.scene import Scene
from designlab.ui.base.secrecy import discreet
from designlab.ui.base.widget import Json
from designlab.ui.features.bots import Advised


@discreet
def present(scene: Scene) -> Json:
    node, turn = scene.match.node, cast(Advised, scene.widget)._turn
    seats = {player: as_bot(bot).name for player, bot in scene.bots.items()}
    return {
        "seats": seats,
        "due": None if scene.player is None or scene.is_reviewing else seats.get(scene.player),
        "eager": not node.children or node is scene.widget._played,
        "thinking": turn is not None and turn.running,
    }
