"""The result that a match's tags record, which the rules may not explain: a resignation, say."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from designlab.core.players.outcome import DREW, LOST, WON, Outcome, verdict

if TYPE_CHECKING:
    from designlab.core.game.game import Game
    from designlab.core.play.match import Match
    from designlab.core.play.nodes import Node

RESULTS = ("1-0", "0-1", "1/2-1/2")
_DASH = "[-‐‑‒–—−:]"
_HALF = "(?:1/2|½|0[.,]5)"
WRITTEN_RESULT = rf"(?:1\ ?{_DASH}\ ?0|0\ ?{_DASH}\ ?1|{_HALF}(?:\ ?{_DASH}\ ?{_HALF})?|\*)"
# As ChessBase and tournament programs write a game that was not played.
_FORFEITS = {"+:-": 0, "+/-": 0, "+--": 0, "-:+": 1, "-/+": 1, "--+": 1, "=:=": 2}
# Words of a Termination tag, and the reason that each gives.
_REASONS = {
    "resign": "resignation", "time": "time", "flag": "time", "agree": "agreement",
    "adjudic": "adjudication", "abandon": "abandonment", "repetition": "repetition",
    "50": "fifty moves", "fifty": "fifty moves", "insufficient": "insufficient material",
    "infraction": "rules infraction", "forfeit": "forfeit",
}  # fmt: skip


def plain_result(written: object) -> str:
    """One of `RESULTS` or "*", however it is spelled. Any other text gives ""."""
    text = str(written).strip()
    if text in _FORFEITS:
        return RESULTS[_FORFEITS[text]]
    # Words may follow, as in "1-0 ff".
    if (found := re.match(rf"{WRITTEN_RESULT}(?![^ (])", text)) is None:
        return ""
    return {"10": "1-0", "01": "0-1", "*": "*"}.get(re.sub(r"[^0-9*]", "", found[0]), "1/2-1/2")


def result_of(game: Game, outcome: Outcome) -> str:
    return RESULTS[(WON, LOST, DREW).index(verdict(outcome, game.equipment.sides, 0))]


def recorded_outcome(match: Match) -> Outcome | None:
    """What the Result and Termination tags say, whatever the position says."""
    result = plain_result(match.tags.get("Result", ""))
    if result not in RESULTS or not match.game.equipment.sides.is_duel:
        return None
    winner = (*match.game.players, None)[RESULTS.index(result)]
    # chess.com puts the winner's name first, and that may hold any word.
    said = str(match.tags.get("Termination", "")).lower().rpartition(" won ")[2]
    # Lichess calls a resignation "Normal". A normal draw may be agreed or claimed.
    usual = "resignation" if said == "normal" and winner is not None else "as recorded"
    reason = next((why for word, why in _REASONS.items() if word in said), usual)
    return Outcome(winner, reason).among(match.game.equipment.sides)


def as_played(match: Match) -> tuple[list[Node], Outcome | None]:
    """The game itself, without analysis beside or after it, and how it ended."""
    recorded = recorded_outcome(match)
    end = match._result_at if recorded is not None else None
    line = match.line() if end is None else end.path()
    return line, line[-1].outcome or recorded
