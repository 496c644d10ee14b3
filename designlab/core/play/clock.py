"""The rule of a timed game. It only says what the clock does: a Match keeps the time."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from designlab.core import arguments
from designlab.core.engine import legality
from designlab.core.engine.outcome import Outcome
from designlab.core.engine.rule import Rule
from designlab.core.errors import BadOption, quoted
from designlab.core.numpy_values import native
from designlab.core.play.rolling import choice_to_roll
from designlab.core.play.state import CHANCE

if TYPE_CHECKING:
    from designlab.core.game.game import Game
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
        if len(game.players) != 2:
            raise BadOption(f"A clock is for two players, and {game.name} has {len(game.players)}.")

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
