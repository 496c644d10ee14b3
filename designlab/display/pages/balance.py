"""The pages of `dl.balance` and `dl.importance`."""

from __future__ import annotations

from dataclasses import replace
from math import isfinite, isnan

from designlab.core.errors import listed
from designlab.core.names import capitalised
from designlab.display.charts import Series, bar_chart, line_chart
from designlab.display.page import DataTable, Figure, Page
from designlab.display.pages import page_for
from designlab.display.pages.playtest import headed, series_of
from designlab.experiments.balance.candidate import Candidate
from designlab.experiments.balance.goals import Goal
from designlab.experiments.balance.importance import FREE, Importance, Restriction
from designlab.experiments.balance.option_space import is_number
from designlab.experiments.balance.report import Balance
from designlab.experiments.results.estimates import Estimate

_MOST_CHARTED = 12


@page_for.register(Balance)
def _balance(report: Balance) -> Page:
    pick = report._pick
    page = Page(headed(pick.results.game.name, "balance"), source=report._source())
    page.findings, page.cautions = [report.sentence], report.cautions
    goals = report._shown(pick)
    rows = [
        [each.label, report._basis(each), *(report._figure(each, goal) for goal in goals)]
        for each in (pick, *report._others)
    ]
    heads = ["Setting", "From", *(f"{capitalised(goal.name)}: {goal}" for goal in goals)]
    note = "Among settings that the games cannot tell apart, the smallest change comes first."
    page.figures.append(Figure("The pick and the runners-up", DataTable(heads, rows, 2), note))
    for option in pick.settings:
        rest = {name: repr(value) for name, value in pick.settings.items() if name != option}
        line = [
            each
            for each in report._latest.values()
            if all(repr(each.settings[name]) == value for name, value in rest.items())
        ]
        if len(line) > 1:
            page.figures += [_against(page, report, goal, option, line) for goal in goals]
    return page


def _against(page: Page, report: Balance, goal: Goal, option: str, line: list[Candidate]) -> Figure:
    """One goal along one option, with the others as in the pick."""
    pick, are_numbers = report._pick, all(is_number(each.settings[option]) for each in line)
    line = sorted(line, key=lambda each: each.settings[option]) if are_numbers else line
    line = [each for each in line if not isnan(each.estimate(goal).value)]
    values, found = [each.settings[option] for each in line], [e.estimate(goal) for e in line]
    series = Series(
        "",
        [each.value for each in found],
        intervals=[
            (e.low, e.high) if e.games and isfinite(e.high - e.low) else None for e in found
        ],
        notes=[f"{report._figure(each, goal)}; {report._basis(each)}" for each in line],
        picks=[page.pick(e.key, key=e.key) if len(e.results) else None for e in line],
    )
    title = f"{capitalised(goal.name)} against {option}"
    told = f"{title}: " + "; ".join(f"{v} {n}" for v, n in zip(values, series.notes, strict=True))
    ends = [end for end in (goal.low, goal.high) if isfinite(end)]
    if are_numbers and pick in line:
        chart = line_chart(
            told,
            values,
            [series],
            x_label=option,
            percent=goal.is_share,
            include=ends,
            band=(goal.low, goal.high),
            cursor=pick.settings[option],
        )
    else:
        aim = sum(ends) / len(ends)
        chart = bar_chart(told, values, [series], percent=goal.is_share, reference=aim, dots=True)
    held = listed(f"{name}={value!r}" for name, value in pick.settings.items() if name != option)
    return Figure(
        title, chart, f"The goal is {goal}." + f" With {held}." * (len(pick.settings) > 1)
    )


@page_for.register(Importance)
def _importance(report: Importance) -> Page:
    free, stakes = report[FREE], report.stakes
    page = Page(headed(free.game.name, "what each choice is worth"), findings=[report.sentence])
    page.source, page.cautions = report._source() if len(free) else "", report.cautions
    if not stakes:
        return page
    rows = [
        [
            thing + f" ({listed(stake.sides)})" * (len(stake.sides) < free._sides.count),
            stake.verdict,
            _change(stake.never),
            _change(stake.always),
            f"{stake.used.figure()} of {stake.chances.figure()}",
        ]
        for thing, stake in stakes.items()
    ]
    what = "points" if report._in_points else "score"
    heads = ["Action, kind or card", "Verdict", "If never used", "If always used", "Uses a game"]
    note = (
        f"The change in the {what} of the side that is bound, against free play on the same dice. "
        "The intervals are widened so that all hold at once. Uses are out of the chances to choose."
    )
    page.figures.append(Figure("Choices", DataTable(heads, rows, texts=2), note))
    if not any(stake.never.games for stake in stakes.values()):
        return page
    shown = list(stakes)[:_MOST_CHARTED]
    series = []
    for always, name in enumerate(("never used", "always used")):
        keys = [str(Restriction(stakes[thing].sides[0], thing, bool(always))) for thing in shown]
        changes = [stakes[thing].always if always else stakes[thing].never for thing in shown]
        picks = [page.pick(key, key=key) for key in keys]
        series.append(replace(series_of(changes, picks, name), notes=list(map(_change, changes))))
    title = f"Change in {what}"
    chart = bar_chart(f"{title}. {report.sentence}", shown, series, percent=not report._in_points)
    rest = f"These are the {len(shown)} most missed." * (len(stakes) > len(shown))
    page.figures.append(Figure(title, chart, rest))
    return page


def _change(change: Estimate) -> str:
    return "+" * (change.value > 0) + str(change)
