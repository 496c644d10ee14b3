"""Playing again: afresh, or the same line with the same dice, new dice or other options."""

from dataclasses import dataclass, field
from typing import NamedTuple, TypedDict

from designlab.core.engine.position import Position
from designlab.core.engine.variables import PieceVar
from designlab.core.errors import DesignLabError
from designlab.core.game.game import Game
from designlab.core.play.match import Match, checked_seed, same_moment
from designlab.core.secrets.view import label_of
from designlab.ui.base.feature import Command, Feature, KeptSecret, Part
from designlab.ui.base.modes import Mode
from designlab.ui.base.scene import Scene
from designlab.ui.features.design.rules import adjustable, as_text, changes, from_text

_LONGEST_NAME = 80


class RunsPart(TypedDict):
    labels: list[str]
    current: int
    report: str
    dice: bool
    has_source: bool


class Original(NamedTuple):
    """The match that a run repeats.

    size: how many nodes the run had when it was made. work: what the two held then.
    """

    match: Match
    size: int
    work: object


@dataclass
class RunEntry:
    """A match's entry in the list of runs.

    origin: where it came from, in words. name: the user's own, which replaces the description.
    seed, is_over: of its line when it was last shown.
    """

    number: int
    origin: str = ""
    name: str = ""
    seed: int | None = None
    is_over: bool = False


@dataclass
class Runs(Feature):
    """The matches that a widget has shown. Changing an option makes another."""

    listed: dict[Match, RunEntry] = field(default_factory=dict)
    originals: dict[Match, Original] = field(default_factory=dict)
    # A deleted run's number is not given again, since other runs may name it as their origin.
    _last_deleted: int = 0

    def before_drawing(self) -> None:
        run, end = self.add(self.match), self.controller.newest
        run.seed, run.is_over = end.later_seed, end.outcome is not None

    @Part("runs")
    def present(self, scene: Scene) -> RunsPart:
        return {
            "labels": [self.label(match) for match in self.listed],
            "current": list(self.listed).index(scene.match),
            "report": str(scene.match.report or ""),
            "dice": scene.has_dice,
            "has_source": scene.match in self.originals,
        }

    def label(self, match: Match) -> str:
        run, game = self.listed[match], match.game
        if run.name:
            return f"{run.number}. {run.name}"
        rules = changes(game)
        if not (rules or run.origin) or any(other.game.name != game.name for other in self.listed):
            rules = [game.name, *rules]
        # A seed would tell the dice to come, and a bot's set-up.
        is_open = run.is_over or match is self.match or not game.ruleset.has_secrets()
        has_seed = run.seed is not None and is_open and game.ruleset.has_dice()
        words = [", ".join(rules), run.origin, f"seed {run.seed}" if has_seed else ""]
        return f"{run.number}. {' · '.join(filter(None, words))}"

    def title(self, match: Match) -> str:
        """What another run's origin calls it."""
        return f"run {self.add(match).number}"

    def add(self, match: Match, origin: str = "") -> RunEntry:
        if match not in self.listed:
            last = max([self._last_deleted, *(run.number for run in self.listed.values())])
            self.listed[match] = RunEntry(last + 1, origin)
        return self.listed[match]

    def forget(self, *matches: Match) -> None:
        """Take runs off the list: all of them, if none is named."""
        gone = set(matches or self.listed)
        self.listed = {match: run for match, run in self.listed.items() if match not in gone}
        self.originals = {
            match: source
            for match, source in self.originals.items()
            if match not in gone and source.match not in gone
        }

    def switch_to(
        self,
        match: Match,
        origin: str = "",
        *,
        source: Match | None = None,
        live: bool = False,
        reseat: bool = False,
    ) -> None:
        """Show another match, in every widget that shows this one, so that they stay in step.

        origin: where it came from. A last word "{}" stands for its source, or else the run shown.
        source: the match that it repeats. See `MatchController.show` for the rest.
        """
        shown = self.match
        for controller in self.controller.sharing():
            if Runs in controller.features:
                runs = controller[Runs]
                if origin.endswith(" {}"):
                    runs.add(match, origin[:-2] + runs.title(source or shown))
                runs.add(match, origin)
                if source is not None:
                    runs.originals[match] = Original(source, len(match.nodes), _work(source, match))
            controller.show(match, live=live, reseat=reseat)

    @Command("run", anytime=True)
    def show_run(self, index: int) -> None:
        if (match := self._at(index)) is not self.match:
            self.switch_to(match, reseat=True)

    @Command("rename run", anytime=True)
    def rename(self, index: int, name: str) -> None:
        """A blank name brings back the description."""
        match = self._at(index)
        run, name = self.listed[match], " ".join(name.split())
        if name != self.label(match):
            run.name = name.removeprefix(f"{run.number}. ")[:_LONGEST_NAME]

    @Command("delete run")
    def delete(self, index: int) -> None:
        match = self._at(index)
        if len(self.listed) == 1:
            raise DesignLabError("This is the only run, so it cannot be deleted.")
        if match is self.match:
            self.show_run(index - 1 if index else 1)
        self._last_deleted = max(self._last_deleted, self.listed[match].number)
        self.forget(match)
        # Another run now has this index.
        self.controller.outdate_commands()

    @Command("option", anytime=True, discreet=True)
    def set_option(self, name: str, text: str) -> None:
        scene, game = self.scene(), self.match.game
        # Rules may be agreed on from any seat, so long as no secret has been made yet.
        if scene.keeps_to_its_line and not scene.is_untouched:
            if scene.guarded:
                raise KeptSecret("Rerunning under other rules")
            raise DesignLabError(scene.keeps_to_its_line)
        option, value = adjustable(game)[name]
        if text.strip() == as_text(value):
            return
        changed = game.replace(**{name: from_text(option, text)})
        features = [f for one in self.controller.sharing() for f in one.features.values()]
        if changed == game or not any(feature.takes_rules(changed) for feature in features):
            node = self.match.node
            self._change_rules(scene, changed)
            for feature in features:
                feature.after_rules_change(node)

    def _change_rules(self, scene: Scene, game: Game) -> None:
        """Go back to the run that had these rules, if nothing has been added since. Else rerun."""
        shown, line = self.match, self._unchanged_since(self.match)
        # A rerun that could not carry everything is passed over for the one that it repeats.
        source = next((match for match in line if _is_whole(match)), line[-1])
        reruns = [m for m in self.originals if m.game == game and m is not shown]
        kin = [*line[1:], *(m for m in reruns if self._unchanged_since(m)[1:2] == [source])]
        known = next((match for match in kin if match.game == game), None)
        if known is None:
            if excess := surplus(source.root.state.position(), game):
                raise DesignLabError(f"{excess[0].words} Open the editor, and change it there.")
            rerun = source.rerun(game=game)
        match = known or rerun
        if shown.node is not scene.newest:
            match.goto(same_moment(shown.node, match.line()))
        elif known is not None and _is_whole(shown):
            match.to_end()
        live = _is_playing(scene) and _is_whole(shown) and _is_whole(match)
        self.switch_to(match, "rules changed from {}", source=None if known else source, live=live)

    def _unchanged_since(self, match: Match) -> list[Match]:
        """A run, and those that it came from by changes of rules with nothing else done."""
        line = [match]
        while (source := self.originals.get(line[-1])) is not None:
            if source.match.game == line[-1].game or source.work != _work(source.match, line[-1]):
                break
            line.append(source.match)
        return line

    def _at(self, index: int) -> Match:
        if not 0 <= index < len(self.listed):
            raise DesignLabError("That run is no longer in the list.")
        return list(self.listed)[index]


