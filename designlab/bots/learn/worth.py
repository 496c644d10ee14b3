"""What a model takes things to be worth: how its value changes with one more or one fewer."""

from __future__ import annotations

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from statistics import fmean
from typing import TYPE_CHECKING

from designlab.core.slices import Slices

if TYPE_CHECKING:
    from designlab.bots.learn.judge import Judge
    from designlab.core.engine.position import Position

_FEWEST_ON_A_PLACE = 3


@dataclass
class Gains:
    """gains: the mean in each position, after its number. places: each one of `player`'s."""

    player: str
    gains: list[tuple[int, float]] = field(default_factory=list)
    places: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))

    def by_place(self) -> tuple[tuple[str, float], ...]:
        known = self.places.items()
        return tuple((at, fmean(own)) for at, own in known if len(own) >= _FEWEST_ON_A_PLACE)


def measuring(judge: Judge, positions: list[tuple[Position, int]]) -> Slices[dict[str, Gains]]:
    """For each thing that was had by the seat that left one of these positions."""
    found: dict[str, Gains] = {}
    unit, sides = judge.model.points[1] if judge.model.points else 1.0, int(judge.sides.count)
    if judge.model.points and sides > 1:
        # A model values the lead over the average side, and its own points raise that average.
        unit *= sides / (sides - 1)
    for number, (pos, seat) in sorted(enumerate(positions), key=lambda each: each[1][1]):
        player, before, mark = judge.game.players[seat], judge.value(pos, seat), pos.mark()
        here: dict[str, list[float]] = defaultdict(list)
        for reader in judge.sights[seat].readers:
            for name, place, sign, edit in list(reader.assets(pos, seat)):
                with suppress(Exception):  # an `evaluate` hook may not expect such a position
                    edit()
                    gain = sign * judge.sign(seat) * unit * (judge.value(pos, seat) - before)
                    here[name].append(gain)
                    own = found.setdefault(name, Gains(player))
                    if place >= 0 and own.player == player:
                        own.places[pos.equipment.places[place].name].append(gain)
                pos.undo(mark)
        for name, gains in here.items():
            found[name].gains.append((number, fmean(gains)))
        yield
    return found
