# mypyc: compiled
"""Replaying one sampled world under the rules, with a guess at each step that was not seen."""

from __future__ import annotations

import math
from typing import Any, Final

from mypy_extensions import i64

from designlab.analysis.beliefs.card_tracks import CHOSEN, DRAWN, SWEPT, Tracks
from designlab.analysis.beliefs.observations import PLAYED, Observation, counterpart, played
from designlab.core.cards.deck import Card
from designlab.core.cards.draws import Draw
from designlab.core.cards.zone import Zone
from designlab.core.engine import legality, sealed, turns
from designlab.core.engine.actions import Action
from designlab.core.engine.position import Position
from designlab.core.engine.randomness import DRAW_RANGE, Stream
from designlab.core.secrets.sight import seen_events, sees_action

MOST_UNSEEN_IN_A_ROW: Final = 400
# How often an unseen choice of a card is taken to be the one that leaves its pile later on.
_FORESIGHT: Final = 0.97


class Guide:
    """Guesses at unseen steps: by a deal's `tracks` where they say, and otherwise by chance.

    log_weight: how much likelier the world is so far than it was to be guessed.
    """

    def __init__(self, stream: Stream, tracks: Tracks | None) -> None:
        self.stream = stream
        self.tracks = tracks
        self.step: i64 = 0
        self.log_weight = 0.0
        self.taken: list[int] = []
        # The unseen draws still to come, with the next one last.
        self.draws: list[int] = []
        if tracks is not None:
            self.log_weight = -tracks.log_density()
            self.taken = tracks.taken()
            moves = zip(tracks.moves, self.taken, strict=True)
            self.draws = [name for move, name in moves if move.how == DRAWN and move.name < 0][::-1]

    def pick(self, pos: Position, seen: Observation) -> Action | None:
        """One of the actions here that the viewer would not see, if there is any."""
        step, viewer = legality.current_step(pos), seen.observer.viewer
        if isinstance(step, Draw):
            return self._draw(pos, step, viewer)
        legal = legality.legal_actions(pos)
        unseen = [at for at, action in enumerate(legal) if not sees_action(pos, action, viewer)]
        if not unseen:
            return None
        every = seen.shares(pos, legal, len(unseen))
        shares = [float(every[at]) for at in unseen]
        total = sum(shares)
        if total == 0:
            return None
        guesses = self._guesses(pos, [legal[at] for at in unseen], [s / total for s in shares])
        left, last = float(self.stream.draw()) / DRAW_RANGE, 0
        for at, guess in enumerate(guesses):
            if guess > 0 and left >= 0:
                left, last = left - guess, at
        self.log_weight += math.log(shares[last] / guesses[last])
        return legal[unseen[last]]

    def _draw(self, pos: Position, step: Draw, viewer: str) -> Action | None:
        menu = legality.menu(pos, step)
        if sees_action(pos, menu.actions[0], viewer):
            return None
        is_on_top = pos.suspended is None and step.source.listed(pos) > 0
        if self.draws and not is_on_top:
            wanted = step.dealer.results(step.name)[self.draws.pop()]
            for at, action in enumerate(menu.actions):
                if action is wanted:
                    self.log_weight += math.log(menu.weights[at] / menu.total)
                    return action
        return menu.pick(self.stream.draw())

    def _guesses(self, pos: Position, options: list[Action], shares: list[float]) -> list[float]:
        """The chance of guessing each option. Those that name the next cards to leave are best."""
        tracks, seat = self.tracks, turns.acting_seat(pos)
        if tracks is None or seat < 0:
            return shares
        player, times = pos.equipment.players[seat], tracks.seen.times
        leaving: dict[Zone | None, list[int]] = {None: []}
        for number in range(times[self.step], len(tracks.moves)):
            move = tracks.moves[number]
            zone = tracks.seen.piles[move.source]
            if move.how == CHOSEN and zone is not None:
                leaving.setdefault(zone, []).append(number)
                if zone.owner is player:
                    leaving[None].append(number)
        fitting, is_due = [0.0] * len(options), False
        for at, option in enumerate(options):
            cards = _cards_of(pos, option)
            numbers = leaving.get(cards[0]._zone, [])[: len(cards)] if cards else []
            names = sorted([int(pos.dealer().index(card)) for card in cards])
            if numbers and names == sorted([self.taken[number] for number in numbers]):
                fitting[at] = shares[at]
                is_due = is_due or numbers[0] < times[self.step + 1]
        total, trust = sum(fitting), 1.0 if is_due else _FORESIGHT
        if total == 0:
            return shares
        return [trust * fitting[at] / total + (1 - trust) * s for at, s in enumerate(shares)]

    def is_on_track(self, pos: Position) -> bool:
        """Whether the cards that moved unseen in this step are those of the tracks."""
        tracks = self.tracks
        if tracks is None:
            return True
        end = tracks.seen.times[self.step + 1]
        for number in range(tracks.seen.times[self.step], end):
            move, name = tracks.moves[number], self.taken[number]
            if move.name < 0 and move.how != SWEPT:
                for heap in (move.source, move.target):
                    zone = tracks.seen.piles[heap]
                    if zone is not None and zone.count(pos, name) != tracks.count(zone, name, end):
                        return False
        return True


def _cards_of(pos: Position, action: Action) -> list[Any]:
    parts: list[Any] = [action.card or action.value]
    if isinstance(action.value, tuple | list):
        parts = list(action.value)
    dealer = pos.dealer()
    cards = [part for part in parts if isinstance(part, Card)]
    return cards or [dealer.deck._named(name) for name in dealer.named_in(action.key)]


def follows(pos: Position, seen: Observation, sight: list[object], guide: Guide) -> bool:
    """Play one step in a world, and tell whether it looked the same. `sight` is from before it."""
    if seen.how != PLAYED:
        return len(seen.follow(pos)) > 0
    wanted, observer = seen.action, seen.observer
    for _ in range(MOST_UNSEEN_IN_A_ROW):
        if pos.outcome is not None:
            return False
        if seen.revealed is not None and sealed.open_choice(pos) is not None:
            likelihood = float(seen.answer_as_shown(pos, seen.revealed))
            if likelihood == 0:
                return False
            guide.log_weight += math.log(likelihood)
        action = None if wanted is None else counterpart(pos, wanted)
        if action is not None:
            if len(pos.ruleset.conceal_action) > 0 and not sees_action(
                pos, action, observer.viewer
            ):
                return False
            likelihood = float(seen.likelihood(pos, action))
            if likelihood == 0 or not seen.fits(pos, played(pos, action), True):
                return False
            guide.log_weight += math.log(likelihood)
            return guide.is_on_track(pos)
        action = guide.pick(pos, seen) if seen.may_act_unseen(pos) else None
        if action is None:
            return False
        log = played(pos, action)
        if seen.is_unseen and seen.fits(pos, log, False):
            return guide.is_on_track(pos)
        if seen_events(log, pos, observer.viewer, False) or observer.look(pos) != sight:
            return False
    return False
