"""Whose eyes a widget has: a player's, a spectator's, the designer's, or each player's in turn."""

from collections.abc import Collection

from designlab.core.errors import DesignLabError, hint, quoted
from designlab.core.game.game import Game
from designlab.core.play.nodes import Node
from designlab.core.play.state import CHANCE
from designlab.core.secrets.view import DESIGNER, SPECTATOR

# The people at the table take turns at the screen. One alone simply has their own seat.
HOT_SEAT = "hot seat"


def seats_of(game: Game) -> tuple[str, ...]:
    return (HOT_SEAT, *game.players, SPECTATOR, DESIGNER)


def checked_seat(game: Game, seat: object) -> str:
    """A seat's own name, however it was capitalised."""
    for known in seats_of(game):
        if isinstance(seat, str) and known.casefold() == seat.strip().casefold():
            return known
    raise DesignLabError(f"There is no seat {quoted(seat)}. {hint(seat, seats_of(game))}")


def player_at(node: Node) -> str | None:
    """Who decides or rolls next, if the game goes on."""
    if node.outcome is not None:
        return None
    return node.state.player if node.state.actor == CHANCE else node.state.actor


class Curtain:
    """Hangs between two people's turns at one screen. Behind it is only the spectator's view."""

    def __init__(self) -> None:
        # The person who may lift it, if it hangs at all.
        self.due: str | None = None
        self.lifted = False

    def viewer(self, seat: str, newest: Node, bots: Collection[str]) -> str:
        """Whose view a seat gives, now that play has reached the newest node."""
        game = newest.state.game
        people = [name for name in game.players if name not in bots]
        shared = seat == HOT_SEAT and game.ruleset.has_secrets()
        player = player_at(newest) if shared and len(people) > 1 else None
        due = player if player in people else None
        if due != self.due:
            self.due, self.lifted = due, False
        if seat != HOT_SEAT:
            return seat if seat in seats_of(game) else SPECTATOR
        if shared and len(people) == 1:
            return people[0]
        return due if due is not None and self.lifted else SPECTATOR
