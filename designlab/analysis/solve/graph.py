# mypyc: compiled
"""A game as a graph of numbered nodes, and the first side's expected score at each."""

from __future__ import annotations

from hashlib import blake2b
from math import inf
from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i32, i64

from designlab.core.engine import legality, turns
from designlab.core.engine.actions import Action
from designlab.core.engine.position import Position
from designlab.core.engine.store import TURN
from designlab.core.errors import DesignLabError
from designlab.core.players.outcome import WON, Outcome, has_payoffs, payoffs, scores, verdict

# The three plain ends, which are the first nodes of every graph.
LOSS: Final = 0
DRAW: Final = 1
WIN: Final = 2
# A node's kind is the side that decides there, or FIRST_ROLL plus the index of its weights.
FIRST_ROLL: Final = 2
# What the ends met so far are like: one side's win is the other's loss, any shares, or points.
PLAIN: Final = 0
SHARES: Final = 1
POINTS: Final = 2
TOLERANCE: Final = 1e-9
_SETTLED: Final = 1e-14
_MOST_SWEEPS: Final = 1_000_000
_MOST_CORRECTIONS: Final = 10_000
_LONGEST_LINE: Final = 200_000
# Many actions that lead to few states take as long to walk as many states.
_ACTIONS_PER_STATE: Final = 10
# In place of a node's link, once it is off the stack.
_VALUED: Final = -1
_ABANDONED: Final = -2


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
        # What play that never ends is worth.
        self.endless = 0.5
        # While true, each decision is the one in `onward`, whatever the others are worth.
        self.follows = False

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
        self.values = append(self.values, self.endless)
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
        raise unsettled()

    def follow(self, nodes: vec[i64]) -> None:
        """Value a loop in which every decision has been made, in `onward`."""
        self.follows = True
        self._iterate(nodes)
        self.follows = False

    def _backed_up(self, node: i64) -> float:
        kind, first, end = i64(self.kinds[node]), i64(self.starts[node]), i64(self.starts[node + 1])
        values, targets = self.values, self.targets
        if kind >= FIRST_ROLL:
            chances, total = self.chances[kind - FIRST_ROLL], 0.0
            for edge in range(first, end):
                total += chances[edge - first] * values[i64(targets[edge])]
            return total
        if self.follows:
            return values[i64(targets[first + i64(self.onward[node])])]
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
                if _differs(value, self.values[node]):
                    settled = False
                self.values[node] = value
            if settled:
                return
        raise unsettled()

    def _lead(self, node: i64, seat: i64) -> float:
        """How much better than endless play a node is for a seat."""
        lead = self.values[node] - self.endless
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
        best, value = 0.0, self.endless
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


def _differs(value: float, other: float) -> bool:
    change = abs(value - other)
    return change > _SETTLED and change > _SETTLED * abs(value)


def unsettled() -> DesignLabError:
    return DesignLabError(
        "The values of this game's loops do not settle, as when a way out has a tiny chance. "
        "Estimate them with dl.playtest."
    )


class TooLarge(DesignLabError):
    """A game has too many states to solve."""


