"""The steps near the cursor. A long game sends no more than a short one."""

from weakref import WeakKeyDictionary

from designlab.core.names import possessive
from designlab.core.play.nodes import Node
from designlab.core.secrets.seen_steps import is_set_up
from designlab.ui.base.scene import Scene
from designlab.ui.base.secrecy import discreet
from designlab.ui.base.step_text import tell
from designlab.ui.base.widget import Json

# The window moves a page at a time, so that the list does not shift under the pointer.
_PAGE = 40
_ENDINGS = {"resignation": "resigns", "time": "out of time"}
# The words for a step, by its last node and then by viewer.
_ENTRIES: WeakKeyDictionary[Node, dict[str, Json]] = WeakKeyDictionary()


@discreet
def present(scene: Scene) -> Json:
    line = scene.line
    first = max(1, (line.cursor // _PAGE - 1) * _PAGE + 1)
    last = min(line.length, first + 3 * _PAGE - 1)
    steps = {index: line.step(index) for index in range(first, last + 1)}
    ending = line.step(line.length)[-1].outcome
    return {
        "cursor": line.cursor,
        "length": line.length,
        "steps": [step_entry(scene, index, step) for index, step in steps.items()],
        "difference": _difference(scene, steps),
        "ending": "" if ending is None else str(ending),
    }


def forks(step: list[Node]) -> list[Node]:
    """What else was played in place of a step, or of one of its throws."""
    return [
        other
        for node in step
        if node.parent is not None and len(node.parent.children) > 1
        for other in node.parent.children
        if other is not node
    ]


def step_entry(scene: Scene, index: int, step: list[Node]) -> Json:
    entries = _ENTRIES.setdefault(step[-1], {})
    if scene.viewer not in entries:
        entries[scene.viewer] = _entry(scene, index, step)
    # That another line exists is itself news of a secret choice.
    others = [] if scene.guarded else forks(step)
    if not others:
        return entries[scene.viewer]
    return entries[scene.viewer] | {"branches": [tell([o], scene.viewer).text for o in others]}


def _entry(scene: Scene, index: int, step: list[Node]) -> Json:
    told, players = tell(step, scene.viewer), scene.game.players
    turn, before = step[0].turn_played, step[0].parent
    setting_up, after_set_up = is_set_up(step[0]), before is not None and is_set_up(before)
    opens_turn = after_set_up or (before is not None and before.turn_played != turn)
    opens_round = index == 1 or (opens_turn and told.player == players[0])
    number = 0 if setting_up else (turn - 1) // len(players) + 1
    return {
        "index": index,
        "round": number if opens_round else None,
        "opens_turn": opens_turn,
        "player": told.player,
        "roll": told.is_roll,
        "text": told.text
        if step[0].ending is None
        else _ENDINGS.get(step[0].ending.reason, "ends"),
        "detail": _detail(told.results, players, told.player),
        "harm": bool(told.blasts),
    }


def _detail(results: tuple[str, ...], players: tuple[str, ...], own: str) -> str:
    """Owners are named only where a step touched the pieces of more than one."""
    prefixes = [f"{possessive(player)} " for player in players]
    owners = {prefix for prefix in prefixes for told in results if told.startswith(prefix)}
    return ", ".join(
        told if len(owners) > 1 and told.startswith(players) else _brief(told, players, own)
        for told in results
    )


def _brief(result: str, players: tuple[str, ...], own: str) -> str:
    """As it reads after a square: "b8 knight lost", "d5 miss"."""
    for player in players:
        if result.startswith(player):
            return result.removeprefix(f"{possessive(player)} ").removeprefix(f"{own} ")
    return result[:1].lower() + result[1:]


def _difference(scene: Scene, steps: dict[int, list[Node]]) -> int | None:
    report = scene.match.report
    if scene.guarded or report is None or report.first_difference is None:
        return None
    for index, (node, *_) in steps.items():
        # The rerun's own nodes were made first, in order. Later branches are not part of it.
        if node.turn_played == report.first_difference and node.number == node.depth:
            return index
    return None
