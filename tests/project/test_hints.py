"""A hint to the C compiler that finds nothing to change stops the build."""

import runpy

import pytest

C_PARTS = {
    "module bodies": "char CPyDef_a_____top_level__(void) {\n}\n",
    "bounds checks": "    cpy_r_r1 = (uint64_t)i < (uint64_t)n;\n    if (cpy_r_r1) goto CPyL1;\n",
    "fixed fields": "static PyTypeObject CPyType_equipment___Piece_template_ = {\n    HEAD\n};\n",
    "copies of actions": "static PyTypeObject CPyType_actions____Copy_template_ = {\n    TOP\n};\n",
    "setters of actions": '{"target",\n     (getter)actions___Action_get_target,\n',
    "runtime": '#include "__native_internal__engine.h"\n',
    "pairs of arguments": '    parser = {"OO:f", kwlist, 0};\n    PyObject *a;\n    PyObject *b;\n'
    "    if (!CPyArg_ParseStackAndKeywordsSimple(args, nargs, kwnames, &parser, &a, &b)) {\n",
    "short functions": "int64_t CPyDef_a___f(void) {\n}\n",
}


@pytest.mark.parametrize("missing", C_PARTS)
def test_a_pattern_that_misses_is_named(checkout, missing):
    with_hints = runpy.run_path(str(checkout / "build_support" / "hints.py"))["with_hints"]
    hinted = with_hints("".join(C_PARTS.values()))
    assert all(hint in hinted for hint in ("RUNS_ONCE char", "likely(cpy_r_r1)", "inline int64_t"))
    assert "HEAD\n    .tp_members = Piece_members," in hinted
    with pytest.raises(LookupError, match=missing):
        with_hints("".join(text for name, text in C_PARTS.items() if name != missing))
