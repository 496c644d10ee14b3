"""A position as one SVG, drawn from a player's view and so from nothing secret."""

from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from string import ascii_lowercase
from typing import Any

from designlab.core.errors import DesignLabError, quoted
from designlab.core.game.kinds import Kind
from designlab.display.art import mark_svg, piece_svg
from designlab.display.art.drawings import FONT, centred, shortened
from designlab.display.art.embedding import NAMESPACE
from designlab.display.markup import escape
from designlab.display.words import counter_name, percent

LIGHT, DARK, RULED = "#e9edf0", "#93abc0", "#7790a6"
LAST_MOVE, INK = "#f3d43c", "#1d2733"
COOL, HOT, HARM = "#fff3c4", "#f58a1f", "#c93d17"
# The margin is clear, so this grey has to read on a light page and on a dark one.
COORDINATES = "#737d88"

SIDE = 100
SMALLEST_CHEQUERED = 5
_MARGIN_PIXELS = 18
_BADGE = 44
_BADGE_CORNERS = ((56, 0), (0, 0), (56, 56), (0, 56))
_CARDS_IN_A_ROW = 3
_CORNER = "M0 0h28L0 28z"
_OPEN_CORNER = f'<path d="M1 1h24L1 25z" fill="{COOL}" stroke="#8a5a00" stroke-width="2"/>'
_DOT = f'<circle cx="50" cy="50" r="5" fill="{INK}" opacity=".3"/>'


class _Sheet:
    """A grid seen from one side, and the drawings used on it, each defined once."""

    def __init__(self, width: int, height: int, flip: bool) -> None:
        if not (1 <= width <= len(ascii_lowercase) and 1 <= height <= len(ascii_lowercase)):
            raise DesignLabError(f"A picture shows up to 26×26 squares, not {width}×{height}.")
        self.width, self.height, self.flip = width, height, flip
        self.files = list(ascii_lowercase[:width])
        self.ranks = [str(rank) for rank in range(height, 0, -1)]
        if flip:
            self.files.reverse()
            self.ranks.reverse()
        self._ids: dict[str, str] = {}

    def corner(self, square: str) -> tuple[int, int]:
        file, rank = square[:1], square[1:]
        if file not in self.files or rank not in self.ranks:
            raise DesignLabError(
                f"{quoted(square)} is not on this board, whose squares run from a1 to "
                f"{ascii_lowercase[self.width - 1]}{self.height}."
            )
        return self.files.index(file) * SIDE, self.ranks.index(rank) * SIDE

    def stamp(self, drawing: str, square: str, dx: int = 0, dy: int = 0) -> str:
        name = self._ids.setdefault(drawing, f"d{len(self._ids)}")
        x, y = self.corner(square)
        return f'<use href="#{name}" x="{x + dx}" y="{y + dy}"/>'

    def definitions(self) -> str:
        groups = "".join(f'<g id="{name}">{drawing}</g>' for drawing, name in self._ids.items())
        return f"<defs>{groups}</defs>"


