"""Positions made only of what a viewer sees, with something else in place of each secret."""

from __future__ import annotations

from typing import TYPE_CHECKING

from designlab.core.engine.variables import PieceVar, PlayerVar, Variable
from designlab.core.secrets.sight import DESIGNER, concealment

if TYPE_CHECKING:
    from collections.abc import Iterator

    from designlab.core.engine.position import Position


def is_secret(variable: Variable, owner: str | None, viewer: str) -> bool:
    """Whether a variable's value, for this player or piece's owner, is kept from the viewer."""
    is_own = variable.seen_by == "owner" and viewer == str(owner)
    return variable.seen_by != "all" and viewer != DESIGNER and not is_own


def secret_cells(pos: Position, viewer: str) -> Iterator[tuple[Variable, int]]:
    """Each value that is kept from the viewer, as its variable and its index there."""
    for variable in pos.ruleset.variables.values():
        for index, key in enumerate(variable.keys(pos.equipment)):
            piece = pos.at(index) if isinstance(variable, PieceVar) else None
            if piece is None:
                owner = key if isinstance(variable, PlayerVar) else None
                if is_secret(variable, owner, viewer) and not isinstance(variable, PieceVar):
                    yield variable, index
                continue
            hidden = concealment(pos, piece, viewer)
            goes_with_it = hidden == "piece" or (hidden and variable.only)
            if goes_with_it or is_secret(variable, piece.owner, viewer):
                yield variable, index


def stand_ins(pos: Position, viewer: str) -> list[Position]:
    """Some positions that differ in their secrets, and are the same whatever the true ones are.

    Unseen pieces are gone, hidden pieces are all of each kind in turn, and secret values are the
    initial one or the next.
    """
    hidden = {piece: concealment(pos, piece, viewer) for piece in pos.pieces()}
    cells, sorts = list(secret_cells(pos, viewer)), pos.equipment.sorts
    count = max(sorts if "kind" in hidden.values() else 1, 2 if cells else 1)
    found = []
    for number in range(count):
        other = pos.copy()
        for variable, index in cells:
            piece = pos.at(index) if isinstance(variable, PieceVar) else None
            is_gone = piece is not None and hidden[piece] == "piece"
            varies = number % 2 and variable.drawn and not is_gone and not variable.blocks
            variable.put(other, index, _another(variable) if varies else variable.base)
        for piece, what in hidden.items():
            if what:
                code = pos.equipment.code(piece.seat, number % sorts) if what == "kind" else 0
                other.set_code(piece.square.index, code)
        found.append(other.copy())
    return found


def _another(variable: Variable) -> int:
    assert variable.codec is not None
    words = (word for word in variable.choices if word != variable.initial)
    return int(variable.codec.encode(next(words, int(variable.initial != 1))))
