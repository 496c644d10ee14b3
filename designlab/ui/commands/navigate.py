"""Moving the cursor. These change nothing in the tree, so quick key presses all count."""

from designlab.ui.base.match_widget import MatchWidget
from designlab.ui.base.widget import Command
from designlab.ui.features.timeline import forks


def seek(widget: MatchWidget, step: int) -> None:
    widget._played = None
    widget._line.seek(step)


def branch(widget: MatchWidget, step: int, branch: int) -> None:
    """Switch to what else was played at a step."""
    widget.match.goto(forks(widget._line.step(step))[branch])
    seek(widget, step)


COMMANDS = {
    "seek": Command(seek, anytime=True, discreet=True),
    "first": Command(lambda widget: seek(widget, 0), anytime=True, discreet=True),
    "back": Command(
        lambda widget: seek(widget, widget._line.cursor - 1), anytime=True, discreet=True
    ),
    "forward": Command(
        lambda widget: seek(widget, widget._line.cursor + 1), anytime=True, discreet=True
    ),
    "last": Command(lambda widget: seek(widget, widget._line.length), anytime=True, discreet=True),
    "branch": Command(branch),
}
