"""A game as data: its name in the catalogue, its options, and what was added or taken away.

A name in a file is only ever looked up in the tables here. A designer's own code is named, so
that an error can say what is missing, and has to be handed in as `game=`.

"catalogue", "options" and "cards" rebuild it, "edits" adds or drops built-in rules, and "needs"
names the code that it lacks. "parts" holds what is not the catalogue's (see `game_parts`).
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from inspect import isfunction
from itertools import islice
from typing import Any

from designlab import games, rules
from designlab.core.errors import BadOption, DesignLabError, hint, listed, quoted
from designlab.core.game import rule_identity
from designlab.core.game.game import Game
from designlab.core.game.game_differences import Part, mismatches
from designlab.disk import BadFile
from designlab.files.json.game_parts import differences, parts_of
from designlab.files.json.plain_json import Fields, decoded, encoded

_CATALOGUE = {name: getattr(games, name) for name in games.__all__}
# The built-in rules that a file may add by itself: those that check all of their arguments.
_ADDABLE = {
    name: rule
    for name in rules.__all__
    if isinstance(rule := getattr(rules, name), type)
    and (rule in (rules.Bomb, rules.Clock) or not rule_identity.parameters(rule))
}
_OPTION_NEEDED = "its option {}"
_MOST_DIFFERENCES = 8


def game_record(game: Game, *, keep_secrets: bool = False) -> dict[str, Any]:
    """It has every option, so that a later change of a default cannot change a saved game.

    keep_secrets: leave out the board's diagram, which would tell the kinds of hidden pieces.
    """
    factory = None if game._origin is None else game._origin.factory
    catalogue = next((name for name, made in _CATALOGUE.items() if made is factory), None)
    settings = {k: v for k, v in game.settings.items() if k not in game._card_settings}
    options = _data_among(settings)
    needs = [_OPTION_NEEDED.format(name) for name in settings if name not in options]
    edits: list[dict[str, Any]] = []
    for method, given, parts in game._edits if catalogue else ():
        needs += [f"its own {part}" for part in parts]
        for rule in given:
            if isinstance(rule, str):
                edits.append({"without": rule})
            elif (arguments := _rebuilding(rule)) is None:
                needs.append(repr(rule)[:200])
            else:
                verb = "with" if method == "with_rules" else "replace"
                edits.append({verb: type(rule).__name__, "arguments": arguments})
    if catalogue is None:
        needs += [repr(rule)[:200] for rule in game.rules] or ["its own definition"]
    record: dict[str, Any] = {"name": game.name, "catalogue": catalogue, "options": options}
    record["cards"] = dict(game._card_settings)
    record |= {"edits": edits, "needs": needs, "house_rules": _house_rules(game)}
    if needs:
        record["parts"] = _own_parts(game) if catalogue else parts_of(game)
        if keep_secrets and game.ruleset.has_secrets():
            record["parts"].pop("start", None)
    return {name: value for name, value in record.items() if value}


def game_from(record: object, given: object, call: str) -> Game:
    """The recorded game. A `given` one supplies the rules, and the record sets the options."""
    fields = Fields(record, "the game")
    if given is not None:
        return _matched(fields, checked_game(given))
    name, catalogue = fields.need("name", str), fields.get("catalogue", str)
    if (needs := fields.each("needs", str)) or catalogue is None:
        example = f"dl.games.{catalogue}().with_rules(...)" if catalogue in _CATALOGUE else "..."
        raise BadFile(
            f"This game of {name[:80]} needs {listed(need[:200] for need in needs)}, and a file "
            f"never holds code. Make the game again, then use {call}(path, game={example})."
        )
    if (factory := _CATALOGUE.get(catalogue.strip().lower())) is None:
        raise BadFile(
            f"The catalogue has no game {quoted(catalogue)}. {hint(catalogue, _CATALOGUE)} "
            "If the file is from a later release, upgrade designlab."
        )
    return _rebuilt(factory, fields)


def _rebuilt(factory: Callable[..., Game], fields: Fields) -> Game:
    try:
        game = _made(factory, _arguments(fields, "options"))
        edits = fields.each("edits", dict)
        if len(edits) > 4 * len(_ADDABLE) + 20:
            raise BadFile(
                f"The game's rules were added, dropped or replaced {len(edits):,} times, which is "
                "more than a file may have. Make it again from dl.games, in fewer steps."
            )
        for edit in edits:
            game = _edited(game, Fields(edit, "an edit of the game"))
        game = game._with_cards(fields.mapping("cards", object))
        game.start()
    except DesignLabError:
        raise
    except (TypeError, ValueError, OverflowError) as error:
        raise BadFile(f"The game's options cannot be used: {error}.") from None
    return game


def needs_code(record: object) -> bool:
    return bool(Fields(record, "the game").each("needs", str))


def checked_game(given: object) -> Game:
    if isfunction(given):
        raise DesignLabError(f"game= takes a Game, not a function. Call it: {given.__name__}().")
    if not isinstance(given, Game):
        raise DesignLabError(
            f"game= takes a Game, such as dl.games.chess().with_rules(...), not {quoted(given)}."
        )
    return given


def _made(factory: Callable[..., Game], options: dict[str, Any]) -> Game:
    try:
        return factory(**options)
    except BadOption:
        return factory(**{name: _tidied(value) for name, value in options.items()})


def _tidied(value: object) -> object:
    """As it was before someone retyped it, or another program rewrote 2 as 2.0."""
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value.strip().lower() if isinstance(value, str) else value


def _matched(fields: Fields, game: Game) -> Game:
    name, wanted = fields.need("name", str), fields.each("house_rules", str)
    if name != game.name:
        raise BadFile(f"This is a game of {name[:80]}, but the game given is {game.name}.")
    held = _house_rules(game)
    if missing := [rule[:80] for rule in wanted if rule not in held]:
        raise BadFile(f"This game was played with {listed(missing)}, which the game given lacks.")
    if extra := [rule for rule in held if rule not in wanted]:
        raise BadFile(
            f"This game was played without {listed(extra)}. Open it under its own rules, "
            "then try the others with match.rerun(game=...)."
        )
    if other := _edited_otherwise(fields, game):
        raise BadFile(
            f"This game and the game given differ in the rule {listed(other)}. Open it under its "
            "own rules, then try the others with match.rerun(game=...)."
        )
    saved, current = fields.mapping("options", object), _data_among(game.settings)
    needs = fields.each("needs", str)
    if unset := [name for name in current if _OPTION_NEEDED.format(name) in needs]:
        raise BadFile(
            f"This game was played with a value of {listed(unset)} that a file cannot hold. "
            "Set that in the game given, as it was."
        )
    changes = {k: decoded(v) for k, v in saved.items() if k not in current or current[k] != v}
    others = {name: changes.pop(name) for name in list(changes) if name not in game.options}
    game = game.replace(**changes)
    _check_fixed(game, others)
    numbers = fields.mapping("cards", object).items()
    # The number of a card that the game lacks is left for the comparison of their cards to tell.
    game = game._with_cards({k: v for k, v in numbers if k in game._card_options})
    if found := list(islice(_differences(fields, game), _MOST_DIFFERENCES)):
        raise BadFile(
            f"The game given is not the {game.name} that was saved: {'; '.join(found)}. Make the "
            "game as it was, and open the file with that one, as game= or on a Table of it."
        )
    return game


def _check_fixed(game: Game, saved: Mapping[str, Any]) -> None:
    """Options that the game lacks may be arguments that its function now gives to its rules."""
    fixed = game._fixed_options() if saved else {}
    if unknown := [name[:80] for name in saved if name not in fixed]:
        raise BadFile(
            f"This game has the option {listed(unknown)}, which the game given lacks. Make the "
            "game as it was, with the same function and rules, and open the file with that one."
        )
    for name, value in saved.items():
        own = fixed[name]
        if rule_identity.value_text(value) != rule_identity.value_text(own.value):
            raise BadFile(
                f"This game was played with {name}={quoted(value)}, but the function that made "
                f"the game given sets {type(game.rules[own.index]).__name__}'s {own.argument} to "
                f"{quoted(own.value)}. Set the saved value there, or make {name} one of that "
                "function's options."
            )


def _own_parts(game: Game) -> dict[str, Any]:
    """Those that are not the catalogue's, which a later release may put together otherwise."""
    own = {"rules", "piles", "cards"}.union(*(parts for _, _, parts in game._edits))
    own |= {"players", "sides"} if own & {"players", "teams", "neutral"} else set()
    own |= {"start", "places"} if "board" in own else set()
    return {k: v for k, v in parts_of(game, _house_rules(game)).items() if k in own}


