"""The Table's editor. Each playable draft becomes the match at once, so the odds follow it.

No rule reacts to an edit, but a right to castle leaves with its rook or king. A change of rules
counts as an edit, and lowers any hit points that are now more than a new piece has.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import TypedDict

from designlab.core.engine import legality
from designlab.core.engine.position import Position
from designlab.core.engine.store import MOVER, TURN
from designlab.core.engine.tokens import Tokens, stack_at
from designlab.core.engine.variables import GameVar, PieceVar, PlayerVar, Variable
from designlab.core.errors import BadPosition, DesignLabError, quoted
from designlab.core.game.game import Game
from designlab.core.mistakes.blame import blaming_rules
from designlab.core.play import position_text
from designlab.core.play.match import Match
from designlab.core.play.nodes import Node
from designlab.core.play.state import State
from designlab.core.secrets.components import Cards, Tables, components
from designlab.core.secrets.view import DESIGNER, label_of
from designlab.ui.base.art import marks_art, piece_key, stack_key
from designlab.ui.base.feature import Command, Feature, Json, Part
from designlab.ui.base.scene import Scene
from designlab.ui.features.design.rerun import Runs, surplus
from designlab.ui.features.play.board import PositionPart, still

_MOST_UNDONE = 200


class EditorPart(TypedDict):
    position: PositionPart
    art: dict[str, str]
    text: str
    problem: str
    note: str
    outcome: str
    player: str
    rolled: bool | None
    can_undo: bool
    palette: list[Json]
    variables: list[Json]


@dataclass(frozen=True)
class Draft:
    """A position being set up. It may pass through shapes that cannot be played.

    Each change gives a new draft. No rule reacts to one: taking a piece off scores nothing.

    text: what `game.position` is given.
    rolled: whatever opens a turn is done, so the main action comes next.
    note: what the latest change did besides what was asked.
    """

    game: Game
    text: str
    pos: Position
    rolled: bool
    note: str = ""

    @staticmethod
    def of(state: State) -> Draft:
        pos = state.position()
        text = state.text()
        rolled = "next=move" in text.split() and legality.current_step(pos) is None
        return Draft(state.game, text, pos, rolled)

    @staticmethod
    def from_text(game: Game, text: str) -> Draft:
        """Raises if the text cannot be read, but not if the position cannot be played."""
        with blaming_rules():
            pos = position_text.read_draft(game, text)
        draft = Draft(game, " ".join(text.split()), pos, "next=move" in text.split())
        return draft if draft.state is None else Draft.of(draft.state)

    @property
    def state(self) -> State | None:
        """The position, if it can be played."""
        return self._judged[0]

    @property
    def problem(self) -> str:
        """Why the position cannot be played, or "" if it can."""
        return self._judged[1]

    @cached_property
    def _judged(self) -> tuple[State | None, str]:
        try:
            state = self.game.position(self.text)
            _ = state.outcome
        except DesignLabError as error:
            return None, str(error)
        return state, ""

    def placed(self, square: str, owner: str, kind: str) -> Draft:
        equipment, pos = self.game.equipment, self.pos.copy()
        index = equipment.place(square).index
        pos.set_code(index, 0)
        pos.set_code(index, equipment.code(equipment.owner(owner), equipment.sort(kind)))
        return self._with(pos)

    def moved(self, origin: str, target: str) -> Draft:
        """A piece keeps its variables, and replaces whatever stood on the target."""
        pos = self.pos.copy()
        start, end = pos.square(origin).index, pos.square(target).index
        if start == end or pos.at(start) is None:
            return self
        pos.set_code(end, 0)
        pos.relocate(start, end)
        return self._with(pos)

    def emptied(self, *squares: str) -> Draft:
        pos = self.pos.copy()
        for square in squares:
            pos.set_code(pos.square(square).index, 0)
        return self._with(pos)

    def with_token(self, name: str, owner: str, origin: str | None, target: str | None) -> Draft:
        """One token leaves `origin`, if that has any, and one comes to `target`."""
        tokens, pos = self.game.ruleset.variable_named(name), self.pos.copy()
        for place, change in ((origin, -1), (target, 1)):
            if place is not None:
                index = tokens.index_of(pos, (place, owner))
                if tokens.get(pos, index) + change < 0:
                    return self
                tokens.set_value_at(pos, index, tokens.get(pos, index) + change)
        return self._with(pos)

    def with_card(self, card: str, source: str, target: str) -> Draft:
        """A card goes from one pile to another, each given by its zone's key."""
        pos = self.pos.copy()
        zones, index = {zone.key: zone for zone in pos.dealer().zones}, pos.dealer().index(card)
        if not {source, target} <= zones.keys() or not zones[source].count(pos, index):
            raise BadPosition(f"{quoted(card)} is not there to be moved.")
        zones[source].take(pos, index)
        zones[target].add(pos, index)
        return self._with(pos)

    def cleared(self) -> Draft:
        pos = self.pos.copy()
        for tokens in self.game.ruleset.tokens:
            tokens.clear(pos)
        return replace(self, pos=pos).emptied(*self.game.equipment.places_by_name)

    def to_move(self, player: str) -> Draft:
        """The same round, with the turn at this player."""
        pos, seat = self.pos.copy(), self.game.equipment.seat(player)
        pos.write(TURN, max(pos.turn - pos.mover(), 1) + seat)
        pos.write(MOVER, seat)
        return self._with(pos)

    def after_the_roll(self, rolled: bool) -> Draft:
        return replace(self, rolled=rolled)._with(self.pos)

    def with_variable(self, name: str, key: str, text: str) -> Draft:
        """Set a variable from what someone typed. Blank text gives its initial value."""
        variable, pos = self.game.ruleset.variable_named(name), self.pos.copy()
        assert variable.codec is not None
        value = variable.codec.parse(text.strip()) if text.strip() else variable.initial
        if isinstance(variable.initial, int) and not isinstance(value, int):
            raise BadPosition(f"{label_of(variable)} takes a whole number, not {quoted(text)}.")
        is_stack = isinstance(variable, Tokens) and key in variable.keys(pos.equipment)
        index = variable.keys(pos.equipment).index(key) if is_stack else variable.index_of(pos, key)
        variable.set_value_at(pos, index, value)
        draft = self._with(pos)
        if variable.get(draft.pos, index) != variable.get(pos, index):
            where = f" for {key}" if key else ""
            raise BadPosition(
                f"The pieces as they stand do not allow “{label_of(variable)}” to be "
                f"{value}{where}."
            )
        return draft

    def under(self, game: Game) -> Draft:
        """The same position under other rules, less what they do not know."""
        if self.state == self.game.start():
            return Draft.of(game.start())
        try:
            pos = position_text.read_draft(game, self.text, foreign=True)
        except BadPosition as error:
            raise BadPosition(f"This position does not fit those rules. {error}") from None
        draft, excess = replace(self, game=game)._with(pos), surplus(self.pos, game)
        for each in excess:
            draft = draft.with_variable(each.variable, each.square, "")
        return replace(draft, note=" ".join(f"{e.words} It was lowered." for e in excess))

    def _with(self, pos: Position) -> Draft:
        with blaming_rules():
            text = position_text.write_draft(self.game, pos, _in_standard_fields(self.game))
            pos = position_text.read_draft(self.game, text)
        return Draft(self.game, text + " next=move" * self.rolled, pos, self.rolled)


