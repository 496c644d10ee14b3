"""Where a track's spaces lie, and the road and the arrows between them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from math import ceil, sqrt
from typing import TYPE_CHECKING

from designlab.board import colours, lettering
from designlab.board.lettering import xy
from designlab.core.game.geometry import Caption, Geometry, PlaceShape, Shape

if TYPE_CHECKING:
    from designlab.board.track import Track

# A space's column and row, as the real and imaginary parts. Rows count down.
Cells = dict[str, complex]

_GAP, _MARGIN = 20, 26
_BOARD, _RIM, _ROAD = "#e3d3b0", "#a88c58", "#8a6d3b"
_SPACE, _OFF_BOARD = "#fffaf0", "#dfe6ec"
_FORWARD, _BACK = "#1f8a4c", "#cf3f2e"


def snake(names: Sequence[str], columns: int | None) -> Cells:
    """From the bottom left, turning at the end of each row."""
    count = len(names)
    if columns is None:
        least = count if count <= 6 else ceil(sqrt(count))
        columns = min(range(least, least + 3), key=lambda width: -count % width)
    rows = (divmod(index, columns) for index in range(count))
    cells = (complex(columns - 1 - at if row % 2 else at, -row) for row, at in rows)
    return dict(zip(names, cells, strict=True))


def ring(names: Sequence[str], columns: int | None) -> Cells:
    """Clockwise round a rectangle, from the bottom left."""
    half = max(2, ceil(len(names) / 2))
    across = max(1, min(half - 1, ceil(half * 0.55) if columns is None else columns - 1))
    steps = [way for way in (-1j, 1, 1j, -1) for _ in range(across if way.real else half - across)]
    cells, at = {}, 0j
    for name, step in zip(names, steps, strict=False):
        cells[name], at = at, at + step
    return cells


def as_drawn(diagram: str) -> Cells:
    rows = [line.split() for line in diagram.splitlines() if line.strip()]
    return {
        name: complex(column, row)
        for row, names in enumerate(rows)
        for column, name in enumerate(names)
        if name != "."
    }


def drawn(
    track: Track,
    cells: Cells,
    looks: Mapping[str, tuple[str, str]],
    ways: Mapping[str, Sequence[str]],
    meanings: Mapping[str, str],
) -> Geometry:
    """`looks` has each space's tint and the words about it, and `meanings` each terrain's tint."""
    symbols = {name: text for name, text in track.labels.items() if lettering.is_symbol(text)}
    words = {name: text for name, text in track.labels.items() if name not in symbols}
    titles = {name: f"{name} {words.get(name, '')}".strip() for name in looks}
    longest = max(lettering.length_of(word) for title in titles.values() for word in title.split())
    cards = lettering.NamePlates(titles, 132 if longest < 4.6 else 160, 30, 14)
    cells = _with_ends(cells, [name for name in looks if name not in cells], ways.values())
    pitch = complex(cards.width + _GAP, cards.height + _GAP)
    left, top = min(c.real for c in cells.values()), min(c.imag for c in cells.values())
    corner = complex(_MARGIN + cards.width / 2, _MARGIN + cards.height / 2)
    middles = {
        name: corner + complex((cell.real - left) * pitch.real, (cell.imag - top) * pitch.imag)
        for name, cell in cells.items()
    }
    places: list[PlaceShape] = []
    captions: list[Caption] = []
    for name, (given, about) in looks.items():
        at = (middles[name].real, middles[name].imag - cards.middle)
        tint = given or _plain_tint(track, name)
        label = track.labels.get(name, "")
        places.append(PlaceShape(name, at, cards.outline, "plain", tint, about, label))
        captions += cards.title(name, at, tint, has_rim=bool(track.jumps))
        captions += [lettering.symbol(symbols[name], at, tint)] if name in symbols else []
    size = corner + complex(
        max(at.real for at in middles.values()), max(at.imag for at in middles.values())
    )
    steps = [
        (middles[a], middles[b])
        for a, b in _steps(ways.values())
        if abs(cells[a] - cells[b]) < 1.5 or not {a, b} & {*track.off_board}
    ]
    board = "".join(
        f"M{xy(middles[name] - pitch / 2)}h{pitch.real:g}v{pitch.imag:g}h{-pitch.real:g}z"
        for name in middles
        if name not in track.off_board
    )
    centres = {place.name: complex(*place.centre) for place in places}
    return Geometry(
        size.real,
        size.imag,
        tuple(places),
        ground=(
            Shape(board, _RIM, _RIM, 28),
            Shape(board, _BOARD, _BOARD, 20),
            Shape("".join(f"M{xy(a)}L{xy(b)}" for a, b in steps), stroke=_ROAD, width=38),
        ),
        arrows=(
            Shape("".join(_chevron(a, b) for a, b in steps), stroke=_SPACE, width=5),
            *(
                shape
                for origin, target in track.jumps.items()
                for shape in _arrow(
                    centres[origin], centres[target], size / 2, _colour(track, origin)
                )
            ),
        ),
        captions=tuple(captions),
        key=lettering.key(meanings, size.real, size.imag),
        has_names=True,
    )


def _with_ends(cells: Cells, ends: Sequence[str], ways: Iterable[Sequence[str]]) -> Cells:
    """A place off the board goes in a free cell by the space that it joins, widening it least."""
    cells, steps = dict(cells), _steps(ways)
    for name in ends:
        joined = [cells[o] for step in steps if name in step for o in step if o in cells]
        near = joined[0] if joined else next(iter(cells.values()))
        taken = set(cells.values())
        lowest = max(cell.imag for cell in taken)
        columns, rows = {cell.real for cell in taken}, {cell.imag for cell in taken}
        free = [near + way for way in (1j, -1j, -1, 1) if near + way not in taken]
        free += [complex(near.real, lowest + 1)]
        cells[name] = min(free, key=lambda cell: (cell.real not in columns, cell.imag not in rows))
    return cells


def _steps(ways: Iterable[Sequence[str]]) -> list[tuple[str, str]]:
    return list(dict.fromkeys(step for way in ways for step in pairwise(way)))


def _colour(track: Track, origin: str) -> str:
    spaces = track._places
    return _FORWARD if spaces[origin] < spaces[track.jumps[origin]] else _BACK


def _plain_tint(track: Track, name: str) -> str:
    if name in track.jumps:
        return colours.mixed(_colour(track, name), "#ffffff", 0.78)
    return _OFF_BOARD if name in track.off_board else _SPACE


def _chevron(start: complex, end: complex) -> str:
    """On the road, pointing the way."""
    middle, way = (start + end) / 2, (end - start) / (abs(end - start) or 1)
    return f"M{'L'.join(xy(middle + way * point) for point in (-4 - 9j, 4, -4 + 9j))}"


def _arrow(start: complex, end: complex, middle: complex, colour: str) -> Iterator[Shape]:
    """It bows towards the middle of the board, so that it never leaves it."""
    bow = (end - start) * 1j * min(0.16, 60 / abs(end - start))
    bend = min((start + end) / 2 + bow, (start + end) / 2 - bow, key=lambda at: abs(at - middle))
    way = (end - bend) / abs(end - bend)
    line = f"M{xy(start)}Q{xy(bend)} {xy(end - 36 * way)}"
    head = f"M{'L'.join(xy(end + way * point) for point in (-40 - 20j, -2, -40 + 20j))}z"
    yield Shape(line, stroke="#ffffff", width=19, opacity=0.75)
    yield Shape(line, stroke=colour, width=12)
    yield Shape(f"M{xy(start)}h.1", stroke=colour, width=30)
    yield Shape(head, colour, colour, 4)