def _differences(fields: Fields, game: Game) -> Iterator[str]:
    """How the game's board, kinds, players and rules differ from those that were saved."""
    saved, has_secrets = fields.mapping("parts", object), game.ruleset.has_secrets()
    factory = _CATALOGUE.get((fields.get("catalogue", str) or "").strip().lower())
    if factory is None:
        yield from differences(saved, parts_of(game, with_options=True), has_secrets)
        return
    added = _house_rules(game)
    yield from differences(saved, parts_of(game, added, with_options=True), has_secrets)
    if game._origin is None or game._origin.factory is not factory:
        usual = _rebuilt(factory, fields)
        others = {type(rule).__name__ for rule in (*usual.rules, *game.rules)}.difference(added)
    elif any(parts for _, _, parts in game._edits):
        usual, others = factory(**game._origin.settings), set()
    else:
        return
    own = {*saved, "start", "places"} if "board" in saved else {*saved}
    rest = {k: v for k, v in parts_of(usual, others).items() if k == "rules" or k not in own}
    yield from differences(rest, parts_of(game, others), has_secrets)


def _edited_otherwise(fields: Fields, game: Game) -> list[str]:
    """The built-in rules that only one of the two dropped, or that have other arguments."""
    if game._origin is None or fields.get("catalogue", str) is None:
        return []
    # The arguments that each rule was last given, or None if it was dropped.
    saved: dict[str, dict[str, Any] | None] = {}
    for edit in (Fields(each, "an edit of the game") for each in fields.each("edits", dict)):
        if (name := edit.get("without", str)) is not None:
            saved[name] = None
        else:
            name = edit.get("with", str) or edit.need("replace", str)
            saved[name] = edit.mapping("arguments", object)
    held = {type(rule).__name__: _rebuilding(rule) or {} for rule in game.rules}
    was: list[Part] = [(name, given) for name, given in saved.items() if given is not None]
    # A rule that was dropped may have come back as a house rule, which is checked elsewhere.
    returned = {name for name in _house_rules(game) if saved.get(name) is None}
    now: list[Part] = [(name, held[name]) for name in saved if name in held.keys() - returned]
    dropped = {name for _, given, _ in game._edits for name in given if isinstance(name, str)}
    if unsaid := dropped - held.keys() - saved.keys():
        usual = game._origin.factory(**game._origin.settings).rules
        was += [(name, {}) for name in sorted(unsaid & {type(rule).__name__ for rule in usual})]
    other = {each.name for each in mismatches(was, now)}
    return [name[:80] for name in (*saved, *sorted(unsaid)) if name in other]


