"""The position under the cursor, from the viewer's view, and what just happened in it."""

from designlab.core.errors import listed
from designlab.core.game.game import Game
from designlab.core.play.state import CHANCE
from designlab.ui.base.scene import Scene
from designlab.ui.base.secrecy import discreet
from designlab.ui.base.step_text import Told, tell
from designlab.ui.base.widget import Json
from designlab.ui.parts.art import mark_key, piece_key

# A turn seldom has more steps than this between one move on the board and the next.
_STEPS_RECALLED = 4
_MOST_CHOICES_NAMED = 3
# Marks that are drawn as one outlined region, not square by square.
_ZONES = ("aura", "zone")


@discreet
def present(scene: Scene) -> Json:
    steps = [scene.step_played(back) for back in range(_STEPS_RECALLED)]
    recent = [tell(step, scene.viewer) for step in steps if step]
    last = recent[0] if recent else None
    move = next((told for told in recent if told.squares and not told.is_roll), None)
    drafted = [{"square": at, "owner": scene.player, "kind": k} for at, k in scene.draft.items()]
    return drawn(scene.game, scene.view | {"pieces": scene.view["pieces"] + drafted}) | {
        "status": _status(scene),
        "player": scene.player,
        "phase": _phase(scene),
        "path": list(move.squares) if move else [],
        "shot": bool(last and last.is_remote),
        "roll": _roll(last) if last and last.is_roll else None,
        "blasts": list(last.blasts) if last else [],
        "said": _said(last) if last else "",
    }


def drawn(game: Game, view: Json) -> Json:
    """The pieces, marks and counters of any view."""
    return {
        "pieces": [
            {
                "square": piece["square"],
                "owner": piece["owner"],
                "label": f"{piece['owner']} {piece['kind'] or 'hidden piece'}",
                "art": piece_key(game, piece["owner"], piece["kind"]),
            }
            for piece in view["pieces"]
        ],
        "marks": [_mark(mark) for mark in view["marks"]],
        "counters": [counter | {"value": str(counter["value"])} for counter in view["counters"]],
    }


def _mark(mark: Json) -> Json:
    text = "" if mark["value"] is None else str(mark["value"])
    return {
        "square": mark["square"],
        "mark": mark["mark"],
        "label": f"{mark['label']} {text}".strip(),
        "text": text,
        "style": "zone" if mark["mark"] in _ZONES else mark["style"],
        "art": mark_key(mark["mark"]),
    }


def _phase(scene: Scene) -> str:
    if scene.player is None:
        return "over"
    on_board = any(action.target is not None for action in scene.decisions)
    return "move" if on_board or scene.at_roll is None else "roll"


def _status(scene: Scene) -> str:
    if scene.player is None:
        return str(scene.match.outcome)
    if scene.view["actor"] == CHANCE:
        return f"{scene.player} to roll"
    pos = scene.match.state.position()
    if pos.setting_up:
        return f"{scene.player} to set up"
    on_board = any(action.target is not None for action in scene.decisions)
    if scene.barred or (on_board and pos.pending is None):
        return f"{scene.player} to move"
    choices = scene.match.state.actions()
    if len(choices) > _MOST_CHOICES_NAMED:
        return f"{scene.player} to choose"
    return f"{scene.player}: {listed(choices, 'or')}?"


def _roll(told: Told) -> Json:
    results = ", ".join(told.results)
    # With no square to name, the faces already say what was rolled.
    named = told.text if told.squares or not told.faces else ""
    return {
        "faces": [str(face) for face in told.faces],
        "text": ": ".join(filter(None, [named, results])),
        "squares": list(told.squares),
    }


def _said(told: Told) -> str:
    if told.text.startswith(f"{told.player} "):
        return f"{told.text}."
    did = f"{told.player} {'rolled' if told.is_roll else 'played'} {told.text}"
    return ". ".join([did, *told.results]) + "."
