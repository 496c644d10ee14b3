# mypyc: compiled
"""A position as one seat sees it: a row of integers, laid out alike for every seat."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import TYPE_CHECKING

from librt.vecs import vec
from mypy_extensions import i64

from designlab.bots.learn.features import SEAT, SITUATION, Gather
from designlab.bots.learn.readers import readers
from designlab.core.engine.legality import current_step
from designlab.core.engine.position import Position
from designlab.core.engine.randomness import Stream

if TYPE_CHECKING:
    from designlab.core.game.game import Game


def step_name(pos: Position) -> str:
    step = current_step(pos)
    return "" if step is None else step.name


class Sight:
    """steps: the names of those that it tells apart.

    is_shared: one seat looks for all, so the slot SEAT says whose turn it is instead.
    firsts: each row's first slot, as a model has them, with the end under "". Any row that is
        not there is read into slots past that end.
    """

    def __init__(
        self,
        game: Game,
        seat: int,
        steps: Sequence[str],
        is_shared: bool,
        knows_holdings: bool,
        firsts: Mapping[str, int] | None = None,
    ) -> None:
        self.seat, self.seats, self.is_shared = seat, len(game.players), is_shared
        self.steps = {name: index * self.seats for index, name in enumerate(steps)}
        self.readers = readers(game, seat, knows_holdings)
        by_reader = [reader.rows() for reader in self.readers]
        self.rows = [row for rows in by_reader for row in rows]
        known = dict(firsts or {"": SEAT + 1})
        new = [row for row in self.rows if row.name not in known]
        starts = accumulate((len(row.cells) for row in new), initial=known[""])
        self.firsts = known | dict(zip([*(row.name for row in new), ""], starts, strict=True))
        blank, entries = [0] * self.firsts[""], []
        for row in self.rows:
            for slot, cells in enumerate(row.cells, self.firsts[row.name]):
                blank[slot] = 0 if cells else row.base
                entries += [(slot, cell, row.base) for cell in cells]
        self._gather = Gather(blank, entries)
        self._finishes = [
            (reader.finish, self.firsts[rows[0].name])
            for reader, rows in zip(self.readers, by_reader, strict=True)
            if reader.needs_finish
        ]

    def look(self, pos: Position) -> vec[i64]:
        seen = self._gather.read(pos.cells)
        for finish, first in self._finishes:
            finish(pos, seen, first)
        actor = pos.mover() if pos.pending is None else pos.pending.seat
        seen[SITUATION] = self.steps.get(step_name(pos), 0) + (actor - self.seat) % self.seats
        seen[SEAT] = actor if self.is_shared else self.seat
        return seen

    def imagined(self, pos: Position, past: Position, stream: Stream) -> Position:
        """A world that looks the same from this seat, made without a look at the secrets."""
        other = pos.copy()
        for reader in self.readers:
            reader.deal_again(pos, other, past, stream)
        return other
