"""Following a sample of the worlds where there are too many, and drawing anew when it thins out.

A fresh sample is dealt from the last point at which all the worlds were known, and replayed
through what has been seen since. The survivors are independent draws, as intervals assume.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from designlab.analysis.beliefs.deals import Deal, Pins
from designlab.analysis.beliefs.world_sets import MOST_WORLDS, Knowledge, narrowed
from designlab.core.engine.randomness import Stream, draw
from designlab.core.engine.store import BOARD
from designlab.core.secrets.sight import SHOWING, concealment

if TYPE_CHECKING:
    from designlab.analysis.beliefs.observations import Observation

SAMPLE_SIZE = 2_000
_FEWEST_SAMPLES = 200
# How many worlds to deal at each attempt. The later ones are made only while none survives.
_ATTEMPTS = (SAMPLE_SIZE, *[MOST_WORLDS] * 5)


@dataclass(frozen=True, eq=False)
class SampleSource:
    """Where a sample comes from: a deal, and the steps since, of which this holds the last.

    dealt: how many worlds survived when the sample was last drawn.
    """

    deal: Deal
    seen: Observation
    earlier: SampleSource | None = None
    dealt: int = 0

    def steps(self) -> list[Observation]:
        steps, link = [self.seen], self.earlier
        while link is not None:
            steps.append(link.seen)
            link = link.earlier
        return steps[::-1]


def begun(deal: Deal, seen: Observation, seed: int) -> tuple[Knowledge, SampleSource | None]:
    """The dealt worlds that fit a first observation. The source is None if they are all kept."""
    every = deal.every()
    known = None if every is None else narrowed(every, seen)
    if known is not None and all(len(part) <= MOST_WORLDS for part in known.parts):
        return known, None
    return _drawn(SampleSource(deal, seen), seed)


def continued(
    known: Knowledge, source: SampleSource | None, seen: Observation, seed: int
) -> tuple[Knowledge, SampleSource | None]:
    """The worlds after one more observation."""
    if source is None:
        return begun(Deal(known.base, known.parts), seen, seed)
    source = SampleSource(source.deal, seen, source, source.dealt)
    known = _thinned(known, seen, Stream(draw(seed, seen.turn, 0)))
    if known.size >= _FEWEST_SAMPLES or 2 * known.size > source.dealt:
        return known, source
    fresh = _drawn(source, seed)
    if fresh[1] is None or fresh[0].size > known.size:
        return fresh
    return known, SampleSource(source.deal, seen, source.earlier, known.size)


def _drawn(source: SampleSource, seed: int) -> tuple[Knowledge, SampleSource | None]:
    steps = source.steps()
    deal = source.deal.pinned(_pins(steps))
    for attempt, count in enumerate(_ATTEMPTS, 1):
        stream = Stream(draw(seed, source.seen.turn, attempt))
        every = deal.every() if deal.size <= count else None
        known = every or deal.sample(count, stream)
        for seen in steps:
            known = _thinned(known, seen, stream)
        if known.stands_for is None:
            return known, None
        if known.size >= (_FEWEST_SAMPLES if attempt == 1 else 1):
            break
    known = _cut(known, SAMPLE_SIZE, stream)
    return known, SampleSource(source.deal, source.seen, source.earlier, known.size)


def _thinned(known: Knowledge, seen: Observation, stream: Stream) -> Knowledge:
    after = narrowed(known.joined(), seen)
    assert after is not None
    return _cut(after, SAMPLE_SIZE, stream) if after.size > MOST_WORLDS else after


def _cut(known: Knowledge, count: int, stream: Stream) -> Knowledge:
    """A simple random sample of the worlds."""
    worlds = list(known.parts[0])
    if len(worlds) <= count:
        return known
    for index in range(count):
        other = index + stream.below(len(worlds) - index)
        worlds[index], worlds[other] = worlds[other], worlds[index]
    return Knowledge(known.base, [worlds[:count]], (known.stands_for or 1) * len(worlds) / count)


def _pins(steps: list[Observation]) -> Pins:
    """The kinds that have been shown since, by the squares on which their pieces then stood."""
    pins: Pins = {}
    # For a square that a piece has come to: where it stood, or None if it is new or changed.
    stood: dict[int, int | None] = {}
    for seen in steps:
        # What is out of sight may move with no event to show it.
        pos, viewer = seen.after.copy(), seen.observer.viewer
        if seen.is_unseen or any(concealment(pos, p, viewer) == "piece" for p in pos.pieces()):
            break
        for event in seen.events:
            if event.square is None or event.tokens:
                continue
            index = event.square.index
            if event.name == "move" and event.origin is not None:
                stood[index] = stood.get(event.origin.index, event.origin.index)
                stood[event.origin.index] = None
            elif event.name in ("place", "change"):
                stood[index] = None
            elif event.name in SHOWING and event.piece is not None:
                first = stood.get(index, index)
                if first is not None:
                    pins[BOARD + first] = event.piece.code
    return pins
