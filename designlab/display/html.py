"""The HTML that pages are built from.

An untrusted notebook drops `<style>` and `<svg>`, so styles are inline and pictures are images.
No block sets a text colour, so each follows the theme. `Html` marks what is markup already:
every other string is escaped.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from designlab.display.art import data_uri
from designlab.display.markup import escape

_BAR_PIXELS = 120
_CELL = "padding:3px 8px;vertical-align:middle;max-width:none"
_LONGEST_FIGURE = 18
_SHORTEST_SENTENCE = 40
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_STYLE = """
:root { color-scheme: light dark; }
body { margin: 0 auto; max-width: 1280px; padding: 16px; font: 15px system-ui, sans-serif; }
tbody tr { border-top: 1px solid #8884; }
"""


class Html(str):
    """Markup, as opposed to text."""


def joined(parts: Iterable[str], separator: str = "") -> Html:
    return Html(separator.join(p if isinstance(p, Html) else escape(p) for p in parts if p))


def tag(name: str, *content: str, style: str = "") -> Html:
    styled = f' style="{style}"' if style else ""
    return Html(f"<{name}{styled}>{joined(content)}</{name}>")


def page(*content: str) -> str:
    # Without these classes, MathJax would typeset whatever stands between two dollar signs.
    return (
        '<div class="designlab-page tex2jax_ignore mathjax_ignore" '
        f'style="line-height:1.45;overflow-wrap:break-word">{joined(content)}</div>'
    )


def title(text: str, detail: str = "") -> Html:
    name = tag("strong", text, style="font-size:1.15em")
    return tag("div", name, detail and soft(f" · {detail}"), style="margin:0 0 8px")


def paragraph(*content: str) -> Html:
    if not any(content):
        return Html()
    return tag("div", *content, style="margin:0 0 8px;max-width:46em")


def soft(*content: str) -> Html:
    return tag("span", *content, style="opacity:0.75")


def with_code(message: str) -> Html:
    """Words in which backquotes set off code. If one has no partner, all stay as they are."""
    parts = [message] if message.count("`") % 2 else message.split("`")
    return tag("span", *(tag("code", part) if n % 2 else part for n, part in enumerate(parts)))


def image(svg: str, description: str) -> Html:
    return Html(
        f'<img src="{data_uri(svg)}" alt="{escape(description)}" '
        'style="max-width:100%;height:auto;margin:0">'
    )


def beside(picture: Html, *panel: str) -> Html:
    """A picture with a panel to its right, or under it on a narrow page."""
    return tag(
        "div",
        picture and tag("div", picture, style="max-width:100%;margin:0 20px 8px 0"),
        tag("div", *panel, style="flex-grow:1;flex-basis:300px;min-width:0"),
        style="display:flex;flex-wrap:wrap",
    )


def table(heads: Sequence[str], rows: Iterable[Sequence[str]], *, texts: int = 1) -> Html:
    """A table whose first `texts` columns are words. The rest are figures, set to the right."""

    def cell(name: str, column: int, value: str) -> Html:
        style = f"{_CELL};text-align:{'left' if column < texts else 'right'}"
        letters = 0 if isinstance(value, Html) else len(value)
        if column >= texts and name == "td" and letters <= _LONGEST_FIGURE:
            style += ";white-space:nowrap"
        elif letters >= _SHORTEST_SENTENCE:
            style += ";min-width:13em"
        return tag(name, value, style=style)

    def row(name: str, values: Sequence[str]) -> Html:
        return tag("tr", *(cell(name, column, value) for column, value in enumerate(values)))

    whole = tag(
        "table",
        tag("thead", row("th", heads)),
        tag("tbody", *(row("td", values) for values in rows)),
        style="margin:0 0 10px;border-collapse:collapse;table-layout:auto;font-size:1em",
    )
    # On a narrow page the table scrolls, and the words around it stay put.
    return tag("div", whole, style="overflow-x:auto")


def bar(share: Fraction) -> Html:
    width = max(2, round(_BAR_PIXELS * share)) if share else 0
    filled = tag("div", style=f"width:{width}px;height:6px;background-color:#6f93b5")
    track = "margin:2px 0;background-color:rgba(128,128,128,0.2)"
    return tag("div", filled, style=f"width:{_BAR_PIXELS}px;{track}")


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
