# mypyc: compiled
"""Reaching one offered action by its number, where the rules number their offers.

Each action on offer has exactly one number. Other numbers are blanks, such as a blocked move.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from designlab.core.engine.actions import Action

if TYPE_CHECKING:
    from designlab.core.engine.position import Position


def offer_numbers(pos: Position) -> i64:
    """How many numbers there are."""
    return first_rule_starts(pos) + first_rule_numbers(pos)


def first_rule_numbers(pos: Position) -> i64:
    rules = pos.ruleset.shortcuts.numbering
    if len(rules) == 0:
        return 0
    return rules[0]._offer_numbers(pos)


def first_rule_starts(pos: Position) -> i64:
    """The first rule's numbers come last. It usually has most, and so is spared a second count."""
    rules = pos.ruleset.shortcuts.numbering
    total: i64 = 0
    for index in range(1, len(rules)):
        total += rules[index]._offer_numbers(pos)
    return total


def numbered_offer(pos: Position, number: i64) -> Action | None:
    """The action with this number, or None for a blank or a number past the last."""
    rules = pos.ruleset.shortcuts.numbering
    for index in range(1, len(rules)):
        count = rules[index]._offer_numbers(pos)
        if number < count:
            return rules[index]._numbered_offer(pos, number)
        number -= count
    return rules[0]._numbered_offer(pos, number)
