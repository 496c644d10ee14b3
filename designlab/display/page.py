"""The page model: what a result shows, as a tree of text, tables, charts and pictures.

`html.py` renders a page, the ResultsPanel reads its figures, and `picture_files.py` takes its
picture. Every string in it is plain text. No element sets a text colour, so each follows the theme.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, Any, TypeAlias

from designlab.display.charts import Chart

if TYPE_CHECKING:
    from designlab.experiments.results.rows import Row

Test = Callable[["Row"], object]
Content: TypeAlias = (
    "str | Element | DataTable | Picture | Chart | Figure | ForeignHtml | Page"
    " | tuple[Content, ...]"
)

_BAR_PIXELS = 120


@dataclass(frozen=True)
class Element:
    """Content inside an HTML tag. An untrusted notebook drops `<style>`, so styles are inline."""

    name: str
    content: tuple[Content, ...] = ()
    style: str = ""


@dataclass(frozen=True)
class DataTable:
    """Its first `texts` columns are words. The rest are numbers, set to the right."""

    heads: Sequence[str]
    rows: Sequence[Sequence[Content]]
    texts: int = 1


@dataclass(frozen=True)
class Picture:
    svg: str
    description: str


@dataclass(frozen=True)
class Figure:
    """A chart, a table or a picture, with a title above it and a note below."""

    title: str
    body: Chart | DataTable | Picture
    note: str = ""


@dataclass(frozen=True)
class ForeignHtml:
    """What another library's object, such as a DataFrame, shows of itself."""

    markup: str


@dataclass
class Page:
    """It reads in this order: title and detail, cautions, findings, source, figures, content.

    source: the games that its estimates come from.
    picks: for each thing that can be clicked, its playtest's key and the test of its games.
    events: those of which a heat map can be drawn.
    """

    title: str = ""
    detail: str = ""
    _: KW_ONLY
    cautions: list[str] = field(default_factory=list)
    findings: list[str] = field(default_factory=list)
    source: str = ""
    figures: list[Figure] = field(default_factory=list)
    content: Sequence[Content] = ()
    picks: dict[str, tuple[Any, Test]] = field(default_factory=dict)
    events: list[str] = field(default_factory=list)

    def pick(self, name: str, test: Test = lambda _: True, key: Any = None) -> str:
        self.picks[name] = key, test
        return name


def pictures(content: Content) -> Iterator[Picture]:
    """Each picture and chart, in reading order."""
    match content:
        case Picture():
            yield content
        case Chart():
            yield Picture(content.svg(), content.description)
        case Figure():
            yield from pictures(content.body)
        case Element():
            yield from pictures(content.content)
        case Page():
            yield from pictures((*content.figures, *content.content))
        case tuple():
            for part in content:
                yield from pictures(part)


def joined(parts: Iterable[Content], separator: Content = "") -> Content:
    """The parts that are not empty, with a separator between them."""
    return tuple(each for part in parts if part for each in (separator, part))[1:]


def tag(name: str, *content: Content, style: str = "") -> Element:
    return Element(name, content, style)


def heading(text: str, detail: str = "") -> Element:
    name = tag("strong", text, style="font-size:1.15em")
    return tag("div", name, detail and soft(f" · {detail}"), style="margin:0 0 8px")


def paragraph(*content: Content) -> Content:
    """Nothing, if it would be empty."""
    return tag("div", *content, style="margin:0 0 8px;max-width:46em") if any(content) else ""


def soft(*content: Content) -> Element:
    return tag("span", *content, style="opacity:0.75")


def note(*content: Content) -> Content:
    """A paragraph in a softer colour. Nothing, if it would be empty."""
    return paragraph(soft(*content)) if any(content) else ""


def with_code(message: str) -> Element:
    """Words in which backquotes set off code. If one has no partner, all stay as they are."""
    parts = [message] if message.count("`") % 2 else message.split("`")
    return tag("span", *(tag("code", part) if n % 2 else part for n, part in enumerate(parts)))


def abreast(*content: Content) -> Element:
    """Side by side, on as many lines as the page's width needs."""
    return tag("div", *content, style="display:flex;flex-wrap:wrap")


def beside(picture: Content, *panel: Content) -> Element:
    """A picture with a panel to its right, or under it on a narrow page."""
    return abreast(
        picture and tag("div", picture, style="max-width:100%;margin:0 20px 8px 0"),
        tag("div", *panel, style="flex-grow:1;flex-basis:300px;min-width:0"),
    )


def bar(share: Fraction) -> Element:
    width = max(2, round(_BAR_PIXELS * share)) if share else 0
    filled = tag("div", style=f"width:{width}px;height:6px;background-color:#6f93b5")
    track = "margin:2px 0;background-color:rgba(128,128,128,0.2)"
    return tag("div", filled, style=f"width:{_BAR_PIXELS}px;{track}")
