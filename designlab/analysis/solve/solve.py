"""The exact value of a small game with no secrets, and its best actions."""

from __future__ import annotations

from collections import Counter
from collections.abc import Generator
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise

from designlab.analysis.solve.graph import (
    DRAW,
    FIRST_ROLL,
    LOSS,
    TOLERANCE,
    WIN,
    Explorer,
    TooLarge,
)
from designlab.core.displayed import Displayed
from designlab.core.engine.actions import Action
from designlab.core.engine.promises import Promise, promises
from designlab.core.engine.variables import Variable
from designlab.core.errors import DesignLabError
from designlab.core.game.game import Game
from designlab.core.game.game_differences import unseen_difference
from designlab.core.game.options import Option
from designlab.core.game.rule_identity import is_built_in, members
from designlab.core.mistakes.blame import blamed
from designlab.core.play.match import Match, starting_state
from designlab.core.play.state import CHANCE, State
from designlab.core.slices import finished

_MOST_STATES = 2_000_000
# A board's states are far slower to walk, and a refusal should not keep anyone waiting.
_MOST_STATES_ON_A_BOARD = 200_000
# Past so many rolls and decisions, exact fractions take longer than the solving itself.
_MOST_FRACTIONS = 100_000
# Each way of reaching a position is a state of its own where repetitions are counted.
_MOST_HISTORIES = 20_000
_WITHOUT_REPETITION = (
    "Estimated: there are too many ways to repeat a position to count, so the rule on repetition "
    "is left out."
)
_STEPS_IN_A_SLICE = 100
_LIMIT = Option(name="max_states", minimum=1, maximum=100_000_000)

Score = Fraction | float


@dataclass(frozen=True, repr=False)
class Solution(Displayed):
    """A state under best play. A score is the first player's: 1 a win, 1/2 a draw, 0 a loss.

    value: the expected score. values: the same after each legal action.
    best: the actions that keep the value. Always playing the first never stalls a won game.
    states: how many were walked. note: why the scores are only estimates, if they are.

    Scores are Fractions, unless dice can bring a position back or there are very many: then they
    are floats, good to about nine places. Play that never ends scores as a draw.
    """

    state: State
    value: Score
    values: dict[Action, Score]
    best: list[Action]
    states: int
    _solver: Solver = field(compare=False)
    note: str = ""

    def at(self, state: State | Match) -> Solution:
        """The solution for another state of the same game, reusing the work done."""
        state = starting_state(state)
        if state.game != self.state.game:
            how = unseen_difference(state.game, self.state.game)
            raise DesignLabError(f"That state is of another game. Give it to dl.solve.{how}")
        return finished(self._solver.solving(state))

    def __repr__(self) -> str:
        exact = f" ({self.value})" * (
            isinstance(self.value, Fraction) and len(str(self.value)) < 14
        )
        best = f". Best: {', '.join(map(str, self.best))}" if self.best else ""
        score = f"{self.state.game.players[0]} scores {float(self.value):.2%}{exact}"
        return f"<Solution: {score}{best}{self.note and '. '}{self.note}>"


def why_unsolvable(game: Game) -> str | None:
    if game.ruleset.has_secrets():
        return f"{game.name} has secrets, so no one action is best. Estimate it with dl.playtest."
    if len(game.players) > 2:
        return (
            "With more than two players, best play depends on who helps whom. "
            "Estimate the game with dl.playtest."
        )
    return None


