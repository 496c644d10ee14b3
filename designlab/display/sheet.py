"""A report as a list of charts and tables, which both a page and a widget can show."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from math import isfinite
from typing import TYPE_CHECKING, Any

from designlab.display.charts import Chart, Series

if TYPE_CHECKING:
    from designlab.experiments.results.estimates import Estimate
    from designlab.experiments.results.rows import Row

Test = Callable[["Row"], object]


@dataclass(frozen=True)
class Table:
    """Its first `texts` columns are words, and the rest figures."""

    heads: Sequence[str]
    rows: Sequence[Sequence[str]]
    texts: int = 1


@dataclass(frozen=True)
class Picture:
    svg: str
    description: str


@dataclass(frozen=True)
class Section:
    title: str
    body: Chart | Table | Picture
    note: str = ""


@dataclass
class Sheet:
    """picks: for each thing that can be clicked, its playtest's key and the test of its games.

    events: those of which a heat map can be drawn.
    """

    title: str
    source: str
    findings: list[str] = field(default_factory=list)
    sections: list[Section] = field(default_factory=list)
    picks: dict[str, tuple[Any, Test]] = field(default_factory=dict)
    events: list[str] = field(default_factory=list)

    def pick(self, name: str, test: Test = lambda _: True, key: Any = None) -> str:
        self.picks[name] = key, test
        return name


def series_of(
    estimates: Sequence[Estimate | None], picks: Sequence[str | None], name: str = ""
) -> Series:
    known = [e if e is not None and e.games else None for e in estimates]
    return Series(
        name,
        [e and e.value for e in known],
        intervals=[(e.low, e.high) if e and isfinite(e.high - e.low) else None for e in known],
        notes=[str(e) for e in known],
        picks=picks,
    )
