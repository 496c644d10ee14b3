"""A bot's seat: all that it is given when it must decide."""

from __future__ import annotations

import random
from collections.abc import Callable
from copy import copy
from functools import cached_property
from typing import Any

from designlab.analysis.beliefs.beliefs import Beliefs, beliefs_at, hurried, quick_world
from designlab.analysis.beliefs.history import reaching
from designlab.core.engine import legality, sealed, turns
from designlab.core.engine.actions import Action, in_context
from designlab.core.engine.position import Position
from designlab.core.engine.randomness import Stream, draw
from designlab.core.engine.tokens import Tokens
from designlab.core.engine.variables import PieceVar, Variable
from designlab.core.errors import DesignLabError
from designlab.core.play.earlier_play import before_answers
from designlab.core.play.match import checked_seed
from designlab.core.play.nodes import Node
from designlab.core.play.state import State
from designlab.core.read_only import ReadOnly
from designlab.core.secrets.components import Cards, Values, components
from designlab.core.secrets.view import View
from designlab.core.slices import Slices


class BotView(ReadOnly):
    """What the player to act knows: `actions()`, `variable()`, `beliefs` and `sample()`.

    It also has `to_dict()`, `player`, `turn`, `setting_up` and `game`. Nothing here leads to the
    true state of a game with secrets. Beliefs are worked out only when asked for. At a sealed
    choice, every seat sees and samples a position in which it is the first to answer.

    The built-in bots look ahead in a few worlds, and do not update their beliefs inside a search.
    Past 500 results at an unseen step those worlds are not weighed. Past 2,000 for hidden positions
    they are rough, as in `dl.beliefs`, and may miss clues. If the rules fail in a rough world, a
    built-in bot plays a random legal action.
    """

    def __init__(self, state: State, past: Callable[[], Node] | None = None) -> None:
        self._state = state
        self._is_sealed = sealed.open_choice(state._pos) is not None
        self._past = past
        self._has_secrets = state.game.ruleset.has_secrets()
        # For `sample()` with no generator. Each decision sets a seed of its own.
        self._seed = self._samples = 0
        # Whether some world that it gave was mended to fit, and so may break the rules.
        self._is_rough = False
        self._actions_in_turn = 0
        # For restricted play, the only actions that it may choose.
        self._allowed: list[Action] | None = None
        self.game = state.game
        self.player = str(state.actor)
        self.turn = state.turn
        self.setting_up = state._pos.setting_up
        self._seal()

    def actions(self) -> list[Action]:
        """The legal actions."""
        if self._allowed is not None:
            return list(self._allowed)
        if self._has_secrets:
            # A state's own actions point back at it.
            return in_context(self._state._legal_actions(), None)
        return self._state.actions()

    def _allowing(self, actions: list[Action]) -> BotView:
        narrow = copy(self)
        narrow._allowed = actions
        return narrow

    def action(self, action: Action | str) -> Action:
        """The legal action meant by some notation."""
        if not self._has_secrets:
            return self._state.action(action)
        if isinstance(action, Action):
            for legal in self._state._legal_actions():
                if legal.target is action.target and legal == action:
                    return legal.copy()
        return self._state.action(action).copy()

    def to_dict(self) -> dict[str, Any]:
        """What the player sees, as in `state.view(player).to_dict()`."""
        return self._view.to_dict()

    def variable(self, name: str, key: str | tuple[str, str] | None = None) -> Any:
        """A variable's value or a pile's cards, as from `state.variable`, if the player sees it.

        `view.variable("hand", view.player)` is the player's own hand.
        """
        variable = self.game.ruleset.variable_named(name)
        if self._has_secrets and not _sees(self._state.position(), self.player, variable, key):
            whose = "" if key is None else f" for {key}"
            raise DesignLabError(
                f"{self.player} cannot see all of {name!r}{whose}. For your own, give view.player. "
                "For a guess, use view.sample(rng).variable(), and for the chances view.beliefs."
            )
        return self._state.variable(name, key)

    @cached_property
    def beliefs(self) -> Beliefs:
        """What the player can infer from all that they have seen, as from `dl.beliefs`."""
        return beliefs_at(self._node(), self.player)

    def _node(self) -> Node:
        return Node(self._state, 0) if self._past is None else self._past()

    def sample(self, rng: random.Random | int | None = None) -> State:
        """A state that the game may be in, drawn from the beliefs with a generator or a seed."""
        if rng is None:
            self._samples += 1
            rng = draw(self._seed, self.turn, self._samples)
        seed = rng.getrandbits(62) if isinstance(rng, random.Random) else rng
        if not self._has_secrets:
            return self._state
        return State(self.game, self.world(Stream(checked_seed(seed))))

    def world(self, stream: Stream) -> Position:
        """Like `sample`, for a search: a position of its own to change."""
        if not self._has_secrets:
            return self._state.position()
        if not self._is_sealed:
            return self._world_at(self._node(), stream)
        pos = self._asked_first(self._world_at(before_answers(self._node()), stream))
        # The seat has since been shown its options, which may rule that world out.
        if legality.legal_actions(pos) == self._state._legal_actions():
            return pos
        return self._asked_first(self._world_at(self._node(), stream))

    def _world_at(self, node: Node, stream: Stream) -> Position:
        pos, is_rough = quick_world(node, hurried(node, self.player), stream)
        self._is_rough |= is_rough
        return pos

    def recalling(self) -> Slices[None]:
        """Catch up with the game so far, in slices, so that a world then comes quickly."""
        if self._has_secrets:
            node = before_answers(self._node()) if self._is_sealed else self._node()
            moment = yield from reaching(node, hurried(node, self.player))
            if moment.is_replayed:
                yield from moment.trail.preparing()

    def _asked_first(self, pos: Position) -> Position:
        return sealed.asked_first(pos, turns.acting_seat(self._state._pos))

    @cached_property
    def _view(self) -> View:
        if self._is_sealed:
            return State(self.game, self._asked_first(self._state._pos)).view(self.player)
        return self._state.view(self.player)

    def __repr__(self) -> str:
        return f"<View of {self.game.name} for {self.player}, turn {self.turn}>"


