"""The Table's File tab. Files travel through the page, since the kernel's disk may be remote."""

import base64
import re
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from importlib.util import find_spec
from itertools import islice
from typing import TypedDict

from designlab.core.errors import DesignLabError, listed, quoted
from designlab.core.game.game import Game
from designlab.core.names import counted
from designlab.core.play.match import Match
from designlab.core.secrets.view import DESIGNER
from designlab.disk import MEGABYTE, BadFile, as_bytes, as_text
from designlab.display import picture_files
from designlab.display.kit.print_kit import kit_pdf
from designlab.files.json import document
from designlab.files.json.game import needs_code
from designlab.files.json.seat_match import seen_by
from designlab.files.pgn.reader import Entry, entries
from designlab.files.pgn.save import pgn_file
from designlab.files.pgn.writer import has_pgn
from designlab.ui.base.feature import Command, Json, Part, TableFeature
from designlab.ui.base.scene import Scene
from designlab.ui.features.design.keep import Keep
from designlab.ui.features.design.rerun import Runs
from designlab.ui.widgets.replay import replay_page

# Jupyter drops the connection at a message of 10 MiB, and base64 adds a third.
LARGEST_UPLOAD = 5 * MEGABYTE
MOST_GAMES_LISTED = 500
_PICTURE_WIDTH = 1600


class FilesPart(TypedDict):
    formats: list[str]
    publishes: bool
    only: str | None
    whole: bool
    left_out: str
    largest: int
    games: list[str]
    chosen: int | None


@dataclass
class FileDrawer(TableFeature):
    # The games of the PGN file last opened. Each is played through only when it is chosen.
    _games: list[Entry] = field(default_factory=list)
    # The number of the game that each match came from.
    _opened: dict[Match, int] = field(default_factory=dict)

    @Part("files", discreet=True)
    def present(self, scene: Scene) -> FilesPart:
        return {
            "formats": _formats(scene),
            "publishes": sys.platform != "emscripten",
            "only": scene.viewer if scene.guarded else None,
            "whole": scene.has_secrets and not scene.guarded,
            "left_out": self._left_out(),
            "largest": LARGEST_UPLOAD,
            "games": [entry.title for entry in self._games],
            "chosen": self._opened.get(scene.match),
        }

    @Command("download", anytime=True, query=True, discreet=True)
    def download(self, extension: str) -> Json:
        scene = self.scene()
        if extension not in _formats(scene):
            raise DesignLabError(f"This match cannot be saved as {quoted(extension)} here.")
        suffix = "-kit" if extension == "pdf" else ""
        return _file(scene.game, f"{suffix}.{extension}", _content(scene, extension))

    # The page is made from the game and the bots, and holds nothing of the match.
    @Command("publish", anytime=True, query=True, discreet=True)
    def publish(self) -> Json:
        # It points up the layers, since a published page holds a Table.
        from designlab.sharing.publishing.publish import playable_page

        game = self.match.game
        page = playable_page(game, self.table.players, play=True)
        told = {"report": page.report, "source": page.source}
        return _file(game, "-play.html", page.content) | told

    @Command("open", anytime=True, discreet=True)
    def open(self, name: str, data: str) -> None:
        text = as_text(base64.b64decode(data), LARGEST_UPLOAD, name := name[:80])
        if name.lower().endswith(".json") or re.match(r'\s*\{\s*"', text):
            match = self._saved_match(text, name)
            self._games, self._opened = [], {}
            self.controller[Runs].switch_to(match, f"opened from {name}", reseat=True)
        else:
            self._games, self._opened = list(islice(entries(text, name), MOST_GAMES_LISTED)), {}
            self.choose(0)

    @Command("open game", anytime=True, discreet=True)
    def choose(self, index: int) -> None:
        if not 0 <= index < len(self._games):
            raise DesignLabError("That game is not in the file that was last opened.")
        entry, runs = self._games[index], self.controller[Runs]
        match = next((m for m in runs.listed if self._opened.get(m) == index), None)
        if match is None:
            match = self._under_own_rules(entry.match) if entry.needs_code() else entry.match(None)
            self._opened[match] = index
        number = f", game {entry.number}" if len(self._games) > 1 else ""
        runs.switch_to(match, f"opened from {entry.file}{number}", reseat=True)

    def _saved_match(self, text: str, name: str) -> Match:
        fields = document.opened(text, name)
        if document.kind_of(fields) != document.MATCH:
            is_view = document.kind_of(fields) == document.SEEN
            holds = "one seat's view" if is_view else "results"
            fix = " To resume a game with secrets, save it from the designer's seat." * is_view
            raise BadFile(
                f"{name} holds {holds}, which cannot be played on. Read it with dl.load.{fix}"
            )
        if needs_code(fields.need("game", dict)):
            return self._under_own_rules(lambda game: document.contents(fields, game))
        match: Match = document.contents(fields, None)
        return match

    def _under_own_rules(self, read: Callable[[Game], Match]) -> Match:
        """House rules can only come from a game that this Table has shown."""
        refusals = []
        for game in dict.fromkeys(m.game for m in (*self.controller[Runs].listed, self.match)):
            try:
                return read(game)
            except BadFile as refusal:
                refusals.append(refusal)
        raise refusals[0]

    def _left_out(self) -> str:
        runs, kept = len(self.controller[Runs].listed) - 1, len(self.controller[Keep].scenarios)
        others = [counted(n, what) for n, what in ((runs, "other run"), (kept, "scenario")) if n]
        if not others:
            return ""
        ways = " Show another run to save it." * bool(runs)
        ways += " Copy as Python holds the scenarios." * bool(kept)
        return f"A file holds this run alone, and leaves out {listed(others)}.{ways}"


def _file(game: Game, ending: str, content: str | bytes) -> Json:
    stem = re.sub(r"\W+", "-", game.name.lower()).strip("-")[:60] or "game"
    return {"name": stem + ending, "data": base64.b64encode(as_bytes(content)).decode()}


def _formats(scene: Scene) -> list[str]:
    can_print = find_spec("typst") is not None
    offered = {
        "json": True,
        "pgn": has_pgn(scene.match) and not scene.guarded,
        "html": True,
        "svg": True,
        "png": can_print,
        "pdf": can_print,
    }
    return [extension for extension, is_offered in offered.items() if is_offered]


def _content(scene: Scene, extension: str) -> str | bytes:
    match = scene.match
    if extension == "json":
        return document.to_json(seen_by(match, scene.viewer) if scene.guarded else match)
    if extension == "pgn":
        return pgn_file(match)
    if extension == "html":
        return replay_page(match, scene.viewer if scene.guarded else DESIGNER)
    if extension == "pdf":
        return kit_pdf(scene.game)
    svg = picture_files.picture_of(match, scene.viewer, getattr(scene.widget, "heat_map", True))
    return svg if extension == "svg" else picture_files.as_png(svg, _PICTURE_WIDTH)
