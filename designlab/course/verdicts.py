"""What a student is told about an answer."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from designlab.core.displayed import Displayed
from designlab.display.page import Content, Page, paragraph, tag, with_code
from designlab.display.pages import display_of, page_for
from designlab.display.pages.dice import dice_page

Status = Literal["right", "wrong", "blank", "noted"]

_MARKS = {"right": "✓", "wrong": "✗", "blank": "○", "noted": "●"}
_COLOURS = {"right": "#2e9e5b", "wrong": "#d98a0b", "blank": "#8a8f98", "noted": "#3b82d6"}


@dataclass(frozen=True, repr=False)
class Verdict(Displayed):
    """It is true for a right answer or a prediction that was taken, and otherwise false."""

    status: Status
    heading: str
    lines: tuple[str, ...] = ()
    evidence: tuple[object, ...] = ()

    def __bool__(self) -> bool:
        return self.status in ("right", "noted")

    def __repr__(self) -> str:
        heading = f"{_MARKS[self.status]} {self.heading}"
        return "\n".join(filter(None, [heading, *self.lines, *map(str, self.evidence)]))


@page_for.register(Verdict)
def _verdict_page(verdict: Verdict) -> Page:
    words = tag(
        "div",
        paragraph(tag("strong", f"{_MARKS[verdict.status]} {verdict.heading}")),
        *(paragraph(with_code(line)) for line in verdict.lines if line),
        style=f"border-left:4px solid {_COLOURS[verdict.status]};padding:6px 12px 1px;"
        "margin:0 0 8px;white-space:pre-wrap",
    )
    return Page(content=[words, *(_drawn(verdict.evidence) if verdict.evidence else ())])


def _drawn(evidence: tuple[object, ...]) -> Iterator[Content]:
    """Dice that stand together share one chart, or each would have a scale of its own."""
    from designlab.core.dice.dice import WrittenDie  # icepool is slow to import

    for are_dice, run in groupby(evidence, lambda each: isinstance(each, WrittenDie)):
        if are_dice:
            yield dice_page({d.expression: d for d in run if isinstance(d, WrittenDie)})
        else:
            yield from (display_of(each) or _as_text(each) for each in run)


def _as_text(evidence: object) -> Content:
    lines = evidence if isinstance(evidence, list) else [evidence]
    return tag("pre", "\n".join(map(str, lines)), style="margin:0 0 8px;white-space:pre-wrap")
