"""Tells the C compiler which of mypyc's code is hot. No hint changes what the code does.

A hint stays only if it gains 5%. To measure one, compile the same C with and without it, and run
the two builds in turn. The figures are the extra CPU time without it: the best of seven runs, with
GCC 12 and Python 3.11 unless they say otherwise.
"""

import re
from collections.abc import Callable

# mypyc's error handling makes a one-line accessor look too long to inline, unless asked.
# Perft 8%, greedy Bomb Drop 5%.
LONGEST_INLINED = 260
_FUNCTION = re.compile(r"^(?:char|int64_t|double|PyObject \*) ?CPyDef_.*\{\n(?:.*\n)*?\}\n", re.M)

# An index is nearly always in range. Random and greedy Bomb Drop 6%.
_BOUNDS_CHECK = re.compile(r"((cpy_r_r\d+) = \(uint64_t\)\S+ < \(uint64_t\)\S+;\n    if \()\2\)")

# A module's body is long and runs once, so it is not optimised. This one saves the compiler's
# time: 5 s of about 80 s, in one run.
_MODULE_BODY = re.compile(r"^char CPyDef\w*___top_level__\(void\) \{$", re.M)
_RUNS_ONCE = """\
#if defined(__GNUC__) && !defined(__clang__)
#define RUNS_ONCE __attribute__((cold, optimize("O0")))
#else
#define RUNS_ONCE
#endif
"""

# Python 3.12 and 3.13 write half of a reference count to raise it, and read all of it to lower it.
# The processor then stalls until the write is through. This raises it as 32-bit Pythons do.
# Without it, the perft benchmark on Python 3.13 runs at about 60% of its speed.
_WHOLE_COUNTS = """\
#include <Python.h>
#if PY_MAJOR_VERSION == 3 && (PY_MINOR_VERSION == 12 || PY_MINOR_VERSION == 13) \\
    && !defined(Py_GIL_DISABLED) && !defined(Py_REF_DEBUG) && !defined(Py_STATS)
static inline Py_ALWAYS_INLINE void raise_whole_count(PyObject *op) {
    if (!_Py_IsImmortal(op)) op->ob_refcnt++;
}
#ifndef Py_INCREF
#error "Py_INCREF is no longer a macro. Update build_support/hints.py."
#endif
#undef Py_INCREF
#define Py_INCREF(op) raise_whole_count((PyObject *)(op))
#endif
"""

# With more than two kinds of place, mypyc asks CPython whether each square is a Place.
_CHECKS_IN_LINE = """\
static inline int is_instance(PyObject *op, PyTypeObject *type) {
    PyTypeObject *own = Py_TYPE(op);
    if (own == type || own->tp_base == type) return 1;
    return (own->tp_base && own->tp_base->tp_base == type) || PyType_IsSubtype(own, type);
}
#undef PyObject_TypeCheck
#define PyObject_TypeCheck(op, type) is_instance((PyObject *)(op), (type))
"""

# Python reads a member of a C struct without a call, which it cannot do for mypyc's getters.
# This hint and the last were measured together: about 7% on rules written in a notebook.
_FIXED_FIELDS = {
    "Piece": ("kind", "owner", "square"),
    "Place": ("name",),
    "Action": ("name", "piece", "origin", "target", "value", "card"),
}
_FIXED_TYPE = re.compile(
    r"^static PyTypeObject CPyType_(equipment|actions)___(Piece|Place|Action)_template_ = "
    r"\{\n.*\n",
    re.M,
)
# An action's maker may write those. `guard` sends that to mypyc's setter, which checks the type.
_ACTION_SETTER = re.compile(
    rf'\{{"({"|".join(_FIXED_FIELDS["Action"])})"(,\s+\(getter\)actions___Action_get_)'
)

