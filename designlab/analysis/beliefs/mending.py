"""Rough worlds: where one would have looked different, it is changed as little as will do.

Only what the viewer sees is copied from the true position. The world keeps its own secrets.
"""

from __future__ import annotations

from collections.abc import Callable, Collection
from contextlib import suppress
from functools import cached_property, lru_cache
from typing import NamedTuple

from designlab.analysis.beliefs.observations import PLAYED, Observation, counterpart, played, told
from designlab.analysis.beliefs.replays import MOST_UNSEEN_IN_A_ROW, Guide
from designlab.core.engine import legality, sealed, turns
from designlab.core.engine.actions import Action
from designlab.core.engine.equipment import Equipment, Place
from designlab.core.engine.position import Position
from designlab.core.engine.randomness import Stream
from designlab.core.engine.store import ACTED, BOARD, DECLARED, MOVER, TURN
from designlab.core.engine.variables import PieceVar, Variable
from designlab.core.secrets.components import Values
from designlab.core.secrets.sight import concealment, seen_events, sees_action

# Picks one of the legal actions for a step that is not seen, or None to leave it to chance.
Picker = Callable[[Position, list[Action]], Action | None]
_MOST_NUDGES = 120


class _Lifted(NamedTuple):
    """A piece that is off the board for a moment, with the values that go with it."""

    code: int
    square: int
    values: list[int]


