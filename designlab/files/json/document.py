"""The outside of every saved file: which kind it is, its version, and its game."""

from __future__ import annotations

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from designlab.core.errors import DesignLabError, quoted
from designlab.core.game.game import Game
from designlab.core.play.match import Match
from designlab.disk import MEGABYTE, BadFile, as_bytes
from designlab.files.json.game import game_from, game_record, needs_code
from designlab.files.json.match import RULE_CHANGED, Drift, match_from, match_record
from designlab.files.json.plain_json import Fields, laid_out, parsed
from designlab.files.json.seat_match import SeenMatch, seen_from, seen_record

VERSION = 1
LARGEST_FILE = 50 * MEGABYTE
MATCH, SEEN, RESULTS = "designlab match", "designlab view", "designlab results"
REPORT, BOT = "designlab report", "designlab bot"
_KINDS = (MATCH, SEEN, RESULTS, REPORT, BOT)
_OTHER_WAYS = {
    MATCH: "keep a replay as .html",
    SEEN: "save the whole match, with no seat=",
    RESULTS: "save the rows as .csv",
    REPORT: "save the rows as .csv",
    BOT: "train it again from its seed",
}
_RULE_AT_FAULT = (
    "A rule that draws from `random`, or keeps a memory outside `pos`, does not play the same "
    "way twice: dl.check(game) looks for one. A replay saved as .html keeps the match as it is."
)


def to_json(thing: Any) -> str:
    """Text that `dl.load` is known to open, given the same house rules."""
    if isinstance(thing, Match):
        return _of_one_game(MATCH, thing.game, match_record(thing))
    if isinstance(thing, SeenMatch):
        return _of_one_game(SEEN, thing.game, seen_record(thing))
    from designlab.experiments.results.results import Results
    from designlab.experiments.studies.train import Trained
    from designlab.files.json import report, trained
    from designlab.files.json.results import results_record

    if isinstance(thing, Results):
        return _of_one_game(RESULTS, thing.game, results_record(thing))
    if isinstance(thing, Trained):
        return _document(BOT, trained.trained_record(thing), None)
    if type(thing) in report.KINDS:
        games = [results.game for results in thing.results.values()]
        return _document(REPORT, report.report_record(thing), games)
    raise DesignLabError(
        "JSON holds a Match, a State, Results, a comparison, a tournament or a trained bot, "
        f"not {quoted(thing)}."
    )


def opened(text: str, name: str) -> Fields:
    """The fields of a saved file that this release can read."""
    if not text.strip():
        raise BadFile(f"{name} is empty.")
    if not text.lstrip().startswith("{"):
        is_wrapped = '"designlab ' in text[:1000]
        raise BadFile(
            f"{name} is not a file that dl.save wrote: it starts with {quoted(text.strip()[:30])}. "
            + ("Delete what is outside its { }." if is_wrapped else "For PGN, use dl.read_pgn.")
        )
    fields = Fields(parsed(text, name), name)
    if not kind_of(fields).startswith("designlab "):
        raise BadFile(f'{name} is JSON, but dl.save did not write it: it lacks its "format".')
    if (version := fields.need("version", int)) < 1:
        raise BadFile(f"There is no format version {version}.")
    if version > VERSION or kind_of(fields) not in _KINDS:
        raise BadFile(
            f"{name} is from a newer designlab: it is {quoted(kind_of(fields))}, format version "
            f"{version}, and this release reads up to version {VERSION}. Upgrade designlab."
        )
    return fields


def contents(fields: Fields, given: object, call: str = "dl.load") -> Any:
    """`call` is the function that an error tells the user to try again."""
    if kind_of(fields) == REPORT:
        from designlab.files.json.report import report_from

        return report_from(fields, given)
    if kind_of(fields) == BOT:
        from designlab.files.json.trained import trained_from

        return trained_from(fields, given)
    game = game_from(fields.need("game", dict), given, call)
    if kind_of(fields) == MATCH:
        return match_from(fields, game)
    if kind_of(fields) == SEEN:
        return seen_from(fields, game)
    from designlab.files.json.results import results_from

    return results_from(fields, game)


def kind_of(fields: Fields) -> str:
    return " ".join(str(fields.data.get("format")).lower().split())


def _of_one_game(kind: str, game: Game, body: dict[str, Any]) -> str:
    record = game_record(game, keep_secrets=kind == SEEN)
    return _document(kind, {"game": record, **body}, game if needs_code(record) else None)


def _document(kind: str, body: dict[str, Any], given: object) -> str:
    text = laid_out({"format": kind, "version": VERSION, **body})
    if len(as_bytes(text)) > LARGEST_FILE:
        raise BadFile(
            f"This would take over {LARGEST_FILE // MEGABYTE} MB, which is more than dl.load "
            "opens. Save part of it, or write results with .to_csv()."
        )
    with rereading("dl.load", f"Correct that, or {_OTHER_WAYS[kind]}."):
        contents(opened(text, "The file"), given)
    return text


@contextmanager
def rereading(reader: str, advice: str) -> Iterator[None]:
    """Turn whatever the reader objects to into a refusal to save."""
    refusal = f"This cannot be saved, since {reader} could not open it again."
    try:
        with warnings.catch_warnings(action="error", category=Drift):
            yield
    except Drift:
        raise BadFile(
            f"{refusal} Played again, its actions lead to another position. {_RULE_AT_FAULT}"
        ) from None
    except DesignLabError as error:
        fix = advice if isinstance(error, BadFile) else _RULE_AT_FAULT
        # No rule can have changed yet.
        fault = str(error).replace(RULE_CHANGED, "")
        raise BadFile(f"{refusal} {fault} {fix}") from error.__cause__
