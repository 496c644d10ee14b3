"""Each side's expected payoff at each node, where one number cannot stand for them all.

That is so if there are points, if both sides can lose or win, or if there are three or more.
A side takes what is best for itself; of equals, what is worst for its rival; then the most points.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import isclose

from librt.vecs import vec
from mypy_extensions import i64

from designlab.analysis.solve.graph import FIRST_ROLL, POINTS, TOLERANCE, Explorer, unsettled

Score = Fraction | float
# Each side's payoff and then, where points decide, each seat's points.
Worth = tuple[Score, ...]
_MOST_CHANGES_OF_MIND = 200
_LARGEST_DENOMINATOR = 1_000_000


class PayoffTable:
    """Values an Explorer's components in order, and goes on from there after a later walk."""

    def __init__(self, explorer: Explorer, most_fractions: int) -> None:
        self.explorer, self.graph, self.sides = explorer, explorer.graph, explorer.sides
        self.worths: dict[int, Worth] = {}
        self._most_fractions = most_fractions
        self._done = 0
        # What the sides' payoffs add up to, if that is the same at every end.
        self._total: Fraction | None = None

    def filling(self) -> Iterator[None]:
        explorer, count = self.explorer, self.sides.count
        ends = {node: self._of_end(worth) for worth, node in explorer.ends_by_worth.items()}
        totals = {Fraction(sum(worth[:count])) for worth in ends.values()}
        total = totals.pop() if len(totals) == 1 and count > 1 else None
        if total != self._total:
            self._total, self._done = total, 0
        is_exact = len(explorer.order) <= self._most_fractions
        self.worths |= ends if is_exact else {n: tuple(map(float, w)) for n, w in ends.items()}
        while self._done < len(explorer.ends):
            nodes = explorer.component(self._done)
            node, targets = nodes[0], self.graph.successors(nodes[0])
            if len(nodes) > 1 or node in targets:
                yield from self._valuing_loop(nodes)
            elif self.graph.kinds[node] >= FIRST_ROLL:
                self.worths[node] = self._averaged(node, targets)
            else:
                self.graph.onward[node] = choice = self._choice(node, 0)
                self.worths[node] = self.worths[targets[choice]]
            self._done += 1
            yield

    def prefers(self, side: int, worth: Worth, other: Worth) -> bool:
        """Whether a side would rather have the first."""
        for one, another in zip(self._aims(side, worth), self._aims(side, other), strict=True):
            gain = one - another
            slack = 0 if isinstance(gain, Fraction) else TOLERANCE
            if not -slack <= gain <= slack:
                return gain > 0
        return False

    def _aims(self, side: int, worth: Worth) -> Worth:
        count = self.sides.count
        return worth[side], -sum(worth[:count]), sum(worth[count:])

    def _of_end(self, by_seat: Sequence[float]) -> Worth:
        players = self.sides.players
        firsts = [players.index(self.sides.members(name)[0]) for name in self.sides.names]
        worth = [by_seat[seat] for seat in firsts]
        if self.explorer.scoring == POINTS:
            # An end without points scores as `Outcome.scores` has it.
            worth += by_seat[-len(players) :]
        return tuple(map(_as_fraction, worth))

    def _averaged(self, node: int, targets: list[int]) -> Worth:
        weights = self.graph.weights[self.graph.kinds[node] - FIRST_ROLL]
        total = sum(weights)
        return tuple(
            sum(score * weight for score, weight in zip(scores, weights, strict=True)) / total
            for scores in zip(*(self.worths[target] for target in targets), strict=True)
        )

    def _choice(self, node: int, kept: int) -> int:
        """The index of the best action, which is `kept` unless another is better."""
        options = [self.worths[target] for target in self.graph.successors(node)]
        for index, worth in enumerate(options):
            if self.prefers(self.graph.kinds[node], worth, options[kept]):
                kept = index
        return kept

    def _valuing_loop(self, nodes: list[int]) -> Iterator[None]:
        graph = self.graph
        exits = {target for node in nodes for target in graph.successors(node)} - set(nodes)
        choices = [n for n in nodes if graph.kinds[n] < FIRST_ROLL and len(graph.successors(n)) > 1]
        if choices and (self._total is not None or self.sides.count == 1):
            self._choose_by_minimax(nodes, exits, choices)
            choices = []
        # Policy iteration: value the decisions as they stand, then better those that can be.
        for _ in range(_MOST_CHANGES_OF_MIND):
            columns = []
            for column in range(self._width()):
                self._start_from(nodes, exits, column)
                graph.follow(vec[i64](nodes))
                columns.append([graph.values[node] for node in nodes])
                yield
            self.worths.update(zip(nodes, zip(*columns, strict=True), strict=True))
            wanted = {node: self._choice(node, graph.onward[node]) for node in choices}
            changed = [node for node in choices if wanted[node] != graph.onward[node]]
            if not changed:
                return
            # One side at a time, or each could keep answering what the other has just given up.
            for node in changed:
                if graph.kinds[node] == graph.kinds[changed[0]]:
                    graph.onward[node] = wanted[node]
        raise unsettled()

    def _choose_by_minimax(self, nodes: list[int], exits: set[int], choices: list[int]) -> None:
        graph = self.graph
        self._start_from(nodes, exits, 0)
        graph.value_component(vec[i64](nodes), True)
        for node in choices:
            sign = -1 if graph.kinds[node] else 1
            # Whoever is ahead already has an action that gets on.
            if sign * (graph.values[node] - graph.endless) <= TOLERANCE:
                ranks = [(sign * graph.values[t], t in exits) for t in graph.successors(node)]
                graph.onward[node] = ranks.index(max(ranks))

    def _start_from(self, nodes: list[int], exits: set[int], column: int) -> None:
        """Endless play divides a fixed total evenly, and otherwise scores nothing."""
        graph, count = self.graph, len(self.sides.names)
        graph.endless = float(self._total or 0) / count if column < count else 0.0
        for node in nodes:
            graph.values[node] = graph.endless
        for node in exits:
            graph.values[node] = float(self.worths[node][column])

    def _width(self) -> int:
        return self.sides.count + len(self.sides.players) * (self.explorer.scoring == POINTS)


def _as_fraction(number: float) -> Fraction:
    """A third, and not the float nearest to it."""
    simple = Fraction(number).limit_denominator(_LARGEST_DENOMINATOR)
    return simple if isclose(simple, number, rel_tol=1e-12, abs_tol=1e-13) else Fraction(number)
