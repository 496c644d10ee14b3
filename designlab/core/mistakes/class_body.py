"""Mistakes in a rule's class body, which would otherwise leave the rule silently idle."""

import inspect
from collections.abc import Iterator
from functools import cache
from types import CodeType, FunctionType

from designlab.core.errors import RuleError, listed, nearest

# The hooks whose result is looped over. A `yield` in any other would keep it from running.
_MAY_YIELD = ("offer", "withheld", "choices", "marks", "highlights")
_LOOKS_LIKE_A_HOOK = ("on_", "before_", "after_")
# What people guess, by the hook that they mean.
_GUESSES = {
    "setup": "init start onstart onsetup startgame gamestart ongamestart",
    "start_turn": "turnstart onturn onturnstart onstartturn beginturn beforeturn newturn",
    "end_turn": "turnend onturnend onendturn afterturn",
    "offer": "actions legalactions legalmoves addactions",
    "forbid": "allow allowed islegal beforemove",
    "resolve": "onroll onaction afterroll",
    "prevent_removal": "beforeremove beforecapture preventcapture",
    "on_remove": "oncapture aftercapture afterremove ondestroy",
    "on_move": "aftermove",
    "outcome": "winner checkwin gameover isover isterminal",
    "describe": "description",
}
_MEANT = {guess: hook for hook, guesses in _GUESSES.items() for guess in guesses.split()}


@cache
def hooks_of(base: type) -> dict[str, list[str]]:
    """The parameters of each hook after `self`."""
    return {
        name: list(inspect.signature(member).parameters)[1:]
        for name, member in vars(base).items()
        if not name.startswith("_") and inspect.isroutine(member)
    }


def check_hooks(rule_class: type, base: type) -> None:
    """Refuse a misspelt hook, a wrong signature, or a hook's name used for something else."""
    hooks = hooks_of(base)
    for name, member in vars(rule_class).items():
        where = f"{rule_class.__name__}.{name}"
        if name in hooks:
            _check_hook(where, name, member, hooks[name])
        elif isinstance(member, FunctionType) and not _has_a_caller(rule_class, name):
            _check_spelling(where, name, hooks)


def _heading(hook: str, parameters: list[str]) -> str:
    return f"def {hook}({', '.join(['self', *parameters])}):"


def _check_hook(where: str, name: str, member: object, wanted: list[str]) -> None:
    heading = _heading(name, wanted)
    if isinstance(member, staticmethod | classmethod):
        raise RuleError(f"{where} must be a plain method. Write `{heading}`")
    if not callable(member):
        raise RuleError(
            f"{where} is a hook, so it must be a method: `{heading}` "
            "To keep a value or a variable, choose another name."
        )
    if not isinstance(member, FunctionType):
        return
    signature = inspect.signature(member)
    given = list(signature.parameters)
    try:
        signature.bind("self", *wanted)
    except TypeError:
        raise RuleError(
            f"{where} takes ({', '.join(given)}), which does not fit the hook. Write `{heading}`"
        ) from None
    if any(word in wanted and word != due for word, due in zip(given[1:], wanted, strict=False)):
        raise RuleError(f"{where} has its parameters in the wrong order. Write `{heading}`")
    if inspect.iscoroutinefunction(member):
        raise RuleError(f"{where} would never run, because it is async. Write `{heading}`")
    if inspect.isgeneratorfunction(member) and name not in _MAY_YIELD:
        raise RuleError(f"{where} would never run, because it has a `yield`. Use `return`.")


def _check_spelling(where: str, name: str, hooks: dict[str, list[str]]) -> None:
    by_letters = {hook.replace("_", ""): hook for hook in hooks} | _MEANT
    close = nearest(name.replace("_", ""), by_letters, cutoff=0.85)
    helper = "If it is a method of your own, start its name with an underscore."
    if close is not None:
        hook = by_letters[close]
        raise RuleError(
            f"{where} is not a hook, so it would never be called. "
            f"Did you mean `{_heading(hook, hooks[hook])}` {helper}"
        )
    if name.startswith(_LOOKS_LIKE_A_HOOK):
        reactions = listed(hook for hook in hooks if hook.startswith("on_"))
        raise RuleError(
            f"{where} is not a hook, so it would never be called. The hooks that react are "
            f"{reactions}; on_event gets each named event, such as 'miss'. {helper}"
        )


def _has_a_caller(rule_class: type, name: str) -> bool:
    """Whether the method is private, overrides a parent's, or is used by another method."""
    if name.startswith("_") or any(hasattr(parent, name) for parent in rule_class.__bases__):
        return True
    return any(
        name in names_in(inspect.unwrap(member).__code__)
        for cls in rule_class.__mro__
        for other, member in vars(cls).items()
        if other != name and isinstance(member, FunctionType)
    )


def names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from names_in(constant)
