"""What a rule provides if it has each player place an army before the first turn.

Beliefs, `dl.set_up` and the Table's tray work with any rule of this shape.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Protocol, cast

if TYPE_CHECKING:
    from designlab.core.engine.actions import Action
    from designlab.core.engine.equipment import Piece
    from designlab.core.engine.position import Position
    from designlab.core.engine.ruleset import Ruleset
    from designlab.core.engine.steps import Choice


class ArmyRule(Protocol):
    """army: how many of each kind. ranks: a player's home ranks. formations: diagrams by name.
    place: the step at which one piece is placed.
    """

    army: dict[str, int]
    ranks: int
    formations: dict[str, str] | None
    place: Choice

    def placer(self, pos: Position) -> int:
        """The seat of the player who is to place a piece now, or -1."""

    def to_place(self, pos: Position, player: str) -> dict[str, int]:
        """How many of each kind a player has yet to place."""

    def placement(self, piece: Piece) -> Action:
        """The action that places a piece. Its first effect does the placing."""

    def open_placements(self, pos: Position, seat: int) -> list[Action]:
        """Every way for a seat to place one more piece."""

    def may_start(self, piece: Piece) -> bool:
        """Whether the piece's square is one on which its owner may place its kind."""

    def limits_kinds(self) -> bool:
        """Whether `may_start` can differ between two kinds on one square."""

    def obstacle(self, pos: Position, piece: Piece) -> str | None:
        """Why a piece cannot be placed on its square, or None if it can."""


def army_rule(ruleset: Ruleset) -> ArmyRule | None:
    """The rule by which this game's armies are placed, if it has one."""
    found = (rule for rule in ruleset.rules if hasattr(type(rule), "open_placements"))
    return cast("ArmyRule | None", next(found, None))
