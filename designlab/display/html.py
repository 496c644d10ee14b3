"""A page as HTML, for a notebook's cell or as a file of its own."""

from collections.abc import Sequence

from designlab.display.art import data_uri
from designlab.display.charts import Chart
from designlab.display.markup import escape
from designlab.display.page import (
    Content,
    DataTable,
    Element,
    Figure,
    ForeignHtml,
    Page,
    Picture,
    abreast,
    heading,
    note,
    paragraph,
    tag,
)

_CELL = "padding:3px 8px;vertical-align:middle;max-width:none"
_CAUTION = (
    "margin:0 0 8px;padding:2px 10px;max-width:46em;border-left:4px solid #e39b12;"
    "background-color:rgba(227,155,18,0.12)"
)
_LONGEST_FIGURE = 18
_SHORTEST_SENTENCE = 40
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_STYLE = """
:root { color-scheme: light dark; }
body { margin: 0 auto; max-width: 1280px; padding: 16px; font: 15px system-ui, sans-serif; }
tbody tr { border-top: 1px solid #8884; }
"""


def render(content: Content) -> str:
    """Every string is escaped. An untrusted notebook drops `<svg>`, so pictures are images."""
    match content:
        case tuple():
            return "".join(map(render, content))
        case Element("br"):
            return "<br>"
        case Element(name, inside, style):
            styled = f' style="{style}"' if style else ""
            return f"<{name}{styled}>{render(inside)}</{name}>"
        case Picture(svg, description):
            return (
                f'<img src="{data_uri(svg)}" alt="{escape(description)}" '
                'style="max-width:100%;height:auto;margin:0">'
            )
        case Chart():
            return render(Picture(content.svg(), content.description))
        case DataTable():
            return render(_table(content))
        case Figure():
            return render(_figure(content))
        case ForeignHtml(markup):
            return markup
        case Page():
            # Without these classes, MathJax would typeset whatever stands between two dollar signs.
            return (
                '<div class="designlab-page tex2jax_ignore mathjax_ignore" '
                f'style="line-height:1.45;overflow-wrap:break-word">{render(_body(content))}</div>'
            )
    return escape(content)


def web_page(title: str, body: str, *, style: str = "", scripts: str = "") -> str:
    """`scripts` is the policy's list of the sources that may run. By default none may."""
    policy = f"{_POLICY}; script-src {scripts}" if scripts else _POLICY
    return (
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(title)}</title>\n<style>{_STYLE}{style}</style>\n</head>\n"
        f"<body>\n<main>{body}</main>\n</body>\n</html>\n"
    )


def _body(page: Page) -> Content:
    return (
        heading(page.title, page.detail) if page.title or page.detail else "",
        _cautions(page.cautions),
        *map(paragraph, page.findings),
        note(page.source and f"Estimated from {page.source}. Ranges are 95% intervals."),
        abreast(*page.figures) if page.figures else "",
        *page.content,
    )


def _cautions(sentences: Sequence[str]) -> Content:
    lines = (
        tag("div", tag("strong", "Caution: "), each, style="margin:3px 0") for each in sentences
    )
    return tag("div", *lines, style=_CAUTION) if sentences else ""


def _figure(figure: Figure) -> Element:
    width = "100%" if isinstance(figure.body, DataTable) else "440px"
    title = tag("div", tag("strong", figure.title), style="margin:6px 0 4px")
    style = f"width:{width};max-width:100%;margin:0 20px 8px 0"
    return tag("div", title, figure.body, note(figure.note), style=style)


def _table(table: DataTable) -> Element:
    def cell(name: str, column: int, value: Content) -> Element:
        style = f"{_CELL};text-align:{'left' if column < table.texts else 'right'}"
        letters = len(value) if isinstance(value, str) else 0
        if column >= table.texts and name == "td" and letters <= _LONGEST_FIGURE:
            style += ";white-space:nowrap"
        elif letters >= _SHORTEST_SENTENCE:
            style += ";min-width:13em"
        return tag(name, value, style=style)

    def row(name: str, values: Sequence[Content]) -> Element:
        return tag("tr", *(cell(name, column, value) for column, value in enumerate(values)))

    whole = tag(
        "table",
        tag("thead", row("th", table.heads)),
        tag("tbody", *(row("td", values) for values in table.rows)),
        style="margin:0 0 10px;border-collapse:collapse;table-layout:auto;font-size:1em",
    )
    # On a narrow page the table scrolls, and the words around it stay put.
    return tag("div", whole, style="overflow-x:auto")
