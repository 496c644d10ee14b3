# mypyc: compiled
"""Two moves of one piece as a single action. Each is built when first needed, then kept."""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

from librt.vecs import append, vec
from mypy_extensions import i64

from designlab.board.moves.move_table import MoveTable, move_table
from designlab.core.engine.actions import Action
from designlab.core.engine.equipment import Place
from designlab.core.engine.position import Position

if TYPE_CHECKING:
    from designlab.core.engine.equipment import Equipment


class DoubleMoves:
    """Pairs of rows of the move table. A first row's pairs start at `starts[row]`."""

    def __init__(self, equipment: Equipment) -> None:
        self.table: MoveTable = move_table(equipment)
        self.starts: vec[i64] = vec[i64]([-1] * len(self.table.actions))
        self.pairs: vec[Action] = vec[Action]()

    def add_moves(
        self, pos: Position, index: i64, after_capture: bool, may_return: bool, out: list[Action]
    ) -> None:
        """Append the double moves of the piece on a square, leaving aside what rules forbid."""
        table, code = self.table, pos.code_at(index)
        key = code * pos.size + index
        for first in range(table.starts[key], table.starts[key + 1]):
            if self._may_go_on(pos, code, first, after_capture):
                via = code * pos.size + table.target(first)
                start, end = table.starts[via], table.starts[via + 1]
                shift = self._pairs_of(first, start, end) - start
                for row in range(start, end):
                    if self._may_finish(pos, code, row, index, may_return):
                        out.append(self.pairs[shift + row])

    def numbers(self, pos: Position, index: i64) -> i64:
        """How many numbers `numbered_move` takes for the piece on a square."""
        return self.table.numbers(pos, index) * self.table.most_rows[pos.code_at(index)]

    def numbered_move(
        self, pos: Position, index: i64, number: i64, after_capture: bool, may_return: bool
    ) -> Action | None:
        """One of the double moves that `add_moves` gives, or None for a blank."""
        code = pos.code_at(index)
        most = self.table.most_rows[code]
        first, second = self.table.starts[code * pos.size + index] + number // most, number % most
        via = code * pos.size + self.table.target(first)
        start, end = self.table.starts[via], self.table.starts[via + 1]
        if start + second >= end or not self._may_go_on(pos, code, first, after_capture):
            return None
        if not self._may_finish(pos, code, start + second, index, may_return):
            return None
        at = self._pairs_of(first, start, end) + second
        return self.pairs[at]

    def _may_go_on(self, pos: Position, code: i64, first: i64, after_capture: bool) -> bool:
        table = self.table
        return (
            table.is_open(pos, code, first, -1)
            and (after_capture or pos.code_at(table.target(first)) == 0)
            # A move that is not plain is a promotion, after which it is no longer the same piece.
            and table.actions[first].from_index >= 0
        )

    def _may_finish(
        self, pos: Position, code: i64, row: i64, origin: i64, may_return: bool
    ) -> bool:
        table = self.table
        return table.is_open(pos, code, row, origin) and (may_return or table.target(row) != origin)

    def _pairs_of(self, first: i64, start: i64, end: i64) -> i64:
        """Where the pairs of a first row start, given the rows that can follow it."""
        if self.starts[first] < 0:
            self._build(first, start, end)
        return self.starts[first]

    def _build(self, first_row: i64, start: i64, end: i64) -> None:
        first = self.table.actions[first_row]
        self.starts[first_row] = len(self.pairs)
        for row in range(start, end):
            self.pairs = append(self.pairs, joined(first, self.table.actions[row]))


def joined(first: Action, second: Action) -> Action:
    """One action that makes two moves of the same piece."""
    origin = cast(Place, first.origin)
    return Action(
        "move",
        second.target,
        piece=first.piece,
        via=(cast(Place, first.target),),
        value=second.value,
        effects=[*first.doing(), *second.doing()],
        notation=f"{origin.name}-{second.notation}" if second.notation else "",
    ).sealed()


def double_moves(equipment: Equipment) -> DoubleMoves:
    """The equipment's one table."""
    return equipment.derived(DoubleMoves)
