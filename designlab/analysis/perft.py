"""Counting lines of play, as chess programs do."""

from designlab.core.engine.perft import count_lines
from designlab.core.errors import DesignLabError, quoted
from designlab.core.game.game import Game
from designlab.core.mistakes.blame import blaming_rules
from designlab.core.numpy_values import native
from designlab.core.play.match import Match, starting_state
from designlab.core.play.state import State

_MOST_DEPTH = 100


def perft(state: Game | State | Match, depth: int) -> int:
    """Count the ways to play `depth` actions. A roll's results count as actions.

    As in chess programs, play goes on through automatic draws.
    """
    depth = native(depth)
    if not isinstance(depth, int) or not 0 <= depth <= _MOST_DEPTH:
        raise DesignLabError(
            f"depth takes a whole number from 0 to {_MOST_DEPTH}, not {quoted(depth)}."
        )
    pos = starting_state(state).position()
    with blaming_rules():
        return count_lines(pos, depth)
