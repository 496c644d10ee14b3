# mypyc: compiled
"""The record of what happened, which feeds animation, the log, the odds and the counts."""

from typing import Final

from designlab.core.engine.pieces import Piece
from designlab.core.engine.places import Place
from designlab.core.errors import DesignLabError
from designlab.core.read_only import guard

# The engine's own events. Any other name is a rule's.
EFFECT_NAMES: Final = ("move", "remove", "place", "change")


def check_event_name(name: str) -> None:
    if name in EFFECT_NAMES:
        raise DesignLabError(f"The event name {name!r} is the engine's own. Choose another.")


class Event:
    """Something that happened.

    name: "move", "remove", "place", "change", or a name that a rule noted.
    player: whose turn it was.
    square, piece: where, and to what. After a move or a change, the piece as it then is.
    origin: where a moved piece came from.
    cause: why a piece was removed.
    label: the event in the rules' words, or "" if it is not worth telling.
    seen_by: the one player who sees it, or None if everyone does.
    """

    def __init__(
        self,
        name: str,
        player: str,
        square: Place | None,
        piece: Piece | None,
        label: str,
        origin: Place | None = None,
        cause: str = "",
        seen_by: str | None = None,
    ) -> None:
        self.name = name
        self.player = player
        self.square = square
        self.piece = piece
        self.label = label
        self.origin = origin
        self.cause = cause
        self.seen_by = seen_by
        self._sealed = True

    def __repr__(self) -> str:
        where = "" if self.square is None else f" {self.square.name}"
        label = f": {self.label}" if self.label else ""
        return f"<Event {self.name}{where}{label}>"


guard(Event, "To tell of something else, announce it with pos.note(...).")
