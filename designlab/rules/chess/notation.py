"""The chess family's notation: FEN for positions, SAN for moves, and UCI on input too."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from designlab.core.engine.actions import Action
from designlab.core.engine.position import Position
from designlab.core.game.layout import Notation
from designlab.core.names import possessive
from designlab.rules.chess.fen import read_fen, write_fen
from designlab.rules.chess.san import bare_san, patterns, san_meanings, write_san


@dataclass(frozen=True)
class ChessNotation(Notation):
    def write_position(self, pos: Position) -> str:
        return write_fen(pos)

    def read_position(self, pos: Position, fields: Sequence[str]) -> None:
        read_fen(pos, fields)

    def write_action(self, pos: Position, action: Action, legal: Sequence[Action]) -> str:
        return write_san(pos, action, legal)

    def meanings(
        self, pos: Position, text: str, actions: Sequence[Action]
    ) -> Iterator[list[Action]]:
        yield [action for action in actions if action.key == text]
        yield from san_meanings(text, actions)
        yield from super().meanings(pos, text, actions)

    def explain(self, pos: Position, text: str) -> str | None:
        if (by_squares := super().explain(pos, text)) is not None:
            return by_squares
        for pattern in (pattern for group in patterns(bare_san(text)) for pattern in group):
            if pattern.target not in pos.equipment.places_by_name:
                return f"there is no square {pattern.target}"
            letter = (pattern.letter or "P").upper()
            for kind in pos.equipment.kinds:
                if kind.letter.upper() == letter:
                    if pattern.to is not None:
                        return f"no {kind.name} can become {pattern.to.upper()} on {pattern.target}"
                    whose = possessive(pos.player)
                    return f"no {kind.name} of {whose} can go to {pattern.target} that way"
        return None
