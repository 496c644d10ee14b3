# mypyc: compiled
"""Monte Carlo tree search with uniformly random rollouts: UCT, over information sets."""

from __future__ import annotations

import math
from typing import Final

from mypy_extensions import i64

from designlab.bots.playout import RandomPolicy
from designlab.bots.search.chance import change
from designlab.core.engine import legality, turns
from designlab.core.engine.actions import Action
from designlab.core.engine.position import Position
from designlab.core.engine.randomness import Stream
from designlab.core.engine.steps import Step
from designlab.core.players.outcome import (
    DREW,
    LOST,
    WON,
    Outcome,
    has_payoffs,
    payoffs,
    verdict,
)
from designlab.core.players.sides import Sides

# A rollout still going after this many rolls and moves favours nobody.
_MOST_ACTIONS: Final = 3000
_CUT_OFF: Final = Outcome(None, "unfinished")
# The seat of a branch that no player chooses.
_CHANCE: Final = -1
_EXPLORATION: Final = 1.0
# Above any payoff.
_UNTRIED: Final = 1e301


class Branch:
    """What followed one action. `score` is for the player who chose it."""

    def __init__(self, action: Action, seat: i64) -> None:
        self.action = action
        self.seat = seat
        self.visits: i64 = 0
        self.score = 0.0
        # How often it could have been chosen, which varies only where there are secrets.
        self.availability: i64 = 0
        # The outcome under best play, once that is proved, and what it is to the chooser.
        # Points have no verdict, since another action may give more.
        self.proved: Outcome | None = None
        self.verdict: i64 = DREW
        self.payoff = 0.0
        self.untried: list[Action] | None = None
        self.tried: list[Branch] | None = None
        self.by_key: dict[object, Branch] | None = None

    def prove(self, outcome: Outcome | None, sides: Sides) -> None:
        self.proved = outcome
        if outcome is not None and self.seat != _CHANCE:
            self.payoff = payoffs(outcome, sides)[self.seat]
            self.verdict = DREW if has_payoffs(outcome) else verdict(outcome, sides, self.seat)


