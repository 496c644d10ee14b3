# mypyc: compiled
"""A position's memory: one row of integer cells, and a trail of writes to undo them by."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, cast

from librt.vecs import append, extend, vec
from mypy_extensions import i64

from designlab.core.engine.randomness import MASK
from designlab.core.players.outcome import Outcome

if TYPE_CHECKING:
    from designlab.core.engine.actions import Action
    from designlab.core.engine.ruleset import Ruleset
    from designlab.core.engine.steps import Menu, Step

# The stages in which hooks run. Any of them may stop for a roll.
SET_UP: Final = 0
BEGIN_TURN: Final = 1
ACT: Final = 2
END_TURN: Final = 3
SETTLED: Final = 4
# Cells that say how the game got here. The merge key leaves them out.
TURN: Final = 0
DRAWS: Final = 1
HISTORY_START: Final = 2
HISTORY_END: Final = 3
TIMES_SEEN: Final = 4
# Cells that say where it stands. After the board come the count of each kind of piece, the set of
# squares that each player holds, and then the variables.
MOVER: Final = 5
ACTED: Final = 6
DECLARED: Final = 7
BOARD: Final = 8
# What ACTED holds while the steps that `setup` hooks pushed are played, before the first turn.
SETTING_UP: Final = 2
# And while the cards that `end_turn` hooks asked for are dealt, before the turn passes.
ENDING: Final = 3

# Trail entries for the parts that are not integers.
_PENDING: Final = -1
_SUSPENDED: Final = -2
_OUTCOME: Final = -3
_MORE_TRAIL: Final = vec[i64]([0] * 56)
# A copy takes this many remembered positions for itself at most, and shares the rest.
_OWN_HISTORY: Final = 64


class Pending:
    """The top of a stack of steps, with the seat of the player who decides it."""

    def __init__(self, step: Step, seat: i64, below: Pending | None) -> None:
        self.step = step
        self.seat = seat
        self.below = below
        self.depth: i64 = 1 if below is None else below.depth + 1


class Suspension:
    """A stage that asked for a roll and was undone. It runs again once `step` is answered.

    `menu` has the roll's outcomes as they stood when it was asked for, which the undoing hid.
    """

    def __init__(
        self, stage: i64, action: Action | None, answers: list[Action], step: Step, menu: Menu
    ) -> None:
        self.stage = stage
        self.action = action
        self.answers = answers
        self.step = step
        self.menu = menu


class _Stretch:
    """Remembered positions that copies share. `end` counts them with all the earlier ones."""

    def __init__(self, fingerprints: vec[i64], earlier: _Stretch | None) -> None:
        self.fingerprints = fingerprints
        self.earlier = earlier
        self.end: i64 = len(fingerprints)
        if earlier is not None:
            self.end += earlier.end


class Store:
    """Every write goes through here, so any stretch of play can be undone."""

    __slots__ = (
        "cells", "fingerprint", "history", "history_from", "outcome", "pending", "replaced",
        "replaced_end", "ruleset", "salts", "shared_history", "suspended", "trail", "trail_end",
    )  # fmt: skip

    def __init__(self, ruleset: Ruleset, cells: vec[i64]) -> None:
        self.ruleset: Final = ruleset
        self.cells: Final = cells
        self.pending: Pending | None = None
        self.suspended: Suspension | None = None
        self.outcome: Outcome | None = None
        # A weighted sum of the cells that count for repetition, kept up to date by each write.
        self.fingerprint: i64 = 0
        self.salts: Final = ruleset.salts
        # The fingerprints from number `history_from` on. Those before it are shared.
        self.history: vec[i64] = vec[i64]()
        self.history_from: i64 = 0
        self.shared_history: _Stretch | None = None
        self.trail: vec[i64] = vec[i64]()
        self.trail_end: i64 = 0
        self.replaced: Final[list[object]] = []
        self.replaced_end: i64 = 0

    def take_over(self, other: Store) -> None:
        """Finish becoming a copy of a store whose cells this one already has."""
        self.pending = other.pending
        self.suspended = other.suspended
        self.outcome = other.outcome
        self.fingerprint = other.fingerprint
        own, shared = other._own_history(), other._shared_history()
        if len(own) > _OWN_HISTORY:
            own, shared = vec[i64](), _Stretch(own, shared)
        self._set_history(own, shared)

    def _own_history(self) -> vec[i64]:
        start = self.cells[HISTORY_START] - self.history_from
        if start < 0:
            start = 0
        return self.history[start : self.cells[HISTORY_END] - self.history_from]

    def _shared_history(self) -> _Stretch | None:
        """None once it has been forgotten, which it always is as a whole."""
        return self.shared_history if self.cells[HISTORY_START] == 0 else None

    def _set_history(self, own: vec[i64], shared: _Stretch | None) -> None:
        self.history = own
        self.shared_history = shared
        self.history_from = 0
        if shared is not None:
            self.history_from = shared.end
        self.cells[HISTORY_START] = 0
        self.cells[HISTORY_END] = self.history_from + len(own)

    def write(self, cell: i64, value: i64) -> None:
        old = self.cells[cell]
        if old != value:
            self._leave_trail(cell, old)
            self.cells[cell] = value
            self.fingerprint = (self.fingerprint + (value - old) * self.salts[cell]) & MASK

    def add(self, cell: i64, amount: i64) -> None:
        self.write(cell, self.cells[cell] + amount)

    def set_pending(self, pending: Pending | None) -> None:
        self._leave_object(_PENDING, self.pending)
        self.pending = pending

    def set_suspended(self, suspended: Suspension | None) -> None:
        self._leave_object(_SUSPENDED, self.suspended)
        self.suspended = suspended

    def set_outcome(self, outcome: Outcome | None) -> None:
        self._leave_object(_OUTCOME, self.outcome)
        self.outcome = outcome

    # The trail and the replaced objects only ever grow, so that steady play allocates nothing.
    def _leave_trail(self, cell: i64, old: i64) -> None:
        end = self.trail_end
        if end == len(self.trail):
            self._lengthen_trail()
        self.trail[end] = cell
        self.trail[end + 1] = old
        self.trail_end = end + 2

    def _lengthen_trail(self) -> None:
        self.trail = extend(self.trail, _MORE_TRAIL) if len(self.trail) > 0 else _MORE_TRAIL[:]

    def _leave_object(self, part: i64, old: object) -> None:
        end = self.replaced_end
        self._leave_trail(part, end)
        if end == len(self.replaced):
            self.replaced.append(old)
        else:
            self.replaced[end] = old
        self.replaced_end = end + 1

    def mark(self) -> i64:
        """A moment to undo to."""
        return self.trail_end

    def undo(self, mark: i64) -> None:
        # In locals, the C compiler need not read these again after each write.
        end, fingerprint = self.trail_end, self.fingerprint
        trail, cells, salts = self.trail, self.cells, self.salts
        while end > mark:
            end -= 2
            cell = trail[end]
            old = trail[end + 1]
            if cell >= 0:
                fingerprint = (fingerprint + (old - cells[cell]) * salts[cell]) & MASK
                cells[cell] = old
            else:
                self._restore_object(cell, self.replaced[old])
                self.replaced_end = old
        self.trail_end, self.fingerprint = end, fingerprint

    def _restore_object(self, part: i64, old: object) -> None:
        if part == _PENDING:
            self.pending = cast("Pending | None", old)
        elif part == _SUSPENDED:
            self.suspended = cast("Suspension | None", old)
        else:
            self.outcome = cast("Outcome | None", old)

    def commit(self) -> None:
        """Drop the trail. Nothing before now can be undone."""
        self.trail_end = 0
        self.replaced_end = 0

    def draws(self) -> i64:
        """How many rolls have been made in this turn."""
        return self.cells[DRAWS]

    def remember(self) -> None:
        """Add the position to its history, and count how often it has stood."""
        start = self.cells[HISTORY_START] - self.history_from
        end = self.cells[HISTORY_END] - self.history_from
        times: i64 = 1
        history, fingerprint = self.history, self.fingerprint
        if start < 0:
            start = 0
            times += self._times_shared()
        for index in range(start, end):
            if history[index] == fingerprint:
                times += 1
        if end == len(self.history):
            self.history = append(self.history, self.fingerprint)
        else:
            self.history[end] = self.fingerprint
        self.add(HISTORY_END, 1)
        self.write(TIMES_SEEN, times)

    def _times_shared(self) -> i64:
        times: i64 = 0
        stretch, fingerprint = self.shared_history, self.fingerprint
        while stretch is not None:
            for earlier in stretch.fingerprints:
                if earlier == fingerprint:
                    times += 1
            stretch = stretch.earlier
        return times

    def times_seen(self) -> i64:
        """How often the position last remembered has stood."""
        return self.cells[TIMES_SEEN]

    def forget(self) -> None:
        """Drop the history, after a change that can never be reversed."""
        self.write(HISTORY_START, self.cells[HISTORY_END])
        self.write(TIMES_SEEN, 0)

    def past(self) -> list[int]:
        """What a position's text leaves out: the draws made this turn, and the history."""
        stretches, shared = [list(self._own_history())], self._shared_history()
        while shared is not None:
            stretches.append(list(shared.fingerprints))
            shared = shared.earlier
        past: list[int] = [self.cells[DRAWS], self.cells[TIMES_SEEN]]
        for stretch in reversed(stretches):
            past.extend(stretch)
        return past

    def restore_past(self, past: list[int]) -> None:
        self._set_history(vec[i64](past[2:]), None)
        self.cells[DRAWS] = past[0]
        self.cells[TIMES_SEEN] = past[1]

    def merge_key(self) -> tuple[bytes, str, Outcome | None]:
        """Equal for positions that play alike, whatever their history and turn number."""
        steps: list[str] = []
        pending = self.pending
        while pending is not None:
            steps.append(f"{pending.step.key}:{pending.seat}")
            pending = pending.below
        waiting = self.suspended
        if waiting is not None:
            steps.append(f"{waiting.stage}:{'' if waiting.action is None else waiting.action.key}")
            steps.extend([answer.key for answer in waiting.answers])
        cells = self.cells[MOVER : self.ruleset.merged_cells]
        return bytes(memoryview(cells)), ",".join(steps), self.outcome
