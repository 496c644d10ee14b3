"""The error that ends a playtest, with what a designer needs to find its cause."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from designlab.bots.play_game import ACTIONS_IN_A_SLICE, as_match
from designlab.core.errors import RuleError

if TYPE_CHECKING:
    from designlab.core.play.match import Match
    from designlab.core.slices import Slices
    from designlab.experiments.results.results import Results
    from designlab.experiments.run.plan import Plan

_ACTIONS_QUOTED = 6


class PlaytestError(RuleError):
    """A rule, a bot, a measure or a worker failed in a playtest.

    seed, match: the game's dice, and its replay up to the fault. None if a worker failed.
    results: the games finished before: a Results, or a list if there were several variants.
    """

    seed: int | None = None
    match: Match | None = None
    results: Results | list[Results] | None = None


def crash(message: str, kept: Sequence[Results]) -> PlaytestError:
    error = PlaytestError(message)
    error.results = kept[0] if len(kept) == 1 else list(kept)
    return error


def fault_in(
    plan: Plan, number: int, message: str, kept: Sequence[Results] = ()
) -> Slices[PlaytestError]:
    """The error for a game that failed. It is played again here, for its moves and traceback."""
    played = yield from plan.playing(number, batch=ACTIONS_IN_A_SLICE)
    seed = plan.seed_of(number)
    match = as_match(plan.start, seed, played.actions)
    last = [node.notation for node in match.line()[1:][-_ACTIONS_QUOTED:]]
    after = f", after {', '.join(last)}" if last else ""
    stop = "" if message.endswith((".", "?", "!")) else "."
    error = crash(
        f"{message}{stop}\nThat was game {number} (seed {seed}), turn {match.state.turn}{after}.",
        kept,
    )
    error.add_note(
        "The error's .match replays the game up to there, and its .results holds the finished "
        "games. In a notebook: import sys; dl.Table(sys.last_value.match)"
    )
    error.seed, error.match = seed, match
    error.__cause__ = played.fault and played.fault.__cause__
    return error
