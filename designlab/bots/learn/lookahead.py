# mypyc: compiled
"""Looking ahead with a model: one move, or best first for as long as a budget lasts.

A model knows only the positions at which `Lookahead` stops, so this never judges any other.
"""

from __future__ import annotations

from collections.abc import Container
from math import sqrt
from typing import TYPE_CHECKING, Final

from designlab.bots.learn.judge import Judge
from designlab.bots.search.chance import change, may_choose_wide_roll, results
from designlab.core.engine import legality, turns
from designlab.core.engine.actions import Action
from designlab.core.engine.position import Position
from designlab.core.engine.randomness import DRAW_RANGE, Stream
from designlab.core.engine.steps import Menu
from designlab.core.engine.store import TURN

if TYPE_CHECKING:
    from designlab.bots.learn.model import Model
    from designlab.core.game.game import Game

# What a roll with more results is worth is learnt, and not averaged.
_MOST_RESULTS: Final = 40
# Listing a decision's actions costs about as much as trying this many.
LISTING: Final = 4
# How much a little-tried action is favoured over the best one.
CURIOSITY: Final = 0.1
# The best of many noisy values is partly luck, so an action keeps this share of its first worth.
_FIRST_LOOK: Final = 0.25
_DEEPEST: Final = 60


def narrow_roll(pos: Position) -> Menu | None:
    step = legality.current_step(pos)
    if step is None or not step.is_chance or pos.outcome is not None:
        return None
    menu = legality.menu(pos, step)
    return menu if len(menu.actions) <= _MOST_RESULTS else None


def can_look_further(model: Model, game: Game) -> bool:
    """Not among secrets, nor where actions lead to a roll that is too wide to look through."""
    dice = [s for s in game.ruleset.steps.values() if s.is_chance and s.name not in model.openers]
    is_wide = any(len(step.options or ()) > _MOST_RESULTS for step in dice)
    return not is_wide and not game.ruleset.has_secrets()


def roll_to_average(pos: Position, turn: int, rolls: int, openers: Container[str]) -> Menu | None:
    """The roll that settles an action of this turn, after so many others, if it is narrow.

    openers: the steps with which turns start. The model knows those well enough as they are.
    """
    if pos.suspended is None:
        pending = pos.pending
        if pending is None or rolls > 0 or pending.step.name in openers:
            return None
        if pending.step.is_draw and pending.below is not None and pending.below.step.is_draw:
            return None
    return narrow_roll(pos) if rolls < 2 and pos.cells[TURN] == turn else None


def play_through(pos: Position, action: Action, seed: int, openers: Container[str]) -> None:
    """Play an action, and the dice that `Lookahead` would average."""
    turn, rolls = pos.cells[TURN], 0
    turns.apply(pos, action)
    while roll_to_average(pos, turn, rolls, openers) is not None:
        roll(pos, seed)
        rolls += 1


def roll(pos: Position, seed: int) -> bool:
    """Roll the dice, if they come next."""
    step = legality.current_step(pos)
    if step is None or not step.is_chance:
        return False
    turns.apply(pos, turns.rolled(pos, step, seed))
    return True


def is_optional_roll(pos: Position, actions: list[Action]) -> bool:
    """Whether the player may make a wide roll before their main action, or go straight to that."""
    if not may_choose_wide_roll(pos):
        return False
    afters = (turns.after(pos, action, None) for action in actions)
    return any(
        after.turn == pos.turn and not after.acted and legality.current_step(after) is None
        for after in afters
    )


def exact_worth(judge: Judge, seat: int, pos: Position, action: Action) -> float:
    """An answer to an optional roll, over all the roll's results.

    The gap between rolling and not is too small to learn or to sample. But the results are
    positions like the one that skipping leaves, so the model knows them.
    """
    after, worth = turns.after(pos, action, None), 0.0
    step = legality.current_step(after)
    ends = [(after, 1.0)]
    if step is not None and step.is_chance:
        ends = [(turns.after(after, way.action, None), way.chance) for way in results(after, step)]
    for end, chance in ends:
        if end.outcome is None and (outcome := legality.final_outcome(end)) is not None:
            end.set_outcome(outcome)
        worth += chance * judge.value(end, seat)
    return worth


