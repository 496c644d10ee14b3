"""A position while it is being set up. It may pass through shapes that cannot be played."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from designlab.core.engine import legality
from designlab.core.engine.store import MOVER, TURN
from designlab.core.errors import BadPosition, DesignLabError, quoted
from designlab.core.mistakes.blame import blamed
from designlab.core.play import position_text
from designlab.core.secrets.view import label_of

if TYPE_CHECKING:
    from designlab.core.engine.position import Position
    from designlab.core.game.game import Game
    from designlab.core.play.state import State


@dataclass(frozen=True)
class Draft:
    """Each change gives a new draft. No rule reacts to one: taking a piece off scores nothing.

    text: what `game.position` is given.
    rolled: whatever opens a turn is done, so the main action comes next.
    """

    game: Game
    text: str
    pos: Position
    rolled: bool

    @staticmethod
    def of(state: State) -> Draft:
        pos = state.position()
        text = state.text()
        rolled = "next=move" in text.split() and legality.current_step(pos) is None
        return Draft(state.game, text, pos, rolled)

    @staticmethod
    def from_text(game: Game, text: str) -> Draft:
        """Raises if the text cannot be read, but not if the position cannot be played."""
        try:
            pos = position_text.read_draft(game, text)
        except Exception as error:
            raise blamed(error) from error.__cause__
        draft = Draft(game, " ".join(text.split()), pos, "next=move" in text.split())
        return draft if draft.state is None else Draft.of(draft.state)

    @property
    def state(self) -> State | None:
        """The position, if it can be played."""
        return self._judged[0]

    @property
    def problem(self) -> str:
        """Why the position cannot be played, or "" if it can."""
        return self._judged[1]

    @cached_property
    def _judged(self) -> tuple[State | None, str]:
        try:
            state = self.game.position(self.text)
            _ = state.outcome
        except DesignLabError as error:
            return None, str(error)
        return state, ""

    def placed(self, square: str, owner: str, kind: str) -> Draft:
        equipment, pos = self.game.equipment, self.pos.copy()
        index = equipment.place(square).index
        pos.set_code(index, 0)
        pos.set_code(index, equipment.code(equipment.seat(owner), equipment.sort(kind)))
        return self._with(pos)

    def moved(self, origin: str, target: str) -> Draft:
        """A piece keeps its variables, and replaces whatever stood on the target."""
        pos = self.pos.copy()
        start, end = pos.square(origin).index, pos.square(target).index
        if start == end or pos.at(start) is None:
            return self
        pos.set_code(end, 0)
        pos.relocate(start, end)
        return self._with(pos)

    def emptied(self, *squares: str) -> Draft:
        pos = self.pos.copy()
        for square in squares:
            pos.set_code(pos.square(square).index, 0)
        return self._with(pos)

    def to_move(self, player: str) -> Draft:
        """The same round, with the turn at this player."""
        pos, seat = self.pos.copy(), self.game.equipment.seat(player)
        pos.write(TURN, max(pos.turn - pos.mover(), 1) + seat)
        pos.write(MOVER, seat)
        return self._with(pos)

    def after_the_roll(self, rolled: bool) -> Draft:
        return replace(self, rolled=rolled)._with(self.pos)

    def with_variable(self, name: str, key: str, text: str) -> Draft:
        """Set a variable from what someone typed. Blank text gives its initial value."""
        variable, pos = self.game.ruleset.variable_named(name), self.pos.copy()
        assert variable.codec is not None
        value = variable.codec.parse(text.strip()) if text.strip() else variable.initial
        if isinstance(variable.initial, int) and not isinstance(value, int):
            raise BadPosition(f"{label_of(variable)} takes a whole number, not {quoted(text)}.")
        index = variable.index_of(pos, key)
        variable.set_value_at(pos, index, value)
        draft = self._with(pos)
        if variable.get(draft.pos, index) != variable.get(pos, index):
            where = f" for {key}" if key else ""
            raise BadPosition(
                f"The pieces as they stand do not allow “{label_of(variable)}” to be "
                f"{value}{where}."
            )
        return draft

    def _with(self, pos: Position) -> Draft:
        try:
            text = position_text.write_draft(self.game, pos, _in_standard_fields(self.game))
            pos = position_text.read_draft(self.game, text)
        except Exception as error:
            raise blamed(error) from error.__cause__
        return Draft(self.game, text + " next=move" * self.rolled, pos, self.rolled)


@lru_cache(maxsize=16)
def _in_standard_fields(game: Game) -> frozenset[str]:
    """The variables that the notation writes itself, as FEN does castling.

    The notation knows when they make sense, so a draft keeps only what it writes and reads back:
    a right to castle leaves with its rook.
    """
    start = game.start().position()
    standard = game.notation.write_position(start)
    held = set()
    for name, variable in game.ruleset.variables.items():
        pos = start.copy()
        for index in range(len(variable.keys(game.equipment))):
            value = variable.value_at(pos, index)
            if isinstance(value, int):
                variable.set_value_at(pos, index, not value)
            elif pos.squares:
                variable.set_value_at(pos, index, pos.squares[0])
        if game.notation.write_position(pos) != standard:
            held.add(name)
    return frozenset(held)
