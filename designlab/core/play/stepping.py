# mypyc: compiled
"""The part of a State that a loop over `actions()` and `play()` runs in every turn."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from mypy_extensions import mypyc_attr

from designlab.core.engine import legality, turns
from designlab.core.engine.actions import Action, in_context
from designlab.core.engine.events import Event
from designlab.core.engine.position import Position
from designlab.core.mistakes.blame import raise_blamed
from designlab.core.players.outcome import Outcome

if TYPE_CHECKING:
    from designlab.core.game.game import Game
    from designlab.core.play.state import State


@mypyc_attr(allow_interpreted_subclasses=True)
class Stepping:
    """State's base. State supplies `action` and `_successor`, the class of the next state."""

    __slots__ = ("_game", "_legal", "_pos", "_spare")

    def __init__(self, game: Game, pos: Position) -> None:
        self._game = game
        self._pos = pos
        self._legal: list[Action] | None = None
        # The copy on which the actions were listed, if it is as good as new. `play` takes it.
        self._spare: Position | None = None

    @property
    def outcome(self) -> Outcome | None:
        """None while the game goes on, then its `winner`, `winners`, `scores` and `reason`."""
        outcome = self._pos.outcome
        if outcome is not None or len(_listed(self)) > 0:
            return outcome
        try:
            return legality.stuck_outcome(self._pos.copy())
        except Exception as error:
            raise_blamed(error)

    def actions(self) -> list[Action]:
        """The legal actions. At a chance step, its possible results."""
        return in_context(_listed(self), self)

    def play(self, action: object) -> State:
        """The state after an action, given as an Action or as its notation.

        Spellings such as "0-0", "e8Q", "nf3" and "Ng1-f3" are accepted where only one legal move
        can be meant. In a game with secrets, a refusal is explained only from what the player sees.
        """
        return _after(self, action, None)

    def advance(self, action: object, log: list[Event] | None) -> State:
        """Like `play`, and adds what happened to the log."""
        return _after(self, action, log)

    def _legal_actions(self) -> list[Action]:
        return _listed(self)


# These are no methods, which compiled code would look up by name in a subclass such as State.


def _listed(state: Stepping) -> list[Action]:
    legal = state._legal
    if legal is None:
        pos = state._pos.copy()
        try:
            legal = state._legal = legality.legal_actions(pos)
        except Exception as error:
            raise_blamed(error)
        if len(legal) > 0 and pos.mark() == 0 and pos.nominal_rolls == 0:
            state._spare = pos
    return legal


def _after(state: Stepping, action: Any, log: list[Event] | None) -> State:
    whole: Any = state
    if not isinstance(action, Action) or action.state is not state:
        action = whole.action(action)
    pos, state._spare = state._spare, None
    if pos is None:
        pos = state._pos.copy()
    pos.log = log
    try:
        turns.apply(pos, action)
    except Exception as error:
        raise_blamed(error)
    pos.log = None
    after: State = whole._successor(state._game, pos)
    return after
