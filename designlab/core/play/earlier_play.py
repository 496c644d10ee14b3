"""A State that remembers how play reached it, so that games played on keep its secrets."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from designlab.core.engine import sealed
from designlab.core.play.match import Match, starting_state
from designlab.core.play.nodes import Node
from designlab.core.play.state import State

History = tuple[State, list[str]]


class Recalled(State):
    """Where games start from a match's cursor. Beliefs in them begin with that match's."""

    __slots__ = ("_past",)

    def __init__(self, state: State, past: Node | History) -> None:
        super().__init__(state.game, state.position())
        self._past = past

    @property
    def _node(self) -> Node:
        # Replayed when first needed, since no rule may run while its class is being unpickled.
        if not isinstance(self._past, Node):
            self._past = replayed(*self._past)
        return self._past

    def history(self) -> History:
        """The earliest state that is known, and the actions from there to this one."""
        if not isinstance(self._past, Node):
            return self._past
        nodes = list(back_from(self._past))[::-1]
        return nodes[0].state, [node.action.key for node in nodes if node.action is not None]

    def __reduce__(self) -> tuple[Any, ...]:
        return Recalled, (State(self.game, self._pos), self.history())


def node_of(start: object) -> Node:
    """The cursor of a Match or a Table, or a node by itself for a Game or a State."""
    match = start if isinstance(start, Match) else getattr(start, "match", None)
    return match.node if isinstance(match, Match) else Node(starting_state(start), 0)


def recalled(node: Node) -> State:
    """The node's state, with its past if the game has secrets."""
    has_secrets = node.state.game.ruleset.has_secrets()
    return Recalled(node.state, node) if has_secrets and node.parent is not None else node.state


def back_from(node: Node) -> Iterator[Node]:
    """This node and those before it, on through the match that its own was started from."""
    earlier: Node | None = node
    while earlier is not None:
        yield earlier
        state = earlier.state
        earlier = earlier.parent or (
            state._node if isinstance(state, Recalled) else _answered_again(state)
        )


def _answered_again(state: State) -> Node | None:
    """Even with no past, a state that holds sealed answers is known to have come from them."""
    seats, step = sealed.answered(state._pos), sealed.open_choice(state._pos)
    if step is None or not seats:
        return None
    pos = state.position()
    answers = [sealed.answer_of(pos, step, seat).key for seat in seats]
    sealed.reopen(pos, seats + sealed.unanswered(pos))
    return replayed(State(state.game, pos.copy()), answers)


def before_answers(node: Node) -> Node:
    """The latest node, up to this one, in which no answer is sealed."""
    return next((n for n in back_from(node) if not sealed.answered(n.state._pos)), node)


def replayed(first: State, actions: Iterable[str]) -> Node:
    """The node that a history leads to."""
    node = Node(first, 0)
    for action in actions:
        node = node.after(action, 0, forced=False)
    return node
