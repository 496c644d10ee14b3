# mypyc: compiled
"""Drawing a legal action, each as likely as any other, without judging them all."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from designlab.core.engine.actions import Action
from designlab.core.engine.legality import candidates, current_step, gather, is_legal, menu
from designlab.core.engine.position import Position
from designlab.core.engine.randomness import Stream
from designlab.core.engine.rule import Rule
from designlab.core.queries.board_queries import fill_with_empty
from designlab.core.shortcuts.fast_paths import (
    first_rule_numbers,
    first_rule_starts,
    numbered_offer,
)

# After so many blanks and illegal actions, few are likely to be legal, and a list is quicker.
_MOST_DRAWS_BY_NUMBER: Final = 20


def random_action(pos: Position, stream: Stream) -> Action | None:
    """A legal action at a player's decision, or None if there is none.

    Every draw favours no action over another, so neither does the first that is legal.
    """
    step = current_step(pos)
    if step is not None:
        options = menu(pos, step).actions
        return options[stream.below(len(options))]
    if pos.ruleset.shortcuts.skips_lists:
        action = _by_number(pos, stream)
        return _from_list(pos, candidates(pos), stream) if action is None else action
    placer = pos.ruleset.shortcuts.placer
    if placer is not None:
        return _by_place(pos, placer, stream)
    actions: list[Action] = []
    # While a house rule leaves the offers alone, a seed gives the game that it gives without it.
    action = _by_number(pos, stream) if gather(pos, actions) and actions else None
    return _from_list(pos, actions, stream) if action is None else action


def _by_number(pos: Position, stream: Stream) -> Action | None:
    start = first_rule_starts(pos)
    numbers = start + first_rule_numbers(pos)
    draws_left: i64 = _MOST_DRAWS_BY_NUMBER if numbers > 0 else 0
    while draws_left > 0:
        number = stream.below(numbers)
        if number < start:
            action = numbered_offer(pos, number)
        else:
            action = pos.ruleset.shortcuts.numbering[0]._numbered_offer(pos, number - start)
        if action is not None and is_legal(pos, action):
            return action
        draws_left -= 1
    return None


def _by_place(pos: Position, placer: Rule, stream: Stream) -> Action | None:
    """It draws just as `_from_list` would."""
    indexes = vec[i64]([0] * pos.size)
    left = fill_with_empty(pos, indexes)
    while left > 0:
        at = stream.below(left)
        action = placer._numbered_offer(pos, indexes[at])
        if action is not None and is_legal(pos, action):
            return action
        left -= 1
        indexes[at] = indexes[left]
    return None


def _from_list(pos: Position, actions: list[Action], stream: Stream) -> Action | None:
    left: i64 = len(actions)
    while left > 0:
        index = stream.below(left)
        action = actions[index]
        if is_legal(pos, action):
            return action
        left -= 1
        actions[index] = actions[left]
    return None
