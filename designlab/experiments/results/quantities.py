"""The numbers that can be read off a row, by name."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from designlab.core.names import possessive
from designlab.core.players.outcome import said_of, to_data, win_shares
from designlab.core.players.sides import Sides
from designlab.experiments.results.estimates import Sample
from designlab.experiments.results.rows import NO_REASON, Row, cluster_of, outcome_of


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
        observed = (
            (cluster_of(row), value) for row in self.among(rows) if (value := read(row)) is not None
        )
        return Sample(observed, self.is_share)


def share(name: str, phrase: str, holds: Callable[[Row], float | None]) -> Quantity:
    return Quantity(name, phrase, holds, True, "points")


def wins(name: str, sides: Sides) -> Quantity:
    """The games that a player, a team or the neutral side won, alone or not."""
    members = set(sides.members(name))

    def has_won(row: Row) -> bool:
        return str(row.winner) == str(name) or not members.isdisjoint(row.winners)

    return share(said_of(name, "win", sides), f"{possessive(name)} share of wins", has_won)


def is_lost_by_all(row: Row) -> bool:
    """Whether every player lost, as they do when the neutral side wins."""
    return row.details is not None and not row.details.drawn and not row.details.winners


def losses(sides: Sides, with_neutral_wins: bool = True) -> Quantity:
    def holds(row: Row) -> bool:
        return is_lost_by_all(row) and (with_neutral_wins or row.winner is None)

    name = said_of(sides.names[0], "lose", sides) if sides.count == 1 else "everyone loses"
    if sides.neutral and not with_neutral_wins and sides.count == 1:
        name = "nobody wins"
    return share(name, "the share of games lost" + " by everyone" * (sides.count > 1), holds)


def points(name: str, sides: Sides) -> Quantity:
    """A player's own points, or a team's with its members'."""
    is_team = str(name) in dict(sides.teams)
    names = {str(name), *sides.members(name)}

    def read(row: Row) -> float | None:
        if row.details is None or not (own := row.points):
            return None
        if not is_team:
            return own.get(name)
        return float(sum(n for who, n in to_data(row.details)["scores"].items() if who in names))

    owner = possessive(name)
    return Quantity(f"{owner} points", f"{owner} mean points", read, unit="points")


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


def first_seats(sides: Sides) -> list[int]:
    """A seat of each side, at which to read a list that has a figure for each seat."""
    return [sides.players.index(sides.members(name)[0]) for name in sides.names]


def score(name: str, sides: Sides, side: int, follows_bot: bool = False) -> Quantity:
    """A win is 1, and a draw is shared equally. An unfinished game is left out."""
    seats = first_seats(sides)

    def read(row: Row) -> float | None:
        if (outcome := outcome_of(row)) is None:
            return None
        if is_lost_by_all(row):
            # Perhaps to a neutral side that only a variant has.
            return 0.0
        return win_shares(outcome, sides)[seats[(side + row.rotation * follows_bot) % sides.count]]

    return share(f"{possessive(name)} score", f"{possessive(name)} score", read)


def contested(quantity: Quantity, sides: Sides) -> Quantity:
    """A score without the games that all won or all lost, so that equals score an even share."""

    def is_contest(row: Row) -> bool:
        return row.details is None or row.drawn or 0 < len(row.winners) < len(sides.players)

    return replace(quantity, among=lambda rows: filter(is_contest, rows))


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


def _all_points(row: Row) -> float | None:
    return sum(to_data(row.details)["scores"].values()) if row.details and row.points else None


# For games with one side, whoever is on it.
WON_GAMES = share("wins", "the share of games won", lambda row: bool(row.winners))
ALL_POINTS = Quantity("points", "the mean of the total points", _all_points, unit="points")
DRAWS = share("draws", "the share of draws", lambda row: row.drawn)
UNFINISHED = share("unfinished", "the share of unfinished games", lambda row: not row.finished)
COMPLETION = share(
    "completion", "the share of games that end undrawn", lambda row: row.finished and not row.drawn
)
LENGTH = Quantity("turns", "the length of a game", lambda row: row.turns, unit="turns")
