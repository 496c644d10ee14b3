"""Where a designer's rule could do the same with a cheaper hook."""

from __future__ import annotations

import inspect
from collections.abc import Iterator, Sequence
from math import fsum
from typing import TYPE_CHECKING

from designlab.core.engine import fast_paths
from designlab.core.mistakes.class_body import names_in

if TYPE_CHECKING:
    from designlab.core.game.game import Game
    from designlab.experiments.check.stopwatch import Clock

# A hook with less of the time than this gets a hint only if it slows the engine down too.
_NOTICEABLE = 0.1
_FOR_EVERY_ACTION = ("forbid", "amend", "forbid_result")
_WHOLE_BOARD = {"pieces", "squares"}

_FILTERS = (
    "only took actions away. A `forbid` hook is asked about one action at a time, and only when "
    "needed. It also shows the player its reason."
)
_AMENDS = (
    "runs for every action on offer. If the change is something that happens after a move or a "
    "capture, `on_move` or `on_remove` runs only then."
)
_JUDGES_RESULTS = (
    "makes the engine play each action and take it back. If the action itself tells you enough, "
    "use `forbid`."
)
_FORCES_TRIALS = (
    "makes the engine play each move to see whether it is legal. If it only concerns captures, "
    "use `on_remove`. If it can wait until the move is over, use `end_turn`."
)
_SCANS = (
    "looks over the whole board, for every action. If the answer is the same all turn, work it "
    "out once in `start_turn` and keep it in a variable."
)
_POLLS = (
    "is asked after every move and roll. If only a capture or a move can end the game, call "
    "`pos.end(winner, reason)` from `on_remove` or `on_move`."
)


def hints_for(game: Game, clocks: Sequence[Clock], seconds: float) -> Iterator[str]:
    """A sentence or two for each hook that has a cheaper way, out of `seconds` of play."""
    ruleset = game.ruleset
    # Without a rule that judges results, no move is ever tried.
    trials = fast_paths.needing_move_trials(ruleset) if len(ruleset.forbid_result) else []
    for clock in sorted(clocks, key=lambda clock: -fsum(clock.laps)):
        forces_trials = any(rule is clock.rule and hook == clock.hook for rule, hook in trials)
        is_dear = fsum(clock.laps) >= _NOTICEABLE * seconds
        hint = _hint(clock, is_dear, forces_trials) if clock.calls else None
        if hint is not None:
            yield f"`{type(clock.rule).__name__}.{clock.hook}` {hint}"


def _hint(clock: Clock, is_dear: bool, forces_trials: bool) -> str | None:
    if clock.hook == "offer" and clock.dropped and not clock.added:
        return _FILTERS
    if forces_trials:
        return _FORCES_TRIALS if clock.hook == "on_move" else _JUDGES_RESULTS
    if is_dear and clock.hook in _FOR_EVERY_ACTION and _looks_over_the_board(clock):
        return _SCANS
    return {"amend": _AMENDS, "outcome": _POLLS}.get(clock.hook) if is_dear else None


def _looks_over_the_board(clock: Clock) -> bool:
    code = getattr(inspect.unwrap(getattr(type(clock.rule), clock.hook)), "__code__", None)
    return code is not None and not _WHOLE_BOARD.isdisjoint(names_in(code))
