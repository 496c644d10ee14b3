# mypyc: compiled
"""Playing one game to its end, with no State or Match around it."""

from __future__ import annotations

from typing import Any, Final

from mypy_extensions import i64

from designlab.bots.search.evaluation import eliminations, final_lead, is_side_out, lead_weights
from designlab.core.engine import legality, turns
from designlab.core.engine.actions import Action
from designlab.core.engine.events import Event, Tally
from designlab.core.engine.position import Position
from designlab.core.engine.randomness import Stream
from designlab.core.engine.store import TURN
from designlab.core.engine.tokens import worth_of
from designlab.core.errors import RuleError
from designlab.core.players.outcome import DREW, has_payoffs, verdict
from designlab.core.shortcuts.random_action import random_action

# More than any difference in material. Mate on the board is a little less, as dice may undo it.
_WIN: Final = 1e12
_WIN_ON_BOARD: Final = 1e11
_ELIMINATION: Final = 1e5
# An action's later rolls are looked through while its earlier ones have at most so many results.
_MOST_WAYS: Final = 52
MOST_ACTIONS_IN_A_TURN: Final = 10_000


class Policy:
    """Chooses an action, leaving the position as it found it."""

    def choose(self, pos: Position, stream: Stream) -> Action | None:
        """A legal action at a player's decision, or None if there is none."""
        raise NotImplementedError


class RandomPolicy(Policy):
    """Every legal action is equally likely."""

    def choose(self, pos: Position, stream: Stream) -> Action | None:
        return random_action(pos, stream)


class GreedyPolicy(Policy):
    """Its side's best lead in material after one action, or a win. Ties are broken at random."""

    def __init__(self, is_for_points: bool, counts_pieces: bool, counts_tokens: bool) -> None:
        self.is_for_points = is_for_points
        self.counts_pieces = counts_pieces
        self.counts_tokens = counts_tokens

    def choose(self, pos: Position, stream: Stream) -> Action | None:
        return self.best_of(pos, legality.legal_actions(pos), stream)

    def best_of(self, pos: Position, actions: list[Action], stream: Stream) -> Action | None:
        aim = _Aim(pos, self)
        log, pos.log = pos.log, None
        best: Action | None = None
        best_worth = 0.0
        ties: i64 = 0
        for action in actions:
            worth = _worth_after(pos, action, aim, 1)
            if best is None or worth > best_worth + 1e-9:
                best, best_worth, ties = action, worth, 1
            elif worth >= best_worth - 1e-9:
                ties += 1
                if stream.below(ties) == 0:
                    best = action
        pos.log = log
        return best


class _Aim:
    """What the player who decides is after."""

    def __init__(self, pos: Position, policy: GreedyPolicy) -> None:
        sides = pos.equipment.sides
        self.seat: i64 = turns.acting_seat(pos)
        self.weights = lead_weights(sides, self.seat)
        self.minds_elimination = not policy.is_for_points and not sides.is_duel
        self.counts_pieces = policy.counts_pieces
        self.counts_tokens = policy.counts_tokens


def _worth_after(pos: Position, action: Action, aim: _Aim, ways: i64) -> float:
    """`ways` is how many ways the rolls so far could go, or 0 to look through no more."""
    mark, turn, is_first = pos.mark(), pos.cells[TURN], pos.suspended is None
    turns.apply(pos, action)
    step = legality.current_step(pos)
    if (
        ways > 0
        and step is not None
        and step.is_chance
        and pos.cells[TURN] == turn
        and pos.outcome is None
        and (is_first or pos.suspended is not None)
    ):
        # An action that hangs on a roll is worth what the roll gives on average.
        menu = legality.menu(pos, step)
        worth, ways = 0.0, ways * max(2, len(menu.actions))
        further = ways if pos.suspended is not None and ways <= _MOST_WAYS else 0
        for result, weight in zip(menu.actions, menu.weights, strict=True):
            worth += weight / menu.total * _worth_after(pos, result, aim, further)
    else:
        worth = _worth(pos, aim)
    pos.undo(mark)
    return worth


def _worth(pos: Position, aim: _Aim) -> float:
    outcome, equipment, seat = legality.outcome_on_board(pos), pos.equipment, aim.seat
    if outcome is not None and has_payoffs(outcome):
        return final_lead(outcome, equipment.sides, seat)
    sign: i64 = DREW if outcome is None else verdict(outcome, equipment.sides, seat)
    if sign != DREW:
        is_final = pos.outcome is not None or pos.pending is None
        return float(sign) * (_WIN if is_final else _WIN_ON_BOARD)
    lead = 0.0
    if aim.minds_elimination:
        if is_side_out(pos, seat):
            return -_WIN
        lead = _ELIMINATION * eliminations(pos, aim.weights)
    for other in range(equipment.owner_count):
        whole: i64 = pos.material_of(other) if aim.counts_pieces else 0
        if aim.counts_tokens:
            whole += worth_of(pos, other)
        points = float(whole)
        if other < equipment.seats:
            for rule in pos.ruleset.evaluate:
                extra: Any = rule.evaluate(pos, equipment.players[other])
                points += float(extra or 0)
        lead += points * aim.weights[other]
    return lead


class Playout:
    """A game in progress. A seat with no policy stops `run`, and its action comes by `play`."""

    def __init__(
        self, pos: Position, policies: list[Policy | None], seed: i64, max_turns: i64
    ) -> None:
        self.pos = pos
        self.policies = policies
        self.seed = seed
        self.stream = Stream(seed)
        self.last_turn: i64 = pos.cells[TURN] + max_turns
        self.actions: list[Action] = []
        self.tally: Tally | None = None
        self.log: list[Event] | None = None
        self.turn: i64 = 0
        self.actions_in_turn: i64 = 0

    def run(self, most_actions: i64) -> bool:
        """Play on for a while. True once the game is over, or cut off with no outcome."""
        pos = self.pos
        while pos.outcome is None:
            if pos.cells[TURN] >= self.last_turn:
                pos.set_outcome(legality.final_outcome(pos))
                return True
            if most_actions == 0:
                return False
            most_actions -= 1
            step = legality.current_step(pos)
            if step is not None and step.is_chance:
                self.play(turns.rolled(pos, step, self.seed))
                continue
            policy = self.policies[turns.acting_seat(pos)]
            if policy is None:
                return False
            action = policy.choose(pos, self.stream)
            if action is None:
                pos.set_outcome(legality.stuck_outcome(pos))
            else:
                self.play(action)
        return True

    def turns_since(self, first: i64) -> i64:
        """How many turns were played from this one on, counting one that the end cut short."""
        if len(self.actions) == 0 or self.turn < first:
            return 0
        return self.turn - first + 1

    def waiting_seat(self) -> i64:
        """The seat that must decide and has no policy, or -1."""
        seat = turns.acting_seat(self.pos)
        return seat if seat >= 0 and self.policies[seat] is None else -1

    def play(self, action: Action) -> None:
        pos = self.pos
        if pos.cells[TURN] != self.turn:
            self.turn = pos.cells[TURN]
            self.actions_in_turn = 0
        self.actions_in_turn += 1
        if self.actions_in_turn > MOST_ACTIONS_IN_A_TURN:
            raise RuleError(
                f"Turn {self.turn} has not ended after {MOST_ACTIONS_IN_A_TURN:,} actions."
            )
        # Recording is on only here, so that what a policy tries is never counted.
        pos.tally = self.tally
        pos.log = self.log
        turns.apply(pos, action)
        pos.tally = None
        pos.log = None
        pos.commit()
        self.actions.append(action)
