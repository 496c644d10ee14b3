"""The seat switch and the curtain."""

from typing import TypedDict

from designlab.core.names import possessive
from designlab.core.secrets.view import DESIGNER
from designlab.ui.base.feature import Command, Feature, Json, Part
from designlab.ui.base.scene import HOT_SEAT, Curtain, Scene, checked_seat, seats_of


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
    def take_seat(self, seat: str, sure: bool = False) -> str:
        """Where the seat would show secrets, it first gives a warning."""
        scene = self.scene()
        asked = "" if sure else _seat(scene, checked_seat(scene.game, seat))["warning"]
        if not asked:
            self.controller.take_seat(seat)
        return asked


class HotSeat(SeatSwitch):
    """A seat switch with a curtain, for people who share a screen."""

    @Command("curtain", discreet=True)
    def move_curtain(self, lifted: bool) -> None:
        self.controller.curtain.lifted = lifted


def warning(scene: Scene, viewer: str) -> str:
    """The words on the button that must be pressed before this view is shown, if any."""
    if not scene.guarded or viewer == scene.viewer:
        return ""
    if viewer == DESIGNER:
        return "Show every secret"
    return f"Show {possessive(viewer)} secrets" if viewer in scene.game.players else ""


def _seat(scene: Scene, name: str) -> Json:
    label = name if name in scene.game.players else name.capitalize()
    viewer = Curtain().viewer(name, scene.newest, scene.bots)
    return {"name": name, "label": label, "warning": warning(scene, viewer)}
