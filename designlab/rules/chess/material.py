# mypyc: compiled
"""The draw when neither side has the pieces to mate.

This runs for every move that a search tries, so it uses the low-level API.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, cast

from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr

from designlab.board.squares import Square
from designlab.core.engine.bits import first_place, without_first
from designlab.core.engine.equipment import need_duel
from designlab.core.engine.position import Position
from designlab.core.engine.rule import Rule
from designlab.core.players.outcome import Outcome

if TYPE_CHECKING:
    from designlab.core.game.game import Game

_MINOR: Final = ("knight", "bishop")


@mypyc_attr(allow_interpreted_subclasses=True)
class InsufficientMaterial(Rule):
    """The game is a draw as soon as nobody could mate.

    That is so when the kings are alone, or have one knight between them, or only bishops that
    all stand on squares of one colour.
    """

    mating_codes: vec[i64]
    bishop_sort: i64
    knight_sort: i64

    def prepare(self, game: Game) -> object:
        need_duel(game, "InsufficientMaterial")
        self.mating_codes = vec[i64]()
        for sort, kind in reversed(list(enumerate(game.kinds))):
            if not kind.royal and kind.name not in _MINOR:
                for seat in range(game.equipment.owner_count):
                    self.mating_codes = append(self.mating_codes, game.equipment.code(seat, sort))
        self.bishop_sort = _minor_sort(game, "bishop")
        self.knight_sort = _minor_sort(game, "knight")
        return None

    def outcome(self, pos: Position) -> object:
        for code in self.mating_codes:
            if pos.count(code) > 0:
                return None
        knights, bishops = _count(pos, self.knight_sort), _count(pos, self.bishop_sort)
        if knights + bishops > 1 and (knights > 0 or self._bishops_on_both_colours(pos)):
            return None
        return Outcome(None, "insufficient material")

    def _bishops_on_both_colours(self, pos: Position) -> bool:
        colours: i64 = 0
        for seat in range(pos.equipment.owner_count):
            code = pos.equipment.code(seat, self.bishop_sort)
            for word in range(pos.words):
                own = pos.held(seat, word)
                while own != 0:
                    index = first_place(word, own)
                    if pos.code_at(index) == code:
                        square = cast(Square, pos.equipment.places[index])
                        colours |= 1 << ((square.column + square.row) & 1)
                    own = without_first(own)
        return colours == 3


def _minor_sort(game: Game, name: str) -> i64:
    """The kind's index, or -1 if the game lacks it or makes it the king."""
    sort = game.equipment.sort_if_any(name)
    return -1 if sort < 0 or game.kinds[sort].royal else sort


def _count(pos: Position, sort: i64) -> i64:
    total: i64 = 0
    if sort >= 0:
        for seat in range(pos.equipment.owner_count):
            total += pos.count(pos.equipment.code(seat, sort))
    return total
