"""The nodes of a match's tree, and the nodes that one roll adds: drawn, forced or entered."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from numbers import Integral
from typing import TYPE_CHECKING, Any

from designlab.core.engine import legality, sealed, turns
from designlab.core.engine.actions import in_context
from designlab.core.errors import EndlessChain, IllegalAction, listed
from designlab.core.play.state import CHANCE, ROLL

if TYPE_CHECKING:
    from collections.abc import Sequence

    from designlab.core.engine.actions import Action
    from designlab.core.engine.events import Event
    from designlab.core.play.state import State
    from designlab.core.players.outcome import Outcome

MOST_REROLLS = 5000


@dataclass(eq=False, repr=False)
class Node:
    """A state of a match, and how play got there from its parent.

    action, events: what was played and what it did. The root and an ending have no action.
    seed: the dice of this line. A drawn roll came from it, and later rolls do.
    next_seed: the dice of later rolls instead, where new ones were asked for just after a roll.
    unused_rolls: forced results that a rerun's rules did not have, kept for the next rerun, each
        under its turn and its number in the turn.
    forced: the roll was chosen or entered, not drawn.
    joined: it continues its parent's roll, so stepping treats the two as one.
    ending: an outcome from outside the rules, such as a resignation.
    comment, nags: an annotator's words, and glyphs as PGN numbers them (1 is "!").
    starting_comment: words that stand before the action, at the head of a variation.
    times: each player's seconds on arriving here, where a clock or a file gave them. In an
        untimed game, a player's are None until the file has given them.
    children: what was played next, the main line first. `onward` is the one last visited.
    number: its place in the order in which the match's nodes were made.
    """

    state: State
    seed: int
    parent: Node | None = None
    action: Action | None = None
    events: tuple[Event, ...] = ()
    forced: bool = False
    joined: bool = False
    ending: Outcome | None = None
    comment: str = ""
    number: int = 0
    depth: int = 0
    children: list[Node] = field(default_factory=list)
    onward: Node | None = None
    nags: tuple[int, ...] = ()
    times: tuple[float | None, ...] | None = None
    starting_comment: str = ""
    next_seed: int | None = None
    unused_rolls: tuple[tuple[tuple[int, int], str], ...] = ()

    @property
    def later_seed(self) -> int:
        """The dice of whatever is played from here."""
        return self.seed if self.next_seed is None else self.next_seed

    @property
    def outcome(self) -> Outcome | None:
        """The state's outcome, or the ending from outside the rules."""
        return self.ending or self.state.outcome

    @cached_property
    def is_roll(self) -> bool:
        """Whether chance, not a player, led here."""
        return self.action is not None and _is_result(self.action)

    @cached_property
    def notation(self) -> str:
        """The action as it is written, or the ending."""
        return str(self.action or self.ending or "")

    def path(self) -> list[Node]:
        """The nodes from the root to this one."""
        nodes = [self]
        while (parent := nodes[-1].parent) is not None:
            nodes.append(parent)
        return nodes[::-1]

    def after(
        self,
        action: Action | str,
        seed: int,
        *,
        forced: bool,
        joined: bool = False,
        again: bool = False,
    ) -> Node:
        """The child that an action leads to. A new one is not part of the tree until attached.

        again: a new one in any case, for a variation that starts with the move that it replaces.
        """
        legal = self.state.action(action)
        for child in () if again else self.children:
            if child.action == legal and child.seed == seed:
                return child
        events: list[Event] = []
        state = self.state.advance(legal, events)
        _ = state.outcome  # A rule that fails on the new state must fail before it is kept.
        is_roll = _is_result(legal)
        is_reroll = is_roll and self.is_roll and self.turn_played == self.state.turn
        return Node(
            state,
            seed,
            self,
            legal,
            tuple(events),
            forced=forced and is_roll,
            joined=joined or is_reroll,
            depth=self.depth + 1,
        )

    def ended(self, ending: Outcome) -> Node:
        """The child in which play ends from outside the rules. A new one is not yet attached."""
        ending = self.state.position().own_outcome(ending)
        known = (child for child in self.children if child.ending == ending)
        return next(known, Node(self.state, self.seed, self, ending=ending, depth=self.depth + 1))

    @property
    def turn_played(self) -> int:
        """The turn in which the action was played."""
        return self.state.turn if self.parent is None else self.parent.state.turn

    def __repr__(self) -> str:
        return f"<Node {self.number}, turn {self.turn_played}>"


