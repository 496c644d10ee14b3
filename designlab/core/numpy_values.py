"""NumPy's numbers, flags and words as Python's own, which text, JSON and compiled code take."""

import sys
from operator import is_
from typing import Any


def native(value: Any, depth: int = 4) -> Any:
    """The value with no NumPy scalar in it, down through plain lists, tuples and dicts.

    One that has none is given back as it is. So is an array, which a rule may want as one.
    """
    # NumPy is slow to import, and until it is imported nobody has a value of its types.
    scalar = getattr(sys.modules.get("numpy"), "generic", None)
    if scalar is None:
        return value
    if isinstance(value, scalar):
        return value.item()
    if depth and type(value) in (list, tuple):
        items = [native(item, depth - 1) for item in value]
        return value if all(map(is_, items, value)) else type(value)(items)
    if depth and type(value) is dict:
        keys, values = list(value), list(value.values())
        plain = native(keys, depth), native(values, depth)
        if plain[0] is not keys or plain[1] is not values:
            return dict(zip(*plain, strict=True))
    return value
