"""The words by which a game's rules may name an event or an ending, found without playing."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files
from types import CodeType, FunctionType

from designlab.core.engine.rule import Rule
from designlab.core.game import rule_identity
from designlab.core.game.game import Game


def rule_words(games: Iterable[Game]) -> set[str]:
    """Every string in their code and their arguments, so some name nothing."""
    games, seen = list(games), set[int]()
    # A title may rest on what `prepare` has worked out.
    words = {"capture", *(rule.title().lower() for game in games for rule in game.ruleset.rules)}
    rules = [rule for game in games for rule in game.rules]
    for rule in rules:
        words.update(_strings(list(rule_identity.attributes(rule).values()), seen))
    for cls in {cls for rule in rules for cls in type(rule).__mro__} - {Rule, object}:
        if rule_identity.is_built_in(cls):
            words.update(_in_module(cls.__module__))
        else:
            words.update(_strings(list(vars(cls).values()), seen))
    # What is left of an ending such as f"{kind} captured".
    tails = [word for word in words if word.rfind(" ") == 0]
    return words | {kind.name + tail for game in games for kind in game.kinds for tail in tails}


def _strings(things: list[object], seen: set[int]) -> Iterator[str]:
    while things:
        thing = things.pop()
        if isinstance(thing, str):
            yield f"{thing}"
        elif id(thing) not in seen and isinstance(thing, list | tuple | set | dict | FunctionType):
            seen.add(id(thing))
            things += _parts(thing)


def _parts(thing: Iterable[object] | FunctionType) -> list[object]:
    if not isinstance(thing, FunctionType):
        return [*thing, *(thing.values() if isinstance(thing, dict) else ())]
    parts, codes = list[object](), [thing.__code__]
    for code in codes:
        codes += [each for each in code.co_consts if isinstance(each, CodeType)]
        parts += [*code.co_consts, *map(thing.__globals__.get, code.co_names)]
    return parts


@cache
def _in_module(name: str) -> set[str]:
    """Compiled code shows no constants, but its source lies beside it."""
    # Not by the module's `__file__`, which is wrong if another compiled module imported it first.
    path = files("designlab").joinpath(f"{name.partition('.')[2].replace('.', '/')}.py")
    nodes = ast.walk(ast.parse(path.read_text(encoding="utf-8")))
    return {n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str)}
