"""What playtesters thought of a match."""

from __future__ import annotations

from collections.abc import Sequence
from numbers import Real
from typing import NamedTuple

from designlab.core.errors import DesignLabError, quoted

WORST, BEST = 1, 5
MOST_RATINGS, LONGEST_REMARK = 100, 5000


class Rating(NamedTuple):
    """One person's verdict on a match.

    stars: from 1 to 5, or None if they only made a remark.
    by: their side or their name, or None.
    """

    stars: float | None
    remark: str = ""
    by: str | None = None


def with_rating(
    ratings: Sequence[Rating], stars: object, remark: object, by: object
) -> tuple[Rating, ...]:
    """With this in place of the same person's earlier one. An empty one only takes that away."""
    if not isinstance(remark, str) or not isinstance(by, str | None):
        raise DesignLabError(
            f"A remark and a name are text, not {quoted(by if isinstance(remark, str) else remark)}"
            '. Write it as in match.rate(4, "Too long", by="White").'
        )
    name = " ".join((by or "").split()) or None
    if (size := max(len(remark), len(name or ""))) > LONGEST_REMARK:
        raise DesignLabError(
            f"A remark or a name has at most {LONGEST_REMARK:,} letters, not {size:,}. Shorten it."
        )
    new = Rating(_checked_stars(stars), str(remark).strip(), name)
    by_name = {rating.by: rating for rating in ratings} | {name: new}
    if len(by_name) > MOST_RATINGS:
        raise DesignLabError(f"A match holds at most {MOST_RATINGS} people's ratings.")
    return tuple(one for one in by_name.values() if one.stars is not None or one.remark)


def _checked_stars(stars: object) -> float | None:
    if stars is None:
        return None
    if isinstance(stars, bool) or not isinstance(stars, Real) or not WORST <= float(stars) <= BEST:
        raise DesignLabError(
            f"A rating is a number from {WORST} to {BEST}, not {quoted(stars)}. "
            "For a remark alone, give None."
        )
    number = float(stars)
    return int(number) if number.is_integer() else number