def _sees(pos: Position, player: str, variable: Variable, key: object) -> bool:
    """Whether no secret lies in what the key picks out. The answer itself tells none."""
    if isinstance(variable, PieceVar):
        # Even an error would tell whether a hidden piece stands there.
        if pos.ruleset.having("conceal"):
            return False
        piece = pos[key] if key is not None else None
        key = piece and piece.owner
    if isinstance(variable, Tokens):
        key = key[1] if isinstance(key, tuple) and len(key) == 2 else None
    kept: set[object] = set()
    for part in components(pos.ruleset, player):
        if isinstance(part, Cards):
            kept |= {zone.owner for zone in part.hidden if zone.pile is variable}
        elif isinstance(part, Values) and part.variable is variable:
            indexes = [cell - variable.offset for cell in part.secret_cells(pos)]
            if isinstance(variable, PieceVar):
                kept |= {each.owner for each in pos.pieces() if each.square.index in indexes}
            else:
                kept |= {part.owner(index) for index in indexes}
    others = {str(each) for each in pos.equipment.owners} - set(map(str, kept))
    return not kept or (None not in kept and str(key) in others)


class Past:
    """The last node of a game in progress, built from its actions only when a bot asks."""

    def __init__(self, start: State, actions: list[Action]) -> None:
        self._node = Node(start, 0)
        self._actions = actions

    def up_to_now(self) -> Callable[[], Node]:
        count = len(self._actions)
        return lambda: self._node_after(count)

    def _node_after(self, count: int) -> Node:
        while self._node.depth < count:
            node, events = self._node, list[Any]()
            (action,) = in_context([self._actions[node.depth]], node.state)
            state = node.state.advance(action, events)
            self._node = Node(state, 0, node, action, tuple(events), depth=node.depth + 1)
        return self._node if self._node.depth == count else self._node.path()[count]
