"""Finds the drawing for a piece or a mark, or makes one from a letter, a word or an emoji.

A bundled drawing is the file `pieces/NAME.svg` or `marks/NAME.svg`. Pieces are drawn once, in
white, and repainted for the others. `pieces/NAME.SEAT.svg` gives one seat a
shape of its own.
"""

import re
import unicodedata
from collections.abc import Mapping
from functools import cache
from importlib import resources
from itertools import cycle
from typing import Any, NamedTuple

from designlab.core.errors import DesignLabError, hint, quoted
from designlab.core.game.game import Game
from designlab.core.game.players import COLOURS, DEFAULT_COLOURS
from designlab.display.art.embedding import NAMESPACE, own_drawing_uri
from designlab.display.markup import escape

MAX_TOKEN_SYMBOLS = 3
MAX_MARK_SYMBOLS = 8
FONT = "system-ui,Helvetica,Arial,sans-serif"
_JOINER = "\u200d"


class Palette(NamedTuple):
    body: str
    shade: str
    edge: str
    ink: str


WHITE = Palette(COLOURS["white"], "#ddd3c0", "#201e1c", "#2b2825")
_BLACK = Palette(COLOURS["black"], "#282a30", "#0e0f11", "#e4e6eb")
# A drawing that is not repainted needs a light ground, or a black one would vanish on a dark token.
_PLATE = f'<circle cx="50" cy="50" r="28" fill="{WHITE.body}"/>'


class _Look(NamedTuple):
    seat: int
    colour: str
    is_numbered: bool


@cache
def palette(colour: str) -> Palette:
    """The shades of a piece whose body is this "#rrggbb", with an ink that reads on it."""
    for own in (WHITE, _BLACK):
        if colour == own.body:
            return own
    red, green, blue = parts = bytes.fromhex(colour[1:])
    shade, edge = ("#" + bytes(int(part * kept) for part in parts).hex() for kept in (0.77, 0.26))
    is_light = 0.2126 * red**2.2 + 0.7152 * green**2.2 + 0.0722 * blue**2.2 > 0.2 * 255**2.2
    return Palette(colour, shade, edge, "#17140f" if is_light else "#ffffff")


def piece_svg(
    kind_name: str | None,
    seat: int,
    *,
    letter: str = "",
    art: str | None = None,
    colour: str = "",
    is_neutral: bool = False,
) -> str:
    """A piece of the player in `seat` (from 0). With no `kind_name` it lies face down.

    `art` is the name of a bundled drawing, up to three letters or emoji, or SVG text of up to
    100,000 bytes, which goes on a token in the seat's colour and only ever as an image. Without
    `art`, a piece gets the drawing named like its kind, or else a token with its letter.
    """
    if seat < 0:
        raise DesignLabError(f"There is no seat {seat}: seats count from 0.")
    # Light and dark tell two seats apart. Hue alone must not tell the rest.
    look = _Look(seat, colour, seat >= 2 and not is_neutral)
    if kind_name is None:
        return square_svg(_painted("face-down", look))
    if art and art.strip():
        return square_svg(_chosen(art.strip(), look))
    initials = letter.strip() or "".join(symbols(kind_name.strip())[:1]).upper()
    return square_svg(_bundled(kind_name, look) or _lettered(initials, look))


def owned_svg(game: Game, owner: str | None, kind_name: str | None) -> str:
    """A game's piece, in its owner's colour and with its kind's own letter and art."""
    owners = list(game.colours)
    # A piece that is nobody's takes the seat after the last.
    seat = owners.index(owner) if owner in owners else len(owners)
    kind = next((kind for kind in game.kinds if kind.name == kind_name), None)
    letter = "" if kind is None else kind.letter_of(seat if len(kind.letter) > 1 else 0)
    is_usual = list(game.colours.values()) == [WHITE.body, _BLACK.body]
    return piece_svg(
        kind_name,
        seat,
        letter=letter,
        art=None if kind is None else kind.art,
        colour="" if is_usual else game.colours.get(str(owner), ""),
        is_neutral=seat >= len(game.players),
    )


def holder(game: Game, mark: Mapping[str, Any]) -> str | None:
    """The side that a view's mark on a square has as its value, if it has one."""
    return mark["value"] if mark["style"] == "square" and mark["value"] in game.colours else None


