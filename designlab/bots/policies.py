# mypyc: compiled
"""The inner loops of the simple bots."""

from __future__ import annotations

from typing import Any, Final

from mypy_extensions import i64

from designlab.core.engine import legality, turns
from designlab.core.engine.actions import Action
from designlab.core.engine.position import Position
from designlab.core.engine.random_action import random_action
from designlab.core.engine.randomness import Stream
from designlab.core.engine.store import TURN

# More than any difference in material. Mate on the board is a little less, as dice may undo it.
_WIN: Final = 1e12
_WIN_ON_BOARD: Final = 1e11
# An action's later rolls are looked through while its earlier ones have at most so many results.
_MOST_WAYS: Final = 52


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
    """The best material after one action, or a win. Ties are broken at random."""

    def choose(self, pos: Position, stream: Stream) -> Action | None:
        seat = turns.acting_seat(pos)
        log, pos.log = pos.log, None
        best: Action | None = None
        best_worth = 0.0
        ties: i64 = 0
        for action in legality.legal_actions(pos):
            worth = _worth_after(pos, action, seat, 1)
            if best is None or worth > best_worth + 1e-9:
                best, best_worth, ties = action, worth, 1
            elif worth >= best_worth - 1e-9:
                ties += 1
                if stream.below(ties) == 0:
                    best = action
        pos.log = log
        return best


def _worth_after(pos: Position, action: Action, seat: i64, ways: i64) -> float:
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
            worth += weight / menu.total * _worth_after(pos, result, seat, further)
    else:
        worth = _worth(pos, seat)
    pos.undo(mark)
    return worth


def _worth(pos: Position, seat: i64) -> float:
    outcome = legality.outcome_on_board(pos)
    if outcome is not None and outcome.winner is not None:
        is_final = pos.outcome is not None or pos.pending is None
        size = _WIN if is_final else _WIN_ON_BOARD
        return size if pos.equipment.seat(outcome.winner) == seat else -size
    lead = 0.0
    for other in range(pos.equipment.seats):
        points = float(pos.material_of(other))
        for rule in pos.ruleset.evaluate:
            extra: Any = rule.evaluate(pos, pos.equipment.players[other])
            points += float(extra or 0)
        lead += points if other == seat else -points
    return lead
