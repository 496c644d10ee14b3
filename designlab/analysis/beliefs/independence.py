"""When each side's hidden kinds are sure to stay independent of the other's.

They do if all that a spectator sees of a step is a fact about one side's kinds *and* a fact about
the other's. A built-in rule promises that by `_keeps_sides_apart`: what a player may do depends on
their own kinds and on squares that all can see, and what then happens on kinds that are shown.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from designlab.core.secrets.sight import SPECTATOR

if TYPE_CHECKING:
    from designlab.analysis.beliefs.observations import Observation


def keeps_sides_apart(seen: Observation) -> bool:
    """Whether that is proved of this step."""
    if seen.eyes.viewer != SPECTATOR or seen.model is not None:
        return False
    is_double_move = seen.action is not None and len(seen.action.via) > 0
    for rule in seen.after.ruleset.rules:
        # A promise is not inherited, since a subclass may do anything.
        promise = vars(type(rule)).get("_keeps_sides_apart")
        if promise is None or not promise(rule, is_double_move):
            return False
    return True
