"""How a board looks, as data. Pictures, the print kit and the widgets all draw from it.

x runs to the right and y down, from the top left corner as the first player sees it.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

# The side of the box that a piece and its marks are drawn in. Each outline should hold that box.
SIDE = 100

Point = tuple[float, float]
Shade = Literal["plain", "light", "dark"]


@dataclass(frozen=True)
class PlaceShape:
    """One place. Its outline is the corners of a polygon, measured from its centre."""

    name: str
    centre: Point
    outline: tuple[Point, ...]
    # A plain place has a line round it. Light and dark ones make a chequer, and need none.
    shade: Shade = "plain"
    # Written on the place, for a board whose coordinates do not name it.
    label: str = ""

    @property
    def corners(self) -> list[Point]:
        """The outline, measured from the corner of the board."""
        return [(self.centre[0] + x, self.centre[1] + y) for x, y in self.outline]

    @property
    def area(self) -> float:
        sides = pairwise([*self.outline, self.outline[0]])
        return abs(sum(a[0] * b[1] - b[0] * a[1] for a, b in sides)) / 2


@dataclass(frozen=True)
class Geometry:
    """An empty board: the background at the bottom, then the links, then the places."""

    width: float
    height: float
    places: tuple[PlaceShape, ...]
    # The names of two places, for each line to draw between their centres.
    links: tuple[tuple[str, str], ...] = ()
    # The coordinates round the edge: each one's text and its x or y, from the top left.
    x_labels: tuple[tuple[str, float], ...] = ()
    y_labels: tuple[tuple[str, float], ...] = ()
    # SVG text, fitted to the whole board.
    background: str = ""

    def has_gaps(self) -> bool:
        """Whether any of the board's rectangle is in no place."""
        return sum(place.area for place in self.places) < self.width * self.height

    def link_ends(self) -> list[tuple[Point, Point]]:
        centres = {place.name: place.centre for place in self.places}
        return [(centres[start], centres[end]) for start, end in self.links]

    def flipped(self) -> Geometry:
        """The board as seen from the far side. Whoever draws the background must turn it too."""
        places = [
            replace(
                place,
                centre=(self.width - place.centre[0], self.height - place.centre[1]),
                outline=tuple((-x, -y) for x, y in place.outline),
            )
            for place in self.places
        ]
        return replace(
            self,
            places=tuple(places),
            x_labels=tuple((text, self.width - x) for text, x in reversed(self.x_labels)),
            y_labels=tuple((text, self.height - y) for text, y in reversed(self.y_labels)),
        )
