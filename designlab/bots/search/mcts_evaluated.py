# mypyc: compiled
"""Tree search that values new positions with the evaluator, and backs up the best reply.

Random rollouts say little in a long tactical game, so this stands in for them. Rolls and hidden
pieces are still sampled, and the choice of line still balances value against visits.
"""

from __future__ import annotations

import math
from typing import Final

from mypy_extensions import i64

from designlab.bots.search.alpha_beta import MOST_NESTED, AlphaBeta
from designlab.bots.search.chance import decides_action, is_wide, results
from designlab.bots.search.evaluation import UNDECIDED
from designlab.core.engine import legality, turns
from designlab.core.engine.actions import Action
from designlab.core.engine.position import Position
from designlab.core.engine.randomness import Stream

# How much worse a line may look and still be tried, in units of the cheapest piece.
_EXPLORATION: Final = 0.08
# The action played is the best by a lower confidence bound, which counts against few visits.
_LOWER_BOUND_WEIGHT: Final = 0.15
# The weight of what an action gains at once, without which a sure gain could be put off for ever.
_IMMEDIATE_WEIGHT: Final = 0.15
_QUIESCENCE_BUDGET: Final = 1000


class InformationSet:
    """One line of actions, in every world in which it has been tried."""

    def __init__(self) -> None:
        self.total = 0.0
        self.worlds = 0.0
        self.following: dict[str, InformationSet] | None = None

    def after(self, action: Action) -> InformationSet:
        following = self.following
        if following is None:
            following = {}
            self.following = following
        key = action.key
        if key not in following:
            following[key] = InformationSet()
        return following[key]


class TreeNode:
    """The position after an action, in one world."""

    def __init__(self, action: Action, chance: float) -> None:
        self.action = action
        self.chance = chance
        self.value = 0.0
        self.visits: i64 = 0
        # False while its value is the static one, which overlooks captures.
        self.quiesced = False
        # Nothing more can be learnt below it.
        self.solved = False
        # Who decides here, or -1 at a roll.
        self.seat: i64 = -1
        self.children: list[TreeNode] | None = None
        self.information: InformationSet | None = None
        self.pooled = False

    def set_value(self, value: float) -> None:
        if self.pooled and self.information is not None:
            self.information.total += value - self.value
        self.value = value

    def expected(self) -> float:
        """Its mean value over the worlds that its chooser cannot tell apart."""
        information = self.information
        if not self.pooled or information is None:
            return self.value
        return information.total / information.worlds


