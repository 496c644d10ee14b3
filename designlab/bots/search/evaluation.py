# mypyc: compiled
"""How good a position looks for one side, with no look ahead. It knows no game by name."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, Final, cast

from librt.vecs import append, vec
from mypy_extensions import i64

from designlab.board.moves.attacks import Attacks, attacks
from designlab.board.moves.rays import CAPTURE, rays_of
from designlab.board.squares import Square
from designlab.core.engine.bits import first_place, without_first
from designlab.core.engine.position import Position
from designlab.core.engine.randomness import scramble
from designlab.core.engine.store import BOARD
from designlab.core.engine.tokens import worth_of
from designlab.core.players.outcome import Outcome, has_payoffs, payoffs, verdict
from designlab.core.players.sides import Sides

if TYPE_CHECKING:
    from designlab.core.engine.equipment import Equipment

# Values run from -1 to 1. No lead reaches this, and every win is beyond it.
UNDECIDED: Final = 0.9
# With this many of the cheapest pieces' worth left, a side can still shelter its royal piece.
_SHELTER: Final = 12
# Worth is kept in whole thousandths of a point, so that sums agree on every machine.
POINT: Final = 1000


class Evaluator:
    """Material, where it stands, the hunt for a royal piece, and the rules' `evaluate` hooks.

    decisive: the lead, in thousandths of a point, that usually wins.
    noise_seed: for slight noise that breaks near ties, so that games differ. 0 for none.
    """

    def __init__(self, worth: PieceWorth, decisive: i64, seat: i64, noise_seed: i64) -> None:
        self.worth = worth
        self.decisive: float = float(decisive)
        self.seat = seat
        self.noise_seed = noise_seed
        self.sides = worth.equipment.sides
        # Where points decide, to be out may be no worse than to fold.
        self.is_for_points = False
        self.counts_tokens = False
        self.weights = lead_weights(self.sides, seat)
        self.royals: vec[i64] = vec[i64]([-1] * worth.equipment.owner_count)

    def is_ally(self, seat: i64) -> bool:
        """Whether a seat is its own or a team-mate's."""
        return not self.sides.are_enemies(seat, self.seat)

    def value(self, pos: Position) -> float:
        """For a game that goes on: between -UNDECIDED and UNDECIDED."""
        lead = self.lead(pos)
        if not self.sides.is_duel and not self.is_for_points:
            if is_side_out(pos, self.seat):
                return -UNDECIDED
            lead += self.decisive * eliminations(pos, self.weights)
        if self.noise_seed != 0 and self.worth.decisive != 0:
            noise = scramble(pos.fingerprint ^ self.noise_seed) & 1023
            lead += float(noise * self.worth.unit >> 15)
        if pos.times_seen() > 1:
            # Going round in circles leads to a draw, whoever is ahead.
            lead *= 0.5
        return self._squashed(lead)

    def _squashed(self, lead: float) -> float:
        return UNDECIDED * lead / math.sqrt(lead * lead + self.decisive * self.decisive)

    def final(self, outcome: Outcome, ply: i64) -> float:
        """For a game that ends so many decisions from now. A quicker win is worth more."""
        if has_payoffs(outcome):
            return self._squashed(POINT * final_lead(outcome, self.sides, self.seat))
        size = 1.0 - 0.09 * float(ply) / float(ply + 6)
        return size * float(verdict(outcome, self.sides, self.seat))

    def slope(self, value: float) -> float:
        """How much the cheapest piece would change a value near this one."""
        room = max(0.02, 1.0 - value * value / (UNDECIDED * UNDECIDED))
        unit = float(self.worth.unit) / self.decisive if self.worth.decisive != 0 else 0.25
        return UNDECIDED * room * math.sqrt(room) * unit

    def lead(self, pos: Position) -> float:
        """The side's points less the others' mean, in thousandths."""
        owners, hunting = pos.equipment.owner_count, self.worth.attacks is not None
        if hunting:
            for seat in range(owners):
                self.royals[seat] = self.royal(pos, seat)
        lead = 0.0
        if self.sides.is_duel and owners == 2:
            own, others = self._points(pos, self.seat), self._points(pos, 1 - self.seat)
            if hunting and own > others:
                own += self._cornering(pos, self.seat, own - others, others)
            elif hunting:
                others += self._cornering(pos, 1 - self.seat, others - own, own)
            lead = float(own - others)
        else:
            for seat in range(owners):
                lead += float(self._points(pos, seat)) * self.weights[seat]
        for rule in pos.ruleset.evaluate:
            for seat in range(pos.equipment.seats):
                extra: Any = rule.evaluate(pos, pos.equipment.players[seat])
                lead += float(extra or 0) * POINT * self.weights[seat]
        return lead

    def _prey(self, seat: i64) -> i64:
        """The square of the next enemy's royal piece, or -1."""
        owners: i64 = len(self.royals)
        for step in range(1, owners):
            other = (seat + step) % owners
            if self.royals[other] >= 0 and self.sides.are_enemies(seat, other):
                return self.royals[other]
        return -1

    def _points(self, pos: Position, seat: i64) -> i64:
        worth, cells, size = self.worth, pos.cells, pos.size
        on_square, hunts, tropism = worth.on_square, worth.hunts, worth.tropism
        prey = self._prey(seat)
        points: i64 = POINT * worth_of(pos, seat) if self.counts_tokens else 0
        for word in range(pos.words):
            members = pos.held(seat, word)
            while members != 0:
                index = first_place(word, members)
                members = without_first(members)
                code = cells[BOARD + index]
                points += on_square[code * size + index]
                if prey >= 0:
                    points += hunts[code] * tropism[prey * size + index]
        return points

    def royal(self, pos: Position, seat: i64) -> i64:
        """The square of a seat's royal piece, or -1."""
        for code in self.worth.royal_codes:
            if self.worth.seats[code] == seat and pos.count(code) > 0:
                return pos.find(code)
        return -1

    def in_danger(self, pos: Position) -> bool:
        """Whether the mover's royal piece is attacked."""
        attacks = self.worth.attacks
        if attacks is None:
            return False
        index = self.royal(pos, pos.mover())
        return index >= 0 and attacks.threatened(pos, index, pos.mover())

    def _cornering(self, pos: Position, seat: i64, ahead: i64, defence: i64) -> i64:
        """What the leader gains by driving an ill-defended royal piece into a corner."""
        worth = self.worth
        hunter, prey = self.royals[seat], self.royals[1 - seat]
        exposure = _SHELTER * worth.unit - defence
        if exposure <= 0 or prey < 0 or hunter < 0 or not worth.royals_capture:
            return 0
        nearness = 2 * worth.mean_distance - worth.distances[prey * pos.size + hunter]
        hundredths = 12 * worth.off_centre[prey] + 8 * nearness
        if ahead > 3 * worth.unit:
            ahead = 3 * worth.unit
        return hundredths * ahead * exposure // (300 * _SHELTER * worth.unit)


