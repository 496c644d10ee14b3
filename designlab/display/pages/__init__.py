"""The page that each kind of result shows in a notebook.

To give a class a page, derive it from `Displayed` and put `@page_for.register(TheClass)` on a
function that returns a `Page`. That goes in a module here, or beside the class if its package is
above `display`.
"""

from functools import singledispatch
from importlib import import_module

from designlab.core.displayed import Displayed
from designlab.display.charts import Chart
from designlab.display.html import render
from designlab.display.page import ForeignHtml, Page

# The quickest to import come first, so that showing a board never waits for pandas.
_MODULES = (
    "deck", "play", "beliefs", "solutions",
    "scenarios", "dice", "studies", "reports", "training", "balance",
)  # fmt: skip


@singledispatch
def page_for(thing: object) -> Page:
    """The registered page functions. Call `page_of`, which imports them first."""
    raise NotImplementedError(f"{type(thing).__name__} has no page in display/pages.")


page_for.register(Page, lambda page: page)
page_for.register(Chart, lambda chart: Page(content=[chart]))


def page_of(thing: Displayed | Page) -> Page:
    for module in _MODULES:
        if page_for.dispatch(type(thing)) is not page_for.dispatch(object):
            break
        import_module(f"{__name__}.{module}")
    return page_for(thing)


def html_of(thing: Displayed | Page) -> str:
    return render(page_of(thing))


def display_of(thing: object) -> Page | ForeignHtml | None:
    """What a notebook would show of anything that a user hands in, if that is more than text."""
    if isinstance(thing, Displayed):
        return page_of(thing)
    draw = None if isinstance(thing, type) else getattr(thing, "_repr_html_", None)
    return ForeignHtml(markup) if draw and (markup := draw()) else None