class EvaluatedTree:
    """`actions[w]` lists the searcher's actions in world w, all in one order.

    The searcher's choices go by their mean over the worlds, as it cannot tell those apart.
    """

    def __init__(
        self, look: AlphaBeta, worlds: list[Position], actions: list[list[Action]], stream: Stream
    ) -> None:
        self.look = look
        self.evaluator = look.evaluator
        self.worlds = worlds
        self.stream = stream
        self.simulations: i64 = 0
        self.rounds: i64 = 0
        self.roots: list[list[TreeNode]] = [[TreeNode(a, 0.0) for a in some] for some in actions]
        self.values: list[float] = [0.0] * len(actions[0])
        self.quiesced: list[bool] = [False] * len(self.values)
        self.immediate: list[float] = [0.0] * len(self.values)
        self.started: i64 = 0

    def run(self, simulations: i64, in_a_slice: i64) -> bool:
        """Simulate for a while. True once that many are done in all, or no more can help."""
        pause = self.simulations + in_a_slice
        while self.simulations < pause:
            if self.started < len(self.values):
                self._start(self.started)
                self.started += 1
                continue
            spent = self.simulations >= simulations
            index = self._best_root(0.0) if spent else self._promising_root()
            if index < 0 or (spent and self.quiesced[index]):
                return True
            self._deepen(index)
        return False

    def best(self) -> i64:
        """The index of the action to play."""
        return self._best_root(_LOWER_BOUND_WEIGHT)

    def _start(self, index: i64) -> None:
        information = InformationSet() if len(self.worlds) > 1 else None
        total = 0.0
        for world in range(len(self.worlds)):
            node = self.roots[world][index]
            node.information = information
            self._evaluate(self.worlds[world], node, 1)
            total += node.value
        self.values[index] = total / len(self.worlds)

    def _deepen(self, index: i64) -> None:
        self.rounds += 1
        quiesced, self.quiesced[index] = self.quiesced[index], True
        total = 0.0
        for world in range(len(self.worlds)):
            node, pos = self.roots[world][index], self.worlds[world]
            if quiesced:
                self._visit(pos, node, 1, 1)
            elif not node.quiesced:
                self._quiesce(pos, node, 1)
            total += node.value
        mean = total / len(self.worlds)
        if not quiesced:
            self.immediate[index] = mean
        elif abs(mean) < UNDECIDED and not self._is_solved(index):
            mean += _IMMEDIATE_WEIGHT * (self.immediate[index] - mean)
        self.values[index] = mean

    def _is_solved(self, index: i64) -> bool:
        return self.quiesced[index] and all(nodes[index].solved for nodes in self.roots)

    def _best_root(self, lower_bound_weight: float) -> i64:
        margin = lower_bound_weight * self.evaluator.slope(max(self.values))
        best: i64 = -1
        best_value = -9.0
        for index in range(len(self.values)):
            node, value = self.roots[0][index], self.values[index]
            if not node.solved:
                value -= margin / math.sqrt(float(node.visits + 1))
            if value > best_value and (self.quiesced[index] or lower_bound_weight == 0.0):
                best, best_value = index, value
        return best

    def _promising_root(self) -> i64:
        top = max(self.values)
        exploration = self._exploration(top, self.rounds)
        best: i64 = -1
        best_bound = -9.0
        for index in range(len(self.values)):
            value = self.values[index]
            if self._is_solved(index):
                if value == top and value > UNDECIDED:
                    return -1
                continue
            bound = value + exploration / float(self.roots[0][index].visits + 1)
            if bound > best_bound:
                best, best_bound = index, bound
        return best

    def _exploration(self, value: float, visits: i64) -> float:
        return _EXPLORATION * self.evaluator.slope(value) * math.sqrt(float(visits))

    def _evaluate(self, pos: Position, node: TreeNode, ply: i64) -> None:
        mark = pos.mark()
        turns.apply(pos, node.action)
        self.simulations += 1
        evaluator, outcome, step = self.evaluator, pos.outcome, legality.current_step(pos)
        if outcome is not None:
            node.set_value(evaluator.final(outcome, ply))
            node.quiesced = node.solved = True
        else:
            node.set_value(evaluator.value(pos))
        # Quiescence can only lower a quiet move's value. It might raise these, so they go first.
        urgent = outcome is None and (
            (step is not None and decides_action(pos)) or evaluator.in_danger(pos)
        )
        pos.undo(mark)
        if urgent:
            self._quiesce(pos, node, ply)

    def _quiesce(self, pos: Position, node: TreeNode, ply: i64) -> None:
        look = self.look
        allowed: i64 = _QUIESCENCE_BUDGET
        look.nodes_left = allowed
        node.set_value(look.after(pos, node.action, 0, ply, -1.0, 1.0))
        node.quiesced = True
        self.simulations += allowed - look.nodes_left

    def _visit(self, pos: Position, node: TreeNode, ply: i64, nested: i64) -> None:
        node.visits += 1
        self.simulations += 1
        if node.solved:
            return
        mark = pos.mark()
        turns.apply(pos, node.action)
        fresh = node.children is None
        children = node.children if node.children is not None else self._expand(pos, node, ply)
        below = ply if node.seat < 0 else ply + 1
        if nested >= MOST_NESTED or not children:
            node.solved = True
        else:
            if not fresh or len(children) == 1:
                is_roll = node.seat < 0
                child = (
                    self._sampled(children) if is_roll else self._best_child(node, children, True)
                )
                if child.quiesced or is_roll:
                    self._visit(pos, child, below, nested + 1)
                else:
                    self._quiesce(pos, child, below)
            self._back_up(pos, node, children, below)
        pos.undo(mark)

    def _expand(self, pos: Position, node: TreeNode, ply: i64) -> list[TreeNode]:
        children: list[TreeNode] = []
        node.children = children
        step = legality.current_step(pos)
        if pos.outcome is not None:
            node.set_value(self.evaluator.final(pos.outcome, ply))
        elif step is not None and step.is_chance:
            mark, quiet = pos.mark(), None
            if is_wide(pos, step) and not decides_action(pos):
                if abs(node.value) > UNDECIDED:
                    return children
                quiet = self.look.quiet_results.play(pos, step)
                pos.undo(mark)
            if quiet is not None:
                children.append(TreeNode(quiet, 1.0))
                children[0].value, children[0].information = node.value, node.information
                children[0].quiesced = True
                return children
            for way in results(pos, step):
                children.append(self._child(node, way.action, way.chance))
                self._quiesce(pos, children[-1], ply)
        else:
            node.seat = turns.acting_seat(pos)
            for action in legality.legal_actions(pos):
                children.append(self._child(node, action, 0.0))
                self._evaluate(pos, children[-1], ply + 1)
            if not children:
                node.set_value(self.evaluator.final(legality.stuck_outcome(pos), ply))
        return children

    def _child(self, parent: TreeNode, action: Action, chance: float) -> TreeNode:
        child = TreeNode(action, chance)
        if parent.information is not None and parent.seat == self.evaluator.seat:
            information = child.information = parent.information.after(action)
            information.worlds += 1.0
            child.pooled = True
        return child

    def _sampled(self, children: list[TreeNode]) -> TreeNode:
        unsolved = [child for child in children if not child.solved] or children
        left = sum([child.chance for child in unsolved])
        left *= float(self.stream.below(1 << 30)) / float(1 << 30)
        for child in unsolved:
            left -= child.chance
            if left < 0.0:
                return child
        return unsolved[-1]

    def _best_child(self, node: TreeNode, children: list[TreeNode], to_explore: bool) -> TreeNode:
        """The best for whoever decides, or to explore, the unsolved one with the best bound."""
        sign = 1.0 if self.evaluator.is_ally(node.seat) else -1.0
        exploration = self._exploration(node.value, node.visits) if to_explore else 0.0
        best, best_bound = children[0], -9.0
        for child in children:
            bound = sign * child.expected() + exploration / float(child.visits + 1)
            if bound > best_bound and not (to_explore and child.solved):
                best, best_bound = child, bound
        # Other players' actions join an information set only once they are followed.
        if to_explore and best.information is None and node.information is not None:
            best.information = node.information.after(best.action)
        return best

    def _back_up(self, pos: Position, node: TreeNode, children: list[TreeNode], ply: i64) -> None:
        node.solved = all(child.solved for child in children)
        if node.seat < 0:
            node.set_value(sum([child.chance * child.value for child in children]))
            return
        best = self._best_child(node, children, False)
        while not best.quiesced:
            self._quiesce(pos, best, ply)
            best = self._best_child(node, children, False)
        sign = 1.0 if self.evaluator.is_ally(node.seat) else -1.0
        if best.solved and sign * best.expected() > UNDECIDED:
            node.solved = True
        node.set_value(best.value)
