"""The clock on the page. It counts down between readings, and only the kernel calls a flag."""

from __future__ import annotations

from typing import TYPE_CHECKING

from designlab.ui.base.secrecy import discreet
from designlab.ui.base.widget import Command, Json

if TYPE_CHECKING:
    from designlab.core.play.match import Match
    from designlab.ui.base.match_widget import MatchWidget
    from designlab.ui.base.scene import Scene


@discreet
def present(scene: Scene) -> Json | None:
    return _reading(scene.match)


def _reading(match: Match) -> Json | None:
    if (clock := match.clock) is None:
        return None
    return {
        "left": {player: round(clock.remaining(player), 3) for player in match.game.players},
        "running": clock.running,
        "paused": clock.paused,
    }


def _read(widget: MatchWidget) -> Json | None:
    if widget.match.clock is not None:
        widget.match.clock.check()
    return _reading(widget.match)


def _switch(widget: MatchWidget, on: bool) -> None:
    if (clock := widget.match.clock) is None:
        return
    if not on:
        clock.pause()
    elif clock.paused:
        widget.match.to_end()
        clock.start()


COMMANDS = {
    "time": Command(_read, anytime=True, query=True, discreet=True),
    "clock": Command(_switch, anytime=True, discreet=True),
}
