"""A playtest as data: how it was run, and a row for each game.

A row has its "columns", then a count for each of the "events" and a value for each of the
"measures". What only some games have is listed by their numbers: the "squares" of events,
"openings", the "files" that they were pooled from, "trainings", "outcomes", "cards", ratings
("rated") and whole "matches".
"""

from __future__ import annotations

import dataclasses
import re
from array import array
from collections.abc import Callable
from typing import Any, TypeVar

from designlab.bots.bot import Bot
from designlab.bots.choice import ALL_BOT_NAMES, as_bot
from designlab.core.engine.events import CARD_USES, card_code, card_uses, packed
from designlab.core.errors import DesignLabError, listed, quoted
from designlab.core.game.game import Game
from designlab.core.play.match import Match, checked_seed
from designlab.core.players.outcome import Outcome, from_data, to_data
from designlab.disk import BadFile
from designlab.experiments.results.results import Results
from designlab.experiments.results.rows import Row
from designlab.files.json.game import game_from, game_record
from designlab.files.json.match import (
    match_from,
    match_record,
    ratings_from,
    ratings_record,
    start_from,
    start_record,
)
from designlab.files.json.plain_json import Fields, checked, decoded, encoded

_COLUMNS = ("number", "winner", "reason", "turns", "seed", "rotation")
_BOTS = {name: type(as_bot(name)) for name in ALL_BOT_NAMES}
_LARGEST_COUNT = 10**9
_Value = TypeVar("_Value")


def results_record(results: Results) -> dict[str, Any]:
    rows = results.rows
    events = sorted({name for row in rows for name in row.counts})
    measures = list(dict.fromkeys(name for row in rows for name in row.measures))
    record = start_record(results.start) | {
        "bots": None if results.bots is None else [_bot_record(bot) for bot in results.bots],
        "seed": results.seed,
        "max_turns": results.max_turns,
        "asked": results.asked,
        "selection": results._is_selection or None,
        "cautions": results._cautions() if results.bots else None,
        "columns": list(_COLUMNS),
        "events": events,
        "measures": measures,
        "rows": [
            [
                *(encoded(getattr(row, name)) for name in _COLUMNS),
                *(row.counts.get(name, 0) if row.has_counts else None for name in events),
                *(encoded(row.measures.get(name)) for name in measures),
            ]
            for row in rows
        ],
        "squares": [
            [row.number, {name: " ".join(map(str, at)) for name, at in row.squares.items()}]
            for row in rows
            if row.squares is not None
        ],
        "openings": [[row.number, list(row.opening)] for row in rows if row.opening],
        "files": [[row.number, row.file] for row in rows if row.file is not None],
        "trainings": [[row.number, row.training] for row in rows if row.training is not None],
        "outcomes": [[row.number, to_data(row.details)] for row in rows if row.details],
        "cards": [[row.number, _cards_text(row.cards)] for row in rows if row.cards],
        "rated": [[row.number, ratings_record(row.ratings)] for row in rows if row.ratings],
        "matches": [
            {"number": row.number, **_match_record(results._matches[row.number], results.game)}
            for row in rows
            if row.number in results._matches
        ],
    }
    return {
        name: value for name, value in record.items() if name == "rows" or value not in (None, [])
    }


def results_from(fields: Fields, game: Game) -> Results:
    events, measures = fields.each("events", str), fields.each("measures", str)
    fields.need("rows", list)
    if tuple(name.strip().lower() for name in fields.each("columns", str)) not in ((), _COLUMNS):
        raise BadFile(f'"columns" must be {listed(_COLUMNS)}, in that order.')
    openings = _by_game(fields, "openings", "decisions", _opening)
    files = _by_game(fields, "files", "file", lambda name: name if isinstance(name, str) else None)
    outcomes = _by_game(fields, "outcomes", "outcome", lambda data: _outcome(data, game))
    trainings = _by_game(fields, "trainings", "training", lambda n: _count(n, "a training"))
    rated = _by_game(fields, "rated", "ratings", lambda one: ratings_from(Fields(one, '"rated"')))
    cards = _by_game(fields, "cards", "cards", lambda text: _cards(text, game))
    indices = {str(index): index for index in range(len(game.board.squares))}
    squares = _by_game(fields, "squares", "squares", lambda found: _squares(found, indices))
    rows = [_row(cells, events, measures, game) for cells in fields.each("rows", list)]
    if len({row.number for row in rows}) < len(rows):
        raise BadFile("Two rows have the same number.")
    bots = [_bot(Fields(bot, "a bot")) for bot in fields.each("bots", dict)]
    if len(bots) not in (0, len(game.players)):
        raise BadFile(f"{game.name} has {len(game.players)} players, but {len(bots)} bots.")
    played = [Fields(match, "a match") for match in fields.each("matches", dict)]
    results = Results(
        start_from(fields, game),
        [
            row._replace(
                squares=squares.get(row.number),
                opening=openings.get(row.number, ()),
                file=files.get(row.number),
                details=outcomes.get(row.number),
                cards=cards.get(row.number, b""),
                training=trainings.get(row.number),
                ratings=rated.get(row.number, ()),
            )
            for row in rows
        ],
        bots=bots or None,
        seed=fields.get("seed", int),
        max_turns=_count(fields.get("max_turns", int), "max_turns"),
        asked=_count(fields.get("asked", int), "asked"),
        matches={match.need("number", int): _match(match, game) for match in played},
    )
    results._is_selection = bool(fields.get("selection", bool))
    if bots and fields.get("cautions", dict) is not None:
        results._saved_cautions = fields.mapping("cautions", str)
    return results


