"""Asking a bot what to play, and who is winning."""

from designlab.bots.choice import as_bot, choosing
from designlab.core.errors import DesignLabError
from designlab.ui.base.widget import Command
from designlab.ui.commands.bot import play
from designlab.ui.features.bots import Advised, Thought
from designlab.ui.parts.advice import why_no_hint


def hint(widget: Advised) -> None:
    if reason := why_no_hint(widget._subject()):
        raise DesignLabError(reason)

    def asked() -> tuple[object, ...]:
        return widget.match.node, widget._viewer(), widget.adviser

    moment = asked()
    if widget._hint is not None:
        widget._hint.work.stop()
    # Not the match's seed, which is a secret where there are any.
    slices = choosing(widget.adviser, widget.match, seed=0)
    widget._hint = Thought(widget, slices, lambda: asked() == moment)
    widget._hint.work.start()


def drop_hint(widget: Advised) -> None:
    dropped, widget._hint = widget._hint, None
    if dropped is not None:
        dropped.work.stop()


def play_hint(widget: Advised) -> None:
    action = widget._hinted()
    if action is not None and not why_no_hint(widget._subject()):
        play(widget, action)


def choose_adviser(widget: Advised, bot: str) -> None:
    if bot != as_bot(widget.adviser).name:
        widget.adviser = bot


def chart(widget: Advised, shown: bool) -> None:
    widget.win_chance = shown


def estimate(widget: Advised, running: bool) -> None:
    if (estimating := widget._estimating) is not None:
        estimating.start() if running else estimating.stop()


COMMANDS = {
    "hint": Command(hint, discreet=True),
    "drop_hint": Command(drop_hint, anytime=True, discreet=True),
    "play_hint": Command(play_hint, discreet=True),
    "adviser": Command(choose_adviser, anytime=True, discreet=True),
    "win_chance": Command(chart, anytime=True),
    "estimate": Command(estimate, anytime=True),
}
