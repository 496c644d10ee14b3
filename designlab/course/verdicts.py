"""What a student is told about an answer."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from designlab.display.html import Html, page, paragraph, tag, with_code
from designlab.display.pages.dice import dice_html

Status = Literal["right", "wrong", "blank", "noted"]

_MARKS = {"right": "✓", "wrong": "✗", "blank": "○", "noted": "●"}
_COLOURS = {"right": "#2e9e5b", "wrong": "#d98a0b", "blank": "#8a8f98", "noted": "#3b82d6"}


@dataclass(frozen=True, repr=False)
class Verdict:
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

    def _repr_html_(self) -> str:
        words = tag(
            "div",
            paragraph(tag("strong", f"{_MARKS[self.status]} {self.heading}")),
            *(paragraph(with_code(line)) for line in self.lines if line),
            style=f"border-left:4px solid {_COLOURS[self.status]};padding:6px 12px 1px;"
            "margin:0 0 8px;white-space:pre-wrap",
        )
        return page(words, *(_drawn(self.evidence) if self.evidence else ()))


def _drawn(evidence: tuple[object, ...]) -> Iterator[Html]:
    """Dice that stand together share one chart, or each would have a scale of its own."""
    from designlab.core.dice.dice import WrittenDie  # icepool is slow to import

    for are_dice, run in groupby(evidence, lambda each: isinstance(each, WrittenDie)):
        if are_dice:
            yield Html(dice_html({d.expression: d for d in run if isinstance(d, WrittenDie)}))
        else:
            yield from map(_shown, run)


def _shown(evidence: object) -> Html:
    draw = None if isinstance(evidence, type) else getattr(evidence, "_repr_html_", None)
    if draw and (drawn := draw()):
        return Html(drawn)
    lines = evidence if isinstance(evidence, list) else [evidence]
    return tag("pre", "\n".join(map(str, lines)), style="margin:0 0 8px;white-space:pre-wrap")
