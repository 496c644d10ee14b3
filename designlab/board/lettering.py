"""The words on a board: labels, the cards that name places, and the key to its colours."""

import textwrap
import unicodedata
from collections.abc import Iterator, Mapping
from math import cos, radians, sin

from designlab.board import colours
from designlab.core.game.geometry import INK, SIDE, Caption, Key, Point, Shape

_MOST_LINES = 3
_LEADING = 1.08


def length_of(text: str) -> float:
    """About how wide bold text is, in multiples of its size."""
    widths = (
        1.15 if _is_wide(c) else 0.38 if c in " .,'iljtfrI" else 0.95 if c in "mw" else 0.64
        for c in text
    )
    return sum(widths) + 0.13 * sum(map(str.isupper, text))


def _is_wide(character: str) -> bool:
    return (
        unicodedata.east_asian_width(character) in "WF" or unicodedata.category(character) == "So"
    )


def is_symbol(label: str) -> bool:
    return len(label.rstrip("\ufe0f")) == 1


def fitted(text: str, room: float, size: float) -> tuple[list[str], float]:
    """The fewest lines that fit the room at nearly this size, and the size at which they do."""
    if len(parts := [part for part in text.splitlines() if part.strip()]) > 1:
        each = [fitted(part, room, size) for part in parts]
        lines = [line for some, _ in each for line in some]
        if len(lines) <= _MOST_LINES:
            return lines, min(at for _, at in each)
        text = " ".join(parts)
    best = ([text], min(size, room / length_of(text)))
    for letters in range(len(text) - 1, 0, -1):
        if best[1] >= 0.85 * size:
            break
        lines = textwrap.wrap(text, letters, break_long_words=letters > 14)
        possible = min(size, room / max(map(length_of, lines)))
        if len(lines) <= _MOST_LINES and possible > best[1]:
            best = (lines, possible)
    return best[0], round(best[1], 1)


def written(
    lines: list[str], size: float, at: Point, down: float, colour: str, has_rim: bool
) -> Iterator[Caption]:
    """Lines of text whose middle is `down` from a point."""
    for number, line in enumerate(lines):
        shift = (0, round(down + (number - (len(lines) - 1) / 2) * size * _LEADING, 1))
        yield Caption(line, at, size, shift, colour, has_rim and colour == INK)


def symbol(label: str, at: Point, tint: str) -> Caption:
    """A label of one character fills its place, under any piece."""
    return Caption(label, at, 62, colour=colours.ink_on(tint, "#4a5866"))


def tag(label: str, at: Point) -> Iterator[Caption]:
    """A longer label lies along the foot of a square or a hex."""
    lines, size = fitted(label, 0.9 * SIDE, 21)
    return written(lines, size, at, 47 - len(lines) * size * _LEADING / 2, INK, True)


class NamePlates:
    """Places of one size, each with its title in a strip above the box that a piece fills."""

    def __init__(self, titles: Mapping[str, str], width: float, size: float, radius: float) -> None:
        self._titles = {name: fitted(title, width - 14, size) for name, title in titles.items()}
        self._strip = round(max(len(lines) * at * _LEADING for lines, at in self._titles.values()))
        self.width = width
        self.top, self.bottom = -SIDE / 2 - self._strip - 11, SIDE / 2 + 4
        self.height = self.bottom - self.top
        # From a piece's centre down to the middle of the card.
        self.middle = (self.top + self.bottom) / 2
        self.outline = _rounded_box(-width / 2, self.top, width / 2, self.bottom, radius)

    def title(self, name: str, at: Point, tint: str, *, has_rim: bool) -> Iterator[Caption]:
        lines, size = self._titles[name]
        down = self.top + 6 + self._strip / 2
        return written(lines, size, at, down, colours.ink_on(tint, INK), has_rim)


def _rounded_box(
    left: float, top: float, right: float, bottom: float, radius: float
) -> tuple[Point, ...]:
    xs, ys = (right - radius, left + radius), (bottom - radius, top + radius)
    centres = [(xs[0], ys[0]), (xs[1], ys[0]), (xs[1], ys[1]), (xs[0], ys[1])]
    return tuple(
        (round(x + radius * cos(radians(angle)), 1), round(y + radius * sin(radians(angle)), 1))
        for quarter, (x, y) in enumerate(centres)
        for angle in range(90 * quarter, 90 * quarter + 91, 30)
    )


def key(meanings: Mapping[str, str], width: float, height: float) -> Key:
    """A chip for each name in its colour, in centred rows. It grows with the board."""
    size = round(max(width, height, 4 * SIDE) / 38)
    rows: list[list[tuple[str, float]]] = []
    for name in meanings:
        length = (length_of(name) + 2) * size
        if not rows or sum(each for _, each in rows[-1]) + length > width:
            rows.append([])
        rows[-1].append((name, length))
    shapes, captions = [], []
    for number, row in enumerate(rows):
        x, y = (width - sum(length for _, length in row)) / 2, round((2 * number + 1.3) * size)
        for name, length in row:
            path = f"M{x + size:.0f} {y}H{x + length - size:.0f}"
            shapes.append(Shape(path, stroke="#7790a6", width=round(1.7 * size, 1)))
            shapes.append(Shape(path, stroke=meanings[name], width=round(1.6 * size, 1)))
            ink = colours.ink_on(meanings[name], INK)
            captions.append(Caption(name, (round(x + length / 2), y), size, colour=ink))
            x += length
    return Key(round((2 * len(rows) + 0.3) * size) if rows else 0, tuple(shapes), tuple(captions))


def xy(point: complex) -> str:
    """A point as an SVG path has it."""
    return f"{point.real:.0f} {point.imag:.0f}"