class RolloutTree:
    """With secrets, each simulation runs in the next of `worlds`, and all share the one tree."""

    def __init__(self, worlds: list[Position], secrets: bool, stream: Stream) -> None:
        self.worlds = worlds
        self.secrets = secrets
        self.stream = stream
        self.policy = RandomPolicy()
        self.root = Branch(Action("start"), _CHANCE)
        self.actions_played: i64 = 0
        # The least payoff and how far the most is above it, which scales exploration to points.
        self.has_points = False
        self.least = 0.0
        self.span = 1.0

    def run(self, simulations: i64, most_actions: i64) -> bool:
        """Simulate for a while. True once that many are done in all, or the game is solved."""
        pause = self.actions_played + most_actions
        while self.root.visits < simulations and self.root.proved is None:
            if self.actions_played >= pause:
                return False
            self._simulate(self.worlds[self.root.visits % len(self.worlds)].copy())
        return True

    def best(self) -> Action:
        """A proved win, or else the action tried most that is not proved to lose."""
        return max(self._root_branches(), key=self._preference).action

    def best_of(self, actions: list[Action]) -> Action:
        """The same among some of the actions, or the first if none was tried."""
        own = [branch for branch in self._root_branches() if branch.action in actions]
        return max(own, key=self._preference).action if own else actions[0]

    def _root_branches(self) -> list[Branch]:
        root = self.root
        return (root.tried or []) if root.by_key is None else list(root.by_key.values())

    def _preference(self, branch: Branch) -> float:
        if branch.verdict == WON:
            return math.inf
        if self.has_points and self.root.proved is not None:
            return branch.payoff
        visits = float(branch.visits)
        score = (branch.score - self.least * visits) / (self.span or 1.0)
        preference = visits + score / (visits + 1.0)
        return -1.0 / preference if branch.verdict == LOST else preference

    def _payoffs(self, outcome: Outcome, sides: Sides) -> list[float]:
        worths = payoffs(outcome, sides)
        if has_payoffs(outcome) and not self.has_points:
            self.has_points, self.least, self.span = True, worths[0], 0.0
        if self.has_points:
            most = max(self.least + self.span, *worths)
            self.least = min(self.least, *worths)
            self.span = most - self.least
        return worths

    def _simulate(self, pos: Position) -> None:
        node = self.root
        path = [node]
        while pos.outcome is None and node.proved is None and len(path) < _MOST_ACTIONS:
            step = legality.current_step(pos)
            if step is not None and step.is_chance:
                node = self._roll(pos, step, node)
                path.append(node)
                continue
            child = self._choose_in_world(pos, node) if self.secrets else self._choose(pos, node)
            if child is None:
                pos.set_outcome(legality.stuck_outcome(pos))
                break
            node = child
            turns.apply(pos, node.action)
            path.append(node)
            if node.visits == 0:
                break
        self.actions_played += len(path)
        sides = pos.equipment.sides
        if pos.outcome is not None and not self.secrets:
            node.prove(pos.outcome, sides)
        proved = node.proved
        shares = self._payoffs(self._roll_out(pos) if proved is None else proved, sides)
        for branch in reversed(path):
            branch.visits += 1
            if branch.seat != _CHANCE:
                branch.score += shares[branch.seat]
            if proved is not None and branch is not node:
                proved = _proof(branch)
                branch.prove(proved, sides)

    def _roll(self, pos: Position, step: Step, node: Branch) -> Branch:
        action, mark = legality.menu(pos, step).pick(self.stream.draw()), pos.mark()
        turns.apply(pos, action)
        plain = pos.pending is None and pos.suspended is None and pos.outcome is None
        # Results that do the same share a branch.
        key: object = change(pos, mark) if plain and not self.secrets else action.key
        return _branch(node, key, action, _CHANCE)

    def _choose(self, pos: Position, node: Branch) -> Branch | None:
        untried, tried = node.untried, node.tried
        if untried is None or tried is None:
            step = legality.current_step(pos)
            untried = legality.candidates(pos) if step is None else legality.legal_actions(pos)[:]
            tried = []
            node.untried, node.tried = untried, tried
        while untried:
            index = self.stream.below(len(untried))
            action = untried[index]
            untried[index] = untried[-1]
            untried.pop()
            if pos.pending is not None or legality.is_legal(pos, action):
                tried.append(Branch(action, turns.acting_seat(pos)))
                return tried[-1]
        best: Branch | None = None
        best_bound = -math.inf
        exploration = self._exploration() * math.sqrt(math.log(float(node.visits + 1)))
        for branch in tried:
            visits = float(branch.visits)
            bound = branch.score / visits + exploration / math.sqrt(visits)
            if branch.proved is not None:
                bound = branch.payoff + exploration / math.sqrt(visits)
                if branch.verdict != DREW:
                    bound = self.least - 1.0
            if bound > best_bound:
                best, best_bound = branch, bound
        return best

    def _choose_in_world(self, pos: Position, node: Branch) -> Branch | None:
        """Among the actions that this world allows, by what they gave in every world."""
        best: Branch | None = None
        best_bound = -math.inf
        seat = turns.acting_seat(pos)
        for action in legality.legal_actions(pos):
            branch = _branch(node, action.key, action, seat)
            branch.action = action
            branch.availability += 1
            visits = float(branch.visits)
            if branch.visits == 0:
                bound = _UNTRIED * float(1 + self.stream.below(1 << 20))
            else:
                exploration = math.sqrt(math.log(float(branch.availability)) / visits)
                bound = branch.score / visits + self._exploration() * exploration
            if bound > best_bound:
                best, best_bound = branch, bound
        return best

    def _exploration(self) -> float:
        return _EXPLORATION * (self.span or 1.0)

    def _roll_out(self, pos: Position) -> Outcome:
        stream, policy = self.stream, self.policy
        last = self.actions_played + _MOST_ACTIONS
        while pos.outcome is None and self.actions_played < last:
            self.actions_played += 1
            step = legality.current_step(pos)
            action: Action | None
            if step is not None and step.is_chance:
                action = legality.menu(pos, step).pick(stream.draw())
            else:
                action = policy.choose(pos, stream)
            if action is None:
                return legality.stuck_outcome(pos)
            turns.apply(pos, action)
            pos.commit()
        return _CUT_OFF if pos.outcome is None else pos.outcome


def _branch(node: Branch, key: object, action: Action, seat: i64) -> Branch:
    by_key = node.by_key
    if by_key is None:
        by_key = {}
        node.by_key = by_key
    branch = by_key.get(key)
    if branch is None:
        branch = by_key[key] = Branch(action, seat)
    return branch


def _proof(node: Branch) -> Outcome | None:
    """The outcome from a decision, if one action is proved to win or all are proved."""
    complete = not node.untried
    best: Branch | None = None
    for branch in node.tried or []:
        if branch.verdict == WON:
            return branch.proved
        if branch.proved is None:
            complete = False
        elif best is None or branch.payoff >= best.payoff:
            best = branch
    return best.proved if complete and best is not None else None
