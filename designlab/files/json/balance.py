"""What the reports of `dl.balance` and `dl.importance` hold beside their playtests."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from designlab.core.errors import DesignLabError, quoted
from designlab.disk import BadFile
from designlab.experiments.balance.candidate import STAGES, Candidate
from designlab.experiments.balance.goals import checked_wish
from designlab.experiments.balance.importance import FREE, Importance, Restriction
from designlab.experiments.balance.report import Balance, Ruling
from designlab.experiments.results.results import Results
from designlab.experiments.run.plan import MOST_GAMES
from designlab.files.json.plain_json import Fields, decoded, encoded


def study_record(report: Balance | Importance) -> dict[str, Any]:
    if isinstance(report, Importance):
        return {"most games": report._games, "finished": report._is_over}
    return {
        "goals": {name: encoded(wanted) for name, wanted in report._wishes.items()},
        "combinations": report._size,
        "pick": list(report.results).index(report._pick.key),
        "verdict": report._verdict.value,
    }


def playtest_record(
    report: Balance | Importance, key: str, as_data: Callable[[object], Any]
) -> dict[str, Any]:
    if isinstance(report, Importance):
        return next((own._asdict() for own in report._bound if str(own) == key), {})
    each = report._candidates[key]
    settings = {name: as_data(value) for name, value in each.settings.items()}
    return {"settings": settings, "change": each.change, "stage": each.stage, "exact": each.exact}


def balance_from(fields: Fields, entries: Sequence[Fields], played: Sequence[Results]) -> Balance:
    candidates = [
        Candidate(
            {name: decoded(value) for name, value in entry.mapping("settings", object).items()},
            entry.need("change", float),
            entry.need("stage", str),
            results,
            entry.mapping("exact", float),
        )
        for entry, results in zip(entries, played, strict=True)
    ]
    pick, verdict = fields.need("pick", int), fields.need("verdict", str)
    options, goals = candidates[0].settings.keys(), fields.mapping("goals", object)
    if any(each.stage not in STAGES or each.settings.keys() != options for each in candidates):
        raise BadFile("Each playtest of a balance needs a known stage, and the same options.")
    if not goals or verdict not in list(Ruling) or not 0 <= pick < len(candidates):
        raise BadFile(
            f"This is no balance: its goals, pick or verdict {quoted(verdict)} are damaged."
        )
    try:
        wishes = {name: checked_wish(name, decoded(own), False) for name, own in goals.items()}
    except DesignLabError as error:
        raise BadFile(str(error)) from None
    size = fields.need("combinations", int)
    return Balance(wishes, candidates, size, candidates[pick], Ruling(verdict))


def importance_from(
    fields: Fields, entries: Sequence[Fields], played: Sequence[Results]
) -> Importance:
    bound = {
        Restriction(e.need("side", str), e.need("thing", str), e.need("always", bool)): results
        for e, results in zip(entries[1:], played[1:], strict=True)
    }
    games, sides = fields.need("most games", int), played[0]._sides.names
    is_whole = all(k.side in sides and k._replace(always=not k.always) in bound for k in bound)
    if entries[0].need("name", str) != FREE or not is_whole or not 0 < games <= MOST_GAMES:
        raise BadFile(
            'Restricted play needs its free play, then each side\'s "never" and "always".'
        )
    return Importance(played[0], bound, games, bool(fields.get("finished", bool)))
