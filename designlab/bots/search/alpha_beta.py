# mypyc: compiled
"""Alpha-beta with expectation over rolls, a quiescence search, and iterative deepening."""

from __future__ import annotations

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from designlab.bots.search.chance import QuietResults, decides_action, is_wide, results
from designlab.bots.search.evaluation import UNDECIDED, Evaluator
from designlab.core.engine import legality, turns
from designlab.core.engine.actions import Action
from designlab.core.engine.position import Position
from designlab.core.engine.steps import Step

MOST_NESTED: Final = 64
_MOST_CAPTURES: Final = 6
# The unlikely results of a wide roll are searched this much less deeply, or not at all.
_RARE_REDUCTION: Final = 4
_CAPTURE_RANK: Final = 1 << 40
_HISTORY_SIZE: Final = 4096


class AlphaBeta:
    """Expectiminimax for the evaluator's side, with every other side against it (paranoid).

    `nodes_left` counts down the positions that it may still visit. Past that it only evaluates.
    """

    def __init__(self, evaluator: Evaluator) -> None:
        self.evaluator = evaluator
        self.quiet_results = QuietResults()
        self.nodes_left: i64 = 0
        self.nested: i64 = 0
        # Whether some line was ended by the depth, so that going deeper may tell more.
        self.hit_horizon = False
        # The history heuristic: how often each quiet move has caused a cut-off, to try it early.
        self.history: vec[i64] = vec[i64]([0] * _HISTORY_SIZE)

    def now(self, pos: Position) -> float:
        """The value of a position once any captures are played out."""
        mark = pos.mark()
        value = self._value(pos, 0, 0, -1.0, 1.0, False)
        pos.undo(mark)
        return value

    def after(
        self, pos: Position, action: Action, depth: i64, ply: i64, alpha: float, beta: float
    ) -> float:
        """The value after an action, with `depth` more to come. Exact between alpha and beta."""
        exact = ply == 1 and pos.pending is not None
        return self._after(pos, action, depth, ply, alpha, beta, exact)

    def _after(
        self,
        pos: Position,
        action: Action,
        depth: i64,
        ply: i64,
        alpha: float,
        beta: float,
        exact: bool,
    ) -> float:
        """With `exact`, a roll that comes before the mover's main action is averaged in full."""
        mark, turn = pos.mark(), pos.turn
        turns.apply(pos, action)
        self.nodes_left -= 1
        self.nested += 1
        value = self._value(pos, depth, ply, alpha, beta, exact and pos.turn == turn)
        self.nested -= 1
        pos.undo(mark)
        return value

    def _value(
        self, pos: Position, depth: i64, ply: i64, alpha: float, beta: float, exact: bool
    ) -> float:
        evaluator = self.evaluator
        if pos.outcome is not None:
            return evaluator.final(pos.outcome, ply)
        if self.nodes_left < 0 or self.nested >= MOST_NESTED:
            self.hit_horizon = True
            return evaluator.value(pos)
        step = legality.current_step(pos)
        if step is not None and step.is_chance and decides_action(pos):
            return self._average(pos, step, depth, depth, ply, alpha, beta)
        if depth > -2 and evaluator.in_danger(pos):
            if step is not None and ply <= 2 and legality.outcome_on_board(pos) is not None:
                # Mated on the board: only the dice can help, so each result counts.
                depth, exact = 0, True
            elif depth <= 0 and not exact and self._skip_steps(pos):
                self.hit_horizon = True
                return self._decide(pos, None, depth, ply, alpha, beta, False)
        if step is None or not exact:
            if depth <= 0:
                return self._quiesce(pos, depth, ply, alpha, beta)
            exact = False
        if step is None or not step.is_chance:
            return self._decide(pos, step, depth, ply, alpha, beta, exact)
        if exact or not is_wide(pos, step):
            return self._average(pos, step, depth, depth, ply, alpha, beta)
        if depth < _RARE_REDUCTION and self.quiet_results.play(pos, step) is not None:
            self.hit_horizon = True
            self.nested += 1
            value = self._value(pos, depth, ply, alpha, beta, False)
            self.nested -= 1
            return value
        rare_depth = depth - _RARE_REDUCTION if depth > _RARE_REDUCTION else 0
        return self._average(pos, step, depth, rare_depth, ply, alpha, beta)

    def _average(
        self, pos: Position, step: Step, depth: i64, rare: i64, ply: i64, alpha: float, beta: float
    ) -> float:
        ways = results(pos, step)
        if not ways:
            return self.evaluator.value(pos)
        likeliest = ways.pop()
        rest = 0.0
        for way in ways:
            rest += way.chance * self._after(pos, way.action, rare, ply, -1.0, 1.0, False)
        # Once the others are known, the last result need only be searched for what could matter.
        share = likeliest.chance
        alpha, beta = (alpha - rest) / share, (beta - rest) / share
        return rest + share * self._after(pos, likeliest.action, depth, ply, alpha, beta, False)

    def _decide(
        self,
        pos: Position,
        step: Step | None,
        depth: i64,
        ply: i64,
        alpha: float,
        beta: float,
        exact: bool,
    ) -> float:
        actions = legality.candidates(pos) if step is None else legality.menu(pos, step).actions[:]
        ranks = self._ranks(pos, actions)
        maximising = self.evaluator.is_ally(turns.acting_seat(pos))
        spent: i64 = 0 if step is not None and len(actions) <= 2 else 1
        best = -2.0 if maximising else 2.0
        for index in range(len(actions)):
            action = _next_best(actions, ranks, index)
            if step is None and not legality.is_legal(pos, action):
                continue
            value = self._after(pos, action, depth - spent, ply + spent, alpha, beta, exact)
            if maximising:
                best, alpha = max(best, value), max(alpha, value)
            else:
                best, beta = min(best, value), min(beta, value)
            if self.nodes_left < 0:
                # The actions not yet tried may hold the position, so claim no win or loss.
                static = self.evaluator.value(pos)
                return max(best, static) if maximising else min(best, static)
            if alpha >= beta:
                if depth > 0:
                    self.history[_slot(action)] += depth * depth
                break
        if abs(best) == 2.0:
            return self.evaluator.final(legality.stuck_outcome(pos), ply)
        return best

    def _quiesce(self, pos: Position, depth: i64, ply: i64, alpha: float, beta: float) -> float:
        """Quiescence search: the mover may stand pat, or capture."""
        evaluator = self.evaluator
        self.hit_horizon = True
        best = static = evaluator.value(pos)
        maximising = evaluator.is_ally(pos.mover())
        settled = static >= beta if maximising else static <= alpha
        if settled or depth <= -_MOST_CAPTURES or not self._skip_steps(pos):
            return static
        offered = legality.candidates(pos)
        actions = [action for action in offered if _gain(pos, action) > 0]
        if depth >= 0 and not any(legality.is_legal(pos, action) for action in offered):
            return evaluator.final(legality.stuck_outcome(pos), ply)
        ranks = self._ranks(pos, actions)
        for index in range(len(actions)):
            if maximising:
                alpha = max(alpha, best)
            else:
                beta = min(beta, best)
            if alpha >= beta:
                break
            action = _next_best(actions, ranks, index)
            if legality.is_legal(pos, action):
                value = self._after(pos, action, depth - 1, ply + 1, alpha, beta, False)
                best = max(best, value) if maximising else min(best, value)
        return best

    def _skip_steps(self, pos: Position) -> bool:
        """Go on to the mover's main action as uneventfully as can be, if that is possible."""
        mark, turn = pos.mark(), pos.turn
        for _ in range(4):
            step = legality.current_step(pos)
            if pos.outcome is not None or pos.turn != turn or pos.acted:
                break
            if step is None:
                return True
            if not step.is_chance:
                turns.apply(pos, legality.menu(pos, step).actions[-1])
            elif self.quiet_results.play(pos, step) is None:
                break
        pos.undo(mark)
        return False

    def _ranks(self, pos: Position, actions: list[Action]) -> vec[i64]:
        ranks = vec[i64]([0] * len(actions))
        for index in range(len(actions)):
            action = actions[index]
            gain, piece = _gain(pos, action), action.piece
            if gain > 0 and piece is not None:
                ranks[index] = _CAPTURE_RANK + 64 * gain - piece.value
            else:
                ranks[index] = self.history[_slot(action)]
        return ranks


