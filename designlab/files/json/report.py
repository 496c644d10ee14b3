"""A report, such as a comparison, as data: its playtests, each with its own game."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from inspect import isfunction
from typing import Any

from designlab.core.errors import DesignLabError, quoted
from designlab.core.game.game import Game
from designlab.disk import BadFile
from designlab.experiments.balance.importance import Importance
from designlab.experiments.balance.report import Balance
from designlab.experiments.results.report import Report
from designlab.experiments.results.results import Results
from designlab.experiments.studies.compare import MOST_VARIANTS, Comparison
from designlab.experiments.studies.readings import Readings
from designlab.experiments.studies.sweep import Sweep
from designlab.experiments.studies.tournament import Tournament
from designlab.files.json import balance
from designlab.files.json.game import checked_game, game_from, game_record, needs_code
from designlab.files.json.plain_json import Fields, decoded, encoded
from designlab.files.json.results import results_from, results_record

# Restricted play has two for each side and each thing.
_MOST_PLAYTESTS = 4 * MOST_VARIANTS
KINDS: dict[type, str] = {
    Comparison: "comparison",
    Sweep: "sweep",
    Readings: "readings",
    Tournament: "tournament",
    Balance: "balance",
    Importance: "importance",
}


def report_record(report: Any) -> dict[str, Any]:
    record: dict[str, Any] = {"kind": KINDS[type(report)]}
    if isinstance(report, Comparison):
        record["on"] = list(dict.fromkeys(found.quantity.name for found in report.differences))
    if isinstance(report, Readings):
        record["untried"] = list(report.untried)
    if isinstance(report, Balance | Importance):
        record |= balance.study_record(report)
    record["playtests"] = [
        {"pair": list(key)} if isinstance(key, tuple) else {"name": key} for key in report.results
    ]
    for entry, (key, results) in zip(record["playtests"], report.results.items(), strict=True):
        if isinstance(report, Sweep):
            entry["settings"] = {k: _as_data(v) for k, v in report.settings[key].items()}
        if isinstance(report, Balance | Importance):
            entry.update(balance.playtest_record(report, key, _as_data))
        entry |= {"game": game_record(results.game), **results_record(results)}
    return record


def report_from(fields: Fields, given: object) -> Report[Any]:
    kind = fields.need("kind", str)
    entries = [Fields(entry, "a playtest") for entry in fields.each("playtests", dict)]
    if kind not in KINDS.values() or not 1 <= len(entries) <= _MOST_PLAYTESTS:
        raise BadFile(f"This is no report: it has {len(entries):,} playtests of {quoted(kind)}.")
    if isfunction(given):
        calls = [_call(given.__name__, entry) for entry in entries[:2]] + ["..."] * (
            len(entries) > 2
        )
        raise DesignLabError(
            "game= takes a list of the variants' games, not the function that made them, as in "
            f"game=[{', '.join(calls)}]."
        )
    offered = _offered(given)
    played = [results_from(entry, _game(entry, offered)) for entry in entries]
    if kind == "tournament":
        return Tournament(dict(zip(map(_pair, entries), played, strict=True)))
    if kind in ("balance", "importance"):
        read = balance.balance_from if kind == "balance" else balance.importance_from
        return read(fields, entries, played)
    names = [entry.need("name", str) for entry in entries]
    results: dict[str, Results] = dict(zip(names, played, strict=True))
    if len(results) < 2:
        raise BadFile("A comparison needs two playtests or more, each with its own name.")
    on = fields.each("on", str) or None
    if kind == "sweep":
        settings = [
            {k: decoded(v) for k, v in e.mapping("settings", object).items()} for e in entries
        ]
        if any(point.keys() != settings[0].keys() for point in settings):
            raise BadFile("The playtests of a sweep must all set the same options.")
        return Sweep(results, dict(zip(names, settings, strict=True)), on)
    if kind == "readings":
        return Readings(results, fields.each("untried", str), on)
    return Comparison(results, on)


def _call(function: str, entry: Fields) -> str:
    """How a variant was made, as far as the file says."""
    settings = entry.mapping("settings", object).items()
    keywords = ", ".join(f"{name[:80]}={quoted(decoded(value))}" for name, value in settings)
    return f"{function if function.isidentifier() else 'make'}({keywords or '...'})"


def _as_data(value: object) -> Any:
    try:
        return encoded(value)
    except TypeError:
        return repr(value)


def _pair(entry: Fields) -> tuple[str, str]:
    names = entry.each("pair", str)
    if len(names) != 2:
        raise BadFile(f'"pair" takes two names, not {quoted(names)}.')
    return names[0], names[1]


def _offered(given: object) -> list[tuple[Game, dict[str, Any]]]:
    """Each game that was handed in, with its record."""
    if given is None:
        return []
    several = given.values() if isinstance(given, Mapping) else given
    things = list(several) if isinstance(several, Iterable) else [given]
    # dl.compare takes positions and results as well, and its dict is the natural one to hand in.
    games = [checked_game(getattr(each, "game", each)) for each in things]
    return [(game, game_record(game)) for game in games]


def _game(entry: Fields, offered: list[tuple[Game, dict[str, Any]]]) -> Game:
    """Variants differ in their house rules, so each takes whichever given game has its own."""
    record = entry.need("game", dict)
    if not offered or not needs_code(record):
        return game_from(record, None, "dl.load")
    # Several may fit that differ only in what a file cannot set, so the very same one goes first.
    faults = []
    for game in [game for game, own in offered if own == record] or [g for g, _ in offered]:
        try:
            return game_from(record, game, "dl.load")
        except DesignLabError as fault:
            faults.append(fault)
    if (name := entry.get("name", str)) is None:
        raise faults[-1]
    raise BadFile(
        f"No game given fits the variant {quoted(name)}. {faults[-1]} "
        "Here game= takes a list, with a game for each variant."
    )
