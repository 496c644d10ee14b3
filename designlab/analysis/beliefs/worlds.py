# mypyc: compiled
"""A possible world, kept as the few cells in which it differs from one whole position."""

from __future__ import annotations

from typing import Any

from librt.vecs import append, vec
from mypy_extensions import i64

from designlab.analysis.beliefs.observations import Observation, counterpart
from designlab.core.engine.actions import Action
from designlab.core.engine.legality import current_step
from designlab.core.engine.position import Position
from designlab.core.engine.store import (
    BOARD,
    DRAWS,
    HISTORY_END,
    HISTORY_START,
    MOVER,
    TURN,
    Pending,
    Suspension,
)
from designlab.core.engine.turns import relist
from designlab.core.players.outcome import Outcome


class _Rest:
    """What a position holds besides its cells."""

    def __init__(self, pos: Position) -> None:
        self.pending: Pending | None = pos.pending
        self.suspended: Suspension | None = pos.suspended
        self.outcome: Outcome | None = pos.outcome
        self.past: list[int] = pos.past()

    def restore(self, pos: Position) -> None:
        pos.set_pending(self.pending)
        pos.set_suspended(self.suspended)
        pos.set_outcome(self.outcome)
        pos.restore_past(self.past)


class World:
    """`changes` holds a cell, its value, the next cell, and so on. `rest` is None if the same."""

    def __init__(self, changes: vec[i64], rest: _Rest | None, weight: Any) -> None:
        self.changes = changes
        self.rest = rest
        self.weight = weight

    def weighing(self, weight: Any) -> World:
        return World(self.changes, self.rest, weight)

    def value(self, base: Position, cell: i64) -> i64:
        changes = self.changes
        for index in range(0, len(changes), 2):
            if changes[index] == cell:
                return changes[index + 1]
        return base.cells[cell]


def changed(base: Position, values: dict[int, int]) -> World:
    """The world in which these cells hold these values."""
    pos = base.copy()
    for cell, value in values.items():
        if cell < BOARD + pos.size:
            pos.set_code(cell - BOARD, value)
        else:
            pos.write(cell, value)
    return world_of(base, pos, 1)


def position_of(base: Position, parts: list[World]) -> Position:
    """The whole position that has the changes of all these worlds."""
    pos = base.copy()
    for part in parts:
        changes = part.changes
        for index in range(0, len(changes), 2):
            pos.write(changes[index], changes[index + 1])
        if part.rest is not None:
            part.rest.restore(pos)
    waiting = pos.suspended
    if waiting is not None:
        relist(pos, _own_action(pos, waiting))
    pos.commit()
    return pos


def _own_action(pos: Position, waiting: Suspension) -> Action | None:
    """An action that waits for a roll names its piece, which may be of another kind here."""
    if waiting.action is None:
        return None
    pos.set_suspended(None)
    own = counterpart(pos, waiting.action)
    pos.set_suspended(waiting)
    return own


def world_of(base: Position, pos: Position, weight: Any) -> World:
    changes, cells, base_cells = vec[i64](), pos.cells, base.cells
    if cells[TURN] != base_cells[TURN]:
        changes = append(append(changes, TURN), cells[TURN])
    for cell in range(MOVER, len(cells)):
        if cells[cell] != base_cells[cell]:
            changes = append(append(changes, cell), cells[cell])
    return World(changes, None if _has_same_rest(base, pos) else _Rest(pos), weight)


def _has_same_rest(base: Position, pos: Position) -> bool:
    if pos.cells[DRAWS] != base.cells[DRAWS] or pos.outcome != base.outcome:
        return False
    if (_remembers(pos) or _remembers(base)) and pos.past() != base.past():
        return False
    if pos.suspended is not None or base.suspended is not None:
        is_same_roll = current_step(pos) is current_step(base)
        return is_same_roll and pos.merge_key()[1] == base.merge_key()[1]
    ours, theirs = pos.pending, base.pending
    while ours is not None and theirs is not None:
        if ours.step is not theirs.step or ours.seat != theirs.seat:
            return False
        ours, theirs = ours.below, theirs.below
    return ours is theirs


def _remembers(pos: Position) -> bool:
    return pos.cells[HISTORY_END] != pos.cells[HISTORY_START]


def successors(base: Position, parts: list[World], seen: Observation) -> list[World]:
    """The worlds that one world may have become. Each weighs the step's likelihood alone."""
    return [
        world_of(seen.after, pos, likelihood)
        for pos, likelihood in seen.follow(position_of(base, parts))
    ]


def all_successors(
    base: Position, worlds: list[World], seen: Observation
) -> list[tuple[Any, World]]:
    """The successors of all these worlds, each after the weight of the world that it came from."""
    found: list[tuple[Any, World]] = []
    # Each world brings its share of the tries, so that too many are noticed early.
    seen.tries_left = seen.most_tries // 8
    for number, world in enumerate(worlds):
        most: int = seen.most_tries
        seen.tries_left += most * (number + 1) // len(worlds) - most * number // len(worlds)
        for after in successors(base, [world], seen):
            found.append((world.weight, after))
    return found


def agree(parts: list[World], whole: World) -> bool:
    """Whether the changes of the parts are, together, just those of the whole."""
    if whole.rest is not None:
        return False
    total: i64 = 0
    for part in parts:
        total += len(part.changes)
        for index in range(0, len(part.changes), 2):
            if not _holds(whole.changes, part.changes[index], part.changes[index + 1]):
                return False
    return total == len(whole.changes)


def _holds(changes: vec[i64], cell: i64, value: i64) -> bool:
    for index in range(0, len(changes), 2):
        if changes[index] == cell:
            return changes[index + 1] == value
    return False


def cells_in_doubt(worlds: list[World]) -> set[int]:
    cells: set[int] = set()
    for world in worlds:
        for index in range(0, len(world.changes), 2):
            cells.add(world.changes[index])
    return cells


def weights_by_value(base: Position, worlds: list[World], cell: i64) -> dict[int, Any]:
    """The total weight of the worlds in which a cell holds each value."""
    totals: dict[int, Any] = {}
    for world in worlds:
        value: int = world.value(base, cell)
        totals[value] = totals.get(value, 0) + world.weight
    return totals
