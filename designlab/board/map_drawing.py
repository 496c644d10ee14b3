"""A map as lands in a sea, or on the designer's picture, with a card for each place."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np

from designlab.board import colours, lettering
from designlab.board.lettering import xy
from designlab.board.map_layout import CLEARANCE, Pairs, Points, from_links, gaps, laid_out
from designlab.core.game.geometry import Background, Caption, Geometry, PlaceShape, Shape

if TYPE_CHECKING:
    from designlab.board.map import Map

_CARD_WIDTH, _GAP = 180, 54
_SEA, _SHORE, _LAND, _CARD, _LINK = "#cfe3ee", "#e6f1f6", "#d8d2b4", "#fffdf6", "#4b5563"
# In places' widths. Coordinates that need more have two places nearly on one spot.
_WIDEST = 400


def drawn(
    board: Map,
    looks: Mapping[str, tuple[str, str]],
    lands: Mapping[str, str],
    meanings: Mapping[str, str],
) -> Geometry:
    """`looks` has each place's tint and the words about it. The others give groups' colours."""
    places = board.squares
    titles = {name: _title(name, board.labels.get(name, "")) for name in looks}
    cards = lettering.NamePlates(titles, _CARD_WIDTH, 36, 30)
    pitch = complex(cards.width + _GAP, cards.height + _GAP)
    pairs = [(p.index, other.index) for p in places for other in p.adjacent() if p < other]
    links = np.array(pairs, dtype=np.intp).reshape(-1, 2)
    if board.coordinates:
        middles, scale = _as_given(board, pitch)
    else:
        spots = laid_out(places, links)
        middles, scale = np.asarray(spots.real * pitch.real + 1j * spots.imag * pitch.imag), 1.0
    breadth = abs(pitch) * 0.84
    reach = pitch / 2 if board.picture else (breadth / 2 + 34) * (1 + 1j)
    bounds = [middles - reach, middles + reach]
    if board.picture:
        bounds.append(np.array([0, complex(board.picture.width, board.picture.height) * scale]))
    corners = np.concatenate(bounds)
    origin = complex(corners.real.min(), corners.imag.min())
    width, height = round(np.ptp(corners.real)), round(np.ptp(corners.imag))
    middles = np.round(middles - origin)
    shapes: list[PlaceShape] = []
    captions: list[Caption] = []
    for place, middle in zip(places, middles.tolist(), strict=True):
        (tint, about), at = looks[place.name], (middle.real, middle.imag - cards.middle)
        if not tint and place.region:
            tint = colours.mixed(lands[place.region], "#ffffff", 0.25 if board.picture else 0.72)
        fill, label = tint or _CARD, board.labels.get(place.name, "")
        shapes.append(PlaceShape(place.name, at, cards.outline, "plain", fill, about, label))
        captions += cards.title(place.name, at, tint, has_rim=False)
    ground, background = [], None
    if picture := board.picture:
        box = (-origin.real, -origin.imag, picture.width * scale, picture.height * scale)
        background = Background(picture.content, *(round(side) for side in box))
    else:
        ground.append(Shape(f"M16 16H{width - 16}V{height - 16}H16z", _SEA, _SEA, 32))
        tints = [lands.get(place.region, _LAND) for place in places]
        ground += _lands(middles, links, tints, round(breadth))
    lines = "".join(_lines(middles, links, pitch, complex(width, height)))
    ground += [Shape(lines, stroke="#fff", width=15, opacity=0.7), Shape(lines, "none", _LINK, 8)]
    return Geometry(
        width,
        height,
        tuple(shapes),
        background,
        tuple(ground),
        captions=tuple(captions),
        key=lettering.key({**lands, **meanings}, width, height),
        has_names=True,
    )


def _title(name: str, label: str) -> str:
    """A number goes first, or it would be read as a count of what stands there.

    Words start a line, or "Park" and "1 vote" could be set as "Park 1" over "vote".
    """
    if label.isdecimal():
        return f"{label} {name}"
    return (" " if lettering.is_symbol(label) else "\n").join([name, label]).strip()


def _as_given(board: Map, pitch: complex) -> tuple[Points, float]:
    """The designer's coordinates, enlarged until no two cards touch, and by how much."""
    given = np.array([complex(*board.coordinates[place.name]) for place in board.squares])
    extent = max(np.ptp(given.real), np.ptp(given.imag)) or 1
    scale = min(1 / gaps(_in_pitches(given, pitch)).min(), _WIDEST * pitch.real / extent)
    if board.picture:
        # A few places far apart would otherwise hide the picture.
        scale = max(scale, 5.5 * pitch.real / max(board.picture.width, board.picture.height))
    return given * scale, float(scale)


def _in_pitches(points: Points, pitch: complex) -> Points:
    return np.asarray(points.real / pitch.real + 1j * points.imag / pitch.imag)


def _lands(middles: Points, links: Pairs, tints: Sequence[str], breadth: int) -> Iterator[Shape]:
    """Broad strokes along the short links of each region. Last, each place gets its own ground."""
    dots: dict[str, str] = {}
    for middle, tint in zip(middles, tints, strict=True):
        dots[tint] = dots.get(tint, "") + f"M{xy(middle)}h.1"
    strokes = dict(dots)
    for start, end in links:
        if tints[start] == tints[end] and abs(middles[start] - middles[end]) < 2.2 * breadth:
            strokes[tints[start]] += f"M{xy(middles[start])}L{xy(middles[end])}"
    yield Shape("".join(strokes.values()), stroke=_SHORE, width=breadth + 36)
    for tint, path in strokes.items():
        yield Shape(path, stroke=colours.mixed(tint, "#000000", 0.22), width=breadth + 8)
        yield Shape(path, stroke=tint, width=breadth)
    for tint, path in dots.items():
        yield Shape(path, stroke=tint, width=round(breadth * 0.86))


def _lines(middles: Points, links: Pairs, pitch: complex, size: complex) -> Iterator[str]:
    """A link that would pass under a third place, and seem to join it, bends round."""
    spots, shares = _in_pitches(middles, pitch), np.linspace(0.1, 0.9, 17)[:, None]
    for link in links:
        start, end = middles[link]
        if abs(from_links(spots, link[None])).min() >= CLEARANCE * 0.9:
            yield f"M{xy(start)}L{xy(end)}"
            continue
        across = 1j * (end - start) / abs(end - start) * pitch.real
        bends = (start + end) / 2 + across * np.array([0, 0.6, -0.6, 1.2, -1.2, 1.8, -1.8])
        curves = (1 - shares) ** 2 * start + 2 * shares * (1 - shares) * bends + shares**2 * end
        others = np.delete(spots, link)
        room = abs(_in_pitches(curves, pitch)[..., None] - others).min(axis=(0, 2))
        is_off = (np.minimum(curves.real, curves.imag) < 8) | (curves.real > size.real - 8)
        room[(is_off | (curves.imag > size.imag - 8)).any(axis=0)] = -1
        yield f"M{xy(start)}Q{xy(bends[np.minimum(room, CLEARANCE).argmax()])} {xy(end)}"
