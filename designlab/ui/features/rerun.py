"""Playing again: afresh, or the same line with the same dice, new dice or other options."""

from dataclasses import dataclass, field
from typing import NamedTuple, TypedDict

from designlab.core.play.match import Match, checked_seed
from designlab.ui.base.feature import Command, Feature, KeptSecret, Part
from designlab.ui.base.match_widget import MatchController
from designlab.ui.base.scene import Scene
from designlab.ui.features.rules import as_text, changes, from_text


class RunsPart(TypedDict):
    labels: list[str]
    current: int
    report: str
    dice: bool
    has_source: bool


class Original(NamedTuple):
    """The match that a run repeats, and how many nodes the run had when it was made."""

    match: Match
    size: int


@dataclass
class Runs(Feature):
    """The matches that a widget has shown. Changing an option makes another.

    seeds: each run, with the seed of the dice that it ended on when it came to this widget.
    """

    seeds: dict[Match, int] = field(default_factory=dict)
    originals: dict[Match, Original] = field(default_factory=dict)

    def before_drawing(self) -> None:
        self.seeds.setdefault(self.match, self.controller.newest.seed)

    @Part("runs")
    def present(self, scene: Scene) -> RunsPart:
        labels = []
        for number, (match, seed) in enumerate(self.seeds.items(), 1):
            dice = [f"seed {seed}"] if scene.has_dice else []
            labels.append(" · ".join([f"Run {number}", *changes(match.game), *dice]))
        return {
            "labels": labels,
            "current": list(self.seeds).index(scene.match),
            "report": str(scene.match.report or ""),
            "dice": scene.has_dice,
            "has_source": scene.match in self.originals,
        }

    @Command("option", anytime=True, discreet=True)
    def set_option(self, name: str, text: str) -> None:
        game = self.match.game
        # Rules may be agreed on from any seat, so long as no secret has been made yet.
        is_untouched = self.line.length == 0 and self.match.root.state == game.start()
        if self.controller.guarded and not (is_untouched and game.start().position().setting_up):
            raise KeptSecret("Rerunning under other rules")
        if text.strip() != as_text(game.settings[name]):
            changed = game.replace(**{name: from_text(game.options[name], text)})
            source = self._whole_line()
            self.switch_to(source.rerun(game=changed), source)

    @Command("run", anytime=True)
    def show_run(self, index: int) -> None:
        self.switch_to(list(self.seeds)[index])

    def switch_to(self, match: Match, source: Match | None = None) -> None:
        """Show another match, in every widget that shows this one, so that they stay in step."""
        observers = (getattr(held(), "__self__", None) for held in self.match._observers)
        for controller in [one for one in observers if isinstance(one, MatchController)]:
            if source is not None and Runs in controller.features:
                controller[Runs].originals[match] = Original(source, len(match.nodes))
            controller.widget.match = match

    def _whole_line(self) -> Match:
        """The match to rerun under other rules.

        A run that stopped at an illegal move has lost the later ones, so until it is played on,
        the match that it repeats stands in for it. Changing a rule back then brings them back.
        """
        match, source = self.match, self.originals.get(self.match)
        if source is None or source.size != len(match.nodes) or source.match.game == match.game:
            return match
        return source.match if match.report is not None and match.report.stopped else match


class RerunButtons(Feature):
    @Command("rerun")
    def rerun(self, fresh: bool) -> None:
        match, seed = self.match, checked_seed(None) if fresh else None
        self.controller[Runs].switch_to(match.rerun(seed=seed, from_here=True), match)

    @Command("new game")
    def new_game(self) -> None:
        played = self.match
        self.controller[Runs].switch_to(Match(played.root.state, time_source=played._time_source))
