"""Play mode: a Table for playtesters, which asks at the end what they thought."""

from functools import cached_property
from typing import TYPE_CHECKING, TypedDict

from designlab.core.errors import DesignLabError
from designlab.core.play.ratings import LONGEST_REMARK, Rating
from designlab.ui.base.feature import Command, Part, TableFeature
from designlab.ui.base.match_widget import MatchController
from designlab.ui.base.scene import Scene

if TYPE_CHECKING:
    from designlab.ui.widgets.table import Table

# What a playtester gets is listed, so that a new tool of the designer's is kept back by default.
_COMMANDS = frozenset(
    {"play", "roll", "explain", "resign", "bot", "ask bot", "pause_bot", "curtain", "time", "clock"}
    | {"place", "shift", "formation", "shuffle", "clear", "undo set-up", "ready"}
    | {"seek", "first", "back", "forward", "last", "new game", "run"}
    | {"preview", "why", "outcomes", "targets", "uncertainty", "assume", "infer", "next card"}
    | {"rate", "download", "dismiss"}
)
_PARTS = frozenset(
    {"game", "art", "position", "tray", "mode", "moves", "seat", "setup", "clock", "bots"}
    | {"timeline", "notes", "runs", "odds", "beliefs", "rulebook", "play", "feedback"}
)


class FeedbackPart(TypedDict):
    over: bool
    stars: float | None
    remark: str
    longest: int


class _PlaytestersScene(Scene):
    @cached_property
    def barred(self) -> str:
        """A move that is taken back would be played again knowing the dice."""
        if self.match.node is not self.newest:
            return "Moves cannot be taken back here. Go to the latest turn."
        return super().barred


class TableController(MatchController):
    """In play mode, it refuses the designer's commands and leaves out their parts."""

    widget: "Table"

    def scene(self) -> Scene:
        return _PlaytestersScene(self) if self.widget.play else super().scene()

    def withholds(self, part: str) -> bool:
        return self.widget.play and part not in _PARTS

    def refusals(self) -> dict[str, DesignLabError]:
        if not self.widget.play:
            return super().refusals()
        refusal = DesignLabError("That is a designer's tool, and this Table is only for playing.")
        return super().refusals() | {n: refusal for n in self.commands if n not in _COMMANDS}


class Feedback(TableFeature):
    @Part("play", discreet=True)
    def is_on(self, _scene: Scene) -> bool:
        return self.table.play

    @Part("feedback")
    def present(self, scene: Scene) -> FeedbackPart | None:
        if not self.table.play:
            return None
        given = next((one for one in scene.match.ratings if one.by == self._rater()), Rating(None))
        return {
            "over": scene.newest.outcome is not None,
            "stars": given.stars,
            "remark": given.remark,
            "longest": LONGEST_REMARK,
        }

    @Command("rate", anytime=True)
    def rate(self, stars: int | None, remark: str) -> None:
        self.match.rate(stars, remark, by=self._rater())

    def _rater(self) -> str | None:
        """The one person at the table. Several answer together, under no name."""
        people = [name for name in self.match.game.players if name not in self.controller.bots]
        return people[0] if len(people) == 1 else None