TOO_MANY_SIDES: Final = (
    "With more than two players or teams, best play depends on who helps whom. "
    "Estimate the game with dl.playtest."
)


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
    `by_history`, so are those that differ in what they remember for repetition. It values nodes as
    it goes only while `scoring` is PLAIN.
    """

    def __init__(
        self, pos: Position, limit: int, by_turn: bool, by_history: bool, scoring: i64
    ) -> None:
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
        self.sides = pos.equipment.sides
        self.scoring = scoring
        # Each end, by every seat's payoff and then, where points decide, every seat's points.
        self.ends_by_worth: dict[tuple[float, ...], int] = {}
        self.has_draws = False
        self.has_choices = False
        # For each edge, how many turns it takes. Kept only until somebody has a choice.
        self.durations: vec[i32] = vec[i32]()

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
            turn = pos.cells[TURN]
            turns.apply(pos, frame.actions[frame.tried])
            # A roll that follows a decision is seldom reached twice, and no loop is all such.
            is_roll = turns.acting_seat(pos) < 0
            target = self._arrive(not is_roll or graph.kinds[frame.node] >= FIRST_ROLL)
            edge = i64(graph.starts[frame.node]) + frame.tried
            graph.targets[edge] = i32(target)
            if not self.has_choices:
                is_end = graph.starts[target] == graph.starts[target + 1]
                self.durations[edge] = 1 if is_end else i32(pos.cells[TURN] - turn)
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
        most_actions = self.limit * _ACTIONS_PER_STATE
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
        """The plain ends are numbered in the order of the first player's verdicts."""
        sides = self.sides
        if self.scoring == PLAIN:
            if not has_payoffs(outcome) and sides.is_duel and len(outcome.winners) == 1:
                return DRAW + verdict(outcome, sides, 0)
            worth = payoffs(outcome, sides)
            total = 1.0 if sides.count == 1 else max(worth) + min(worth)
            if not has_payoffs(outcome) and total == 1.0 and max(worth) > 0.0:
                self.has_draws = self.has_draws or outcome.drawn
                return DRAW + verdict(outcome, sides, 0)
            self.scoring = SHARES
        worth = payoffs(outcome, sides)
        if has_payoffs(outcome):
            self.scoring = POINTS
            worth += scores(outcome, sides)
        self.has_draws = self.has_draws or outcome.drawn
        key = tuple(worth)
        if key not in self.ends_by_worth:
            self.ends_by_worth[key] = self.graph.add(0, 0)
            self.links = append(self.links, _VALUED)
        return self.ends_by_worth[key]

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
            kind = self.sides.of_seat[kind] if self.sides.count <= 2 else 0
            if len(actions) > 1:
                if self.sides.count > 2:
                    raise DesignLabError(TOO_MANY_SIDES)
                self.has_choices = True
                # Looking no further than a win keeps finite a game that may go on for ever.
                won = self._win_among(actions)
                if won >= 0:
                    return won
        if len(self.frames) >= _LONGEST_LINE:
            raise TooLarge(
                f"Play can go on for more than {_LONGEST_LINE:,} actions without repeating itself, "
                "too many to solve. Estimate the game with dl.playtest."
            )
        node = self.graph.add(kind, len(actions))
        while not self.has_choices and len(self.durations) < len(self.graph.targets):
            self.durations = append(self.durations, 0)
        self.links = append(self.links, i32(node))
        self.frames.append(_Frame(node, actions, pos.mark(), len(self.open)))
        self.open.append(node)
        return node

    def _win_among(self, actions: list[Action]) -> i64:
        """The end in which an action wins outright for whoever decides, or -1."""
        pos, sides = self.pos, self.sides
        mark, seat = pos.mark(), turns.acting_seat(pos)
        if self.scoring == POINTS:
            return -1
        for action in actions:
            turns.apply(pos, action)
            outcome = pos.outcome
            pos.undo(mark)
            if outcome is None or has_payoffs(outcome) or outcome.winner is None:
                continue
            if verdict(outcome, sides, seat) == WON:
                return self._end(outcome)
        return -1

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
        if self.scoring == PLAIN:
            self.graph.value_component(nodes, frame.loops)
        del self.open[frame.height :]
        for node in nodes:
            self.links[node] = _VALUED
            self.order = append(self.order, i32(node))
        self.ends = append(self.ends, i32(len(self.order)))

    def component(self, number: i64) -> list[int]:
        first = i64(self.ends[number - 1]) if number > 0 else 0
        return [int(self.order[index]) for index in range(first, i64(self.ends[number]))]

    def mean_turns(self, start: i64) -> float:
        """How long play lasts from a node, where nobody has a choice."""
        lengths = vec[float]([0.0] * len(self.graph.kinds))
        for number in range(len(self.ends)):
            nodes = self.component(number)
            inside = set(nodes)
            if all(inside.issuperset(self.graph.successors(node)) for node in nodes):
                for node in nodes:
                    lengths[node] = inf
            else:
                self._time(vec[i64](nodes), lengths)
        return lengths[start]

    def _time(self, nodes: vec[i64], lengths: vec[float]) -> None:
        graph = self.graph
        for _ in range(_MOST_SWEEPS):
            settled = True
            for node in nodes:
                kind, first, length = i64(graph.kinds[node]), i64(graph.starts[node]), 0.0
                for edge in range(first, i64(graph.starts[node + 1])):
                    after = float(self.durations[edge]) + lengths[i64(graph.targets[edge])]
                    if kind >= FIRST_ROLL:
                        after *= graph.chances[kind - FIRST_ROLL][edge - first]
                    length += after
                if _differs(length, lengths[node]) or (length == inf and lengths[node] != inf):
                    settled = False
                lengths[node] = length
            if settled:
                return
        raise unsettled()