class Lookahead:
    """For one decision of a seat. `tried` counts positions.

    samples: a roll with over 6 results is averaged over at most so many, evenly spread.
    """

    def __init__(self, judge: Judge, seat: int, stream: Stream, samples: int) -> None:
        self.judge, self.seat, self.samples = judge, seat, samples
        # The same for every action, so that the luck of the sample favours none.
        self.offset = int(stream.draw())
        self.openers = judge.model.openers
        self.tried = 0
        self.met_an_end = False

    def worth(self, pos: Position, action: Action, rolls: int = 0) -> float:
        mark, turn = pos.mark(), pos.cells[TURN]
        turns.apply(pos, action)
        worth = self._settled(pos, turn, rolls)
        pos.undo(mark)
        return worth

    def _settled(self, pos: Position, turn: int, rolls: int) -> float:
        self.tried += 1
        menu = roll_to_average(pos, turn, rolls, self.openers)
        if menu is None:
            self.met_an_end = self.met_an_end or pos.outcome is not None
            return self.judge.value(pos, self.seat)
        worth, mark, known = 0.0, pos.mark(), dict[int, float]()
        for result, chance in self.results(menu):
            turns.apply(pos, result)
            if pos.suspended is None and pos.pending is None and pos.outcome is None:
                if (key := change(pos, mark)) not in known:
                    known[key] = self._settled(pos, turn, rolls + 1)
                else:
                    self.tried += 1
                worth += chance * known[key]
            else:
                worth += chance * self._settled(pos, turn, rolls + 1)
            pos.undo(mark)
        return worth

    def results(self, menu: Menu) -> list[tuple[Action, float]]:
        if len(menu.actions) <= max(6, self.samples):
            return [(way, menu.weights[at] / menu.total) for at, way in enumerate(menu.actions)]
        picks = [
            menu.pick((self.offset + n * DRAW_RANGE) // self.samples) for n in range(self.samples)
        ]
        return [(way, picks.count(way) / self.samples) for way in dict.fromkeys(picks)]


class BestFirst:
    """A position in best-first minimax. Each `deepen` follows the most promising line to its end.

    It suits a model that was learnt by TD, whose values agree from one depth to the next.
    """

    def __init__(self, look: Lookahead, pos: Position, actions: list[Action] | None = None) -> None:
        self.look, self.pos = look, pos
        self.sign = 0.0
        self.actions: list[Action] = []
        self.values: list[float] = []
        self.firsts: list[float] = []
        self.chances: list[float] = []
        self.children: dict[int, BestFirst] = {}
        self.visits = 1
        self.is_open = True
        self.value = 0.0
        seat = turns.acting_seat(pos)
        if pos.outcome is None and seat >= 0:
            self._decide(seat, actions)
        if not self.actions:
            self._stop()

    def _decide(self, seat: int, actions: list[Action] | None) -> None:
        look, judge = self.look, self.look.judge
        # Unless the model is shared, it knows only the positions that its own seat leaves.
        if judge.model.is_shared or seat == look.seat:
            look.tried += LISTING
            self.actions = legality.legal_actions(self.pos) if actions is None else actions
            if not self.actions:
                self.pos.set_outcome(legality.stuck_outcome(self.pos))
                return
            self.sign = judge.sign(seat)
            self.values = [look.worth(self.pos, action) for action in self.actions]
            self.firsts = self.values.copy()
            self._back_up()

    def _stop(self) -> None:
        self.is_open = False
        self.value = self.look.judge.value(self.pos, self.look.seat)

    def _after(self, action: Action, rolls: int = 0) -> BestFirst:
        """A roll's results are all opened at once, since the model may not know them."""
        look, pos = self.look, turns.after(self.pos, action, None)
        node = BestFirst(look, pos)
        look.tried += 1
        is_own = look.judge.model.is_shared or pos.mover() == look.seat
        menu = narrow_roll(pos) if rolls < 2 and is_own else None
        if menu is not None:
            alike: dict[object, int] = {}
            for result, chance in look.results(menu):
                key = turns.after(pos, result, None).merge_key()
                if alike.setdefault(key, len(alike)) == len(node.chances):
                    child = node.children[len(node.chances)] = node._after(result, rolls + 1)
                    node.values.append(child.value)
                    node.chances.append(0.0)
                node.chances[alike[key]] += chance
            node.is_open, node.firsts = True, node.values.copy()
            node._back_up()
        return node

    def _back_up(self) -> None:
        if self.chances:
            self.value = 0.0
            for chance, value in zip(self.chances, self.values, strict=True):
                self.value += chance * value
        else:
            self.value = max(self.values) if self.sign > 0 else min(self.values)
            is_won = self.value == float(self.sign > 0) and not self.look.judge.model.points
            self.is_open = self.is_open and not is_won

    def doubt(self, at: int) -> float:
        """What an action that has been little tried may be worth, more or less than it seems."""
        child = self.children.get(at)
        if child is None:
            return CURIOSITY * sqrt(self.visits)
        return CURIOSITY * sqrt(self.visits) / (1 + child.visits) if child.is_open else 0.0

    def deepen(self, depth: int = 0) -> None:
        index, most = -1, -1e300
        for at, value in enumerate(self.values):
            if at not in self.children or self.children[at].is_open:
                doubt = self.doubt(at)
                promise = self.chances[at] * doubt if self.chances else self.sign * value + doubt
                if promise > most:
                    index, most = at, promise
        self.visits += 1
        if index < 0 or depth > _DEEPEST:
            self.is_open = False
            return
        if index in self.children:
            self.children[index].deepen(depth + 1)
            self.look.tried += int(depth == 0)
        else:
            self.children[index] = self._after(self.actions[index])
        child = self.children[index]
        kept = _FIRST_LOOK if child.is_open else 0.0
        self.values[index] = child.value + kept * (self.firsts[index] - child.value)
        self._back_up()
