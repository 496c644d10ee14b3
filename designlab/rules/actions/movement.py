# mypyc: compiled
"""Pieces move and capture as their kinds' data says.

Generating actions is the hottest part of play, so this file uses the low-level API.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar

from mypy_extensions import i64, mypyc_attr

from designlab.board.lattice import Lattice
from designlab.board.moves.move_table import MoveTable, move_table
from designlab.board.moves.rays import CAPTURE, QUIET, Ray, rays_of
from designlab.board.moves.walks import Walks, walks
from designlab.core.engine.actions import Action
from designlab.core.engine.bits import first_place, without_first
from designlab.core.engine.equipment import Piece
from designlab.core.engine.position import Position
from designlab.core.engine.rule import Rule
from designlab.core.errors import DesignLabError, listed
from designlab.core.names import possessive, with_article
from designlab.core.shortcuts.promises import Promise

if TYPE_CHECKING:
    from designlab.core.engine.equipment import Equipment
    from designlab.core.game.game import Game


@mypyc_attr(allow_interpreted_subclasses=True)
class Movement(Rule):
    """On their turn a player moves one piece. It captures an enemy piece by moving onto it."""

    _promises: ClassVar = (
        Promise.NUMBERS_OFFERS | Promise.KEEPS_FATES_APART | Promise.KEEPS_SIDES_APART
    )

    equipment: Equipment
    # Squares and hexes have a table, and other boards have walks.
    table: MoveTable
    walks: Walks | None

    def prepare(self, game: Game) -> object:
        if not game.board.squares:
            raise DesignLabError("Movement needs a board, such as dl.Grid(8, 8).")
        self.equipment = game.equipment
        self.walks = None if isinstance(game.board, Lattice) else walks(game.equipment)
        if self.walks is None:
            self.table = move_table(game.equipment)
        return None

    def offer(self, pos: Position, actions: list[Action]) -> object:
        if self.walks is not None:
            actions.extend(self.walks.moves(pos))
            return None
        table = self.table
        for word in range(pos.words):
            own = pos.held(pos.mover(), word)
            while own != 0:
                table.add_moves(pos, first_place(word, own), actions)
                own = without_first(own)
        return None

    def _offer_numbers(self, pos: Position) -> i64:
        if self.walks is not None:
            return len(self.walks.moves(pos))
        table = self.table
        total: i64 = 0
        for word in range(pos.words):
            own = pos.held(pos.mover(), word)
            while own != 0:
                total += table.numbers(pos, first_place(word, own))
                own = without_first(own)
        return total

    def _numbered_offer(self, pos: Position, number: i64) -> Action | None:
        if self.walks is not None:
            moves = self.walks.moves(pos)
            return moves[number] if number < len(moves) else None
        table = self.table
        for word in range(pos.words):
            own = pos.held(pos.mover(), word)
            while own != 0:
                index = first_place(word, own)
                count = table.numbers(pos, index)
                if number < count:
                    return table.numbered_move(pos, index, number)
                number -= count
                own = without_first(own)
        return None

    def moves(self, pos: Position, piece: Piece) -> list[Action]:
        """A piece's moves, before any rule forbids them."""
        actions: list[Action] = []
        if pos[piece] is not piece:
            return actions
        if self.walks is None:
            self.table.add_moves(pos, piece.square.index, actions)
        else:
            self.walks.add_moves(pos, piece, actions)
        return actions

    def withheld(self, pos: Position) -> object:
        refused: list[tuple[Action, str]] = []
        for piece in pos.pieces(pos.player):
            if self.walks is not None:
                refused.extend(_closed_walks(pos, piece, self.walks))
                continue
            for ray in rays_of(pos.equipment, piece):
                for distance, target in enumerate(ray.squares):
                    reason = _obstacle(pos, piece, ray, distance)
                    if reason is not None:
                        refused.extend([(a, reason) for a in self.table.moves_to(piece, target)])
        return refused

    def describe(self) -> object:
        every: list[Any] = [way for kind in self.equipment.kinds for way in kind.moves]
        has_captures = any(way.captures for way in every)
        noun = self.equipment.board.noun
        opening = "On their turn a player moves one piece" + (
            ". It captures an enemy piece by moving onto it."
            if has_captures
            else f", to an empty {noun}."
        )
        if any(way.distance != 1 for way in every):
            unless = " unless it jumps" if any(way.jumps for way in every) else ""
            opening += f" It cannot pass over other pieces{unless}."
        paragraphs = [opening]
        for kind in self.equipment.kinds:
            ways: Any = kind.moves
            text = (
                "; it ".join([way.describe(has_captures, noun) for way in ways]) or "does not move"
            )
            paragraph = f"The {kind.name} ({kind.letter}) {text}."
            if kind.promotes_to:
                becomes = with_article(listed(kind.promotes_to, "or"))
                paragraph += f" On the far rank it becomes {becomes}."
            paragraphs.append(paragraph)
        return "\n\n".join(paragraphs)

    def _links_sides(self, is_double_move: bool) -> bool:
        """Promotion changes how many there are of a kind."""
        return any(kind.promotes_to for kind in self.equipment.kinds)


def _closed_walks(pos: Position, piece: Piece, walks: Walks) -> list[tuple[Action, str]]:
    open_: list[Action] = []
    walks.add_moves(pos, piece, open_)
    refused = []
    for target in walks.in_reach(piece):
        move, occupant = walks.move(piece, target), pos[target]
        if move not in open_:
            why = "the way is not clear" if occupant is None else f"{occupant} cannot be taken"
            refused.append((move, why))
    return refused


def _obstacle(pos: Position, piece: Piece, ray: Ray, distance: int) -> str | None:
    target = ray.squares[distance]
    for square in ray.squares[: distance + 1]:
        if pos.blocked(square):
            return f"{square.name} is blocked"
        if square is not target and pos[square] is not None:
            return f"the piece on {square.name} is in the way"
    occupant = pos[target]
    if occupant is None:
        return None if ray.mode & QUIET else f"there is nothing to capture on {target.name}"
    if occupant.owner == piece.owner:
        return f"{possessive(piece.owner)} own piece is on {target.name}"
    if not pos.are_enemies(occupant, piece):
        return f"the piece on {target.name} is a team-mate's"
    return None if ray.mode & CAPTURE else f"a {piece.kind} cannot capture that way"
