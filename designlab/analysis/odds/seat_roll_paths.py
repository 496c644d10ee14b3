# mypyc: compiled
"""The paths of the coming roll in many worlds, merged where a viewer would see the same."""

from __future__ import annotations

from fractions import Fraction
from typing import Any

from designlab.analysis.beliefs.observations import counterpart, played, told
from designlab.analysis.odds.roll_paths import Path, paths_from
from designlab.core.cards.card_events import CardEvent
from designlab.core.engine import legality, turns
from designlab.core.engine.actions import Action
from designlab.core.engine.events import Event
from designlab.core.engine.position import Position
from designlab.core.engine.ruleset import Ruleset
from designlab.core.play.state import ROLL
from designlab.core.secrets.sight import seen_events


class _Way:
    """One way for the roll to go, with the first world in which it was found."""

    def __init__(
        self, before: Position, actions: tuple[Action, ...], events: list[Event], end: Position
    ) -> None:
        self.before = before
        self.actions = actions
        self.events = events
        self.end = end
        # Its weight, as a numerator for each denominator: whole numbers add far faster.
        self.shares: dict[int, int] = {}

    def add(self, numerator: int, denominator: int) -> None:
        self.shares[denominator] = self.shares.get(denominator, 0) + numerator


class MergedPaths:
    """The ways that a roll may go, added up over the worlds."""

    def __init__(self, ruleset: Ruleset, viewer: str) -> None:
        self.highlighters = ruleset.having("highlights")
        self.viewer = viewer
        self.ways: dict[object, _Way] = {}
        self.total = 0

    def add(self, pos: Position, weight: int) -> None:
        """Count a world that waits for a roll."""
        self.total += weight
        if self._add_single_roll(pos, weight):
            return
        for path in paths_from(pos):
            way = self._way(pos, path.actions, list(path.events), path.end)
            way.add(weight * path.chance.numerator, path.chance.denominator)

    def paths(self) -> list[tuple[Position, Path]]:
        """Each way, with its chance over all the worlds, and a position before it."""
        found: list[tuple[Position, Path]] = []
        for way in self.ways.values():
            shares: list[Any] = [Fraction(n, d * self.total) for d, n in way.shares.items()]
            if shares:
                path = Path(sum(shares, Fraction(0)), way.actions, tuple(way.events), way.end)
                found.append((way.before, path))
        return found

    def _add_single_roll(self, before: Position, weight: int) -> bool:
        """The usual case, without copies: each result settles the roll or just repeats it."""
        step = legality.current_step(before)
        assert step is not None
        pos, menu, key = before.copy(), legality.menu(before, step), before.merge_key()
        settled: list[tuple[_Way, int]] = []
        total = 0
        for index, action in enumerate(menu.actions):
            mark = pos.mark()
            events = played(pos, action)
            is_over = pos.outcome is not None or pos.turn != before.turn or step.is_draw
            if is_over or turns.acting_seat(pos) >= 0 or legality.awaits_draw(pos):
                settled.append((self._way(before, (action,), events, pos), menu.weights[index]))
                total += menu.weights[index]
            elif pos.merge_key() != key:
                return False
            pos.undo(mark)
        for way, share in settled:
            way.add(weight * share, total)
        return total > 0

    def _way(
        self, before: Position, actions: tuple[Action, ...], events: list[Event], end: Position
    ) -> _Way:
        seen = seen_events(events, end, self.viewer)
        if legality.awaits_draw(before):
            seen = _with_face(seen, events, actions[0])
        visible: list[object] = told(seen)
        visible.append(legality.final_outcome(end))
        for action in actions:
            visible.append(action.key if action.target is None else (action.name, action.target))
        for rule in self.highlighters:
            given: Any = rule.highlights(before, end)
            visible.append(given if given is None or isinstance(given, str) else tuple(given))
        key = tuple(visible)
        way = self.ways.get(key)
        if way is None:
            way = self.ways[key] = _Way(before, actions, seen, end.copy())
        return way


def _with_face(seen: list[Event], events: list[Event], draw: Action) -> list[Event]:
    """Each card that may be drawn has its own row, even if the viewer will not see which it is."""
    own = [e for e in events if isinstance(e, CardEvent) and e.name == draw.name]
    if len(own) != 1 or own[0].card.name != draw.card.name:
        return seen
    return [own[0] if isinstance(e, CardEvent) and e.name == draw.name else e for e in seen]


def come_to_roll(pos: Position, action: Action | None) -> str | None:
    """Play an action, then choose to roll if that is a choice. None if no roll is then coming."""
    own = None if action is None else counterpart(pos, action)
    if own is not None:
        played(pos, own)
    note = ""
    if turns.acting_seat(pos) >= 0:
        for choice in legality.legal_actions(pos):
            if choice.origin is None and choice.key == ROLL:
                played(pos, choice)
                note = "If you roll"
                break
    return note if pos.outcome is None and turns.acting_seat(pos) < 0 else None
