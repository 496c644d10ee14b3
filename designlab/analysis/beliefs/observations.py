# mypyc: compiled
"""One step of play as one viewer observed it, and the test of any other world against it."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from typing import Any, Final

from mypy_extensions import i64

from designlab.core.cards.card_events import CardEvent
from designlab.core.engine import legality, sealed, turns
from designlab.core.engine.actions import Action
from designlab.core.engine.events import Event
from designlab.core.engine.position import NO_ANSWERS, Position
from designlab.core.engine.randomness import MASK
from designlab.core.engine.ruleset import Ruleset
from designlab.core.engine.store import BEGIN_TURN, TURN
from designlab.core.secrets.components import components
from designlab.core.secrets.sight import (
    SHOWING,
    may_hide_actions,
    seen_events,
    seen_marks,
    sees_action,
)

# What a step is: an action, the start of the first turn, or a first look at a given position.
PLAYED: Final = 0
BEGUN: Final = 1
GIVEN: Final = 2
_MOST_SILENT_STEPS: Final = 20
# Every world asks for the same few fractions, which are slow to make and to compare.
_share: Final[Any] = lru_cache(maxsize=1024)(Fraction)


class TooManyWorldsError(Exception):
    """Unseen steps have more results than can be followed."""


class Observer:
    """Reduces a position to what the viewer's view and legal actions hold, quickly."""

    def __init__(self, ruleset: Ruleset, viewer: str) -> None:
        self.viewer = viewer
        # No seat's number, nor chance's, for a spectator.
        self.seat: i64 = ruleset.equipment.seats_by_name.get(viewer, -2)
        self.components = components(ruleset, viewer)

    def look(self, pos: Position) -> list[object]:
        """Equal for two positions just when the viewer cannot tell them apart."""
        actor = turns.acting_seat(pos)
        seen: list[object] = [pos.cells[TURN], pos.mover(), actor]
        for component in self.components:
            component.observe(pos, seen)
        seen.append(seen_marks(pos, self.viewer))
        if actor == self.seat:
            seen.append(legality.legal_actions(pos))
        has_ending = len(pos.ruleset.stuck) > 0
        seen.append(legality.final_outcome(pos) if has_ending else pos.outcome)
        return seen


