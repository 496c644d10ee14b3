"""JSON that is laid out for people, and read with a check on every field."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import accumulate
from math import isfinite
from numbers import Integral, Real
from typing import Any, TypeVar

from designlab.core.errors import quoted
from designlab.core.names import capitalised
from designlab.disk import BadFile

DEEPEST_NESTING = 32
_WIDTH = 100
# A rule may list a range, so a few bytes must not stand for a vast one.
_LONGEST_RANGE = 10_000
# A dict in an option takes three levels of JSON, and a report puts seven round it.
DEEPEST_VALUE = 6
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_KINDS: dict[type, str] = {
    str: "text",
    int: "a whole number",
    float: "a number",
    bool: "true or false",
    list: "a list",
    dict: "an object",
}
_Kind = TypeVar("_Kind")


class Fields:
    """One JSON object. Names are read whatever their case, and null counts as left out."""

    def __init__(self, data: object, where: str) -> None:
        self.where = where
        self.data = {k.strip().lower(): v for k, v in checked(data, dict, where).items()}

    def get(self, name: str, kind: type[_Kind]) -> _Kind | None:
        value = self.data.get(name)
        return None if value is None else checked(value, kind, f'"{name}" in {self.where}')

    def need(self, name: str, kind: type[_Kind]) -> _Kind:
        value = self.get(name, kind)
        if value is None:
            raise BadFile(f'"{name}" is missing from {self.where}. It takes {_KINDS[kind]}.')
        return value

    def each(self, name: str, kind: type[_Kind]) -> list[_Kind]:
        where = f'an item of "{name}" in {self.where}'
        return [checked(item, kind, where) for item in self.get(name, list) or ()]

    def mapping(self, name: str, kind: type[_Kind]) -> dict[str, _Kind]:
        where = f'a value of "{name}" in {self.where}'
        return {k: checked(v, kind, where) for k, v in (self.get(name, dict) or {}).items()}


def checked(value: Any, kind: type[_Kind], where: str) -> _Kind:
    if type(value) in (int, float) and kind in (int, float):
        if not abs(value) < 2**63:
            raise BadFile(f"{quoted(value)} is out of range for {where}.")
        value = kind(value) if kind is float or value == int(value) else value  # type: ignore[call-arg]
    if kind is not object and type(value) is not kind:
        raise BadFile(f"{capitalised(where)} must be {_KINDS[kind]}, not {quoted(value)}.")
    return value  # type: ignore[no-any-return]


def parsed(text: str, name: str) -> Any:
    brackets = re.sub(r"[^\[\]{}]+", "", _STRING.sub("", text))
    if any(d > DEEPEST_NESTING for d in accumulate(1 if b in "[{" else -1 for b in brackets)):
        raise BadFile(f"{name} nests over {DEEPEST_NESTING} deep, as no saved file does.")
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        cut = " It seems to be cut short." if error.pos >= len(text.rstrip()) else ""
        raise BadFile(
            f"{name} is not valid JSON at line {error.lineno}, column {error.colno}: "
            f"{error.msg.lower().removesuffix(' at')}.{cut}"
        ) from None
    except ValueError:
        raise BadFile(f"{name} holds a number with thousands of digits.") from None


def laid_out(data: Mapping[str, Any]) -> str:
    """JSON with each short list or object on one line, and long lists of words filled."""
    # A reader drops byte order marks, but not their escapes.
    return _block(data, "").replace("\ufeff", "\\ufeff") + "\n"


def _flat(data: object) -> str:
    return json.dumps(data, ensure_ascii=False, allow_nan=False)


def _block(data: Any, indent: str) -> str:
    flat, inner = _flat(data), indent + "  "
    if not isinstance(data, dict | list) or (indent and len(indent) + len(flat) <= _WIDTH - 16):
        return flat
    if isinstance(data, dict):
        lines = [f"{_flat(name)}: {_block(value, inner)}" for name, value in data.items()]
        return "{\n" + inner + f",\n{inner}".join(lines) + f"\n{indent}}}"
    return "[\n" + inner + f",\n{inner}".join(_filled(data, inner)) + f"\n{indent}]"


def _filled(items: list[Any], indent: str) -> Iterator[str]:
    line = ""
    for item in items:
        # A list in a list is a row of a table, however long.
        text = _block(item, indent) if isinstance(item, dict) else _flat(item)
        is_word = not isinstance(item, dict | list)
        if line and (not is_word or len(indent) + len(line) + len(text) + 3 > _WIDTH):
            yield line
            line = ""
        if is_word:
            line = f"{line}, {text}" if line else text
        else:
            yield text
    if line:
        yield line


def encoded(value: object, depth: int = 0) -> Any:
    """An option's value as JSON that `decoded` reads back. Raises TypeError if it is not data."""
    if value is None or isinstance(value, bool | str):
        return value
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Fraction):
        return {"fraction": [value.numerator, value.denominator]}
    if isinstance(value, Real):
        return float(value) if isfinite(value) else {"float": repr(float(value))}
    if isinstance(value, range) and _is_short(value):
        return {"range": [value.start, value.stop, value.step]}
    if isinstance(value, Mapping) and depth < DEEPEST_VALUE:
        return {"pairs": [[encoded(part, depth + 1) for part in pair] for pair in value.items()]}
    if isinstance(value, list | tuple) and depth < DEEPEST_VALUE:
        items = [encoded(item, depth + 1) for item in value]
        return items if isinstance(value, list) else {"tuple": items}
    raise TypeError(f"{quoted(value)} is not data")


def decoded(value: Any) -> Any:
    match value:
        case list():
            return [decoded(item) for item in value]
        case {"tuple": list(items)}:
            return tuple(decoded(items))
        case {"fraction": [int(top), int(bottom)]} if bottom:
            return Fraction(top, bottom)
        case {"float": "nan" | "inf" | "-inf" as name}:
            return float(name)
        case {"range": [int(a), int(b), int(by)]} if by and _is_short(range(a, b, by)):
            return range(a, b, by)
        case {"pairs": list(pairs)}:
            try:
                return dict(decoded(pairs))
            except (TypeError, ValueError):
                pass
    if isinstance(value, dict):
        raise BadFile(f"{quoted(value)} is not a value that an option can have.")
    return value


def _is_short(numbers: range) -> bool:
    # len() overflows on a vast range.
    return not numbers[_LONGEST_RANGE:]
