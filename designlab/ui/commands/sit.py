"""Changing seats, and lifting the curtain."""

from designlab.ui.base.match_widget import MatchWidget
from designlab.ui.base.widget import Command


def take_seat(widget: MatchWidget, seat: str) -> None:
    widget.seat = seat


def move_curtain(widget: MatchWidget, lifted: bool) -> None:
    widget._curtain.lifted = lifted


COMMANDS = {
    "seat": Command(take_seat, anytime=True, discreet=True),
    "curtain": Command(move_curtain, discreet=True),
}