class Sighting:
    """One observation, as something to make a world agree with."""

    def __init__(self, seen: Observation, before: list[object]) -> None:
        self.seen, self.before, self.viewer = seen, before, seen.observer.viewer

    @cached_property
    def pieces(self) -> dict[int, tuple[int, int]]:
        """By square, each piece in sight: its seat, and its code or 0 if it lies face down."""
        pos = self.seen.after.copy()
        hidden = {piece: concealment(pos, piece, self.viewer) for piece in pos.pieces()}
        return {
            piece.square.index: (piece.seat, 0 if how else piece.code)
            for piece, how in hidden.items()
            if how != "piece"
        }

    @cached_property
    def values(self) -> list[tuple[Variable, int, int]]:
        """Each value in sight, with its variable and its index there."""
        pos, values = self.seen.after.copy(), []
        for part in self.seen.observer.components:
            if isinstance(part, Values) and (part.variable.drawn or part.variable.seen_by != "all"):
                variable, secret = part.variable, set(part.secret_cells(pos))
                every = range(len(variable.keys(pos.equipment)))
                values += [
                    (variable, index, variable.get(pos, index))
                    for index in (self.pieces if isinstance(variable, PieceVar) else every)
                    if variable.offset + index not in secret
                ]
        return values

    def tried(
        self, pos: Position, guide: Guide, picker: Picker | None = None, known: Action | None = None
    ) -> tuple[Position, list[object] | None]:
        """A copy with the step played as well as may be, and what it told. None if it cannot be.

        known: the step's action, if it is the same in every world and need not be looked for.
        """
        after = pos.copy()
        with suppress(Exception):  # The rules need not make sense of a world that was mended.
            if self.seen.how != PLAYED:
                return after, self.seen.told if self.seen.follow(after) else None
            for _ in range(MOST_UNSEEN_IN_A_ROW):
                if self.seen.revealed is not None and sealed.open_choice(after) is not None:
                    self.seen.answer_as_shown(after, self.seen.revealed)
                action = known if self._is_due(after, known) else self._seen_action(after)
                is_seen = action is not None
                action = action or self._unseen_action(after, guide, picker)
                if action is None:
                    break
                header = _header(after)
                said = told(seen_events(played(after, action), after, self.viewer, is_seen))
                is_over = is_seen or said or _header(after) != header
                if is_over or self.seen.observer.look(after) != self.before:
                    return after, said
        return pos.copy(), None

    def _is_due(self, pos: Position, known: Action | None) -> bool:
        is_same_step = legality.current_step(pos) is self.seen.step
        return known is not None and is_same_step and turns.acting_seat(pos) == self.seen.actor

    def _seen_action(self, pos: Position) -> Action | None:
        wanted = self.seen.action
        if wanted is None:
            return None
        if (action := counterpart(pos, wanted)) is not None:
            return action
        # The viewer's own move was made, whatever stands in its way here.
        is_own = self.seen.actor == self.seen.observer.seat and self._is_due(pos, wanted)
        return wanted if is_own and wanted.name == "move" else None

    def _unseen_action(self, pos: Position, guide: Guide, picker: Picker | None) -> Action | None:
        if pos.outcome is not None or not self.seen.may_act_unseen(pos):
            return None
        legal = legality.legal_actions(pos)
        if picker is not None and not legality.awaits_draw(pos) and (action := picker(pos, legal)):
            return action
        if guide.tracks is not None or turns.acting_seat(pos) < 0:
            return guide.pick(pos, self.seen)
        # What comes into sight tells where the action led, and what does not, where it did not.
        places = {place for e in self.seen.events for place in (e.origin, e.square) if place}

        def promise(action: Action) -> tuple[int, bool, int]:
            is_taken = action.target is not None and action.target.index in self.pieces
            return -len(places & {action.origin, action.target}), is_taken, guide.stream.draw()

        unseen = (a for a in sorted(legal, key=promise) if not sees_action(pos, a, self.viewer))
        return next(unseen, None)

    def mend(
        self, pos: Position, before: Position | None, stream: Stream, settled: Collection[int]
    ) -> None:
        """Make a world look as the true one does.

        before: the world before a step that went otherwise in it. Its pieces are taken instead.
        settled: cells to which no hidden piece may be moved.
        """
        truth = self.seen.after
        if pos.size:
            self._mend_pieces(pos, before, stream, settled)
        for variable, index, code in self.values:
            variable.put(pos, index, code)
        is_own = turns.acting_seat(truth) == self.seen.observer.seat
        is_astray = is_own and legality.current_step(pos) is not legality.current_step(truth)
        if is_astray or _header(pos) != _header(truth) or pos.outcome != truth.outcome:
            for cell in (TURN, MOVER, ACTED, DECLARED, pos.ruleset.order):
                pos.write(cell, truth.cells[cell])
            for seat in sealed.answered(pos):
                pos.write(pos.ruleset.sealed + seat, 0)
            pos.set_pending(truth.pending)
            pos.set_suspended(None)
            pos.set_outcome(truth.outcome)

    def _mend_pieces(
        self, pos: Position, before: Position | None, stream: Stream, settled: Collection[int]
    ) -> None:
        seats, source = pos.equipment.seats_by_code, before or pos
        loose = [_lifted(source, piece.square.index) for piece in source.pieces()]

        def claim(index: int, seat: int, code: int) -> _Lifted | None:
            steps = _distances(pos.equipment, index)
            own = [piece for piece in loose if seats[piece.code] == seat]
            best = min(own, key=lambda p: (code not in (0, p.code), steps[p.square]), default=None)
            if best is not None:
                loose.remove(best)
            return best

        for event in self.seen.events if before else ():
            if (piece := event.piece) is not None and event.name == "remove":
                claim(piece.square.index, piece.seat, piece.code)
            elif piece is not None and event.name == "place":
                loose.append(_Lifted(piece.code, piece.square.index, []))
        shown = self.pieces
        staying = {
            p.square: p
            for p in loose
            if shown.get(p.square) in ((seats[p.code], p.code), (seats[p.code], 0))
        }
        loose = [piece for piece in loose if staying.get(piece.square) is not piece]
        for index, (seat, code) in shown.items():
            if index not in staying:
                found = claim(index, seat, code) or _Lifted(pos.equipment.code(seat, 0), index, [])
                staying[index] = found._replace(code=code or found.code)
        for piece in pos.pieces():
            pos.set_code(piece.square.index, 0)
        for index, lifted in staying.items():
            _put(pos, index, lifted)
        for lifted in [piece for piece in loose if not self._hides(pos, piece.square, piece)]:
            steps = _distances(pos.equipment, lifted.square)
            for index in sorted(range(pos.size), key=lambda i: 8 * steps[i] + stream.below(12)):
                if BOARD + index not in settled and self._hides(pos, index, lifted):
                    break

    def _hides(self, pos: Position, index: int, lifted: _Lifted) -> bool:
        """Put a piece on a square if it is out of sight there."""
        if pos.code_at(index) != 0 or pos.blocked_at(index):
            return False
        _put(pos, index, lifted)
        with suppress(Exception):
            if concealment(pos, pos.equipment.piece(lifted.code, index), self.viewer) == "piece":
                return True
        pos.set_code(index, 0)
        return False

    def nudge(self, pos: Position, stream: Stream, settled: Collection[int]) -> None:
        """Move hidden pieces, one at a time, until the viewer's legal actions are the true ones."""
        truth = self.seen.after
        if turns.acting_seat(truth) != self.seen.observer.seat or pos.suspended is not None:
            return
        wanted = set(legality.legal_actions(truth.copy()))

        def differences() -> list[Action]:
            with suppress(Exception):
                return sorted(wanted ^ set(legality.legal_actions(pos.copy())), key=lambda a: a.key)
            return [Action("none")] * (len(wanted) + 1)

        wrong = differences()
        hidden = [p.square.index for p in pos.pieces() if p.square.index not in self.pieces]
        for _ in range(_MOST_NUDGES if hidden else 0):
            if not wrong:
                return
            origin, target = _nudged(pos, wrong[stream.below(len(wrong))], wanted, hidden, stream)
            mark, lifted = pos.mark(), _lifted(pos, origin)
            pos.set_code(origin, 0)
            is_hidden = BOARD + target not in settled and self._hides(pos, target, lifted)
            if is_hidden and len(now := differences()) < len(wrong):
                wrong, hidden[hidden.index(origin)] = now, target
            else:
                pos.undo(mark)


