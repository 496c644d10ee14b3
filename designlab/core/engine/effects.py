# mypyc: compiled
"""What an action does, as data built ahead of play."""

from __future__ import annotations

from typing import TYPE_CHECKING

from designlab.core.engine.pieces import Piece
from designlab.core.engine.places import Place
from designlab.core.errors import DesignLabError, quoted
from designlab.core.read_only import guard

if TYPE_CHECKING:
    from designlab.core.engine.equipment import Equipment
    from designlab.core.engine.position import Position


class Effect:
    """One change to the board, at `square`. If it fails, the action's later ones are dropped."""

    def __init__(self, square: Place) -> None:
        self.square = square
        self._sealed = True

    def apply(self, pos: Position) -> bool:
        raise NotImplementedError

    def victim(self, pos: Position) -> Piece | None:
        """The piece that this would take off the board."""
        return None

    def bound(self, equipment: Equipment) -> Effect:
        """The same effect on one game's own squares, where it was given names."""
        return self


class Move(Effect):
    """Move the piece on `origin` to `target`, capturing what stands there."""

    def __init__(self, origin: object, target: object) -> None:
        self.origin = as_place(origin, "A Move's origin")
        super().__init__(as_place(target, "A Move's target"))

    def apply(self, pos: Position) -> bool:
        piece = pos.at(self.origin.index)
        return piece is not None and pos.move_piece(piece, self.square)

    def victim(self, pos: Position) -> Piece | None:
        return pos[self.square]

    def bound(self, equipment: Equipment) -> Effect:
        origin, target = equipment.place(self.origin), equipment.place(self.square)
        return self if origin is self.origin and target is self.square else Move(origin, target)

    def __reduce__(self) -> tuple[object, ...]:
        return Move, (self.origin, self.square)

    def __repr__(self) -> str:
        return f"Move({self.origin.name}, {self.square.name})"


class Remove(Effect):
    """Take the piece on `square` off the board. `captor` is the square of the piece that does."""

    def __init__(self, square: object, cause: str = "capture", captor: object = None) -> None:
        self.cause = cause
        self.captor = None if captor is None else as_place(captor, "A Remove's captor")
        super().__init__(as_place(square, "A Remove's square"))

    def apply(self, pos: Position) -> bool:
        piece = pos.at(self.square.index)
        captor = None if self.captor is None else pos.at(self.captor.index)
        return piece is not None and pos.remove_piece(piece, self.cause, captor)

    def victim(self, pos: Position) -> Piece | None:
        return pos[self.square]

    def bound(self, equipment: Equipment) -> Effect:
        square = equipment.place(self.square)
        captor = None if self.captor is None else equipment.place(self.captor)
        is_own = square is self.square and captor is self.captor
        return self if is_own else Remove(square, self.cause, captor)

    def __reduce__(self) -> tuple[object, ...]:
        return Remove, (self.square, self.cause, self.captor)

    def __repr__(self) -> str:
        captor = "" if self.captor is None else f", {self.captor.name}"
        return f"Remove({self.square.name}, {self.cause!r}{captor})"


class Put(Effect):
    """Put a new piece of the player whose turn it is on `square`."""

    def __init__(self, square: object, kind: str) -> None:
        self.kind = kind
        super().__init__(as_place(square, "A Put's square"))

    def apply(self, pos: Position) -> bool:
        return pos.place(self.square, pos.player, self.kind)

    def bound(self, equipment: Equipment) -> Effect:
        square = equipment.place(self.square)
        return self if square is self.square else Put(square, self.kind)

    def __reduce__(self) -> tuple[object, ...]:
        return Put, (self.square, self.kind)

    def __repr__(self) -> str:
        return f"Put({self.square.name}, {self.kind!r})"


class Change(Effect):
    """Turn the piece on `square` into another kind."""

    def __init__(self, square: object, kind: str) -> None:
        self.kind = kind
        super().__init__(as_place(square, "A Change's square"))

    def apply(self, pos: Position) -> bool:
        return pos.change(self.square, self.kind)

    def bound(self, equipment: Equipment) -> Effect:
        square = equipment.place(self.square)
        return self if square is self.square else Change(square, self.kind)

    def __reduce__(self) -> tuple[object, ...]:
        return Change, (self.square, self.kind)

    def __repr__(self) -> str:
        return f"Change({self.square.name}, {self.kind!r})"


def as_place(where: object, what: str) -> Place:
    """The square meant by a square, a piece or a name."""
    if isinstance(where, Place):
        return where
    if isinstance(where, Piece):
        return where.square
    if isinstance(where, str):
        return Place(where.strip().lower(), -1)
    raise DesignLabError(
        f"{what} takes a square, its name such as 'e4', or the piece on it, not {quoted(where)}."
    )


guard(Effect, "Make another effect, and return action.with_effects(...).")