def position_svg(
    view: Mapping[str, Any],
    *,
    kinds: Iterable[Kind] = (),
    flip: bool = False,
    last_move: Iterable[str] = (),
    heat: Mapping[str, Fraction] | None = None,
    usual: Fraction | None = None,
    at_risk: Iterable[str] = (),
    outlined: Iterable[str] = (),
) -> str:
    """Draw `state.view(player).to_dict()`: its board, or its counters if it has no board.

    kinds: where the pieces' letters and art come from.
    last_move: the squares to highlight.
    heat: each square's chance. Where these differ, the squares show them in figures too.
    usual: a chance that the caption gives, so that its squares need no figure.
    at_risk: where the roll would remove a piece. Each square gets a red corner.
    outlined: the squares to frame.
    """
    if not view["board"]:
        return _cards(view["counters"])
    sheet = _Sheet(view["board"]["width"], view["board"]["height"], flip)
    chances = {square: chance for square, chance in (heat or {}).items() if chance}
    highlight = f'<path d="M0 0h100v100H0z" fill="{LAST_MOVE}" opacity=".55"/>'
    outline = _tile(f'fill="{HARM}" fill-opacity=".14" stroke="{HARM}" stroke-width="3"')
    corner = f'<path d="{_CORNER}" fill="{HARM}"/>'
    held = {piece["square"] for piece in view["pieces"]}
    # An even spread has nothing to compare, so its caption gives the figure.
    unwritten = set(chances.values()) if len(set(chances.values())) == 1 else {usual}
    written = {square: chance for square, chance in chances.items() if chance not in unwritten}
    # Dots and corners say where a roll lands. Colour is kept for where it is likelier.
    marked = [] if usual is None else [at for at, chance in chances.items() if chance <= usual]
    tinted = {square: chance for square, chance in chances.items() if square not in marked}
    layers = [
        _squares(sheet),
        _heat(sheet, tinted),
        *(sheet.stamp(highlight, square) for square in dict.fromkeys(last_move)),
        *(sheet.stamp(outline, square) for square in dict.fromkeys(outlined)),
        *(sheet.stamp(_OPEN_CORNER if square in held else _DOT, square) for square in marked),
        *(sheet.stamp(corner, square) for square in dict.fromkeys(at_risk)),
        _square_marks(sheet, view["marks"]),
        _pieces(sheet, view, {kind.name: kind for kind in kinds}),
        _badges(sheet, view["marks"]),
        _figures(sheet, written, bare=not held),
    ]
    # Squares shrink from 64 pixels to 28 as the board grows, and the coordinates do not.
    scale = min(64, max(28, 384 // max(sheet.width, sheet.height))) / SIDE
    margin = round(_MARGIN_PIXELS / scale)
    return _picture(
        (-margin, 0, sheet.width * SIDE + margin, sheet.height * SIDE + margin),
        scale,
        sheet.definitions() + "".join(layers) + _coordinates(sheet, margin),
    )


def usual_chance(squares: Mapping[str, Fraction]) -> Fraction | None:
    """The chance that most of the squares share, if there is one."""
    counts = Counter(chance for chance in squares.values() if chance)
    return next((chance for chance, n in counts.items() if 2 * n > counts.total()), None)


def _picture(box: tuple[int, int, int, int], scale: float, content: str) -> str:
    return (
        f'<svg xmlns="{NAMESPACE}" viewBox="{" ".join(map(str, box))}" '
        f'width="{round(box[2] * scale)}" height="{round(box[3] * scale)}" '
        f'font-family="{FONT}" font-weight="700" text-anchor="middle">{content}</svg>'
    )


def _sized(svg: str, side: int = SIDE) -> str:
    return svg.replace(f' xmlns="{NAMESPACE}"', f' width="{side}" height="{side}"', 1)


def _squares(sheet: _Sheet) -> str:
    right, bottom = sheet.width * SIDE, sheet.height * SIDE
    paper = f'<rect width="{right}" height="{bottom}" fill="{LIGHT}"/>'
    if max(sheet.width, sheet.height) < SMALLEST_CHEQUERED:
        lines = [f"M{x} 0V{bottom}" for x in range(0, right + 1, SIDE)]
        lines += [f"M0 {y}H{right}" for y in range(0, bottom + 1, SIDE)]
        return f'{paper}<path d="{"".join(lines)}" stroke="{RULED}" stroke-width="2"/>'
    # A square is dark where just one of a file's and a rank's stripes covers it, as on a1.
    x1, y1 = sheet.corner("a1")
    stripes = [f"M{x} 0h100V{bottom}h-100z" for x in range(x1 % 200, right, 200)]
    stripes += [f"M0 {y}v100H{right}v-100z" for y in range((y1 + 100) % 200, bottom, 200)]
    return f'{paper}<path d="{"".join(stripes)}" fill="{DARK}" fill-rule="evenodd"/>'


def _coordinates(sheet: _Sheet, margin: int) -> str:
    size = round(margin * 0.62)
    below = sheet.height * SIDE + round(margin * 0.78)
    files = [(index * SIDE + 50, below, file) for index, file in enumerate(sheet.files)]
    ranks = [(-margin // 2, i * SIDE + 50 + size // 3, rank) for i, rank in enumerate(sheet.ranks)]
    texts = "".join(f'<text x="{x}" y="{y}">{name}</text>' for x, y, name in files + ranks)
    return f'<g font-size="{size}" fill="{COORDINATES}">{texts}</g>'


def _pieces(sheet: _Sheet, view: Mapping[str, Any], kinds: Mapping[str, Kind]) -> str:
    players = list(view["players"])
    drawings: dict[tuple[str | None, str | None], str] = {}
    stamps = []
    for piece in view["pieces"]:
        name, owner = piece["kind"], piece["owner"]
        if (name, owner) not in drawings:
            # A piece that is nobody's takes the seat after the last.
            seat = players.index(owner) if owner in players else len(players)
            drawings[name, owner] = _sized(_piece(name, seat, kinds.get(name)))
        stamps.append(sheet.stamp(drawings[name, owner], piece["square"]))
    return "".join(stamps)


def _piece(name: str | None, seat: int, kind: Kind | None) -> str:
    if kind is None:
        return piece_svg(name, seat)
    letter = kind.letter[seat : seat + 1] if len(kind.letter) > 1 else kind.letter.upper()
    return piece_svg(name, seat, letter=letter, art=kind.art)


def _square_marks(sheet: _Sheet, marks: Iterable[Mapping[str, Any]]) -> str:
    return "".join(
        sheet.stamp(_sized(mark_svg(mark["mark"])), mark["square"])
        for mark in marks
        if mark["style"] == "square" and mark["mark"]
    )


def _badges(sheet: _Sheet, marks: Iterable[Mapping[str, Any]]) -> str:
    """Marks on pieces, and every mark's value, each in a corner so that the piece still shows."""
    used: Counter[str] = Counter()
    stamps = []
    for mark in marks:
        has_value, square = mark["value"] is not None, mark["square"]
        badges = [_value_badge(mark["value"])] if has_value else []
        if mark["style"] == "piece" or (mark["style"] == "badge" and not has_value):
            badges.insert(0, _sized(mark_svg(mark["mark"]), _BADGE))
        for badge in badges:
            right, down = _BADGE_CORNERS[used[square] % len(_BADGE_CORNERS)]
            stamps.append(sheet.stamp(badge, square, right, down))
            used[square] += 1
    return "".join(stamps)


def _value_badge(value: object) -> str:
    return (
        f'<g transform="scale({_BADGE / SIDE})">'
        f'<circle cx="50" cy="50" r="43" fill="{INK}" stroke="#fff" stroke-width="7"/>'
        f"{centred(shortened(str(value), 4), '#fff', width=72, size=62)}</g>"
    )


def _tile(paint: str) -> str:
    return f'<rect x="5" y="5" width="90" height="90" rx="12" {paint}/>'


def _heat(sheet: _Sheet, chances: Mapping[str, Fraction]) -> str:
    # The cool tile hides the chequer, which would make equal chances look unequal.
    cool, most = _tile(f'fill="{COOL}" opacity=".88"'), max(chances.values(), default=1)
    depth = 0.85 if len(set(chances.values())) > 1 else 0.3
    return "".join(
        sheet.stamp(cool + _tile(f'fill="{HOT}" opacity="{depth * (chance / most):.2f}"'), square)
        for square, chance in chances.items()
    )


def _figures(sheet: _Sheet, chances: Mapping[str, Fraction], *, bare: bool) -> str:
    """On a plate under each piece, or in the middle of the squares of a `bare` board."""
    if not chances:
        return ""
    plate = '<rect x="13" y="72" width="74" height="25" rx="8" fill="#fff" opacity=".9"/>'
    opening = '<text x="50" y="59">' if bare else f'{plate}<text x="50" y="92">'
    stamps = "".join(
        sheet.stamp(f"{opening}{escape(percent(chance))}</text>", square)
        for square, chance in chances.items()
    )
    return f'<g font-size="{25 if bare else 21}" fill="{INK}">{stamps}</g>'


def _cards(counters: list[Mapping[str, Any]]) -> str:
    cards = []
    for index, counter in enumerate(counters):
        row, column = divmod(index, _CARDS_IN_A_ROW)
        name = centred(shortened(counter_name(counter), 24), "#46525f", width=128, size=13)
        value = centred(shortened(str(counter["value"]), 16), INK, width=124, size=36)
        cards.append(
            f'<g transform="translate({column * 150} {row * 94})">'
            f'<rect x="1" y="1" width="140" height="84" rx="8" fill="{LIGHT}" stroke="{DARK}"/>'
            f'<g transform="translate(21 -30)">{name}</g>'
            f'<g transform="translate(21 4)">{value}</g></g>'
        )
    columns = max(1, min(len(cards), _CARDS_IN_A_ROW))
    rows = max(1, -(-len(cards) // _CARDS_IN_A_ROW))
    return _picture((0, 0, columns * 150 - 8, rows * 94 - 8), 1, "".join(cards))
