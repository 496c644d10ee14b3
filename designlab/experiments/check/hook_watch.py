"""Watching a designer's rules as they run: what they do, and what they should not."""

from __future__ import annotations

import pickle
import random
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from types import FunctionType, ModuleType
from typing import Any

from designlab.core.engine.roll_needed import RollNeeded
from designlab.core.engine.rule import Rule
from designlab.core.engine.ruleset import overrides
from designlab.core.engine.steps import Step
from designlab.core.engine.variables import Variable
from designlab.core.game import rule_identity
from designlab.core.game.game import Game
from designlab.core.mistakes.at_build import kept_state_advice
from designlab.core.mistakes.class_body import hooks_of
from designlab.experiments.check.outside_state import OutsideValue, outside_values, own_classes

# A kind of problem, and its message.
Finding = tuple[str, str]

_NOT_IN_PLAY = ("prepare", "title", "describe", "reject", "withheld")
_ONLY_LOOK = (
    "offer", "amend", "forbid", "choices", "conceal", "conceal_action", "marks", "evaluate",
)  # fmt: skip
# A larger value is compared once a game, and not after each action.
_MOST_BYTES_OFTEN = 20_000
_USE_A_ROLL = "Declare a dl.Roll and use pos.roll(), so that odds and replays can follow it."
_CATCHES_THE_ROLL = (
    "catches the signal by which pos.roll() waits for the dice, so its `except` runs when nothing "
    "has gone wrong. Write `except Exception:`, or roll outside the `try`."
)
_RETURNS_A_SET = (
    "returns a set, whose order differs from one process to the next, so a seed would not give "
    "the same game twice. Return a list."
)
_WRITES = (
    "changes the position, but this hook may only look at it. "
    "Make the change in resolve, start_turn or a hook that reacts."
)


class HookWatch:
    """Wraps the hooks of a game's own rules, so it must be given a copy that nobody else uses."""

    def __init__(self, game: Game) -> None:
        self.rules = own_rules(game.ruleset.rules)
        self.strict = True
        # By the key of a step, what `choices` last gave for it.
        self.listed: dict[str, object] = {}
        self._findings: list[Finding] = []
        self._hooks = [hooks_in_play(rule) for rule in self.rules]
        self._fired: list[set[str]] = [set() for _ in self.rules]
        for rule, hooks, fired in zip(self.rules, self._hooks, self._fired, strict=True):
            for hook in hooks:
                vars(rule)[hook] = self._wrapped(rule, hook, fired)
        self._held = [_contents(rule) for rule in self.rules]
        self._outside = {
            (type(rule).__name__, outside): _digest(outside.read())
            for rule in self.rules
            for outside in outside_values(type(rule))
        }

    def findings(self, thorough: bool = False) -> list[Finding]:
        """What has gone wrong since this was last asked."""
        found, self._findings = self._findings, []
        for index, rule in enumerate(self.rules):
            before, now = self._held[index], _contents(rule)
            found += [_kept(rule, name) for name in now if before.get(name) != now[name]]
            self._held[index] = now
        # A class attribute is reached in both ways, and is reported once.
        is_reported = bool(found)
        for (owner, outside), digest in self._outside.items():
            if thorough or len(digest) <= _MOST_BYTES_OFTEN:
                self._outside[owner, outside] = _digest(outside.read())
                if self._outside[owner, outside] != digest and not is_reported:
                    found.append(_kept_outside(owner, outside))
        return found

    def idle(self) -> list[Rule]:
        """The rules that have done nothing, leaving aside setting up for their other hooks."""
        idle = []
        for rule, hooks, fired in zip(self.rules, self._hooks, self._fired, strict=True):
            is_extension = extends_built_in(rule)
            may_serve_others = any(
                isinstance(m, Variable) for m in rule_identity.members(rule).values()
            )
            if is_extension or (not hooks and (may_serve_others or overrides(rule, "reject"))):
                continue
            if not fired & (set(hooks) - {"setup"} or {"setup"}):
                idle.append(rule)
        return idle

    def _wrapped(self, rule: Rule, hook: str, fired: set[str]) -> Callable[..., object]:
        method, where = getattr(rule, hook), f"{type(rule).__name__}.{hook}"

        def watched(pos: Any, *arguments: Any) -> object:
            dice = _generators() if self.strict else None
            mark, logged = pos.mark(), len(pos.log or ())
            offered = list(arguments[0]) if hook == "offer" else None
            needed = pos.needed
            try:
                result = method(pos, *arguments)
                result = list(result) if isinstance(result, Iterator) else result
            except RollNeeded:
                fired.add(hook)
                raise
            if hook == "choices":
                self.listed[arguments[0].key] = result
            wrote = pos.mark() != mark
            reoffered = offered is not None and offered != arguments[0]
            if result or wrote or reoffered or len(pos.log or ()) != logged:
                fired.add(hook)
            if pos.needed is not needed:
                self._findings.append(("swallowed roll", f"{where} {_CATCHES_THE_ROLL}"))
            if hook == "offer" and isinstance(result, set | frozenset) and len(result) > 1:
                self._findings.append(("own randomness", f"{where} {_RETURNS_A_SET}"))
            if self.strict and dice != _generators():
                message = f"{where} draws its own random numbers. {_USE_A_ROLL}"
                self._findings.append(("own randomness", message))
            if wrote and hook in _ONLY_LOOK:
                self._findings.append(("side effect", f"{where} {_WRITES}"))
            return result

        return watched


