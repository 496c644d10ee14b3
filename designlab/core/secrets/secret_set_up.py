# mypyc: compiled
"""The base of a rule by which each player places an army before the first turn.

Beliefs, `dl.set_up` and the Table's tray work with any such rule. Placements are generated here,
from tables of piece codes, so that a subclass needs only the public API.
"""

from __future__ import annotations

from typing import cast

from mypy_extensions import i64, mypyc_attr

from designlab.core.engine.actions import Action, Put
from designlab.core.engine.equipment import Equipment, Piece, Place
from designlab.core.engine.position import Position
from designlab.core.engine.rule import Rule
from designlab.core.engine.ruleset import Ruleset
from designlab.core.engine.steps import Choice


@mypyc_attr(allow_interpreted_subclasses=True)
class ArmyRule(Rule):
    """A subclass sets `army`, `ranks` and `formations`, and calls `list_placements` in `prepare`.

    army: how many of each kind. ranks: a player's home ranks. formations: diagrams by name.
    """

    army: dict[str, int]
    ranks: int
    formations: dict[str, str] | None
    # The step at which one piece is placed.
    place: Choice
    equipment: Equipment
    # By piece code: how many there are to place, and the action for each square allowed.
    wanted: list[int]
    placements: list[list[Action]]

    def may_start(self, piece: Piece) -> bool:
        """Whether the piece's square is one on which its owner may place its kind."""
        raise NotImplementedError

    def limits_kinds(self) -> bool:
        """Whether `may_start` can differ between two kinds on one square."""
        return True

    def obstacle(self, pos: Position, piece: Piece) -> str | None:
        """Why a piece cannot be placed on its square, or None if it can."""
        raise NotImplementedError

    def list_placements(self, equipment: Equipment) -> None:
        self.place = Choice("place")
        self.equipment = equipment
        self.wanted = [0] * equipment.codes
        self.placements = [[] for _ in self.wanted]
        for seat in range(equipment.seats):
            for kind, count in self.army.items():
                self.wanted[equipment.code(seat, equipment.sort(kind))] = count
            for piece in self.possible_pieces(seat):
                if str(piece.kind) in self.army and self.may_start(piece):
                    self.placements[piece.code].append(self.placement(piece))

    def possible_pieces(self, seat: i64) -> list[Piece]:
        """A seat's piece of each kind on each square."""
        equipment = self.equipment
        return [
            equipment.piece(equipment.code(seat, sort), index)
            for sort in range(equipment.sorts)
            for index in range(equipment.size)
        ]

    def placement(self, piece: Piece) -> Action:
        """The action that places a piece. Its first effect does the placing."""
        letter = self.equipment.kinds[piece.sort].letter_of(0)
        notation = f"{letter}@{piece.square.name}"
        effects = [_Place(piece)]
        action = Action("place", piece.square, value=piece.kind, effects=effects, notation=notation)
        action.rule = self
        return action.sealed()

    def placed_by(self, action: Action) -> Piece:
        return cast(_Place, action.doing()[0]).piece

    def open_placements(self, pos: Position, seat: i64) -> list[Action]:
        """Every way for a seat to place one more piece."""
        first = pos.equipment.code(seat, 0)
        actions: list[Action] = []
        for code in range(first, first + pos.equipment.sorts):
            if pos.count(code) < self.wanted[code]:
                for action in self.placements[code]:
                    index = cast(Place, action.target).index
                    if pos.code_at(index) == 0 and not pos.blocked_at(index):
                        actions.append(action)
        return actions

    def to_place(self, pos: Position, player: str) -> dict[str, int]:
        """How many of each kind a player has yet to place."""
        equipment, seat = pos.equipment, pos.equipment.seat(player)
        left: dict[str, int] = {}
        for kind, count in self.army.items():
            placed = pos.count(equipment.code(seat, equipment.sort(kind)))
            if placed < count:
                left[kind] = count - placed
        return left

    def placer(self, pos: Position) -> i64:
        """The seat of the player who is to place a piece now, or -1."""
        pending = pos.pending
        if pending is None or pending.step is not self.place or pos.suspended is not None:
            return -1
        return pending.seat

    def seats_to_place(self, pos: Position) -> list[int]:
        """The seats that are to place a piece, now or later."""
        seats: list[int] = []
        pending = pos.pending
        while pending is not None:
            if pending.step is self.place:
                seats.append(pending.seat)
            pending = pending.below
        return seats

    def is_placing(self, pos: Position) -> bool:
        """Whether some army is not yet complete."""
        return pos.setting_up and (
            len(self.seats_to_place(pos)) > 0
            or any(self.to_place(pos, each) for each in pos.players)
        )


class _Place(Put):
    """Puts a piece of whoever is setting up, which need not be the player whose turn it is."""

    def __init__(self, piece: Piece) -> None:
        self.piece = piece
        super().__init__(piece.square, piece.kind)

    def apply(self, pos: Position) -> bool:
        return pos.place(self.square, self.piece.owner, self.kind)


def army_rule(ruleset: Ruleset) -> ArmyRule | None:
    """The rule by which this game's armies are placed, if it has one."""
    return cast("ArmyRule | None", ruleset.rule_of(ArmyRule))