class RerunButtons(Feature):
    @Command("rerun")
    def rerun(self, fresh: bool) -> None:
        match, seed = self.match, checked_seed(None) if fresh else None
        rerun = match.rerun(seed=seed, from_here=True)
        origin = f"{'new' if fresh else 'same'} dice from turn {match.state.turn} of {{}}"
        self.controller[Runs].switch_to(rerun, origin, source=match, live=_is_playing(self.scene()))

    @Command("new game")
    def new_game(self) -> None:
        played = self.match
        fresh = Match(played.root.state, time_source=played._time_source)
        self.controller[Runs].switch_to(fresh, "new game after {}", live=True, reseat=True)


class Surplus(NamedTuple):
    """A piece's variable that has run down, but is still above where other rules start it."""

    variable: str
    square: str
    words: str


def surplus(pos: Position, game: Game) -> list[Surplus]:
    """Where a position would give a piece more than a whole one has under another game's rules."""
    found = []
    for name, old in pos.ruleset.variables.items():
        new = game.ruleset.variables.get(name)
        if not isinstance(old, PieceVar) or new is None:
            continue
        for piece in pos.pieces():
            value = old.value_at(pos, piece.square.index)
            numbers = all(type(each) is int for each in (new.initial, value, old.initial))
            if numbers and new.initial < value < old.initial:
                words = (
                    f"{label_of(old)}: the {piece.kind} on {piece.square} has {value}, and under "
                    f"these rules a new one has only {new.initial}."
                )
                found.append(Surplus(name, piece.square.name, words))
    return found


def _is_playing(scene: Scene) -> bool:
    return scene.mode in (Mode.LIVE, Mode.SET_UP) and scene.match.node is scene.newest


def _is_whole(match: Match) -> bool:
    """Whether it holds all that the match which it repeats did."""
    return match.report is None or not (match.report.stopped or match.report.left_behind)


def _work(*matches: Match) -> object:
    """It changes with whatever is played or written."""
    return [
        (len(m.nodes), m.ratings, [(n.number, n.comment) for n in m.nodes if n.comment])
        for m in matches
    ]
