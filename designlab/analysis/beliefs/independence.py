"""When each side's hidden kinds are sure to stay independent of the other's.

They do if all that a spectator sees of a step is a fact about one side's kinds *and* a fact about
the other's. A built-in rule declares that as `Promise.KEEPS_SIDES_APART`.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from designlab.core.engine.promises import Promise, promises
from designlab.core.secrets.sight import SPECTATOR

if TYPE_CHECKING:
    from designlab.analysis.beliefs.observations import Observation


def keeps_sides_apart(seen: Observation) -> bool:
    """Whether that is proved of this step."""
    if seen.eyes.viewer != SPECTATOR or seen.model is not None:
        return False
    is_double_move = seen.action is not None and len(seen.action.via) > 0
    return all(
        promises(rule, Promise.KEEPS_SIDES_APART) and not rule._links_sides(is_double_move)
        for rule in seen.after.ruleset.rules
    )
