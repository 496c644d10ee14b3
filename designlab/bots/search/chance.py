# mypyc: compiled
"""The results of a roll as a search needs them: alike ones merged, and rerolls folded in."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from designlab.core.engine import legality, turns
from designlab.core.engine.actions import Action
from designlab.core.engine.position import Position
from designlab.core.engine.randomness import MASK, scramble
from designlab.core.engine.steps import Step
from designlab.core.engine.store import ACT, BOARD, MOVER

# A roll with more results than this is too wide to follow every way at every turn.
_MOST_NARROW_RESULTS: Final = 12
# What a result does, from least to most.
_NOTHING: Final = 0
_NO_MATERIAL: Final = 1
_MORE: Final = 2
_USUAL_SHARE: Final = 0.4


class RollResult:
    """One way in which a roll can go, and its chance."""

    def __init__(self, action: Action, chance: float, step: Step | None) -> None:
        self.action = action
        self.chance = chance
        self.next_step = step


def results(pos: Position, step: Step) -> list[RollResult]:
    """Every distinct result, the likeliest last."""
    menu = legality.menu(pos, step)
    found: list[RollResult] = []
    by_change: dict[int, RollResult] = {}
    total = 0.0
    waiting = _steps_waiting(pos)
    for index in range(len(menu.actions)):
        action, chance = menu.actions[index], menu.weights[index] / menu.total
        mark = pos.mark()
        turns.apply(pos, action)
        changed, following = change(pos, mark), legality.current_step(pos)
        plain = pos.suspended is None and pos.outcome is None
        again = plain and changed == 0 and following is step and _steps_waiting(pos) == waiting
        pos.undo(mark)
        if again:
            continue
        total += chance
        alike = by_change.get(changed) if plain else None
        if alike is not None and alike.next_step is following:
            alike.chance += chance
        else:
            found.append(RollResult(action, chance, following))
            if plain:
                by_change[changed] = found[-1]
    likeliest = 0
    for index in range(len(found)):
        found[index].chance /= total
        if found[index].chance > found[likeliest].chance:
            likeliest = index
    if found:
        found.append(found.pop(likeliest))
    return found


def change(pos: Position, mark: i64) -> i64:
    """A digest of what has been written since a mark, the turn's number aside. 0 for nothing."""
    digest: i64 = 0
    while mark < pos.trail_end:
        cell = pos.trail[mark]
        if cell >= MOVER:
            digest = scramble((scramble(digest ^ cell) ^ pos.cells[cell]) & MASK)
        mark += 2
    return digest


def decides_action(pos: Position) -> bool:
    """Whether the coming roll settles an action already taken, as a saving throw does."""
    return pos.acted or (pos.suspended is not None and pos.suspended.stage == ACT)


def is_wide(pos: Position, step: Step) -> bool:
    return len(legality.menu(pos, step).actions) > _MOST_NARROW_RESULTS


def may_choose_wide_roll(pos: Position) -> bool:
    """Whether the player is at a side choice, one of whose options is to make a wide roll."""
    if pos.pending is None:
        return False
    mark, turn = pos.mark(), pos.turn
    for action in legality.legal_actions(pos):
        turns.apply(pos, action)
        step = legality.current_step(pos)
        rolls = pos.turn == turn and step is not None and step.is_chance and is_wide(pos, step)
        pos.undo(mark)
        if rolls:
            return True
    return False


class QuietResults:
    """Finds a result that changes little, for rolls that usually have one: a bomb that misses."""

    def __init__(self) -> None:
        self.usual: dict[Step, int] = {}
        self.guess: i64 = 0

    def play(self, pos: Position, step: Step) -> Action | None:
        """Play such a result and return it. None, with nothing played, if there is none."""
        if step not in self.usual:
            self.usual[step] = _usual_effect(pos, step)
        usual: i64 = self.usual[step]
        if usual == _MORE:
            return None
        actions = legality.menu(pos, step).actions
        count: i64 = len(actions)
        mark = pos.mark()
        for offset in range(count):
            index = (self.guess + offset) % count
            if _effect(pos, step, actions[index]) <= usual:
                self.guess = index
                return actions[index]
            pos.undo(mark)
        return None


def _usual_effect(pos: Position, step: Step) -> i64:
    menu, mark = legality.menu(pos, step), pos.mark()
    shares = [0.0, 0.0, 0.0]
    for index in range(len(menu.actions)):
        shares[_effect(pos, step, menu.actions[index])] += menu.weights[index] / menu.total
        pos.undo(mark)
    if shares[_NOTHING] >= _USUAL_SHARE:
        return _NOTHING
    return _NO_MATERIAL if shares[_NOTHING] + shares[_NO_MATERIAL] >= _USUAL_SHARE else _MORE


def _effect(pos: Position, step: Step, action: Action) -> i64:
    """Play a result, and say how much it did."""
    mark = pos.mark()
    turns.apply(pos, action)
    if pos.outcome is not None or legality.current_step(pos) is step:
        return _MORE
    effect: i64 = _NOTHING
    while mark < pos.trail_end:
        cell = pos.trail[mark]
        if cell == MOVER or (cell >= BOARD and cell < BOARD + pos.size):
            return _MORE
        if cell > MOVER:
            effect = _NO_MATERIAL
        mark += 2
    return effect


def _steps_waiting(pos: Position) -> i64:
    if pos.suspended is not None:
        return -1
    return 0 if pos.pending is None else 1 + pos.pending.depth
