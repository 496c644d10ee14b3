"""Turning an exception inside a rule into an error that names the rule and the line."""

import linecache
import re
from traceback import walk_tb

from designlab.core.errors import DesignLabError, EndlessChain, RuleError, nearest
from designlab.core.kept_state import variable_usage
from designlab.core.recipes import members
from designlab.core.rule import Rule
from designlab.core.variables import Variable


def blamed(error: Exception) -> DesignLabError:
    """The error to raise in place of one that came out of running the rules."""
    # Only the traceback can tell which rule an endless chain runs through.
    if isinstance(error, RuleError) and (not isinstance(error, EndlessChain) or error.is_blamed):
        return error
    place = advice = ""
    for frame, line in walk_tb(error.__traceback__):
        rule = frame.f_locals.get("self")
        is_designers = not frame.f_globals.get("__name__", "").startswith("designlab.")
        if isinstance(rule, Rule) and is_designers:
            source = linecache.getline(frame.f_code.co_filename, line).strip()
            place = f"{type(rule).__name__}.{frame.f_code.co_name}, line {line}"
            place += f" ({source})" if source else ""
            if isinstance(error, TypeError):
                advice = _variable_advice(rule, source) or _bare_advice(rule, source, error)
    if isinstance(error, DesignLabError) and not place:
        return error
    what = str(error) if isinstance(error, DesignLabError) else f"{type(error).__name__}: {error}"
    if isinstance(error, AttributeError) and error.name and "Did you mean" not in what:
        close = nearest(error.name, (name for name in dir(error.obj) if name[0] != "_"), 0.75)
        what += f". Did you mean {close!r}?" if close not in (None, error.name) else ""
    message = f"Error in the rule {place}: {what}{advice}" if place else f"A rule failed: {what}"
    fault = RuleError(message)
    if isinstance(error, EndlessChain | RecursionError):
        fault = EndlessChain(message)
        fault.is_blamed = True
    fault.__cause__ = error
    # `raise ... from` replaces the cause, and the traceback must still reach the failing line.
    return fault.with_traceback(error.__traceback__)


def _variable_advice(rule: Rule, source: str) -> str:
    """The cure, if the line indexes a plain number as it would a variable."""
    for name, comma in re.findall(r"\bself\.(\w+)\[\w*\s*(,?)", source):
        value = members(rule).get(name)
        if isinstance(value, int):
            cure = f". To let it change in play, write `{name} = "
            if comma:
                return f"{cure}dl.PlayerVar({value})` in the class, or use a SquareVar or PieceVar."
            return f"{cure}dl.GameVar({value})` in the class."
    return ""


def _bare_advice(rule: Rule, source: str, error: TypeError) -> str:
    """The cure, if a variable was used as a number. With no source, the error names its kind."""
    for name, value in members(rule).items():
        is_named = isinstance(value, Variable) and type(value).__name__ in str(error)
        if is_named and (not source or re.search(rf"\.{name}\b(?![\[.])", source)):
            return f". {variable_usage(name, value)}"
    return ""
