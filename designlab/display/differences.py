"""How two positions differ, as one viewer sees them."""

from collections.abc import Mapping
from typing import Any

from designlab.display.words import counter_name, status

_View = Mapping[str, Any]


def differing_squares(one: _View, other: _View) -> dict[str, tuple[str, str]]:
    """What each view has on the squares where they disagree."""
    first, second = _contents(one), _contents(other)
    return {
        square: (first.get(square, "empty"), second.get(square, "empty"))
        for square in sorted(first.keys() | second.keys())
        if first.get(square) != second.get(square)
    }


def differences(one: _View, other: _View) -> dict[str, tuple[str, str]]:
    """The squares and counters that differ, and the state of play if that does."""
    first, second = (
        {counter_name(counter): str(counter["value"]) for counter in view["counters"]}
        | {"Play": f"{status(view)}, turn {view['turn']}"}
        for view in (one, other)
    )
    rest = {name: (first.get(name, "–"), second.get(name, "–")) for name in first | second}
    return differing_squares(one, other) | {k: v for k, v in rest.items() if v[0] != v[1]}


def _contents(view: _View) -> dict[str, str]:
    words: dict[str, list[str]] = {}
    for piece in view["pieces"]:
        words[piece["square"]] = [f"{piece['owner']} {piece['kind'] or 'hidden piece'}"]
    for mark in view["marks"]:
        value = "" if mark["value"] is None else f" {mark['value']}"
        words.setdefault(mark["square"], []).append(f"{mark['label']}{value}")
    return {square: ", ".join(each) for square, each in words.items()}
