"""The seat switch and the curtain."""

from typing import TypedDict

from designlab.core.names import possessive
from designlab.core.secrets.view import DESIGNER
from designlab.ui.base.feature import Command, Feature, Json, Part
from designlab.ui.base.scene import HOT_SEAT, Scene, seats_of


class SeatPart(TypedDict):
    seat: str
    seats: list[Json]
    viewer: str
    curtain: Json | None
    reviewing: bool
    over: bool


class SeatSwitch(Feature):
    @Part("seat", discreet=True)
    def present(self, scene: Scene) -> SeatPart | None:
        if not scene.has_secrets:
            return None
        seat, curtain = scene.widget.seat, scene.curtain
        people = [name for name in scene.game.players if name not in scene.bots]
        # With nobody to pass the screen to, the hot seat is just another name for one of the rest.
        is_shared = len(people) > 1 and isinstance(self, HotSeat)
        names = [name for name in seats_of(scene.game) if is_shared or name != HOT_SEAT]
        return {
            "seat": seat if seat in names else scene.viewer,
            "seats": [_seat(scene, name) for name in names],
            "viewer": scene.viewer,
            "curtain": {"player": curtain.due, "lifted": curtain.lifted} if curtain.due else None,
            "reviewing": scene.is_reviewing,
            "over": scene.newest.outcome is not None,
        }

    @Command("seat", anytime=True, discreet=True)
    def take_seat(self, seat: str) -> None:
        self.controller.widget.seat = seat


class HotSeat(SeatSwitch):
    """A seat switch with a curtain, for people who share a screen."""

    @Command("curtain", discreet=True)
    def move_curtain(self, lifted: bool) -> None:
        self.controller.curtain.lifted = lifted


def _seat(scene: Scene, name: str) -> Json:
    is_player = name in scene.game.players
    warning = ""
    if scene.guarded and name == DESIGNER:
        warning = "Show every secret"
    elif scene.guarded and is_player and name != scene.viewer:
        warning = f"Show {possessive(name)} secrets"
    return {"name": name, "label": name if is_player else name.capitalize(), "warning": warning}