def _nudged(
    pos: Position, wrong: Action, wanted: set[Action], hidden: list[int], stream: Stream
) -> tuple[int, int]:
    """A hidden piece and a square for it, which may set right whether an action is legal."""

    def one_of(indexes: list[int]) -> int:
        return indexes[stream.below(len(indexes))] if indexes else stream.below(pos.size)

    aims = []
    if wrong.target is not None and stream.below(4):
        # What stops a piece, or is there to be taken, is on the action's target or one before it.
        reached = {action.target for action in wanted if action.origin is wrong.origin}
        near = [place for place in _around(pos, wrong.target.index) if place in reached]
        aims = [place.index for place in (wrong.target, *near)]
    in_the_way = [index for index in aims if index in hidden]
    if in_the_way and stream.below(4):
        origin = one_of(in_the_way)
        return origin, one_of([place.index for place in _around(pos, origin)])
    target = one_of([index for index in aims if not pos.code_at(index)])
    steps = _distances(pos.equipment, target)
    return min((one_of(hidden) for _ in range(4)), key=steps.__getitem__), target


def _header(pos: Position) -> tuple[int, int, int]:
    return pos.cells[TURN], pos.mover(), turns.acting_seat(pos)


def _lifted(pos: Position, index: int) -> _Lifted:
    values = [pos.cells[layer + index] for layer in pos.ruleset.piece_layers]
    return _Lifted(pos.code_at(index), index, values)


def _put(pos: Position, index: int, piece: _Lifted) -> None:
    pos.set_code(index, piece.code)
    for layer, value in zip(pos.ruleset.piece_layers, piece.values, strict=False):
        pos.write(layer + index, value)


def _around(pos: Position, index: int) -> list[Place]:
    steps = _distances(pos.equipment, index)
    return [place for place in pos.equipment.places if 0 < steps[place.index] <= 2]


@lru_cache(maxsize=1024)
def _distances(equipment: Equipment, index: int) -> list[int]:
    """The steps from one place to each other."""
    steps, reached = [equipment.size] * equipment.size, [equipment.places[index]]
    steps[index] = 0
    for place in reached:
        for other in place.adjacent():
            if steps[other.index] == equipment.size:
                steps[other.index] = steps[place.index] + 1
                reached.append(other)
    return steps
