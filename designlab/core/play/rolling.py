"""One whole roll in a match: drawn from the seed, forced, or entered from physical dice."""

from __future__ import annotations

from numbers import Integral
from typing import TYPE_CHECKING, Any

from designlab.core.engine import legality, turns
from designlab.core.engine.actions import in_context
from designlab.core.errors import EndlessChain, IllegalAction, listed
from designlab.core.play.state import CHANCE, ROLL

if TYPE_CHECKING:
    from collections.abc import Sequence

    from designlab.core.engine.actions import Action
    from designlab.core.play.nodes import Node
    from designlab.core.play.state import State

MOST_REROLLS = 5000


def choice_to_roll(state: State) -> Action | None:
    """The player's action that rolls the dice, where they may choose to."""
    if state.actor == CHANCE:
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
    if all(isinstance(face, Integral) for face in forced):
        return _result_of_faces(results, tuple(int(face) for face in forced))
    if len(forced) > 1:
        raise IllegalAction("Give one result as text, or each die's face as a whole number.")
    wanted = str(forced[0]).strip().casefold()
    by_value = [result for result in results if str(result.value).casefold() == wanted]
    return by_value[0] if by_value else state.action(forced[0])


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