class Editing:
    """One sitting at the editor. All its drafts share one place in the list of runs."""

    def __init__(self, match: Match, live: Node | None = None) -> None:
        self.before, self.live = match, live
        # The node that the drafts are in step with.
        self.node = match.node
        self.drafts = [Draft.of(match.state)]


class Editor(Feature):
    """An edit names its squares, so it means the same however late it comes."""

    editing: Editing | None = None

    def before_drawing(self) -> None:
        editing = self._current()
        self.controller.draft_problem = None if editing is None else editing.drafts[-1].problem

    def takes_rules(self, game: Game) -> bool:
        is_open = self.editing is not None and not self.controller.guarded
        if is_open:
            with self.controller.one_change():
                self._edit(lambda draft: draft.under(game))
        return is_open

    @Part("editor")
    def present(self, scene: Scene) -> EditorPart | None:
        editing = self._current()
        if editing is None:
            return None
        draft, game = editing.drafts[-1], scene.game
        view = _view(draft)
        return {
            "position": still(game, view),
            "art": marks_art(game, view),
            "text": draft.text,
            "problem": draft.problem,
            "note": draft.note,
            "outcome": str(draft.state.outcome or "") if draft.state else "",
            "player": draft.pos.player,
            "rolled": draft.rolled
            if scene.has_dice and (game.board.squares or game.cards)
            else None,
            "can_undo": len(editing.drafts) > 1,
            "palette": [
                {"owner": owner, "kind": kind.name, "art": piece_key(game, owner, kind.name)}
                for owner in game.colours
                for kind in game.kinds
            ]
            + [
                {"owner": side, "kind": t.noun(), "art": stack_key(t.name, side), "tokens": t.name}
                for side in game.equipment.owners
                for t in game.ruleset.tokens
                if t.drawn
            ],
            "variables": [
                _variable(draft, variable) for variable in game.ruleset.variables.values()
            ],
        }

    @Command("edit", anytime=True)
    def open(self) -> None:
        self.editing = Editing(self.match, self.controller.live)

    @Command("edit place", anytime=True)
    def place(self, square: str, owner: str, kind: str) -> None:
        self._edit(lambda draft: draft.placed(square, owner, kind))

    @Command("edit move", anytime=True)
    def move(self, origin: str, target: str) -> None:
        self._edit(lambda draft: draft.moved(origin, target))

    @Command("edit remove", anytime=True)
    def remove(self, square: str) -> None:
        self._edit(lambda draft: draft.emptied(square))

    @Command("edit token", anytime=True)
    def token(self, name: str, owner: str, origin: str | None, target: str | None) -> None:
        self._edit(lambda draft: draft.with_token(name, owner, origin, target))

    @Command("edit card", anytime=True)
    def card(self, card: str, source: str, target: str) -> None:
        self._edit(lambda draft: draft.with_card(card, source, target))

    @Command("edit clear", anytime=True)
    def clear(self) -> None:
        self._edit(Draft.cleared)

    @Command("edit start", anytime=True)
    def start(self) -> None:
        self._edit(lambda draft: Draft.of(draft.game.start()))

    @Command("edit side", anytime=True)
    def side(self, player: str) -> None:
        self._edit(lambda draft: draft.to_move(player))

    @Command("edit rolled", anytime=True)
    def rolled(self, rolled: bool) -> None:
        self._edit(lambda draft: draft.after_the_roll(rolled))

    @Command("edit variable", anytime=True)
    def variable(self, name: str, key: str, text: str) -> None:
        self._edit(lambda draft: draft.with_variable(name, key, text))

    @Command("edit text", anytime=True)
    def text(self, text: str) -> None:
        self._edit(lambda draft: Draft.from_text(draft.game, text))

    @Command("edit undo", anytime=True)
    def undo(self) -> None:
        if (editing := self._current()) is not None and len(editing.drafts) > 1:
            editing.drafts.pop()
            self._show(editing)

    @Command("edit close", anytime=True)
    def close(self, keep: bool) -> None:
        if (editing := self._current()) is None:
            return
        if keep and (problem := editing.drafts[-1].problem):
            raise BadPosition(f"Mend the position, or press Cancel. {problem}")
        if not keep:
            del editing.drafts[1:]
            self._show(editing)
        if self.match is editing.before:
            self.controller.live = editing.live
        self.editing = None

    def _edit(self, change: Callable[[Draft], Draft]) -> None:
        if (editing := self._current()) is not None:
            editing.drafts.append(change(editing.drafts[-1]))
            del editing.drafts[1:-_MOST_UNDONE]
            self._show(editing)

    def _current(self) -> Editing | None:
        """The open editor, begun afresh if Python or another widget has moved the match on."""
        if self.editing is not None and self.editing.node is not self.match.node:
            self.editing = Editing(self.match)
        return self.editing

    def _show(self, editing: Editing) -> None:
        """Make the latest playable draft the match. It always has the latest draft's rules."""
        before, shown, game = editing.before, self.match, editing.drafts[-1].game
        edited = (draft.state for draft in reversed(editing.drafts[1:]) if draft.game is game)
        stand_in = None if game is before.game else game.start()
        state = next((state for state in edited if state is not None), stand_in)
        if (state is None and shown is before) or (state is shown.state and shown is not before):
            return
        match = before if state is None else Match(state, before.seed)
        editing.node = match.node
        runs, sharing = self.controller[Runs], self.controller.sharing()
        # Another widget may have played on a draft, and then it is a run in its own right.
        if shown is not before and not shown.root.children and not shown.root.comment:
            for controller in sharing:
                if Runs in controller.features:
                    controller[Runs].forget(shown)
        runs.switch_to(match, f"edited from turn {before.state.turn} of {runs.title(before)}")


