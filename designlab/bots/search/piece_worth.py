# mypyc: compiled
"""What a piece is worth on each square, worked out once from its value and how it moves."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Final, cast

from librt.vecs import append, vec
from mypy_extensions import i64

from designlab.board.attacks import Attacks, attacks
from designlab.board.rays import CAPTURE, rays_of
from designlab.board.squares import Square

if TYPE_CHECKING:
    from designlab.core.engine.equipment import Equipment

# Worth is kept in whole thousandths of a point, so that sums agree on every machine.
POINT: Final = 1000


class PieceWorth:
    """Tables by a piece's code. The bonuses are shares of `unit`, the cheapest kind's value."""

    def __init__(self, equipment: Equipment) -> None:
        self.equipment = equipment
        values = [kind.value for kind in equipment.kinds if kind.value > 0 and not kind.royal]
        self.unit: i64 = POINT * (min(values) if values else 1)
        # A lead that usually wins, or 0 in a game whose pieces count for nothing.
        self.decisive: i64 = 0
        if values:
            self.decisive = max(3 * min(values) * POINT, sum(values) * POINT // len(values))
        self.on_square: vec[i64] = vec[i64]([0] * equipment.size)
        self.seats: vec[i64] = vec[i64]([0])
        # 1 for a piece that can go after the enemy's royal piece, else 0.
        self.hunts: vec[i64] = vec[i64]([0])
        self.royal_codes: vec[i64] = vec[i64]()
        self.royals_capture = False
        # For each pair of squares: the steps between them, and what a hunter gains by being there.
        self.distances: vec[i64] = vec[i64]()
        self.closeness: vec[i64] = vec[i64]()
        self.off_centre: vec[i64] = vec[i64]()
        self.mean_distance: i64 = 0
        self.attacks: Attacks | None = None
        on_grid = equipment.size > 0 and isinstance(equipment.places[0], Square)
        for code in range(1, equipment.codes):
            self._add_code(code, on_grid)
        if on_grid and len(self.royal_codes) > 0:
            self.attacks = attacks(equipment)
            self._measure([cast(Square, place) for place in equipment.places])

    def _add_code(self, code: i64, on_grid: bool) -> None:
        equipment = self.equipment
        seat = (code - 1) // equipment.sorts
        kind = equipment.kinds[(code - 1) % equipment.sorts]
        bonuses = [0] * equipment.size
        hunts: i64 = 0
        if on_grid and kind.moves:
            rays = [rays_of(equipment, equipment.piece(code, i)) for i in range(equipment.size)]
            every = [ray for some in rays for ray in some]
            captures = any(ray.mode & CAPTURE for ray in every)
            forward = -1 if seat % 2 == 1 else 1
            if kind.royal:
                self.royal_codes = append(self.royal_codes, code)
                self.royals_capture = self.royals_capture or captures
            elif all(ray.direction[1] * forward > 0 for ray in every):
                bonuses = self._progress(forward, len(kind.promotes_to) > 0)
            else:
                reach = [sum([len(ray.squares) for ray in some]) for some in rays]
                most, weight = max(reach), min(kind.value * POINT, 3 * int(self.unit)) // 10
                bonuses = [weight * (squares - most) // max(1, most) for squares in reach]
                hunts = 1 if captures else 0
        elif on_grid and kind.royal:
            self.royal_codes = append(self.royal_codes, code)
        for bonus in bonuses:
            self.on_square = append(self.on_square, kind.value * POINT + bonus)
        self.seats = append(self.seats, seat)
        self.hunts = append(self.hunts, hunts)

    def _progress(self, forward: int, promotes: bool) -> list[int]:
        """A piece that can only go forwards is after something at the far end."""
        squares = [cast(Square, place) for place in self.equipment.places]
        top = max(1, int(squares[-1].row))
        shares = [(s.row if forward > 0 else top - s.row) / top for s in squares]
        late = 1.5 if promotes else 0.6
        return [int(int(self.unit) * (0.3 * x + late * x * x * x * x)) for x in shares]

    def _measure(self, squares: list[Square]) -> None:
        last = squares[-1]
        self.mean_distance = (last.column + last.row) // 2
        # Steeper when near, or a hunter between two suspects would have no reason to pick one.
        gains = [
            int(0.3 * int(self.unit) * math.log((int(self.mean_distance) + 1) / (steps + 1)))
            for steps in range(2 * int(self.mean_distance) + 2)
        ]
        for square in squares:
            across, along = int(2 * square.column - last.column), int(2 * square.row - last.row)
            self.off_centre = append(self.off_centre, (abs(across) + abs(along)) // 2)
            for other in squares:
                self.distances = append(self.distances, square.distance(other))
                self.closeness = append(self.closeness, gains[square.distance(other)])


def piece_worth(equipment: Equipment) -> PieceWorth:
    """The equipment's one set of tables."""
    return equipment.derived(PieceWorth)