# mypyc calls a function to index a list, to append to one and to read two arguments. These hints
# were not measured alone: those functions took 3.5% in profiles of Connect Four.
_RUNTIME_END = re.compile(r'^#include "__native_internal\w*\.h"\n', re.M)
_LISTS_IN_LINE = """\
#ifndef Py_GIL_DISABLED
static inline PyObject *list_item(PyObject *list, int64_t index) {
    if (unlikely((uint64_t)index >= (uint64_t)PyList_GET_SIZE(list)))
        return CPyList_GetItemInt64(list, index);
    PyObject *item = PyList_GET_ITEM(list, index);
    Py_INCREF(item);
    return item;
}
static inline int list_append(PyObject *list, PyObject *item) {
    Py_ssize_t size = PyList_GET_SIZE(list);
    if (size >= ((PyListObject *)list)->allocated) return PyList_Append(list, item);
    Py_INCREF(item);
    ((PyListObject *)list)->ob_item[size] = item;
    Py_SET_SIZE(list, size + 1);
    return 0;
}
#define CPyList_GetItemInt64 list_item
#define PyList_Append list_append
#endif
"""
_TWO_ARGUMENTS = re.compile(
    r'(parser = \{"OO[|:].*\n(?:    PyObject \*.*\n)+)'
    r"    if \((!CPyArg_ParseStackAndKeywordsSimple\(args, nargs, kwnames, &parser, "
    r"&(\w+), &(\w+))"
)
_TAKEN_AS_GIVEN = (
    r"\1    if (nargs == 2 && kwnames == NULL) {\n        \3 = args[0];\n        \4 = args[1];\n"
    r"    } else if (\2"
)

# A state hands out a copy of each legal action, and they are all freed a turn later. This keeps
# their memory for the next ones, as CPython does for tuples. Play step by step 10%.
_COPY_TYPE = re.compile(r"^static PyTypeObject CPyType_actions____Copy_template_ = \{\n.*\n", re.M)
_SPARE_COPIES = """\
#if defined(Py_GIL_DISABLED) || defined(Py_REF_DEBUG)
#define new_copy PyType_GenericAlloc
#define free_copy PyObject_GC_Del
#else
static PyObject *spare_copies[256];
static int spare_count;
static PyObject *new_copy(PyTypeObject *type, Py_ssize_t items) {
    if (spare_count == 0) return PyType_GenericAlloc(type, items);
    PyObject *op = spare_copies[--spare_count];
    Py_SET_REFCNT(op, 1);
    PyObject_GC_Track(op);
    return op;
}
static void free_copy(void *op) {
    if (spare_count == 256) PyObject_GC_Del(op);
    else spare_copies[spare_count++] = op;
}
#endif
"""


def with_hints(source: str) -> str:
    """The same C with every hint. Raises LookupError if one finds nothing to change."""
    patches: dict[str, Callable[[str], str]] = {
        "module bodies": lambda c: _MODULE_BODY.sub(r"RUNS_ONCE \g<0>", c),
        "bounds checks": lambda c: _BOUNDS_CHECK.sub(r"\1likely(\2))", c),
        "short functions": lambda c: _FUNCTION.sub(_inlined_if_short, c),
        "fixed fields": lambda c: _FIXED_TYPE.sub(_with_members, c),
        "setters of actions": lambda c: _ACTION_SETTER.sub(r'{"_write_\1"\2', c),
        "runtime": lambda c: _RUNTIME_END.sub(lambda end: end[0] + _LISTS_IN_LINE, c),
        "pairs of arguments": lambda c: _TWO_ARGUMENTS.sub(_TAKEN_AS_GIVEN, c),
        "copies of actions": lambda c: _COPY_TYPE.sub(_with_spares, c),
    }
    for target, patch in patches.items():
        patched = patch(source)
        if patched == source:
            raise LookupError(f"Found no {target} in mypyc's C. Update build_support/hints.py.")
        source = patched
    return _RUNS_ONCE + _WHOLE_COUNTS + _CHECKS_IN_LINE + source


def _with_members(head: re.Match[str]) -> str:
    module, name = head.groups()
    struct = f"designlab___core___engine___{module}___{name}Object"
    rows = "".join(
        f'{{"{field}", T_OBJECT_EX, offsetof({struct}, _{field}), READONLY}}, '
        for field in _FIXED_FIELDS[name]
    )
    table = f"static PyMemberDef {name}_members[] = {{{rows}{{NULL}}}};\n"
    return f"#include <structmember.h>\n{table}{head[0]}    .tp_members = {name}_members,\n"


def _with_spares(head: re.Match[str]) -> str:
    return f"{_SPARE_COPIES}{head[0]}    .tp_alloc = new_copy,\n    .tp_free = free_copy,\n"


def _inlined_if_short(function: re.Match[str]) -> str:
    text = function[0]
    return f"inline {text}" if text.count("\n") < LONGEST_INLINED else text
