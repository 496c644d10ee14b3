"""The pages of studies of one game or match: win chance, survival, its check and rule costs."""

from collections.abc import Sequence

from designlab.core.names import possessive
from designlab.display.charts import Chart, Series, line_chart
from designlab.display.page import (
    Content,
    DataTable,
    Page,
    beside,
    note,
    paragraph,
    soft,
    tag,
    with_code,
)
from designlab.display.pages import page_for
from designlab.experiments.check.check import CheckReport
from designlab.experiments.check.rule_costs import Costs
from designlab.experiments.results.estimates import Estimate
from designlab.experiments.studies.survival import Survival
from designlab.experiments.studies.win_chance import StepEstimate, WinChance, biggest_swings

_SWINGS_LISTED = 8
_STOPS_SHOWN = 5
_PROBLEM = "margin:0 0 10px;padding:2px 0 0 10px;border-left:4px solid #dc4a2b"


def chance_chart(
    player: str, steps: Sequence[StepEstimate], par: float, cursor: int | None = None
) -> Chart:
    """With a cursor, each step can be clicked."""
    chances = [step.chance for step in steps]
    series = Series(
        player,
        [chance and chance.value for chance in chances],
        intervals=[(chance.low, chance.high) if chance else None for chance in chances],
        notes=[f"{s.text}: {chance_words(s)}. {swing_words(s)}" for s in steps],
        picks=() if cursor is None else [str(step.number) for step in steps],
    )
    return line_chart(
        f"{possessive(player)} estimated chance after each step",
        [step.number for step in steps],
        [series],
        x_label="Step",
        percent=True,
        include=(0, 1),
        reference=par,
        cursor=cursor,
        height=100,
    )


def chance_words(step: StepEstimate) -> str:
    chance = step.chance
    if chance is None:
        return "not yet estimated"
    if step.is_over:
        return f"{chance.value:.0%}, as the game is over"
    return f"about {chance.value:.0%} ({chance.low:.0%} to {chance.high:.0%})"


def swing_words(step: StepEstimate) -> str:
    if step.swing is None:
        return ""
    what = "roll" if step.is_roll else "move"
    swing = f"{_signed(step.swing.value)} ({_range(step.swing)})"
    return f"This {what} swung it by {swing} percentage points."


def swing_figure(step: StepEstimate) -> str:
    return "" if step.swing is None else _signed(step.swing.value)


@page_for.register(WinChance)
def win_chance_page(result: WinChance) -> Page:
    rows = [
        (f"{s.number}. {s.text}", _signed(s.swing.value), _range(s.swing))
        for s in biggest_swings(result.steps, _SWINGS_LISTED)
        if s.swing is not None
    ]
    swings = (
        DataTable(("Biggest swings", "Percentage points", "95% interval"), rows) if rows else ""
    )
    return Page(
        f"{possessive(result.player)} chance",
        "estimated",
        content=[
            beside(chance_chart(result.player, result.steps, result._par), swings),
            note(result.basis),
        ],
    )


def _range(swing: Estimate) -> str:
    return f"{_signed(swing.low)} to {_signed(swing.high)}"


def _signed(share: float) -> str:
    points = round(100 * share)
    return f"{points:+d}".replace("-", "−") if points else "0"


@page_for.register(Survival)
def survival_page(survival: Survival) -> Page:
    tags = survival.original.tags
    players = " – ".join(tags[side] for side in ("White", "Black") if tags.get(side, "?") != "?")
    xs = list(range(min(survival.length, max(survival.moves) + 1) + 1))
    shares = [survival.at_least(moves) for moves in xs]
    curve = Series(
        "Still playable", [s.value for s in shares], intervals=[(s.low, s.high) for s in shares]
    )
    chart = line_chart(
        "The share of runs that get as far as each move",
        xs,
        [curve],
        x_label="Moves played, counting each player's",
        y_label="Runs still going",
        percent=True,
    )
    stops = [[move, s.figure(), s.interval()] for move, s in survival.stops()[:_STOPS_SHOWN]]
    return Page(
        f"Survival under {survival.game.name}",
        players,
        content=[
            paragraph(
                f"On average {survival.mean} of the game's {survival.length} moves can be played. "
                f"The median run gets through {survival.median}, and the longest "
                f"{max(survival.moves)}. The whole game survives in {survival.whole} of runs."
            ),
            paragraph(chart),
            DataTable(["Most often stopped at", "Runs", "95% interval"], stops) if stops else "",
            note(f"Estimated from {survival._source()}, with 95% intervals."),
        ],
    )


@page_for.register(CheckReport)
def check_page(report: CheckReport) -> Page:
    problems = [
        tag(
            "div",
            paragraph(tag("strong", problem.kind.capitalize()), soft(f" · {problem.where}")),
            paragraph(with_code(problem.message)),
            paragraph(
                soft(
                    "To replay it, keep the report with ",
                    tag("code", "report = dl.check(...)"),
                    ", then run ",
                    tag("code", f"dl.Table(report.problems[{index}].match)"),
                )
                if problem.match is not None
                else ""
            ),
            style=_PROBLEM,
        )
        for index, problem in enumerate(report.problems)
    ]
    verdict = "passes its check" if report.ok else "fails its check"
    return Page(report.game.name, verdict, content=[paragraph(report.sentence), *problems])


@page_for.register(Costs)
def costs_page(costs: Costs) -> Page:
    heads, *lines = costs._lines()
    rows: list[list[Content]] = [[tag("code", line[0]), *line[1:]] for line in lines]
    return Page(
        costs.name,
        "what your rules cost",
        content=[
            paragraph(costs.sentence),
            DataTable(heads, rows) if rows else "",
            *(paragraph(with_code(hint)) for hint in costs.hints),
            note(costs.basis),
        ],
    )
