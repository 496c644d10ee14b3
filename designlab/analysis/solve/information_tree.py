"""The tree of a game with secrets, in which each decision is keyed by all that its actor has seen.

It is kept in sequence form. A sequence is one option of one information set, which stands for
its seat's own choices so far, and an end is worth something to each seat given their sequences.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from hashlib import blake2b

from designlab.analysis.beliefs.observations import Observer, told
from designlab.core.engine import legality, turns
from designlab.core.engine.actions import Action
from designlab.core.engine.events import Event
from designlab.core.engine.position import Position
from designlab.core.engine.ruleset import Ruleset
from designlab.core.secrets.sight import seen_events, sees_action


def digest(*facts: object) -> bytes:
    """The same in every process, so that a strategy can go to a worker."""
    return blake2b(repr(facts).encode(errors="replace"), digest_size=12).digest()


@dataclass(slots=True, eq=False)
class History:
    """One way for play to have gone. `sequences` has each seat's last, or 0 before it chooses."""

    pos: Position
    chance: float = 1.0
    sequences: tuple[int, ...] = ()
    parent: History | None = None
    action: Action | None = None
    events: Sequence[Event] = ()
    depth: int = 0
    # By seat, a digest of all that it has seen, and what it sees now.
    seen: dict[int, tuple[bytes, list[object]]] = field(default_factory=dict)

    def key(self, observer: Observer) -> bytes:
        """Equal for the histories that the observer cannot tell apart."""
        seat, unseen, earlier = observer.seat, [], self
        while seat not in earlier.seen and earlier.parent is not None:
            unseen.append(earlier)
            earlier = earlier.parent
        if seat not in earlier.seen:
            sight = observer.look(earlier.pos)
            earlier.seen[seat] = digest(sight), sight
        for later in reversed(unseen):
            assert later.action is not None
            key, before = earlier.seen[seat]
            is_seen = sees_action(earlier.pos, later.action, observer.viewer)
            facts = told(seen_events(later.events, later.pos, observer.viewer, is_seen))
            sight = observer.look(later.pos)
            if is_seen or facts or sight != before:
                key = digest(key, is_seen and later.action.key, facts, sight)
            later.seen[seat], earlier = (key, sight), later
        return self.seen[seat][0]


@dataclass(slots=True)
class Decision:
    """An information set. Its options are the sequences from `first` on, and follow `parent`."""

    example: History
    options: list[str]
    parent: int
    first: int
    level: int


class InformationTree:
    """Grown a step at a time, by whoever says where it ends and what each end is worth."""

    def __init__(self, ruleset: Ruleset) -> None:
        self.observers = [Observer(ruleset, player) for player in ruleset.equipment.sides.players]
        self.decisions: list[dict[bytes, Decision]] = [{} for _ in self.observers]
        # By seat and sequence, how many choices it is made of.
        self.lengths = [[0] for _ in self.observers]
        # By the sequences that lead there, the sum of chance times worth.
        self.ends: dict[tuple[int, ...], list[float]] = {}
        self.size = 0

    def root(self, pos: Position, chance: float) -> History:
        self.size += 1
        return History(pos, chance, (0,) * len(self.observers))

    def grow(
        self, history: History, pick: Callable[[int, list[str]], list[str]] | None = None
    ) -> list[History]:
        """The histories one step on. There are none once the position has an outcome.

        pick: gives the options to keep, for a seat's new decision.
        """
        pos, seat = history.pos, turns.acting_seat(history.pos)
        actions = legality.legal_actions(pos)
        if not actions:
            pos.set_outcome(legality.final_outcome(pos))
            return []
        if seat < 0 or len(actions) == 1:
            step = legality.current_step(pos)
            weights = legality.menu(pos, step).weights if seat < 0 and step else [1]
            total = sum(weights)
            return [
                self._after(history, action, weight / total, history.sequences)
                for action, weight in zip(actions, weights, strict=True)
            ]
        by_key, key = {a.key: a for a in actions}, history.key(self.observers[seat])
        decision, sequences = self.decisions[seat].get(key), list(history.sequences)
        if decision is None:
            options = list(by_key) if pick is None else pick(seat, list(by_key))
            lengths, parent = self.lengths[seat], sequences[seat]
            decision = Decision(history, options, parent, len(lengths), lengths[parent])
            self.decisions[seat][key] = decision
            lengths += [decision.level + 1] * len(options)
        grown = []
        for sequences[seat], option in enumerate(decision.options, decision.first):
            grown.append(self._after(history, by_key[option], 1.0, tuple(sequences)))
        return grown

    def _after(
        self, history: History, action: Action, share: float, sequences: tuple[int, ...]
    ) -> History:
        events: list[Event] = []
        pos, chance = turns.after(history.pos, action, events), history.chance * share
        self.size += 1
        return History(pos, chance, sequences, history, action, events, history.depth + 1)

    def end(self, history: History, worth: Iterable[float]) -> None:
        """`worth` starts with each seat's payoff. Any more figures are only averaged."""
        weighed = [history.chance * figure for figure in worth]
        for index, figure in enumerate(self.ends.get(history.sequences, ())):
            weighed[index] += figure
        self.ends[history.sequences] = weighed
