# mypyc: compiled
"""A piece on its square."""

from mypy_extensions import i64

from designlab.core.engine.places import Place
from designlab.core.names import possessive
from designlab.core.read_only import guard


class Piece:
    """A piece where it stands now: `kind`, `owner`, `square`, `value`, `royal` and `letter`.

    It never changes. After a move, `pos[square]` gives the piece on its new square.
    """

    def __init__(
        self,
        kind: str,
        owner: str,
        square: Place,
        letter: str,
        value: i64,
        royal: bool,
        seat: i64,
        sort: i64,
        code: i64,
    ) -> None:
        self.kind = kind
        self.owner = owner
        self.square = square
        self.letter = letter
        self.value = value
        self.royal = royal
        # The owner's index, the kind's index, and what a cell of the board holds for both.
        self.seat = seat
        self.sort = sort
        self.code = code
        self._sealed = True

    def __repr__(self) -> str:
        return f"{possessive(self.owner)} {self.kind} on {self.square.name}"


guard(
    Piece,
    "Give it another kind or owner with pos.change(piece, ...), and move it with pos.move. "
    "Keep a value of its own, such as its worth or its wounds, in a dl.PieceVar.",
)
