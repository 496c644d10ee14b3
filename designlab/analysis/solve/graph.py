# mypyc: compiled
"""A game as a graph of numbered nodes, and the first player's expected score at each."""

from __future__ import annotations

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i32, i64

from designlab.core.errors import DesignLabError

# The three ends, which are the first nodes of every graph.
LOSS: Final = 0
DRAW: Final = 1
WIN: Final = 2
# A node's kind is the seat that decides there, or FIRST_ROLL plus the index of its weights.
FIRST_ROLL: Final = 2
ENDLESS_PLAY: Final = 0.5
TOLERANCE: Final = 1e-9
_SETTLED: Final = 1e-14
_MOST_SWEEPS: Final = 1_000_000
_MOST_CORRECTIONS: Final = 10_000


class GameGraph:
    """Nodes are valued a component at a time, each after all those that it leads to."""

    def __init__(self) -> None:
        self.kinds: vec[i32] = vec[i32]([0, 0, 0])
        # A node's edges run from its entry here to the next node's.
        self.starts: vec[i32] = vec[i32]([0, 0, 0, 0])
        self.targets: vec[i32] = vec[i32]()
        self.values: vec[float] = vec[float]([0.0, 0.5, 1.0])
        # In a loop: the action, by its index, that keeps the value and gets nearer an end.
        self.onward: vec[i32] = vec[i32]([0, 0, 0])
        # 1 for a node of the loop in hand whose value no line of play is yet known to earn.
        self.unearned: vec[i32] = vec[i32]([0, 0, 0])
        self.weights: list[list[int]] = []
        self.chances: list[vec[float]] = []
        self.rolls_by_weights: dict[tuple[int, ...], int] = {}
        self.has_rolls_in_loops = False

    def roll_kind(self, weights: list[int]) -> i64:
        key = tuple(weights)
        if key not in self.rolls_by_weights:
            total = sum(weights)
            self.rolls_by_weights[key] = FIRST_ROLL + len(self.weights)
            self.weights.append(weights)
            self.chances.append(vec[float]([weight / total for weight in weights]))
        return self.rolls_by_weights[key]

    def add(self, kind: i64, edges: i64) -> i64:
        """A new node, whose edges are still to be set."""
        self.kinds = append(self.kinds, i32(kind))
        self.values = append(self.values, ENDLESS_PLAY)
        self.onward = append(self.onward, 0)
        self.unearned = append(self.unearned, 0)
        for _ in range(edges):
            self.targets = append(self.targets, DRAW)
        self.starts = append(self.starts, i32(len(self.targets)))
        return len(self.kinds) - 1

    def successors(self, node: i64) -> list[int]:
        first, end = i64(self.starts[node]), i64(self.starts[node + 1])
        return [int(self.targets[edge]) for edge in range(first, end)]

    def value_component(self, nodes: vec[i64], loops: bool) -> None:
        """Value nodes that can all reach each other, or a single one."""
        if not loops:
            self.values[nodes[0]] = self._backed_up(nodes[0])
            return
        for node in nodes:
            self.has_rolls_in_loops = self.has_rolls_in_loops or self.kinds[node] >= FIRST_ROLL
        for _ in range(_MOST_CORRECTIONS):
            self._iterate(nodes)
            if not self._corrected(nodes, 0) and not self._corrected(nodes, 1):
                return
        raise _unsettled()

    def _backed_up(self, node: i64) -> float:
        kind, first, end = i64(self.kinds[node]), i64(self.starts[node]), i64(self.starts[node + 1])
        values, targets = self.values, self.targets
        if kind >= FIRST_ROLL:
            chances, total = self.chances[kind - FIRST_ROLL], 0.0
            for edge in range(first, end):
                total += chances[edge - first] * values[i64(targets[edge])]
            return total
        best = values[i64(targets[first])]
        for edge in range(first + 1, end):
            value = values[i64(targets[edge])]
            if (value > best) if kind == 0 else (value < best):
                best = value
        return best

    def _iterate(self, nodes: vec[i64]) -> None:
        for _ in range(_MOST_SWEEPS):
            settled = True
            for node in nodes:
                value = self._backed_up(node)
                if abs(value - self.values[node]) > _SETTLED:
                    settled = False
                self.values[node] = value
            if settled:
                return
        raise _unsettled()

    def _lead(self, node: i64, seat: i64) -> float:
        """How much better than endless play a node is for a seat."""
        lead = self.values[node] - ENDLESS_PLAY
        return lead if seat == 0 else -lead

    def _corrected(self, nodes: vec[i64], seat: i64) -> bool:
        """Lower the highest lead that a seat cannot earn, if there is one.

        Nodes in a loop can prop up each other's values, though going round for ever only draws.
        """
        for node in nodes:
            self.unearned[node] = 1 if self._lead(node, seat) > TOLERANCE else 0
        progress = True
        while progress:
            progress = False
            for node in nodes:
                if self.unearned[node] != 0 and self._earns(node, seat):
                    self.unearned[node] = 0
                    progress = True
        highest = 0.0
        for node in nodes:
            if self.unearned[node] != 0:
                highest = max(highest, self._lead(node, seat))
        if highest == 0.0:
            return False
        for node in nodes:
            if self._lead(node, seat) < highest - TOLERANCE:
                self.unearned[node] = 0
        self._lower_to_best_way_out(nodes, seat)
        return True

    def _lower_to_best_way_out(self, nodes: vec[i64], seat: i64) -> None:
        best, value = 0.0, ENDLESS_PLAY
        for node in nodes:
            if self.unearned[node] != 0 and i64(self.kinds[node]) == seat:
                for target in self.successors(node):
                    if self.unearned[target] == 0 and self._lead(target, seat) > best:
                        best, value = self._lead(target, seat), self.values[target]
        for node in nodes:
            if self.unearned[node] != 0:
                self.unearned[node] = 0
                self.values[node] = value

    def _earns(self, node: i64, seat: i64) -> bool:
        """Whether the seat can get on from here to an earned value, against best play."""
        kind, first = i64(self.kinds[node]), i64(self.starts[node])
        is_opponents = kind == 1 - seat
        for edge in range(first, i64(self.starts[node + 1])):
            target = i64(self.targets[edge])
            if kind < FIRST_ROLL and abs(self.values[target] - self.values[node]) > TOLERANCE:
                continue
            if is_opponents and self.unearned[target] != 0:
                return False
            if not is_opponents and self.unearned[target] == 0:
                self.onward[node] = i32(edge - first)
                return True
        return is_opponents


def _unsettled() -> DesignLabError:
    return DesignLabError(
        "The values of this game's loops do not settle, as when a way out has a tiny chance. "
        "Estimate them with dl.playtest."
    )
