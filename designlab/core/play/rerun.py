"""Playing a match's lines again under other rules or with other dice."""

from __future__ import annotations

from collections import deque
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import TYPE_CHECKING

from designlab.core.engine import legality, turns
from designlab.core.engine.tokens import totalled
from designlab.core.errors import DesignLabError, IllegalAction, listed
from designlab.core.names import counted, possessive
from designlab.core.play.nodes import MOST_REROLLS, Node, choice_to_roll, drawn
from designlab.core.play.state import CHANCE
from designlab.core.secrets.view import label_of

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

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
    left_behind: the comments, side lines and so on that it could not carry, in words, or "".
    """

    first_difference: int | None
    difference: str
    stopped: str | None
    left_behind: str = ""

    def __str__(self) -> str:
        course = " ".join(filter(None, [self.difference, self.stopped]))
        return f"{course or 'Every turn went the same way.'} {self.left_behind}".strip()


class Rerunner:
    """Grows a new tree from an old one, a line at a time.

    root: the new tree's, which stands for `first` in the old.
    attach: adds a chain of nodes to the new tree.
    places: for each old node that was played again, the new node that stands for it.
    """

    def __init__(self, first: Node, root: Node, attach: Callable[[Sequence[Node]], None]) -> None:
        self.places = {first: root}
        self._attach = attach
        # The old nodes at and after a move that was refused.
        self._unreached: set[Node] = set()
        self._annotated: set[Node] = set()
        self._unused_rolls: set[Node] = set()
        self._annotate(first, root)

    def play(
        self, line: Sequence[Node], seed: int | None, boundary: Node
    ) -> tuple[list[Node], str | None]:
        """The new line, and why it stopped early. A seed replaces the dice from the boundary on."""
        script = _Script(line, seed, boundary, self.places)
        nodes, stopped = [self.places[line[0]]], None
        try:
            while (node := script.continuation(nodes[-1])) is not None:
                nodes.append(node)
        except IllegalAction as refusal:
            stopped = f"Stopped on turn {nodes[-1].state.turn}. {refusal}"
            if script.decisions:
                self._unreached.update(line[script.decisions[0].depth - line[0].depth :])
        if (ending := line[-1].ending) and stopped is None and nodes[-1].outcome is None:
            try:
                nodes.append(nodes[-1].ended(ending))
                self.places[line[-1]] = nodes[-1]
            except DesignLabError as refusal:
                stopped = f"Stopped before the ending ({ending}). {refusal}"
        self._attach(nodes[1:])
        self._unused_rolls.update(script.shelve(nodes[1:]))
        self._carry_remarks(line, nodes)
        return nodes, stopped

    def play_side_lines(self, line: Sequence[Node], seed: int | None, boundary: Node) -> None:
        """Every line that leaves this one. Only those that pass the boundary get new dice."""
        waiting = deque(
            (head, seed if node.depth >= boundary.depth else None) for node, head in _turnings(line)
        )
        while waiting:
            head, dice = waiting.popleft()
            side = _line_from(head)
            # The branch point may be a roll or a choice that these rules do not have.
            shared = [head.parent or head]
            while shared[-1] not in self.places and (parent := shared[-1].parent) is not None:
                shared.append(parent)
            if shared[0] in self._unreached:
                self._unreached.update(side)
            else:
                new, _ = self.play([*reversed(shared), *side], dice, shared[-1])
                for node, onward in pairwise(new):
                    node.onward = node.onward or onward
            waiting.extend((other, dice) for _, other in _turnings(side))

    def left_behind(self, old: Sequence[Node], ratings: int) -> str:
        """What the old tree holds and the new one lacks, in words."""
        unplaced = [node for node in old if node not in self._annotated]
        sides = [_line_from(head) for node in old for head in _other_children(node)]
        begun = [side for side in sides if any(node in self.places for node in side)]
        cut = sum(side[-1] in self._unreached for side in begun)
        counts = {
            "comment": sum(bool(n.comment) + bool(n.starting_comment) for n in unplaced),
            "move mark": sum(len(node.nags) for node in unplaced),
            "forced roll": len(self._unused_rolls),
            "rating": ratings,
            "side line": len(sides) - len(begun),
        }
        phrases = [counted(count, noun) for noun, count in counts.items() if count]
        phrases += [f"the later moves of {counted(cut, 'side line')}"] if cut else []
        return f"Not carried over: {listed(phrases)}." if phrases else ""

    def _carry_remarks(self, line: Sequence[Node], nodes: Sequence[Node]) -> None:
        """A remark on a whole roll goes to its last throw, however many rerolls it now takes."""
        last_throws = {node.turn_played: node for node in nodes if node.is_roll}
        rerolls = {a: b for a, b in pairwise(nodes) if a.is_roll and b.is_roll and b.joined}
        for old, after in zip(line[1:], [*line[2:], None], strict=False):
            new = self.places.get(old)
            if old.is_roll and new is None and old.joined and old not in self._unreached:
                new = last_throws.get(old.turn_played)
            elif after is None or not after.joined:
                while new in rerolls:
                    new = rerolls[new]
            if new is not None and old not in self._annotated:
                self._annotate(old, new)

    def _annotate(self, old: Node, new: Node) -> None:
        """Lines that parted only by their dice may now be one, with the remarks of both."""
        self._annotated.add(old)
        new.comment = _joined(new.comment, old.comment)
        new.starting_comment = _joined(new.starting_comment, old.starting_comment)
        new.nags += tuple(nag for nag in old.nags if nag not in new.nags)


def _joined(held: str, more: str) -> str:
    return f"{held}\n{more}" if held and more and held != more else held or more


def _other_children(node: Node) -> list[Node]:
    return [child for child in node.children if child is not (node.onward or node.children[0])]


def _turnings(line: Sequence[Node]) -> list[tuple[Node, Node]]:
    """Each branch point of a line, with the first node of a line that leaves it there."""
    own = set(line)
    return [(node, child) for node in line for child in node.children if child not in own]


def _line_from(head: Node) -> list[Node]:
    line = [head]
    while line[-1].children:
        line.append(line[-1].onward or line[-1].children[0])
    return line


def _moment(state: State) -> _Moment:
    pos = state.position()
    return pos.turn, pos.draws()


def _step_name(state: State) -> str | None:
    step = legality.current_step(state.position())
    return None if step is None else step.name


class _Script:
    """What the recorded line says to do next, wherever the rerun has got to."""

    def __init__(
        self, line: Sequence[Node], seed: int | None, boundary: Node, places: dict[Node, Node]
    ) -> None:
        played = [(node.action, node) for node in line[1:] if node.action is not None]
        self.decisions = deque(node for _, node in played if not node.is_roll)
        self.rolls = {_moment(action.state): node for action, node in played if node.is_roll}
        self.seeds = {node.turn_played: node.later_seed for _, node in played}
        self.last = line[-1]
        self.new_seed = seed
        self.boundary = _moment(boundary.state)
        self.places = places
        forced = dict(unused for _, node in played for unused in node.unused_rolls)
        forced |= {at: _action(node).key for at, node in self.rolls.items() if node.forced}
        # Those that are still to be used.
        self.forced = {at: key for at, key in forced.items() if not self._has_new_dice(at)}

    def seed_at(self, moment: _Moment) -> int:
        if self._has_new_dice(moment):
            assert self.new_seed is not None
            return self.new_seed
        if moment in self.rolls:
            return self.rolls[moment].seed
        return self.seeds.get(moment[0], self.last.later_seed)

    def shelve(self, nodes: Sequence[Node]) -> list[Node]:
        """Keep each unused forced result in its turn of the new line. Gives their old nodes."""
        # On the roll that took its place, so that a side line with another roll is free of it.
        firsts = {node.turn_played: node for node in reversed(nodes)}
        rolls = {_moment(_action(n).state): n for n in nodes if n.is_roll} if self.forced else {}
        for at, key in self.forced.items():
            holder = rolls.get(at) or firsts.get(at[0])
            if holder is not None and at not in dict(holder.unused_rolls):
                holder.unused_rolls += ((at, key),)
        return [self.rolls[at] for at in self.forced if at in self.rolls and self.rolls[at].forced]

    def continuation(self, node: Node) -> Node | None:
        """The next node of the rerun, or None when the line is done."""
        state = node.state
        moment = _moment(state)
        if state.outcome is not None:
            if self.decisions:
                raise IllegalAction(f"The game is over ({state.outcome}).")
            return None
        action: Action | None
        recorded: Node | None
        if self._resigns_at(state, moment):
            recorded = self.decisions[0]
            action = state.action(_action(recorded))
        elif state.actor == CHANCE:
            return self._roll(node, moment) if self._goes_past(moment) else None
        else:
            action, recorded = self._decision(state, moment)
        if action is None:
            return None
        child = node.after(action, node.seed, forced=False, again=True)
        child.seed = self.seed_at(_moment(child.state))
        if not self._stays_apart(recorded):
            child = next((known for known in node.children if known.action == action), child)
        if recorded is not None:
            self.decisions.popleft()
            self.places.setdefault(recorded, child)
        return child

    def _resigns_at(self, state: State, moment: _Moment) -> bool:
        """A resignation may come in place of a roll, and waits only for those made before it."""
        if not self.decisions or not turns.is_resignation(action := _action(self.decisions[0])):
            return False
        due = _moment(action.state)
        return moment >= due or (moment[0] == due[0] and state.actor != CHANCE)

    def _stays_apart(self, node: Node | None) -> bool:
        """Whether it heads a variation that starts with the very move which it replaces."""
        if node is None or node.parent is None or node in self.places:
            return False
        return sum((n.action, n.seed) == (node.action, node.seed) for n in node.parent.children) > 1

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
        key = self.forced.get(moment)
        result = key and next((one for one in node.state.actions() if one.key == key), None)
        if result:
            del self.forced[moment]
        action = result or drawn(node.state, seed)
        again = self._stays_apart(recorded)
        child = node.after(action, seed, forced=bool(result), joined=joined, again=again)
        if recorded is not None:
            self.places.setdefault(recorded, child)
        if self._has_new_dice(_moment(child.state)):
            # The roll before the boundary stands, but its dice must not go on.
            child.next_seed = None if seed == self.new_seed else self.new_seed
        elif recorded is not None and recorded.next_seed is not None:
            child.next_seed = recorded.next_seed
        return child

    def _decision(self, state: State, moment: _Moment) -> tuple[Action | None, Node | None]:
        """What to play, and the recorded decision that it repeats, if any."""
        step = _step_name(state)
        # A side decision that these rules do not ask for is passed over.
        while self.decisions and self._is_unasked(_action(self.decisions[0]), state, step):
            self.decisions.popleft()
        if self.decisions and _step_name((recorded := _action(self.decisions[0])).state) == step:
            if recorded.state.turn > state.turn and recorded.state.player != state.player:
                raise IllegalAction(f"{state.actor} has a decision that the first run lacks.")
            was = recorded.state.player
            if was != state.player and recorded.state.game.players == state.game.players:
                raise IllegalAction(
                    f"It is {possessive(state.player)} turn, and was {possessive(was)}."
                )
            return _same_action(recorded, state), self.decisions[0]
        end = self.last.state
        is_at_end = not self.decisions and (state.turn, step) == (end.turn, _step_name(end))
        if step is None or is_at_end or not self._goes_past(moment):
            return None, None
        roll = choice_to_roll(state)
        others = [action for action in state.actions() if action != roll]
        if roll is not None and moment in self.rolls:
            return roll, None
        if len(others) == 1:
            return others[0], None
        raise IllegalAction(f"{state.actor} has a decision that the first run lacks.")

    def _is_unasked(self, recorded: Action, state: State, step: str | None) -> bool:
        if recorded.state.turn < state.turn:
            return True
        recorded_step = _step_name(recorded.state)
        return recorded_step is not None and recorded_step != step


def _action(node: Node) -> Action:
    assert node.action is not None
    return node.action


def _same_action(recorded: Action, state: State) -> Action:
    for action in state.actions():
        if action == recorded:
            return action
    if recorded.origin is None or recorded.target is None:
        return state.action(recorded)
    why = state.why_not(recorded.origin.name, recorded.target.name)
    if why is None and recorded.piece is None:
        return state.action(recorded)  # which says that the amount is what is wrong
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
    phrases = [f"{player} is out, and was not" for player in b.out() if player not in a.out()]
    phrases += [f"{player} is still in, and was out" for player in a.out() if player not in b.out()]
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
    events = totalled(node.events, True)
    labels = [event.label for event in events if event.label and event.seen_by is None]
    if labels and node.action is not None and node.action.card is not None:
        return ", ".join(labels)
    return f"{node.notation} ({', '.join(labels)})" if labels else node.notation


def _in_words(nodes: list[Node]) -> str:
    phrases = [_roll_in_words(node) if node.is_roll else node.notation for node in nodes]
    if nodes and nodes[-1].state.outcome is not None:
        phrases.append(str(nodes[-1].state.outcome))
    return ", ".join(phrases) or "not played"
