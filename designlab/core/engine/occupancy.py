# mypyc: compiled
"""The reading half of a position: whose turn it is, and what stands where."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from librt.vecs import vec
from mypy_extensions import i64

from designlab.core.engine.bits import bit_of, first_place, without_first, word_of
from designlab.core.engine.equipment import Equipment
from designlab.core.engine.pieces import Piece
from designlab.core.engine.places import Place
from designlab.core.engine.store import ACTED, BOARD, MOVER, SETTING_UP, TURN, Store

if TYPE_CHECKING:
    from designlab.core.engine.ruleset import Ruleset
    from designlab.core.game.layout import Layout


class Occupancy(Store):
    """Rules use the methods that take names and squares; hot code, those that take indexes."""

    __slots__ = (
        "equipment", "first_holding", "last_put", "pieces_by_code", "size",
        "words",
    )  # fmt: skip

    def __init__(self, ruleset: Ruleset, cells: vec[i64]) -> None:
        super().__init__(ruleset, cells)
        equipment = ruleset.equipment
        self.equipment: Final[Equipment] = equipment
        self.size: Final[i64] = equipment.size
        self.words: Final[i64] = equipment.words
        self.pieces_by_code: Final = equipment.pieces
        self.first_holding: Final[i64] = BOARD + equipment.size + equipment.codes
        self.last_put: Final = ruleset.last_put
        # Tells a solver that positions which differ only in the turn may not play alike.

    @property
    def player(self) -> str:
        """The player whose turn it is."""
        return self.equipment.players[self.cells[MOVER]]

    @property
    def opponent(self) -> str:
        """The player whose turn is next."""
        return self.equipment.players[self.seat_after(self.cells[MOVER])]

    @property
    def players(self) -> list[str]:
        """The players' names, in the order of play."""
        return list(self.equipment.players)

    @property
    def turn(self) -> int:
        """The number of this turn, from 1. Each player's turn counts."""
        self.ruleset.turn_reads += 1
        return self.cells[TURN]

    @property
    def acted(self) -> bool:
        """Whether the turn's main action has begun."""
        return self.cells[ACTED] != 0

    @property
    def setting_up(self) -> bool:
        """Whether steps that a `setup` hook pushed are still to be played, before turn 1."""
        return self.cells[ACTED] == SETTING_UP

    @property
    def board(self) -> Layout:
        """The game's board, such as a Grid."""
        return self.equipment.board

    @property
    def squares(self) -> list[Place]:
        """Every square of the board."""
        return list(self.equipment.places)

    def opponent_of(self, player: str) -> str:
        """The player who plays after this one."""
        return self.equipment.players[self.seat_after(self.equipment.seat(player))]

    def square(self, name: object) -> Place:
        """The square with this name."""
        return self.equipment.place(name)

    def __getitem__(self, square: object) -> Piece | None:
        """The piece on a square, or None. Off the board, which is None, there is none."""
        return None if square is None else self.at(self.equipment.place(square).index)

    def pieces(self, owner: str | None = None, kind: str | None = None) -> list[Piece]:
        """The pieces on the board: all of them, or one player's, or those of one kind."""
        seat: i64 = -1 if owner is None else self.equipment.seat(owner)
        sort: i64 = -1 if kind is None else self.equipment.sort(kind)
        found: list[Piece] = []
        for word in range(self.words):
            standing = self.occupied(word) if seat < 0 else self.held(seat, word)
            while standing != 0:
                index = first_place(word, standing)
                piece = self.equipment.piece(self.code_at(index), index)
                if sort < 0 or piece.sort == sort:
                    found.append(piece)
                standing = without_first(standing)
        return found

    def material(self, player: str) -> int:
        """The total value of a player's pieces."""
        return self.material_of(self.equipment.seat(player))

    def blocked(self, square: object) -> bool:
        """Whether terrain keeps pieces from entering or crossing a square."""
        return self.blocked_at(self.equipment.place(square).index)

    def mover(self) -> i64:
        return self.cells[MOVER]

    def seat_after(self, seat: i64) -> i64:
        if seat + 1 == self.equipment.seats:
            return 0
        return seat + 1

    def at(self, index: i64) -> Piece | None:
        return self.pieces_by_code[self.cells[BOARD + index] * self.size + index]

    def code_at(self, index: i64) -> i64:
        return self.cells[BOARD + index]

    def count(self, code: i64) -> i64:
        """How many pieces with this code are on the board."""
        return self.cells[BOARD + self.size + code]

    def held(self, seat: i64, word: i64) -> i64:
        """One word of the set of squares on which a player has a piece. See `bits.py`."""
        return self.cells[self.first_holding + seat * self.words + word]

    def occupied(self, word: i64) -> i64:
        return self.held(0, word) | self.held_by_others(0, word)

    def held_by_others(self, seat: i64, word: i64) -> i64:
        if self.equipment.seats == 2:
            return self.held(1 - seat, word)
        members: i64 = 0
        for other in range(self.equipment.seats):
            if other != seat:
                members |= self.held(other, word)
        return members

    def find(self, code: i64) -> i64:
        """The index of the first square that holds this code, or -1."""
        guess = self.last_put[code]
        if self.cells[BOARD + guess] == code and self.count(code) == 1:
            return guess
        return self._search(code)

    def _search(self, code: i64) -> i64:
        for word in range(self.words):
            members = self.held(self.equipment.seats_by_code[code], word)
            while members != 0:
                index = first_place(word, members)
                if self.cells[BOARD + index] == code:
                    self.last_put[code] = index
                    return index
                members = without_first(members)
        return -1

    def material_of(self, seat: i64) -> i64:
        total: i64 = 0
        first = self.equipment.code(seat, 0)
        for code in range(first, first + self.equipment.sorts):
            total += self.count(code) * self.equipment.values[code]
        return total

    def blocked_at(self, index: i64) -> bool:
        walls = self.ruleset.walls
        return walls != 0 and self.cells[walls + index] != 0

    def set_code(self, index: i64, code: i64) -> None:
        """Change what stands on a square, with no hooks. Emptying it resets its piece variables."""
        old = self.cells[BOARD + index]
        if old != 0:
            self.add(BOARD + self.size + old, -1)
            self.add(self._holding(old, index), -bit_of(index))
        if code != 0:
            self.add(BOARD + self.size + code, 1)
            self.add(self._holding(code, index), bit_of(index))
            self.last_put[code] = index
        else:
            for layer in self.ruleset.piece_layers:
                self.write(layer + index, 0)
        self.write(BOARD + index, code)

    def relocate(self, origin: i64, target: i64) -> None:
        """Carry a piece and its variables to an empty square, with no hooks."""
        code = self.cells[BOARD + origin]
        self.write(BOARD + origin, 0)
        self.write(BOARD + target, code)
        if word_of(origin) == word_of(target):
            self.add(self._holding(code, origin), bit_of(target) - bit_of(origin))
        else:
            self.add(self._holding(code, origin), -bit_of(origin))
            self.add(self._holding(code, target), bit_of(target))
        self.last_put[code] = target
        for layer in self.ruleset.piece_layers:
            self.write(layer + target, self.cells[layer + origin])
            self.write(layer + origin, 0)

    def _holding(self, code: i64, index: i64) -> i64:
        """The cell that says whether this piece's owner holds a square."""
        return self.first_holding + self.equipment.seats_by_code[code] * self.words + word_of(index)
