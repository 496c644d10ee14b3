"""What a game is made of, written down only to check a game that is handed in against it.

Nothing is ever built from these words. An argument that only one side has is passed over, so
that a later release may add one.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Set
from enum import Enum
from itertools import islice, zip_longest
from math import gcd
from numbers import Integral, Real
from typing import Any
from zlib import crc32

from designlab.board.gameboard import Gameboard
from designlab.board.moves.movement import Moves
from designlab.core.engine.equipment import Place
from designlab.core.engine.steps import Step
from designlab.core.errors import listed
from designlab.core.game import rule_identity
from designlab.core.game.game import Game
from designlab.core.game.game_differences import Part, is_reordered, mismatches
from designlab.files.json.plain_json import DEEPEST_VALUE, Fields

# A kind's art is left out, since a new drawing does not change the game.
_OF_A_KIND = ("letter", "value", "moves", "promotes_to", "royal")
_LONGEST = 200
# Room for every square of the largest board.
_LONGEST_TOLD = 800


def parts_of(
    game: Game, rules: Collection[str] | None = None, *, with_options: bool = False
) -> dict[str, Any]:
    """`rules` names the only ones to describe. A file records their options elsewhere."""
    board = game.board
    return {
        "players": list(game.players),
        **({"sides": sides} if (sides := _sides(game)) else {}),
        "board": board.summary(),
        **({"places": facts} if (facts := board.facts()) else {}),
        "start": board.start if isinstance(board, Gameboard) else "",
        "kinds": [
            _named(kind.name, {name: getattr(kind, name) for name in _OF_A_KIND})
            for kind in game.kinds
        ],
        **_card_parts(game),
        "rules": [
            _rule_part(game, index, with_options)
            for index, rule in enumerate(game.rules)
            if rules is None or type(rule).__name__ in rules
        ],
    }


def differences(saved: object, held: Mapping[str, Any], has_secrets: bool) -> Iterator[str]:
    """In words, each way in which the parts `held` are not those saved, if those were saved."""
    was, now = Fields(saved, "the game's parts"), Fields(held, "the game given")
    if was.get("players", list) is not None and was.each("players", str) != held["players"]:
        yield _told("the players were", listed(was.each("players", str)), listed(held["players"]))
    sides = [parts.get("sides", str) or "the players alone" for parts in (was, now)]
    if was.get("players", list) is not None and sides[0] != sides[1]:
        yield _told("the sides were", *sides)
    if (board := was.get("board", str)) not in (None, held["board"]):
        yield _told("the board was", board, held["board"])
    elif was.get("places", list) is not None:
        pairs = zip_longest(was.each("places", str), held.get("places", ()), fillvalue="")
        for old, new in islice((pair for pair in pairs if pair[0] != pair[1]), 1):
            yield _told(f"the board, {board}, was another, which had", repr(old), repr(new))
    if (start := was.get("start", str)) not in (None, held["start"]):
        # A diagram tells the kind of each hidden piece, and the Table shows this to any seat.
        told = _told("the starting position was", start or "empty", held["start"] or "empty")
        yield "the starting position was another" if has_secrets else told
    for part, noun in (("kinds", "kind"), ("rules", "rule"), ("cards", "card"), ("piles", "pile")):
        if was.get(part, list) is not None:
            yield from _among(noun, _entries(was, part), _entries(now, part))


def _card_parts(game: Game) -> dict[str, Any]:
    """A card's text and art are left out, since they do not change the game."""
    dealer = game.ruleset.dealer
    if dealer is None:
        return {}
    cards = [_named(c.name, {"copies": c.copies, **c.fields}) for c in dealer.deck.distinct]
    piles = [
        _named(
            pile.name,
            {"seen_by": pile.seen_by, "ordered": pile.ordered, "size": len(pile.cards)}
            | {"refill": getattr(pile.zones[0].refill, "name", None)},
        )
        for pile in dealer.piles
    ]
    return {"cards": cards, "piles": piles}


