# mypyc: compiled
"""Which shortcuts a game's rules allow. None of them changes how a game goes.

A shortcut needs a promise from every rule that could break it (see `promises.py`), so a
designer's rule switches off exactly the shortcuts that it touches.

Where rules number their offers, each action has exactly one number. Other numbers are blanks,
such as a blocked move.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from librt.vecs import vec
from mypy_extensions import i64

from designlab.core.engine.actions import Action
from designlab.core.engine.rule import Rule
from designlab.core.shortcuts.promises import Promise, promises

if TYPE_CHECKING:
    from designlab.core.engine.position import Position
    from designlab.core.engine.ruleset import Ruleset

# What `Rule._foresee` says of a move.
UNKNOWN: Final = 0
ALLOWED: Final = 1
FORBIDDEN: Final = 2
# As is every other plain move from the same square.
ALLOWED_ANYWHERE: Final = 3

# The hooks that can change what happens to a piece while nobody moves and nothing ends the game.
_SHAPING_A_ROLL: Final = (
    "start_turn", "end_turn", "offer", "amend", "forbid", "forbid_result", "choices", "resolve",
    "intercept", "prevent_removal", "on_remove", "on_move", "on_event",
)  # fmt: skip


class Shortcuts:
    """skips_lists: a random action can be drawn by its number, without listing the others.
    skips_move_trials, skips_capture_trials: a plain move can be judged without playing it.
    placer: the one rule that offers anything, if that is an action for each empty place.
    """

    def __init__(self) -> None:
        self.numbering: vec[Rule] = vec[Rule]()
        # By seat, the number at which a legal action was last found. It is only tried first.
        self.last_legal: vec[i64] = vec[i64]()
        self.placer: Rule | None = None
        self.skips_lists = False
        self.skips_move_trials = False
        self.skips_capture_trials = False

    def derive(self, ruleset: Ruleset) -> None:
        numbering = [rule for rule in ruleset.offer if promises(rule, Promise.NUMBERS_OFFERS)]
        self.numbering = vec[Rule](numbering)
        self.last_legal = vec[i64]([0] * ruleset.equipment.seats)
        for rule in self.numbering:
            rule.numbers_offers = True
        self.skips_lists = len(self.numbering) > 0 and not _needing_lists(ruleset)
        if len(ruleset.offer) == 1 and len(ruleset.amend) == 0:
            only = ruleset.offer[0]
            self.placer = only if promises(only, Promise.OFFERS_EMPTY_PLACES) else None
        self.skips_move_trials = not needing_move_trials(ruleset)
        self.skips_capture_trials = self.skips_move_trials and not _needing_capture_trials(ruleset)

    def switch_off(self) -> None:
        """Take the long way everywhere, to check the shortcuts against."""
        self.skips_lists = self.skips_move_trials = self.skips_capture_trials = False
        self.placer = None


def _needing_lists(ruleset: Ruleset) -> list[tuple[Rule, str]]:
    """The rules, with their hooks, for which all the actions must be listed in every turn."""
    return _unpromised(ruleset, "offer", Promise.NUMBERS_OFFERS) + _unpromised(ruleset, "amend")


def needing_move_trials(ruleset: Ruleset) -> list[tuple[Rule, str]]:
    """Those for which every move must be played to see whether it is legal."""
    judges = _unpromised(ruleset, "forbid_result", Promise.FORESEES_RESULTS)
    return judges + _unpromised(ruleset, "on_move", Promise.ONLY_KEEPS_RECORDS)


def _needing_capture_trials(ruleset: Ruleset) -> list[tuple[Rule, str]]:
    """Those for which every capture must be."""
    savers = _unpromised(ruleset, "prevent_removal")
    return savers + _unpromised(ruleset, "on_remove", Promise.ONLY_KEEPS_RECORDS)


def keeps_fates_apart(ruleset: Ruleset) -> bool:
    """Whether one piece can be followed through many rolls without the rest of the position."""
    return not any(
        _unpromised(ruleset, hook, Promise.KEEPS_FATES_APART) for hook in _SHAPING_A_ROLL
    )


def _unpromised(
    ruleset: Ruleset, hook: str, promise: Promise | None = None
) -> list[tuple[Rule, str]]:
    """The rules that have a hook, but for those that make the promise."""
    return [(r, hook) for r in ruleset.having(hook) if promise is None or not promises(r, promise)]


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
