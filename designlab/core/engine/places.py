# mypyc: compiled
"""Somewhere for a piece to stand. The board package adds the geometry."""

from mypy_extensions import i64

from designlab.core.errors import DesignLabError
from designlab.core.read_only import guard


class Place:
    """A named place. It equals its name, so `square == "e4"` works.

    One whose index is -1 is only a name, until a game finds its own place of that name.
    """

    def __init__(self, name: str, index: i64) -> None:
        self.name = name
        self.index = index
        self._sealed = True

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Place):
            return self.name == other.name
        if not isinstance(other, str):
            return False
        if other != self.name and other.strip().lower() == self.name:
            raise DesignLabError(f"There is no square {other!r}. Did you mean {self.name!r}?")
        return other == self.name

    def __ne__(self, other: object) -> bool:
        return not self.__eq__(other)

    def __lt__(self, other: "Place") -> bool:
        return self.index < other.index

    def __hash__(self) -> int:
        return hash(self.name)

    def __repr__(self) -> str:
        return self.name

    def __reduce__(self) -> tuple[object, ...]:
        # A game accepts a name wherever it accepts a place.
        return str, (self.name,)


guard(
    Place,
    "Get another square with shifted(right, up), and move a piece with pos.move or pos.change. "
    "Keep a value in a dl.SquareVar, or in a dl.PieceVar if it goes with the piece.",
)