def held_svg(game: Game, mark: str, side: str | None) -> str:
    """A mark on a tile of its holder's colour. Their name is on it, as hue alone must not tell."""
    if side is None:
        return mark_svg(mark)
    colour = game.colours[side]
    # Paler than the holder's pieces, which stand on it.
    paint = palette("#" + bytes((part + 255) // 2 for part in bytes.fromhex(colour[1:])).hex())
    word = centred(shortened(mark, MAX_MARK_SYMBOLS), paint.ink, width=70, size=26)
    name = centred(shortened(side, MAX_MARK_SYMBOLS), paint.ink, width=70, size=17)
    return square_svg(
        f'<rect x="6" y="6" width="88" height="88" rx="10" fill="{paint.body}" '
        f'stroke="{colour}" stroke-width="3"/>'
        f'<g transform="translate(18 10) scale(.64)">{_picture(mark) or word}</g>'
        f'<g transform="translate(0 32)">{name}</g>'
    )


def _picture(mark: str) -> str:
    """The bundled mark of this name, or the emoji itself. A word has none."""
    if drawing := _folder("marks").get(_file_name(mark)):
        return drawing
    parts = symbols(shortened(mark, MAX_MARK_SYMBOLS))
    is_emoji = len(parts) == 1 and is_wide(parts[0])
    return centred(parts[0], WHITE.ink, width=88, size=76) if is_emoji else ""


def mark_svg(mark: str) -> str:
    """The bundled mark of this name, or else the emoji itself or the word on a label."""
    if picture := _picture(mark):
        return square_svg(picture)
    parts = symbols(shortened(mark, MAX_MARK_SYMBOLS))
    height = 90 if len(parts) <= 2 else 44
    return square_svg(
        f'<rect x="5" y="{50 - height // 2}" width="90" height="{height}" rx="{height // 2}" '
        'fill="#ffe9a8" stroke="#5c4410" stroke-width="4"/>'
        + centred("".join(parts), "#33250a", width=76, size=height * 0.66)
    )


def emblem(art: str, palette: Palette) -> str:
    """What goes on the face of a token: a bundled drawing, or a few letters or emoji."""
    name = _file_name(art)
    if drawing := _folder("marks").get(name) or _folder("pieces").get(name):
        return f'<svg x="24" y="24" width="52" height="52" viewBox="0 0 100 100">{drawing}</svg>'
    text = "".join(symbols(art.strip()[:100])[:MAX_TOKEN_SYMBOLS])
    return centred(text, palette.ink, width=50, size=42)


def illustration(art: str) -> str:
    """A card's art on the square: SVG text, a bundled drawing, or a few letters or emoji. Or ""."""
    if _is_svg(art):
        return f'<image width="100" height="100" href="{own_drawing_uri(art)}"/>'
    name, art = _file_name(art), art.strip()
    if drawing := _folder("marks").get(name) or _folder("pieces").get(name):
        return f'<g stroke-linecap="round" stroke-linejoin="round" fill="#000">{drawing}</g>'
    is_short = 0 < len(symbols(art[:100])) <= MAX_TOKEN_SYMBOLS
    return centred(art, WHITE.ink, width=98, size=80) if is_short else ""


def _is_svg(art: str) -> bool:
    return re.search(r"<[\w?!].*>|<svg", art[:2000], re.DOTALL) is not None


def _chosen(art: str, look: _Look) -> str:
    if _is_svg(art):
        image = f'<image x="26" y="26" width="48" height="48" href="{own_drawing_uri(art)}"/>'
        return _painted("token", look, _PLATE + image)
    if drawing := _bundled(art, look):
        return drawing
    if len(symbols(art[:100])) <= MAX_TOKEN_SYMBOLS:
        return _lettered(art[:100], look)
    names = sorted({name.split(".")[0] for name in (*_folder("pieces"), *_folder("marks"))})
    raise DesignLabError(
        f"There is no drawing named {quoted(art)}. {hint(art, names)} Art may also be up to "
        f"{MAX_TOKEN_SYMBOLS} letters or emoji, or the text of an SVG file."
    )


def _bundled(name: str, look: _Look) -> str | None:
    name, pieces = _file_name(name), _folder("pieces")
    if own_shape := pieces.get(f"{name}.{look.seat}"):
        return _inked(own_shape, look.colour)
    if name in pieces:
        return _painted(name, look)
    if mark := _folder("marks").get(name):
        shrunk = f'<svg x="26" y="26" width="48" height="48" viewBox="0 0 100 100">{mark}</svg>'
        return _painted("token", look, _PLATE + shrunk)
    return None


def _lettered(text: str, look: _Look) -> str:
    text = "".join(symbols(text)[:MAX_TOKEN_SYMBOLS])
    return _painted("token", look, centred(text, _palette(look).ink, width=56, size=48))


def _painted(name: str, look: _Look, emblem: str = "") -> str:
    drawing = _folder("pieces")[name]
    for drawn, wanted in zip(WHITE, _palette(look), strict=True):
        drawing = drawing.replace(drawn, wanted)
    return drawing + emblem + (_seat_number(look.seat) if look.is_numbered else "")


def _palette(look: _Look) -> Palette:
    return palette(look.colour or DEFAULT_COLOURS[look.seat % len(DEFAULT_COLOURS)])


def _inked(shape: str, colour: str) -> str:
    """A seat's own shape is a line on a wider one. With no colour given, it keeps its own."""
    if not colour:
        return shape
    strokes = cycle([palette(colour).ink, colour])
    return re.sub(r'stroke="#\w+"', lambda _: f'stroke="{next(strokes)}"', shape)


def _seat_number(seat: int) -> str:
    ink = WHITE.edge
    return (
        '<g transform="translate(66 66) scale(.33)">'
        f'<circle cx="50" cy="50" r="45" fill="#fff" stroke="{ink}" stroke-width="8"/>'
        f"{centred(str(seat + 1), ink, width=70, size=70)}</g>"
    )


def _file_name(name: str) -> str:
    return "-".join(name.lower().replace("_", " ").split())


@cache
def _folder(folder: str) -> dict[str, str]:
    """What stands inside the outer `<svg>` of each file, by the file's name."""
    drawings = {}
    for file in (resources.files("designlab.display.art") / folder).iterdir():
        if file.name.endswith(".svg"):
            inside = file.read_text(encoding="utf-8").partition(">")[2].rpartition("</svg>")[0]
            drawings[file.name.removesuffix(".svg")] = re.sub(r"\s*\n\s*", "", inside)
    return drawings


def square_svg(content: str) -> str:
    """Shapes on the 100 by 100 square, as a drawing of their own."""
    return (
        f'<svg xmlns="{NAMESPACE}" viewBox="0 0 100 100" stroke-linecap="round" '
        f'stroke-linejoin="round">{content}</svg>'
    )


def symbols(text: str) -> list[str]:
    """Split text into what a reader sees as single symbols, keeping each emoji whole."""
    found: list[str] = []
    for char in text:
        if found and _continues(found[-1], char):
            found[-1] += char
        else:
            found.append(char)
    return found


def shortened(text: str, most: int) -> str:
    """The text on one line, cut to at most this many symbols."""
    parts = symbols(" ".join(text.split()))
    return "".join(parts if len(parts) <= most else [*parts[: most - 1], "…"])


def is_wide(symbol: str) -> bool:
    """Whether a symbol fills a square, as an emoji or a Chinese character does."""
    first = symbol[0]
    return unicodedata.east_asian_width(first) in "WF" or "\ufe0f" in symbol or first > "\uffff"


def ems(text: str) -> float:
    """About how wide bold text is, in multiples of its font size."""
    return sum(_width(symbol) for symbol in symbols(text))


def centred(text: str, colour: str, *, width: float, size: float) -> str:
    """A `<text>` in the middle of the square, at `size` or as much less as fits `width`."""
    size = min(size, width / max(ems(text), 0.1))
    return (
        f'<text x="50" y="{50 + size * 0.36:.1f}" font-size="{size:.1f}" font-family="{FONT}" '
        f'font-weight="700" text-anchor="middle" fill="{colour}">{escape(text)}</text>'
    )


def _width(symbol: str) -> float:
    if is_wide(symbol):
        return 1.2
    if symbol in "MWmw":
        return 1.0
    return 0.76 if symbol.isupper() else 0.66


def _continues(symbol: str, char: str) -> bool:
    if _JOINER in (char, symbol[-1]) or unicodedata.category(char).startswith("M"):
        return True
    is_skin_tone = "\U0001f3fb" <= char <= "\U0001f3ff"
    is_flag_tag = "\U000e0020" <= char <= "\U000e007f"
    ends_flag = len(symbol) == 1 and all("\U0001f1e6" <= c <= "\U0001f1ff" for c in symbol + char)
    return is_skin_tone or is_flag_tag or ends_flag
