"""One function's source, cut out of its cell or file, and compiled again by another Python.

Bytecode cannot travel: one version of Python loads another's without complaint, and runs nonsense.
"""

from __future__ import annotations
import __future__

import ast
import dis
import linecache
from collections.abc import Iterator
from functools import lru_cache
from inspect import CO_OPTIMIZED
from types import CodeType
from typing import NamedTuple

_Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
_LAZY_ANNOTATIONS = __future__.annotations.compiler_flag
# These depend on what else the file holds.
_INCIDENTAL = ("EXTENDED_ARG", "NOP", "PUSH_NULL")


class FunctionSource(NamedTuple):
    """text: from `def` or `lambda` on. owner: the class around it. free: its closure's names."""

    text: str
    file: str
    line: int
    column: int
    owner: str
    free: tuple[str, ...]
    flags: int

    def compiled(self) -> CodeType:
        # A `def` at the margin parses, however far its body is indented.
        tree = ast.parse(f"({self.text})" if self.text.startswith("lambda") else self.text)
        node = next(node for node in ast.walk(tree) if isinstance(node, _Function))
        ast.increment_lineno(node, self.line - 1)
        # Defaults travel as values.
        node.args.defaults, node.args.kw_defaults = [], [None] * len(node.args.kwonlyargs)
        # The outer function gives it a closure. The class gives `super()` and private names
        # their meaning, and with its underscores it hides no global.
        shell = ast.parse(f"def _({', '.join(self.free)}):\n class ___{self.owner}: pass")
        around = next(node for node in ast.walk(shell) if isinstance(node, ast.ClassDef))
        around.body = [
            ast.copy_location(ast.Expr(node), node) if isinstance(node, ast.Lambda) else node
        ]
        code = compile(shell, self.file, "exec", self.flags, dont_inherit=True)
        return next(_named(code, getattr(node, "name", "<lambda>"), depth=3))

    def lines(self) -> list[str]:
        return (" " * self.column + self.text).split("\n")


def source_of(code: CodeType, file: str) -> FunctionSource | None:
    """The text that compiles to this code, to be known as part of `file`. None if there is none."""
    text = "".join(linecache.getlines(code.co_filename))
    named = [
        (node, owner)
        for node, owner in _functions_in(text)
        if getattr(node, "name", "<lambda>") == code.co_name
    ]
    for node, owner in sorted(named, key=lambda each: abs(each[0].lineno - code.co_firstlineno)):
        source = FunctionSource(
            ast.get_source_segment(text, node) or "",
            *(file, node.lineno, node.col_offset, owner),
            *(code.co_freevars, code.co_flags & _LAZY_ANNOTATIONS),
        )
        if _meaning(source.compiled()) == _meaning(code):
            return source
    return None


def has_text(code: CodeType) -> bool:
    return bool(linecache.getlines(code.co_filename))


@lru_cache(maxsize=64)
def _functions_in(text: str) -> list[tuple[_Function, str]]:
    def under(parent: ast.AST, owner: str) -> Iterator[tuple[_Function, str]]:
        for node in ast.iter_child_nodes(parent):
            if isinstance(node, _Function):
                yield node, owner
            yield from under(node, node.name if isinstance(node, ast.ClassDef) else owner)

    try:
        return list(under(ast.parse(text), ""))
    except SyntaxError:
        return []


def _named(code: CodeType, name: str, depth: int) -> Iterator[CodeType]:
    """The code of that name which lies at least so deep."""
    if depth <= 0 and code.co_name == name:
        yield code
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _named(inner, name, depth - 1)


def _meaning(code: CodeType) -> list[object]:
    """What the code does, wherever it stands in its file."""
    meaning: list[object] = [code.co_varnames]
    for step in dis.get_instructions(code):
        if isinstance(step.argval, CodeType):
            meaning.append(_meaning(step.argval))
        # A class body holds its own full name.
        elif step.opname not in _INCIDENTAL and code.co_flags & CO_OPTIMIZED:
            value = None if step.opcode in dis.hasjrel else step.argval
            told = value if isinstance(value, frozenset) else repr(value)
            meaning.append((step.opname.replace("LOAD_METHOD", "LOAD_ATTR"), told))
    return meaning
