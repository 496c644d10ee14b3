"""Looking for secrets that a rule spells out: in a mark, a label or an action's notation.

What a player can deduce from play, such as a piece's kind from how it moved, is no leak.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import Any

from designlab.core.engine.actions import Action
from designlab.core.engine.events import Event
from designlab.core.errors import DesignLabError
from designlab.core.game.rule_identity import is_built_in
from designlab.core.play.state import State
from designlab.core.secrets.components import components
from designlab.core.secrets.sight import SPECTATOR, concealment, seen_events, sees_action


def leaks(state: State, action: Action, random: Random) -> Iterator[str]:
    """What this state, or playing the action in it, gives away."""
    for viewer in (*state.game.players, SPECTATOR):
        yield from _leaks_to(viewer, state, action, random)


def _leaks_to(viewer: str, state: State, action: Action, random: Random) -> Iterator[str]:
    who = "a spectator" if viewer == SPECTATOR else viewer
    seed = random.getrandbits(32)
    twin = _twin(state, viewer, seed, [])
    told = _Witness(state, action, viewer)
    for words in told.naming_a_hidden_piece():
        yield f"{who} is told {words!r}, which names the kind of a piece that is still hidden."
    # The rules need not make sense of a world that play cannot reach.
    with suppress(DesignLabError):
        seen, other = state.view(viewer).to_dict(), twin.view(viewer).to_dict()
        if seen["pieces"] != other["pieces"]:
            return
        meant = _warnings(state, viewer) | _warnings(twin, viewer)
        both = [m for m in (*seen["marks"], *other["marks"]) if m["label"] not in meant]
        for mark in [m for m in both if (m in seen["marks"]) != (m in other["marks"])][:1]:
            yield (
                f"{who} sees the mark {mark['label']!r}, which depends on a secret. Give the piece "
                "that it is about as the mark's fourth item, or use a PieceVar seen by its owner."
            )
        if told.after.outcome is not None or not _differences(told, twin):
            return
        twin = _twin(state, viewer, seed, _played_face_up(state, action, viewer))
        for words, instead in _differences(told, twin):
            yield (
                f"{who} is told {words!r}, which would be {instead!r} if the secrets were "
                "others. Leave the secret out, or pass seen_by= to pos.note. To show it on "
                "purpose, make it the action's value, put it in a variable that all see, or clear "
                "the secret variable."
            )


def _warnings(state: State, viewer: str) -> set[str]:
    """What built-in rules mark on the viewer's own pieces, as a check. A player must be told."""
    pos = state.position()
    given: list[Any] = [r.marks(pos) for r in pos.ruleset.marks if is_built_in(type(r))]
    marks = [mark for each in given for mark in each or () if len(mark) > 3]
    return {mark[2] for mark in marks if (piece := pos[mark[3]]) and piece.owner == viewer}


def _differences(told: _Witness, twin: State) -> list[tuple[str, str]]:
    """The words that are others in the twin, though the same things are seen to happen."""
    same = _counterpart(twin, told.action)
    if same is None or (other := _Witness(twin, same, told.viewer)).facts != told.facts:
        return []
    return [pair for pair in zip(told.words, other.words, strict=True) if pair[0] != pair[1]]


def _counterpart(twin: State, action: Action) -> Action | None:
    alike = [one for one in twin.actions() if _gesture(one) == _gesture(action)]
    other = alike[0] if alike and not _is_a_guess(action) else None
    return next((one for one in alike if one == action), other)


def _is_a_guess(action: Action) -> bool:
    """Whether it names cards, none of which its player holds. Other secrets may rule it out."""
    pos = action.state.position()
    dealer = pos.ruleset.dealer
    named = [dealer.index(name) for name in dealer.named_in(action.key)] if dealer else []
    own = [zone for zone in dealer.zones if zone.owner == pos.actor] if dealer else []
    return bool(named) and not any(zone.count(pos, index) for zone in own for index in named)


def _played_face_up(state: State, action: Action, viewer: str) -> list[int]:
    """The secret cells that the action uses up, or that are its player's own and name it."""
    pos, after = state.position(), state.play(action)
    actor = str(state.actor) if state.actor in state.game.players else SPECTATOR
    others = [cell for part in components(pos.ruleset, actor) for cell in part.secret_cells(pos)]
    shown = []
    for part in components(pos.ruleset, viewer):
        for cell in [cell for cell in part.secret_cells(pos) if pos.cells[cell]]:
            without = pos.copy()
            part.clear(without, cell)
            twin = State(state.game, without)
            try:
                same = _counterpart(twin, action)
                is_named = same != action and cell not in others
                is_shown = is_named or (same is not None and twin.play(same) == after)
            except DesignLabError:  # it cannot be played without this value
                is_shown = True
            if is_shown:
                shown.append(cell)
    return shown


class _Witness:
    """What a viewer learns from one action: the `facts`, and the `words` that go with them."""

    def __init__(self, state: State, action: Action, viewer: str) -> None:
        self.viewer, self.action = viewer, action
        self.log: list[Event] = []
        after = state.advance(action, self.log)
        self.after = after.position()
        self.sees_action = sees_action(state.position(), action, viewer)
        self.events = seen_events(self.log, self.after, viewer, self.sees_action)
        self.facts: Any = (
            after.view(viewer),
            self.sees_action,
            # A card from a pile is told only by an action that shows it.
            self.sees_action and getattr(action.card, "_zone", None) and action.card,
            [(event.name, event.square, event.piece, event.card) for event in self.events],
        )
        self.words = [str(action) * self.sees_action, *(event.label for event in self.events)]

    def naming_a_hidden_piece(self) -> Iterator[str]:
        if self.after.outcome is not None:
            return
        shown = [event.square for event in self.events if event.piece is not None]
        labels = [event.label for event in self.events]
        about = [(e.label, e.piece) for e in self.log if e.label in labels and e.label]
        if self.sees_action and self.action.piece is not None:
            mover = self.action.piece
            ends = [self.after[square] for square in (self.action.origin, self.action.target)]
            about += [(self.words[0], p) for p in ends if p is not None and p.code == mover.code]
        for words, piece in about:
            if piece is None or self.after[piece] is not piece or piece.square in shown:
                continue
            names_kind = re.search(rf"\b{re.escape(piece.kind)}\b", words, re.IGNORECASE)
            if names_kind and concealment(self.after, piece, self.viewer):
                yield words


def _gesture(action: Action) -> object:
    return action.name, action.origin, action.via, action.target, action.faces


def _twin(state: State, viewer: str, seed: int, kept: list[int]) -> State:
    """The state with other secrets, but for the kept cells."""
    pos, other, random = state.position(), state.position(), Random(seed)
    for part in components(pos.ruleset, viewer):
        part.disguise(pos, other, random, kept)
    return State(state.game, other)
