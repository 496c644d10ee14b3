"""A printed sheet, and the few things that are drawn on one."""

from collections.abc import Sequence
from dataclasses import dataclass

from designlab.core.game.geometry import INK
from designlab.display.art.drawings import ems
from designlab.display.art.embedding import NAMESPACE, nested
from designlab.display.markup import escape
from designlab.display.picture_files import FONTS, with_named_fonts

PAPERS = {"A4": (210.0, 297.0), "Letter": (215.9, 279.4)}
# What kit.typ leaves free at the sides, and for the heading and the ruler.
SIDE_MARGINS, HEAD_AND_FOOT = 20.0, 46.0
FAINT = "#5d6873"
CUT = f'fill="none" stroke="{INK}" stroke-width=".25"'
FOLD = f'{CUT} stroke-dasharray="1.2 1.2"'
GLUE = "#eceff2"
_GAP = 2.0


@dataclass(frozen=True)
class Area:
    """The part of a page that can be drawn on."""

    width: float
    height: float


@dataclass(frozen=True)
class KitPage:
    """A page of things to cut out, under a title and advice. With none, it fills the paper."""

    title: str
    advice: str
    area: Area
    shapes: str

    def to_dict(self) -> dict[str, object]:
        width, height = self.area.width, self.area.height
        svg = (
            f'<svg xmlns="{NAMESPACE}" viewBox="0 0 {width} {height}" text-anchor="middle" '
            f'font-family="{",".join(FONTS)}">{with_named_fonts(self.shapes)}</svg>'
        )
        return {"title": self.title, "advice": self.advice, "svg": svg, "width": width}


def words(text: str, x: float, y: float, size: float, *, room: float = 999, more: str = "") -> str:
    """Text centred on a point, smaller than `size` if it would be wider than `room`."""
    size = min(size, room / max(ems(text), 0.1))
    return (
        f'<text x="{x:.2f}" y="{y + size * 0.35:.2f}" font-size="{size:.2f}" {more}>'
        f"{escape(text)}</text>"
    )


def placed(drawing: str, x: float, y: float, side: float) -> str:
    """A piece's or a mark's drawing, centred on a point."""
    box = f'x="{x - side / 2:.2f}" y="{y - side / 2:.2f}" width="{side:.2f}" height="{side:.2f}"'
    return nested(drawing, box)


def moved(shapes: str, x: float, y: float, turn: float = 0) -> str:
    return f'<g transform="translate({x:.2f} {y:.2f}) rotate({turn:.2f})">{shapes}</g>'


def packed(cut_outs: Sequence[str], size: Area, area: Area) -> list[str]:
    """The shapes of each sheet, with cut-outs of one size set in rows from their top left."""
    columns = max(1, int((area.width - 1 + _GAP) // (size.width + _GAP)))
    rows = max(1, int((area.height - 1 + _GAP) // (size.height + _GAP)))
    left = (area.width + _GAP - columns * (size.width + _GAP)) / 2
    sheets = [""] * -(-len(cut_outs) // (columns * rows))
    for index, shapes in enumerate(cut_outs):
        sheet, place = divmod(index, columns * rows)
        row, column = divmod(place, columns)
        x, y = left + column * (size.width + _GAP), 0.5 + row * (size.height + _GAP)
        sheets[sheet] += moved(shapes, x, y)
    return sheets
