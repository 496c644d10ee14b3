# mypyc: compiled
"""Players put new pieces on empty squares.

Generating actions is the hottest part of play, so this file uses the low-level API.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from mypy_extensions import i64, mypyc_attr

from designlab.core import arguments
from designlab.core.engine.actions import Action, Put
from designlab.core.engine.equipment import kind_of
from designlab.core.engine.position import Position
from designlab.core.engine.rule import Rule
from designlab.core.errors import DesignLabError
from designlab.core.names import with_article
from designlab.core.queries.board_queries import empty_indexes
from designlab.core.shortcuts.promises import Promise

if TYPE_CHECKING:
    from designlab.core.game.game import Game


@mypyc_attr(allow_interpreted_subclasses=True)
class Placement(Rule):
    """A player puts a new piece on an empty square. The action is the square's name.

    kind: what they place. By default, the game's first kind of piece.
    """

    _promises: ClassVar = Promise.OFFERS_EMPTY_PLACES

    placed: str
    noun: str
    placements: list[Action]

    def __init__(self, kind: object = None) -> None:
        self.kind = None if kind is None else arguments.kind_name("kind", kind)

    def prepare(self, game: Game) -> object:
        if not game.kinds:
            raise DesignLabError("Placement needs a kind of piece: add kinds=[dl.Kind('stone')].")
        self.placed = (game.kinds[0] if self.kind is None else kind_of(game, self.kind)).name
        self.noun = game.board.noun
        self.placements = [
            Action("place", place, effects=[Put(place, self.placed)], notation=place.name).sealed()
            for place in game.equipment.places
        ]
        return None

    def offer(self, pos: Position, actions: list[Action]) -> object:
        for index in empty_indexes(pos):
            actions.append(self.placements[index])
        return None

    def _numbered_offer(self, pos: Position, number: i64) -> Action | None:
        return self.placements[number]

    def withheld(self, pos: Position) -> object:
        return [
            (action, f"that {self.noun} is {'blocked' if pos.blocked_at(index) else 'taken'}")
            for index, action in enumerate(self.placements)
            if pos.code_at(index) != 0 or pos.blocked_at(index)
        ]

    def describe(self) -> object:
        return f"On their turn a player puts {with_article(self.placed)} on an empty {self.noun}."
