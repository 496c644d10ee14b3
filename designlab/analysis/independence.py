"""When each side's hidden kinds are sure to stay independent of the other's.

They do if all that a spectator sees of a step is a fact about one side's kinds *and* a fact about
the other's. Under the rules below, what a player may do depends on their own kinds and on squares
that all can see. What then happens depends on the kinds of the pieces that take part, which are
shown, or on how many there are of a kind, which is the same in every world.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from designlab import rules
from designlab.core.sight import SPECTATOR

if TYPE_CHECKING:
    from designlab.analysis.observations import Observation

# Not their subclasses, which may do anything.
_APART = (
    rules.Aura, rules.Bomb, rules.Escape, rules.HiddenKinds, rules.LastOfKind, rules.Movement,
    rules.NoActionDraws, rules.NoActionLoses, rules.NoCapturersDraw, rules.QuietTurns,
    rules.RemoteStrike, rules.SecretSetUp, rules.TurnLimit,
)  # fmt: skip


def keeps_sides_apart(seen: Observation) -> bool:
    """Whether that is proved of this step."""
    ruleset = seen.after.ruleset
    if seen.eyes.viewer != SPECTATOR or seen.model is not None:
        return False
    if not all(type(rule) in _APART for rule in ruleset.rules):
        return False
    # Promotion may change how many there are of a kind, and `progress` counts in secret.
    counts = any(isinstance(rule, rules.QuietTurns) and rule.progress for rule in ruleset.rules)
    if counts or any(kind.promotes_to for kind in ruleset.equipment.kinds):
        return False
    # A piece of either side may have lent this double move.
    is_lent = any(isinstance(rule, rules.Aura) and rule.helps_all for rule in ruleset.rules)
    return not (is_lent and seen.action is not None and seen.action.via)