def lead_weights(sides: Sides, seat: i64) -> vec[float]:
    """What a point of each owner's adds to a seat's lead. All sides share the neutral's threat."""
    rival = -1.0 / float(sides.count - 1) if sides.count > 1 else 0.0
    # Greedy asks at every decision, and a vec is slow to make from a list.
    weights = vec[float]()
    for other in range(len(sides.players)):
        weights = append(weights, rival if sides.are_enemies(seat, other) else 1.0)
    return append(weights, -1.0 / float(sides.count))


def is_side_out(pos: Position, seat: i64) -> bool:
    for other in range(pos.equipment.seats):
        if not pos.is_out(other) and not pos.equipment.sides.are_enemies(seat, other):
            return False
    return True


def eliminations(pos: Position, weights: vec[float]) -> float:
    """Above 0 for rivals who are out, and below for team-mates."""
    total = 0.0
    for seat in range(pos.equipment.seats):
        if pos.is_out(seat):
            total -= weights[seat]
    return total


def final_lead(outcome: Outcome, sides: Sides, seat: i64) -> float:
    """A payoff in points, on the scale of a lead: it leaves the side itself out of the mean."""
    scale = float(sides.count) / float(sides.count - 1) if sides.count > 1 else 1.0
    return scale * payoffs(outcome, sides)[seat]


class PieceWorth:
    """Tables by a piece's code. The bonuses are shares of `unit`, the cheapest kind's value.

    counted: False takes every kind's value to be 0.
    """

    def __init__(self, equipment: Equipment, counted: bool = True) -> None:
        self.equipment = equipment
        self.counted = counted
        values = [k.value for k in equipment.kinds if counted and k.value > 0 and not k.royal]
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
        # For each pair of squares: their distance, and the bonus for being that near a royal.
        self.distances: vec[i64] = vec[i64]()
        self.tropism: vec[i64] = vec[i64]()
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
        value = kind.value if self.counted else 0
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
                most, weight = max(reach), min(value * POINT, 3 * int(self.unit)) // 10
                bonuses = [weight * (squares - most) // max(1, most) for squares in reach]
                hunts = 1 if captures else 0
        elif on_grid and kind.royal:
            self.royal_codes = append(self.royal_codes, code)
        for bonus in bonuses:
            self.on_square = append(self.on_square, value * POINT + bonus)
        self.seats = append(self.seats, seat)
        self.hunts = append(self.hunts, hunts)

    def _progress(self, forward: int, promotes: bool) -> list[int]:
        """A piece that can only go forwards is after something at the far end."""
        squares = [cast(Square, place) for place in self.equipment.places]
        top = max(1, int(squares[0].board_height) - 1)
        shares = [(s.row if forward > 0 else top - s.row) / top for s in squares]
        late = 1.5 if promotes else 0.6
        return [int(int(self.unit) * (0.3 * x + late * x * x * x * x)) for x in shares]

    def _measure(self, squares: list[Square]) -> None:
        last_column, last_row = squares[0].board_width - 1, squares[0].board_height - 1
        self.mean_distance = (last_column + last_row) // 2
        # Steeper when near, or a hunter between two suspects would have no reason to pick one.
        gains = [
            int(0.3 * int(self.unit) * math.log((int(self.mean_distance) + 1) / (steps + 1)))
            for steps in range(2 * int(self.mean_distance) + 2)
        ]
        for square in squares:
            across, along = int(2 * square.column - last_column), int(2 * square.row - last_row)
            self.off_centre = append(self.off_centre, (abs(across) + abs(along)) // 2)
            for other in squares:
                self.distances = append(self.distances, square.distance(other))
                self.tropism = append(self.tropism, gains[square.distance(other)])


def piece_worth(equipment: Equipment, counted: bool) -> PieceWorth:
    """The equipment's one set of tables, with the kinds' values or without."""
    return equipment.derived(PieceWorth) if counted else equipment.derived(_uncounted)


def _uncounted(equipment: Equipment) -> PieceWorth:
    return PieceWorth(equipment, False)
