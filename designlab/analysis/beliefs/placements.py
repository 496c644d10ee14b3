"""Things that were placed in secret and then shot at: what each shot shows, and where they fit.

A shot is tried with each value in the hidden cells of the places that it names. The values that
give what was seen are a *fact*. Placements are then chosen that agree with all the facts.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import reduce
from itertools import accumulate
from operator import or_

from designlab.analysis.beliefs.mending import Picker, Sighting
from designlab.analysis.beliefs.observations import Observer
from designlab.analysis.beliefs.replays import Guide
from designlab.core.engine import legality, turns
from designlab.core.engine.actions import Action
from designlab.core.engine.position import Position
from designlab.core.engine.randomness import DRAW_RANGE, Stream
from designlab.core.engine.store import BOARD
from designlab.core.engine.tokens import Tokens
from designlab.core.engine.variables import SquareVar
from designlab.core.game.rule_identity import is_built_in
from designlab.core.secrets.components import Values
from designlab.core.secrets.sight import sees_action

# By cell, the values that it may have held.
Facts = dict[int, frozenset[int]]
# The notation of the one or two steps that place something.
_Path = tuple[str, ...]
# How much likelier a placement is for each more fact that it meets, in each round of choosing.
_STRICTNESS = (3, 10, 30, 100, 1000) * 4
_MOST_PATHS = 2_000


def hidden_rows(pos: Position, observer: Observer) -> list[int]:
    """The first cell of each row that has one for every place, and may hide things."""
    rows = [BOARD] if any(not is_built_in(type(rule)) for rule in pos.ruleset.conceal) else []
    for part in observer.components:
        if isinstance(part, Values) and isinstance(part.variable, SquareVar | Tokens):
            first = part.variable.offset
            secret = [] if part.variable.blocks else part.secret_cells(pos)
            rows += [cell for cell in secret if (cell - first) % pos.size == 0]
    return rows


def _write(pos: Position, cell: int, value: int) -> None:
    if cell < BOARD + pos.size:
        pos.set_code(cell - BOARD, value)
    else:
        pos.write(cell, value)


def hidden_cells(pos: Position, row: int, before: Sighting) -> list[int]:
    return [row + index for index in range(pos.size) if row != BOARD or index not in before.pieces]


def facts_of(
    pos: Position,
    step: Sighting,
    before: Sighting,
    values: dict[int, frozenset[int]],
    known: Action | None,
) -> Facts:
    """What a seen action shows. `values` has, by row, those that its hidden cells have held."""
    seen, facts = step.seen, {}
    assert seen.action is not None
    places = {seen.action.target, *(event.square for event in seen.events)}
    indexes = sorted(place.index for place in places if place is not None)
    for row, options in values.items():
        for index in indexes if len(options) > 1 else ():
            if row == BOARD and index in before.pieces:
                continue
            misses = {}
            for value in options:
                other = pos.copy()
                _write(other, row + index, value)
                after, said = step.tried(other, Guide(Stream(0), None), known=known)
                wrong = sum(variable.get(after, i) != code for variable, i, code in step.values)
                misses[value] = said is None, wrong + len(set(said or ()) ^ set(seen.told))
            best = frozenset(value for value in misses if misses[value] == min(misses.values()))
            if best != options:
                facts[row + index] = best
    return facts


def meet(
    pos: Position, cell: int, allowed: frozenset[int], free: list[int], stream: Stream
) -> None:
    """Give a cell an allowed value, in exchange with one of the free cells if any has one."""
    others = [other for other in free if pos.cells[other] in allowed]
    value = min(allowed)
    if others:
        other = others[stream.below(len(others))]
        value = pos.cells[other]
        _write(pos, other, pos.cells[cell])
    _write(pos, cell, value)


@dataclass
class Placements:
    """For each unseen decision of the opening: what each option writes in hidden cells."""

    cells: Collection[int]
    decisions: list[dict[_Path, dict[int, int]]] = field(default_factory=list)
    has_moves: bool = False

    def written(self) -> set[int]:
        return {cell for paths in self.decisions for writes in paths.values() for cell in writes}

    def surveyor(self, viewer: str, stream: Stream) -> Picker:
        """Plays one opening at random, and notes the options that it meets."""
        path, count = list[str](), 0

        def pick(pos: Position, legal: list[Action]) -> Action | None:
            nonlocal count
            if not path and not self.has_moves:
                if count == len(self.decisions):
                    self.decisions.append({})
                paths, count = self._survey(pos, legal, viewer, self.decisions[count]), count + 1
                path.extend(paths[stream.below(len(paths))] if paths else ())
            return _next_on(path, legal)

        return pick

    def _survey(
        self, pos: Position, legal: list[Action], viewer: str, noted: dict[_Path, dict[int, int]]
    ) -> list[_Path]:
        paths: list[_Path] = []
        for action in legal:
            if (action.key,) in noted:
                paths.append((action.key,))
            elif not sees_action(pos, action, viewer):
                after = turns.after(pos, action, None)
                ends: dict[_Path, Position] = {(action.key,): after}
                goes_on = legality.current_step(after) is not None and not self._writes(pos, after)
                more = legality.legal_actions(after) if goes_on else []
                is_few = 0 < len(more) * len(legal) <= _MOST_PATHS
                if is_few and not sees_action(after, more[0], viewer):
                    ends = {(action.key, a.key): turns.after(after, a, None) for a in more}
                for path, end in ends.items():
                    noted[path] = self._writes(pos, end)
                    self.has_moves |= 0 in noted[path].values()
                paths += ends
        return paths

    def _writes(self, pos: Position, after: Position) -> dict[int, int]:
        ours, theirs = pos.cells, after.cells
        return {cell: theirs[cell] for cell in self.cells if ours[cell] != theirs[cell]}


class Planner:
    """Chooses an option for each decision by annealing. Sets of cells are bits of an integer."""

    def __init__(self, placements: Placements, facts: Facts) -> None:
        self.options: list[list[tuple[_Path, int]]] = []
        for paths in placements.decisions:
            fitting = [
                (path, sum(1 << cell for cell in writes))
                for path, writes in paths.items()
                if all(value in facts.get(cell, (value,)) for cell, value in writes.items())
            ]
            self.options.append(fitting or [((), 0)])
        needed = {cell for cell in facts if 0 not in facts[cell]} & placements.written()
        self.needed = sum(1 << cell for cell in needed)

    def picker(self, stream: Stream) -> Picker:
        paths, path = [path for path, _ in reversed(self._chosen(stream))], list[str]()

        def pick(_: Position, legal: list[Action]) -> Action | None:
            if not path and paths:
                path.extend(paths.pop())
            return _next_on(path, legal)

        return pick

    def _chosen(self, stream: Stream) -> list[tuple[_Path, int]]:
        chosen = [options[stream.below(len(options))] for options in self.options]
        for strictness in _STRICTNESS:
            for at in sorted(range(len(chosen)), key=lambda _: stream.draw()):
                taken = 0
                for _, cells in chosen[:at] + chosen[at + 1 :]:
                    taken |= cells
                missing, options = self.needed & ~taken, self.options[at]
                gains = [(c & missing).bit_count() - (c & taken).bit_count() for _, c in options]
                best = max(gains)
                bounds = list(accumulate([strictness ** (gain - best) for gain in gains]))
                drawn = stream.draw() / DRAW_RANGE * bounds[-1]
                chosen[at] = options[bisect_right(bounds, drawn, hi=len(options) - 1)]
            covered = reduce(or_, [cells for _, cells in chosen], 0)
            is_apart = covered.bit_count() == sum(cells.bit_count() for _, cells in chosen)
            if is_apart and self.needed & ~covered == 0:
                break
        return chosen


def _next_on(path: list[str], legal: list[Action]) -> Action | None:
    key = path.pop(0) if path else None
    action = next((action for action in legal if action.key == key), None)
    if action is None:
        path.clear()
    return action
