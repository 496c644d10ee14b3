"""The page that each kind of result shows in a notebook."""

from functools import singledispatch
from importlib import import_module

# The quickest to import come first, so that showing a board never waits for pandas.
_MODULES = ("play", "scenarios", "dice", "studies", "reports")


@singledispatch
def page_of(thing: object) -> str:
    """Each module here registers the classes that it draws."""
    raise NotImplementedError(f"{type(thing).__name__} has no page in display/pages.")


def html_of(thing: object) -> str:
    for module in _MODULES:
        if page_of.dispatch(type(thing)) is not page_of.dispatch(object):
            break
        import_module(f"{__name__}.{module}")
    return page_of(thing)
