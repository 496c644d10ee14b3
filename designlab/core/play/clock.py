"""Timed games. The rule `Clock` says what the clock does, and a `MatchClock` keeps the time.

The time is worked out when it is asked for, so no thread is needed.
"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from designlab.core import arguments
from designlab.core.engine import legality
from designlab.core.engine.equipment import need_duel
from designlab.core.engine.rule import Rule
from designlab.core.errors import BadOption, quoted
from designlab.core.names import possessive
from designlab.core.numpy_values import native
from designlab.core.play.nodes import choice_to_roll
from designlab.core.play.state import CHANCE
from designlab.core.players.outcome import Outcome

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from designlab.core.game.game import Game
    from designlab.core.play.match import Match
    from designlab.core.play.nodes import Node
    from designlab.core.play.state import State

TIME = "time"
_NUMBER = r"([0-9]{1,4}(?:[.,][0-9]{1,3})?)"
_CONTROL = re.compile(rf"\s*{_NUMBER}\s*(?:[+|]\s*{_NUMBER}\s*)?")


class Clock(Rule):
    """Each of two players has so many minutes, and gains some seconds with each turn.

    control: minutes and the increment in seconds, as in "5+3".
    roll_on_clock: the time taken to roll counts too.
    """

    def __init__(self, control: str = "5+3", *, roll_on_clock: bool = False) -> None:
        self.control = native(control)
        self.roll_on_clock = arguments.flag("roll_on_clock", roll_on_clock)
        self.allowance()

    def allowance(self) -> tuple[float, float]:
        """Each player's seconds at the start, and the increment."""
        found = _CONTROL.fullmatch(str(self.control)[:40])
        numbers = [float(n.replace(",", ".")) for n in found.groups("0")] if found else [0, 0]
        if not numbers[0]:
            raise BadOption(
                f"The clock cannot be {quoted(self.control)}. Its control takes each player's "
                "minutes and the increment in seconds, as in '5+3' or '10+0'."
            )
        return numbers[0] * 60, numbers[1]

    def prepare(self, game: Game) -> None:
        need_duel(game, "Clock")

    def charged(self, state: State) -> str | None:
        """Whose time runs in this state, if anyone's."""
        if state.actor == CHANCE or _chooses_to_roll(state):
            return state.player if self.roll_on_clock else None
        return state.actor

    def flag_fall(self, state: State, player: str) -> Outcome:
        """How the game ends when this player's time runs out."""
        other = next(name for name in state.game.players if name != player)
        pieces = state.pieces(other)
        is_bare = bool(pieces) and all(piece.royal for piece in pieces)
        proofs = (getattr(rule, "_cannot_win", None) for rule in state.game.ruleset.rules)
        cannot_win = is_bare or any(proof(state.position(), other) for proof in proofs if proof)
        return Outcome(None if cannot_win else other, TIME)

    def describe(self) -> str:
        seconds, increment = self.allowance()
        text = f"Each player has {_amount(seconds / 60, 'minute')}"
        if increment:
            text += f", and gains {_amount(increment, 'second')} after each of their turns"
        rolling = (
            "their clock runs from the start of the turn, so rolling costs time"
            if self.roll_on_clock
            else "their clock starts once the roll has landed"
        )
        return (
            f"{text}. Where a player rolls dice, {rolling}. A player whose time runs out loses, "
            "or draws if the other side has too little left to win."
        )


def _chooses_to_roll(state: State) -> bool:
    """Whether to roll is being asked ahead of the turn's move, and so is part of the roll."""
    is_side_step = legality.current_step(state.position()) is not None
    return is_side_step and choice_to_roll(state) is not None


def _amount(number: float, unit: str) -> str:
    return f"{number:g} {unit}{'s' * (number != 1)}"