def _is_result(action: Action) -> bool:
    return action.state.actor == CHANCE and not turns.is_resignation(action)


def choice_to_roll(state: State) -> Action | None:
    """The player's action that rolls the dice, where they may choose to."""
    # What follows a sealed answer depends on the others, which are secret.
    if state.actor == CHANCE or sealed.open_choice(state._pos) is not None:
        return None
    return next((a for a in state.actions() if a.origin is None and a.key == ROLL), None)


def drawn(state: State, seed: int) -> Action:
    """The result that this seed's dice give at a chance step."""
    pos = state.position()
    step = legality.current_step(pos)
    assert step is not None
    return in_context([turns.rolled(pos, step, seed)], state)[0]


def roll_from(node: Node, seed: int, forced: Sequence[Any]) -> list[Node]:
    """The nodes of one roll, not yet attached."""
    turn, nodes = node.state.turn, []
    if node.state.actor != CHANCE:
        choice = choice_to_roll(node.state)
        if choice is None:
            raise IllegalAction(f"There is nothing to roll: {why_no_roll(node.state)}.")
        node = node.after(choice, seed, forced=False)
        nodes.append(node)
    if forced:
        action = _forced_result(node.state, forced)
        return [*nodes, node.after(action, seed, forced=True, joined=bool(nodes))]
    while node.state.actor == CHANCE and node.state.turn == turn:
        node = node.after(drawn(node.state, seed), seed, forced=False, joined=bool(nodes))
        nodes.append(node)
        if len(nodes) > MOST_REROLLS:
            raise EndlessChain(
                f"The dice were rolled {MOST_REROLLS:,} times in one turn. "
                "The rules ask for a reroll with no way out."
            )
    return nodes


def why_no_roll(state: State) -> str:
    if state.outcome is not None:
        return f"the game is over ({state.outcome})"
    if not state.game.ruleset.has_dice():
        return f"{state.game.name} has no dice"
    return f"{state.actor} is to play"


def _forced_result(state: State, forced: Sequence[Any]) -> Action:
    if len(forced) == 1 and isinstance(forced[0], list | tuple):
        forced = forced[0]
    results = state.actions()
    # A card may be named by a number.
    is_name = len(forced) == 1 and all(result.card is not None for result in results)
    if not is_name and all(isinstance(face, Integral) for face in forced):
        return _result_of_faces(results, tuple(int(face) for face in forced))
    if len(forced) > 1:
        raise IllegalAction("Give one result as text, or each die's face as a whole number.")
    wanted = str(forced[0]).strip().casefold()
    by_value = [result for result in results if str(result.value).casefold() == wanted]
    return by_value[0] if by_value else state.action(str(forced[0]) if is_name else forced[0])


def _result_of_faces(results: list[Action], faces: tuple[int, ...]) -> Action:
    # Where the results ignore the order of the dice, so does the entry.
    unordered = all(list(r.faces) == sorted(r.faces, reverse=True) for r in results)
    for wanted in (faces, tuple(sorted(faces, reverse=True)) if unordered else faces):
        for result in results:
            if result.faces and result.faces == wanted:
                return result
    dice = list(zip(*(result.faces for result in results), strict=False))
    if not dice:
        raise IllegalAction(f"This roll has no numbered dice. Choose {listed(results, 'or')}.")
    ranges = listed(f"{min(die)} to {max(die)}" for die in dice)
    raise IllegalAction(f"The dice cannot show {listed(faces)}. This roll takes {ranges}.")


def follows_the_choice_to_roll(node: Node) -> bool:
    """Whether the next action is a roll that the player has just chosen to make."""
    chose = node.action is not None and not node.is_roll and node.action.key == ROLL
    return chose and node.state.actor == CHANCE
