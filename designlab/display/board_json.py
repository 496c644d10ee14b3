"""A board's geometry as the widgets get it. widgets/src/board/geometry.ts reads it."""

from functools import lru_cache
from typing import TypedDict

from designlab.core.game.geometry import Background, Caption, Key, PlaceShape, Point, Shade, Shape
from designlab.core.game.layout import Layout
from designlab.display.art.shapes import background_uri


class BoardJson(TypedDict):
    width: float
    height: float
    # Each different outline, once.
    outlines: list[tuple[Point, ...]]
    # Each place's name, x, y, index in `outlines`, shade, tint and the words about it.
    places: list[tuple[str, float, float, int, Shade, str, str]]
    ground: tuple[Shape, ...]
    arrows: tuple[Shape, ...]
    captions: tuple[Caption, ...]
    tags: tuple[Caption, ...]
    key: Key
    inset: float
    turns: bool
    x_labels: list[tuple[str, float]]
    y_labels: list[tuple[str, float]]
    # Its picture is a data URI.
    background: Background | None


@lru_cache(maxsize=16)
def board_json(board: Layout) -> BoardJson | None:
    """None in a game with no board."""
    geometry = board.geometry()
    if geometry is None:
        return None
    outlines = list(dict.fromkeys(place.outline for place in geometry.places))
    behind = geometry.background
    return {
        "width": geometry.width,
        "height": geometry.height,
        "outlines": outlines,
        "places": [
            (p.name, *p.centre, outlines.index(p.outline), p.shade, p.tint, _words(p))
            for p in geometry.places
        ],
        "ground": geometry.ground,
        "arrows": geometry.arrows,
        "captions": geometry.captions,
        "tags": geometry.tags,
        "key": geometry.key,
        "inset": geometry.inset,
        "turns": geometry.turns(),
        "x_labels": list(geometry.x_labels),
        "y_labels": list(geometry.y_labels),
        "background": behind and behind._replace(picture=background_uri(behind.picture)),
    }


def _words(place: PlaceShape) -> str:
    return ", ".join(filter(None, [place.label, place.about]))
