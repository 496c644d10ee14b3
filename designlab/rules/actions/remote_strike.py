# mypyc: compiled
"""A piece that destroys another from afar, and itself with it.

Generating actions is the hottest part of play, so this file uses the low-level API.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar, Final, cast

from mypy_extensions import i64, mypyc_attr

from designlab.board.grid import grid_of
from designlab.board.squares import Square
from designlab.core import arguments
from designlab.core.engine.actions import Action, Effect
from designlab.core.engine.bits import first_place, without_first
from designlab.core.engine.equipment import Piece, Place
from designlab.core.engine.position import Position
from designlab.core.engine.rule import Rule
from designlab.core.errors import listed
from designlab.core.game.options import Option
from designlab.core.names import counted
from designlab.core.shortcuts.promises import Promise

if TYPE_CHECKING:
    from designlab.core.game.game import Game

TARGETS: Final = ("enemy", "any")


@mypyc_attr(allow_interpreted_subclasses=True)
class RemoteStrike(Rule):
    """The `striker` kind may spend a turn, and itself, to destroy a piece: `b2*g9`.

    reach: the greatest distance along files and ranks, or None for anywhere.
    targets: "enemy" pieces only, or "any" other piece.

    A royal piece survives, and every royal piece is revealed. It announces "strike", and the cause
    of a removal is "strike". Override `strike` to make it do something else.
    """

    _promises: ClassVar = Promise.NUMBERS_OFFERS | Promise.KEEPS_SIDES_APART

    striker_sort: i64
    royals: str
    spares_own: bool
    # For each seat and square of a striker, its strike on each square. Built when first needed.
    strikes: list[list[Action] | None]

    def __init__(
        self, striker: object = "drone", reach: object = None, *, targets: object = "enemy"
    ) -> None:
        self.striker = arguments.kind_name("striker", striker)
        self.reach: int | None = Option(name="reach", minimum=1).checked(reach)
        self.targets = arguments.one_of("targets", targets, TARGETS)

    def prepare(self, game: Game) -> object:
        squares = grid_of(game, "RemoteStrike").squares
        self.striker_sort = game.equipment.sort(self.striker)
        royals = [kind.name for kind in game.kinds if kind.royal]
        self.royals = listed(royals, "or") if royals else ""
        self.spares_own = self.targets == "enemy"
        self.strikes = [None for _ in range(len(squares) * len(game.players))]
        return None

    def offer(self, pos: Position, actions: list[Action]) -> object:
        code = pos.equipment.code(pos.mover(), self.striker_sort)
        if pos.count(code) == 1:
            self._add_strikes(pos, pos.equipment.piece(code, pos.find(code)), actions)
        elif pos.count(code) > 1:
            for striker in pos.pieces(pos.player, self.striker):
                self._add_strikes(pos, striker, actions)
        return None

    def _offer_numbers(self, pos: Position) -> i64:
        return pos.count(pos.equipment.code(pos.mover(), self.striker_sort)) * pos.size

    def _numbered_offer(self, pos: Position, number: i64) -> Action | None:
        index = number % pos.size
        if pos.code_at(index) == 0 or number >= self._offer_numbers(pos):
            return None
        striker = pos.pieces(pos.player, self.striker)[number // pos.size]
        may_strike = self._may_strike(pos, striker, index)
        return self._strikes_of(pos, striker)[index] if may_strike else None

    def _add_strikes(self, pos: Position, striker: Piece, actions: list[Action]) -> None:
        strikes = self._strikes_of(pos, striker)
        for word in range(pos.words):
            standing = pos.occupied(word)
            while standing != 0:
                index = first_place(word, standing)
                if self._may_strike(pos, striker, index):
                    actions.append(strikes[index])
                standing = without_first(standing)

    def _may_strike(self, pos: Position, striker: Piece, index: i64) -> bool:
        sides = pos.equipment.sides_by_code
        is_own = sides[pos.code_at(index)] == sides[striker.code]
        if is_own and (self.spares_own or index == striker.square.index):
            return False
        return self._reaches(pos, striker, index)

    def _reaches(self, pos: Position, striker: Piece, index: i64) -> bool:
        reach = self.reach
        if reach is None:
            return True
        return (
            cast(Square, striker.square).distance(cast(Square, pos.equipment.places[index]))
            <= reach
        )

    def _strikes_of(self, pos: Position, striker: Piece) -> list[Action]:
        key = striker.seat * pos.size + striker.square.index
        strikes = self.strikes[key]
        if strikes is None:
            strikes = self.strikes[key] = [
                Action(
                    "strike",
                    target,
                    piece=striker,
                    effects=[_Strike(self, striker.square, target)],
                    notation=f"{striker.square.name}*{target.name}",
                ).sealed()
                for target in pos.equipment.places
            ]
        return strikes

    def strike(self, pos: Position, striker: Piece, victim: Piece) -> object:
        """Carry out a strike."""
        if not victim.royal and not pos.remove(victim, "strike"):
            pos.reveal(victim)
        pos.remove(striker, "strike")
        if victim.royal:
            for piece in pos.pieces():
                if piece.royal:
                    pos.reveal(piece)
        return None

    def withheld(self, pos: Position) -> object:
        return [
            (action, self._obstacle(pos, striker, index))
            for striker in pos.pieces(pos.player, self.striker)
            for index, action in enumerate(self._strikes_of(pos, striker))
        ]

    def _obstacle(self, pos: Position, striker: Piece, index: i64) -> str:
        victim = pos.at(index)
        if victim is None:
            return f"there is no piece on {pos.equipment.places[index].name}"
        if victim is striker:
            return f"a {self.striker} cannot strike itself"
        if self.spares_own and not pos.are_enemies(victim, striker):
            return f"a {self.striker} strikes only enemy pieces"
        return f"a {self.striker} strikes at most {counted(self.reach or 0, 'square')} away"

    def describe(self) -> object:
        target = "an enemy piece" if self.spares_own else "any other piece"
        where = "anywhere"
        if self.reach is not None:
            where = f"within {counted(self.reach, 'square')}, counted along files and ranks"
        text = (
            f"Instead of moving, the {self.striker} may strike {target} {where}. This takes the "
            "whole turn. Both pieces are destroyed, and everyone sees their kinds."
        )
        if self.royals:
            text += (
                f" If the target is a {self.royals}, only the {self.striker} is destroyed, and "
                f"each side's {self.royals} is revealed."
            )
        return text


class _Strike(Effect):
    def __init__(self, rule: RemoteStrike, origin: Place, square: Place) -> None:
        self.origin = origin
        self.rule = rule
        super().__init__(square)

    def apply(self, pos: Position) -> bool:
        striker, victim = pos[self.origin], pos[self.square]
        if striker is None or victim is None:
            return False
        pos.note("strike", self.square, "")
        self.rule.strike(pos, striker, victim)
        return True

    def victim(self, pos: Position) -> Piece | None:
        return pos[self.square]