def _house_rules(game: Game) -> list[str]:
    """The rules that its function did not choose."""
    added = [rule for _, given, _ in game._edits for rule in given if not isinstance(rule, str)]
    names = {type(rule).__name__ for rule in added}
    return [
        type(rule).__name__
        for rule in game.rules
        if type(rule).__name__ in names or not rule_identity.is_built_in(type(rule))
    ]


def _rebuilding(rule: object) -> dict[str, Any] | None:
    """The arguments from which a file can make this rule again, if it can."""
    arguments = rule_identity.arguments(rule)
    data = _data_among(arguments)
    is_addable = _ADDABLE.get(type(rule).__name__) is type(rule)
    return data if is_addable and data.keys() == arguments.keys() else None


def _data_among(values: Mapping[str, Any]) -> dict[str, Any]:
    data = {}
    for name, value in values.items():
        with suppress(TypeError):
            data[name] = encoded(value)
    return data


def _arguments(fields: Fields, name: str) -> dict[str, Any]:
    return {k.strip().lower(): decoded(v) for k, v in fields.mapping(name, object).items()}


def _edited(game: Game, edit: Fields) -> Game:
    if (dropped := edit.get("without", str)) is not None:
        return game.without(dropped)
    added = edit.get("with", str)
    name = edit.need("replace", str) if added is None else added
    if name not in _ADDABLE:
        raise BadFile(f"A file cannot add the rule {quoted(name)}. Hand the game in as game=.")
    rule = _ADDABLE[name](**_arguments(edit, "arguments"))
    return game.replace(rule) if added is None else game.with_rules(rule)
