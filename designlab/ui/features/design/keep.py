"""Keeping what was found by clicking: as a scenario, and as Python."""

from dataclasses import dataclass, field
from itertools import count
from typing import Any, TypedDict

from designlab.analysis.odds.odds import odds
from designlab.analysis.scenarios.questions import PLAIN, chances_by_label
from designlab.analysis.scenarios.scenario import Scenario
from designlab.core.errors import DesignLabError, quoted
from designlab.core.play.match import Match
from designlab.files.python_code import Program
from designlab.ui.base.feature import Command, Json, Part, TableFeature
from designlab.ui.base.scene import Scene
from designlab.ui.features.design.compare import RunBeside
from designlab.ui.features.design.editor import Editor
from designlab.ui.features.design.rerun import Runs

_MOST_QUESTIONS_OFFERED = 16
_TICKED = 2


class KeepPart(TypedDict):
    kept: list[str]


@dataclass
class Keep(TableFeature):
    # By what each holds besides its name.
    _kept: dict[object, Scenario] = field(default_factory=dict)

    @property
    def scenarios(self) -> list[Scenario]:
        return list(self._kept.values())

    @Part("keep")
    def present(self, _scene: Scene) -> KeepPart:
        return {"kept": [scenario.name for scenario in self.scenarios]}

    @Command("questions", query=True)
    def questions(self) -> list[Json]:
        return [
            {"name": name, "answer": str(answer), "ticked": number < _TICKED}
            for number, (name, answer) in enumerate(self._answers().items())
        ]

    @Command("keep")
    def keep(self, name: str, questions: list[str], with_moves: bool) -> None:
        match, names = self.match, [scenario.name for scenario in self.scenarios]
        played = match.node.path() if with_moves else [match.node]
        script = [node.notation for node in played[1:] if node.action is not None]
        held = (match.game, played[0].state.text(), *script, frozenset(questions))
        if held in self._kept:
            raise DesignLabError(f"This is kept already, as {quoted(self._kept[held].name)}.")
        numbered = (f"Scenario {number}" for number in count(len(names) + 1))
        name = name.strip() or next(free for free in numbered if free not in names)
        if name in names:
            raise DesignLabError(f"{quoted(name)} is taken. Choose another name, or delete it.")
        scenario, answers = Scenario(name, played[0].state, script), self._answers()
        for question in questions:
            scenario = scenario.ask(question, expect=answers[question])
        self._kept[held] = scenario

    @Command("drop scenario", anytime=True)
    def drop(self, name: str) -> None:
        self._kept = {held: kept for held, kept in self._kept.items() if kept.name != name}

    @Command("python", query=True, anytime=True)
    def as_python(self) -> str:
        """Code for the scenarios kept, the match with its branches, and its widget."""
        program, match = Program(), self.match
        editing, beside = self.controller[Editor].editing, self.controller[RunBeside]
        if self.scenarios:
            made = "".join(f"    {program.scenario(scenario)},\n" for scenario in self.scenarios)
            program.lines += [f"scenarios = [\n{made}]", ""]
        if editing is not None and (draft := editing.drafts[-1]).problem:
            program.lines.append(f"unplayable_draft = {program.value(draft.text)}")
        source = self.controller[Runs].originals.get(match)
        earlier: Match | None
        if beside.is_on and match in beside.pairings:
            earlier = beside.pairings[match].other(match, self.controller.newest)
        else:
            # A report of the first difference comes back only by rerunning the earlier match.
            earlier = source.match if source and source.match.game != match.game else None
        if earlier is None:
            program.match(match, "match")
        else:
            program.match(earlier, "earlier")
            program.rerun(match, "match", earlier, "earlier")
        settings: dict[str, Any] = {"flipped": True} if self.table.flipped else {}
        if match.game.ruleset.has_secrets():
            settings["seat"] = self.table.seat
        if beside.is_on:
            widget, shown = "dl.SideBySide", "match, earlier, other_first=True"
        else:
            widget, shown = "dl.Table", "match"
            if bots := self._writable_bots(program):
                settings |= {"players": bots, "flipped": self.table.flipped}
            settings |= {} if self.table.heat_map else {"heat_map": False}
        named = [f"{name}={program.value(value)}" for name, value in settings.items()]
        program.lines.append(f"{widget}({', '.join([shown, *named])})")
        return program.text()

    def _answers(self) -> dict[str, Any]:
        """What can be asked here by name, with the answers now: what matters most comes first."""
        state = self.match.state
        chances = list(chances_by_label(state, odds(state)).items())[:_MOST_QUESTIONS_OFFERED]
        return dict(chances) | {name: ask(state) for name, ask in PLAIN.items()}

    def _writable_bots(self, program: Program) -> dict[str, object]:
        """A bot that cannot be written out must not take the match with it."""
        bots: dict[str, object] = {}
        for seat, bot in self.table.players.items():
            try:
                program.value(bot)
            except DesignLabError:
                program.lines.append(
                    f"# The bot for {program.value(seat)} is left out: seat it again."
                )
            else:
                bots[seat] = bot
        return bots
