# mypyc: compiled
"""A draw from a pile, as a chance step weighted by the pile's counts.

Its dice are keyed by the pile and the draw's number.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final
from zlib import crc32

from mypy_extensions import i64

from designlab.core.cards.zone import Zone
from designlab.core.engine.actions import Action
from designlab.core.engine.position import Position
from designlab.core.engine.randomness import draw
from designlab.core.engine.steps import DrawMenu, Menu, Step, share_of_range
from designlab.core.engine.store import Pending
from designlab.core.errors import DesignLabError
from designlab.core.names import counted

if TYPE_CHECKING:
    from designlab.core.cards.dealer import Dealer

# Dice are keyed by the turn, which never gets this high.
_FIRST_PILE_KEY: Final = 1 << 40


class Draw(Step):
    """The top card of `source` goes to `target`. If they are the same, `peekers` only see it."""

    def __init__(self, dealer: Dealer, source: Zone, target: Zone, peekers: i64) -> None:
        self.dealer = dealer
        self.source = source
        self.target = target
        self.peekers = peekers
        self.pile_key: i64 = _FIRST_PILE_KEY + crc32(source.key.encode(errors="replace"))
        super().__init__("peek" if source is target else "draw", None, True, None)
        self._sealed = False
        self.is_draw = True
        self.key = f"{source.key}>{target.key}"
        self.rule = dealer.rules[source.name]
        self._sealed = True

    def seers(self, pos: Position) -> i64:
        """Who is told which card it is, where this is the next step."""
        source = self.source
        if source is self.target:
            return source.seers | self.peekers
        seers = source.seers | self.target.seers
        if pos.suspended is None and source.listed(pos) > 0:
            seers |= source.knowers_at(pos, 0)
        return seers

    def listed(self, pos: Position) -> Menu:
        counts = drawable(pos, self.source, self.source is self.target)
        if not counts:
            raise too_few(self.source, 1, 0)
        results = self.dealer.results(self.name)
        actions, number = [results[index] for index in counts], pos.cells[self.source.drawn]
        return DrawMenu(actions, list(counts.values()), self.pile_key, number)

    def picked(self, pos: Position, seed: i64) -> Action | None:
        source = self.source
        if source.listed(pos) == 0:
            drawn = draw(seed, self.pile_key, pos.cells[source.drawn])
            so_far: i64 = 0
            for index in range(source.sorts):
                if source.count(pos, index) > 0:
                    so_far += source.count(pos, index)
                    if drawn < share_of_range(so_far, source.size(pos)):
                        return self.dealer.results(self.name)[index]
        return None

    def settle(self, pos: Position, action: Action) -> None:
        self.dealer.drew(pos, self.source, self.target, self.dealer.index(action.value), False)


def drawable(pos: Position, pile: Zone, is_peek: bool) -> dict[int, int]:
    """The copies of each card that may come next. A peek looks under those that lie in order."""
    if pile.listed(pos) > 0 and not is_peek:
        return {pile.index_at(pos, 0): 1}
    if pile.size(pos) == 0 and pile.refill is not None:
        pile = pile.refill
    counts: dict[int, int] = {}
    for index in range(pile.sorts):
        count = pile.count(pos, index)
        if is_peek and count > 0:
            count = pile.loose(pos, index)
        if count > 0:
            counts[index] = count
    return counts


def too_few(pile: Zone, wanted: int, held: int) -> DesignLabError:
    read = f"self.{pile.name}{pile.pile.usage()}"
    left = f"has only {held} left" if held > 0 else "is empty"
    if pile.refill is not None:
        left += f", even with {pile.refill.title()} shuffled in"
    return DesignLabError(
        f"{'A card' if wanted == 1 else counted(wanted, 'card')} cannot be drawn from "
        f"{pile.title()}, which {left}. Look at {read} first, give pos.deal or_fewer=True, "
        "or give the pile a refill= to shuffle back in."
    )


def waiting_draws(pos: Position) -> list[Step]:
    """The deals that come next, in order."""
    steps: list[Step] = []
    pending = pos.pending
    while pending is not None and pending.step.is_draw:
        steps.append(pending.step)
        pending = pending.below
    return steps


def push_deals(pos: Position, deals: list[Step]) -> None:
    """Cards are dealt in the order in which they were asked for, and before any other step."""
    earlier, top = waiting_draws(pos), pos.pending
    while top is not None and top.step.is_draw:
        top = top.below
    for step in reversed(earlier + deals):
        top = Pending(step, pos.mover(), top)
    pos.set_pending(top)
