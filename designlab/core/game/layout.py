"""The base classes of a board (`Layout`) and of how its positions and actions are written."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from designlab.core.engine.store import MOVER, TURN
from designlab.core.errors import BadPosition, hint, quoted
from designlab.core.game import rule_identity

if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from designlab.core.engine.actions import Action
    from designlab.core.engine.equipment import Place
    from designlab.core.engine.position import Position
    from designlab.core.game.geometry import Geometry

# What word processors and web pages put in place of the plain characters.
_TYPESET = str.maketrans("‐‑‒–—−×", "------x", "\ufeff\u200b")


def plain(text: str) -> str:
    """The text with ordinary dashes and single spaces."""
    return " ".join(text.translate(_TYPESET).split())


def squeezed(text: str) -> str:
    """The text without what people vary freely: case, and spaces beside anything but digits."""
    words = plain(text).casefold().replace(",", " ").split()
    return "".join(f" {word}" if word.lstrip("-")[:1].isdigit() else word for word in words).strip()


def no_piece(pos: Position, square: str) -> str:
    """Says that a square is empty, or only looks empty if a designer's rule may hide pieces."""
    may_hide = not all(rule_identity.is_built_in(type(rule)) for rule in pos.ruleset.conceal)
    return f"there is no piece on {square}" + (f" that {pos.player} can see" if may_hide else "")


@dataclass(frozen=True)
class Notation:
    """The notation of a game with no board: its standard field is the player to move."""

    def write_position(self, pos: Position) -> str:
        """The standard fields of a position's text."""
        return _side_words(pos)[pos.mover()]

    def read_position(self, pos: Position, fields: Sequence[str]) -> None:
        """Fill a position that has no pieces from the standard fields."""
        if not fields:
            return
        words = _side_words(pos)
        given = "".join(fields).casefold()
        for index, word in enumerate([*words, *pos.players]):
            if given == "".join(word.split()).casefold():
                pos.write(MOVER, index % len(words))
                pos.write(TURN, index % len(words) + 1)
                return
        text = " ".join(fields)
        raise BadPosition(f"{quoted(text)} is not a side to move. {hint(text, words)}")

    def write_action(self, pos: Position, action: Action, legal: Sequence[Action]) -> str:
        """How a legal action is written."""
        return action.key

    def meanings(
        self, pos: Position, text: str, actions: Sequence[Action]
    ) -> Iterator[list[Action]]:
        """The actions that the text can mean: first read strictly, then ever more freely."""
        yield [action for action in actions if action.key == text]
        wanted = squeezed(text)
        yield [action for action in actions if squeezed(action.key) == wanted]
        # A move of tokens may be given without its name, its amount, or both.
        moves = [a for a in actions if a.piece is None and a.origin is not None and not a.notation]
        yield [action for action in moves if wanted in map(squeezed, _short_forms(action))]

    def explain(self, pos: Position, text: str) -> str | None:
        """Why text that matches no action on offer is wrong, if the notation can tell."""
        return None


def _short_forms(action: Action) -> list[str]:
    way = "-".join(action.stops())
    return [way, f"{action.name} {way}", action.key.removeprefix(f"{action.name} ")]


def _side_words(pos: Position) -> list[str]:
    """Initials where they tell the players apart, else whole names, else numbers."""
    initials = [player[:1].lower() for player in pos.players]
    if len(set(initials)) == len(initials) and all(initial.isalnum() for initial in initials):
        return initials
    names = ["".join(player.split()) for player in pos.players]
    if all(names) and len({name.casefold() for name in names}) == len(names):
        return names
    return [f"#{seat + 1}" for seat in range(len(names))]


@dataclass(frozen=True)
class Layout:
    """No board at all. Subclasses have places, and must be immutable and hashable."""

    @property
    def squares(self) -> Sequence[Place]:
        """Every place, in the order of their indexes."""
        return ()

    def set_up(self, pos: Position) -> None:
        """Put the pieces where a game starts."""

    def notation(self) -> Notation:
        """How positions and actions are written unless the game says otherwise.

        This one writes no pieces. A subclass with places needs its own, or whatever goes by a
        position's text, as the editor does, gets an empty board.
        """
        return Notation()

    def geometry(self) -> Geometry | None:
        """How the empty board is drawn. A subclass with places must give one."""
        return None

    def shape(self) -> dict[str, int] | None:
        """The board's size, for `View.to_dict`."""
        return {"places": len(self.squares)} if self.squares else None

    def describe(self) -> str:
        """The board, for the rulebook."""
        return ""

    def extent(self) -> str:
        """Which places there are, for an error message."""
        return "This game has no board."

    def __repr__(self) -> str:
        return "<No board>"
