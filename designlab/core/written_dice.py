"""`dl.dice`: dice notation in, an icepool die out."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

import icepool

from designlab.core.dice_notation import Reader
from designlab.core.errors import DesignLabError, quoted
from designlab.core.options import Option

USUAL_DEPTH = 9
_DEPTH = Option(USUAL_DEPTH, name="depth", minimum=0, maximum=50)


class WrittenDie(icepool.Die[int]):
    """An icepool die that knows its `expression`, and the `depth` at which explosions stop."""

    expression: str
    # None if nothing explodes.
    depth: int | None

    @property
    def note(self) -> str:
        """What the figures leave out, if anything."""
        if self.depth is None:
            return ""
        return f"Each die explodes at most {self.depth} time{'s' * (self.depth != 1)}."

    def format(self, format_spec: str, /, **keywords: Any) -> str:
        """As icepool's, but a table is headed by the expression, not by the name of this class."""
        text: str = super().format(format_spec, **keywords)
        return text.replace(type(self).__name__, self.expression, 1)

    def __reduce__(self) -> tuple[Any, ...]:
        return _made, (self.expression, USUAL_DEPTH if self.depth is None else self.depth)

    def __repr__(self) -> str:
        depth = "" if self.depth is None else f", depth={self.depth}"
        return f"dice({self.expression!r}{depth})"

    def __str__(self) -> str:
        return f"{super().__str__()}{self.note}"

    def _repr_html_(self) -> str:
        from designlab.formats.dice_pages import dice_html

        return dice_html({self.expression: self})


def dice(expression: str, *, depth: int = USUAL_DEPTH) -> WrittenDie:
    """The icepool die that dice notation describes, in any case and spacing.

    2d6+1, d%, 4dF      sums, percentile dice and Fudge dice; also -, * and brackets
    4d6kh3, 2d20kl1     keep the highest or the lowest; dh and dl drop them
    3d6!                the highest face rolls again and adds, at most `depth` times a die
    5d10>=8             how many of the dice pass; (2d6)>=8 is 1 if their total does, else 0
    """
    if not isinstance(expression, str):
        raise DesignLabError(f"Dice are given as text such as '2d6+1', not {quoted(expression)}.")
    return _made(expression.strip(), _DEPTH.checked(depth))


@lru_cache(maxsize=64)
def _made(expression: str, depth: int) -> WrittenDie:
    plan = Reader(expression, depth).read()
    # Die's constructor gives a plain Die whatever the class, so this takes over one's state.
    die = object.__new__(WrittenDie)
    vars(die).update(vars(icepool.Die(dict(plan.build()))))
    die.expression, die.depth = expression, depth if plan.explodes else None
    return die
