"""The bot that plays by a model."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from designlab.bots.learn.lookahead import Lookahead, Node
from designlab.bots.learn.model import Model, judge_of
from designlab.bots.searchers import MOST_POSITIONS, _check, _in_each, _Searcher
from designlab.core.engine import sealed
from designlab.core.engine.randomness import DRAW_RANGE
from designlab.core.slices import Slices

if TYPE_CHECKING:
    from designlab.bots.view import BotView
    from designlab.core.engine.actions import Action
    from designlab.core.engine.position import Position
    from designlab.core.engine.randomness import Stream

_SAMPLES = 12
# With no dice it would play one game over and over.
_NOISE = 0.03
# Where a turn can go round in circles, one action in so many is random.
_WAY_OUT = 40


@dataclass(frozen=True)
class Learnt(_Searcher):
    """positions: how many it may try for a decision. It always looks one move ahead.

    With secrets it looks no further, in each of some `worlds`.
    """

    model: Model
    positions: int = 1
    worlds: int = 6

    def __post_init__(self) -> None:
        _check(self, positions=MOST_POSITIONS)

    @property
    def name(self) -> str:
        return "model" if self.positions == 1 else f"model({self.positions})"

    @property
    def budget(self) -> int:
        return self.positions

    def with_budget(self, budget: int) -> Learnt:
        return replace(self, positions=budget)

    def _best(
        self, view: BotView, stream: Stream, actions: list[Action], worlds: list[Position]
    ) -> Slices[Action]:
        judge, ruleset = judge_of(self.model, view.game), view.game.ruleset
        if self.model.circles and not stream.below(_WAY_OUT):
            return actions[0]
        seat, totals = view.game.equipment.seat(view.player), [0.0] * len(actions)
        for world, own in zip(worlds, _in_each(worlds, actions), strict=True):
            look = Lookahead(judge, seat, stream, _SAMPLES)
            sealed.guess_the_rest(world, stream)
            root = Node(look, world, own)
            while root.is_open and look.tried < self.positions and not ruleset.has_secrets():
                root.deepen()
                if root.visits % 8 == 0:
                    yield
            for at, value in enumerate(root.values):
                totals[at] += root.sign * value / len(worlds)
            yield
        if not ruleset.has_dice():
            for at, value in enumerate(map(abs, totals)):
                doubt = max(0.0, 4 * value * (1 - value))
                totals[at] += _NOISE * doubt * stream.draw() / DRAW_RANGE
        return actions[totals.index(max(totals))]
