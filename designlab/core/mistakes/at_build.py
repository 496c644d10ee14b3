"""Mistakes that show when a game is built, such as state kept on a rule.

They are found by reading the rule's source, so the checks cost nothing in play.
"""

import ast
import inspect
import re
import warnings
from collections import deque
from collections.abc import Iterator
from types import FunctionType
from typing import NamedTuple
from weakref import WeakKeyDictionary, WeakSet

from designlab.core.engine.rule import Rule
from designlab.core.engine.steps import SealedChoice, Step
from designlab.core.engine.variables import Variable
from designlab.core.errors import RuleError, nearest, warn
from designlab.core.game import rule_identity
from designlab.core.mistakes.class_body import hooks_of, names_in

_CHANGING_METHODS = {
    "add", "append", "appendleft", "clear", "discard", "extend", "insert", "pop", "popitem",
    "popleft", "remove", "setdefault", "update",
}  # fmt: skip
# `{need}`, and the ways of an f-string: `{self.need}`, `{ need }`, `{need:d}`.
_PLACEHOLDER = re.compile(r"(?<!\{)\{ *(?:self\.)?([A-Za-z_]\w*)(?:[:!][^{}\s]+)? *\}")
# A study builds many games from one rule, and one warning is enough.
_checked: WeakSet[type] = WeakSet()


class _Change(NamedTuple):
    """A line that sets `self.<name>`, or with `is_inside`, may change what that holds.

    other: the class's name, where it is `pos.rule(Other).<name>` instead.
    """

    name: str
    other: str
    is_inside: bool
    method: str
    file: str
    line: int


# By class, the changes not yet warned of, since a study builds many games from one rule.
_unreported: WeakKeyDictionary[type, list[_Change]] = WeakKeyDictionary()


def check_kept_state(rule: Rule, rules: list[Rule]) -> None:
    """Refuse a hook that overwrites a variable, and warn of one that changes anything else."""
    rule_class = type(rule)
    if rule_identity.is_built_in(rule_class):
        return
    if rule_class not in _unreported:
        _unreported[rule_class] = [
            c for method in code_in_play(rule_class) for c in _changes(method)
        ]
    for change in _unreported[rule_class][:]:
        holder = next((r for r in rules if type(r).__name__ == change.other), rule)
        value = rule_identity.members(holder).get(change.name)
        where = f"{rule_class.__name__}.{change.method}"
        if isinstance(value, Variable) and not change.is_inside:
            raise RuleError(
                f"{where}, line {change.line}, sets self.{change.name} itself. "
                f"{variable_usage(change.name, value)}"
            )
        is_state = not change.is_inside or isinstance(value, list | dict | set | deque)
        if is_state and change in _unreported[rule_class]:
            _unreported[rule_class] = [c for c in _unreported[rule_class] if c.name != change.name]
            message = kept_state_advice(where, change.name, value)
            if change.other:
                message = message.replace("self.", f"pos.rule({change.other}).")
            warnings.warn_explicit(message, UserWarning, change.file, change.line)


def variable_usage(name: str, variable: Variable) -> str:
    """Advice for a variable that was used as if it were its value."""
    kind = type(variable).__name__
    return f"A {kind} keeps its value in the position: write `self.{name}{variable.usage()}`."


def kept_state_advice(where: str, name: str, value: object) -> str:
    """Why a rule must not change this attribute, and the variable to use in its place."""
    initial = repr(value) if isinstance(value, int) else ""
    return (
        f"{where} changes self.{name} during play, so going back, counting odds and bots' thinking "
        f"will spoil it. Keep it in a variable: write `{name} = dl.GameVar({initial})` in the "
        f"class, and use `self.{name}[pos]`. For one value a player, write `dl.PlayerVar"
        f"({initial})` and `self.{name}[pos, pos.player]`. There are SquareVar and PieceVar too."
    )


