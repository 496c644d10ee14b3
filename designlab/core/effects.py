# mypyc: compiled
"""What an action does, as data built ahead of play."""

from __future__ import annotations

from typing import TYPE_CHECKING

from designlab.core.errors import DesignLabError, quoted
from designlab.core.pieces import Piece
from designlab.core.places import Place

if TYPE_CHECKING:
    from designlab.core.position import Position


class Effect:
    """One change to the board, at `square`. If it fails, the action's later ones are dropped."""

    def __init__(self, square: Place) -> None:
        self.square = square

    def apply(self, pos: Position) -> bool:
        raise NotImplementedError

    def victim(self, pos: Position) -> Piece | None:
        """The piece that this would take off the board."""
        return None


class Move(Effect):
    """Move the piece on `origin` to `target`, capturing what stands there."""

    def __init__(self, origin: object, target: object) -> None:
        self.square = _square_of(target)
        self.origin = _square_of(origin)

    def apply(self, pos: Position) -> bool:
        piece = pos.at(self.origin.index)
        return piece is not None and pos.move_piece(piece, self.square)

    def victim(self, pos: Position) -> Piece | None:
        return pos.at(self.square.index)

    def __repr__(self) -> str:
        return f"Move({self.origin.name}, {self.square.name})"


class Remove(Effect):
    """Take the piece on `square` off the board. `captor` is the square of the piece that does."""

    def __init__(self, square: object, cause: str = "capture", captor: object = None) -> None:
        self.square = _square_of(square)
        self.cause = cause
        self.captor = None if captor is None else _square_of(captor)

    def apply(self, pos: Position) -> bool:
        piece = pos.at(self.square.index)
        captor = None if self.captor is None else pos.at(self.captor.index)
        return piece is not None and pos.remove_piece(piece, self.cause, captor)

    def victim(self, pos: Position) -> Piece | None:
        return pos.at(self.square.index)

    def __repr__(self) -> str:
        captor = "" if self.captor is None else f", {self.captor.name}"
        return f"Remove({self.square.name}, {self.cause!r}{captor})"


class Put(Effect):
    """Put a new piece of the player whose turn it is on `square`."""

    def __init__(self, square: object, kind: str) -> None:
        self.square = _square_of(square)
        self.kind = kind

    def apply(self, pos: Position) -> bool:
        return pos.place(self.square, pos.player, self.kind)

    def __repr__(self) -> str:
        return f"Put({self.square.name}, {self.kind!r})"


class Change(Effect):
    """Turn the piece on `square` into another kind."""

    def __init__(self, square: object, kind: str) -> None:
        self.square = _square_of(square)
        self.kind = kind

    def apply(self, pos: Position) -> bool:
        return pos.change(self.square, self.kind)

    def __repr__(self) -> str:
        return f"Change({self.square.name}, {self.kind!r})"


def _square_of(where: object) -> Place:
    if isinstance(where, Place):
        return where
    if isinstance(where, Piece):
        return where.square
    raise DesignLabError(
        f"An effect needs a square or a piece, not {quoted(where)}. Get one with pos.square('e4')."
    )