def _view(draft: Draft) -> Json:
    if draft.state is not None:
        return draft.state.view(DESIGNER).to_dict()
    # No rule is asked about a position that cannot be played.
    pieces = [
        {"square": piece.square.name, "owner": piece.owner, "kind": piece.kind}
        for piece in draft.pos.pieces()
    ]
    turn = {"player": draft.pos.player, "actor": draft.pos.player, "outcome": None}
    tables: Tables = defaultdict(list)
    for part in components(draft.pos.ruleset, DESIGNER):
        if isinstance(part, Cards) or isinstance(getattr(part, "variable", None), Tokens):
            part.show(draft.pos, tables)
    return turn | {"pieces": pieces, "marks": [], "counters": []} | tables


def _variable(draft: Draft, variable: Variable) -> Json:
    return {
        "name": variable.name,
        "label": label_of(variable),
        "control": {bool: "switch", int: "number"}.get(type(variable.initial), "text"),
        "holder": "piece" if isinstance(variable, PieceVar) else draft.game.board.noun,
        "cells": list(_cells(draft, variable)),
    }


def _cells(draft: Draft, variable: Variable) -> Iterator[Json]:
    """A variable that any square may hold is `always` shown only where it is set."""
    pos = draft.pos
    if isinstance(variable, Tokens):
        yield from _stack_cells(pos, variable)
        return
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


def _stack_cells(pos: Position, tokens: Tokens) -> Iterator[Json]:
    """Each side's count, shown for the place picked. The board shows the rest."""
    for index, key in enumerate(tokens.keys(pos.equipment)):
        place = stack_at(pos.equipment, index)[1].name
        yield {"key": key, "value": str(tokens.get(pos, index)), "always": False, "place": place}


@lru_cache(maxsize=16)
def _in_standard_fields(game: Game) -> frozenset[str]:
    """The variables that the notation writes itself, as FEN does castling.

    The notation knows when they make sense, so a draft keeps only what it writes and reads back:
    a right to castle leaves with its rook.
    """
    start = game.start().position()
    standard = game.notation.write_position(start)
    held = set()
    for name, variable in game.ruleset.variables.items():
        if isinstance(variable, Tokens):
            continue
        pos = start.copy()
        for index in range(len(variable.keys(game.equipment))):
            value = variable.value_at(pos, index)
            if isinstance(value, int):
                variable.set_value_at(pos, index, not value)
            elif pos.squares:
                variable.set_value_at(pos, index, pos.squares[0])
        if game.notation.write_position(pos) != standard:
            held.add(name)
    return frozenset(held)
