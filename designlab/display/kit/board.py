"""The board, over as many sheets as it needs, with the faces of the dice that name its squares."""

from collections.abc import Iterator
from itertools import pairwise
from math import ceil
from typing import cast

from designlab.board.grid import Grid
from designlab.board.squares import Square
from designlab.core.game.game import Game
from designlab.display.art import mark_svg
from designlab.display.board import SMALLEST_CHEQUERED
from designlab.display.kit.paper import CUT, FAINT, GLUE, INK, Area, Sheet, moved, placed, words

# The border with the coordinates, or on an inner edge the strip for glue.
BAND = 8.0
_DARK = "#c9d6e2"
Faces = dict[Square, tuple[int, ...]]


def dice_faces(game: Game) -> Faces:
    """What the dice show for each square, if some roll of the game names squares."""
    for step in game.ruleset.steps.values():
        results = step.menu.actions if step.is_chance and step.menu is not None else []
        faces = {cast(Square, r.target): r.faces for r in results if r.target and r.faces}
        if faces:
            return faces
    return {}


def board_sheets(game: Game, grid: Grid, side: float, area: Area) -> Iterator[Sheet]:
    across, down = _spans(grid.width, side, area.width), _spans(grid.height, side, area.height)
    faces = dice_faces(game)
    by_file, by_rank = _die_of_each_line(faces)
    terrain = [mark for mark in game.start().view().to_dict()["marks"] if mark["style"] == "square"]
    advice = "Boxed numbers are the dice: the first gives the file, the second the rank."
    tiles = [(columns, rows) for rows in down for columns in across]
    for number, (columns, rows) in enumerate(tiles, 1):
        squares = [grid.square_at(c, grid.height - 1 - r) for r in rows for c in columns]
        shapes = []
        for square in squares:
            x = int(square.column - columns.start) * side
            y = int(grid.height - 1 - square.row - rows.start) * side
            marks = [mark["mark"] for mark in terrain if mark["square"] == square.name]
            shapes.append(moved(_square(grid, square, side, faces.get(square), marks), x, y))
        shapes += _borders(grid, columns, rows, side, by_file, by_rank)
        width, height = len(columns) * side, len(rows) * side
        corner = ((area.width - width) / 2, max(BAND + 0.5, (area.height - height) / 3))
        title, notes = "Board", [f"Each square is {side:g} mm.", advice * bool(by_file)]
        if len(tiles) > 1:
            title = f"Board, sheet {number} of {len(tiles)}"
            notes.insert(0, "Cut along the outline, and glue each grey strip under its neighbour.")
        yield Sheet(title, " ".join(notes), area, moved("".join(shapes), *corner))


def _spans(count: int, side: float, room: float) -> list[range]:
    """Whole squares to each sheet, shared out evenly."""
    sheets = ceil(count / int((room - 2 * BAND - 1) // side))
    return [range(a, b) for a, b in pairwise(count * n // sheets for n in range(sheets + 1))]


def _die_of_each_line(faces: Faces) -> tuple[dict[int, int], dict[int, int]]:
    """The face for each column and for each row, if one die gives each."""
    by_file = {square.column: shown[0] for square, shown in faces.items()}
    by_rank = {square.row: shown[-1] for square, shown in faces.items()}
    fits = all(shown == (by_file[s.column], by_rank[s.row]) for s, shown in faces.items())
    return (by_file, by_rank) if fits else ({}, {})


def _square(
    grid: Grid, square: Square, side: float, faces: tuple[int, ...] | None, marks: list[str]
) -> str:
    is_chequered = max(grid.width, grid.height) >= SMALLEST_CHEQUERED
    fill = _DARK if is_chequered and (square.column + square.row) % 2 == 0 else "#fff"
    label = square.name + ("" if faces is None else f" ({', '.join(map(str, faces))})")
    size = min(2.6, side / 7.5)
    return (
        f'<rect width="{side}" height="{side}" fill="{fill}" stroke="{FAINT}" stroke-width=".2"/>'
        + "".join(placed(mark_svg(mark), side / 2, side / 2, side * 0.8) for mark in marks)
        + words(label, 0.8, side - size * 0.8, size, more=f'text-anchor="start" fill="{FAINT}"')
    )


def _borders(
    grid: Grid,
    columns: range,
    rows: range,
    side: float,
    by_file: dict[int, int],
    by_rank: dict[int, int],
) -> Iterator[str]:
    """Coordinates on the board's own edges, to be read from each player's side."""
    width, height, half = len(columns) * side, len(rows) * side, BAND / 2
    is_left, is_top = columns.start == 0, rows.start == 0
    is_right, is_bottom = columns.stop == grid.width, rows.stop == grid.height
    for at, column in enumerate(columns):
        label = _coordinate(grid.squares[column].file, by_file.get(column), side, (1, 0))
        yield moved(label, (at + 0.5) * side, height + half) * is_bottom
        yield moved(label, (at + 0.5) * side, -half, 180) * is_top
    for at, from_top in enumerate(rows):
        row = grid.height - 1 - from_top
        label = _coordinate(str(row + 1), by_rank.get(row), side, (0, 1))
        yield moved(label, -half, (at + 0.5) * side) * is_left
        yield moved(label, width + half, (at + 0.5) * side, 180) * is_right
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
