"""How two games differ, for a message that refuses to mix them, and when they count as one."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from itertools import zip_longest
from typing import Any, NamedTuple

from designlab.core.engine.rule import Rule
from designlab.core.errors import listed, quoted
from designlab.core.game import rule_identity
from designlab.core.game.game import Game

# A rule or a kind of piece: its name, and facts about it such as its arguments.
Part = tuple[str, Mapping[str, Any]]
# People's recorded games may pass a turn, or play on past a draw. To read one, its game is
# loosened: it gains the first of these rules, or loses the others.
_PASSING_RULE = "NullMoves"
DRAW_RULES = ("InsufficientMaterial", "QuietTurns", "Repetition")
# A record of a game on any other board names its own rules, and is never loosened.
_PGN_SQUARES = 64
_COMPARED = {
    "players": "players",
    "teams": "teams",
    "neutral": "neutral sides",
    "board": "boards or starting positions",
    "kinds": "kinds of piece",
    "notation": "notations",
}
_CLASS = "its class"


class Mismatch(NamedTuple):
    """A `fact` about a part, with its value in each of two games.

    With no fact, one game lacks the part, and has None for it.
    """

    name: str
    fact: str | None
    first: Any
    second: Any


def mismatches(
    first: Sequence[Part], second: Sequence[Part], key: Callable[[Any], object] = lambda fact: fact
) -> Iterator[Mismatch]:
    """Parts are paired by name. A fact that only one side has is passed over."""
    by_name: dict[str, tuple[list[Any], list[Any]]] = {}
    for side, parts in enumerate((first, second)):
        for name, facts in parts:
            by_name.setdefault(name, ([], []))[side].append(facts)
    for name, (ours, theirs) in by_name.items():
        for one, other in zip_longest(ours, theirs):
            if one is None or other is None:
                yield Mismatch(name, None, one, other)
                break
            for fact in one:
                if fact in other and key(one[fact]) != key(other[fact]):
                    yield Mismatch(name, fact, one[fact], other[fact])


def is_reordered(first: Sequence[Part], second: Sequence[Part]) -> bool:
    """The order decides which rule speaks first, and which game a seed gives."""
    ours, theirs = ([name for name, _ in parts] for parts in (first, second))
    return ours != theirs and sorted(ours) == sorted(theirs)


def unseen_difference(game: Game, other: Game) -> str:
    """For two games that print alike, a sentence on how they differ, with a space in front."""
    if repr(game) != repr(other):
        return ""
    said = [
        f"their {words} differ"
        for part, words in _COMPARED.items()
        if getattr(game, part) != getattr(other, part)
    ]
    ours, theirs = ([_as_part(rule) for rule in each.rules] for each in (game, other))
    found = list(mismatches(ours, theirs, rule_identity.value_text))
    if alone := [each.name for each in found if each.fact is None]:
        said.append(f"they differ in the rule {listed(alone)}")
    elif is_reordered(ours, theirs):
        said.append("their rules are in another order")
    else:
        firsts: dict[str, Mismatch] = {}
        said += [_in_words(each) for each in found if firsts.setdefault(each.name, each) is each]
    return f" They print alike, but {'; '.join(said)}." if said else ""


def usual_game(game: Game) -> Game:
    """The catalogue's game, if this is that game as it was loosened to read a recorded one."""
    origin = game._origin
    if origin is None or not game._edits or not origin.factory.__module__.startswith("designlab."):
        return game
    usual = _with_defaults(origin.factory)
    has_draws = {type(rule).__name__ for rule in usual.rules}.issuperset(DRAW_RULES)
    if not has_draws or len(usual.board.squares) != _PGN_SQUARES:
        return game
    held = [rule_identity.identity(r) for r in game.rules if type(r).__name__ != _PASSING_RULE]
    strict = [rule_identity.identity(rule) for rule in usual.rules]
    loose = [(made, text) for made, text in strict if made.__name__ not in DRAW_RULES]
    is_alike = all(getattr(game, part) == getattr(usual, part) for part in ("name", *_COMPARED))
    is_built_in = all(rule_identity.is_built_in(type(rule)) for rule in game.rules)
    return usual if is_alike and is_built_in and held in (strict, loose) else game


@cache
def _with_defaults(factory: Callable[..., Game]) -> Game:
    return factory()


def _as_part(rule: Rule) -> Part:
    # A class that was defined again prints as its old self did.
    arguments = rule_identity.arguments(rule)
    others = {k: v for k, v in rule_identity.attributes(rule).items() if k not in arguments}
    facts = {_CLASS: id(type(rule)), **arguments, **others}
    facts.pop(rule_identity.PASSED, None)
    return type(rule).__name__, facts


def _in_words(mismatch: Mismatch) -> str:
    name, fact, first, second = mismatch
    if fact == _CLASS:
        return (
            f"the class {name} was defined again, which makes it a new rule. If its code is the "
            "same, bring each older match up to date with match = match.rerun(game=game)"
        )
    return f"the rule {name} has {fact}={quoted(first)} against {fact}={quoted(second)}"
