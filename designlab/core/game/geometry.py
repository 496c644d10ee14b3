"""How a board looks, as data. Pictures, the print kit and the widgets all draw from it.

x runs to the right and y down, from the top left corner as the first player sees it.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal, NamedTuple

# The side of the box that a piece and its marks are drawn in. Each outline should hold that box.
SIDE = 100
INK = "#1d2733"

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
    # A colour in place of its shade's.
    tint: str = ""
    # What its colour and arrows tell, and its label, for a reader who cannot see them.
    about: str = ""
    label: str = ""

    @property
    def corners(self) -> list[Point]:
        """The outline, measured from the corner of the board."""
        return [(self.centre[0] + x, self.centre[1] + y) for x, y in self.outline]

    @property
    def area(self) -> float:
        sides = pairwise([*self.outline, self.outline[0]])
        return abs(sum(a[0] * b[1] - b[0] * a[1] for a, b in sides)) / 2


class Shape(NamedTuple):
    """An SVG path, whose lines have round ends and joins."""

    path: str
    fill: str = "none"
    stroke: str = "none"
    width: float = 0
    opacity: float = 1


class Caption(NamedTuple):
    """A line of text, centred `shift` from a point. It stays upright when the board turns."""

    text: str
    at: Point
    size: float
    shift: Point = (0, 0)
    colour: str = INK
    # A white rim keeps it legible over an arrow or a piece.
    has_rim: bool = False


class Key(NamedTuple):
    """What the colours mean, drawn below the board from either side."""

    height: float = 0
    shapes: tuple[Shape, ...] = ()
    captions: tuple[Caption, ...] = ()


class Background(NamedTuple):
    """A designer's picture, as SVG text or as the data URI of a PNG or a JPEG, and its box."""

    picture: str
    x: float
    y: float
    width: float
    height: float


@dataclass(frozen=True)
class Geometry:
    """An empty board. From the bottom: background, ground, places, arrows and captions."""

    width: float
    height: float
    places: tuple[PlaceShape, ...]
    background: Background | None = None
    ground: tuple[Shape, ...] = ()
    arrows: tuple[Shape, ...] = ()
    captions: tuple[Caption, ...] = ()
    # Captions that go over the pieces too, where a place has no room beside them.
    tags: tuple[Caption, ...] = ()
    key: Key = Key()  # noqa: RUF009 (it is a tuple)
    # The coordinates round the edge: each one's text and its x or y, from the top left.
    x_labels: tuple[tuple[str, float], ...] = ()
    y_labels: tuple[tuple[str, float], ...] = ()
    # How far in from each side of a piece's box its corner must move to lie within a place.
    inset: float = 0
    # Whether its captions name its places.
    has_names: bool = False
    is_upright: bool = False

    def turns(self) -> bool:
        """A board with names is read from one side, and an upright one has a bottom."""
        return not (self.has_names or self.is_upright)

    def has_gaps(self) -> bool:
        """Whether any of the board's rectangle is in no place."""
        return sum(place.area for place in self.places) < self.width * self.height

    def flipped(self) -> Geometry:
        """The board as seen from the far side. Whoever draws its paths must turn them too."""
        places = [
            replace(
                place,
                centre=self._opposite(place.centre),
                outline=tuple((-x, -y) for x, y in place.outline),
            )
            for place in self.places
        ]
        return replace(
            self,
            places=tuple(places),
            captions=tuple(each._replace(at=self._opposite(each.at)) for each in self.captions),
            tags=tuple(each._replace(at=self._opposite(each.at)) for each in self.tags),
            x_labels=tuple((text, self.width - x) for text, x in reversed(self.x_labels)),
            y_labels=tuple((text, self.height - y) for text, y in reversed(self.y_labels)),
        )

    def _opposite(self, point: Point) -> Point:
        return self.width - point[0], self.height - point[1]