def own_rules(rules: Iterable[Rule]) -> list[Rule]:
    """Those that the designer wrote."""
    return [rule for rule in rules if not rule_identity.is_built_in(type(rule))]


def extends_built_in(rule: Rule) -> bool:
    return any(rule_identity.is_built_in(cls) for cls in type(rule).__mro__[:-2])


def hooks_in_play(rule: Rule) -> list[str]:
    own = own_classes(type(rule))
    hooks = [hook for hook in hooks_of(Rule) if hook not in _NOT_IN_PLAY]
    return [hook for hook in hooks if any(hook in vars(cls) for cls in own)]


def _generators() -> object:
    """The state of Python's shared generator, and of numpy's if it is in use."""
    numpy = sys.modules.get("numpy.random")
    if numpy is None:
        return random.getstate()
    _, words, *rest = numpy.get_state()
    return random.getstate(), words[:2].tobytes(), rest


def _contents(rule: Rule) -> dict[str, object]:
    """A digest of each value that the designer's class or its instance holds."""
    held: dict[str, object] = {}
    inherited: set[str] = set()
    for cls in reversed(type(rule).__mro__[:-1]):
        if rule_identity.is_built_in(cls):
            inherited.update(vars(cls).get("__annotations__", ()))
        else:
            held.update(vars(cls))
    return {
        name: _digest(value)
        for name, value in (held | vars(rule)).items()
        if not (name.startswith("__") or name in inherited or callable(value))
        and not isinstance(value, Variable | Step)
    }


def _digest(value: object) -> bytes | str:
    """Something that changes when the value does."""
    # Dice and our own objects never change, though they may fill a cache.
    is_fixed = type(value).__module__.partition(".")[0] in ("designlab", "icepool")
    if is_fixed or isinstance(value, type | FunctionType | ModuleType | Rule):
        return str(id(value))
    with suppress(Exception):  # a value may refuse in any way
        if isinstance(value, defaultdict) and value.default_factory in (int, bool, str, list):
            value = {key: item for key, item in value.items() if item}  # A look adds a key.
        return pickle.dumps(value)
    return repr(value)


def _kept_outside(owner: str, outside: OutsideValue) -> Finding:
    if hasattr(outside.read(), "random"):
        return "own randomness", f"{owner} draws random numbers from {outside.name}. {_USE_A_ROLL}"
    return "state outside the game", (
        f"{owner} uses {outside.name}, which changes during play. Every game shares it, going back "
        "does not undo it, and each worker has its own. Keep what the rule needs in a variable, "
        "such as dl.GameVar(). To count something, announce it with pos.note()."
    )


def _kept(rule: Rule, name: str) -> Finding:
    owner = type(rule).__name__
    if hasattr(getattr(rule, name), "random"):
        return "own randomness", f"{owner} draws random numbers from self.{name}. {_USE_A_ROLL}"
    return "state on the rule", kept_state_advice(owner, name, getattr(type(rule), name, None))
