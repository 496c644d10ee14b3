"""Keeping what was found by clicking: as a scenario, and as Python."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, cast

from designlab.analysis.odds.odds import odds
from designlab.analysis.scenarios.questions import PLAIN, chances_by_label
from designlab.analysis.scenarios.scenario import Scenario
from designlab.core.errors import DesignLabError
from designlab.files.python_code import Program
from designlab.ui.base.widget import Command, Json

if TYPE_CHECKING:
    from designlab.core.play.match import Match
    from designlab.ui.base.scene import Scene
    from designlab.ui.widgets.table import Table

_MOST_QUESTIONS_OFFERED = 16
_TICKED = 2


def present(scene: Scene) -> Json:
    bench = cast("Table", scene.widget)._bench
    return {"kept": [scenario.name for scenario in bench.kept]}


def _answers(table: Table) -> dict[str, Any]:
    """What can be asked here by name, with the answers now: what matters most comes first."""
    state = table.match.state
    chances = list(chances_by_label(state, odds(state)).items())[:_MOST_QUESTIONS_OFFERED]
    return dict(chances) | {name: ask(state) for name, ask in PLAIN.items()}


def _questions(table: Table) -> list[Json]:
    return [
        {"name": name, "answer": str(answer), "ticked": number < _TICKED}
        for number, (name, answer) in enumerate(_answers(table).items())
    ]


def _keep(table: Table, name: str, questions: list[str], with_moves: bool) -> None:
    match, kept = table.match, table._bench.kept
    name = name.strip() or f"Scenario {len(kept) + 1}"
    if with_moves:
        script = [node.notation for node in match.node.path() if node.action is not None]
        scenario = Scenario(name, match.root.state, script)
    else:
        scenario = Scenario(name, match.state)
    answers = _answers(table)
    for question in questions:
        scenario = scenario.ask(question, expect=answers[question])
    kept.append(scenario)


def as_python(table: Table) -> str:
    """Code for the scenarios kept, the match with its branches, and the widget that shows it."""
    program, bench, match = Program(), table._bench, table.match
    if bench.kept:
        made = "".join(f"    {program.scenario(scenario)},\n" for scenario in bench.kept)
        program.lines += [f"scenarios = [\n{made}]", ""]
    if bench.editing is not None and (draft := bench.editing.drafts[-1]).problem:
        program.lines.append(f"unplayable_draft = {program.value(draft.text)}")
    source = table._sources.get(match)
    earlier: Match | None
    if bench.side_by_side and match in bench.pairings:
        earlier = bench.pairings[match].other(match, table._newest())
    else:
        # A report of the first difference comes back only by rerunning the earlier match.
        earlier = source.match if source and source.match.game != match.game else None
    if earlier is None:
        program.match(match, "match")
    else:
        program.match(earlier, "earlier")
        program.rerun(match, "match", earlier, "earlier")
    settings: dict[str, Any] = {"flipped": True} if table.flipped else {}
    if match.game.ruleset.has_secrets():
        settings["seat"] = table.seat
    if bench.side_by_side:
        widget, shown = "dl.SideBySide", "match, earlier, other_first=True"
    else:
        widget, shown = "dl.Table", "match"
        if bots := _writable_bots(table, program):
            settings |= {"players": bots, "flipped": table.flipped}
        settings |= {} if table.heat_map else {"heat_map": False}
    named = [f"{name}={program.value(value)}" for name, value in settings.items()]
    program.lines.append(f"{widget}({', '.join([shown, *named])})")
    return program.text()


def _writable_bots(table: Table, program: Program) -> dict[str, object]:
    """A bot that cannot be written out must not take the match with it."""
    bots: dict[str, object] = {}
    for seat, bot in table.players.items():
        try:
            program.value(bot)
        except DesignLabError:
            program.lines.append(f"# The bot for {program.value(seat)} is left out: seat it again.")
        else:
            bots[seat] = bot
    return bots


COMMANDS = {
    "questions": Command(_questions, query=True),
    "keep": Command(_keep),
    "python": Command(as_python, query=True, anytime=True),
}
