"""Every way in which one whole roll can go, with rerolls folded in exactly.

A move that asks for a roll on the spot is played only once the dice have fallen, so its own
capture is among the roll's events. The dice must not be blamed for it.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any
from weakref import WeakKeyDictionary

from designlab.core.engine import legality, turns
from designlab.core.engine.actions import Action
from designlab.core.engine.events import Event
from designlab.core.engine.position import MOST_ROLLS_AT_ONCE, Position
from designlab.core.engine.store import DECLARED, TURN
from designlab.core.errors import DesignLabError, EndlessChain
from designlab.core.play.nodes import Node

MOST_PATHS = 50_000
_Removal = tuple[str, str, str]
_UNAVOIDABLE: WeakKeyDictionary[Node, set[_Removal]] = WeakKeyDictionary()


@dataclass(frozen=True, slots=True)
class Path:
    """The rolls that lead from a chance step to a decision, without any that were rolled again.

    repeats: the removals made by those others, each with how often it is expected.
    """

    chance: Fraction
    actions: tuple[Action, ...]
    events: tuple[Event, ...]
    end: Position
    repeats: tuple[tuple[Event, Fraction], ...] = ()


def removals(events: Iterable[Event]) -> list[Event]:
    return [event for event in events if event.name == "remove"]


def _with_losses(lost: frozenset[int], events: Iterable[Event]) -> frozenset[int]:
    return lost.union(event.piece.code for event in removals(events) if event.piece is not None)


def paths_from(
    pos: Position,
    *,
    follow: Callable[[Any, Iterable[Event]], Hashable] = _with_losses,
    followed: Hashable = frozenset(),
) -> list[Path]:
    """The paths of the roll that `pos` waits for. Their chances sum to 1.

    Dice fold together, but a path stops at each draw of a card, before it and after it.

    `follow` brings `followed` up to date with a throw's events, and a throw that changes it is no
    reroll. So a piece that is removed and put back is still seen to be lost.
    """
    return _PathWalk(pos.cells[TURN], follow).expand(pos, followed)[0]


def reopen(pos: Position) -> None:
    """Let play go on in an endless position, though a rule finds the game over."""
    if pos.endless and pos.outcome is not None:
        pos.set_outcome(None)
        pos.write(DECLARED, 0)


class _PathWalk:
    """A depth-first walk. A roll that leads back to a position on its way is a reroll.

    If rerolls return to a position with chance q, all else that follows it is 1 / (1 - q) times
    as likely. That holds for loops of any length, and for loops inside loops.
    """

    def __init__(self, turn: int, follow: Callable[[Any, Iterable[Event]], Hashable]) -> None:
        self.turn = turn
        self.follow = follow
        self.on_the_way: set[Hashable] = set()
        self.rolls = 0

    def expand(
        self, pos: Position, followed: Hashable
    ) -> tuple[list[Path], dict[Hashable, list[Path]]]:
        """The paths that get out, and those that return to each earlier position."""
        key = pos.merge_key(), pos.times_seen(), followed
        if key in self.on_the_way:
            return [], {key: [Path(Fraction(1), (), (), pos)]}
        if len(self.on_the_way) >= MOST_ROLLS_AT_ONCE:
            raise EndlessChain(
                f"One roll can lead to more than {MOST_ROLLS_AT_ONCE} others that each change "
                "the position, so its odds have no end. Give the rule a limit."
            )
        self.on_the_way.add(key)
        paths: list[Path] = []
        returns: dict[Hashable, list[Path]] = defaultdict(list)
        step = legality.current_step(pos)
        assert step is not None
        menu = legality.menu(pos, step)
        shares = {weight: Fraction(weight, menu.total) for weight in set(menu.weights)}
        for action, weight in zip(menu.actions, menu.weights, strict=True):
            after, events = self._roll(pos, action)
            throw = Path(shares[weight], (action,), events, after)
            if (
                after.outcome is not None
                or after.cells[TURN] != self.turn
                or turns.acting_seat(after) >= 0
                or step.is_draw
                or legality.awaits_draw(after)
            ):
                paths.append(throw)
                continue
            onward, returning = self.expand(after, self.follow(followed, events))
            paths += _joined(throw, onward)
            for earlier, ways in returning.items():
                returns[earlier] += _joined(throw, ways)
        self.on_the_way.remove(key)
        if loops := returns.pop(key, None):
            paths = _after_rerolls(loops, paths, step.name)
            returns = {k: _after_rerolls(loops, ways, step.name) for k, ways in returns.items()}
        return paths, returns

    def _roll(self, pos: Position, action: Action) -> tuple[Position, tuple[Event, ...]]:
        self.rolls += 1
        if self.rolls > MOST_PATHS:
            raise DesignLabError(
                f"This roll can go more than {MOST_PATHS:,} ways, too many to count exactly. "
                "Give its dice fewer outcomes, such as {True: 1, False: 5} for 'a 6 on a d6'."
            )
        log: list[Event] = []
        after = turns.after(pos, action, log)
        reopen(after)
        return after, tuple(log)


def _joined(first: Path, onward: list[Path]) -> list[Path]:
    chance, actions, events = first.chance, first.actions, first.events
    return [
        Path(chance * p.chance, actions + p.actions, events + p.events, p.end, p.repeats)
        for p in onward
    ]


def _after_rerolls(loops: list[Path], paths: list[Path], step: str) -> list[Path]:
    """The paths, when any number of the loops may come first."""
    again = sum((loop.chance for loop in loops), Fraction(0))
    if again == 1:
        raise EndlessChain(
            f"The roll {step!r} is rolled again whatever the dice show, with no way out. "
            "At least one result must let the turn go on."
        )
    scale = 1 / (1 - again)
    times: dict[Event, Fraction] = defaultdict(Fraction)
    for loop in loops:
        for event, count in (*((e, Fraction(1)) for e in removals(loop.events)), *loop.repeats):
            times[event] += loop.chance * count * scale
    repeats = tuple(times.items())
    scaled = {chance: chance * scale for chance in {path.chance for path in paths}}
    return [Path(scaled[p.chance], p.actions, p.events, p.end, p.repeats + repeats) for p in paths]


def left_to_chance(before: Node, events: Iterable[Event]) -> list[Event]:
    """The events of the roll that `before` waits for, less the removals that no result avoids."""
    return [
        event
        for event in events
        if event.name != "remove" or event.tokens or _removal(event) not in _unavoidable(before)
    ]


def _unavoidable(node: Node) -> set[_Removal]:
    """The removals that follow every result of a roll that was asked for in mid-move."""
    if node not in _UNAVOIDABLE:
        pos = node.state.position()
        is_mid_move = pos.suspended is not None and pos.suspended.action is not None
        paths = paths_from(pos) if is_mid_move and not node.is_roll else []
        each = [{_removal(e) for e in path.events if e.name == "remove"} for path in paths]
        _UNAVOIDABLE[node] = set.intersection(*each) if each else set()
    return _UNAVOIDABLE[node]


def certain_placings(before: Position, paths: Sequence[Path]) -> set[int]:
    """Which of every path's first events only place tokens for the move that asked for the roll."""
    found: set[int] = set()
    if before.suspended is None or len(paths) < 2:
        return found
    for index, events in enumerate(zip(*(path.events for path in paths), strict=False)):
        if len({(e.name, e.label, e.square, e.origin) for e in events}) > 1:
            break
        if events[0].tokens and events[0].name != "remove":
            found.add(index)
    return found


def _removal(event: Event) -> _Removal:
    return str(event.square), event.piece.owner if event.piece else "", event.cause
