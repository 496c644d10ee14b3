"""Sampling worlds where unseen steps make too many to follow: each is replayed from the deal.

Worlds that fit every step are weighed, and give an estimate. Where too few do, as with hidden
positions, worlds are mended along the way, and beliefs are rough. No world starts from the true
one, and each depends only on what was seen and on a seed. Cards come from `card_tracks`,
placements from `placements`, and repairs from `mending`.
"""

from __future__ import annotations

import math
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise

from designlab.analysis.beliefs.card_tracks import CardMoves, Tracks, first_tracks
from designlab.analysis.beliefs.deals import Deal
from designlab.analysis.beliefs.hands import cards_of, deal_again, trial_of
from designlab.analysis.beliefs.mending import Picker, Sighting
from designlab.analysis.beliefs.observations import Observation, counterpart
from designlab.analysis.beliefs.placements import (
    Facts,
    Placements,
    Planner,
    facts_of,
    hidden_cells,
    hidden_rows,
    meet,
)
from designlab.analysis.beliefs.replays import Guide, follows
from designlab.analysis.beliefs.sampling import SAMPLE_SIZE
from designlab.analysis.beliefs.world_sets import Knowledge
from designlab.analysis.beliefs.worlds import World, world_of
from designlab.core.cards.card_events import CardEvent
from designlab.core.cards.zone import Zone
from designlab.core.engine.actions import Action
from designlab.core.engine.position import Position
from designlab.core.engine.randomness import Stream, draw
from designlab.core.slices import Slices

# The steps that an estimate may replay, in all its worlds together.
_MOST_STEPS = 40_000
# The number of rough worlds. So many are also tried for an estimate, however long the game.
_ROUGH_WORLDS = 120
# An estimate needs this effective sample size.
_FEWEST_EFFECTIVE = 25
# How often a bot's world is tried for, before a rough one will do.
_TRIES = 6
# In a long game, rough worlds branch from a few that are kept up to date, this many steps back.
_TRUNKS = 16
_BRANCH = 6


@dataclass(frozen=True)
class _Clues:
    """What a scouting world learnt of hidden places, up to one step.

    values: by row, those that its hidden cells have held.
    facts: from this step. settled: from all steps since anything hidden moved.
    action: the step's action, if it does the same in every world that meets the facts.
    effort: how many steps so far had no such action.
    placements, planned: the opening, once there is a fact, and the facts that are about it.
    doubted: the cells in which hidden things may be, or None for any.
    """

    scout: Position
    values: dict[int, frozenset[int]]
    facts: Facts = field(default_factory=dict)
    settled: Facts = field(default_factory=dict)
    action: Action | None = None
    effort: int = 0
    placements: Placements | None = None
    planned: Facts = field(default_factory=dict)
    doubted: set[int] | None = None
    has_moved: bool = False


