"""The runs that a Table has shown, and how the current one compares with its original."""

from typing import TYPE_CHECKING, cast

from designlab.ui.base.scene import Scene
from designlab.ui.base.widget import Json
from designlab.ui.parts.game import changes

if TYPE_CHECKING:
    from designlab.ui.features.rerun import Rerunning


def present(scene: Scene) -> Json:
    widget = cast("Rerunning", scene.widget)
    runs = widget._runs
    labels = []
    for number, (match, seed) in enumerate(runs.items(), 1):
        dice = [f"seed {seed}"] if scene.has_dice else []
        labels.append(" · ".join([f"Run {number}", *changes(match.game), *dice]))
    return {
        "labels": labels,
        "current": list(runs).index(scene.match),
        "report": str(scene.match.report or ""),
        "dice": scene.has_dice,
        "has_source": scene.match in widget._sources,
    }
