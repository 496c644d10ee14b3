"""What one viewer sees of a position. Secrets leave the engine here and nowhere else."""

from __future__ import annotations

import copy
from typing import TYPE_CHECKING, Any

from designlab.core.displayed import Displayed
from designlab.core.engine.variables import GameVar, PieceVar, PlayerVar, Variable
from designlab.core.errors import DesignLabError, hint, quoted
from designlab.core.names import as_words
from designlab.core.read_only import ReadOnly
from designlab.core.secrets.sight import DESIGNER, SPECTATOR, concealment, seen_marks, sees_variable

if TYPE_CHECKING:
    from collections.abc import Iterator

    from designlab.core.engine.position import Position
    from designlab.core.game.game import Game
    from designlab.core.play.state import State

__all__ = ["DESIGNER", "SPECTATOR", "View", "checked_viewer", "concealment", "label_of", "look"]


class View(Displayed, ReadOnly):
    """A position as a player, the "spectator" or the all-seeing "designer" knows it."""

    def __init__(self, game: Game, viewer: str, contents: dict[str, Any]) -> None:
        self.game = game
        self.viewer = viewer
        self._contents = contents
        self._seal()

    def to_dict(self) -> dict[str, Any]:
        """The view as plain data, ready for JSON.

        players, player (whose turn it is), actor, turn, outcome, board ({width, height}), and:
        pieces: {square, owner, kind}, with no kind where it is hidden.
        marks: {square, mark, label, value, style}; style is "square", "piece" or "badge".
        counters: {label, player, value}.
        """
        return {
            key: [dict(row) for row in value] if key in _TABLES else copy.copy(value)
            for key, value in self._contents.items()
        }

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and self._contents == other._contents

    def __hash__(self) -> int:
        return hash(repr(self._contents))

    def __repr__(self) -> str:
        return f"<View of {self.game.name} for {self.viewer}, turn {self._contents['turn']}>"


_TABLES = ("pieces", "marks", "counters")


def checked_viewer(game: Game, viewer: str | None) -> str:
    viewers = (*game.players, SPECTATOR, DESIGNER)
    if viewer is not None and viewer not in viewers:
        raise DesignLabError(f"There is no player {quoted(viewer)}. {hint(viewer, viewers)}")
    return SPECTATOR if viewer is None else str(viewer)


def look(state: State, pos: Position, viewer: str) -> View:
    """The view of a state, given a copy of its position."""
    hides = len(pos.ruleset.conceal) > 0
    hidden = {p.square.index: concealment(pos, p, viewer) if hides else "" for p in pos.pieces()}
    outcome = state.outcome
    contents = {
        "players": list(state.game.players),
        "player": state.player,
        "actor": state.actor,
        "turn": state.turn,
        "outcome": outcome and {"winner": _plain(outcome.winner), "reason": outcome.reason},
        "board": state.game.board.shape(),
        "pieces": [
            {
                "square": piece.square.name,
                "owner": str(piece.owner),
                "kind": None if hidden[piece.square.index] else str(piece.kind),
            }
            for piece in pos.pieces()
            if hidden[piece.square.index] != "piece"
        ],
        "marks": [*_variable_marks(pos, viewer, hidden), *_rule_marks(pos, viewer)],
        "counters": list(_counters(pos, viewer)),
    }
    return View(state.game, viewer, contents)


def _plain(value: object) -> object:
    return value if value is None or isinstance(value, int) else str(value)


def label_of(variable: Variable) -> str:
    return variable.label or as_words(variable.name)


def _mark(square: str, mark: str, label: str, value: object, style: str) -> dict[str, Any]:
    number = None if isinstance(value, bool) and value else _plain(value)
    return {"square": square, "mark": mark, "label": label, "value": number, "style": style}


def _variable_marks(pos: Position, viewer: str, hidden: dict[int, str]) -> Iterator[dict[str, Any]]:
    for variable in pos.ruleset.variables.values():
        if isinstance(variable, GameVar | PlayerVar) or not variable.drawn:
            continue
        for place in pos.squares:
            changed = variable.get(pos, place.index) != variable.base
            if isinstance(variable, PieceVar):
                piece = pos.at(place.index)
                if piece is None or hidden[place.index] == "piece":
                    continue
                if variable.only and hidden[place.index]:
                    continue  # A value that only some kinds have would give the kind away.
                always = not variable.mark and str(piece.kind) in variable.only
                shown = (changed or always) and sees_variable(variable, piece.owner, viewer)
                has_picture = variable.mark or isinstance(variable.initial, bool)
                style = "piece" if has_picture else "badge"
            else:
                shown, style = changed and sees_variable(variable, None, viewer), "square"
            if shown:
                value = variable.value_at(pos, place.index)
                mark = variable.mark or variable.name
                yield _mark(place.name, mark, label_of(variable), value, style)


def _rule_marks(pos: Position, viewer: str) -> Iterator[dict[str, Any]]:
    for square, mark, label in seen_marks(pos, viewer):
        yield _mark(pos.square(square).name, str(mark), str(label), None, "square")


def _counters(pos: Position, viewer: str) -> Iterator[dict[str, Any]]:
    for variable in pos.ruleset.variables.values():
        if isinstance(variable, GameVar | PlayerVar):
            for index, player in enumerate(variable.keys(pos.equipment)):
                if sees_variable(variable, player, viewer):
                    value = _plain(variable.value_at(pos, index))
                    yield {"label": label_of(variable), "player": player or None, "value": value}