def _sides(game: Game) -> str:
    """The teams and the neutral side, if it has any."""
    teams = [f"{team} ({', '.join(members)})" for team, members in game.teams.items()]
    return ", ".join(teams + [f"{game.neutral} (neutral)"] * bool(game.neutral))


def _rule_part(game: Game, index: int, with_options: bool) -> dict[str, Any]:
    rule = game.rules[index]
    options = {own.argument for own in game._rule_options.values() if own.index == index}
    given = rule_identity.arguments(rule).items()
    part = _named(type(rule).__name__, {k: v for k, v in given if with_options or k not in options})
    return part if rule_identity.is_built_in(type(rule)) else part | {"rolls": _rolls(game, index)}


def _named(name: str, arguments: Mapping[str, object]) -> dict[str, Any]:
    written = {key: _shortened(_written(value)) for key, value in arguments.items()}
    return {"name": name, "arguments": written} if written else {"name": name}


def _rolls(game: Game, index: int) -> list[str]:
    """Those that the rule declares, also in its `prepare`."""
    members = rule_identity.members(game.ruleset.rules[index]).values()
    rolls = [step for step in members if isinstance(step, Step) and step.is_chance]
    return sorted({f"{roll.name} {_die(roll.options)}" for roll in rolls if roll.options})


def _die(weights: Mapping[Any, int]) -> str:
    """The same for the same odds, however the die was given."""
    common = gcd(*weights.values())
    odds = {outcome: weight // common for outcome, weight in weights.items()}
    is_plain = odds == dict.fromkeys(range(1, len(odds) + 1), 1)
    return f"d{len(odds)}" if is_plain else _shortened(_written(odds))


def _written(value: object, depth: int = 0) -> str:
    """The same text in every run of Python, which the repr of a set or a function is not."""
    if value is None or isinstance(value, bool | range | Moves | Enum):
        return repr(value)
    if isinstance(value, str | Place):
        return repr(value.name if isinstance(value, Place) else str(value))
    if isinstance(value, Real):
        return str(int(value)) if isinstance(value, Integral) else str(value).removesuffix(".0")
    if depth < DEEPEST_VALUE and isinstance(value, Mapping):
        pairs = (": ".join(_written(part, depth + 1) for part in pair) for pair in value.items())
        return "{" + ", ".join(sorted(pairs)) + "}"
    if depth < DEEPEST_VALUE and isinstance(value, list | tuple | Set):
        items = [_written(item, depth + 1) for item in value]
        return (
            f"{{{', '.join(sorted(items))}}}" if isinstance(value, Set) else f"[{', '.join(items)}]"
        )
    return "<code>"


def _shortened(text: str) -> str:
    if len(text) <= _LONGEST:
        return text
    return f"{text[:_LONGEST]}… (checksum {crc32(text.encode(errors='replace')):08x})"


def _entries(parts: Fields, part: str) -> list[Part]:
    each = (Fields(entry, f'an item of "{part}"') for entry in parts.each(part, dict))
    return [(entry.need("name", str), _facts(entry)) for entry in each]


def _facts(entry: Fields) -> dict[str, str]:
    """In words, by a key that the same fact has on the other side."""
    facts = {key: f"{key}={value}" for key, value in entry.mapping("arguments", str).items()}
    if entry.get("rolls", list) is not None:
        rolls = entry.each("rolls", str)
        facts["its rolls"] = f"the roll {' and '.join(rolls)}" if rolls else "an empty set of rolls"
    return facts


def _among(noun: str, saved: list[Part], held: list[Part]) -> Iterator[str]:
    for name, fact, old, new in mismatches(saved, held):
        if fact is not None:
            yield _told(f"the {noun} {name} had", old, new)
        else:
            which = "another" if name in dict(saved) and name in dict(held) else "the"
            yield f"it was played {'without' if old is None else 'with'} {which} {noun} {name[:80]}"
    if is_reordered(saved, held):
        yield f"the {noun}s were in the order {', '.join(name for name, _ in saved)}"


def _told(what: str, saved: str, held: str) -> str:
    return f"{what} {saved[:_LONGEST_TOLD]}, not {held}"
