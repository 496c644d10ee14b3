"""What to write in place of a first guess at rolling dice in a hook."""

import re

from designlab.core.errors import DesignLabError, quoted


def how_to_roll(die: object = "d6") -> str:
    return (
        f"Declare `die = dl.Roll('die', {quoted(die)})` in the rule's class body. Then "
        "`pos.roll(self.die)` gives its value, and `pos.push(self.die)` makes it the next step."
    )


def not_a_step(given: object) -> DesignLabError:
    """The error for `pos.roll("d6")` and the like."""
    die = getattr(given, "expression", given)
    is_notation = isinstance(die, str) and re.search(r"[dD][0-9%F]", die)
    if type(die) is int:
        die = f"d{die}"
    elif not is_notation and not isinstance(die, list | dict):
        die = "d6"
    return DesignLabError(f"{quoted(given)} is not a Roll or a Choice. {how_to_roll(die)}")


def step_usage(name: str, is_chance: bool) -> str:
    """Advice for a step that was used as if it were its result."""
    if is_chance:
        return f"A Roll only lists its outcomes: `pos.roll(self.{name})` gives its value."
    return (
        f"A Choice only lists its options: `pos.push(self.{name})` asks the player, "
        "and `resolve` gets the answer as `action.value`."
    )
