"""One way in which the coming rolls can go, while the moves are scripted or left out."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from designlab.analysis.odds.roll_paths import paths_from, reopen
from designlab.core.engine import legality, turns
from designlab.core.engine.agenda import END_TURN
from designlab.core.engine.store import ACTED, TURN
from designlab.core.engine.variables import GameVar
from designlab.core.errors import DesignLabError, EndlessChain, IllegalAction
from designlab.core.game.rule_identity import is_built_in, members
from designlab.core.play.rolling import MOST_REROLLS
from designlab.core.play.state import ROLL, State

if TYPE_CHECKING:
    from collections.abc import Hashable, Iterable, Sequence
    from fractions import Fraction

    from designlab.core.engine.actions import Action
    from designlab.core.engine.events import Event
    from designlab.core.engine.position import Position
    from designlab.core.game.game import Game

GONE = -1
# How long a roll is waited for, where it cannot be shown that none is coming.
MOST_IDLE_TURNS = 500


@dataclass(frozen=True, slots=True)
class Future:
    """played: how much of the script is behind it. watched: the index of a piece's square.

    given_up: its next roll was waited for in vain, so what becomes of it is not known.
    """

    pos: Position
    played: int
    watched: int
    given_up: bool = False


class Unfolding:
    """Takes futures from one roll to the next.

    With `endless` the game never ends, so that every roll is made. Repetition is never counted,
    since passing would soon draw by it.
    """

    def __init__(self, game: Game, script: Sequence[str], endless: bool) -> None:
        self.game = game
        self.script = script
        self.endless = endless
        # Each scripted move's key, from the first future that allowed it.
        self.keys: dict[int, str] = {}
        # Why the others were refused.
        self.refusals: dict[int, str] = {}
        # Set when a move's key is learnt only after a future that offered it was passed over.
        self.misread = False
        self._passed_over: dict[int, set[str]] = defaultdict(set)
        # A built-in rule's running count can only end the game, unless another rule reads it.
        own = [m for r in game.ruleset.rules if is_built_in(type(r)) for m in members(r).values()]
        counts = [m for m in own if endless and isinstance(m, GameVar) and not m.repeats]
        self._counts = [game.ruleset.own_variable(count).offset for count in counts]

    def results(self, future: Future) -> list[tuple[Fraction | int, Future]]:
        """Every way in which the next whole roll can go."""
        ready, rolls = self._up_to_the_roll(future)
        if not rolls:
            return [(1, ready)]
        watched = ready.watched
        paths = paths_from(ready.pos, follow=_follow, followed=watched)
        return [(p.chance, Future(p.end, ready.played, _follow(watched, p.events))) for p in paths]

    def sampled(self, future: Future, seed: int) -> Future:
        """The next whole roll, as the dice of one seed give it."""
        ready, rolls = self._up_to_the_roll(future)
        if not rolls:
            return ready
        pos, turn = ready.pos, ready.pos.cells[TURN]
        for _ in range(MOST_REROLLS):
            step = legality.current_step(pos)
            is_over = pos.outcome is not None or pos.cells[TURN] != turn
            if step is None or not step.is_chance or is_over:
                return ready
            ready = self._applied(ready, turns.rolled(pos, step, seed))
        raise EndlessChain("The rules ask for a reroll with no way out.")

    def _up_to_the_roll(self, future: Future) -> tuple[Future, bool]:
        """A copy that is played on until the dice are due, and whether they are."""
        if future.given_up:
            return future, False
        pos = future.pos.copy()
        future = replace(future, pos=pos)
        pos.endless = self.endless
        reopen(pos)
        last_turn = pos.cells[TURN] + len(self.script) - future.played + MOST_IDLE_TURNS
        # How often what the key leaves out had been read when play stood in each position.
        reads: dict[Hashable, int] = {}
        for _ in range(len(self.script) + MOST_REROLLS):
            pos.forget()
            if pos.outcome is not None or turns.acting_seat(pos) < 0:
                return future, pos.outcome is None
            key = self._idle_key(future)
            if reads.get(key) == self._reads():
                return future, False  # Play goes round for ever, with no roll.
            if pos.cells[TURN] > last_turn:
                break
            reads[key] = self._reads()
            future = self._decided(future)
        return replace(future, given_up=not self.endless or future.watched != GONE), False

    def _reads(self) -> int:
        ruleset = self.game.ruleset
        return ruleset.turn_reads + (ruleset.count_reads if self._counts else 0)

    def _idle_key(self, future: Future) -> Hashable:
        pos = future.pos
        mark = pos.mark()
        for cell in self._counts:
            pos.write(cell, 0)
        key = pos.merge_key()
        pos.undo(mark)
        return key, future.played, future.watched

    def _decided(self, future: Future) -> Future:
        pos = future.pos
        step = legality.current_step(pos)
        offered = legality.candidates(pos) if step is None else legality.menu(pos, step).actions
        scripted = self._scripted(future, offered, step is None)
        if scripted is not None:
            return self._applied(replace(future, played=future.played + 1), scripted)
        for action in offered:
            is_roll = action.origin is None and action.key == ROLL
            if is_roll and (step is not None or legality.objection(pos, action) is None):
                return self._applied(future, action)
        if step is not None:
            raise DesignLabError(
                f"These rules ask a player to decide {step.name!r} between rolls. Put that choice "
                "in moves=, or use dl.playtest, where bots decide."
            )
        if not self.endless and (outcome := legality.final_outcome(pos)) is not None:
            pos.set_outcome(outcome)
            return future
        # The move was left out, or the dice have made it illegal: the player passes.
        return self._applied(replace(future, played=min(future.played + 1, len(self.script))), None)

    def _scripted(self, future: Future, offered: list[Action], is_main: bool) -> Action | None:
        pos, index = future.pos, future.played
        if index == len(self.script):
            return None
        if index not in self.keys:
            try:
                self.keys[index] = State(self.game, pos.copy()).action(self.script[index]).key
            except IllegalAction as refusal:
                if is_main:
                    self.refusals.setdefault(index, str(refusal))
                self._passed_over[index].update(action.key for action in offered)
                return None
            self.misread |= self.keys[index] in self._passed_over[index]
        action = next((action for action in offered if action.key == self.keys[index]), None)
        if action is None or (is_main and legality.objection(pos, action) is not None):
            return None
        return action

    def _applied(self, future: Future, action: Action | None) -> Future:
        """Play an action, or pass. The future's position is changed in place."""
        pos = future.pos
        log: list[Event] = []
        pos.log = log
        if action is None:
            pos.write(ACTED, 1)
            turns.run_from(pos, END_TURN, None, [])
        else:
            turns.apply(pos, action)
        pos.log = None
        reopen(pos)
        return Future(pos, future.played, _follow(future.watched, log))


def _follow(index: int, events: Iterable[Event]) -> int:
    """Where the watched piece is after these events."""
    for event in events:
        if index == GONE or event.square is None:
            continue
        if event.name == "remove" and event.square.index == index:
            index = GONE
        elif event.name == "move" and event.origin is not None and event.origin.index == index:
            index = event.square.index
    return index
