"""The numbers that can be read off a row, by name."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from designlab.core.names import possessive
from designlab.experiments.estimates import Sample

if TYPE_CHECKING:
    from designlab.experiments.rows import Row


@dataclass(frozen=True)
class Quantity:
    """`read` gives a game's number, or None to leave the game out.

    phrase: what a sentence calls it. unit: what a difference is counted in.
    """

    name: str
    phrase: str
    read: Callable[[Row], float | None]
    is_share: bool = False
    unit: str = ""

    def sample(self, rows: Iterable[Row]) -> Sample:
        read = self.read
        # A game with no seed shares its dice with no other.
        observed = (
            (object() if row.seed is None else row.seed, value)
            for row in rows
            if (value := read(row)) is not None
        )
        return Sample(observed, self.is_share)


def share(name: str, phrase: str, holds: Callable[[Row], float | None]) -> Quantity:
    return Quantity(name, phrase, holds, True, "points")


def wins(player: str) -> Quantity:
    return share(
        f"{player} wins", f"{possessive(player)} share of wins", lambda row: row.winner == player
    )


def ending(reason: str) -> Quantity:
    return share(reason, f"the share of games that end by {reason}", lambda r: r.reason == reason)


def score(name: str, players: tuple[str, ...], seat: int, follows_bot: bool = False) -> Quantity:
    """A win is 1, and a draw is shared equally. An unfinished game is left out."""

    def read(row: Row) -> float | None:
        if row.winner is None:
            return 1 / len(players) if row.finished else None
        return row.winner == players[(seat + row.rotation * follows_bot) % len(players)]

    return share(f"{possessive(name)} score", f"{possessive(name)} score", read)


def respelt(name: str) -> str:
    """A score's name as it is written here: someone may well ask for "mcts's score"."""
    owner = name.removesuffix("'s score")
    return name if owner == name else f"{possessive(owner)} score"


def event(name: str) -> Quantity:
    return Quantity(name, f"the count of {name!r}", lambda r: r.counts.get(name, 0), unit="a game")


def measure(name: str, is_truth: bool) -> Quantity:
    unit = "points" if is_truth else ""
    return Quantity(name, repr(name), lambda row: row.measures.get(name), is_truth, unit)


DRAWS = share("draws", "the share of draws", lambda row: row.drawn)
UNFINISHED = share("unfinished", "the share of unfinished games", lambda row: not row.finished)
LENGTH = Quantity("turns", "the length of a game", lambda row: row.turns, unit="turns")
