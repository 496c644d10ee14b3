# mypyc: compiled
"""Winning by leaving the board.

Generating actions is the hottest part of play, so this file uses the low-level API.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar, cast

from mypy_extensions import i64, mypyc_attr

from designlab.board.grid import grid_of
from designlab.board.squares import Square
from designlab.core import arguments
from designlab.core.engine.actions import Action, Effect
from designlab.core.engine.equipment import Piece
from designlab.core.engine.events import ESCAPE
from designlab.core.engine.position import Position
from designlab.core.engine.rule import Rule
from designlab.core.errors import DesignLabError, listed
from designlab.core.names import possessive
from designlab.core.shortcuts.promises import Promise

if TYPE_CHECKING:
    from designlab.core.game.game import Game


@mypyc_attr(allow_interpreted_subclasses=True)
class Escape(Rule):
    """A piece of the given kind on a far corner may leave the board, which wins: `escape a6`."""

    _promises: ClassVar = Promise.NUMBERS_OFFERS | Promise.KEEPS_SIDES_APART

    # For each seat, the action at each of its two corners.
    exits: list[list[Action]]

    def __init__(self, kind: object) -> None:
        self.kind = arguments.kind_name("kind", kind)

    def prepare(self, game: Game) -> object:
        grid, equipment = grid_of(game, "Escape"), game.equipment
        self.exits = []
        for seat in range(len(game.players)):
            code, row = equipment.code(seat, equipment.sort(self.kind)), grid.home_row(seat + 1)
            ends = [grid.square_at(column, row) for column in sorted({0, grid.width - 1})]
            corners = [corner for corner in ends if corner is not None]
            if not corners:
                raise DesignLabError("Escape needs a far corner for each player that is no hole.")
            self.exits.append(
                [
                    Action(
                        "escape", piece=equipment.piece(code, c.index), effects=[_Leave(c)]
                    ).sealed()
                    for c in corners
                ]
            )
        return None

    def offer(self, pos: Position, actions: list[Action]) -> object:
        for action in self.exits[pos.mover()]:
            if pos[action.origin] is action.piece:
                actions.append(action)
        return None

    def _offer_numbers(self, pos: Position) -> i64:
        return len(self.exits[pos.mover()])

    def _numbered_offer(self, pos: Position, number: i64) -> Action | None:
        if number >= self._offer_numbers(pos):
            return None
        action = self.exits[pos.mover()][number]
        return action if pos[action.origin] is action.piece else None

    def evaluate(self, pos: Position, player: str) -> object:
        corners = [cast(Square, a.origin) for a in self.exits[pos.equipment.seat(player)]]
        steps = [
            cast(Square, piece.square).distance(corner)
            for piece in pos.pieces(player, self.kind)
            for corner in corners
        ]
        return 2 / (2 + min(steps)) if steps else 0

    def withheld(self, pos: Position) -> object:
        reason = f"only {possessive(pos.player)} {self.kind} can leave from there"
        return [(action, reason) for action in self.exits[pos.mover()]]

    def describe(self) -> object:
        corners = [
            f"{listed([cast(Square, a.origin).name for a in exits], 'or')} for {_owner(exits[0])}"
            for exits in self.exits
        ]
        return (
            f"A player's {self.kind} may leave the board from a far corner: {'; '.join(corners)}. "
            "This takes a turn of its own, and wins the game."
        )

    def _landmarks(self) -> list[tuple[str, str]]:
        return [
            (cast(Square, action.origin).name, f"{possessive(_owner(action))} exit")
            for exits in self.exits
            for action in exits
        ]


def _owner(action: Action) -> str:
    return str(cast(Piece, action.piece).owner)


class _Leave(Effect):
    def apply(self, pos: Position) -> bool:
        # The win comes first, so that it stands even if this was the last piece of its kind.
        pos.end(pos.player, "escape")
        return pos.remove(self.square, ESCAPE)
