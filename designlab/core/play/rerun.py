"""Playing a recorded line again under other rules or with other dice."""

from __future__ import annotations

from collections import deque
from dataclasses import dataclass
from itertools import groupby
from typing import TYPE_CHECKING

from designlab.core.engine import legality
from designlab.core.errors import IllegalAction
from designlab.core.play.nodes import MOST_REROLLS, Node, choice_to_roll, drawn
from designlab.core.play.state import CHANCE
from designlab.core.secrets.view import label_of

if TYPE_CHECKING:
    from collections.abc import Sequence

    from designlab.core.engine.actions import Action
    from designlab.core.play.state import State

# A turn, and how many rolls have been made in it.
_Moment = tuple[int, int]


@dataclass(frozen=True)
class RerunReport:
    """How a rerun compares with the line that it repeats.

    first_difference: the first turn that went otherwise, or None.
    difference: what happened in that turn, now and before.
    stopped: why the rerun ended before the last move, or None.
    """

    first_difference: int | None
    difference: str
    stopped: str | None

    def __str__(self) -> str:
        if self.first_difference is None:
            return self.stopped or "Every turn went the same way."
        return " ".join(filter(None, [self.difference, self.stopped]))


def replay(
    line: Sequence[Node], root: Node, seed: int | None, boundary: Node
) -> tuple[list[Node], RerunReport]:
    """The line's moves from another root. A seed replaces the dice from the boundary on."""
    script = _Script(line, seed, boundary)
    nodes, stopped = [root], None
    try:
        while (node := script.continuation(nodes[-1])) is not None:
            nodes.append(node)
    except IllegalAction as refusal:
        stopped = f"Stopped on turn {nodes[-1].state.turn}. {refusal}"
    ending = line[-1].ending
    if ending is not None and stopped is None and nodes[-1].outcome is None:
        last = nodes[-1]
        nodes.append(Node(last.state, last.seed, last, ending=ending, depth=last.depth + 1))
    turn, difference = first_difference(line, nodes, stopped is not None)
    return nodes[1:], RerunReport(turn, difference, stopped)


def _moment(state: State) -> _Moment:
    pos = state.position()
    return pos.turn, pos.draws()


def _step_name(state: State) -> str | None:
    step = legality.current_step(state.position())
    return None if step is None else step.name


class _Script:
    """What the recorded line says to do next, wherever the rerun has got to."""

    def __init__(self, line: Sequence[Node], seed: int | None, boundary: Node) -> None:
        played = [(node.action, node) for node in line[1:] if node.action is not None]
        self.decisions = deque(action for action, node in played if not node.is_roll)
        self.rolls = {_moment(action.state): node for action, node in played if node.is_roll}
        self.seeds = {node.turn_played: node.seed for _, node in played}
        self.last = line[-1]
        self.new_seed = seed
        self.boundary = _moment(boundary.state)

    def seed_at(self, moment: _Moment) -> int:
        if self._has_new_dice(moment):
            assert self.new_seed is not None
            return self.new_seed
        if moment in self.rolls:
            return self.rolls[moment].seed
        return self.seeds.get(moment[0], self.last.seed)

    def continuation(self, node: Node) -> Node | None:
        """The next node of the rerun, or None when the line is done."""
        state = node.state
        moment = _moment(state)
        if state.outcome is not None:
            if self.decisions:
                raise IllegalAction(f"The game is over ({state.outcome}).")
            return None
        if state.actor == CHANCE:
            return self._roll(node, moment) if self._goes_past(moment) else None
        action = self._decision(state, moment)
        if action is None:
            return None
        child = node.after(action, node.seed, forced=False)
        child.seed = self.seed_at(_moment(child.state))
        return child

    def _has_new_dice(self, moment: _Moment) -> bool:
        return self.new_seed is not None and moment >= self.boundary

    def _goes_past(self, moment: _Moment) -> bool:
        end = _moment(self.last.state)
        finished_roll = end[1] > 0 and self.last.state.actor != CHANCE
        return bool(self.decisions) or moment < end or (moment[0] == end[0] and finished_roll)

    def _roll(self, node: Node, moment: _Moment) -> Node:
        if moment[1] > MOST_REROLLS:
            raise IllegalAction("The rules ask for a reroll with no way out.")
        seed, recorded = self.seed_at(moment), self.rolls.get(moment)
        joined = recorded is not None and recorded.joined and node.turn_played == moment[0]
        joined = joined and node.action is not None
        if recorded is not None and recorded.forced and not self._has_new_dice(moment):
            for result in node.state.actions():
                if result == recorded.action:
                    return node.after(result, seed, forced=True, joined=joined)
        return node.after(drawn(node.state, seed), seed, forced=False, joined=joined)

    def _decision(self, state: State, moment: _Moment) -> Action | str | None:
        step = _step_name(state)
        # A side decision that these rules do not ask for is passed over.
        while self.decisions and self._is_unasked(self.decisions[0], state, step):
            self.decisions.popleft()
        if self.decisions and _step_name(self.decisions[0].state) == step:
            recorded = self.decisions[0]
            if recorded.state.turn > state.turn and recorded.state.player != state.player:
                raise IllegalAction(f"{state.actor} has a decision that the first run lacks.")
            self.decisions.popleft()
            return _same_action(recorded, state)
        if step is None or not self._goes_past(moment):
            return None
        roll = choice_to_roll(state)
        others = [action for action in state.actions() if action != roll]
        if roll is not None and moment in self.rolls:
            return roll
        if len(others) == 1:
            return others[0]
        raise IllegalAction(f"{state.actor} has a decision that the first run lacks.")

    def _is_unasked(self, recorded: Action, state: State, step: str | None) -> bool:
        if recorded.state.turn < state.turn:
            return True
        recorded_step = _step_name(recorded.state)
        return recorded_step is not None and recorded_step != step


