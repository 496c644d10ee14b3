"""How scenarios, every roll, forecasts and luck show themselves, with or without a kernel."""

from __future__ import annotations

from fractions import Fraction

from designlab.analysis.odds.every_roll import EveryRoll
from designlab.analysis.odds.luck import Luck
from designlab.analysis.scenarios.questions import UNSTATED
from designlab.analysis.scenarios.scenario import Scenario
from designlab.analysis.scenarios.verdicts import Cell, Verdicts
from designlab.core.names import counted
from designlab.core.play.state import State
from designlab.display.charts import Chart, Series, line_chart
from designlab.display.page import (
    Content,
    DataTable,
    Page,
    abreast,
    beside,
    heading,
    joined,
    note,
    paragraph,
    soft,
    tag,
)
from designlab.display.pages import page_for
from designlab.display.pages.play import board_of
from designlab.display.words import differences, differing_squares, percent, short_fraction
from designlab.experiments.studies.forecast import Forecast

MOST_BOARDS = 120
# A page is saved with the notebook, and each of its boards holds the drawings anew.
_MOST_BOARDS_SAVED = 12
_LONGEST_ANSWER = 200
_SECRETS = "This comes from the whole position, its secrets included."
_MARKS = {"broke": ("✗ broke", "#dc4a2b"), "changed": ("△ changed", "#e39b12")}


def chance_words(chance: Fraction) -> tuple[str, str]:
    """The percentage, and the fraction where it is short and says more."""
    return percent(chance), short_fraction(chance) if 0 < chance < 1 else ""


def cell_words(cell: Cell) -> dict[str, str]:
    """answer and fraction, or else problem; mark ("broke", "changed" or ""); and remarks."""
    answer, fraction = str(cell.answer)[:_LONGEST_ANSWER], ""
    if isinstance(cell.answer, Fraction) and 0 <= cell.answer <= 1:
        answer, fraction = chance_words(cell.answer)
    wanted = f"expected {cell.expected}" if cell.expected is not UNSTATED else ""
    return {
        "answer": "" if cell.problem else answer,
        "fraction": fraction,
        "problem": cell.problem,
        "mark": "broke" if cell.broke else "changed" if cell.changed else "",
        "expected": wanted if not cell.problem else "",
        "note": cell.note,
    }


@page_for.register(Verdicts)
def verdicts_page(verdicts: Verdicts) -> Page:
    return Page(content=[_verdicts(verdicts)])


@page_for.register(Scenario)
def scenario_page(scenario: Scenario) -> Page:
    """Where the script ends, beside the answers under the scenario's own rules."""
    verdicts = scenario.run()
    match = verdicts.cells[0].match
    script = paragraph(soft("After "), ", ".join(scenario.script)) if scenario.script else ""
    board = board_of((scenario.position if match is None else match.state).view())
    return Page(scenario.name, content=[beside(board, script, _verdicts(verdicts, named=False))])


def _verdicts(verdicts: Verdicts, named: bool = True) -> Content:
    rows = [
        [
            joined([tag("strong", row[0].scenario) if named else "", row[0].question], tag("br")),
            *map(_cell, row),
        ]
        for row in verdicts.rows
    ]
    heads = ["Question", *verdicts.variants]
    grid = DataTable(heads, rows, texts=len(heads))
    return joined([grid, note(f"{verdicts.sentence}.")])


def _cell(cell: Cell) -> Content:
    words = cell_words(cell)
    said = words["problem"] or joined([words["answer"], soft(words["fraction"])], " ")
    if not words["mark"]:
        return joined([said, " ✓" if words["expected"] else ""])
    mark, colour = _MARKS[words["mark"]]
    remark = ", ".join(filter(None, [mark, words["expected"] * cell.broke]))
    style = f"border-left:4px solid {colour};padding-left:6px;max-width:20em"
    return tag("div", said, tag("div", soft(remark), style="font-size:0.9em"), style=style)


