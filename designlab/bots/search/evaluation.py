# mypyc: compiled
"""How good a position looks for one player, with no look ahead. It knows no game by name."""

from __future__ import annotations

import math
from typing import Any, Final

from librt.vecs import vec
from mypy_extensions import i64

from designlab.bots.search.piece_worth import POINT, PieceWorth
from designlab.core.engine.bits import first_place, without_first
from designlab.core.engine.outcome import Outcome
from designlab.core.engine.position import Position
from designlab.core.engine.randomness import scramble
from designlab.core.engine.store import BOARD

# Values run from -1 to 1. No lead reaches this, and every win is beyond it.
UNDECIDED: Final = 0.9
# With this many of the cheapest pieces' worth left, a side can still shelter its royal piece.
_SHELTER: Final = 12


class Evaluator:
    """Material, where it stands, the hunt for a royal piece, and the rules' `evaluate` hooks.

    decisive: the lead, in thousandths of a point, that usually wins.
    whim: seeds a slight preference among near-equal positions, so that games differ. 0 for none.
    """

    def __init__(self, worth: PieceWorth, decisive: i64, seat: i64, whim: i64) -> None:
        self.worth = worth
        self.decisive: float = float(decisive)
        self.seat = seat
        self.whim = whim
        self.royals: vec[i64] = vec[i64]([-1] * worth.equipment.seats)

    def value(self, pos: Position) -> float:
        """For a game that goes on: between -UNDECIDED and UNDECIDED."""
        lead = self.lead(pos)
        if self.whim != 0 and self.worth.decisive != 0:
            lead += float((scramble(pos.fingerprint ^ self.whim) & 1023) * self.worth.unit >> 15)
        if pos.times_seen() > 1:
            # Going round in circles leads to a draw, whoever is ahead.
            lead *= 0.5
        return UNDECIDED * lead / math.sqrt(lead * lead + self.decisive * self.decisive)

    def final(self, outcome: Outcome, ply: i64) -> float:
        """For a game that ends so many decisions from now. A quicker win is worth more."""
        if outcome.winner is None:
            return 0.0
        size = 1.0 - 0.09 * float(ply) / float(ply + 6)
        return size if self.worth.equipment.seat(outcome.winner) == self.seat else -size

    def slope(self, value: float) -> float:
        """How much the cheapest piece would change a value near this one."""
        room = max(0.02, 1.0 - value * value / (UNDECIDED * UNDECIDED))
        unit = float(self.worth.unit) / self.decisive if self.worth.decisive != 0 else 0.25
        return UNDECIDED * room * math.sqrt(room) * unit

    def lead(self, pos: Position) -> float:
        """The player's points less the others' mean, in thousandths."""
        seats, hunting = pos.equipment.seats, self.worth.attacks is not None
        if hunting:
            for seat in range(seats):
                self.royals[seat] = self.royal(pos, seat)
        own: i64 = 0
        others: i64 = 0
        for seat in range(seats):
            if seat == self.seat:
                own = self._points(pos, seat)
            else:
                others += self._points(pos, seat)
        if hunting and seats == 2:
            if own > others:
                own += self._cornering(pos, self.seat, own - others, others)
            else:
                others += self._cornering(pos, 1 - self.seat, others - own, own)
        share = 1.0 / float(seats - 1) if seats > 2 else 1.0
        lead = float(own) - float(others) * share
        for rule in pos.ruleset.evaluate:
            for seat in range(seats):
                extra: Any = rule.evaluate(pos, pos.equipment.players[seat])
                lead += float(extra or 0) * POINT * (1.0 if seat == self.seat else -share)
        return lead

    def _points(self, pos: Position, seat: i64) -> i64:
        worth, cells, size = self.worth, pos.cells, pos.size
        on_square, hunts, closeness = worth.on_square, worth.hunts, worth.closeness
        prey = self.royals[pos.seat_after(seat)]
        points: i64 = 0
        for word in range(pos.words):
            members = pos.held(seat, word)
            while members != 0:
                index = first_place(word, members)
                members = without_first(members)
                code = cells[BOARD + index]
                points += on_square[code * size + index]
                if prey >= 0:
                    points += hunts[code] * closeness[prey * size + index]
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
