"""The win chance along a match, as a chart and in words."""

from collections.abc import Sequence

from designlab.core.names import possessive
from designlab.display import html
from designlab.display.charts import Chart, Series, line_chart
from designlab.experiments.results.estimates import Estimate
from designlab.experiments.studies.win_chance import Step, WinChance, biggest_swings

_SWINGS_LISTED = 8


def chance_chart(player: str, steps: Sequence[Step], cursor: int | None = None) -> Chart:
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
        reference=0.5,
        cursor=cursor,
        height=100,
    )


def chance_words(step: Step) -> str:
    chance = step.chance
    if chance is None:
        return "not yet estimated"
    if step.is_over:
        return f"{chance.value:.0%}, as the game is over"
    return f"about {chance.value:.0%} ({chance.low:.0%} to {chance.high:.0%})"


def swing_words(step: Step) -> str:
    if step.swing is None:
        return ""
    what = "roll" if step.is_roll else "move"
    swing = f"{_signed(step.swing.value)} ({_range(step.swing)})"
    return f"This {what} swung it by {swing} percentage points."


def swing_figure(step: Step) -> str:
    return "" if step.swing is None else _signed(step.swing.value)


def win_chance_html(result: WinChance) -> str:
    rows = [
        (f"{s.number}. {s.text}", _signed(s.swing.value), _range(s.swing))
        for s in biggest_swings(result.steps, _SWINGS_LISTED)
        if s.swing is not None
    ]
    swings = (
        html.table(("Biggest swings", "Percentage points", "95% interval"), rows) if rows else ""
    )
    return html.page(
        html.title(f"{possessive(result.player)} chance", "estimated"),
        html.beside(chance_chart(result.player, result.steps).html(), swings),
        html.paragraph(html.soft(result.basis)),
    )


def _range(swing: Estimate) -> str:
    return f"{_signed(swing.low)} to {_signed(swing.high)}"


def _signed(share: float) -> str:
    points = round(100 * share)
    return f"{points:+d}".replace("-", "−") if points else "0"
