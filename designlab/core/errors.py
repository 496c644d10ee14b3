"""Errors and warnings: their classes, their spelling hints, and how a notebook shows them."""

import inspect
import linecache
import sys
import warnings
from collections.abc import Iterable
from difflib import get_close_matches
from traceback import walk_tb

_MOST_LISTED = 12
_LONGEST_QUOTE = 80
_OUR_LIBRARIES = ("anywidget", "icepool", "IPython", "ipywidgets", "loky", "traitlets")
_NOT_THE_DESIGNERS = {"designlab", *_OUR_LIBRARIES, *sys.stdlib_module_names}
_MOST_PLACES = 6
_BOLD_RED, _PLAIN = "\x1b[1;31m", "\x1b[0m"


class DesignLabError(ValueError):
    """Something given to designlab is wrong.

    The message names the cause and the fix. It is a ValueError, and the base of the other errors.
    """

    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of the traceback. `%debug` still has every frame."""
        return short_traceback(self)


class IllegalAction(DesignLabError):
    """An action cannot be played in this position."""


class BadPosition(DesignLabError):
    """A position's text cannot be read, or the position cannot be played."""


class BadOption(DesignLabError):
    """A game or a rule has no such option, or the option cannot take that value."""


class RuleError(DesignLabError):
    """A rule raised an exception or broke its contract."""


class NothingToPlay(RuleError):
    """A player or a step has no action, and no rule says what happens then."""


class EndlessChain(RuleError):
    """Reactions, rerolls, steps or skipped turns never end."""

    # Whether the message names the rule yet.
    is_blamed = False


def quoted(value: object) -> str:
    """The value as code, cut to a length that suits a message."""
    text = repr(value)
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "…"


def listed(names: Iterable[object], joiner: str = "and", most: int = _MOST_LISTED) -> str:
    """'a, b and c', cut short when there are more than `most`."""
    words = [str(name) for name in names]
    if len(words) > most:
        return f"{', '.join(words[:most])} and {len(words) - most} more"
    if len(words) < 2:
        return "".join(words) or "none"
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}"


def nearest(word: object, choices: Iterable[object], cutoff: float = 0.6) -> str | None:
    """The choice spelt most like the word, if any is close."""
    by_folded = {str(choice).casefold(): str(choice) for choice in choices}
    close = get_close_matches(str(word)[:_LONGEST_QUOTE].casefold(), by_folded, 1, cutoff)
    return by_folded[close[0]] if close else None


def hint(word: object, choices: Iterable[object]) -> str:
    """A sentence that offers the nearest valid spelling, or else lists the choices."""
    choices = list(choices)
    close = nearest(word, choices)
    # 12 is no misspelling of 2.
    if close is not None and close.isdecimal() and str(word).isdecimal():
        close = None
    if close is not None:
        return f"Did you mean {close!r}?"
    if not choices:
        return "There are none to choose from."
    return f"Choose from {listed(map(repr, choices), 'or')}."


def no_attribute(module: str, name: str, names: Iterable[str]) -> AttributeError:
    """The error for a name that a module lacks, with the nearest that it has."""
    close = None if name.startswith("_") else nearest(name, names)
    advice = f". Did you mean {close!r}?" if close else ""
    return AttributeError(f"module {module!r} has no attribute {name!r}{advice}")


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


def warn(message: str, category: type[Warning] = UserWarning) -> None:
    """Warn at the user's own line, however deep in designlab the cause lies."""
    frame, level = inspect.currentframe(), 1
    while frame is not None and frame.f_globals.get("__name__", "").startswith("designlab."):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, category, stacklevel=level)
