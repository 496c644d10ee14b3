"""The board, over as many sheets as it needs, with the faces of the dice that name its squares."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, product
from math import ceil
from typing import NamedTuple

from designlab.core.game.game import Game
from designlab.core.game.geometry import INK, SIDE, Caption, Geometry, PlaceShape
from designlab.display.art import mark_svg
from designlab.display.art.drawings import holder
from designlab.display.art.shapes import backdrop, overlay, polygon, texts
from designlab.display.kit.landmarks import landmark, landmarks
from designlab.display.kit.paper import CUT, FAINT, GLUE, Area, KitPage, moved, placed, words

# The border with the coordinates, or on an inner edge the strip for glue.
BAND = 8.0
_DARK = "#c9d6e2"
_LINE = 0.2
_Faces = dict[str, tuple[int, ...]]
# The face of one die for each x of the board, and of the other for each y.
_EdgeFaces = tuple[dict[float, int], dict[float, int]]


class _Span(NamedTuple):
    """The part of the board's width or height that one sheet holds, in the geometry's units."""

    start: float
    stop: float

    def overlaps(self, values: list[float]) -> bool:
        return min(values) < self.stop and max(values) > self.start


def board_pages(game: Game, geometry: Geometry, side: float, area: Area) -> Iterator[KitPage]:
    """`side` is the size of a square, or on any board of the box that a piece fills."""
    scale, faces = side / SIDE, _dice_faces(game)
    edge_faces, labels = _edge_faces(geometry, faces), landmarks(game)
    start = game.start().view().to_dict()["marks"]
    # A square that a side holds may change hands, so it takes a marker.
    terrain = [mark for mark in start if mark["style"] == "square" and not holder(game, mark)]
    advice = "Boxed numbers are the dice: the first gives the file, the second the rank."
    size = f"Each square is {side:g} mm." if geometry.x_labels else f"It suits {side:g} mm pieces."
    tiles, room = _tiles(geometry, side, area), area
    sideways = Area(area.height, area.width)
    if len(tiles) > 1 and len(whole := _tiles(geometry, side, sideways)) == 1:
        tiles, room = whole, sideways
    for number, (down, across) in enumerate(tiles, 1):
        shapes = f'<g transform="scale({scale})">{backdrop(geometry)}</g>'
        notes_over = ""
        for place in sorted(geometry.places, key=lambda place: place.centre[::-1]):
            corners = place.corners
            if across.overlaps([x for x, _ in corners]) and down.overlaps([y for _, y in corners]):
                marks = [mark["mark"] for mark in terrain if mark["square"] == place.name]
                shapes += _place(place, side, marks)
                shapes += landmark(place, side, labels.get(place.name, []))
                notes_over += _note(place, geometry, side, faces.get(place.name))
        part = replace(geometry, captions=_within(geometry.captions, across, down))
        lettered = overlay(part) + texts(_within(geometry.tags, across, down))
        shapes += f'<g transform="scale({scale})">{lettered}</g>{notes_over}'
        width, height = (across.stop - across.start) * scale, (down.stop - down.start) * scale
        shapes = _cropped(moved(shapes, -across.start * scale, -down.start * scale), width, height)
        shapes += "".join(_borders(geometry, across, down, side, edge_faces))
        corner = ((room.width - width) / 2, max(BAND + 0.5, (room.height - height) / 3))
        shapes = moved(shapes, *corner)
        if room is sideways:
            shapes = moved(shapes, 0, area.height, -90)
        title, notes = "Board", [size, advice * bool(edge_faces[0])]
        if len(tiles) > 1:
            title = f"Board, sheet {number} of {len(tiles)}"
            notes.insert(0, "Cut along the outline, and glue each grey strip under its neighbour.")
        yield KitPage(title, " ".join(notes), area, shapes)


def _tiles(geometry: Geometry, side: float, area: Area) -> list[tuple[_Span, _Span]]:
    downs = _spans(geometry.height, side, area.height)
    return list(product(downs, _spans(geometry.width, side, area.width)))


def _spans(length: float, side: float, room: float) -> list[_Span]:
    """A length shared evenly among sheets, cut at multiples of SIDE so that squares stay whole."""
    free = room - 2 * BAND - 1
    if length * side <= free * SIDE:
        return [_Span(0, length)]
    count = ceil(length / SIDE)
    sheets = ceil(count / int(free // side))
    cuts = [min(length, count * n // sheets * SIDE) for n in range(sheets + 1)]
    return [_Span(start, stop) for start, stop in pairwise(cuts)]


def _dice_faces(game: Game) -> _Faces:
    """What the dice show for each square, if some roll of the game names squares."""
    for step in game.ruleset.steps.values():
        results = step.menu.actions if step.is_chance and step.menu is not None else []
        faces = {r.target.name: r.faces for r in results if r.target and r.faces}
        if faces:
            return faces
    return {}


def _edge_faces(geometry: Geometry, faces: _Faces) -> _EdgeFaces:
    """The faces to print beside the coordinates, if one die gives the x and the other the y."""
    shown = {place.centre: faces[place.name] for place in geometry.places if place.name in faces}
    by_x = {x: dice[0] for (x, _), dice in shown.items()}
    by_y = {y: dice[-1] for (_, y), dice in shown.items()}
    fits = all(dice == (by_x[x], by_y[y]) for (x, y), dice in shown.items())
    return (by_x, by_y) if fits and geometry.x_labels else ({}, {})


def _within(captions: tuple[Caption, ...], across: _Span, down: _Span) -> tuple[Caption, ...]:
    """Those that may reach a sheet."""
    return tuple(
        caption
        for caption in captions
        if across.overlaps([caption.at[0] - SIDE, caption.at[0] + SIDE])
        and down.overlaps([caption.at[1] - 2 * SIDE, caption.at[1] + SIDE])
    )


def _place(place: PlaceShape, side: float, marks: list[str]) -> str:
    scale = side / SIDE
    path = polygon([(x * scale, y * scale) for x, y in place.outline])
    fill = place.tint or (_DARK if place.shade == "dark" else "#fff")
    shapes = f'<path d="{path}" fill="{fill}" stroke="{FAINT}" stroke-width="{_LINE}"/>'
    shapes += "".join(placed(mark_svg(mark), 0, 0, side * 0.8) for mark in marks)
    return moved(shapes, place.centre[0] * scale, place.centre[1] * scale)


def _note(place: PlaceShape, geometry: Geometry, side: float, faces: tuple[int, ...] | None) -> str:
    """Small print: a place's name, its dice, and what its colour means, for a page with none."""
    scale, size = side / SIDE, min(2.6, side / 7.5)
    dice = ", ".join(map(str, faces or ()))
    name = "" if geometry.has_names else place.name
    label = f"{name} ({dice})".strip() if dice not in ("", place.name) else name
    faint, inset = f'fill="{FAINT}"', geometry.inset * scale
    is_tagged = any(tag.at == place.centre for tag in geometry.tags)
    foot = (side / 2 - size * 0.8 - inset) * (-1 if is_tagged else 1)
    shapes = words(label, 0.8 - side / 2, foot, size, more=f'text-anchor="start" {faint}')
    if place.about:
        shapes += words(place.about, 0, -side * 0.36 * (not is_tagged), size, room=side, more=faint)
    return moved(shapes, place.centre[0] * scale, place.centre[1] * scale)


