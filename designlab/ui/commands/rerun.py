"""Playing again: afresh, or the same line with the same dice, new dice or other options."""

from __future__ import annotations

from typing import TYPE_CHECKING

from designlab.core.play.match import Match, checked_seed
from designlab.ui.base.secrecy import KeptSecret
from designlab.ui.base.widget import Command
from designlab.ui.features.rules import as_text, from_text

if TYPE_CHECKING:
    from designlab.ui.features.rerun import Rerunning


def rerun(widget: Rerunning, fresh: bool) -> None:
    match, seed = widget.match, checked_seed(None) if fresh else None
    widget._switch_to(match.rerun(seed=seed, from_here=True), match)


def new_game(widget: Rerunning) -> None:
    played = widget.match
    widget._switch_to(Match(played.root.state, time_source=played._time_source))


def set_option(widget: Rerunning, name: str, text: str) -> None:
    game = widget.match.game
    # Rules may be agreed on from any seat, so long as no secret has been made yet.
    is_untouched = widget._line.length == 0 and widget.match.root.state == game.start()
    if widget._guarded() and not (is_untouched and game.start().position().setting_up):
        raise KeptSecret("Rerunning under other rules")
    if text.strip() != as_text(game.settings[name]):
        changed = game.replace(**{name: from_text(game.options[name], text)})
        source = widget._whole_line()
        widget._switch_to(source.rerun(game=changed), source)


def show_run(widget: Rerunning, index: int) -> None:
    widget._switch_to(widget.runs[index])


COMMANDS = {
    "rerun": Command(rerun),
    "new game": Command(new_game),
    "option": Command(set_option, anytime=True, discreet=True),
    "run": Command(show_run, anytime=True),
}
