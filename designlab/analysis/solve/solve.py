"""The exact value of a small game and its best actions. Secrets go to `equilibrium.py`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Generator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import pairwise

from designlab.analysis.solve import equilibrium
from designlab.analysis.solve.graph import (
    DRAW,
    FIRST_ROLL,
    LOSS,
    PLAIN,
    POINTS,
    SHARES,
    TOLERANCE,
    WIN,
    Explorer,
    TooLarge,
)
from designlab.analysis.solve.payoffs import PayoffTable, Score, Worth
from designlab.core.displayed import Displayed
from designlab.core.engine.actions import Action
from designlab.core.engine.variables import Variable
from designlab.core.errors import DesignLabError, listed
from designlab.core.game.game import Game
from designlab.core.game.game_differences import unseen_difference
from designlab.core.game.options import Option
from designlab.core.game.rule_identity import is_built_in, members
from designlab.core.mistakes.blame import blamed
from designlab.core.play.earlier_play import node_of
from designlab.core.play.match import Match, starting_state
from designlab.core.play.state import CHANCE, State
from designlab.core.players.outcome import said_of
from designlab.core.shortcuts.promises import Promise, promises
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


@dataclass(frozen=True, repr=False)
class Solution(Displayed):
    """A state under best play. A score is the points played for, or else 1, 1/2 or 0.

    value: the first player's expected score. values: the same after each legal action.
    scores: every player's.
    best: the actions that keep the value. Always playing the first never stalls a won game.
    states: how many were walked. note: why the scores are only estimates, if they are.

    Scores are Fractions, unless dice can bring a position back or there are very many: then they
    are floats, good to about nine places.
    """

    state: State
    value: Score
    values: dict[Action, Score]
    best: list[Action]
    states: int
    scores: dict[str, Score]
    _solver: Solver = field(compare=False)
    _explorer: Explorer = field(compare=False)
    _node: int = field(compare=False)
    # After each action: the payoff of the side that decides, and the score of the player.
    _for_actor: dict[Action, tuple[Score, Score]] = field(compare=False)
    note: str = ""

    @cached_property
    def turns(self) -> float | None:
        """The mean number of turns still to come, in a game where nobody has a choice."""
        return None if self._explorer.has_choices else self._explorer.mean_turns(self._node)

    @property
    def _in_points(self) -> bool:
        return self._explorer.scoring == POINTS

    def _told(self) -> str:
        """Who scores what: every player's points, or every side's share of a win."""
        sides = self._explorer.sides
        if self._in_points:
            return listed(f"{p} scores {as_points(score)}" for p, score in self.scores.items())
        return listed(
            f"{said_of(name, 'score', sides)} {float(self.scores[sides.members(name)[0]]):.2%}"
            for name in sides.names
        )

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
        if self._explorer.scoring != PLAIN or self._explorer.sides.teams:
            sharing = len(self.scores) if self._in_points else self._explorer.sides.count
            score = self._told() + exact * (sharing == 1 and self.value % 1 != 0)
        return f"<Solution: {score}{best}{self.note and '. '}{self.note}>"


def as_points(score: Score) -> str:
    return f"{round(float(score), 4) + 0.0:,.10g}".replace("-", "−")


class Solver:
    """Solves states of one game, in slices, and keeps what it learns."""

    def __init__(self, game: Game, max_states: int | None = None) -> None:
        self.game = game
        usual = _MOST_STATES_ON_A_BOARD if game.board.squares else _MOST_STATES
        self._limit: int = _LIMIT.checked(max_states) or usual
        self._has_too_many_histories = False
        self._scoring = PLAIN if game.equipment.sides.count <= 2 else SHARES
        self._begin(by_turn=False, by_history=False)

    def _begin(self, by_turn: bool, by_history: bool) -> None:
        limit = min(self._limit, _MOST_HISTORIES) if by_history else self._limit
        start = self.game.start().position()
        self._explorer = Explorer(start, limit, by_turn, by_history, self._scoring)
        self._payoffs = PayoffTable(self._explorer, _MOST_FRACTIONS)
        self._fractions = {LOSS: Fraction(0), DRAW: Fraction(1, 2), WIN: Fraction(1)}
        self._components_done = 0
        self._has_close_values = False

    def solving(self, state: State) -> Generator[int, None, Solution]:
        """Yields the number of states walked so far."""
        actions = [] if state.actor == CHANCE else state.actions()
        ruleset, by_turn = self.game.ruleset, self._explorer.by_turn
        history_matters = _history_matters(state, by_turn or self._scoring != PLAIN)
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
                    now_by_turn = by_turn or ruleset.turn_reads != reads
                    if (now_by_turn, explorer.scoring) != (by_turn, self._scoring):
                        self._scoring = explorer.scoring
                        self._begin(now_by_turn, by_history)
                        return (yield from self.solving(state))
                    yield len(explorer.nodes_by_key)
                    reads = ruleset.turn_reads
            except Exception as error:
                if not isinstance(error, TooLarge) or not by_history:
                    raise blamed(error) from error.__cause__
                self._has_too_many_histories = True
                return (yield from self.solving(state))
        note = _WITHOUT_REPETITION if history_matters and not by_history else ""
        worths = yield from self._valuing(nodes, may_be_exact=not note)
        return self._solution(
            state, nodes[0], worths[0], dict(zip(actions, worths[1:], strict=True)), note
        )

    def _valuing(self, nodes: list[int], may_be_exact: bool) -> Generator[int, None, list[Worth]]:
        explorer, graph = self._explorer, self._explorer.graph
        if self._scoring != PLAIN:
            for number, _ in enumerate(self._payoffs.filling(), 1):
                if number % _STEPS_IN_A_SLICE == 0:
                    yield len(explorer.nodes_by_key)
            worths = [self._payoffs.worths[node] for node in nodes]
            return worths if may_be_exact else [tuple(map(float, worth)) for worth in worths]
        scores: list[Score] = [graph.values[node] for node in nodes]
        if may_be_exact and not graph.has_rolls_in_loops and len(explorer.order) <= _MOST_FRACTIONS:
            yield from self._finding_fractions()
            if not self._has_close_values:
                scores = [self._fractions[node] for node in nodes]
        return [(score, 1 - score)[: explorer.sides.count] for score in scores]

    def _solution(
        self, state: State, node: int, worth: Worth, after: dict[Action, Worth], note: str
    ) -> Solution:
        explorer, sides = self._explorer, self._explorer.sides
        players, actions = self.game.players, list(after)
        # Where each seat's score stands in a worth.
        columns = [
            sides.count + seat if self._scoring == POINTS else sides.of_seat[seat]
            for seat in range(len(players))
        ]
        seat = players.index(state.actor) if state.actor in players else 0
        side = sides.of_seat[seat]
        slack = 0 if isinstance(worth[side], Fraction) else TOLERANCE
        best = [
            action for action in actions if -slack <= after[action][side] - worth[side] <= slack
        ]
        # Those that end the game come first, then the one that gets on through a loop.
        onward = actions[explorer.graph.onward[node]] if actions else None
        best.sort(key=lambda action: (state.play(action).outcome is None, action is not onward))
        if self._scoring != PLAIN:
            best.sort(key=lambda action: self._payoffs.prefers(side, worth, after[action]))
        return Solution(
            state,
            worth[columns[0]],
            {action: each[columns[0]] for action, each in after.items()},
            best,
            len(explorer.nodes_by_key),
            {player: worth[column] for player, column in zip(players, columns, strict=True)},
            self,
            explorer,
            node,
            {action: (each[side], each[columns[seat]]) for action, each in after.items()},
            note,
        )

    def _finding_fractions(self) -> Generator[int, None, None]:
        explorer, exact = self._explorer, self._fractions
        graph = explorer.graph
        while (number := self._components_done) < len(explorer.ends):
            nodes = explorer.component(number)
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


def _history_matters(state: State, loops_differ: bool) -> bool:
    """False where a rule on repetition only draws what going round for ever would.

    That holds if whoever can win never needs a position twice, and may use each once more.
    loops_differ: the turn's number counts, or endless play does not score as a draw.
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
    return ruleset.has_dice() or loops_differ or has_uncompared or is_near


def solve(
    state: Game | State | Match, *, max_states: int | None = None
) -> Solution | equilibrium.Equilibrium:
    """The value and the best actions of a small game for one or two sides.

    More may play if nobody has a choice. Dice and positions that come back are allowed. It refuses
    past `max_states`, which by default is 200,000 on a board and 2,000,000 without one, or past
    ten times as many moves and rolls.

    With secrets it gives an Equilibrium: a mixed strategy, a bot that plays it, and a value that
    is within a bound. That takes one player or two rivals, and 200,000 states by default.

    Each side plays for what bots play for. Of actions that are as good for it, it takes the worst
    for its rival. Where both can lose, other ways of breaking ties may give other values. Play that
    never ends scores as a draw, or nothing where all can lose or win together and in a game for
    points with no rival.

    A rule on repetition is counted where it can matter. Past 20,000 states it is left out, and the
    `note` says that the scores are estimated. A million states, as in Pig to 100, need the compiled
    engine to finish in good time.
    """
    start = starting_state(state)
    if start.game.ruleset.has_secrets():
        limit = _LIMIT.checked(max_states) or equilibrium.MOST_STATES
        return finished(equilibrium.solving(node_of(state), limit))
    return finished(Solver(start.game, max_states).solving(start))