def code_in_play(rule_class: type) -> Iterator[FunctionType]:
    """The designer's hooks other than `prepare`, and the methods that those use."""
    own = [vars(cls) for cls in rule_class.__mro__ if not rule_identity.is_built_in(cls)]
    names = [hook for hook in hooks_of(Rule) if hook != "prepare"]
    for name in names:
        for method in (body[name] for body in own if isinstance(body.get(name), FunctionType)):
            yield (method := inspect.unwrap(method))
            used = dict.fromkeys(names_in(method.__code__))
            names += [n for n in used if n not in names and n not in ("prepare", "__init__")]


def _changes(method: FunctionType) -> Iterator[_Change]:
    code = method.__code__
    try:
        lines, first = inspect.getsourcelines(code)
        # The `if` lets an indented method parse as it stands.
        tree = ast.parse("".join(["if True:\n" if lines[0][0].isspace() else "\n", *lines]))
    except (OSError, SyntaxError):
        return  # With no source to read, it is left to `dl.check`.
    owners = (*code.co_varnames[: min(1, code.co_argcount)], *code.co_qualname.split(".")[-2:-1])
    for node in ast.walk(tree):
        match node:
            case ast.Attribute(ctx=ast.Store()) | ast.Subscript(ctx=ast.Store() | ast.Del()):
                target: ast.expr = node
            case ast.Call(func=ast.Attribute(value=target, attr=verb)) if verb in _CHANGING_METHODS:
                pass
            case _:
                continue
        while isinstance(target, ast.Subscript):
            target = target.value
        if isinstance(target, ast.Attribute):
            holder = ast.unparse(target.value)
            other = re.fullmatch(r"\w+\.rule\((\w+)\)", holder)
            if other or holder in owners:
                where = code.co_name, code.co_filename, first + target.lineno - 2
                yield _Change(target.attr, other[1] if other else "", target is not node, *where)


def check_wording(rule: Rule) -> None:
    """Warn, once for each class, of what is written in a way that will not do what was meant."""
    rule_class = type(rule)
    if rule_identity.is_built_in(rule_class) or rule_class in _checked:
        return
    _checked.add(rule_class)
    if next(cls for cls in rule_class.__mro__ if "describe" in vars(cls)) is Rule:
        for written, advice in dict(_unfilled(rule)).items():
            warn(f"The docstring of {rule_class.__name__} has {written}, which {advice}")
    if _asks_the_wrong_player(rule):
        warn(
            f"{rule_class.__name__}.choices reads a value of pos.player, so in its sealed choice "
            "everyone gets the options of whoever has the turn. For the player who is being "
            "asked, write pos.actor."
        )


def _asks_the_wrong_player(rule: Rule) -> bool:
    members = rule_identity.members(rule).values()
    listed = [step for step in members if isinstance(step, Step) and step.options is None]
    if not listed or not all(isinstance(step, SealedChoice) for step in listed):
        return False
    try:
        source = inspect.getsource(type(rule).choices)
    except (OSError, TypeError):
        return False
    return "actor" not in source and bool(re.search(r"\[\w+, *\w+\.player\]", source))


def _unfilled(rule: Rule) -> Iterator[tuple[str, str]]:
    """Braces with nothing to suggest a placeholder, such as an icon's `{gold}`, are text."""
    text, options = rule_identity.docstring(type(rule)), rule_identity.arguments(rule)
    unused = [name for name in options if f"{{{name}}}" not in text]
    members = rule_identity.members(rule)
    for found in _PLACEHOLDER.finditer(text):
        written, name = found[0], found[1]
        if name in options and written == f"{{{name}}}":
            continue
        if name not in options and isinstance(members.get(name), int | float | str):
            advice = f"To fill it in, declare `{name} = dl.Option({members[name]!r})` in the class."
            yield written, f"is not an option, so the rulebook shows it as it is. {advice}"
            continue
        could_be_renamed = len(name) > 1 and name.islower()
        meant = nearest(name, options) or (could_be_renamed and nearest(name, unused, cutoff=0))
        if meant:
            yield written, f"the rulebook shows as it is. Did you mean {{{meant}}}?"
