"""`dl.dice`: dice notation in, an icepool die out."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

import icepool

from designlab.core.dice.notation import Parser
from designlab.core.dice.words import Doubt
from designlab.core.displayed import Displayed
from designlab.core.errors import DesignLabError, quoted, warn
from designlab.core.game.options import Option
from designlab.core.names import capitalised, counted
from designlab.core.read_only import guard

USUAL_DEPTH = 9
_DEPTH = Option(USUAL_DEPTH, name="depth", minimum=0, maximum=50)


class WrittenDie(Displayed, icepool.Die[int]):
    """An icepool die that knows its `expression`, and the `depth` at which explosions stop."""

    expression: str
    # None if nothing explodes.
    depth: int | None
    # How the expression was read, as a sentence.
    reading: str
    doubts: tuple[Doubt, ...]

    @property
    def note(self) -> str:
        """What the figures leave out, if anything."""
        if self.depth is None:
            return ""
        return f"Each die explodes at most {counted(self.depth, 'time')}."

    @property
    def warnings(self) -> tuple[str, ...]:
        return tuple(f"Check the dice {quoted(self.expression)}: {d.text}" for d in self.doubts)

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


guard(WrittenDie, "Make another with dl.dice.")


def dice(expression: str, *, depth: int = USUAL_DEPTH) -> WrittenDie:
    """The exact odds of dice notation, as an icepool die. Any case and spacing will do.

    2d6+1, d%, 4dF      sums, percentile dice and Fudge dice; also -, * and brackets
    4d6kh3, 2d20kl1     keep the highest or the lowest; dh and dl drop them
    3d6!                the highest face rolls again and adds, at most `depth` times a die
    5d10>=8             how many of the dice pass; (2d6)>=8 is 1 if their total does, else 0

    It warns of notation that is unlikely to mean what was meant, such as 2d6>=7.

    `>` always means "more than". A comparison after `!` always counts dice, the extra rolls
    included, and never chooses the faces that explode. In 4d6!kh3 each die's explosions are added
    to it before the highest are kept. d66 is one die with 66 sides.
    """
    die = unwarned_dice(expression, depth)
    for text in die.warnings:
        warn(text)
    return die


def unwarned_dice(expression: str, depth: int) -> WrittenDie:
    """As `dice`, for a caller that shows the die's `doubts` itself."""
    if not isinstance(expression, str):
        raise DesignLabError(f"Dice are given as text such as '2d6+1', not {quoted(expression)}.")
    return _made(str(expression).strip(), _DEPTH.checked(depth))


@lru_cache(maxsize=64)
def _made(expression: str, depth: int) -> WrittenDie:
    parser = Parser(expression, depth)
    term = parser.read()
    # Die's constructor gives a plain Die whatever the class, so this takes over one's state.
    die = object.__new__(WrittenDie)
    vars(die).update(vars(icepool.Die(dict(term.build()))))
    die.expression, die.depth = expression, depth if term.explodes else None
    words = term.words if "d" in parser.whole else f"always {term.low}, with no dice"
    die.reading = f"{capitalised(words)}."
    die.doubts = tuple(
        Doubt(doubt.text, tuple(offer for offer in doubt.offers if _is_readable(offer, depth)))
        for doubt in parser.doubts
    )
    vars(die)["_sealed"] = True
    return die


def _is_readable(expressions: str, depth: int) -> bool:
    try:
        for expression in expressions.split(","):
            Parser(expression, depth).read()
    except DesignLabError:
        return False
    return True
