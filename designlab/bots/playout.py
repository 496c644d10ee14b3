# mypyc: compiled
"""Playing one game to its end, with no State or Match around it."""

from typing import Final

from mypy_extensions import i64

from designlab.bots.policies import Policy
from designlab.core.engine import legality, turns
from designlab.core.engine.actions import Action
from designlab.core.engine.events import Event
from designlab.core.engine.position import Position
from designlab.core.engine.randomness import Stream
from designlab.core.engine.store import TURN
from designlab.core.engine.tally import Tally
from designlab.core.errors import RuleError

MOST_ACTIONS_IN_A_TURN: Final = 10_000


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


def play_out(pos: Position, policies: list[Policy], seed: i64, max_turns: i64) -> None:
    """Play on with a policy for each seat. If `pos.outcome` is None after, it was cut off."""
    seated: list[Policy | None] = [*policies]
    Playout(pos, seated, seed, max_turns).run(-1)
