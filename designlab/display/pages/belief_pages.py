"""Beliefs as a table that needs no kernel."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING

from designlab.display.html import Html, joined, page, paragraph, soft, table, tag, title
from designlab.display.words import percent

if TYPE_CHECKING:
    from designlab.analysis.beliefs.beliefs import Beliefs


def beliefs_html(beliefs: Beliefs) -> str:
    heading = title(f"What {beliefs.viewer} can infer", f"turn {beliefs.turn}")
    if not beliefs:
        return page(heading, paragraph(beliefs.note))
    # A column for each kind would not fit a narrow page.
    alike: dict[Html, list[str]] = {}
    for square, kinds in beliefs.pieces.items():
        possible = (_chance(str(kind), chance) for kind, chance in kinds.items() if chance)
        alike.setdefault(joined(possible, ", "), []).append(square)
    rows = [[", ".join(squares), chances] for chances, squares in alike.items()]
    heads = ["Pieces", "What each may be"]
    about = "" if beliefs.exact else "about "
    return page(
        heading,
        table(heads, rows, texts=2) if rows else paragraph("No piece's kind is hidden."),
        paragraph(f"{beliefs.note} The uncertainty is {about}{beliefs.bits:.1f} bits."),
        paragraph(soft(beliefs.assumption)),
    )


def _chance(kind: str, chance: Fraction | float) -> Html:
    figure = tag("strong", percent(Fraction(chance)))
    return tag("span", f"{kind} ", figure, style="white-space:nowrap")
