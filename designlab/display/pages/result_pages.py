"""How a playtest's reports show themselves, with or without a kernel."""

from __future__ import annotations

from typing import TYPE_CHECKING

from designlab.display.html import Html, image, page, paragraph, soft, table, tag, title
from designlab.display.pages.playtest import heat_section
from designlab.display.pages.reports import sheet_of
from designlab.display.sheet import Picture, Section, Table

if TYPE_CHECKING:
    from designlab.experiments.results.heat_map import HeatMap


def report_html(report: object) -> str:
    """A Results, a Comparison, a Tournament, a Ladder or Metrics, with every chart inline."""
    sheet = sheet_of(report)
    return page(
        title(sheet.title),
        *(paragraph(finding) for finding in sheet.findings),
        paragraph(soft(f"Estimated from {sheet.source}. Ranges are 95% intervals.")),
        tag("div", *map(_section, sheet.sections), style="display:flex;flex-wrap:wrap"),
    )


def heat_html(heat: HeatMap) -> str:
    return page(_section(heat_section(heat)), paragraph(soft(f"From {heat.source}.")))


def _section(section: Section) -> Html:
    body, width = section.body, "440px"
    if isinstance(body, Table):
        shown = table(body.heads, body.rows, texts=body.texts)
        width = "100%"
    else:
        shown = image(body.svg, body.description) if isinstance(body, Picture) else body.html()
    return tag(
        "div",
        tag("div", tag("strong", section.title), style="margin:6px 0 4px"),
        shown,
        paragraph(soft(section.note)) if section.note else "",
        style=f"width:{width};max-width:100%;margin:0 20px 8px 0",
    )
