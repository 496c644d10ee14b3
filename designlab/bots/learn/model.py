"""What was learnt, as plain data, and that data put to work on a game."""

from __future__ import annotations

import struct
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from threading import get_ident
from typing import TYPE_CHECKING, Any

from designlab.bots.estimate import credit
from designlab.bots.learn.features import feature_of
from designlab.bots.learn.network import Network
from designlab.bots.learn.sight import Sight
from designlab.core.errors import DesignLabError
from designlab.core.players.outcome import Outcome, payoffs

if TYPE_CHECKING:
    from designlab.core.engine.position import Position
    from designlab.core.game.game import Game

# With no rival, a late loss is worth up to this, or a game that is seldom won would teach nothing.
_SURVIVAL = 0.25


@dataclass(frozen=True, repr=False)
class Model:
    """It holds no code and no Game, so it can be saved, sent to a worker and tried on a variant.

    equipment: see `equipment_of`. rows: the name and length of each row of what is seen.
    features: each one's name and arguments. mirrors: for each symmetry, every slot's source.
    steps: the names of those that it tells apart. openers: the dice with which turns start.
    is_shared: one value, the first side's, serves all. Otherwise each seat values its own view.
    points: where scores decide, the payoff that is worth 0.5, and how many more are worth 1 more.
    turns: how long a random game lasts. circles: whether a turn can go round in circles.
    """

    game: str
    equipment: tuple[tuple[str, str], ...]
    rows: tuple[tuple[str, int], ...]
    steps: tuple[str, ...]
    openers: tuple[str, ...]
    seats: int
    is_shared: bool
    knows_holdings: bool
    circles: bool
    turns: int
    points: tuple[float, ...]
    features: tuple[Any, ...] = field(default=(), hash=False)
    mirrors: tuple[tuple[int, ...], ...] = field(default=(), hash=False)
    weights: bytes = b""

    def blank_network(self) -> Network:
        features = [feature_of(data) for data in self.features]
        return Network(features, len(self.steps) * self.seats, self.seats, bool(self.points))

    def network(self) -> Network:
        network = self.blank_network()
        network.load(list(struct.unpack(f"<{network.size}f", self.weights)))
        return network

    def firsts(self) -> dict[str, int]:
        firsts, slot = {}, 2
        for name, length in self.rows:
            firsts[name] = slot
            slot += length
        return firsts | {"": slot}


def packed(weights: Iterable[float]) -> bytes:
    given = list(weights)
    return struct.pack(f"<{len(given)}f", *given)


def equipment_of(game: Game) -> tuple[tuple[str, str], ...]:
    """What a variant must keep for a model to make sense of it."""
    sides, dealer = game.equipment.sides, game.ruleset.dealer
    return (
        ("players or teams", " ".join(map(str, sides.of_seat)) + " neutral" * bool(sides.neutral)),
        ("places", " ".join(place.name for place in game.equipment.places)),
        ("kinds of piece", " ".join(kind.name for kind in game.kinds)),
        ("cards", " ".join(card.name for card in dealer.deck.distinct) if dealer else ""),
        ("secrets", f"{game.ruleset.has_secrets()} {len(game.ruleset.conceal) > 0}"),
        ("piles", " ".join(f"{z.name}:{z.ordered}" for z in dealer.zones) if dealer else ""),
    )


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
        self.network = model.network()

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
