"""Stacks of tokens: how each is drawn, and where it lies among the others on its place."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from math import ceil, cos, pi, sin, sqrt
from typing import Any, NamedTuple

from designlab.core.engine.tokens import Tokens
from designlab.core.game.game import Game
from designlab.core.game.geometry import SIDE, Point
from designlab.core.game.layout import Layout
from designlab.display.art.drawings import FONT, Palette, emblem, palette, square_svg
from designlab.display.art.shapes import rounded

# A stack is drawn no taller than this, however many it has.
TALLEST = 3
_RADIUS, _THICKNESS = 38, 6
_MOST_ROOM = 1.3
# The corners of each variable's shape, so that two of one colour differ. The first is round.
_CORNERS = (0, 4, 6, 5, 3)
# The middle of each of a few stacks that share a place, and their size.
_SPOTS: dict[int, tuple[list[Point], float]] = {
    1: ([(50, 50)], 88),
    2: ([(27, 55), (73, 45)], 62),
    3: ([(50, 30), (25, 73), (75, 73)], 54),
}


class Numeral(NamedTuple):
    """The count on a stack: its middle and size within the stack's drawing, and its colour."""

    text: str
    x: float
    y: float
    size: float
    ink: str


class Stack(NamedTuple):
    """One row of a view's tokens, with the corner and size of its drawing in its place's box."""

    row: Mapping[str, Any]
    tokens: Tokens
    x: float
    y: float
    size: float
    numeral: Numeral | None

    @property
    def height(self) -> int:
        return min(int(self.row["count"]), TALLEST)


def stacks(game: Game, view: Mapping[str, Any]) -> list[Stack]:
    """Those of a view. They make room for a piece."""
    by_place = defaultdict(list)
    for row in view.get("tokens", ()):
        by_place[row["square"]].append(row)
    held = {piece["square"] for piece in view["pieces"]}
    named = {tokens.name: tokens for tokens in game.ruleset.tokens}
    laid = []
    for place, rows in by_place.items():
        middles, size = _along_the_foot(len(rows)) if place in held else _spots(len(rows))
        # A wide place has room beside the box, but its name may be just above.
        room = _room(game.board)[place]
        middles = [(50 + (x - 50) * room, y) for x, y in middles]
        size *= room if len(rows) == 2 else sqrt(room)
        for row, (x, y) in zip(rows, middles, strict=True):
            tokens = named[row["name"]]
            numeral = _numeral(tokens, row["count"], palette(game.colours[row["owner"]]))
            corner = round(x - size / 2, 1), round(y - size / 2, 1)
            laid.append(Stack(row, tokens, *corner, round(size, 1), numeral))
    return laid


@lru_cache(maxsize=16)
def _room(board: Layout) -> dict[str, float]:
    """How many times wider than a piece's box each place lets its stacks be."""
    geometry = board.geometry()
    places = geometry.places if geometry else ()
    return {p.name: min(max(2 * max(p.outline)[0] / SIDE, 1), _MOST_ROOM) for p in places}


def _spots(count: int) -> tuple[list[Point], float]:
    if count in _SPOTS:
        return _SPOTS[count]
    columns = ceil(sqrt(count))
    step = SIDE / columns
    top = (SIDE - step * ceil(count / columns)) / 2
    cells = (divmod(index, columns) for index in range(count))
    middles = [((column + 0.5) * step, top + (row + 0.5) * step) for row, column in cells]
    return middles, step * 1.08


def _along_the_foot(count: int) -> tuple[list[Point], float]:
    size = min(46, SIDE / count)
    return [(SIDE - (index + 0.5) * size, SIDE - size / 2) for index in range(count)], size


def _top(height: int) -> float:
    """The middle of the uppermost token's face."""
    return 50 - height * _THICKNESS / 2


def _numeral(tokens: Tokens, count: int, shades: Palette) -> Numeral | None:
    if count == 1:
        return None
    text = str(count)
    if tokens.art:
        return Numeral(text, 76, 76, min(36, 58 / len(text)), "#fff")
    return Numeral(text, 50, _top(min(count, TALLEST)), min(50, 84 / len(text)), shades.ink)


def stack_svg(game: Game, tokens: Tokens, side: str, height: int = 1) -> str:
    """So many tokens of a side, one on another, with no count."""
    shades, top = palette(game.colours[side]), _top(height)
    drawn = [each for each in game.ruleset.tokens if each.drawn or each is tokens]
    corners = _CORNERS[drawn.index(tokens) % len(_CORNERS)]
    levels = [top + level * _THICKNESS for level in range(height, 0, -1)]
    # The halo sets a dark token off from a dark place, and one stack from its neighbour.
    halo = 'stroke="#fff" stroke-opacity=".85" stroke-width="8"'
    edge = f'stroke="{shades.edge}" stroke-width="2.6"'
    parts = [_shape(corners, y, _RADIUS, f'fill="none" {halo}') for y in (levels[0], top)]
    parts += [_shape(corners, y, _RADIUS, f'fill="{shades.shade}" {edge}') for y in levels]
    parts.append(_shape(corners, top, _RADIUS, f'fill="{shades.body}" {edge}'))
    # Each side's ring has its own number of gaps, so that hue alone need not tell them apart.
    gaps = game.equipment.owner(side)
    dashes = f' pathLength="{gaps * 20 + 20}" stroke-dasharray="12 8"' if gaps else ""
    ring = f'fill="none" stroke="{shades.ink}" stroke-opacity=".55" stroke-width="3"{dashes}'
    parts.append(_shape(corners, top, _RADIUS - 6.5, ring))
    if tokens.art:
        parts.append(f'<g transform="translate(0 {top - 50:g})">{emblem(tokens.art, shades)}</g>')
        if height > 1:
            parts.append('<circle cx="76" cy="76" r="22" fill="#1d2733" stroke="#fff"/>')
    elif height == 1:
        parts.append(_shape(corners, top, 13, f'fill="{shades.ink}" opacity=".55"'))
    return square_svg("".join(parts))


def _shape(corners: int, y: float, radius: float, paint: str) -> str:
    if not corners:
        return f'<circle cx="50" cy="{y:g}" r="{radius:g}" {paint}/>'
    reach = radius * (1 + 1.3 / corners**1.3)
    angles = [pi / 2 + (2 * corner + 1) * pi / corners for corner in range(corners)]
    points = [(50 + reach * cos(angle), y + reach * sin(angle)) for angle in angles]
    return f'<path d="{rounded(points, radius / 3.5)}" {paint}/>'


def numeral_svg(numeral: Numeral | None) -> str:
    if numeral is None:
        return ""
    text, x, y, size, ink = numeral
    return (
        f'<text x="{x:g}" y="{y + size * 0.36:.1f}" font-size="{size:.1f}" fill="{ink}" '
        f'font-family="{FONT}" font-weight="700" text-anchor="middle">{text}</text>'
    )


def counter_svg(game: Game, tokens: Tokens, side: str, worth: int) -> str:
    """One counter to cut out, which stands for so many tokens."""
    numeral = numeral_svg(_numeral(tokens, worth, palette(game.colours[side])))
    drawing = stack_svg(game, tokens, side, min(worth, TALLEST))
    return f"{drawing.removesuffix('</svg>')}{numeral}</svg>"