@page_for.register(EveryRoll)
def every_roll_page(rolls: EveryRoll) -> Page:
    if not rolls:
        return Page(content=[paragraph(rolls.note)])
    before = rolls.state.view().to_dict()
    cards = []
    for result in rolls.results[:_MOST_BOARDS_SAVED]:
        changed = differing_squares(before, result.state.view().to_dict())
        share, fraction = chance_words(result.chance)
        caption = [tag("strong", share), soft(f" {fraction}"), tag("div", ". ".join(result.words))]
        board = board_of(result.state.view(), outlined=changed)
        style = "width:180px;max-width:45%;margin:0 14px 14px 0"  # two abreast on a phone
        cards.append(tag("div", board, *caption, style=style))
    rest = [
        [". ".join(result.words), *chance_words(result.chance)]
        for result in rolls.results[_MOST_BOARDS_SAVED:MOST_BOARDS]
    ]
    beyond = len(rolls) - MOST_BOARDS
    return Page(
        f"{rolls.note or 'Every roll'} (exact)",
        f"{len(rolls):,} distinct results",
        content=[
            abreast(*cards),
            DataTable(["Results that matter less", "Percent", "Fraction"], rest) if rest else "",
            note(f"And {beyond:,} more." if beyond > 0 else ""),
            paragraph(_SECRETS * rolls.state.game.ruleset.has_secrets()),
        ],
    )


def forecast_chart(curve: Forecast) -> Chart:
    notes = [
        f"{' '.join(chance_words(Fraction(chance))).strip()}, exact"
        if interval is None
        else f"about {float(chance):.1%} ({interval[0]:.1%} to {interval[1]:.1%})"
        for chance, interval in zip(curve.chances, curve.intervals, strict=True)
    ]
    bands = [band or (p, p) for p, band in zip(curve.chances, curve.intervals, strict=True)]
    series = Series(curve.question, curve.chances, intervals=bands, notes=notes)
    return line_chart(
        f"{curve!r}", range(len(curve)), [series], x_label="Rolls", percent=True, include=(0, 1)
    )


@page_for.register(Forecast)
def forecast_page(curve: Forecast) -> Page:
    return Page(curve.sentence, content=[forecast_chart(curve), note(curve.basis)])


def luck_chart(luck: Luck) -> Chart:
    """Each side's luck after each roll. A click on a roll reports its number."""
    picks = [str(index) for index in range(len(luck.rolls))]
    series = [
        Series(player, [tally.luck[player] for tally in luck.rolls], picks=picks)
        for player in luck.lost
    ]
    return line_chart(
        "Luck so far: the points expected to be lost to the dice, less those lost",
        range(len(luck.rolls)),
        series,
        x_label="Rolls",
        y_label="Luck, in points",
        include=(-1, 1),
        reference=0,
        cursor=luck.reached,
    )


def luck_rows(luck: Luck) -> list[list[str]]:
    """Each side's name, loss, expected loss and luck."""
    return [
        [
            player,
            str(lost),
            f"{float(luck.expected[player]):.2f}",
            f"{float(luck.luck[player]):+.2f}".replace("-", "−"),
        ]
        for player, lost in luck.lost.items()
    ]


def luck_basis(luck: Luck) -> str:
    forced = f", {luck.forced:,} of them forced or entered" if luck.forced else ""
    return (
        f"Points lost to the dice in {counted(luck.reached, 'roll')}{forced}. Only what leaves the "
        "board counts. Exact, rounded."
    )


@page_for.register(Luck)
def luck_page(luck: Luck) -> Page:
    figures = DataTable(["Side", "Lost", "Expected", "Luck"], luck_rows(luck))
    panel = beside(luck_chart(luck), figures, note(luck_basis(luck)))
    return Page("Luck so far", content=[panel])


def side_by_side_page(states: tuple[State, State], names: tuple[str, str], report: str) -> Page:
    """Two positions as a spectator sees them, with the squares that differ outlined."""
    one, other = (state.view().to_dict() for state in states)
    marked = differing_squares(one, other)
    boards = [
        tag(
            "div",
            heading(name),
            board_of(state.view(), outlined=marked),
            style="width:330px;margin:0 16px 8px 0",
        )
        for state, name in zip(states, names, strict=True)
    ]
    rows = [[where, *pair] for where, pair in differences(one, other).items()]
    return Page(
        content=[
            abreast(*boards),
            DataTable(["Differs", *names], rows, texts=3)
            if rows
            else paragraph("The two are the same."),
            paragraph(report),
        ]
    )
