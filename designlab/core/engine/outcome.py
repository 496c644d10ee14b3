# mypyc: compiled
"""How a game ended."""

from designlab.core.numpy_values import native
from designlab.core.read_only import guard


class Outcome:
    """The `winner`'s name, which is None in a draw, and the `reason`."""

    def __init__(self, winner: str | None, reason: str) -> None:
        self._winner: str | None = native(winner)
        self._reason: str = native(reason)
        self._sealed = True

    @property
    def winner(self) -> str | None:
        """The winner's name, or None in a draw."""
        return self._winner

    @property
    def reason(self) -> str:
        """Why the game ended, in a word or two."""
        return self._reason

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Outcome) and repr(self) == repr(other)

    def __hash__(self) -> int:
        return hash(repr(self))

    def __str__(self) -> str:
        result = "Draw" if self._winner is None else f"{self._winner} wins"
        return f"{result}: {self._reason}"

    def __repr__(self) -> str:
        return f"Outcome({self._winner!r}, {self._reason!r})"

    def __reduce__(self) -> tuple[object, ...]:
        return Outcome, (self._winner, self._reason)


guard(Outcome, "Make another: dl.Outcome(winner, reason).")
