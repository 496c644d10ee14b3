"""The page of what a seat can infer."""

from __future__ import annotations

from fractions import Fraction
from math import isnan

from designlab.analysis.beliefs.beliefs import Beliefs
from designlab.core.names import capitalised
from designlab.display.page import (
    Content,
    DataTable,
    Page,
    joined,
    note,
    paragraph,
    tag,
)
from designlab.display.pages import page_for
from designlab.display.words import percent


@page_for.register(Beliefs)
def beliefs_page(beliefs: Beliefs) -> Page:
    title, turn = f"What {beliefs.viewer} can infer", f"turn {beliefs.turn}"
    if not beliefs:
        return Page(title, turn, content=[paragraph(beliefs.note)])
    # A column for each kind would not fit a narrow page.
    alike: dict[Content, list[str]] = {}
    for square, kinds in beliefs.pieces.items():
        possible = (_chance(str(kind), chance) for kind, chance in kinds.items() if chance)
        alike.setdefault(joined(possible, ", "), []).append(square)
    rows = [[", ".join(squares), chances] for chances, squares in alike.items()]
    heads = ["Pieces", "What each may be"]
    about = "" if beliefs.exact else "about "
    bits = "" if isnan(beliefs.bits) else f" The uncertainty is {about}{beliefs.bits:.1f} bits."
    places: list[list[Content]] = [
        [name, _likeliest(chances, 8)] for name, chances in beliefs.whereabouts.items()
    ]
    piles: list[list[Content]] = [
        [capitalised(name), (_likeliest(chances, 52), *map(note, beliefs._reasons(name)))]
        for name, chances in beliefs.piles.items()
    ]
    counters: list[list[Content]] = [
        [name, _likeliest(chances, 8)] for name, chances in beliefs._counters.items()
    ]
    tables: list[Content] = [
        DataTable(each_heads, each_rows, texts=2)
        for each_heads, each_rows in (
            (heads, rows),
            (["Out of sight", "Likeliest places"], places),
            (["Secret", "Likeliest values"], counters),
            (["Pile", "Chance that it holds each card"], piles),
        )
        if each_rows
    ]
    shown = tables or [paragraph("No piece or card is hidden.")]
    return Page(
        title, turn, content=[*shown, paragraph(beliefs.note + bits), note(beliefs.assumption)]
    )


def _likeliest(chances: dict[str, Fraction | float], most: int) -> Content:
    names = sorted(chances, key=lambda name: -chances[name])
    more = [f"and {len(names) - most} more"] * (len(names) > most)
    return joined([*(_chance(name, chances[name]) for name in names[:most]), *more], ", ")


def _chance(kind: str, chance: Fraction | float) -> Content:
    figure = tag("strong", percent(Fraction(chance)))
    return tag("span", f"{kind} ", figure, style="white-space:nowrap")
