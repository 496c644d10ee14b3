"""The seat switch and the curtain."""

from designlab.core.names import possessive
from designlab.core.secrets.view import DESIGNER
from designlab.ui.base.scene import Scene
from designlab.ui.base.seats import HOT_SEAT, seats_of
from designlab.ui.base.secrecy import discreet
from designlab.ui.base.widget import Json


@discreet
def present(scene: Scene) -> Json | None:
    if not scene.game.ruleset.has_secrets():
        return None
    widget, curtain = scene.widget, scene.widget._curtain
    people = [name for name in scene.game.players if name not in scene.bots]
    # With nobody to pass the screen to, the hot seat is just another name for one of the others.
    is_shared = len(people) > 1 and "curtain" in widget._commands
    names = [name for name in seats_of(scene.game) if is_shared or name != HOT_SEAT]
    return {
        "seat": widget.seat if widget.seat in names else scene.viewer,
        "seats": [_seat(scene, name) for name in names],
        "viewer": scene.viewer,
        "curtain": curtain.due and {"player": curtain.due, "lifted": curtain.lifted},
        "reviewing": scene.is_reviewing,
        "over": widget._newest().outcome is not None,
    }


def _seat(scene: Scene, name: str) -> Json:
    is_player = name in scene.game.players
    warning = ""
    if scene.guarded and name == DESIGNER:
        warning = "Show every secret"
    elif scene.guarded and is_player and name != scene.viewer:
        warning = f"Show {possessive(name)} secrets"
    return {"name": name, "label": name if is_player else name.capitalize(), "warning": warning}
