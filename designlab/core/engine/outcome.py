# mypyc: compiled
"""How a game ended, and what that is worth to each player.

Only `is_draw` and `scores` judge by the winner. Every other scale is derived from them here.
"""

from collections.abc import Sequence
from typing import Final

from mypy_extensions import i64

from designlab.core.numpy_values import native
from designlab.core.read_only import guard

# Verdicts. They are signs, so a search can multiply by them.
WON: Final = 1
DREW: Final = 0
LOST: Final = -1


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


def is_draw(outcome: Outcome) -> bool:
    """Whether nobody won and nobody lost."""
    return outcome.winner is None


def scores(outcome: Outcome, players: Sequence[str]) -> list[float]:
    """Each seat's score: 1 for a win, 0 for a loss, and `draw_score` in a draw."""
    if is_draw(outcome):
        return [draw_score(players)] * len(players)
    return [1.0 if player == outcome.winner else 0.0 for player in players]


def draw_score(players: Sequence[str]) -> float:
    """An even share of the win, or half of it for someone who plays alone."""
    return 1 / max(2, len(players))


def verdict(outcome: Outcome, players: Sequence[str], seat: i64) -> i64:
    """WON, DREW or LOST: whether a seat scored more than a draw gives, as much, or less."""
    score, draw = scores(outcome, players)[seat], draw_score(players)
    return WON if score > draw else DREW if score == draw else LOST


def win_shares(outcome: Outcome, players: Sequence[str]) -> list[float]:
    """The scores as parts of one win. They differ only for a lone player, who shares no draw."""
    shares = scores(outcome, players)
    return [1.0] if len(shares) == 1 and shares[0] > 0 else shares
