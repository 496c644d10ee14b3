"""Arranging a secret set-up. Only `ready` touches the match."""

from designlab.analysis.beliefs.set_up_text import RANDOM, placements, set_up
from designlab.core.errors import BadPosition, IllegalAction
from designlab.core.secrets.secret_set_up import ArmyRule
from designlab.ui.base.match_widget import MatchWidget
from designlab.ui.base.scene import Scene
from designlab.ui.base.widget import Command
from designlab.ui.parts.setup import left_to_place, placements_offered


def place(widget: MatchWidget, kind: str | None, target: str) -> None:
    """Put a piece from the tray on a square. One that stood there goes back to the tray."""
    scene, rule = _arranging(widget)
    if kind is None:
        raise IllegalAction("Every piece is placed. Move or swap them, or press Ready.")
    _check(scene, rule, kind, target)
    if left_to_place(scene, rule)[kind] == 0:
        placed = [square for square, other in scene.draft.items() if other == kind]
        if len(placed) > 1:
            raise IllegalAction(f"No {kind} is left to place. Move one that is on the board.")
        del scene.draft[placed[0]]
    scene.draft[target] = kind


def shift(widget: MatchWidget, origin: str, target: str) -> None:
    """Move a placed piece, or swap it with another."""
    scene, rule = _arranging(widget)
    draft = scene.draft
    if origin not in draft:
        raise IllegalAction(f"There is no piece on {origin} that can still be moved.")
    _check(scene, rule, draft[origin], target)
    if target in draft:
        _check(scene, rule, draft[target], origin)
        draft[origin], draft[target] = draft[target], draft[origin]
    else:
        draft[target] = draft.pop(origin)


def formation(widget: MatchWidget, name: str) -> None:
    """Start again from a named formation. A random one owes nothing to the match's seed."""
    scene, _ = _arranging(widget)
    chosen = set(placements(widget.match.state, name))
    scene.draft.clear()
    for (kind, square), action in placements_offered(scene).items():
        if action.key in chosen:
            scene.draft[square] = kind


def clear(widget: MatchWidget) -> None:
    _arranging(widget)[0].draft.clear()


def ready(widget: MatchWidget) -> None:
    scene, _ = _arranging(widget)
    if not scene.draft:
        raise BadPosition("No piece is placed yet. Drag them to the board, or press Random.")
    offered = placements_offered(scene)
    keys = sorted(offered[kind, square].key for square, kind in scene.draft.items())
    set_up(widget.match, " ".join(keys))
    widget._played = widget.match.node


def _arranging(widget: MatchWidget) -> tuple[Scene, ArmyRule]:
    scene = widget._subject()
    if scene.arranging is None:
        raise IllegalAction(scene.barred or "No set-up is being made here.")
    return scene, scene.arranging


def _check(scene: Scene, rule: ArmyRule, kind: str, square: str) -> None:
    if (kind, square) not in placements_offered(scene):
        equipment = scene.game.equipment
        code = equipment.code(equipment.seat(scene.player), equipment.sort(kind))
        piece = equipment.piece(code, equipment.place(square).index)
        reason = rule.obstacle(scene.match.state.position(), piece) or "a rule forbids it"
        raise IllegalAction(f"{reason[0].upper()}{reason[1:]}.")


COMMANDS = {
    "place": Command(place, discreet=True),
    "shift": Command(shift, discreet=True),
    "formation": Command(formation, discreet=True),
    "shuffle": Command(lambda widget: formation(widget, RANDOM), discreet=True),
    "clear": Command(clear, discreet=True),
    "ready": Command(ready, discreet=True),
}
