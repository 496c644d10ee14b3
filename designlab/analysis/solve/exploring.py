# mypyc: compiled
"""Walking every state of a game into a graph, which is valued as the walk comes back."""

from __future__ import annotations

from hashlib import blake2b
from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i32, i64

from designlab.analysis.solve.graph import DRAW, FIRST_ROLL, LOSS, WIN, GameGraph
from designlab.core.engine import legality, turns
from designlab.core.engine.actions import Action
from designlab.core.engine.outcome import Outcome
from designlab.core.engine.position import Position
from designlab.core.engine.store import TURN
from designlab.core.errors import DesignLabError

LONGEST_LINE: Final = 200_000
# Many actions that lead to few states take as long to walk as many states.
ACTIONS_PER_STATE: Final = 10
# In place of a node's link, once it is off the stack.
_VALUED: Final = -1
_ABANDONED: Final = -2


class TooLarge(DesignLabError):
    """A game has too many states to solve."""


class _Frame:
    """A node on the line being walked."""

    def __init__(self, node: i64, actions: list[Action], mark: i64, height: i64) -> None:
        self.node = node
        self.actions = actions
        # The position's trail, and the stack of open nodes, as they were on arrival.
        self.mark = mark
        self.height = height
        self.tried: i64 = 0
        self.loops = False


class Explorer:
    """A depth-first walk that finds loops by Tarjan's method. Later walks reuse earlier ones.

    With `by_turn`, positions that differ only in the turn's number are kept apart. With
    `by_history`, so are those that differ in what they remember for repetition.
    """

    def __init__(self, pos: Position, limit: int, by_turn: bool, by_history: bool) -> None:
        self.graph = GameGraph()
        self.pos = pos
        self.limit = limit
        self.by_turn = by_turn
        self.by_history = by_history
        self.nodes_by_key: dict[bytes, int] = {}
        # For an open node, the earliest open one that it is known to reach.
        self.links: vec[i32] = vec[i32]([_VALUED, _VALUED, _VALUED])
        self.open: list[int] = []
        self.frames: list[_Frame] = []
        # The nodes in the order in which they were valued, and where each component ends.
        self.order: vec[i32] = vec[i32]()
        self.ends: vec[i32] = vec[i32]()

    def start(self, pos: Position) -> int:
        """Begin a walk, dropping any unfinished one. Gives the position's node."""
        for node in self.open:
            self.links[node] = _ABANDONED
        self.open.clear()
        self.frames.clear()
        self.pos = pos
        return self._arrive(True)

    def advance(self, steps: i64) -> bool:
        """Walk on. True once the start has its value."""
        pos, graph = self.pos, self.graph
        for _ in range(steps):
            if len(self.frames) == 0:
                return True
            frame = self.frames[-1]
            if frame.tried == len(frame.actions):
                self._leave(frame)
                continue
            pos.undo(frame.mark)
            turns.apply(pos, frame.actions[frame.tried])
            # A roll that follows a decision is seldom reached twice, and no loop is all such.
            is_roll = turns.acting_seat(pos) < 0
            target = self._arrive(not is_roll or graph.kinds[frame.node] >= FIRST_ROLL)
            graph.targets[i64(graph.starts[frame.node]) + frame.tried] = i32(target)
            frame.tried += 1
            if self.frames[-1] is frame:
                self._link(frame, target)
        return len(self.frames) == 0

    def _arrive(self, keyed: bool) -> i64:
        pos = self.pos
        if pos.outcome is not None:
            return self._end(pos.outcome)
        if not keyed:
            return self._enter()
        key = self._key()
        known = self.nodes_by_key.get(key)
        if known is not None and self.links[known] != _ABANDONED:
            return known
        most_actions = self.limit * ACTIONS_PER_STATE
        if len(self.nodes_by_key) >= self.limit or len(self.graph.targets) >= most_actions:
            raise TooLarge(
                f"This game is too large to solve: it has more than {self.limit:,} states, or "
                f"{most_actions:,} moves and rolls. Estimate it with dl.playtest, or give dl.solve "
                "a larger max_states."
            )
        node = self._enter()
        self.nodes_by_key[key] = node
        return node

    def _key(self) -> bytes:
        merged = self.pos.merge_key()
        past = str(self.pos.cells[TURN]) if self.by_turn else ""
        if self.by_history:
            past += f" {self.pos.times_seen()} {sorted(self.pos.past()[2:])}"
        return blake2b(merged[0] + (merged[1] + " " + past).encode(), digest_size=16).digest()

    def _end(self, outcome: Outcome) -> i64:
        if outcome.winner is None:
            return DRAW
        return WIN if self.pos.equipment.seat(outcome.winner) == 0 else LOSS

    def _enter(self) -> i64:
        pos = self.pos
        if not self.by_history:
            # A repetition is a loop of the graph, and is scored there.
            pos.forget()
        step, kind = legality.current_step(pos), turns.acting_seat(pos)
        if step is not None and kind < 0:
            menu = legality.menu(pos, step)
            actions, kind = menu.actions, self.graph.roll_kind(menu.weights)
        else:
            actions = legality.legal_actions(pos)
            if len(actions) == 0:
                return self._end(legality.stuck_outcome(pos))
            # Looking no further than a win keeps finite a game in which one may go on for ever.
            won: i64 = WIN if kind == 0 else LOSS
            if self._can_end_as(won, actions):
                return won
        if len(self.frames) >= LONGEST_LINE:
            raise TooLarge(
                f"Play can go on for more than {LONGEST_LINE:,} actions without repeating itself, "
                "too many to solve. Estimate the game with dl.playtest."
            )
        node = self.graph.add(kind, len(actions))
        self.links = append(self.links, i32(node))
        self.frames.append(_Frame(node, actions, pos.mark(), len(self.open)))
        self.open.append(node)
        return node

    def _can_end_as(self, end: i64, actions: list[Action]) -> bool:
        pos = self.pos
        mark = pos.mark()
        for action in actions:
            turns.apply(pos, action)
            outcome = pos.outcome
            pos.undo(mark)
            if outcome is not None and self._end(outcome) == end:
                return True
        return False

    def _link(self, frame: _Frame, target: i64) -> None:
        if self.links[target] >= 0:
            frame.loops = True
            if self.links[target] < self.links[frame.node]:
                self.links[frame.node] = self.links[target]

    def _leave(self, frame: _Frame) -> None:
        self.frames.pop()
        if i64(self.links[frame.node]) != frame.node:
            self._link(self.frames[-1], frame.node)
            return
        nodes = vec[i64](self.open[frame.height :][::-1])
        self.graph.value_component(nodes, frame.loops)
        del self.open[frame.height :]
        for node in nodes:
            self.links[node] = _VALUED
            self.order = append(self.order, i32(node))
        self.ends = append(self.ends, i32(len(self.order)))
