"""What a game is played on, as far as the engine cares: a list of places, perhaps empty."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from designlab.core.game.notation import Notation

if TYPE_CHECKING:
    from collections.abc import Sequence

    from designlab.core.engine.places import Place
    from designlab.core.engine.position import Position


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
        """How positions and actions are written unless the game says otherwise."""
        return Notation()

    def shape(self) -> dict[str, int] | None:
        """What a page needs to draw the empty board."""
        return None

    def describe(self) -> str:
        """The board, for the rulebook."""
        return ""

    def extent(self) -> str:
        """Which places there are, for an error message."""
        return "This game has no board."

    def __repr__(self) -> str:
        return "<No board>"
