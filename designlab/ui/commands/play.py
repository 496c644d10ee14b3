"""Rolling and moving."""

from designlab.core.errors import IllegalAction, quoted
from designlab.core.play.state import CHANCE
from designlab.ui.base.match_widget import MatchWidget
from designlab.ui.base.secrecy import KeptSecret
from designlab.ui.base.widget import Command, Json
from designlab.ui.features import odds

_MOST_DIGITS = 9


def refuse_if_barred(widget: MatchWidget) -> None:
    if reason := widget._subject().barred:
        raise IllegalAction(reason)


def play(widget: MatchWidget, action: str) -> None:
    refuse_if_barred(widget)
    if widget._guarded() and widget.match.state.actor == CHANCE:
        raise KeptSecret("Choosing a roll's result")
    widget.match.play(action)
    widget._played = widget.match.node


def roll(widget: MatchWidget, *forced: object, fresh: bool = False) -> None:
    refuse_if_barred(widget)
    widget.match.roll(*forced, new_dice=fresh)
    widget._played = widget.match.node


def force(widget: MatchWidget, result: str) -> None:
    roll(widget, result)


def dice(widget: MatchWidget, faces: list[str]) -> None:
    """Enter what physical dice show."""
    roll(widget, [_face(text, number) for number, text in enumerate(faces, 1)])


def _face(text: str, number: int) -> int:
    text = text.strip().replace("−", "-")
    if not text:
        raise IllegalAction(f"Die {number} is blank. Enter the number that it shows.")
    if not text.removeprefix("-").isdecimal() or len(text) > _MOST_DIGITS:
        raise IllegalAction(f"Die {number} takes the number that it shows, not {quoted(text)}.")
    return int(text)


def explain(widget: MatchWidget, origin: str | None, target: str) -> None:
    """Say why a gesture fits no action."""
    refuse_if_barred(widget)
    scene = widget._subject()
    if scene.player is None:
        raise IllegalAction(f"The game is over ({widget.match.outcome}). Go back to play on.")
    if origin is not None:
        raise IllegalAction(widget.match.state.why_not(origin, target) or "Choose a listed move.")
    if scene.at_roll is not None:
        raise IllegalAction(f"The dice cannot land on {target}.")
    # Placements are written as their square, so the rules can give their own reason.
    widget.match.state.action(target)


def resign(widget: MatchWidget) -> None:
    refuse_if_barred(widget)
    widget.match.resign()


def preview(widget: MatchWidget, action: str) -> Json | None:
    return odds.after(widget._subject(), action)


COMMANDS = {
    "play": Command(play, discreet=True),
    "roll": Command(roll, discreet=True),
    "force": Command(force),
    "dice": Command(dice, discreet=True),
    "explain": Command(explain, discreet=True),
    "resign": Command(resign, discreet=True),
    "preview": Command(preview, query=True, discreet=True),
}
