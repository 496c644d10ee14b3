# mypyc: compiled
"""Drawing a legal action, each as likely as any other, without judging them all."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from designlab.core.engine.actions import Action
from designlab.core.engine.bits import count_of, nth_place
from designlab.core.engine.legality import candidates, current_step, gather, is_legal, menu
from designlab.core.engine.position import Position
from designlab.core.engine.randomness import Stream
from designlab.core.engine.rule import Rule
from designlab.core.queries.board_queries import empty_in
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
    """It draws just as `_from_list` would, from a list of empty places that is never made.

    `pos.pool` has each word's empty places, how many come before each word, and the entries of that
    list which were moved. An entry counts from `pos.pool_stamp`, so no old one needs clearing.
    """
    words = pos.words
    if len(pos.pool) == 0:
        pos.pool = vec[i64]([0] * (2 * words + pos.size))
    pos.pool_stamp += pos.size
    pool, stamp = pos.pool, pos.pool_stamp
    left: i64 = 0
    for word in range(words):
        members = empty_in(pos, word)
        pool[word] = members
        pool[words + word] = left
        left += count_of(members)
    while left > 0:
        at = stream.below(left)
        number = pool[2 * words + at] - stamp
        if number < 0:
            number = at
        holder: i64 = 0
        for word in range(1, words):
            holder += 1 + ((number - pool[words + word]) >> 63)
        index = nth_place(holder, pool[holder], number - pool[words + holder])
        action = placer._numbered_offer(pos, index)
        if action is not None and is_legal(pos, action):
            return action
        left -= 1
        last = pool[2 * words + left]
        if last < stamp:
            last = stamp + left
        pool[2 * words + at] = last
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
