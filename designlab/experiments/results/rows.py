"""What is kept of one game."""

from __future__ import annotations

from array import array
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from designlab.core.cards.card_events import CardEvent, user_of
from designlab.core.engine.events import EFFECT_NAMES, Event, card_code, packed, removal_name
from designlab.core.play.match import Match
from designlab.core.play.ratings import Rating
from designlab.core.play.recorded_result import as_played
from designlab.core.players.outcome import Outcome, has_points, headline, says_more
from designlab.core.read_only import FixedDict
from designlab.experiments.results.estimates import TrainedCluster
from designlab.experiments.results.measures import Measure, measured

UNFINISHED = "unfinished"
NO_REASON = "not recorded"
NO_COUNTS: Mapping[str, int] = FixedDict()
NO_MEASURES: Mapping[str, float] = FixedDict()


class Row(NamedTuple):
    """One game's summary.

    number: its place in the playtest, from 0, which `results.match` takes.
    winner: the player, team or neutral side that won alone, or else None.
    turns, seed: None where they were not recorded.
    counts: how often each named event happened. It is empty where `has_counts` is false.
    rotation: by how many sides the bots had moved. In a game for two, 1 means swapped.
    squares: for each event, the index of each square on which it happened, if they were kept.
    opening: its first decisions, if they were kept.
    file: the file that a pooled game came from, with its folders inside the pool.
    ratings: what its players thought of it.
    details: its outcome, where that says more than one player's win or a draw.
    cards: who drew and played which cards, packed. See `Results.cards`.
    training: which of several trainings its bots came from, counted from 0.
    """

    number: int
    winner: str | None
    reason: str
    turns: int | None = None
    seed: int | None = None
    counts: Mapping[str, int] = NO_COUNTS
    measures: Mapping[str, float] = NO_MEASURES
    rotation: int = 0
    squares: Mapping[str, Sequence[int]] | None = None
    opening: Sequence[str] = ()
    file: str | None = None
    ratings: tuple[Rating, ...] = ()
    details: Outcome | None = None
    cards: bytes = b""
    training: int | None = None

    @property
    def winners(self) -> tuple[str, ...]:
        """The players who won."""
        outcome = outcome_of(self)
        return () if outcome is None else outcome.winners

    @property
    def points(self) -> dict[str, float]:
        """Each player's points, if the game gave any."""
        return self.details.scores if self.details and has_points(self.details) else {}

    @property
    def finished(self) -> bool:
        """Whether the game reached an end before it was cut off."""
        return outcome_of(self) is not None

    @property
    def drawn(self) -> bool:
        """Whether it was a draw. A loss for all is not."""
        outcome = outcome_of(self)
        return outcome is not None and outcome.drawn

    @property
    def has_counts(self) -> bool:
        """Whether its events are known. They are not where only a result was written down."""
        return self.seed is not None or self.squares is not None or bool(self.counts)

    def __repr__(self) -> str:
        shown = ["number", "winner", "reason", "turns", "seed", "counts", "measures"]
        shown += [] if self.details is None else ["winners"] + ["points"] * bool(self.points)
        shown += [] if self.file is None else ["file"]
        return f"Row({', '.join(f'{name}={getattr(self, name)!r}' for name in shown)})"


def cluster_of(row: Row) -> Hashable:
    """Games on the same dice have the same. One with no seed shares its dice with no other."""
    if row.seed is None:
        return object()
    return row.seed if row.training is None else TrainedCluster(row.seed, row.training)


def outcome_of(row: Row) -> Outcome | None:
    """How its game ended, or None if it was cut off."""
    return row.details or _outcome(row.winner, row.reason)


@lru_cache(maxsize=1024)
def _outcome(winner: str | None, reason: str) -> Outcome | None:
    return None if winner is None and reason == UNFINISHED else Outcome(winner, reason)


def winner_and_reason(outcome: Outcome | None) -> tuple[str | None, str]:
    """An outcome as a row holds it."""
    return (None, UNFINISHED) if outcome is None else (outcome.winner, outcome.reason)


def details_of(outcome: Outcome | None) -> Outcome | None:
    """The outcome, unless its winner and reason say it all."""
    return outcome if outcome is not None and says_more(outcome) else None


def result_words(row: Row) -> str:
    """Such as "Ann and Bob win", "everyone loses" or "draw"."""
    outcome = outcome_of(row)
    words = UNFINISHED if outcome is None else headline(outcome)
    return words.lower() if words in ("Draw", "Everyone loses") else words


def event_name(event: Event) -> str:
    """The name under which a playtest counts an event."""
    return removal_name(event.cause) if event.name == "remove" else event.name


def _times(event: Event) -> int:
    """Each token that is removed counts, as each piece does."""
    return event.count if event.tokens and event.name == "remove" else 1


def squares_of(events: Iterable[Event]) -> dict[str, Sequence[int]]:
    found: dict[str, list[int]] = {}
    for event in events:
        if event.square is not None:
            found.setdefault(event_name(event), []).extend([event.square.index] * _times(event))
    return {name: array("H", indices) for name, indices in found.items()}


def row_of(number: int, match: Match, measures: Sequence[Measure] = ()) -> Row:
    """The summary of a recorded game. It has no seed to play it from."""
    line, outcome = as_played(match)
    if outcome is not None and len(line) == 1 and line[0].outcome is None:
        # A result with no moves says nothing of how the game went.
        return Row(
            number, *winner_and_reason(outcome), ratings=match.ratings, details=details_of(outcome)
        )
    happened = [event for node in line for event in node.events]
    events = [event for event in happened if not isinstance(event, CardEvent)]
    counted = (e for e in events if e.name == "remove" or e.name not in EFFECT_NAMES)
    acted = [node.turn_played for node in line if node.action is not None]

    def played() -> Match:
        trial = match._copy()
        trial.goto(trial.nodes[line[-1].number])
        trial.node.onward = None
        return trial

    return Row(
        number,
        *winner_and_reason(outcome),
        acted[-1] - match.root.state.turn + 1 if acted else 0,
        counts=dict(Counter(event_name(e) for e in counted for _ in range(_times(e)))),
        measures=measured(measures, line[-1].state, played),
        squares=squares_of(events),
        ratings=match.ratings,
        details=details_of(outcome),
        cards=packed(
            [
                card_code(e.card._index, e.name, match.game.equipment.seat(user))
                for e in happened
                if isinstance(e, CardEvent)
                and (user := user_of(e.name, e.side, e.source, e.target))
            ]
        ),
    )
