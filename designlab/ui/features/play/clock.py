"""The clock on the page. It counts down between readings, and only the kernel calls a flag."""

from typing import TypedDict

from designlab.ui.base.feature import Command, Feature, Part
from designlab.ui.base.scene import Scene


class ClockPart(TypedDict):
    left: dict[str, float]
    running: str | None
    paused: bool


class ClockFace(Feature):
    @Part("clock", discreet=True)
    def present(self, scene: Scene) -> ClockPart | None:
        if (clock := scene.match.clock) is None:
            return None
        return {
            "left": {player: round(clock.remaining(player), 3) for player in scene.game.players},
            "running": clock.running,
            "paused": clock.paused,
        }

    @Command("time", anytime=True, query=True, discreet=True)
    def read(self) -> ClockPart | None:
        if self.match.clock is not None:
            self.match.clock.check()
        return self.present(self.scene())

    @Command("clock", anytime=True, discreet=True)
    def switch(self, on: bool) -> None:
        if (clock := self.match.clock) is None:
            return
        if not on:
            clock.pause()
        elif clock.paused:
            self.match.to_end()
            clock.start()
