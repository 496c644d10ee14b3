"""Discounted counterfactual regret minimisation (Brown and Sandholm's DCFR), on a whole tree.

Sums go through `bincount`, which adds in order, so that every machine finds the same strategy.
"""

from __future__ import annotations

from math import sqrt
from typing import Any, NamedTuple

import numpy as np

from designlab.analysis.solve.information_tree import Decision, InformationTree

Array = np.ndarray[Any, Any]


class _Level(NamedTuple):
    """The decisions that follow equally many of a seat's own, and their sequences in order."""

    sequences: Array
    decision_of: Array
    starts: Array
    parents: Array


def _level(decisions: list[Decision]) -> _Level:
    counts = np.array([len(decision.options) for decision in decisions])
    sequences = [d.first + index for d in decisions for index in range(len(d.options))]
    decision_of = np.repeat(np.arange(len(decisions)), counts)
    parents = np.array([decision.parent for decision in decisions])
    return _Level(np.array(sequences), decision_of, np.cumsum(counts) - counts, parents)


class _Seat:
    """A mix gives each sequence's share of its decision, and a plan its share of all play."""

    def __init__(self, decisions: list[Decision]) -> None:
        depth = max((decision.level + 1 for decision in decisions), default=0)
        self.levels = [_level([d for d in decisions if d.level == n]) for n in range(depth)]
        counts = np.array([1, *(len(decision.options) for decision in decisions)])
        self.decision_of = np.repeat(np.arange(len(counts)), counts)
        self.size = len(self.decision_of)
        self.regrets, self.average = np.zeros(self.size), np.zeros(self.size)
        self.mix = self.shares(self.regrets)
        self.plan = self.plan_of(self.mix)

    def shares(self, weights: Array) -> Array:
        """The mix in proportion to the weights, or an even one where there are none."""
        weights = weights + (np.bincount(self.decision_of, weights) <= 0)[self.decision_of]
        return np.asarray(weights / np.bincount(self.decision_of, weights)[self.decision_of])

    def plan_of(self, mix: Array) -> Array:
        plan = np.ones(self.size)
        for level in self.levels:
            plan[level.sequences] = plan[level.parents][level.decision_of] * mix[level.sequences]
        return plan

    def learn(self, gains: Array, turn: int) -> None:
        """`gains` has what each sequence gets from the ends that it leads straight to."""
        for level in reversed(self.levels):
            own = gains[level.sequences]
            worth = np.bincount(level.decision_of, own * self.mix[level.sequences])
            self.regrets[level.sequences] += own - worth[level.decision_of]
            gains += np.bincount(level.parents, worth, self.size)
        weight = turn * sqrt(turn)
        self.regrets *= np.where(self.regrets > 0, weight / (weight + 1), 0.5)
        self.mix = self.shares(np.maximum(self.regrets, 0))
        self.plan = self.plan_of(self.mix)
        self.average += turn * turn * self.plan

    def best_reply(self, gains: Array) -> float:
        for level in reversed(self.levels):
            best = np.maximum.reduceat(gains[level.sequences], level.starts)
            gains += np.bincount(level.parents, best, self.size)
        return float(gains[0])


class RegretMinimiser:
    """Each round, the seats in turn from `first` learn from how the others now play."""

    def __init__(self, tree: InformationTree, first: int = 0) -> None:
        self.seats = [_Seat(list(decisions.values())) for decisions in tree.decisions]
        self.order = [(first + step) % len(self.seats) for step in range(len(self.seats))]
        self.sequences = np.array(list(tree.ends)).T.copy()
        self.worths = np.array(list(tree.ends.values())).T.copy()
        self.rounds = 0

    def run(self, rounds: int) -> None:
        for _ in range(rounds):
            self.rounds += 1
            for seat in self.order:
                plans = [each.plan for each in self.seats]
                self.seats[seat].learn(self._gains(seat, seat, plans), self.rounds)

    def mixes(self, least: float) -> list[Array]:
        """The average play so far, less any option with a share below `least` of the largest."""
        mixes = []
        for seat in self.seats:
            largest = np.zeros(seat.size)
            np.maximum.at(largest, seat.decision_of, seat.average)
            is_kept = seat.average >= least * largest[seat.decision_of]
            mixes.append(seat.shares(seat.average * is_kept))
        return mixes

    def judged(self, mixes: list[Array]) -> tuple[list[float], list[float]]:
        """The mean of each figure of the ends, and what each seat's best reply would gain."""
        plans = [seat.plan_of(mix) for seat, mix in zip(self.seats, mixes, strict=True)]
        columns = range(len(self.worths))
        means = [float(sum((self._gains(0, c, plans) * plans[0]).tolist())) for c in columns]
        best = [seat.best_reply(self._gains(n, n, plans)) for n, seat in enumerate(self.seats)]
        return means, [max(0.0, reply - means[n]) for n, reply in enumerate(best)]

    def _gains(self, seat: int, column: int, plans: list[Array]) -> Array:
        worths = self.worths[column]
        for other in self.order:
            if other != seat:
                worths = worths * plans[other][self.sequences[other]]
        return np.bincount(self.sequences[seat], worths, self.seats[seat].size)
