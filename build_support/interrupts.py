"""Keeps an interrupt from killing the process, and with it a notebook's kernel.

Python runs signal handlers while it multiplies long integers. mypyc takes any error from there for
a lack of memory, and aborts. So the error is put off until Python code next runs.
"""

_INTEGERS = "#include <int_ops.c>\n"
_PATIENT = f"""\
#include <Python.h>
static int raise_put_off(void *error) {{
    PyErr_SetObject((PyObject *)Py_TYPE((PyObject *)error), (PyObject *)error);
    Py_DECREF((PyObject *)error);
    return -1;
}}
static PyObject *multiply_patiently(PyObject *left, PyObject *right) {{
    PyObject *product, *type, *error, *trace;
    while (!(product = PyNumber_Multiply(left, right))) {{
        if (PyErr_ExceptionMatches(PyExc_MemoryError)) break;
        PyErr_Fetch(&type, &error, &trace);
        PyErr_NormalizeException(&type, &error, &trace);
        Py_XDECREF(type);
        Py_XDECREF(trace);
        if (Py_AddPendingCall(raise_put_off, error) < 0) break;
    }}
    return product;
}}
#define PyNumber_Multiply multiply_patiently
{_INTEGERS}#undef PyNumber_Multiply
"""


def surviving_interrupts(source: str) -> str:
    if source.count(_INTEGERS) != 1:
        raise LookupError("Found no int_ops.c in mypyc's C. Update build_support/interrupts.py.")
    return source.replace(_INTEGERS, _PATIENT)
