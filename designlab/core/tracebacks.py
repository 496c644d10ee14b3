"""An error as a notebook shows it: the designer's own lines and the message, without ours."""

import linecache
import sys
from traceback import walk_tb

_OUR_LIBRARIES = ("anywidget", "icepool", "IPython", "ipywidgets", "loky", "traitlets")
_NOT_THE_DESIGNERS = {"designlab", *_OUR_LIBRARIES, *sys.stdlib_module_names}
_MOST_PLACES = 6
_BOLD_RED, _PLAIN = "\x1b[1;31m", "\x1b[0m"


def short_traceback(error: BaseException) -> list[str]:
    """A line for each place in the designer's code, innermost last, and then the message."""
    places = list(dict.fromkeys(_places(error) + _places(error.__cause__)))
    if len(places) > _MOST_PLACES:
        places[1 : 1 - _MOST_PLACES] = ["…"]
    return [*places, f"{_BOLD_RED}{type(error).__name__}{_PLAIN}: {error}"]


def _places(error: BaseException | None) -> list[str]:
    places = []
    for frame, line in walk_tb(error.__traceback__ if error else None):
        module = str(frame.f_globals.get("__name__", ""))
        if module.partition(".")[0] in _NOT_THE_DESIGNERS:
            continue
        code = frame.f_code
        # A cell's file is a temporary one, whose name would only puzzle.
        where = f"Line {line}" if module == "__main__" else f"{code.co_filename}, line {line}"
        if not code.co_name.startswith("<"):
            where += f", in {code.co_qualname}"
        source = linecache.getline(code.co_filename, line).strip()
        places.append(f"{where}: {source}" if source else where)
    return places
