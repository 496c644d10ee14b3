"""Side by side: another run of the same moves, shown at the moment under the cursor."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypedDict

from designlab.analysis.scenarios.verdicts import variant_name
from designlab.core.game.game import Game
from designlab.core.play.match import Match, same_moment
from designlab.core.play.nodes import Node
from designlab.core.play.rerun import RerunReport, first_difference
from designlab.display.board_json import board_json
from designlab.display.words import differences, differing_squares
from designlab.ui.base.art import cards_art, marks_art, pieces_art, tokens_art
from designlab.ui.base.feature import Command, Feature, Json, Part
from designlab.ui.base.scene import Scene
from designlab.ui.features.design.rerun import Runs
from designlab.ui.features.play.board import still


class BesidePart(TypedDict):
    sides: list[Json]
    squares: list[str]
    rows: list[Sequence[object]]
    report: str
    first_difference: int | None


class Pairing:
    """The other run. Under other rules, it is made again whenever the line played changes.

    first: the other run came first, so it goes on the left.
    """

    def __init__(self, other: Game | Match, end: Node, first: bool = False) -> None:
        self.game = other.game if isinstance(other, Match) else other
        self.first = first
        self._match = other if isinstance(other, Match) else None
        self._end = end
        self._compared: tuple[Node, Match] | None = None
        self.report = RerunReport(None, "", None)

    def other(self, match: Match, end: Node) -> Match:
        """The run that goes with a match whose line has this end."""
        if self._match is None or (end is not self._end and self.game != match.game):
            self._match, self._end = match.rerun(game=self.game, side_lines=False), end
        if self._compared != (end, self._match):
            self._compared = (end, self._match)
            runs = [match, self._match][:: -1 if self.first else 1]
            stopped = None if runs[1].report is None else runs[1].report.stopped
            turn, difference = first_difference(runs[0].line(), runs[1].line(), bool(stopped))
            self.report = RerunReport(turn, difference, stopped)
        return self._match

    def names(self, match: Match, other: Match) -> tuple[str, str]:
        own, others = variant_name(match.game), variant_name(other.game)
        if own != others:
            return own, others
        seeds = [one.line()[-1].seed for one in (match, other)]
        return f"{own}, seed {seeds[0]}", f"{others}, seed {seeds[1]}"


@dataclass
class RunBeside(Feature):
    """In a Table: the current run beside the one that it repeats."""

    is_on: bool = False
    pairings: dict[Match, Pairing] = field(default_factory=dict)

    @Part("beside")
    def present(self, scene: Scene) -> BesidePart | None:
        original = self.controller[Runs].originals.get(scene.match)
        if not self.is_on or original is None:
            self.is_on = False
            return None
        if scene.match not in self.pairings:
            end = scene.match.nodes[original.size - 1]
            self.pairings[scene.match] = Pairing(original.match, end, first=True)
        # The Table gives the rerun's report itself.
        return {**both(scene, self.pairings[scene.match]), "report": ""}

    @Command("pair", anytime=True)
    def pair(self, on: bool) -> None:
        self.is_on = on


class GoToDifference(Feature):
    @Command("difference", anytime=True)
    def go_to_turn(self, turn: int) -> None:
        """Go to the first step of a turn."""
        line = self.line
        steps = (i for i in range(1, line.length + 1) if line.step(i)[0].turn_played >= turn)
        line.seek(next(steps, line.length))


def both(scene: Scene, pairing: Pairing) -> BesidePart:
    match = scene.match
    other = pairing.other(match, scene.newest)
    other_node = same_moment(match.node, other.line())
    nodes = [match.node, other_node]
    names = list(pairing.names(match, other))
    if pairing.first:
        nodes.reverse()
        names.reverse()
    views = [node.state.view(scene.viewer).to_dict() for node in nodes]
    sides = [_side(scene, *side) for side in zip(nodes, names, views, strict=True)]
    # A run that ended in an earlier turn has no position to compare.
    left_behind = other_node.onward is None and other_node.state.turn < match.node.turn_played
    sides[0 if pairing.first else 1]["left_behind"] = other_node.state.turn if left_behind else None
    return {
        "sides": sides,
        "squares": [] if left_behind else list(differing_squares(*views)),
        "rows": [] if left_behind else [[at, *pair] for at, pair in differences(*views).items()],
        "report": pairing.report.stopped or "",
        "first_difference": pairing.report.first_difference,
    }


def _side(scene: Scene, node: Node, name: str, view: Json) -> Json:
    game = node.state.game
    same_pieces = (game.players, game.kinds) == (scene.game.players, scene.game.kinds)
    art = marks_art(game, view) | tokens_art(game)
    art |= {} if game.cards == scene.game.cards else cards_art(game)
    return {
        "name": name,
        "board": board_json(game.board),
        "position": still(game, view, node, scene.viewer),
        "art": art | ({} if same_pieces else pieces_art(game)),
    }