def _match_record(match: Match, game: Game) -> dict[str, Any]:
    """A game from PGN may need looser rules than the rest, for a null move."""
    return ({} if match.game == game else {"game": game_record(match.game)}) | match_record(match)


def _match(fields: Fields, game: Game) -> Match:
    own = fields.get("game", dict)
    return match_from(fields, game if own is None else game_from(own, None, "dl.load"))


def _bot_record(bot: Bot | str) -> dict[str, Any]:
    """A designer's own bot is kept by name alone, since a file holds no code."""
    kind = next((name for name, made in _BOTS.items() if type(bot) is made), None)
    if kind is None or isinstance(bot, str):
        return {"name": str(bot)}
    try:
        settings = {f.name: encoded(getattr(bot, f.name)) for f in dataclasses.fields(bot)}
    except TypeError:
        return {"name": str(bot)}
    return {"name": str(bot), "kind": kind, "settings": settings}


def _bot(fields: Fields) -> Bot | str:
    name, kind = fields.need("name", str), fields.get("kind", str)
    if kind not in _BOTS:
        return name
    try:
        return _BOTS[kind](**{k: decoded(v) for k, v in fields.mapping("settings", object).items()})
    except (TypeError, DesignLabError):
        # Settings from another release: the figures still stand, though no game can be replayed.
        return name


def _row(cells: list[Any], events: list[str], measures: list[str], game: Game) -> Row:
    if len(cells) != (size := len(_COLUMNS) + len(events) + len(measures)):
        raise BadFile(f"A row has {size} values, but {quoted(cells)} has {len(cells)}.")
    number, winner, reason, turns, seed, rotation, *rest = cells
    counts = zip(events, (_count(count, "a count") for count in rest), strict=False)
    values = zip(measures, rest[len(events) :], strict=True)
    if not 0 <= checked(rotation, int, "a row's rotation") < game.equipment.sides.count:
        raise BadFile(f"The bots cannot have moved by {rotation} seats.")
    return Row(
        checked(number, int, "a row's number"),
        None if winner is None else checked(winner, str, "a row's winner"),
        checked(reason, str, "a row's reason"),
        _count(turns, "a row's turns"),
        None if seed is None else checked_seed(seed),
        {name: count for name, count in counts if count},
        {name: _measure(value) for name, value in values if value is not None},
        int(rotation),
    )


def _count(value: object, where: str) -> int | None:
    count = None if value is None else checked(value, int, where)
    if count is not None and not 0 <= count <= _LARGEST_COUNT:
        raise BadFile(f"{count} is out of range for {where}.")
    return count


def _measure(value: object) -> float:
    number = decoded(value)
    return number if isinstance(number, bool | float) else checked(number, float, "a measure")


def _by_game(
    fields: Fields, name: str, what: str, read: Callable[[Any], _Value | None]
) -> dict[int, _Value]:
    """A list of [game's number, value] pairs. `read` gives None for a value that is damaged."""
    found = {}
    for entry in fields.each(name, list):
        is_pair = len(entry) == 2 and isinstance(entry[0], int | float)
        if not is_pair or (value := read(entry[1])) is None:
            raise BadFile(f'{quoted(entry)} in "{name}" is not a game\'s number with its {what}.')
        found[checked(entry[0], int, "a game's number")] = value
    return found


def _outcome(data: object, game: Game) -> Outcome | None:
    try:
        return from_data(data, game.equipment.sides) if isinstance(data, dict) else None
    except DesignLabError:
        return None


def _opening(keys: object) -> tuple[str, ...] | None:
    return tuple(keys) if isinstance(keys, list) and all(isinstance(k, str) for k in keys) else None


def _cards_text(cards: bytes) -> str:
    """Each use as the card's index, the use's initial and the seat: "12p0"."""
    return " ".join(f"{index}{use[0]}{seat}" for index, use, seat in card_uses(cards))


def _cards(text: object, game: Game) -> bytes | None:
    uses, codes = {use[0]: use for use in CARD_USES}, []
    for word in str(text).split():
        found = re.fullmatch(rf"([0-9]{{1,4}})([{''.join(uses)}])([0-9]{{1,2}})", word)
        if (
            not found
            or int(found[1]) >= len(game.cards.distinct)
            or int(found[3]) >= len(game.players)
        ):
            return None
        codes.append(card_code(int(found[1]), uses[found[2]], int(found[3])))
    return packed(codes)


def _squares(found: Any, indices: dict[str, int]) -> dict[str, array[int]] | None:
    try:
        return {name: array("H", [indices[i] for i in at.split()]) for name, at in found.items()}
    except (AttributeError, KeyError):
        return None
