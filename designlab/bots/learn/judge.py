# mypyc: compiled
"""A model, put to work on a game."""

from __future__ import annotations

from functools import lru_cache
from threading import get_ident
from typing import TYPE_CHECKING, Final

from designlab.bots.estimate import credit
from designlab.bots.learn.model import Model, equipment_of
from designlab.bots.learn.network import Network
from designlab.bots.learn.sight import Sight
from designlab.core.engine.position import Position
from designlab.core.errors import DesignLabError
from designlab.core.players.outcome import Outcome, payoffs

if TYPE_CHECKING:
    from designlab.core.game.game import Game

# With no rival, a late loss is worth up to this, or a game that is seldom won would teach nothing.
_SURVIVAL: Final = 0.25


class Judge:
    """Values a game's positions, from 0 to 1 or about there."""

    def __init__(self, model: Model, game: Game) -> None:
        self.model, self.game, self.sides = model, game, game.equipment.sides
        own = dict(equipment_of(game))
        for what, text in model.equipment:
            if own.get(what, text) != text:
                raise self._refusal(f"has other {what}")
        how = model.steps, model.is_shared, model.knows_holdings, model.firsts()
        self.sights = [Sight(game, seat, *how) for seat in range(1 if how[1] else model.seats)]
        self.sights *= model.seats // len(self.sights)
        lengths = {row.name: len(row.cells) for row in self.sights[0].rows}
        for name, length in model.rows:
            # A variant may drop a rule, and its variables then read as 0.
            if lengths.get(name, length if game.name == model.game else -1) != length:
                raise self._refusal(f"lacks {name}")
        self.network: Network = model.network()

    def _refusal(self, why: str) -> DesignLabError:
        return DesignLabError(
            f"This bot was trained on {self.model.game}, and cannot play this game of "
            f"{self.game.name}, which {why}. Train one for it with dl.train(game)."
        )

    def value(self, pos: Position, seat: int) -> float:
        """For that seat, or if the model is shared, for the first."""
        if pos.outcome is not None:
            return self.final(pos.outcome, pos, seat)
        return self.network.value(self.sights[seat].look(pos))

    def values(self, pos: Position) -> list[float]:
        return [self.value(pos, seat) for seat in range(self.model.seats)]

    def final(self, outcome: Outcome, pos: Position, seat: int) -> float:
        model, seat = self.model, self.sights[seat].seat
        if model.points:
            return 0.5 + (payoffs(outcome, self.sides)[seat] - model.points[0]) / model.points[1]
        worth = credit(outcome, self.sides, seat)
        if worth == 1.0 and outcome.winner is None:
            # At its full worth, a shared win would teach rivals to keep the peace and tie.
            winners = outcome.among(self.sides).winners
            return 1 / max(1, len({self.sides.number(player) for player in winners}))
        if self.sides.count == 1 and not worth:
            return _SURVIVAL * pos.turn / (pos.turn + model.turns)
        return worth

    def sign(self, seat: int) -> float:
        """1 if the seat wants `value` high, and -1 if low."""
        return -1.0 if self.model.is_shared and self.sides.are_enemies(0, seat) else 1.0


def judge_of(model: Model, game: Game) -> Judge:
    return _judge_of(model, game, get_ident())


@lru_cache(maxsize=8)
def _judge_of(model: Model, game: Game, thread: int) -> Judge:
    """A network keeps its sums in itself, so threads cannot share one."""
    return Judge(model, game)
