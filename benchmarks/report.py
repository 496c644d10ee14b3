"""A measure's figures, as text."""

from __future__ import annotations

import textwrap
from statistics import median

from harness import Figures, Measure


def target_of(measure: Measure) -> str:
    if measure.at_least is not None:
        return f"at least {measure.at_least:g}x"
    return "" if measure.at_most is None else f"at most {measure.at_most:g}x"


def is_met(figures: Figures) -> bool | None:
    """Whether the median ratio meets the target. None without a target, or a side to judge by."""
    measure = figures.measure
    pair = list(measure.sides)[:2]
    if not target_of(measure) or len(pair) < 2 or any(name in figures.missing for name in pair):
        return None
    ratio = median(figures.ratios(pair[1]))
    return (measure.at_least or 0) <= ratio <= (measure.at_most or ratio)


def as_text(figures: Figures) -> str:
    measure = figures.measure
    names = list(measure.sides)
    lines = [f"{measure.name}: {measure.title} ({measure.unit})"]
    for place, name in enumerate(names):
        if name in figures.missing:
            lines.append(f"  {name:<24}{'not run':>12}  {figures.missing[name]}")
            continue
        line = f"  {name:<24}{_number(median(figures.by_side[name])):>12}"
        if place > 0 and names[0] not in figures.missing:
            line += f"  {_ratio(figures, name)}"
        if place == 1 and (met := is_met(figures)) is not None:
            line += f"  target {target_of(measure)}: {'met' if met else 'MISSED'}"
        lines.append(line)
    lines += textwrap.wrap(measure.note, 96, initial_indent="  ", subsequent_indent="  ")
    return "\n".join(lines)


def as_markdown(taken: list[Figures]) -> str:
    """A table with a row for each measure: its first side beside its second."""
    lines = ["| Job | designlab | Beside | Ratio (range) | Target |", "|---|--:|--:|---|---|"]
    for figures in taken:
        measure = figures.measure
        ours, other = list(measure.sides)[:2]
        if absent := figures.missing.get(ours) or figures.missing.get(other):
            lines.append(f"| {measure.title} | not run: {absent} | | | |")
            continue
        cells = [
            measure.title,
            f"{_number(median(figures.by_side[ours]))} {measure.unit.replace(' a second', '/s')}",
            f"{other} {_number(median(figures.by_side[other]))}",
            _ratio(figures, other),
            target_of(measure) + (": **missed**" if is_met(figures) is False else ""),
        ]
        lines.append(f"| {' | '.join(cells)} |")
    return "\n".join(lines)


def _ratio(figures: Figures, side: str) -> str:
    ratios = figures.ratios(side)
    return f"{_number(median(ratios))}x ({_number(min(ratios))} to {_number(max(ratios))})"


def _number(value: float) -> str:
    """Three figures, which is more than the spread can vouch for."""
    rounded = float(f"{value:.3g}")
    return f"{rounded:,.0f}" if abs(rounded) >= 100 else f"{value:#.3g}"
