"""An experiment's plans as they are at one moment, to be played on a copy of their own."""

from __future__ import annotations

import random
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from numbers import Number
from time import perf_counter
from typing import Any, NamedTuple
from uuid import uuid4

from designlab.bots.play_game import ACTIONS_IN_A_SLICE
from designlab.core.engine.equipment import Place
from designlab.core.engine.rule import Rule
from designlab.core.engine.steps import Step
from designlab.core.errors import DesignLabError, listed
from designlab.core.game import rule_identity
from designlab.core.game.game import Game
from designlab.core.mistakes.class_body import hooks_of
from designlab.core.slices import Slices
from designlab.experiments.results.rows import Row
from designlab.experiments.run.plan import Plan, playing_task

_SECONDS_OF_REPLAYS = 0.3


@dataclass(frozen=True)
class Snapshot:
    """Pickled plans. files: the designer's files in it. has_code: whether it holds any code."""

    data: bytes
    files: tuple[str, ...]
    has_code: bool
    # A worker keeps its copy between batches, and no later run may find that copy.
    token: str = field(default_factory=lambda: uuid4().hex)


def snapshot_of(plans: Sequence[Plan]) -> Snapshot:
    from designlab.experiments.run.code_copy import Copier

    copier = Copier()
    try:
        # `replace` drops what a plan has cached.
        data = copier.copied([(replace(plan), _built(plan.start.game)) for plan in plans])
    except Exception as error:
        raise DesignLabError(
            f"The games cannot be sent to other processes ({error}). A rule, a bot or a measure "
            "uses something that cannot be copied, such as a widget or an open file. "
            f"Take that out, or play in this process with workers=1.{code_sources(copier.files)}"
        ) from error
    return Snapshot(data, tuple(copier.files), copier.has_code)


class LoadedSnapshot:
    """A snapshot's plans, which share no rule, global or module with any others."""

    def __init__(self, snapshot: Snapshot) -> None:
        from designlab.experiments.run.code_copy import loaded

        contents = loaded(snapshot.data)
        for plan, built in contents:
            _restore(plan.start.game, built)
        self.plans: list[Plan] = [plan for plan, _ in contents]
        self.batches = 0
        self._as_new = snapshot_of(self.plans).data if snapshot.has_code else None

    def has_changed(self) -> bool:
        """Whether its games have left a trace, such as by appending to a global list."""
        try:
            return self._as_new is not None and snapshot_of(self.plans).data != self._as_new
        except DesignLabError:
            return True


def replays_differ(snapshot: Snapshot, rows: Mapping[int, Row]) -> Slices[bool]:
    """Whether one of a worker's games goes another way here, as far as there is time to look."""
    due, chance = perf_counter() + _SECONDS_OF_REPLAYS, random.getstate()
    plans = [replace(plan, measures=(), probe=None) for plan in LoadedSnapshot(snapshot).plans]

    def replayed(task: int) -> Slices[object]:
        game = playing_task(plans, task, ACTIONS_IN_A_SLICE)
        while perf_counter() < due:
            try:
                yield next(game)
            except StopIteration as played:
                return _game_summary(played.value)
        return None

    for task, row in rows.items():
        if (here := (yield from replayed(task))) not in (None, _game_summary(row)):
            # Games that draw from `random` differ anywhere, so the workers are as good.
            return (yield from replayed(task)) == here and random.getstate() == chance
    return False


def _game_summary(row: Row) -> object:
    """What a row says of how its game went."""
    return row.winner, row.reason, row.details, row.turns, row.counts, row.squares


class _BuildRecord(NamedTuple):
    """What a game took from its rules when it was built. A global may have changed since.

    tables, texts: by rule and attribute, a copy of plain data, and a description of the rest.
    """

    hooks: dict[str, list[str]]
    tables: dict[tuple[int, str], Any]
    texts: dict[tuple[int, str], str]


class _PlaceName(str):
    """Stands for a place in a copied table, and is turned back into one on loading."""


def _built(game: Game) -> _BuildRecord:
    lists = {hook: getattr(game.ruleset, hook, ()) for hook in hooks_of(Rule)}
    built = _BuildRecord({hook: [type(r).__name__ for r in lists[hook]] for hook in lists}, {}, {})
    for index, rule in enumerate(game.ruleset.rules):
        if not rule_identity.is_built_in(type(rule)):
            for name, value in rule_identity.attributes(rule).items():
                try:
                    built.tables[index, name] = rule_identity.copied(value, _plain)
                except TypeError:
                    text = repr(value.options if isinstance(value, Step) else value)
                    built.texts[index, name] = re.sub(r" at 0x\w+", "", text)
    return built


def _plain(value: object) -> object:
    if isinstance(value, Place):
        return _PlaceName(value.name)
    is_array = type(value).__module__ == "numpy" and getattr(value, "dtype", object) != "O"
    if value is None or is_array or isinstance(value, Number | str | bytes | range | Enum):
        return value
    raise TypeError


def _restore(game: Game, built: _BuildRecord) -> None:
    """Give a game that was built again the tables of the first, or refuse if it differs more."""

    def placed(value: object) -> object:
        return game.equipment.place(str(value)) if isinstance(value, _PlaceName) else value

    own, rules = _built(game), game.ruleset.rules
    changed = [
        f"{rule}.{hook}"
        for hook, having in built.hooks.items()
        for rule in set(having) ^ set(own.hooks[hook])
    ]
    changed += [
        f"{type(rules[index]).__name__}.{name}"
        for (index, name), text in own.texts.items()
        if built.texts.get((index, name)) != text
    ]
    if changed:
        raise DesignLabError(
            f"{listed(changed)} changed after {game.name} was built. Build the game again."
        )
    for (index, name), table in built.tables.items():
        if not _is_same(own.tables.get((index, name), ...), table):
            setattr(rules[index], name, rule_identity.copied(table, placed))


def _is_same(table: Any, other: Any) -> bool:
    try:
        return (table == other) is True
    except (ValueError, DesignLabError):  # it holds an array, or a Name that refuses the comparison
        return False


def code_sources(files: Collection[str]) -> str:
    """A sentence to end a message with, if any of the designer's files were copied."""
    return f" The code comes from {listed(sorted(files))}." if files else ""
