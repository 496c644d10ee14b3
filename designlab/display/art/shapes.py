"""The parts of a board's geometry as SVG, for both the pictures and the print kit."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import dist

from designlab.board.map_picture import LARGEST_PICTURE
from designlab.core.game.geometry import Caption, Geometry, Point, Shape
from designlab.display.art.embedding import own_drawing_uri
from designlab.display.markup import escape

# How far from a corner a Bézier curve's control points go, to draw a quarter of a circle.
_CONTROL = 0.4477


def backdrop(geometry: Geometry, *, flip: bool = False) -> str:
    """What lies under the places: the designer's picture, and the ground."""
    picture = ""
    if (box := geometry.background) is not None:
        picture = (
            f'<image href="{background_uri(box.picture)}" x="{box.x}" y="{box.y}" '
            f'width="{box.width}" height="{box.height}" preserveAspectRatio="none"/>'
        )
    return _turned(picture + paths(geometry.ground), geometry, flip)


def overlay(geometry: Geometry, *, flip: bool = False) -> str:
    """What lies on the places, under the pieces: the arrows, and the captions."""
    return _turned(paths(geometry.arrows), geometry, flip) + texts(geometry.captions)


def background_uri(picture: str) -> str:
    is_bitmap = picture.startswith(("data:image/png;", "data:image/jpeg;"))
    return picture if is_bitmap else own_drawing_uri(picture, LARGEST_PICTURE)


def _turned(shapes: str, geometry: Geometry, flip: bool) -> str:
    turn = f"rotate(180 {geometry.width / 2:g} {geometry.height / 2:g})"
    return f'<g transform="{turn}">{shapes}</g>' if flip and shapes else shapes


def paths(shapes: Iterable[Shape]) -> str:
    drawn = "".join(
        f'<path d="{shape.path}" fill="{shape.fill}" stroke="{shape.stroke}" '
        f'stroke-width="{shape.width:g}" opacity="{shape.opacity:g}"/>'
        for shape in shapes
        if shape.path
    )
    return drawn and f'<g stroke-linecap="round" stroke-linejoin="round">{drawn}</g>'


def texts(captions: Iterable[Caption]) -> str:
    drawn = ""
    for text, (x, y), size, (right, down), colour, has_rim in captions:
        rim = f' stroke="#fff" stroke-opacity=".9" stroke-width="{size / 4:.1f}"' * has_rim
        drawn += (
            f'<text x="{x + right:g}" y="{y + down + 0.35 * size:.1f}" font-size="{size:g}" '
            f'fill="{colour}"{rim}>{escape(text)}</text>'
        )
    style = 'font-weight="700" paint-order="stroke" stroke-linejoin="round"'
    return drawn and f"<g {style}>{drawn}</g>"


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
