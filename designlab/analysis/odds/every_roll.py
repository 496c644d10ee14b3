"""Every distinct result of the coming roll, with those that matter most first."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction

from designlab.analysis.odds.amounts import chance_of
from designlab.analysis.odds.odds import Result, odds
from designlab.core.displayed import Displayed
from designlab.core.engine.actions import Action
from designlab.core.engine.events import Event
from designlab.core.engine.tokens import worth_of
from designlab.core.game.game import Game
from designlab.core.play.match import Match
from designlab.core.play.state import State


@dataclass(frozen=True)
class Distinct:
    """All the rolls that lead to one state.

    words: what happens, the most important first. squares: where those rolls land.
    swing: the points that change hands, counting pieces, tokens and the rules' own evaluation.
    actions: one way to roll it.
    """

    chance: Fraction
    words: tuple[str, ...]
    squares: tuple[str, ...]
    swing: float
    state: State = field(repr=False)
    actions: tuple[Action, ...] = field(repr=False)


@dataclass(frozen=True, repr=False)
class EveryRoll(Displayed):
    """A sequence of the distinct results of a roll. It is empty if no roll is coming."""

    state: State
    results: tuple[Distinct, ...]
    note: str

    def __iter__(self) -> Iterator[Distinct]:
        return iter(self.results)

    def __len__(self) -> int:
        return len(self.results)

    def __getitem__(self, index: int) -> Distinct:
        return self.results[index]

    def __repr__(self) -> str:
        lines = [f"{result.chance!s:>8}  {', '.join(result.words)}" for result in self.results]
        return "\n".join([f"{self.note or 'This roll'} (exact)", *lines]) if lines else self.note


def every_roll(state: Game | State | Match) -> EveryRoll:
    """A small board for each distinct result of the coming roll, with its exact chance.

    Results that end the game come first, then those that the rules highlight, such as a check,
    then the rest by the points that change hands. Those that change nothing come last.

    A cell's output draws 12 boards and lists the others. The Table draws up to 120.
    """
    coming = odds(state)
    # Equal states may still differ in their turn, as when a result skips a round.
    groups: dict[tuple[State, int], list[Result]] = {}
    for result in coming.results:
        groups.setdefault((result.state, result.state.turn), []).append(result)
    worth, cells = _worth(coming.state), coming.state.position().merge_key()[0]
    ranked = []
    for (after, _), results in groups.items():
        swing = sum(abs(now - before) for now, before in zip(_worth(after), worth, strict=True))
        distinct = Distinct(
            chance_of(results),
            _words(results),
            tuple(dict.fromkeys(square for result in results for square in result.squares)),
            swing,
            after,
            results[0].actions,
        )
        changes = after.position().merge_key()[0] != cells
        touches = any(event.piece is not None for result in results for event in result.events)
        weight = (after.outcome is not None, bool(results[0].highlights), swing, changes, touches)
        ranked.append(((*weight, distinct.chance), distinct))
    ranked.sort(key=lambda entry: entry[0], reverse=True)
    return EveryRoll(coming.state, tuple(distinct for _, distinct in ranked), coming.note)


def _worth(state: State) -> list[float]:
    pos = state.position()
    judges = pos.ruleset.having("evaluate")
    values = [[rule.evaluate(pos, player) for rule in judges] for player in pos.players]
    return [
        pos.material(player)
        + int(worth_of(pos, seat))
        + sum(value for value in own if isinstance(value, int | float))
        for seat, (player, own) in enumerate(zip(pos.players, values, strict=True))
    ]


def _words(results: list[Result]) -> tuple[str, ...]:
    told = [
        ", ".join(dict.fromkeys(_told(e) for e in result.events if e.label)) or result.labels[0]
        for result in results
    ]
    return (*results[0].highlights[::-1], " or ".join(dict.fromkeys(told)))


def _told(event: Event) -> str:
    return f"{event.piece} lost" if event.name == "remove" and event.piece else event.label