def _cropped(shapes: str, width: float, height: float) -> str:
    """What lies within a rectangle at the origin, with the whole of any line along its edge."""
    box = f'x="{-_LINE}" y="{-_LINE}" width="{width + 2 * _LINE}" height="{height + 2 * _LINE}"'
    return f"<svg {box}>{moved(shapes, _LINE, _LINE)}</svg>"


def _borders(
    geometry: Geometry, across: _Span, down: _Span, side: float, faces: _EdgeFaces
) -> Iterator[str]:
    """Coordinates on the board's own edges, to be read from each player's side, or else glue."""
    scale, half = side / SIDE, BAND / 2
    width, height = (across.stop - across.start) * scale, (down.stop - down.start) * scale
    is_left, is_top = across.start == 0, down.start == 0
    is_right, is_bottom = across.stop == geometry.width, down.stop == geometry.height
    for text, x in geometry.x_labels:
        if across.start <= x < across.stop:
            label, at = _coordinate(text, faces[0].get(x), side, (1, 0)), (x - across.start) * scale
            yield moved(label, at, height + half) * is_bottom
            yield moved(label, at, -half, 180) * is_top
    for text, y in geometry.y_labels:
        if down.start <= y < down.stop:
            label, at = _coordinate(text, faces[1].get(y), side, (0, 1)), (y - down.start) * scale
            yield moved(label, -half, at) * is_left
            yield moved(label, width + half, at, 180) * is_right
    left, top = -BAND * is_left, -BAND * is_top
    outer = (width + BAND - left, height + BAND - top)
    glue = words("glue", 0, 0, 3, more=f'fill="{FAINT}"')
    if not is_right:
        yield f'<rect x="{width}" y="{top}" width="{BAND}" height="{outer[1]}" fill="{GLUE}"/>'
        yield moved(glue, width + half, height / 2, -90)
    if not is_bottom:
        yield f'<rect x="{left}" y="{height}" width="{outer[0]}" height="{BAND}" fill="{GLUE}"/>'
        yield moved(glue, width / 2, height + half)
    yield f'<rect x="{left}" y="{top}" width="{outer[0]}" height="{outer[1]}" {CUT}/>'


def _coordinate(name: str, face: int | None, side: float, along: tuple[int, int]) -> str:
    size, bold = min(4.6, side / 3.2), f'font-weight="700" fill="{INK}"'
    if face is None:
        return words(name, 0, 0, size, more=bold)
    x, y = (size * 0.72 * part for part in along)
    box = f'x="{x - size * 0.55}" y="{y - size * 0.55}" width="{size * 1.1}" height="{size * 1.1}"'
    die = f'<rect {box} rx="1" {CUT}/>' + words(str(face), x, y, size * 0.75, room=size * 1.1)
    return words(name, -x, -y, size, more=bold) + die
