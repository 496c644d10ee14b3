"""Dice side by side: their chart, their figures, and how they show in a notebook."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate, permutations
from typing import Any

from designlab.core.cards.hands import HandDie
from designlab.core.dice.dice import WrittenDie
from designlab.display.charts import Chart, Series, column_chart, line_chart
from designlab.display.page import Content, DataTable, Page, note, paragraph, tag
from designlab.display.pages import page_for
from designlab.display.words import percent, short_fraction

MODES = ("exactly", "at least", "at most")
HEADS = ("Dice", "Mean", "Spread", "Range")
# Icepool dice, by the name shown.
Dice = Mapping[str, Any]

_MOST_COLUMNS = 130
_MOST_POINTS = 400
# Totals rarer than this at either end, as exploding dice have, are left off the chart.
_RARE_TAIL = Fraction(1, 5000)
# How far above the tallest bar a dot may rise.
_HEADROOM = Fraction(3, 2)


def totals_shown(dice: Dice) -> list[int]:
    """The totals along the chart's axis."""
    kept: list[int] = []
    for die in dice.values():
        below = [0, *accumulate(die.values())]
        rare = _RARE_TAIL * below[-1] if len(die) > 30 else 0
        kept += [t for i, t in enumerate(die) if below[i + 1] > rare < below[-1] - below[i]]
    low, high = min(kept), max(kept)
    if high - low < _MOST_POINTS:
        return list(range(low, high + 1))
    distinct = sorted(set(kept))
    return distinct[:: -(-len(distinct) // _MOST_POINTS)]


def shares(weights: Mapping[int, int], totals: Sequence[int], mode: str) -> list[Fraction]:
    """The share of the weight that is on each total, or at least it, or at most it."""
    whole, order = sum(weights.values()), sorted({*weights, *totals}, reverse=mode == "at least")
    ways = [weights.get(total, 0) for total in order]
    by_total = dict(zip(order, ways if mode == "exactly" else accumulate(ways), strict=True))
    return [Fraction(by_total[total], whole) for total in totals]


def beats(first: Any, second: Any) -> tuple[Fraction, Fraction]:
    """The chances that the first die rolls higher than the second, and that they tie."""
    totals, other = list(first), dict(second)
    at_most, exactly = shares(other, totals, "at most"), shares(other, totals, "exactly")
    chances = shares(dict(first), totals, "exactly")
    ties = sum((a * b for a, b in zip(chances, exactly, strict=True)), Fraction(0))
    return sum((a * b for a, b in zip(chances, at_most, strict=True)), -ties), ties


def contests(dice: Dice) -> list[tuple[str, str, Fraction, Fraction]]:
    """Each ordered pair of names, with the chances that the first wins and that they tie."""
    return [(a, b, *beats(dice[a], dice[b])) for a, b in permutations(dice, 2)]


def figures(name: str, die: Any) -> list[str]:
    """A row under HEADS. The spread is the standard deviation."""
    cells = [f"{float(die.mean()):,.2f}", f"{float(die.variance()) ** 0.5:,.2f}"]
    cells.append(f"{die.min_outcome():,} to {die.max_outcome():,}")
    return [name, *(cell.replace("-", "−") for cell in cells)]


def notes(dice: Dice) -> str:
    """What the figures and the chart leave out."""
    said = list(dict.fromkeys(getattr(die, "note", "") for die in dice.values()))
    shown = set(totals_shown(dice))
    if any(total not in shown for die in dice.values() for total in die):
        said.append(f"The chart shows {len(shown)} totals, from {min(shown)} to {max(shown)}.")
    return " ".join(filter(None, said))


def dice_chart(
    dice: Dice, mode: str = "exactly", rolled: Mapping[str, Mapping[int, int]] | None = None
) -> Chart:
    """The exact chance of each total, and how often it has been rolled."""
    totals = totals_shown(dice)
    exact = []
    for name, die in dice.items():
        chances = shares(dict(die), totals, mode)
        told = [f"{name} {percent(c)}" + f" ({c})" * (1 < c.denominator < 10**6) for c in chances]
        exact.append(Series(name, chances, notes=told))
    # The first few rolls would stretch the axis to 100%, and flatten the bars.
    top = _HEADROOM * max(max(one.values) for one in exact)
    seen, across = [], "Result"
    for name, counts in (rolled or {}).items():
        if counts:
            often = shares(counts, totals, mode)
            told = [f"{name}, rolled {percent(share)}" for share in often]
            dots = [min(share, top) or None for share in often]
            seen.append(Series(f"{name}, rolled", dots, notes=told))
            if max(often) > top:
                across = f"Result (higher dots stop at {percent(top)})"
    description = f"The chance of rolling {mode} each total with {', '.join(dice)}"
    words: dict[str, Any] = {"x_label": across, "y_label": f"Chance ({mode})", "percent": True}
    if len(totals) * len(dice) <= _MOST_COLUMNS or seen:
        return column_chart(description, totals, exact, points=seen, height=190, **words)
    return line_chart(description, totals, exact, height=190, **words)


def _how_read(name: str, die: Any) -> Content:
    style = "margin-top:4px;padding-left:8px;border-left:4px solid #e39b12"
    doubts = [tag("div", f"Check this. {doubt.text}", style=style) for doubt in die.doubts]
    return paragraph(tag("strong", name), f": {die.reading}", *doubts)


def dice_page(dice: Dice, mode: str = "exactly") -> Page:
    return Page(
        content=[
            *(_how_read(name, die) for name, die in dice.items() if hasattr(die, "reading")),
            paragraph(dice_chart(dice, mode)),
            DataTable(HEADS, [figures(name, die) for name, die in dice.items()]),
            *(
                paragraph(f"{a} beats {b}: {percent(wins)}, with {percent(ties)} ties.")
                for a, b, wins, ties in contests(dice)
            ),
            note(f"These figures are exact. {notes(dice)}"),
        ]
    )


@page_for.register(WrittenDie)
def _die_page(die: WrittenDie) -> Page:
    return dice_page({die.expression: die})


@page_for.register(HandDie)
def _hand_page(die: HandDie) -> Page:
    totals = list(die)
    exactly, at_least = (shares(dict(die), totals, mode) for mode in MODES[:2])
    rows = [
        [str(total), percent(chance), short_fraction(chance), percent(more), short_fraction(more)]
        for total, chance, more in zip(totals, exactly, at_least, strict=True)
    ]
    chart = replace(dice_chart({"Chance": die}), description=die.question)
    return Page(
        die.question,
        content=[
            paragraph(chart),
            DataTable(["Result", "Exactly", "", "At least", ""], rows[:_MOST_COLUMNS]),
            note(f"These figures are exact. The mean is {float(die.mean()):,.2f}."),
        ],
    )