def _same_action(recorded: Action, state: State) -> Action:
    for action in state.actions():
        if action == recorded:
            return action
    if recorded.origin is None or recorded.target is None:
        return state.action(recorded)
    why = state.why_not(recorded.origin.name, recorded.target.name)
    raise IllegalAction(f"{recorded} cannot be played. {why or ''}".strip())


def first_difference(
    before: Sequence[Node], now: Sequence[Node], stopped: bool
) -> tuple[int | None, str]:
    """The first turn in which two lines part, and how."""
    old_turns, new_turns = _by_turn(before), _by_turn(now)
    for turn, old in old_turns.items():
        new = new_turns.get(turn, [])
        if not new or (stopped and turn == now[-1].state.turn) or _differ(old, new):
            now_words, before_words = _in_words(new), _in_words(old)
            if now_words == before_words and (values := _differing_values(old[-1], new[-1])):
                return turn, f"Turn {turn} differs. After {now_words}: {'; '.join(values)}."
            return turn, f"Turn {turn} differs. Now: {now_words}. Before: {before_words}."
    return None, ""


def _by_turn(line: Sequence[Node]) -> dict[int, list[Node]]:
    return {turn: list(nodes) for turn, nodes in groupby(line[1:], lambda node: node.turn_played)}


def _differ(old: list[Node], new: list[Node]) -> bool:
    rolls = [[_roll_in_words(node) for node in nodes if node.is_roll] for nodes in (old, new)]
    if all(rolls) and rolls[0] != rolls[1]:
        return True
    pieces = [repr(nodes[-1].state.pieces()) for nodes in (old, new)]
    if old[-1].outcome != new[-1].outcome or pieces[0] != pieces[1]:
        return True
    return bool(_differing_values(old[-1], new[-1]))


def _differing_values(old: Node, new: Node) -> list[str]:
    """Each drawn variable that both games have, where it has gone otherwise."""
    a, b = old.state.position(), new.state.position()
    phrases = []
    for name, variable in a.ruleset.variables.items():
        other = b.ruleset.variables.get(name)
        if other is None or not variable.drawn:
            continue
        was, now = variable.changes(a), other.changes(b)
        for key in was | now:
            if was.get(key) != now.get(key):
                label = label_of(variable) + (f" ({key})" if key else "")
                values = now.get(key, other.initial), was.get(key, variable.initial)
                phrases.append(f"{label} is {values[0]}, and was {values[1]}")
    return phrases


def _roll_in_words(node: Node) -> str:
    labels = [event.label for event in node.events if event.label and event.seen_by is None]
    return f"{node.notation} ({', '.join(labels)})" if labels else node.notation


def _in_words(nodes: list[Node]) -> str:
    phrases = [_roll_in_words(node) if node.is_roll else node.notation for node in nodes]
    if nodes and nodes[-1].state.outcome is not None:
        phrases.append(str(nodes[-1].state.outcome))
    return ", ".join(phrases) or "not played"
