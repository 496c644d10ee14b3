"""A moment of a game, which never changes."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING, Any, ClassVar

from designlab.core.displayed import Displayed
from designlab.core.engine import legality, turns
from designlab.core.engine.actions import Action, in_context
from designlab.core.errors import DesignLabError, IllegalAction, RuleError, quoted
from designlab.core.mistakes.blame import blamed, blaming_rules
from designlab.core.play import illegal_actions, position_text
from designlab.core.play.stepping import Stepping
from designlab.core.secrets.view import View, checked_viewer, look

if TYPE_CHECKING:
    from designlab.core.engine.equipment import Piece
    from designlab.core.engine.position import Position
    from designlab.core.game.game import Game
    from designlab.core.players.outcome import Outcome

CHANCE = "chance"
# Where a player may choose to roll, this is what the action is called.
ROLL = "roll"


class State(Stepping, Displayed):
    """A moment of a game, which never changes.

    Get one from `game.start()`, `game.position(text)` or `state.play()`. `state["e4"]` is a piece
    or None. States are hashable, and equal when they play alike, whatever their history and turn.
    Hooks run on a copy of the position, so a rule that raises or writes cannot spoil a state.
    """

    __slots__ = ()
    _successor: ClassVar[type[State]]

    @property
    def game(self) -> Game:
        """The game that this is a moment of."""
        return self._game

    @property
    def player(self) -> str:
        """The player whose turn it is, even while the dice are to be rolled."""
        return self._game.players[self._pos.mover()]

    @property
    def turn(self) -> int:
        """The number of this turn, from 1. Each player's turn counts."""
        return self._pos.turn

    @property
    def actor(self) -> str | None:
        """Who acts next: a player's name, `dl.CHANCE`, or None once the game is over."""
        if not self._legal_actions():
            return None
        seat = turns.acting_seat(self._pos)
        return CHANCE if seat < 0 else self._game.players[seat]

    def chances(self) -> dict[Action, Fraction]:
        """The exact chance of each result of a chance step. Empty at any other step."""
        step = legality.current_step(self._pos)
        if step is None or self.actor != CHANCE:
            return {}
        menu = legality.menu(self._pos.copy(), step)
        chances = [Fraction(weight, menu.total) for weight in menu.weights]
        return dict(zip(in_context(menu.actions, self), chances, strict=True))

    def action(self, action: Action | str) -> Action:
        """The legal action meant by some notation. Raises IllegalAction, saying why, if none."""
        if isinstance(action, Action):
            if action.state is self:
                return action
            action = action.key
        if not isinstance(action, str):
            raise IllegalAction(
                f"{quoted(action)} is not an action. Give its notation as text, "
                "or one of state.actions()."
            )
        try:
            return illegal_actions.meant_action(self, action)
        except Exception as error:
            raise blamed(error) from error.__cause__

    def why_not(self, origin: str, target: str | None = None) -> str | None:
        """Why the piece or the tokens on a place cannot move (to a target), or None if they can."""
        place = self._pos.square
        with blaming_rules():
            return illegal_actions.why_not(
                self, place(origin), None if target is None else place(target)
            )

    def notation(self, action: Action) -> str:
        """How a legal action is written here. `str(action)` gives the same."""
        with blaming_rules():
            return self._game.notation.write_action(self._pos.copy(), action, self._legal_actions())

    def text(self) -> str:
        """The position as one line, which `game.position` reads back. It holds every secret."""
        with blaming_rules():
            return position_text.write(self._game, self._pos.copy())

    def view(self, seat: str | None = None) -> View:
        """What a player sees. Also takes "spectator", the default, or the all-seeing "designer"."""
        viewer = checked_viewer(self._game, seat)
        with blaming_rules():
            return look(self, self._pos.copy(), viewer)

    def __getitem__(self, square: str) -> Piece | None:
        """The piece on a square, or None."""
        return self._pos[square]

    def pieces(self, owner: str | None = None, kind: str | None = None) -> list[Piece]:
        """The pieces on the board: all of them, or one player's, or those of one kind."""
        return self._pos.pieces(owner, kind)

    def variable(self, name: str, key: str | tuple[str, str] | None = None) -> Any:
        """The value of a rule's variable, for a player or a square if it has one for each.

        Tokens take a (place, side), or a place alone for the count of all sides. A pile gives its
        cards.
        """
        variable = self._game.ruleset.variable_named(name)
        keys = variable.usage().removeprefix("[pos").strip(", ]")
        equipment = self._game.equipment
        is_player = str(key) in equipment.seats_by_name and equipment.place_if_any(key) is None
        if keys and (key is None or (is_player and keys != "player")):
            keys = f"({keys})" if "," in keys else keys
            raise DesignLabError(f"Say which value you mean: variable({name!r}, {keys}).")
        return variable._read(self._pos, key)

    def position(self) -> Position:
        """A copy of the position as rules see it. Changing the copy leaves this state alone."""
        return self._pos.copy()

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, State)
            and self._pos.merge_key() == other._pos.merge_key()
            and self._game == other._game
        )

    def __hash__(self) -> int:
        return hash(self._pos.merge_key())

    def __reduce__(self) -> tuple[Any, ...]:
        return _restored, (self._game, *_snapshot(self._pos))

    def __repr__(self) -> str:
        if self._game.ruleset.has_secrets():
            return f"<State of {self._game.name}, turn {self.turn}>"
        return f"<State of {self._game.name}: {self.text()}>"


State._successor = State


def carried_over(state: State, game: Game) -> State:
    """The same position under another game's rules, less what those rules do not know."""
    if game == state.game:
        return _restored(game, *_snapshot(state._pos))
    if state == state.game.start() and state.turn == 1:
        return game.start()
    with blaming_rules():
        return State(game, position_text.read(game, state.text(), foreign=True))


def _snapshot(pos: Position) -> tuple[Any, ...]:
    """A position as plain data. Text would be read through hooks that may refuse it."""
    steps, pending = [], pos.pending
    while pending is not None:
        steps.append((pending.step.key, pending.seat))
        pending = pending.below
    waiting = None
    if (stop := pos.suspended) is not None:
        action = None if stop.action is None else stop.action.key
        waiting = (stop.stage, action, [answer.key for answer in stop.answers])
    return list(pos.cells), pos.past(), steps, waiting, pos.outcome


def _restored(
    game: Game,
    cells: list[int],
    past: list[int],
    steps: list[tuple[str, int]],
    waiting: tuple[int, str | None, list[str]] | None,
    outcome: Outcome | None,
) -> State:
    pos = turns.empty_position(game.ruleset)
    for cell, value in enumerate(cells):
        pos.write(cell, value)
    pos.restore_past(past)
    for key, seat in reversed(steps):
        pos.push(game.ruleset.step_named(key), game.players[seat])
    if waiting is not None:
        stage, played, answers = waiting
        legal = [] if played is None else legality.legal_actions(pos)
        action = next((action for action in legal if action.key == played), None)
        if (played and action is None) or not turns.resume(pos, stage, action, answers):
            raise RuleError(
                f"{game.name} did not ask for the same roll twice in one position. A rule keeps "
                "something outside its variables, or uses `random`: dl.check(game) finds it."
            )
    pos.set_outcome(outcome)
    pos.commit()
    return State(game, pos)
