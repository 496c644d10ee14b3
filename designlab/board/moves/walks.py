# mypyc: compiled
"""Moves along the links of a map or a track. They turn corners, so no table of rays holds them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from mypy_extensions import i64

from designlab.board.linked_places import Space
from designlab.core.engine.actions import Action
from designlab.core.engine.equipment import Piece, Place
from designlab.core.engine.position import Position
from designlab.core.errors import DesignLabError, listed

if TYPE_CHECKING:
    from designlab.core.engine.equipment import Equipment


class Walks:
    """Searches for each piece's moves. An action is built when first needed, then kept."""

    def __init__(self, equipment: Equipment) -> None:
        self.equipment = equipment
        self.known: dict[int, Action] = {}
        noun = equipment.board.noun
        words = ["any", "forward", "backward"] if noun == "space" else ["any"]
        for kind in equipment.kinds:
            ways: Any = kind.moves
            for way in ways:
                if way.from_rank is not None or not set(way.directions) <= set(words):
                    raise DesignLabError(
                        f"The {kind.name} cannot move by {way!r}, as this board has no files or "
                        f"ranks. Give step or slide the direction {listed(map(repr, words), 'or')}."
                    )
            if kind.promotes_to:
                raise DesignLabError(
                    f"This board has no far rank, so take promotes_to from the {kind.name}. "
                    "A rule of your own can promote it with pos.change."
                )

    def moves(self, pos: Position) -> list[Action]:
        """Those of the player whose turn it is."""
        actions: list[Action] = []
        for piece in pos.pieces(pos.player):
            self.add_moves(pos, piece, actions)
        return actions

    def add_moves(self, pos: Position, piece: Piece, actions: list[Action]) -> None:
        """Append a piece's moves, leaving aside what rules forbid."""
        targets: dict[int, Place] = {}
        ways: Any = self.equipment.kinds[piece.sort].moves
        for way in ways:
            for target in _reached(pos, piece, way):
                occupant = pos.at(target.index)
                if occupant is None:
                    is_allowed = bool(way.captures != "only")
                else:
                    is_allowed = bool(way.captures) and self._are_enemies(piece, occupant)
                if is_allowed:
                    targets[int(target.index)] = target
        for target in targets.values():
            actions.append(self.move(piece, target))

    def _are_enemies(self, piece: Piece, other: Piece) -> bool:
        return self.equipment.sides.are_enemies(piece.seat, other.seat)

    def move(self, piece: Piece, target: Place) -> Action:
        size: i64 = self.equipment.size
        key = int((piece.code * size + piece.square.index) * size + target.index)
        if key not in self.known:
            plain = Action("move", target, piece=piece)
            plain.from_index, plain.to_index = piece.square.index, target.index
            self.known[key] = plain.sealed()
        return self.known[key]

    def in_reach(self, piece: Piece) -> list[Place]:
        """Where it could go on an empty board."""
        ways: Any = self.equipment.kinds[piece.sort].moves
        return [target for way in ways for target in _reached(None, piece, way)]


def _reached(pos: Position | None, piece: Piece, way: Any) -> list[Place]:
    """The places at the end of a walk over empty ones, nearest first."""
    seen = {int(piece.square.index)}
    reached: list[Place] = []
    frontier, walked = [piece.square], 0
    while frontier and walked != way.distance:
        newest = len(reached)
        for place in frontier:
            for other in _exits(place, piece.owner, way.directions):
                if int(other.index) not in seen and (pos is None or not pos.blocked(other)):
                    seen.add(int(other.index))
                    reached.append(other)
        frontier = [place for place in reached[newest:] if pos is None or pos[place] is None]
        walked += 1
    return reached


def _exits(place: Place, owner: str, directions: Any) -> list[Place]:
    if not isinstance(place, Space):
        return place.adjacent()
    exits: list[Place] = []
    for word, steps in (("forward", 1), ("backward", -1)):
        other = place.ahead(steps, owner)
        if other is not None and (word in directions or "any" in directions):
            exits.append(other)
    return exits


def walks(equipment: Equipment) -> Walks:
    """The equipment's one table."""
    return equipment.derived(Walks)
