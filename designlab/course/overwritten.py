"""Built-in names that a notebook has given to something else, as `sum = 12` does, and `^`."""

import builtins
from collections.abc import Iterator
from dis import get_instructions
from traceback import walk_tb
from types import CodeType, FunctionType

from designlab.core.errors import listed


def overwritten(answer: object, error: BaseException) -> list[str]:
    """Those that the failing code uses, and that could be why it fails."""
    used = [(answer.__code__, answer.__globals__)] if isinstance(answer, FunctionType) else []
    own = ["__main__", *(names.get("__name__") for _, names in used)]
    for cause in _causes(error):
        used += [(frame.f_code, frame.f_globals) for frame, _ in walk_tb(cause.__traceback__)]
    found = set()
    # A runaway recursion has the same code in a thousand frames.
    for code, names in dict(used).items():
        module = names.get("__name__")
        if module not in own or str(module).startswith("designlab."):
            continue
        for name in _globals_read(code) & names.keys() & vars(builtins).keys():
            value = names[name]
            # An import, such as math's pow, is meant. So is `max = 6`, until it is called.
            is_redefined = isinstance(value, FunctionType) and value.__globals__ is names
            if is_redefined or (not callable(value) and is_type_error(error)):
                found.add(name)
    return sorted(name for name in found if not name.startswith("_"))


def uses_caret(answer: object) -> bool:
    """Whether a function has `^` in it, which a student nearly always means as a power."""
    code = answer.__code__ if isinstance(answer, FunctionType) else None
    return code is not None and any(
        each.opname == "BINARY_OP" and each.argrepr in ("^", "^=")
        for each in get_instructions(code)
    )


def is_type_error(error: BaseException) -> bool:
    return any(isinstance(cause, TypeError) for cause in _causes(error))


def advice_on(names: list[str]) -> str:
    return (
        f"Your notebook has overwritten Python's own {listed(f'`{name}`' for name in names)}. "
        f"Run `del {', '.join(names)}` in a new cell, then run this one again. "
        "Use another name in the cell that overwrote it."
    )


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    seen = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__


def _globals_read(code: CodeType) -> set[str]:
    names = {each.argval for each in get_instructions(code) if each.opname == "LOAD_GLOBAL"}
    return names.union(*(_globals_read(c) for c in code.co_consts if isinstance(c, CodeType)))
