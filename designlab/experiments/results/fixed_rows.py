# mypyc: compiled
"""Rows as Results keeps them. In plain Python, this would add a tenth to a hand of poker."""

from __future__ import annotations

from typing import Any, Final

from designlab.core.players.outcome import Outcome, says_more
from designlab.core.players.sides import Sides
from designlab.core.read_only import FixedDict
from designlab.experiments.results.rows import NO_COUNTS, NO_MEASURES, details_of, outcome_of

_FIXED: Final[Any] = FixedDict
_NO_OPENING: Final[object] = ()


def fixed_rows(rows: list[Any], sides: Sides) -> tuple[Any, ...]:
    """The rows as a game with these sides has them, with nothing in them that can be changed."""
    return tuple([_unchangeable(_among(row, sides)) for row in rows])


def _among(row: Any, sides: Sides) -> Any:
    details = row.details
    outcome: Outcome | None = details
    if outcome is None and (len(sides.teams) > 0 or sides.neutral):
        outcome = outcome_of(row)
    if outcome is None:
        return row
    own = outcome.among(sides)
    winner: object = row.winner
    if own is details and own.winner is winner and says_more(own):
        return row
    return row._replace(winner=own.winner, details=details_of(own))


def _unchangeable(row: Any) -> Any:
    squares, counts, measures = row.squares, row.counts, row.measures
    is_fixed = squares is None and type(counts) is _FIXED and type(measures) is _FIXED
    if is_fixed and row.opening is _NO_OPENING:
        return row
    if squares is not None and not isinstance(squares, _FIXED):
        squares = _FIXED({name: tuple(at) for name, at in squares.items()})
    return row._replace(
        counts=_FIXED(counts) if counts else NO_COUNTS,
        measures=_FIXED(measures) if measures else NO_MEASURES,
        squares=squares,
        opening=tuple(row.opening),
    )