class Trail:
    """A deal and the steps since, of which this holds the last.

    The first link stands for the deal itself: its step is the one that led there.
    """

    def __init__(self, deal: Deal, seen: Observation, seed: int, earlier: Trail | None) -> None:
        self.deal, self.seen, self.seed, self.earlier = deal, seen, seed, earlier
        self.depth: int = 0 if earlier is None else earlier.depth + 1
        self.cards = cards_of(seen.observer)
        self.sighting = Sighting(seen, seen.sight if earlier is None else earlier.seen.sight)
        self.sample: Knowledge | None = None
        self._clues: _Clues | None = None
        self._trunks: dict[int, Position] = {}

    def then(self, seen: Observation) -> Trail:
        return Trail(self.deal, seen, self.seed, self)

    def links(self) -> list[Trail]:
        """Those after the deal, up to this one."""
        links, link = [], self
        while link.earlier is not None:
            links.append(link)
            link = link.earlier
        return links[::-1]

    def trying_hands(self) -> Slices[None]:
        for link in self.links() if self.cards else ():
            if "bans" not in vars(link):
                yield
                link.bans  # noqa: B018

    def preparing(self) -> Slices[None]:
        """Do now what the first world would have to."""
        yield from self.trying_hands()
        for link in () if self._is_weighed else self.links():
            if link._clues is None:
                yield
                link._learnt()

    def world(self, stream: Stream) -> tuple[Position, bool]:
        """One world, quickly, and whether it is rough. Its weight is left out of account."""
        tracks = None if self._tracks is None else self._tracks.copy()
        for _ in range(_TRIES if self._is_weighed else 0):
            pos, _, _ = self._replayed(tracks, stream)
            if pos is not None:
                return pos.copy(), False
        return self._rough(tracks, stream).copy(), True

    def sampling(self) -> Slices[Knowledge]:
        if self.sample is None:
            yield from self.preparing()
            stream = Stream(draw(self.seed, self.depth, 0))
            tracks = None if self._tracks is None else self._tracks.copy()
            sample = (yield from self._weighing(tracks, stream)) if self._is_weighed else None
            if sample is None:
                worlds = []
                for _ in range(_ROUGH_WORLDS):
                    yield
                    worlds.append(world_of(self.seen.after, self._rough(tracks, stream), 1.0))
                sample = Knowledge(self.seen.after, [worlds], 1.0, is_rough=True)
            self.sample = sample
        return self.sample

    @cached_property
    def rows(self) -> list[int]:
        if self.earlier is not None and "rows" in vars(self.earlier):
            return self.earlier.rows
        return hidden_rows(self.deal.base.copy(), self.seen.observer)

    @property
    def _is_weighed(self) -> bool:
        """Hardly any blind guess at hidden positions fits, so none is tried."""
        return self.cards is not None or not self.rows

    @cached_property
    def bans(self) -> dict[Zone, set[int]]:
        trial = None if self.earlier is None else trial_of(self.earlier.seen, self.seen)
        return {} if trial is None else trial.bans()

    @cached_property
    def _tracks(self) -> Tracks | None:
        if self.cards is None:
            return None
        base = self.deal.base
        groups = self.cards.groups(base) if self.cards.shuffles(base) else []
        moves = CardMoves(base, self.cards.bit, groups)
        for link in self.links():
            events = [event for event in link.seen.events if isinstance(event, CardEvent)]
            moves.add_step(events, link.seen.after, link.bans)
        return first_tracks(moves, Stream(draw(self.seed, self.depth, 1)))

    def _dealt(self, tracks: Tracks | None, stream: Stream) -> tuple[Position, float]:
        pos, weight = self.deal.drawn(stream)
        if tracks is not None:
            tracks.mix(stream)
            if tracks.seen.groups:
                self._lay_cards(pos, self.deal.base, tracks, 0, stream)
        return pos, weight

    def _lay_cards(
        self, pos: Position, seen: Position, tracks: Tracks, step: int, stream: Stream
    ) -> None:
        assert self.cards is not None
        wished = {zone: tracks.held(zone, tracks.seen.times[step]) for zone in self.cards.hidden}
        for zone, names in wished.items():
            for known in set(names) & set(top := zone.top_for(seen, self.cards.bit)):
                for _ in range(min(top.count(known), names.count(known))):
                    names.remove(known)
        deal_again(pos, seen, self.cards, wished, stream)

    def _replayed(
        self, tracks: Tracks | None, stream: Stream
    ) -> tuple[Position | None, float, int]:
        """A world if it fits every step, the log of its weight, and how many steps were played."""
        pos, weight = self._dealt(tracks, stream)
        if not weight or (tracks is not None and tracks.faults):
            return None, 0.0, self.depth
        guide = Guide(stream, tracks)
        for guide.step, link in enumerate(self.links()):
            if not follows(pos, link.seen, link.sighting.before, guide):
                return None, 0.0, link.depth
        return pos, guide.log_weight + math.log(weight), self.depth

    def _weighing(self, tracks: Tracks | None, stream: Stream) -> Slices[Knowledge | None]:
        found, steps, tries = list[World](), 0, 0
        while len(found) < SAMPLE_SIZE and (
            tries < _ROUGH_WORLDS or (found and steps < _MOST_STEPS)
        ):
            yield
            pos, log_weight, played = self._replayed(tracks, stream)
            # Dealing takes about as long as a few steps.
            steps, tries = steps + played + 5, tries + 1
            if pos is not None:
                found.append(world_of(self.seen.after, pos, log_weight))
        if len(found) < _FEWEST_EFFECTIVE:
            return None
        heaviest = max(world.weight for world in found)
        worlds = [world.weighing(math.exp(world.weight - heaviest)) for world in found]
        sample = Knowledge(self.seen.after, [worlds], 1.0)
        if tracks is not None:
            sample = replace(sample, independence=self._independence(sample))
        return sample if sample.effective_size() >= _FEWEST_EFFECTIVE else None

    def _independence(self, sample: Knowledge) -> float:
        """What one deal of the chain is worth, by how much more it is like the next than others."""
        assert self.cards is not None
        hidden = self.cards.hidden
        deals = [
            {(at, name) for at, zone in enumerate(hidden) for name in zone.indexes(pos)}
            for pos, _ in sample.positions()
        ]
        half = len(deals) // 2
        near = sum(len(one ^ other) for one, other in pairwise(deals)) / (len(deals) - 1)
        far = sum(len(one ^ other) for one, other in zip(deals, deals[half:], strict=False))
        likeness = max(0.0, 1 - near * (len(deals) - half) / far) if far else 0.0
        return (1 - likeness) / (1 + likeness)

    def _rough(self, tracks: Tracks | None, stream: Stream) -> Position:
        links = self.links()
        for link in links:
            link._learnt()
        fork = links[-_BRANCH - 1] if len(links) > _BRANCH else self
        if tracks is None and fork._is_long() and fork is not self:
            pos = fork._trunk(stream.below(_TRUNKS))
            pos = _pressed(pos, links[-_BRANCH:], Guide(stream, None), None)[0]
        else:
            pos, misfits = self._afresh(tracks, stream)
            if misfits and self._learnt().planned:
                pos = min((pos, misfits), self._afresh(tracks, stream), key=lambda p: p[1])[0]
        settled = self._learnt().settled
        self.sighting.mend(pos, None, stream, settled)
        self.sighting.nudge(pos, stream, settled)
        return pos

    def _is_long(self) -> bool:
        """Whether it costs too much to replay from the deal. It does not while facts come in."""
        clues = self._learnt()
        return clues.effort > 2 * _BRANCH and (clues.has_moved or not clues.planned)

    def _afresh(self, tracks: Tracks | None, stream: Stream) -> tuple[Position, int]:
        pos, weight = self._dealt(tracks, stream)
        for _ in range(_ROUGH_WORLDS):
            if not weight:
                pos, weight = self._dealt(tracks, stream)
        picker = None if self._planner is None else self._planner.picker(stream)
        return _pressed(pos, self.links(), Guide(stream, tracks), picker)

    @cached_property
    def _planner(self) -> Planner | None:
        clues = self._learnt()
        return None if clues.placements is None else Planner(clues.placements, clues.planned)

    def _trunk(self, number: int) -> Position:
        """It is the same whichever earlier links have been asked for it."""
        later, link = [], self
        while number not in link._trunks and link.earlier and link.earlier._is_long():
            later.append(link)
            link = link.earlier
        pos = link._trunks.get(number) or link._afresh(None, link._stream(number))[0]
        for step in reversed(later):
            pos = _pressed(pos, [step], Guide(step._stream(number), None), None)[0]
        self._trunks[number] = pos.copy()
        return pos.copy()

    def _stream(self, number: int) -> Stream:
        return Stream(draw(self.seed, self.depth, 3 + number))

    def _learnt(self) -> _Clues:
        if self._clues is None:
            self._clues = (
                self._first_clues() if self.earlier is None else self._scouted(self.earlier)
            )
        return self._clues

    def _first_clues(self) -> _Clues:
        scout = self.deal.drawn(self._stream(-1))[0]
        dealt = {slot[0] for shuffle in self.deal.shuffles for slot in shuffle.slots}
        return _Clues(scout, dict.fromkeys(self.rows, frozenset([0])), doubted=dealt)

    def _scouted(self, earlier: Trail) -> _Clues:
        last, seen = earlier._learnt(), self.seen
        if not last.values:
            return replace(last, effort=last.effort + 1)
        scout, action = last.scout, None
        cells = {row: hidden_cells(scout, row, earlier.sighting) for row in last.values}
        values = {
            row: held.union([scout.cells[cell] for cell in cells[row]])
            for row, held in last.values.items()
        }
        clues = replace(last, values=values, facts={}, action=None, effort=last.effort + 1)
        if seen.action is not None and seen.action.name != "move":
            with suppress(Exception):
                action = counterpart(scout.copy(), seen.action)
            if action is not None and action.piece is None and not action.doing():
                clues = replace(clues, action=action, effort=last.effort)
            facts = facts_of(scout, self.sighting, earlier.sighting, values, clues.action)
            clues = replace(clues, facts=facts, settled=facts | last.settled)
            if facts and not last.has_moved:
                clues = replace(clues, planned=clues.settled)
            if facts and last.placements is None:
                opening = earlier._surveyed({cell for row in cells.values() for cell in row})
                doubted = None if opening.has_moves else opening.written() | (last.doubted or set())
                clues = replace(clues, placements=opening, doubted=doubted)
        self._clues = clues
        after = _pressed(scout, [self], Guide(self._stream(-1), None), None)[0].copy()
        stirred = (after.cells[cell] != scout.cells[cell] for row in cells.values() for cell in row)
        if seen.is_unseen and last.placements is not None and any(stirred):
            clues = replace(clues, settled={}, doubted=None, has_moved=True)
        return replace(clues, scout=after)

    def _surveyed(self, cells: set[int]) -> Placements:
        """One opening blocks some options of its later decisions, so several are played."""
        placements, links = Placements(sorted(cells)), self.links()
        for number in range(_TRUNKS // 2):
            stream = self._stream(number)
            surveyor = placements.surveyor(self.seen.observer.viewer, stream)
            if not placements.has_moves:
                _pressed(self.deal.drawn(stream)[0], links, Guide(stream, None), surveyor)
        return placements


def _pressed(
    pos: Position, links: list[Trail], guide: Guide, picker: Picker | None
) -> tuple[Position, int]:
    """A world after these steps, whatever it takes, and how often it had to be mended."""
    misfits, stream = 0, guide.stream
    for link in links:
        assert link.earlier is not None
        clues, guide.step = link._learnt(), link.depth - 1
        for cell, allowed in clues.facts.items():
            if pos.cells[cell] not in allowed:
                pos, misfits = pos.copy(), misfits + 1
                row = max(row for row in clues.values if row <= cell)
                free = set(hidden_cells(pos, row, link.earlier.sighting)) - set(clues.settled)
                meet(pos, cell, allowed, sorted(free & (clues.doubted or free)), stream)
        after, said = link.sighting.tried(pos, guide, picker, clues.action)
        fits = said == link.seen.told
        if guide.tracks is not None and not (fits and guide.is_on_track(after)):
            link._lay_cards(after, link.seen.after, guide.tracks, link.depth, stream)
        if not fits or clues.action is None:
            link.sighting.mend(after, None if fits else pos, stream, clues.settled)
        pos, misfits = after, misfits + (not fits)
    return pos, misfits