class MatchClock:
    """`match.clock` in a timed game. It starts with the first roll or move, or with `start()`.

    Looking back does not stop it. Playing in the past takes back the time used since.

    A move counts when the kernel gets it. A saved match keeps its times and opens paused, and a
    rerun starts with full time. Odds, playtests and bots' searches ignore the clock, but a bot at
    the Table is timed like anyone else.

    A player whose time runs out draws against a bare king (FIDE law 6.9). Under the rules of chess
    or Bomb Drop, so does one against a knight or bishops that could never mate. A house rule might
    give those a way to win, so it voids that. Only material is looked at, so running out of time in
    a locked position is a loss.
    """

    def __init__(self, match: Match, rule: Clock, now: Callable[[], float]) -> None:
        self._match, self._rule, self._now = match, rule, now
        # The node at which play stands, the times there when last read, and when that was.
        self._live = match.root
        self._left = self._recorded(match.root)
        self._since: float | None = None

    @property
    def paused(self) -> bool:
        """True before the start, during a pause and after the end."""
        return self._since is None

    @property
    def running(self) -> str | None:
        """The player whose time is running. Nobody's is while a roll is made off the clock."""
        return None if self._since is None else self._rule.charged(self._live.state)

    def remaining(self, player: str) -> float:
        """A player's seconds. While paused, those that they had at the match's cursor."""
        seat = self._match.game.equipment.seat(player)
        if self.paused and self._match.node is not self._live:
            return self._recorded(self._match.node)[seat]
        return self._current()[seat]

    def start(self) -> None:
        """Start or resume, at the match's cursor."""
        if self.paused:
            self._stand_at(self._match.node)
            self._since = None if self._live.outcome else self._now()
            self._match._notify()

    def pause(self) -> None:
        """Stop the time until `start`, or until the next roll or move."""
        if not self.check() and not self.paused:
            self._left, self._since = self._current(), None
            self._match._notify()

    def check(self) -> bool:
        """If a flag has fallen, record it as the end of the line in play, and go there."""
        outcome = self._fallen(self._live)
        if outcome is None:
            return False
        end = self._live.ended(outcome)
        self._live, self._left, self._since = end, self._current(), None
        end.times = tuple(self._left)
        self._match.extend([end])
        return True

    def _fallen(self, node: Node) -> Outcome | None:
        player = self.running
        if node is not self._live or player is None or self.remaining(player) > 0:
            return None
        return self._rule.flag_fall(node.state, player)

    def _press(self, nodes: Sequence[Node]) -> None:
        """Charge the time taken to play these nodes from the cursor, and write it on them."""
        before = self._match.node
        self._stand_at(before)
        self._left = self._current()
        for node in nodes:
            if node.state.turn > before.state.turn and node.outcome is None:
                seat = self._match.game.equipment.seat(before.state.player)
                self._left[seat] += self._rule.allowance()[1]
            node.times = tuple(round(seconds, 3) for seconds in self._left)
            before = node
        self._live = before
        self._since = None if before.outcome else self._now()

    def _stand_at(self, node: Node, left: Sequence[float] | None = None) -> None:
        if node is not self._live or left is not None:
            self._live, self._since = node, None
            self._left = self._recorded(node) if left is None else list(left)

    def _current(self) -> list[float]:
        left, player = list(self._left), self.running
        if player is not None and self._since is not None:
            seat = self._match.game.equipment.seat(player)
            left[seat] = max(0.0, left[seat] - (self._now() - self._since))
        return left

    def _recorded(self, node: Node) -> list[float]:
        while node.times is None and node.parent is not None:
            node = node.parent
        full = self._rule.allowance()[0]
        return [full if left is None else left for left in node.times or (None, None)]

    def __repr__(self) -> str:
        times = ", ".join(f"{p} {as_time(self.remaining(p))}" for p in self._match.game.players)
        doing = (
            "paused" if self.paused else f"{possessive(self.running or 'nobody')} time is running"
        )
        return f"<Clock: {times}; {doing}>"


def as_time(seconds: float) -> str:
    """As a chess clock shows it: 4:07, or 0:08.3 in the last ten seconds."""
    if seconds < 10:
        return f"0:{int(seconds * 10) / 10:04.1f}"
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"
