"""A match as one web page: the Table's own script, with what it would be sent at every step."""

from __future__ import annotations

import base64
import gzip
import json
from collections.abc import Iterator
from hashlib import sha256

from designlab.core.errors import DesignLabError
from designlab.core.play.match import Match
from designlab.core.play.nodes import Node
from designlab.core.secrets.view import DESIGNER, SPECTATOR, checked_viewer
from designlab.display.html import web_page
from designlab.display.pages import html_of
from designlab.ui.base.feature import Json
from designlab.ui.base.match_widget import MatchController, MatchWidget
from designlab.ui.base.scene import Scene
from designlab.ui.base.widget import static_file
from designlab.ui.features.design.rules import RulebookText
from designlab.ui.features.play.beliefs import BeliefsPart, Inference
from designlab.ui.features.play.board import Artwork, BoardPosition, GameFacts
from designlab.ui.features.play.clock import ClockFace
from designlab.ui.features.play.odds import OddsPart, RollOdds
from designlab.ui.features.play.timeline import Notes, forks, step_entry

MOST_ACTIONS = 5000
DARK_THEME = """
@media (prefers-color-scheme: dark) {
  :root { --jp-layout-color1: #1e2024; --jp-ui-font-color0: #f2f3f5; background: #1e2024; }
}
"""


class _RecordedOdds(RollOdds):
    def present(self, scene: Scene) -> OddsPart | None:
        shown = super().present(scene)
        if shown is not None and scene.at_roll is None:
            has_rolls = scene.game.ruleset.has_rolls()
            return {**shown, "note": "Step to a roll to see its odds."} if has_rolls else None
        return shown


class _RecordedInference(Inference):
    def present(self, scene: Scene) -> BeliefsPart | None:
        """With no kernel, there is no other assumption to choose."""
        shown = super().present(scene)
        return shown and {**shown, "models": []}


class _Recording(MatchController):
    """Unless the page tells all, it keeps its secrets even after the game."""

    widget: _Recorder

    @property
    def guarded(self) -> bool:
        return not self.widget.tells_all and self.widget.match.game.ruleset.has_secrets()


class _Recorder(MatchWidget):
    """A widget with no page. What it would send is written down instead."""

    _controller_class = _Recording
    _features = (
        *(GameFacts, Artwork, BoardPosition, _RecordedOdds, _RecordedInference),
        *(ClockFace, Notes, RulebookText),
    )

    def __init__(self, match: Match, seat: str, *, tells_all: bool) -> None:
        self.tells_all = tells_all
        super().__init__(match, seat=seat)

    def open(self) -> None:
        """It has no connection, so nothing reaches a notebook."""


def replay_page(match: Match, seat: str | None = None) -> str:
    """With secrets, it holds one seat's line, or every seat and branch for the designer."""
    viewer = checked_viewer(match.game, seat)
    if len(match.nodes) > MOST_ACTIONS:
        raise DesignLabError(
            f"A page holds up to {MOST_ACTIONS:,} actions. Save this longer match as JSON."
        )
    has_secrets = match.game.ruleset.has_secrets()
    tells_all = viewer == DESIGNER or not has_secrets
    seats = [DESIGNER, *match.game.players, SPECTATOR] if has_secrets and tells_all else [viewer]
    texts: dict[str, int] = {}
    recording = {
        "seats": [_recorded(_twin(match), each, tells_all, texts) for each in seats],
        "secrets": has_secrets,
        "texts": list(texts),
    }
    packed = base64.b64encode(gzip.compress(json.dumps(recording).encode(), mtime=0)).decode()
    script = static_file("library.js").replace("<!--", "<\\!--")
    digest = base64.b64encode(sha256(script.encode()).digest()).decode()
    # The still picture stays for a reader whose mail program runs no script.
    still = html_of(match.state.view(viewer)) if has_secrets else html_of(match)
    return web_page(
        match.game.name,
        f'<div id="designlab-replay" data-recording="{packed}">{still}</div>\n'
        f'<script type="module">{script}</script>',
        style=DARK_THEME + static_file("library.css"),
        scripts=f"'sha256-{digest}'",
    )


def _recorded(match: Match, seat: str, tells_all: bool, texts: dict[str, int]) -> Json:
    """Every step as one seat meets it. Each distinct part is kept once, in `texts`."""
    recorder = _Recorder(match, seat, tells_all=tells_all)._controller
    line, start = recorder.line, recorder.line.cursor
    steps: list[Json] = []
    # The step that holds each node, and the other nodes that could have taken each step's place.
    homes: dict[Node, int] = {}
    others_at: list[list[Node]] = []
    waiting = [match.line()[-1]]
    for fork in waiting:
        if fork in homes:
            continue
        with recorder.one_change():
            match.goto(fork)
        first = line.cursor if steps else 0
        before = homes[line.step(first - 1)[-1]] if first else None
        for index in range(first, line.length + 1):
            line.seek(index)
            steps.append(_step(recorder, index, texts) | {"before": before})
            before = len(steps) - 1
            for node in line.step(index):
                homes.setdefault(node, before)
            others_at.append(forks(line.step(index)) if tells_all else [])
            waiting += others_at[-1]
    for step, others in zip(steps, others_at, strict=True):
        step["branches"] = [homes[other] for other in others]
    recorder.widget.close()
    return {
        "seat": seat,
        "steps": steps,
        "start": start,
        "flipped": seat in match.game.players[1:2],
    }


def _step(recorder: MatchController, index: int, texts: dict[str, int]) -> Json:
    shown = {
        name: getattr(recorder.widget, f"_part_{name}") for name in (*recorder.parts, "notice")
    }
    nodes = recorder.line.step(index)
    return {
        "parts": {name: texts.setdefault(text, len(texts)) for name, text in shown.items()},
        "answers": {
            question: texts.setdefault(json.dumps(answer), len(texts))
            for question, answer in _answers(recorder)
        },
        "entry": step_entry(recorder.scene(), index, nodes) if index else None,
        "ending": str(nodes[-1].outcome or ""),
    }


def _answers(recorder: MatchController) -> Iterator[tuple[str, object]]:
    """What the beliefs panel would ask the kernel at this step."""
    beliefs, inference = recorder.shown["beliefs"], recorder[_RecordedInference]
    if not beliefs or beliefs["note"]:
        return
    for square in beliefs["pieces"]:
        yield f"why {square}", inference.why(square)
    yield "uncertainty", inference.uncertainty()
    if beliefs["can_strike"]:
        yield "targets", inference.targets()


def _twin(match: Match) -> Match:
    """A copy to walk through, so that the match's own cursor and widgets stay still."""
    twin = match._copy()
    for node in twin.nodes:
        node.onward = node.onward or next(iter(node.children), None)
    if twin.clock is not None:
        twin.clock._stand_at(twin.root)
    return twin
