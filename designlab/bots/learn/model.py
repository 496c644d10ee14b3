"""What was learnt, as plain data."""

from __future__ import annotations

import struct
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from designlab.bots.learn.features import feature_of
from designlab.bots.learn.network import Network

if TYPE_CHECKING:
    from designlab.core.game.game import Game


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
