# mypyc: compiled
"""Searching one move deeper each time, until a budget of positions is spent."""

from __future__ import annotations

from mypy_extensions import i64

from designlab.bots.search.alpha_beta import Lookahead
from designlab.bots.search.evaluation import UNDECIDED
from designlab.core.engine.actions import Action
from designlab.core.engine.position import Position


class Deepening:
    """`actions[w]` lists the searcher's actions in world w, all in one order.

    `best` is the index of the one with the best mean over the worlds, and `value` that mean.
    """

    def __init__(
        self, look: Lookahead, worlds: list[Position], actions: list[list[Action]]
    ) -> None:
        self.look = look
        self.worlds = worlds
        self.actions = actions
        self.order: list[int] = list(range(len(actions[0])))
        self.values: list[float] = [0.0] * len(self.order)
        self.best: i64 = 0
        self.value = -2.0
        self.depth: i64 = 1
        self.done: i64 = 0
        self.visited: i64 = 0

    def run(self, positions: i64, most_depth: i64, at_once: i64) -> bool:
        """Search for a while. True once it is time to play."""
        pause = self.visited + at_once
        while self.visited < pause:
            index = self.order[self.done]
            value = self._mean(index, positions)
            if self.depth > 1 and self.visited > positions:
                return True
            self.values[index] = value
            # Last round's best comes first, so even an unfinished round can only improve on it.
            if self.done == 0 or value > self.value:
                self.best, self.value = index, value
            self.done += 1
            if self.done == len(self.order):
                settled = abs(self.value) > UNDECIDED or not self.look.cut_short
                if settled or self.depth == most_depth or self.visited >= positions:
                    return True
                self._next_round()
        return False

    def _mean(self, index: i64, positions: i64) -> float:
        look, count = self.look, len(self.worlds)
        low = self.value if count == 1 and self.done > 0 else -1.0
        total = 0.0
        for world in range(count):
            pos = self.worlds[world]
            # The first round is finished whatever the budget, within reason.
            allowed: i64 = 2000 if self.depth == 1 else positions - self.visited
            look.left = allowed
            # A side choice is no move, so the main action still follows it.
            depth = (
                self.depth if pos.pending is not None and len(self.order) <= 2 else self.depth - 1
            )
            total += look.after(pos, self.actions[world][index], depth, 1, low, 1.0)
            self.visited += allowed - look.left
        return total / count

    def _next_round(self) -> None:
        self.values[self.best] = 2.0
        ranked = sorted([(-self.values[index], index) for index in self.order])
        self.order = [index for _, index in ranked]
        self.depth += 1
        self.done = 0
        self.look.cut_short = False
