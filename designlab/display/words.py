"""A game, a view and a chance, in plain words."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from designlab.core.errors import quoted
from designlab.core.game.game import Game
from designlab.core.play.state import CHANCE
from designlab.core.players.outcome import from_data
from designlab.core.players.sides import Sides
from designlab.display.piles import pile_name, pile_words

_View = Mapping[str, Any]


def percent(chance: Fraction) -> str:
    """To one decimal place, but never rounded to impossible or to certain."""
    tenths = int(chance * 1000 + Fraction(1, 2))
    if chance in (0, 1):
        return f"{tenths // 10}%"
    if tenths in (0, 1000):
        return ">99.9%" if tenths else "<0.1%"
    return f"{tenths / 10:.1f}%"


def short_fraction(chance: Fraction) -> str:
    """The chance as a fraction, or "" if that is too long to take in."""
    return str(chance) if len(str(chance)) <= len("123456/123456") else ""


def changed_settings(game: Game) -> str:
    return ", ".join(f"{name}={quoted(value)}" for name, value in game.changed_settings().items())


def counter_name(counter: Mapping[str, Any]) -> str:
    label, player = str(counter["label"]), counter["player"]
    return label if player is None else f"{player}: {label}"


def status(view: Mapping[str, Any]) -> str:
    """Who acts next, or how the game ended."""
    if view["outcome"]:
        outcome, players = from_data(view["outcome"]), tuple(view["players"])
        # Someone who loses alone is named, which takes knowing who played.
        return str(
            outcome
            if outcome.winner or outcome.scores or players[1:]
            else outcome.among(Sides(players))
        )
    if view["actor"] == CHANCE and view.get("draws"):
        return f"{view['player']} to draw"
    return f"{view['player']} to roll" if view["actor"] == CHANCE else f"{view['actor']} to play"


def description(view: Mapping[str, Any]) -> str:
    """What a view's picture shows, for a reader who cannot see it."""
    piles = [f"{pile_name(pile)}: {pile_words(pile)}." for pile in view.get("piles", ())]
    if not view["board"]:
        return " ".join([*(f"{counter_name(c)} {c['value']}." for c in view["counters"]), *piles])
    squares: dict[str, dict[str, list[str]]] = {}
    for piece in view["pieces"]:
        kinds = squares.setdefault(piece["owner"], {})
        kinds.setdefault(piece["kind"] or "hidden piece", []).append(piece["square"])
    noun = "places" if "places" in view["board"] else "squares"
    sentences = [f"A board of {' by '.join(map(str, view['board'].values()))} {noun}."]
    for owner, kinds in squares.items():
        groups = (f"{kind} {' '.join(at)}" for kind, at in kinds.items())
        sentences.append(f"{owner}: {', '.join(groups)}.")
    sentences += [f"{stack['square']}: {stack_words(stack)}." for stack in view.get("tokens", ())]
    sentences += [f"{mark['square']}: {_mark_words(mark)}." for mark in view["marks"]]
    return " ".join(sentences + piles)


def differing_squares(one: _View, other: _View) -> dict[str, tuple[str, str]]:
    """What each view has on the squares where they disagree."""
    first, second = _contents(one), _contents(other)
    return {
        square: (first.get(square, "empty"), second.get(square, "empty"))
        for square in sorted(first.keys() | second.keys())
        if first.get(square) != second.get(square)
    }


def differences(one: _View, other: _View) -> dict[str, tuple[str, str]]:
    """The squares, counters and piles that differ, and the state of play if that does."""
    first, second = (
        {counter_name(counter): str(counter["value"]) for counter in view["counters"]}
        | {pile_name(pile): pile_words(pile) for pile in view.get("piles", ())}
        | {"Play": f"{status(view)}, turn {view['turn']}"}
        for view in (one, other)
    )
    rest = {name: (first.get(name, "–"), second.get(name, "–")) for name in first | second}
    return differing_squares(one, other) | {k: v for k, v in rest.items() if v[0] != v[1]}


def stack_words(stack: _View) -> str:
    """'Red 3 armies'."""
    return f"{stack['owner']} {stack['label']}"


def _mark_words(mark: _View) -> str:
    return f"{mark['label']}" if mark["value"] is None else f"{mark['label']} {mark['value']}"


def _contents(view: _View) -> dict[str, str]:
    words: dict[str, list[str]] = {}
    for piece in view["pieces"]:
        words[piece["square"]] = [f"{piece['owner']} {piece['kind'] or 'hidden piece'}"]
    for stack in view.get("tokens", ()):
        words.setdefault(stack["square"], []).append(stack_words(stack))
    for mark in view["marks"]:
        words.setdefault(mark["square"], []).append(_mark_words(mark))
    return {square: ", ".join(each) for square, each in words.items()}
