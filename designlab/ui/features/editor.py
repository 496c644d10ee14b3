"""The Table's editor. Each playable draft becomes the match at once, so the odds follow it."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, cast

from designlab.core.engine.variables import GameVar, PieceVar, PlayerVar, Variable
from designlab.core.play.match import Match
from designlab.core.secrets.view import DESIGNER, label_of
from designlab.ui.base.widget import Command, Json
from designlab.ui.features.editor_draft import Draft
from designlab.ui.parts import art, stills

if TYPE_CHECKING:
    from collections.abc import Iterator

    from designlab.ui.base.scene import Scene
    from designlab.ui.widgets.table import Table

_MOST_UNDONE = 200


class Editing:
    """One sitting at the editor. All its drafts share one place in the list of runs."""

    def __init__(self, match: Match) -> None:
        self.before = match
        # The node that the drafts are in step with.
        self.node = match.node
        self.drafts = [Draft.of(match.state)]


def _current(table: Table) -> Editing | None:
    """The open editor, begun afresh if a rule change or Python has moved the match on."""
    bench = table._bench
    if bench.editing is not None and bench.editing.node is not table.match.node:
        bench.editing = Editing(table.match)
    return bench.editing


def _show(table: Table, editing: Editing) -> None:
    """Make the latest playable draft the match."""
    edited = (draft.state for draft in reversed(editing.drafts[1:]) if draft.state is not None)
    state, shown = next(edited, None), table.match
    if state is not None and state is shown.state:
        return
    match = editing.before if state is None else Match(state, editing.before.seed)
    editing.node = match.node
    if shown is not editing.before:
        table._runs.pop(shown, None)
    table._switch_to(match)


def _edit(change: Callable[..., Draft]) -> Command:
    def run(table: Table, **arguments: Any) -> None:
        if (editing := _current(table)) is not None:
            editing.drafts.append(change(editing.drafts[-1], **arguments))
            del editing.drafts[1:-_MOST_UNDONE]
            _show(table, editing)

    # An edit names its squares, so it means the same however late it comes.
    return Command(run, anytime=True)


def _open(table: Table) -> None:
    table._bench.editing = _current(table) or Editing(table.match)


def _undo(table: Table) -> None:
    if (editing := _current(table)) is not None and len(editing.drafts) > 1:
        editing.drafts.pop()
        _show(table, editing)


def _close(table: Table, keep: bool) -> None:
    if (editing := _current(table)) is None or (keep and editing.drafts[-1].problem):
        return
    if not keep:
        del editing.drafts[1:]
        _show(table, editing)
    table._bench.editing = None


COMMANDS = {
    "edit": Command(_open, anytime=True),
    "edit place": _edit(Draft.placed),
    "edit move": _edit(Draft.moved),
    "edit remove": _edit(lambda draft, square: draft.emptied(square)),
    "edit clear": _edit(lambda draft: draft.emptied(*draft.game.equipment.places_by_name)),
    "edit start": _edit(lambda draft: Draft.of(draft.game.start())),
    "edit side": _edit(Draft.to_move),
    "edit rolled": _edit(Draft.after_the_roll),
    "edit variable": _edit(Draft.with_variable),
    "edit text": _edit(lambda draft, text: Draft.from_text(draft.game, text)),
    "edit undo": Command(_undo, anytime=True),
    "edit close": Command(_close, anytime=True),
}


def present(scene: Scene) -> Json | None:
    editing = _current(cast("Table", scene.widget))
    if editing is None:
        return None
    draft, game = editing.drafts[-1], scene.game
    view = _view(draft)
    return {
        "position": stills.still(game, view),
        "art": stills.marks_art(view),
        "text": draft.text,
        "problem": draft.problem,
        "outcome": str(draft.state.outcome or "") if draft.state else "",
        "player": draft.pos.player,
        "rolled": draft.rolled if scene.has_dice and game.board.squares else None,
        "can_undo": len(editing.drafts) > 1,
        "palette": [
            {"owner": owner, "kind": kind.name, "art": art.piece_key(game, owner, kind.name)}
            for owner in game.players
            for kind in game.kinds
        ],
        "variables": [_variable(draft, variable) for variable in game.ruleset.variables.values()],
    }


def _view(draft: Draft) -> Json:
    if draft.state is not None:
        return draft.state.view(DESIGNER).to_dict()
    # No rule is asked about a position that cannot be played.
    pieces = [
        {"square": piece.square.name, "owner": piece.owner, "kind": piece.kind}
        for piece in draft.pos.pieces()
    ]
    turn = {"player": draft.pos.player, "actor": draft.pos.player, "outcome": None}
    return turn | {"pieces": pieces, "marks": [], "counters": []}


def _variable(draft: Draft, variable: Variable) -> Json:
    return {
        "name": variable.name,
        "label": label_of(variable),
        "control": {bool: "switch", int: "number"}.get(type(variable.initial), "text"),
        "holder": "piece" if isinstance(variable, PieceVar) else "square",
        "cells": list(_cells(draft, variable)),
    }


def _cells(draft: Draft, variable: Variable) -> Iterator[Json]:
    """A variable that any square may hold is `always` shown only where it is set."""
    pos = draft.pos
    for index, key in enumerate(variable.keys(pos.equipment)):
        if isinstance(variable, PieceVar):
            piece = pos.at(index)
            if piece is None or (variable.only and str(piece.kind) not in variable.only):
                continue
        elif variable.only and key not in variable.only:
            continue
        value = variable.value_at(pos, index)
        few = bool(variable.only) or isinstance(variable, GameVar | PlayerVar)
        yield {
            "key": key,
            "value": "" if value is None else str(value),
            "always": few or value != variable.initial,
        }
