"""What one viewer sees of a position. Secrets leave the engine here and nowhere else."""

from __future__ import annotations

import copy
from collections import defaultdict
from typing import TYPE_CHECKING, Any

from designlab.core.displayed import Displayed
from designlab.core.engine.legality import awaits_draw
from designlab.core.errors import DesignLabError, hint, quoted
from designlab.core.players.outcome import to_data
from designlab.core.read_only import ReadOnly
from designlab.core.secrets.components import Tables, components, label_of, mark_row
from designlab.core.secrets.sight import DESIGNER, SPECTATOR, seen_marks

if TYPE_CHECKING:
    from designlab.core.engine.position import Position
    from designlab.core.game.game import Game
    from designlab.core.play.state import State

__all__ = ["DESIGNER", "SPECTATOR", "View", "checked_viewer", "label_of", "look"]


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
        out: the players who have been eliminated, once there are any.
        draws: True, only while a card is to be drawn.
        tokens: {square, owner, name, count, label}, only in a game that has them.
        piles: {name, label, owner, size, ordered, cards, top}, likewise. `cards` has their names,
            an ordered pile's top one last, or is None where they are hidden. `top` has those that
            were peeked at or put on top, from the top down, with None for each that is unknown.
        """
        return {
            key: [dict(row) for row in value] if _is_flat(key, value) else copy.deepcopy(value)
            for key, value in self._contents.items()
        }

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and self._contents == other._contents

    def __hash__(self) -> int:
        return hash(repr(self._contents))

    def __repr__(self) -> str:
        return f"<View of {self.game.name} for {self.viewer}, turn {self._contents['turn']}>"


def _is_flat(key: str, value: object) -> bool:
    """Whether it is a table whose rows hold no list."""
    is_table = isinstance(value, list) and len(value) > 0 and isinstance(value[0], dict)
    return is_table and key != "piles"


def checked_viewer(game: Game, viewer: str | None) -> str:
    viewers = (*game.players, SPECTATOR, DESIGNER)
    if viewer is not None and viewer not in viewers:
        raise DesignLabError(f"There is no player {quoted(viewer)}. {hint(viewer, viewers)}")
    return SPECTATOR if viewer is None else str(viewer)


def look(state: State, pos: Position, viewer: str) -> View:
    """The view of a state, given a copy of its position."""
    tables: Tables = defaultdict(list, pieces=[], marks=[], counters=[])
    for component in components(pos.ruleset, viewer):
        component.show(pos, tables)
    for square, mark, label in seen_marks(pos, viewer):
        name = pos.square(square).name
        tables["marks"].append(mark_row(name, str(mark), str(label), None, "square"))
    outcome = state.outcome
    contents = {
        "players": list(state.game.players),
        "player": state.player,
        "actor": state.actor,
        "turn": state.turn,
        "outcome": outcome and to_data(outcome),
        "board": state.game.board.shape(),
    }
    if outcome is None and awaits_draw(pos):
        contents["draws"] = True
    if out := pos.out():
        contents["out"] = list(out)
    return View(state.game, viewer, contents | tables)
