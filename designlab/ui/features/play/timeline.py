"""The steps near the cursor, and their comments. A long game sends no more than a short one."""

from typing import TypedDict
from weakref import WeakKeyDictionary

from designlab.core.engine.sealed import is_revealing, open_choice
from designlab.core.errors import DesignLabError
from designlab.core.game.game import Game
from designlab.core.names import possessive
from designlab.core.play.nodes import Node
from designlab.core.secrets.seen_steps import is_set_up
from designlab.files.pgn.comments import glyphs_of
from designlab.ui.base.feature import Command, Feature, Json, Part
from designlab.ui.base.scene import Scene, is_dealing
from designlab.ui.base.step_text import Told, tell

# The window moves a page at a time, so that the list does not shift under the pointer.
_PAGE = 40
_LONGEST_NAME = 60
_MOST_NOTES = 200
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


class Annotations(TypedDict):
    comments: list[Json]
    lines: list[Json]
    more: int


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
        glyphs = " ".join(filter(None, map(glyphs_of, step)))
        shown: NotesPart = {"names": names, "comment": _comment(step), "glyphs": glyphs}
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

    @Command("annotations", query=True)
    def annotations(self) -> Annotations:
        """Every comment of the match, and every line but the one shown, in the order of play."""
        shown, viewer = set(self.match.line()), self.controller.viewer
        nodes = sorted(self.match.nodes, key=lambda node: node.depth)
        comments = [node for node in nodes if node.comment or node.starting_comment]
        heads = [
            other
            for node in nodes
            for other in (node.children if node in shown else node.children[1:])
            if other not in shown
        ]

        def note(node: Node, text: str) -> Json:
            return {"node": node.number, "where": _where(node, viewer), "text": text}

        return {
            "comments": [
                note(node, _comment([node]) + " (in another line)" * (node not in shown))
                for node in comments[:_MOST_NOTES]
            ],
            "lines": [note(node, _extent(node)) for node in heads[:_MOST_NOTES]],
            "more": len(comments[_MOST_NOTES:]) + len(heads[_MOST_NOTES:]),
        }

    @Command("go to note", anytime=True)
    def go_to_note(self, node: int) -> None:
        self.match.goto(self.match.nodes[node])
        self.controller[Navigation].seek(self.line.cursor)


def _comment(step: list[Node]) -> str:
    said = (words for node in step for words in (node.starting_comment, node.comment))
    return " ".join(str(words) for words in said if words)


def _where(node: Node, viewer: str) -> str:
    return "Start" if node.parent is None else f"{node.turn_played}. {tell([node], viewer).text}"


def _extent(node: Node) -> str:
    """How far a line goes."""
    end = node
    while end.children:
        end = end.children[0]
    if end.outcome is not None:
        return f"to turn {end.turn_played}: {end.outcome}"
    return "" if end.turn_played == node.turn_played else f"to turn {end.turn_played}"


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
    entry = entries[scene.viewer]
    # That another line exists is itself news of a secret choice, and a comment may tell one.
    if scene.guarded:
        return entry
    if others := forks(step):
        entry = entry | {"branches": [tell([other], scene.viewer).text for other in others]}
    return entry | {"commented": True} if _comment(step) else entry


def _entry(scene: Scene, index: int, step: list[Node]) -> Json:
    told = tell(step, scene.viewer)
    turn, before = step[0].turn_played, step[0].parent
    opens_turn = index == 1 or before is None or _is_early(before) or before.turn_played != turn
    # A roll that the viewer did not see may have opened it.
    opens_turn = opens_turn or scene.line.step(index - 1)[0].turn_played != turn
    text, detail = _words(scene.game, step[0], told)
    return {
        "index": index,
        "turn": (0 if _is_early(step[0]) else turn) if opens_turn else None,
        "player": told.player,
        "roll": told.is_roll,
        **({"draw": True} if told.is_draw else {}),
        "text": text,
        "detail": detail,
        "harm": bool(told.blasts),
        "forced": told.is_forced,
    }


def _words(game: Game, first: Node, told: Told) -> tuple[str, str]:
    """What was done, and what came of it. Sealed answers share a turn, so each says whose it is."""
    # After a place that the dice named, "gains 2 huts" would seem to be about that place.
    detail = _detail(told.results, game, "" if told.is_roll and told.squares else told.player)
    if first.ending is not None:
        return _ENDINGS.get(first.ending.reason, "ends"), detail
    before = (first.parent or first).state.position()
    if told.is_roll or is_set_up(first) or open_choice(before) is None:
        return told.text, detail
    if is_revealing(before) and told.results:
        return "Revealed:", ", ".join(told.results)
    return f"{told.player}: {told.text}", detail


def _is_early(node: Node) -> bool:
    """Whether it came before the first turn."""
    return is_set_up(node) or (node.parent is not None and is_dealing(node.parent))


def _detail(results: tuple[str, ...], game: Game, own: str) -> str:
    """Owners are named only where a step touched more than one."""
    players = (*game.players, *game.teams, *filter(None, [game.neutral]))
    owners = {p for p in players for told in results if told.startswith((f"{p} ", f"{p}'"))}
    return ", ".join(
        told if len(owners) > 1 and told.startswith(players) else _brief(told, players, own)
        for told in results
    )


def _brief(result: str, players: tuple[str, ...], own: str) -> str:
    """As it reads after a square: "b8 knight lost", "d5 miss"."""
    for player in players:
        if result.startswith(player):
            brief = result.removeprefix(f"{possessive(player)} ").removeprefix(f"{own} ")
            # After an action, "is out" would seem to be about that.
            return result if brief.startswith("is ") else brief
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