class Solver:
    """Solves states of one game, in slices, and keeps what it learns."""

    def __init__(self, game: Game, max_states: int | None = None) -> None:
        if (why := why_unsolvable(game)) is not None:
            raise DesignLabError(why)
        self.game = game
        usual = _MOST_STATES_ON_A_BOARD if game.board.squares else _MOST_STATES
        self._limit: int = _LIMIT.checked(max_states) or usual
        self._has_too_many_histories = False
        self._begin(by_turn=False, by_history=False)

    def _begin(self, by_turn: bool, by_history: bool) -> None:
        limit = min(self._limit, _MOST_HISTORIES) if by_history else self._limit
        self._explorer = Explorer(self.game.start().position(), limit, by_turn, by_history)
        self._fractions = {LOSS: Fraction(0), DRAW: Fraction(1, 2), WIN: Fraction(1)}
        self._components_done = 0
        self._has_close_values = False

    def solving(self, state: State) -> Generator[int, None, Solution]:
        """Yields the number of states walked so far."""
        actions = [] if state.actor == CHANCE else state.actions()
        ruleset, by_turn = self.game.ruleset, self._explorer.by_turn
        history_matters = _history_matters(state, by_turn)
        by_history = history_matters and not self._has_too_many_histories
        if by_history != self._explorer.by_history:
            self._begin(by_turn, by_history)
        explorer, nodes = self._explorer, []
        for start in [state, *(state.play(action) for action in actions)]:
            try:
                reads = ruleset.turn_reads
                nodes.append(explorer.start(start.position()))
                done = False
                while not done:
                    done = explorer.advance(_STEPS_IN_A_SLICE)
                    if ruleset.turn_reads != reads and not by_turn:
                        self._begin(True, by_history)
                        return (yield from self.solving(state))
                    yield len(explorer.nodes_by_key)
                    reads = ruleset.turn_reads
            except Exception as error:
                if not isinstance(error, TooLarge) or not by_history:
                    raise blamed(error) from error.__cause__
                self._has_too_many_histories = True
                return (yield from self.solving(state))
        graph = explorer.graph
        note = _WITHOUT_REPETITION if history_matters and not by_history else ""
        scores: list[Score] = [graph.values[node] for node in nodes]
        if not note and not graph.has_rolls_in_loops and len(explorer.order) <= _MOST_FRACTIONS:
            yield from self._finding_fractions()
            if not self._has_close_values:
                scores = [self._fractions[node] for node in nodes]
        value, values = scores[0], dict(zip(actions, scores[1:], strict=True))
        slack = 0 if isinstance(value, Fraction) else TOLERANCE
        best = [action for action in actions if -slack <= values[action] - value <= slack]
        # Those that end the game come first, then the one that gets on through a loop.
        onward = actions[graph.onward[nodes[0]]] if actions else None
        best.sort(key=lambda action: (state.play(action).outcome is None, action is not onward))
        return Solution(state, value, values, best, len(explorer.nodes_by_key), self, note)

    def _finding_fractions(self) -> Generator[int, None, None]:
        explorer, exact = self._explorer, self._fractions
        graph = explorer.graph
        while (number := self._components_done) < len(explorer.ends):
            span = range(explorer.ends[number - 1] if number else 0, explorer.ends[number])
            nodes = [int(explorer.order[index]) for index in span]
            kind, targets = graph.kinds[nodes[0]], graph.successors(nodes[0])
            if kind >= FIRST_ROLL:
                ways = Counter[int]()
                for target, weight in zip(targets, graph.weights[kind - FIRST_ROLL], strict=True):
                    ways[target] += weight
                total = sum(
                    (exact[target] * weight for target, weight in ways.items()), exact[LOSS]
                )
                exact[nodes[0]] = total / ways.total()
            elif len(nodes) == 1 and nodes[0] not in targets:
                exact[nodes[0]] = (min if kind else max)(exact[target] for target in targets)
            else:
                # With no dice in it, a loop is worth one of its ways out, or a draw.
                ways_out = {t for node in nodes for t in graph.successors(node) if t in exact}
                known = {graph.values[target]: exact[target] for target in (*ways_out, DRAW)}
                # Floats chose the way out, and cannot be trusted between two that nearly tie.
                worths = sorted({exact[target] for target in (*ways_out, DRAW)})
                self._has_close_values |= any(b - a < 2 * TOLERANCE for a, b in pairwise(worths))
                exact.update({node: known[graph.values[node]] for node in nodes})
            self._components_done += 1
            if number % _STEPS_IN_A_SLICE == 0:
                yield len(explorer.nodes_by_key)


def _history_matters(state: State, by_turn: bool) -> bool:
    """False where a rule on repetition only draws what going round for ever would.

    That holds if whoever can win never needs a position twice, and may use each once more.
    """
    ruleset = state.game.ruleset
    rules = [rule for rule in ruleset.rules if rule._repetitions()]
    if not rules:
        return False
    own = [m for r in ruleset.rules if not is_built_in(type(r)) for m in members(r).values()]
    has_uncompared = any(isinstance(member, Variable) and not member.repeats for member in own)
    stood = max(Counter(state.position().past()[2:]).values(), default=1)
    is_near = any(
        not promises(r, Promise.ONLY_DRAWS_BY_REPETITION) or stood + 1 >= r._repetitions()
        for r in rules
    )
    return ruleset.has_dice() or by_turn or has_uncompared or is_near


def solve(state: Game | State | Match, *, max_states: int | None = None) -> Solution:
    """The value and the best actions of a small game for one or two players, with no secrets.

    Dice and positions that come back are allowed. It refuses past `max_states`, which by default
    is 200,000 on a board and 2,000,000 without one, or past ten times as many moves and rolls.
    """
    start = starting_state(state)
    return finished(Solver(start.game, max_states).solving(start))
