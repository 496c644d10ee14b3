"""A board's geometry as the widgets get it. widgets/src/board/geometry.ts reads it."""

from functools import lru_cache
from typing import TypedDict

from designlab.core.game.geometry import Point, Shade
from designlab.core.game.layout import Layout
from designlab.display.art.embedding import own_drawing_uri


class BoardJson(TypedDict):
    width: float
    height: float
    # Each different outline, once.
    outlines: list[tuple[Point, ...]]
    # Each place's name, x, y, index in `outlines`, shade and label.
    places: list[tuple[str, float, float, int, Shade, str]]
    links: list[tuple[str, str]]
    x_labels: list[tuple[str, float]]
    y_labels: list[tuple[str, float]]
    # A data URI, or empty.
    background: str


@lru_cache(maxsize=16)
def board_json(board: Layout) -> BoardJson | None:
    """None in a game with no board."""
    geometry = board.geometry()
    if geometry is None:
        return None
    outlines = list(dict.fromkeys(place.outline for place in geometry.places))
    return {
        "width": geometry.width,
        "height": geometry.height,
        "outlines": outlines,
        "places": [
            (place.name, *place.centre, outlines.index(place.outline), place.shade, place.label)
            for place in geometry.places
        ],
        "links": list(geometry.links),
        "x_labels": list(geometry.x_labels),
        "y_labels": list(geometry.y_labels),
        "background": geometry.background and own_drawing_uri(geometry.background),
    }
