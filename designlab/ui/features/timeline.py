"""The steps near the cursor, and their comments. A long game sends no more than a short one."""

from typing import TypedDict
from weakref import WeakKeyDictionary

from designlab.core.errors import DesignLabError
from designlab.core.names import possessive
from designlab.core.play.nodes import Node
from designlab.core.secrets.seen_steps import is_set_up
from designlab.files.pgn.comments import glyphs_of
from designlab.ui.base.feature import Command, Feature, Json, Part
from designlab.ui.base.scene import Scene
from designlab.ui.base.step_text import tell

# The window moves a page at a time, so that the list does not shift under the pointer.
_PAGE = 40
_LONGEST_NAME = 60
_ENDINGS = {"resignation": "resigns", "time": "out of time"}
# The words for a step, by its last node and then by viewer.
_ENTRIES: WeakKeyDictionary[Node, dict[str, Json]] = WeakKeyDictionary()


class TimelinePart(TypedDict):
    cursor: int
    length: int
    steps: list[Json]
    difference: int | None
    ending: str


class NotesPart(TypedDict):
    names: dict[str, str]
    comment: str
    glyphs: str


class Navigation(Feature):
    """Moves the cursor. That changes nothing in the tree, so quick key presses all count."""

    @Command("seek", anytime=True, discreet=True)
    def seek(self, step: int) -> None:
        self.line.seek(step)

    @Command("first", anytime=True, discreet=True)
    def first(self) -> None:
        self.seek(0)

    @Command("back", anytime=True, discreet=True)
    def back(self) -> None:
        self.seek(self.line.cursor - 1)

    @Command("forward", anytime=True, discreet=True)
    def forward(self) -> None:
        self.seek(self.line.cursor + 1)

    @Command("last", anytime=True, discreet=True)
    def last(self) -> None:
        self.seek(self.line.length)

    @Command("branch")
    def branch(self, step: int, branch: int) -> None:
        """Switch to what else was played at a step."""
        self.match.goto(forks(self.line.step(step))[branch])
        self.seek(step)


class StepList(Feature):
    @Part("timeline", discreet=True)
    def present(self, scene: Scene) -> TimelinePart:
        line = scene.line
        first = max(1, (line.cursor // _PAGE - 1) * _PAGE + 1)
        last = min(line.length, first + 3 * _PAGE - 1)
        steps = {index: line.step(index) for index in range(first, last + 1)}
        ending = scene.newest.outcome
        return {
            "cursor": line.cursor,
            "length": line.length,
            "steps": [step_entry(scene, index, step) for index, step in steps.items()],
            "difference": _difference(scene, steps),
            "ending": "" if ending is None else str(ending),
        }


class Notes(Feature):
    """Who played, and what an annotator wrote at the cursor."""

    @Part("notes")
    def present(self, scene: Scene) -> NotesPart | None:
        tags = scene.match.tags
        named = (player for player in scene.game.players if tags.get(player, "?") not in ("?", ""))
        names = {player: str(tags[player])[:_LONGEST_NAME] for player in named}
        step = scene.step_played() or [scene.match.root]
        said = (words for node in step for words in (node.starting_comment, node.comment))
        comment = " ".join(str(words) for words in said if words)
        glyphs = " ".join(filter(None, map(glyphs_of, step)))
        shown: NotesPart = {"names": names, "comment": comment, "glyphs": glyphs}
        return shown if any(shown.values()) else None

    @Command("comment", anytime=True)
    def comment(self, text: str, step: int) -> None:
        """It names its step, since a bot or autoplay may move on while it is typed."""
        line = self.line
        if not 0 <= step <= line.length:
            raise DesignLabError(f"That step is not in the line now shown. The comment was: {text}")
        scene = self.scene()
        nodes = (step == line.cursor and scene.step_played()) or line.step(step)
        for node in nodes:
            node.comment = node.starting_comment = ""
        nodes[-1].comment = text.strip()
        self.match._notify()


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
    number = 0 if setting_up else step[0].round_played
    was = 0 if before is None or after_set_up else before.round_played
    opens_round = index == 1 or (opens_turn and number != was)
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
