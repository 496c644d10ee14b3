# mypyc: compiled
"""A piece that lets those near it move twice in a turn.

Generating actions is the hottest part of play, so this file uses the low-level API.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar, Final, cast

from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr

from designlab.board.grid import grid_of
from designlab.board.moves.double_moves import DoubleMoves, double_moves
from designlab.board.squares import Square
from designlab.core import arguments
from designlab.core.engine.actions import Action
from designlab.core.engine.bits import bit_of, first_place, without_first, word_of
from designlab.core.engine.equipment import Piece
from designlab.core.engine.position import Position
from designlab.core.engine.rule import Rule
from designlab.core.names import counted, possessive
from designlab.core.shortcuts.promises import Promise

if TYPE_CHECKING:
    from designlab.core.game.game import Game

DOUBLE_MOVES: Final = ("same_piece", "stop_on_capture", "no_return")
HELPED: Final = ("own", "all")


@mypyc_attr(allow_interpreted_subclasses=True)
class Aura(Rule):
    """A piece that starts its move near the `source` kind may move twice, as one action.

    radius: how near, counted along files and ranks. The source itself always may.
    double_move: "same_piece" allows any two moves. "stop_on_capture" allows none after a capture,
        and "no_return" none back to the square that the piece left.
    helps: "own" for the source's side only, or "all".
    """

    _promises: ClassVar = Promise.NUMBERS_OFFERS | Promise.KEEPS_SIDES_APART

    source_sort: i64
    moves: DoubleMoves
    # For each square, those within the radius, in the board's order. Built when first needed.
    diamonds: list[list[Square] | None]
    # The same as sets, with -1 for a word that is not yet built.
    nearby: vec[i64]
    drawn: dict[Piece, list[object]]
    after_capture: bool
    may_return: bool
    helps_all: bool
    has_captures: bool
    # Whether another player's source can help.
    is_shared: bool

    def __init__(
        self,
        source: object = "commissar",
        radius: object = 2,
        *,
        double_move: object = "same_piece",
        helps: object = "own",
    ) -> None:
        self.source = arguments.kind_name("source", source)
        self.radius = arguments.whole("radius", radius, 0)
        self.double_move = arguments.one_of("double_move", double_move, DOUBLE_MOVES)
        self.helps = arguments.one_of("helps", helps, HELPED)

    def prepare(self, game: Game) -> object:
        squares = grid_of(game, "Aura").squares
        self.source_sort = game.equipment.sort(self.source)
        self.moves = double_moves(game.equipment)
        self.diamonds = [None for _ in squares]
        self.nearby = vec[i64]([-1] * (len(squares) * game.equipment.words))
        self.drawn = {}
        self.after_capture = self.double_move != "stop_on_capture"
        self.may_return = self.double_move != "no_return"
        self.helps_all = self.helps == "all"
        ways: list[Any] = [way for kind in game.kinds for way in kind.moves]
        self.has_captures = any(way.captures for way in ways)
        self.is_shared = self.helps_all or len(game.teams) > 0
        return None

    def offer(self, pos: Position, actions: list[Action]) -> object:
        for word in range(pos.words):
            helped = self._helped(pos, word)
            while helped != 0:
                index = first_place(word, helped)
                self.moves.add_moves(pos, index, self.after_capture, self.may_return, actions)
                helped = without_first(helped)
        return None

    def _offer_numbers(self, pos: Position) -> i64:
        total: i64 = 0
        if self._has_source(pos):
            for word in range(pos.words):
                helped = self._helped(pos, word)
                while helped != 0:
                    total += self.moves.numbers(pos, first_place(word, helped))
                    helped = without_first(helped)
        return total

    def _numbered_offer(self, pos: Position, number: i64) -> Action | None:
        moves, may_return = self.moves, self.may_return
        for word in range(pos.words):
            helped = self._helped(pos, word)
            while helped != 0:
                index = first_place(word, helped)
                if number < moves.numbers(pos, index):
                    return moves.numbered_move(pos, index, number, self.after_capture, may_return)
                number -= moves.numbers(pos, index)
                helped = without_first(helped)
        return None

    def _has_source(self, pos: Position) -> bool:
        return self.is_shared or pos.count(pos.equipment.code(pos.mover(), self.source_sort)) > 0

    def _lends(self, pos: Position, seat: i64) -> bool:
        return self.helps_all or not pos.equipment.sides.are_enemies(seat, pos.mover())

    def _helped(self, pos: Position, word: i64) -> i64:
        """One word of the set of squares whose pieces the player may move twice."""
        own = pos.held(pos.mover(), word)
        code = pos.equipment.code(pos.mover(), self.source_sort)
        if not self.is_shared and pos.count(code) == 1:
            return own & self._near(pos, pos.find(code), word)
        near: i64 = 0
        for seat in range(pos.equipment.owner_count):
            if own != 0 and self._lends(pos, seat):
                for index in self._sources(pos, seat):
                    near |= self._near(pos, index, word)
        return own & near

    def _near(self, pos: Position, index: i64, word: i64) -> i64:
        if self.nearby[index * pos.words + word] < 0:
            members: i64 = 0
            for square in self._diamond(pos, index):
                if word_of(square.index) == word:
                    members |= bit_of(square.index)
            self.nearby[index * pos.words + word] = members
        return self.nearby[index * pos.words + word]

    def covered(self, pos: Position) -> list[Square]:
        """The squares from which the player's pieces may move twice. Do not change the list."""
        code = pos.equipment.code(pos.mover(), self.source_sort)
        if not self.is_shared and pos.count(code) == 1:
            return self._diamond(pos, pos.find(code))
        squares: list[Square] = []
        for seat in range(pos.equipment.owner_count):
            if self._lends(pos, seat):
                for index in self._sources(pos, seat):
                    squares.extend(self._diamond(pos, index))
        # In the board's order, or the order of the actions would tell where a source stands.
        return sorted(set(squares))

    def _sources(self, pos: Position, seat: i64) -> vec[i64]:
        code = pos.equipment.code(seat, self.source_sort)
        found = vec[i64]()
        if pos.count(code) == 1:
            return append(found, pos.find(code))
        if pos.count(code) > 1:
            for index in range(pos.size):
                if pos.code_at(index) == code:
                    found = append(found, index)
        return found

    def _diamond(self, pos: Position, index: i64) -> list[Square]:
        diamond = self.diamonds[index]
        if diamond is None:
            squares = cast("list[Square]", pos.equipment.places)
            diamond = [s for s in squares if s.distance(squares[index]) <= self.radius]
            self.diamonds[index] = diamond
        return diamond

    def withheld(self, pos: Position) -> object:
        covered = self.covered(pos)
        refused: list[tuple[Action, str]] = []
        for piece in pos.pieces(pos.player):
            pairs: list[Action] = []
            self.moves.add_moves(pos, piece.square.index, True, True, pairs)
            for action in pairs:
                if piece.square not in covered:
                    near = f"within {counted(self.radius, 'square')} of a {self.source}"
                    refused.append((action, f"only a piece {near} may move twice"))
                elif not self.after_capture and pos[action.via[0]] is not None:
                    refused.append((action, "a capture ends the move"))
                elif not self.may_return and action.target is action.origin:
                    refused.append((action, "a piece may not step back to where it started"))
        return refused

    def marks(self, pos: Position) -> object:
        marks: list[object] = []
        for seat in range(pos.equipment.owner_count):
            for index in self._sources(pos, seat):
                marks.extend(self._marks_of(pos, pos.equipment.piece(pos.code_at(index), index)))
        return marks

    def _marks_of(self, pos: Position, source: Piece) -> list[object]:
        marks = self.drawn.get(source)
        if marks is None:
            label = f"Near {possessive(source.owner)} {source.kind}"
            diamond = self._diamond(pos, source.square.index)
            marks = self.drawn[source] = [(square, "aura", label, source) for square in diamond]
        return marks

    def describe(self) -> object:
        whose = "any piece, of any side," if self.helps_all else "any piece of its side"
        text = (
            f"The {self.source} may move twice in a turn, and no more. So may {whose} that starts "
            f"its move within {counted(self.radius, 'square')} of it, counted along files and "
            "ranks: a diamond. The second move is optional. "
        )
        if self.has_captures:
            text += "Either may capture. " if self.after_capture else "A capture ends the move. "
        back = "may" if self.may_return else "may not"
        return f"{text}The piece {back} step back to where it started."

    def _links_sides(self, is_double_move: bool) -> bool:
        """Either side's source may have lent the second move."""
        return self.is_shared and is_double_move