def _gain(pos: Position, action: Action) -> i64:
    """Above 0 for a move that captures or promotes, and higher for a greater prize."""
    if action.name != "move":
        return 0
    victim = action.victim(pos)
    if victim is None:
        return 0 if action.value is None else 1
    if victim.royal:
        return 1 << 24
    return 1 if victim.value < 0 else 1 + victim.value


def _slot(action: Action) -> i64:
    piece, target = action.piece, action.target
    slot: i64 = 0
    if piece is not None:
        slot = piece.code * 131
    if target is not None:
        slot += target.index
    return slot & (_HISTORY_SIZE - 1)


def _next_best(actions: list[Action], ranks: vec[i64], start: i64) -> Action:
    """The highest ranked from `start` on. Its place goes to the one at `start`."""
    best = start
    for index in range(start + 1, len(ranks)):
        if ranks[index] > ranks[best]:
            best = index
    action = actions[best]
    actions[best] = actions[start]
    ranks[best] = ranks[start]
    return action


class IterativeDeepening:
    """`actions[w]` lists the searcher's actions in world w, all in one order.

    `best` is the index of the one with the best mean over the worlds, and `value` that mean.
    """

    def __init__(
        self, look: AlphaBeta, worlds: list[Position], actions: list[list[Action]]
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
                settled = abs(self.value) > UNDECIDED or not self.look.hit_horizon
                if settled or self.depth == most_depth or self.visited >= positions:
                    return True
                self._next_round()
        return False

    def _mean(self, index: i64, positions: i64) -> float:
        look, count = self.look, len(self.worlds)
        alpha = self.value if count == 1 and self.done > 0 else -1.0
        total = 0.0
        for world in range(count):
            pos = self.worlds[world]
            # The first round is finished whatever the budget, within reason.
            allowed: i64 = 2000 if self.depth == 1 else positions - self.visited
            look.nodes_left = allowed
            # A side choice is no move, so the main action still follows it.
            depth = (
                self.depth if pos.pending is not None and len(self.order) <= 2 else self.depth - 1
            )
            total += look.after(pos, self.actions[world][index], depth, 1, alpha, 1.0)
            self.visited += allowed - look.nodes_left
        return total / count

    def _next_round(self) -> None:
        self.values[self.best] = 2.0
        ranked = sorted([(-self.values[index], index) for index in self.order])
        self.order = [index for _, index in ranked]
        self.depth += 1
        self.done = 0
        self.look.hit_horizon = False