class Observation:
    """What a viewer learnt from one step: the action if they saw it, its events, and the result.

    model: weighs the other players' decisions, as in `dl.beliefs`, or None.
    """

    def __init__(
        self,
        observer: Observer,
        how: i64,
        before: Position,
        action: Action | None,
        events: Iterable[Event],
        after: Position,
        model: Any,
    ) -> None:
        self.observer = observer
        self.how = how
        self.after = after
        self.model = model
        # The rules whose `reject` every world of a given position must pass.
        self.judges: list[Any] = []
        # How many unseen actions may be tried, in all the worlds together, and how many more.
        self.most_tries: i64 = 0
        self.tries_left: i64 = 0
        self.step = legality.current_step(before)
        self.turn: int = before.turn
        self.actor: i64 = turns.acting_seat(before)
        self.is_unseen = action is not None and not sees_action(before, action, observer.viewer)
        self.action: Action | None = None if self.is_unseen else action
        self.events = seen_events(events, after, observer.viewer, not self.is_unseen)
        self.told = told(self.events)
        # Where the step shows sealed answers, it is followed from before the first of them.
        self.revealed = before if how == PLAYED and sealed.is_revealing(before) else None
        self.sight = observer.look(after.copy())
        # A secret step that changed nothing in sight: the viewer does not even know of it.
        self.is_silent = (
            self.is_unseen and not self.told and self.sight == observer.look(before.copy())
        )

    def follow(self, pos: Position) -> list[tuple[Position, Any]]:
        """What this position, which is used up, may have become, each with its likelihood."""
        found: list[tuple[Position, Any]] = []
        if self.how == PLAYED:
            self._follow(pos, 1, 0, found)
            return found
        log: list[Event] = []
        if self.how == BEGUN:
            log = begin(pos)
        else:
            if any(judge.reject(pos) for judge in self.judges):
                return found
            self._shift_history(pos)
            if pos.suspended is None and self.after.outcome is None:
                turns.judge(pos)
        if self.fits(pos, log, True):
            found.append((pos, 1))
        return found

    def _shift_history(self, pos: Position) -> None:
        """Give this world a repetition history of its own, shifted as its fingerprint is."""
        past = pos.past()
        shift: int = pos.fingerprint - self.after.fingerprint
        pos.restore_past(past[:2] + [(earlier + shift) & MASK for earlier in past[2:]])

    def _follow(
        self, pos: Position, so_far: Any, depth: i64, found: list[tuple[Position, Any]]
    ) -> None:
        if pos.outcome is not None:
            return
        if self.revealed is not None and sealed.open_choice(pos) is not None:
            so_far = so_far * self.answer_as_shown(pos, self.revealed)
            if not so_far:
                return
        elif may_hide_actions(pos) and self.may_act_unseen(pos):
            so_far = self._follow_unseen(pos, so_far, depth, found)
        wanted = self.action
        action = None if wanted is None else counterpart(pos, wanted)
        if action is None or not sees_action(pos, action, self.observer.viewer):
            return
        likelihood = self.likelihood(pos, action)
        if likelihood and self.fits(pos, played(pos, action), True):
            found.append((pos, likelihood if so_far == 1 else so_far * likelihood))

    def answer_as_shown(self, pos: Position, truth: Position) -> Any:
        """Give all but the last of a round's answers. Their likelihood is 0 if they do not fit."""
        step, given, likelihood = sealed.open_choice(truth), sealed.answered(truth), 1
        assert step is not None
        while sealed.open_choice(pos) is step:
            seat = turns.acting_seat(pos)
            is_own = seat == self.observer.seat
            if is_own and legality.legal_actions(pos) != sealed.options(truth, step, seat):
                break
            if sealed.is_revealing(pos):
                return likelihood
            if seat not in given:
                break
            action = counterpart(pos, sealed.answer_of(truth, step, seat))
            if action is None:
                break
            likelihood *= self.likelihood(pos, action)
            turns.apply(pos, action)
        return 0

    def may_act_unseen(self, pos: Position) -> bool:
        # A main action ends the turn, which shows, so it cannot pass unnoticed before a seen one.
        is_main = legality.current_step(pos) is None
        return turns.acting_seat(pos) != self.observer.seat and (self.is_unseen or not is_main)

    def _follow_unseen(
        self, pos: Position, so_far: Any, depth: i64, found: list[tuple[Position, Any]]
    ) -> Any:
        """Follow each secret action. Gives the likelihood of being here, rerolls counted in."""
        legal = legality.legal_actions(pos)
        unseen = [i for i, a in enumerate(legal) if not sees_action(pos, a, self.observer.viewer)]
        if not unseen:
            return so_far
        self.tries_left -= len(unseen)
        if self.tries_left < 0 or depth > _MOST_SILENT_STEPS:
            raise TooManyWorldsError
        sight, shares = self.observer.look(pos), self.shares(pos, legal, len(unseen))
        ends: list[tuple[Position, Any]] = []
        again: Any = 0
        for index in unseen:
            after, share = pos.copy(), shares[index]
            log = played(after, legal[index])
            if not share:
                continue
            if self.is_unseen and self.fits(after, log, False):
                ends.append((after, share))
            elif seen_events(log, after, self.observer.viewer, False):
                continue
            elif after.merge_key() == pos.merge_key():
                again += share
            elif self.observer.look(after) == sight:
                self._follow(after, share, depth + 1, ends)
        # A secret reroll leads back here, so its chance is shared among the other results.
        if 0 < again < 1:
            so_far = so_far / (1 - again)
        found.extend([(end, so_far * likelihood) for end, likelihood in ends])
        return so_far

    def fits(self, after: Position, log: list[Event], action_seen: bool) -> bool:
        events = seen_events(log, after, self.observer.viewer, action_seen)
        return told(events) == self.told and self.observer.look(after) == self.sight

    def likelihood(self, pos: Position, action: Action) -> Any:
        if turns.is_resignation(action):
            return 1
        step = legality.current_step(pos)
        if step is not None and step.is_chance:
            menu = legality.menu(pos, step)
            for index, result in enumerate(menu.actions):
                if _is_same(result, action):
                    return _share(menu.weights[index], menu.total)
        if self.model is None or turns.acting_seat(pos) == self.observer.seat:
            return 1
        return self.model(pos, legality.legal_actions(pos), [action])[0]

    def shares(self, pos: Position, legal: list[Action], unseen: int) -> list[Any]:
        step = legality.current_step(pos)
        if step is not None and step.is_chance:
            menu = legality.menu(pos, step)
            return [_share(weight, menu.total) for weight in menu.weights]
        if self.model is None:
            return [_share(1, unseen)] * len(legal)
        return list(self.model(pos, legal, legal))


def counterpart(pos: Position, wanted: Action) -> Action | None:
    """The legal action here that is written like one from another world, if there is one."""
    if turns.is_resignation(wanted):
        return wanted if turns.resignation(pos) == wanted else None
    step = legality.current_step(pos)
    if step is not None:
        for action in legality.menu(pos, step).actions:
            if _is_same(action, wanted):
                return action
        return None
    if not pos.ruleset.shortcuts.skips_lists:
        return _legal_among(pos, legality.candidates(pos), wanted)
    # Each rule only adds its own offers, so the later rules are asked only if need be.
    for rule in pos.ruleset.offer:
        offers: list[Action] = []
        rule.offer(pos, offers)
        found = _legal_among(pos, offers, wanted)
        if found is not None:
            return found
    return None


def _legal_among(pos: Position, offers: list[Action], wanted: Action) -> Action | None:
    for action in offers:
        if _is_same(action, wanted) and legality.is_legal(pos, action):
            return action
    return None


def played(pos: Position, action: Action) -> list[Event]:
    """Play a legal action on the position, and give what happened."""
    log: list[Event] = []
    pos.log = log
    turns.apply(pos, action)
    pos.log = None
    return log


def begin(pos: Position) -> list[Event]:
    """Start the first turn of a position that has been set up, and give what happened."""
    log: list[Event] = []
    pos.log = log
    turns.run_from(pos, BEGIN_TURN, None, NO_ANSWERS)
    pos.log = None
    return log


def _is_same(action: Action, other: Action) -> bool:
    if action.target is not other.target or action.origin is not other.origin:
        return False
    return action is other or action.key == other.key


def told(events: list[Event]) -> list[object]:
    """Equal for two lists of seen events just when they tell the same."""
    facts: list[object] = []
    for event in events:
        shown = event.piece if event.name in SHOWING else None
        facts.append((event.name, event.label, event.cause, event.origin, event.square, shown))
        if event.tokens:
            facts.append((event.tokens, str(event.side), event.count))
        elif isinstance(event, CardEvent):
            facts.append((event.source.key, event.target.key, event.card and event.card.name))
    return facts
