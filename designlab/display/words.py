"""A view and a chance, in plain words."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from designlab.core.engine.outcome import Outcome
from designlab.core.play.state import CHANCE


def percent(chance: Fraction) -> str:
    """To one decimal place, but never rounded to impossible or to certain."""
    tenths = int(chance * 1000 + Fraction(1, 2))
    if chance in (0, 1):
        return f"{tenths // 10}%"
    if tenths in (0, 1000):
        return ">99.9%" if tenths else "<0.1%"
    return f"{tenths / 10:.1f}%"


def counter_name(counter: Mapping[str, Any]) -> str:
    label, player = str(counter["label"]), counter["player"]
    return label if player is None else f"{player}: {label}"


def status(view: Mapping[str, Any]) -> str:
    """Who acts next, or how the game ended."""
    if view["outcome"]:
        return str(Outcome(view["outcome"]["winner"], view["outcome"]["reason"]))
    return f"{view['player']} to roll" if view["actor"] == CHANCE else f"{view['actor']} to play"


def description(view: Mapping[str, Any]) -> str:
    """What a view's picture shows, for a reader who cannot see it."""
    if not view["board"]:
        return " ".join(f"{counter_name(c)} {c['value']}." for c in view["counters"])
    squares: dict[str, dict[str, list[str]]] = {}
    for piece in view["pieces"]:
        kinds = squares.setdefault(piece["owner"], {})
        kinds.setdefault(piece["kind"] or "hidden piece", []).append(piece["square"])
    sentences = [f"A board of {view['board']['width']} by {view['board']['height']} squares."]
    for owner, kinds in squares.items():
        groups = (f"{kind} {' '.join(at)}" for kind, at in kinds.items())
        sentences.append(f"{owner}: {', '.join(groups)}.")
    for mark in view["marks"]:
        value = "" if mark["value"] is None else f" {mark['value']}"
        sentences.append(f"{mark['square']}: {mark['label']}{value}.")
    return " ".join(sentences)
