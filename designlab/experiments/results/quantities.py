"""The numbers that can be read off a row, by name."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from designlab.core.engine.outcome import WON, verdict, win_shares
from designlab.core.engine.sides import Sides
from designlab.core.names import possessive
from designlab.experiments.results.estimates import Sample
from designlab.experiments.results.rows import NO_REASON, Row, outcome_of


@dataclass(frozen=True)
class Quantity:
    """`read` gives a game's number, or None to leave the game out.

    phrase: what a sentence calls it. unit: what a difference is counted in.
    among: picks the games to read, where that depends on the other rows too.
    """

    name: str
    phrase: str
    read: Callable[[Row], float | None]
    is_share: bool = False
    unit: str = ""
    among: Callable[[Iterable[Row]], Iterable[Row]] = iter

    def sample(self, rows: Iterable[Row]) -> Sample:
        read = self.read
        # A game with no seed shares its dice with no other.
        observed = (
            (object() if row.seed is None else row.seed, value)
            for row in self.among(rows)
            if (value := read(row)) is not None
        )
        return Sample(observed, self.is_share)


def share(name: str, phrase: str, holds: Callable[[Row], float | None]) -> Quantity:
    return Quantity(name, phrase, holds, True, "points")


def wins(player: str, players: tuple[str, ...]) -> Quantity:
    seat, sides = players.index(player), Sides(players)

    def has_won(row: Row) -> bool:
        outcome = outcome_of(row)
        return outcome is not None and verdict(outcome, sides, seat) == WON

    return share(f"{player} wins", f"{possessive(player)} share of wins", has_won)


def ending(reason: str) -> Quantity:
    return share(reason, f"the share of games that end by {reason}", lambda r: r.reason == reason)


def where_recorded(reason: str) -> Quantity:
    """An ending's share of the games whose ending was written down, for comparing."""
    if reason in (NO_REASON, UNFINISHED.name):
        return ending(reason)
    return replace(ending(reason), among=_with_reasons)


def _with_reasons(rows: Iterable[Row]) -> list[Row]:
    given = list(rows)
    # A sheet that omits reasons still marks its unfinished games, which would then weigh too much.
    partial = {row.file for row in given if row.reason == NO_REASON}
    return [r for r in given if r.reason != NO_REASON and (r.finished or r.file not in partial)]


def score(name: str, players: tuple[str, ...], seat: int, follows_bot: bool = False) -> Quantity:
    """A win is 1, and a draw is shared equally. An unfinished game is left out."""
    sides = Sides(players)

    def read(row: Row) -> float | None:
        if (outcome := outcome_of(row)) is None:
            return None
        return win_shares(outcome, sides)[(seat + row.rotation * follows_bot) % len(players)]

    return share(f"{possessive(name)} score", f"{possessive(name)} score", read)


def respelt(name: str) -> str:
    """A score's name as it is written here: someone may well ask for "mcts's score"."""
    owner = name.removesuffix("'s score")
    return name if owner == name else f"{possessive(owner)} score"


def event(name: str) -> Quantity:
    def read(row: Row) -> int | None:
        return row.counts.get(name, 0) if row.has_counts else None

    return Quantity(name, f"the count of {name!r}", read, unit="a game")


def measure(name: str, is_truth: bool) -> Quantity:
    unit = "points" if is_truth else ""
    return Quantity(name, repr(name), lambda row: row.measures.get(name), is_truth, unit)


def _mean_stars(row: Row) -> float | None:
    """The players of one game saw the same game, so together they count once."""
    stars = [rating.stars for rating in row.ratings if rating.stars is not None]
    return sum(stars) / len(stars) if stars else None


RATING = Quantity("rating", "the rating", _mean_stars, unit="stars")
DRAWS = share("draws", "the share of draws", lambda row: row.drawn)
UNFINISHED = share("unfinished", "the share of unfinished games", lambda row: not row.finished)
LENGTH = Quantity("turns", "the length of a game", lambda row: row.turns, unit="turns")
