"""What is kept of one game."""

from __future__ import annotations

from array import array
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn, TypeVar

from designlab.core.engine.events import EFFECT_NAMES, removal_name
from designlab.core.play.recorded_result import as_played
from designlab.core.read_only import Unchangeable
from designlab.experiments.results.measures import Measure, measured

if TYPE_CHECKING:
    from designlab.core.engine.events import Event
    from designlab.core.play.match import Match

UNFINISHED = "unfinished"
NO_REASON = "not recorded"
_Key = TypeVar("_Key")
_Value = TypeVar("_Value")


class FixedDict(dict[_Key, _Value]):
    """A dict that results hand out, and that would change their figures if it could be changed."""

    __slots__ = ()

    def _refuse(self, *arguments: object, **keywords: object) -> NoReturn:
        raise Unchangeable("Results cannot be changed. Change a copy: dict(...), or .to_pandas().")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return FixedDict, (dict(self),)


NO_COUNTS: Mapping[str, int] = FixedDict()
NO_MEASURES: Mapping[str, float] = FixedDict()


class Row(NamedTuple):
    """One game's summary.

    number: its place in the playtest, from 0, which `results.match` takes.
    winner: None in a draw, and in a game whose `reason` is "unfinished".
    turns, seed: None where they were not recorded.
    counts: how often each named event happened. It is empty where `has_counts` is false.
    rotation: by how many seats the bots had moved. In a game for two, 1 means swapped.
    squares: for each event, the index of each square on which it happened, if they were kept.
    opening: its first decisions, if they were kept.
    file: the file that a pooled game came from, with its folders inside the pool.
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

    @property
    def finished(self) -> bool:
        """Whether the game reached an end before it was cut off."""
        return self.winner is not None or self.reason != UNFINISHED

    @property
    def drawn(self) -> bool:
        """Whether it was finished with no winner."""
        return self.winner is None and self.reason != UNFINISHED

    @property
    def has_counts(self) -> bool:
        """Whether its events are known. They are not where only a result was written down."""
        return self.seed is not None or self.squares is not None or bool(self.counts)

    def __repr__(self) -> str:
        shown = ["number", "winner", "reason", "turns", "seed", "counts", "measures"]
        shown += [] if self.file is None else ["file"]
        return f"Row({', '.join(f'{name}={getattr(self, name)!r}' for name in shown)})"


def fixed(row: Row) -> Row:
    """The row, with nothing in it that can be changed."""
    squares = row.squares
    if squares is not None and not isinstance(squares, FixedDict):
        squares = FixedDict({name: tuple(at) for name, at in squares.items()})
    counts = FixedDict(row.counts) if row.counts else NO_COUNTS
    measures = FixedDict(row.measures) if row.measures else NO_MEASURES
    return Row(*row[:5], counts, measures, row.rotation, squares, tuple(row.opening), row.file)


def event_name(event: Event) -> str:
    """The name under which a playtest counts an event."""
    return removal_name(event.cause) if event.name == "remove" else event.name


def squares_of(events: Iterable[Event]) -> dict[str, Sequence[int]]:
    found: dict[str, list[int]] = {}
    for event in events:
        if event.square is not None:
            found.setdefault(event_name(event), []).append(event.square.index)
    return {name: array("H", indices) for name, indices in found.items()}


def row_of(number: int, match: Match, measures: Sequence[Measure] = ()) -> Row:
    """The summary of a recorded game. It has no seed to play it from."""
    line, outcome = as_played(match)
    if outcome is not None and len(line) == 1 and line[0].outcome is None:
        # A result with no moves says nothing of how the game went.
        return Row(number, outcome.winner, outcome.reason)
    events = [event for node in line for event in node.events]
    counted = (e for e in events if e.name == "remove" or e.name not in EFFECT_NAMES)
    acted = [node.turn_played for node in line if node.action is not None]

    def played() -> Match:
        trial = match._copy()
        trial.goto(trial.nodes[line[-1].number])
        trial.node.onward = None
        return trial

    return Row(
        number,
        None if outcome is None else outcome.winner,
        UNFINISHED if outcome is None else outcome.reason,
        acted[-1] - match.root.state.turn + 1 if acted else 0,
        counts=dict(Counter(map(event_name, counted))),
        measures=measured(measures, line[-1].state, played),
        squares=squares_of(events),
    )
