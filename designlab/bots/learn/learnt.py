"""The bot that plays by a model."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from designlab.bots.bot import Bot
from designlab.bots.learn.judge import Judge, judge_of
from designlab.bots.learn.lookahead import BestFirst, Lookahead, exact_worth, is_optional_roll
from designlab.bots.learn.model import Model
from designlab.bots.search import bluffing
from designlab.bots.searchers import MOST_POSITIONS, check_counts, in_each_world
from designlab.core.engine.randomness import DRAW_RANGE
from designlab.core.slices import Slices

if TYPE_CHECKING:
    from designlab.bots.view import BotView
    from designlab.core.engine.actions import Action
    from designlab.core.engine.position import Position
    from designlab.core.engine.randomness import Stream

# Results of a roll that are tried: all of 2d6, unless there are many actions to try them for.
_SAMPLES, _MANY_ACTIONS = 12, 8
_NOISE = 0.03
# Where a turn can go round in circles, one action in so many is random.
_WAY_OUT = 40


@dataclass(frozen=True)
class Learnt(Bot):
    """positions: how many it may try for a decision. It always looks one move ahead.

    With secrets it looks no further, in each of some `worlds`.
    """

    model: Model
    positions: int = 1
    worlds: int = 6

    def __post_init__(self) -> None:
        check_counts(self, positions=MOST_POSITIONS)

    @property
    def name(self) -> str:
        return f"model({self.positions})"

    @property
    def budget(self) -> int:
        return self.positions

    def with_budget(self, budget: int) -> Learnt:
        return replace(self, positions=budget)

    def think(self, view: BotView, stream: Stream) -> Slices[Action]:
        judge, ruleset = judge_of(self.model, view.game), view.game.ruleset
        actions = sorted(view.actions(), key=lambda _: stream.draw())
        # In a secret set-up, a predictable choice is a bad one.
        is_random = ruleset.has_secrets() and view.setting_up and not view._is_sealed
        if len(actions) == 1 or is_random or (self.model.circles and not stream.below(_WAY_OUT)):
            return actions[0]
        yield from view.recalling()
        worlds = []
        for _ in range(self.worlds if ruleset.has_secrets() else 1):
            yield
            worlds.append(view.world(stream))
        if view._is_sealed:
            return (yield from bluffing.mixed_action(view, stream, 1, worlds, judge.values))
        seat, totals = view.game.equipment.seat(view.player), [0.0] * len(actions)
        for world, own in zip(worlds, in_each_world(worlds, actions), strict=True):
            merits = yield from self._merits(judge, seat, world, own, stream)
            totals = [total + merit for total, merit in zip(totals, merits, strict=True)]
        return actions[totals.index(max(totals))]

    def _merits(
        self, judge: Judge, seat: int, world: Position, actions: list[Action], stream: Stream
    ) -> Slices[list[float]]:
        if is_optional_roll(world, actions):
            return [judge.sign(seat) * exact_worth(judge, seat, world, a) for a in actions]
        look = Lookahead(judge, seat, stream, _SAMPLES // (1 + (len(actions) > _MANY_ACTIONS)))
        root = BestFirst(look, world, actions)
        yield
        while root.is_open and look.tried < self.positions and not world.ruleset.has_secrets():
            root.deepen()
            if root.visits % 8 == 0:
                yield
        merits = [root.sign * value for value in root.values]
        if root.is_open and not world.ruleset.has_dice():
            for at, value in enumerate(root.values):
                # With no dice it would play one game over and over.
                noise = _NOISE * max(0.0, 4 * value * (1 - value)) * int(stream.draw()) / DRAW_RANGE
                merits[at] += noise - root.doubt(at)
        return merits
