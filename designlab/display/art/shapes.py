"""The parts of a board's geometry as SVG, for both the pictures and the print kit."""

from collections.abc import Sequence
from itertools import pairwise
from math import dist

from designlab.core.game.geometry import Geometry, Point
from designlab.display.art.embedding import own_drawing_uri

# How far from a corner a Bézier curve's control points go, to draw a quarter of a circle.
_CONTROL = 0.4477


def backdrop(geometry: Geometry, link_colour: str, *, flip: bool = False) -> str:
    """What lies under the places: the background, and the links."""
    width, height, shapes = geometry.width, geometry.height, ""
    if geometry.background:
        shapes += (
            f'<image href="{own_drawing_uri(geometry.background)}" width="{width}" '
            f'height="{height}" transform="rotate({180 * flip} {width / 2} {height / 2})"/>'
        )
    if lines := "".join(f"M{_text(a)}L{_text(b)}" for a, b in geometry.link_ends()):
        shapes += f'<path d="{lines}" stroke="{link_colour}" stroke-width="6"/>'
    return shapes


def polygon(corners: Sequence[Point]) -> str:
    """The `d` of a path through these corners, kept short since a board has hundreds."""
    sides = (
        f"H{x:g}" if y == before[1] else f"V{y:g}" if x == before[0] else f"L{x:g} {y:g}"
        for before, (x, y) in pairwise(corners)
    )
    return f"M{_text(corners[0])}{''.join(sides)}z"


def rounded(corners: Sequence[Point], radius: float) -> str:
    """The `d` of a path round a polygon with rounded corners."""
    curves = []
    for index, corner in enumerate(corners):
        before, after = corners[index - 1], corners[(index + 1) % len(corners)]
        cut = min(radius, dist(corner, before) / 2, dist(corner, after) / 2)
        start, first = (_towards(corner, before, cut * share) for share in (1, _CONTROL))
        second, end = (_towards(corner, after, cut * share) for share in (_CONTROL, 1))
        curves.append(f"{start}C{first} {second} {end}")
    return f"M{'L'.join(curves)}z"


def _towards(start: Point, end: Point, distance: float) -> str:
    share = distance / (dist(start, end) or 1)
    x, y = (round(a + (b - a) * share, 1) for a, b in zip(start, end, strict=True))
    return _text((x, y))


def _text(point: Point) -> str:
    return f"{point[0]:g} {point[1]:g}"
