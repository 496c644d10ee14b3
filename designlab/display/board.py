"""A position as one SVG, drawn from a player's view and so from nothing secret."""

from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

from designlab.core.errors import DesignLabError, quoted
from designlab.core.game.game import Game
from designlab.core.game.geometry import INK, SIDE, Geometry, PlaceShape, Shade
from designlab.core.game.layout import Layout
from designlab.core.play.state import State
from designlab.display.art import mark_svg, owned_svg
from designlab.display.art.drawings import FONT, centred, held_svg, holder, shortened
from designlab.display.art.embedding import NAMESPACE, nested
from designlab.display.art.shapes import backdrop, overlay, paths, polygon, rounded, texts
from designlab.display.art.stacks import numeral_svg, stack_svg, stacks
from designlab.display.markup import escape
from designlab.display.piles import piles_svg
from designlab.display.words import counter_name, percent

_LIGHT, _DARK, _RULED = "#e9edf0", "#93abc0", "#7790a6"
LAST_MOVE = "#f3d43c"
COOL, HOT, HARM = "#fff3c4", "#f58a1f", "#c93d17"
# The margin is clear, so this grey has to read on a light page and on a dark one.
COORDINATES = "#737d88"

_MARGIN_PIXELS = 18
_BADGE = 44
_BADGE_CORNERS = ((56, 0), (0, 0), (56, 56), (0, 56))
_COUNTERS_IN_A_ROW = 3
_PILES_WIDTH = 442
_Box = tuple[int, int, int, int]
_CORNER = "M0 0h28L0 28z"
_OPEN_CORNER = f'<path d="M1 1h24L1 25z" fill="{COOL}" stroke="#8a5a00" stroke-width="2"/>'
_DOT = f'<circle cx="50" cy="50" r="5" fill="{INK}" opacity=".3"/>'
_LARGE_DOT = f'<circle cx="50" cy="50" r="20" fill="{HOT}" opacity=".6"/>'


class _Canvas:
    """A board seen from one side, and the drawings used on it, each defined once."""

    def __init__(self, board: Layout, geometry: Geometry) -> None:
        self._board = board
        self._places = {place.name: place for place in geometry.places}
        self._ids: dict[str, str] = {}

    def _place(self, square: str) -> PlaceShape:
        if square not in self._places:
            extent = self._board.extent(square)
            raise DesignLabError(f"{quoted(square)} is not on this board. {extent}")
        return self._places[square]

    def stamp(self, drawing: str, square: str, dx: int = 0, dy: int = 0) -> str:
        """A drawing whose origin is the top left of the box that a piece there fills."""
        name = self._ids.setdefault(drawing, f"d{len(self._ids)}")
        x, y = self._place(square).centre
        return f'<use href="#{name}" x="{x - SIDE / 2 + dx:g}" y="{y - SIDE / 2 + dy:g}"/>'

    def fill(self, square: str, paint: str) -> str:
        """Paint a whole place."""
        corners = [(x + SIDE / 2, y + SIDE / 2) for x, y in self._place(square).outline]
        return self.stamp(f'<path d="{polygon(corners)}" {paint}/>', square)

    def tile(self, square: str, *paints: str) -> str:
        """Paint a place but for its rim, with one coat over another."""
        outline = self._place(square).outline
        path = rounded([(0.9 * x + SIDE / 2, 0.9 * y + SIDE / 2) for x, y in outline], 12)
        return self.stamp("".join(f'<path d="{path}" {paint}/>' for paint in paints), square)

    def definitions(self) -> str:
        groups = "".join(f'<g id="{name}">{drawing}</g>' for drawing, name in self._ids.items())
        return f"<defs>{groups}</defs>"


def position_svg(
    game: Game,
    view: Mapping[str, Any],
    *,
    flip: bool = False,
    last_move: Iterable[str] = (),
    heat: Mapping[str, Fraction] | None = None,
    usual: Fraction | None = None,
    at_risk: Iterable[str] = (),
    outlined: Iterable[str] = (),
    figures: Mapping[str, str] | None = None,
) -> str:
    """Draw `state.view(player).to_dict()`: its board, or its counters if it has no board.

    last_move: the squares to highlight.
    heat: each square's chance. Where these differ, the squares show them in figures too.
    usual: a chance that the caption gives, so that its squares need no figure.
    at_risk: where the roll would remove a piece. Each square gets a red corner.
    outlined: the squares to frame.
    figures: what to write on the squares, in place of their chances.
    """
    geometry = game.board.geometry()
    if geometry is None:
        return _with_piles(game, view, *_counters(view["counters"]))
    flip, inset = flip and geometry.turns(), round(geometry.inset)
    geometry = geometry.flipped() if flip else geometry
    canvas = _Canvas(game.board, geometry)
    chances = {square: chance for square, chance in (heat or {}).items() if chance}
    highlight = f'fill="{LAST_MOVE}" opacity=".55"'
    frame = f'fill="{HARM}" fill-opacity=".14" stroke="{HARM}" stroke-width="3"'
    corner = f'<path d="{_CORNER}" fill="{HARM}"/>'
    held = {row["square"] for row in (*view["pieces"], *view.get("tokens", ()))}
    # An even spread has nothing to compare, so its caption gives the figure.
    unwritten = set(chances.values()) if len(set(chances.values())) == 1 else {usual}
    written = {at: percent(chance) for at, chance in chances.items() if chance not in unwritten}
    # Dots and corners say where a roll lands. Colour is kept for where it is likelier.
    marked = [] if usual is None else [at for at, chance in chances.items() if chance <= usual]
    tinted = {square: chance for square, chance in chances.items() if square not in marked}
    dot = _LARGE_DOT if game.ruleset.tokens else _DOT
    layers = [
        backdrop(geometry, flip=flip),
        _places(geometry),
        _heat(canvas, tinted),
        *(canvas.fill(square, highlight) for square in dict.fromkeys(last_move)),
        *(canvas.tile(square, frame) for square in dict.fromkeys(outlined)),
        overlay(geometry, flip=flip),
        *(
            canvas.stamp(_OPEN_CORNER, at, inset, inset) if at in held else canvas.stamp(dot, at)
            for at in marked
        ),
        *(canvas.stamp(corner, square, inset, inset) for square in dict.fromkeys(at_risk)),
        _square_marks(canvas, view["marks"], game),
        _pieces(canvas, view, game),
        _stacks(canvas, view, game),
        texts(geometry.tags),
        _badges(canvas, view["marks"], game),
        _figures(canvas, geometry, figures or written, bare=not held),
    ]
    # Squares shrink from 64 pixels to 28 as the board grows, and the coordinates do not.
    least = 36 if geometry.has_names else 28
    scale = min(64, max(least, 384 * SIDE // max(geometry.width, geometry.height))) / SIDE
    margin = round(_MARGIN_PIXELS / scale) if geometry.x_labels else 2
    key, foot = geometry.key, round(geometry.height) + margin
    if key.height:
        shapes = paths(key.shapes) + texts(key.captions)
        layers.append(f'<g transform="translate(0 {foot})">{shapes}</g>')
    return _with_piles(
        game,
        view,
        (-margin, 0, round(geometry.width) + margin, foot + round(key.height)),
        scale,
        canvas.definitions() + "".join(layers) + _coordinates(geometry, margin),
    )


def heat_svg(
    start: State, heat: Mapping[str, Fraction], figures: Mapping[str, str] | None = None
) -> str:
    """A heat map on the board alone, with nothing standing on it."""
    empty: dict[str, object] = start.view().to_dict() | {"pieces": [], "marks": [], "tokens": []}
    return position_svg(start.game, empty, heat=heat, figures=figures)


def usual_chance(squares: Mapping[str, Fraction]) -> Fraction | None:
    """The chance that most of the squares share, if there is one."""
    counts = Counter(chance for chance in squares.values() if chance)
    return next((chance for chance, n in counts.items() if 2 * n > counts.total()), None)


def _with_piles(game: Game, view: Mapping[str, Any], box: _Box, scale: float, content: str) -> str:
    """The picture, with any piles of cards under it."""
    if not view.get("piles"):
        return _picture(box, scale, content)
    width = max(round(box[2] * scale), _PILES_WIDTH)
    top = round(box[3] * scale) if content else 0
    piles, height = piles_svg(game, view["piles"], width, COORDINATES)
    above = f'<g transform="scale({scale:g}) translate({-box[0]} 0)">{content}</g>'
    below = f'<g transform="translate(0 {top})">{piles}</g>'
    return _picture((0, 0, width, top + height), 1, above + below)


def _picture(box: _Box, scale: float, content: str) -> str:
    return (
        f'<svg xmlns="{NAMESPACE}" viewBox="{" ".join(map(str, box))}" '
        f'width="{round(box[2] * scale)}" height="{round(box[3] * scale)}" '
        f'font-family="{FONT}" font-weight="700" text-anchor="middle">{content}</svg>'
    )


def _sized(svg: str, side: int = SIDE) -> str:
    return nested(svg, f'width="{side}" height="{side}"')


def _places(geometry: Geometry) -> str:
    def path(*shades: Shade) -> str:
        return "".join(polygon(p.corners) for p in geometry.places if p.shade in shades)

    tinted: dict[str, str] = {}
    for place in (place for place in geometry.places if place.tint):
        tinted[place.tint] = tinted.get(place.tint, "") + polygon(place.corners)
    # The dark places go over a light ground, so that no hairline shows between the two.
    whole = f"M0 0H{geometry.width:g}V{geometry.height:g}H0z"
    coats = [
        (path("plain", "light", "dark") if geometry.has_gaps() else whole, f'fill="{_LIGHT}"'),
        (path("dark"), f'fill="{_DARK}"'),
        *((outlines, f'fill="{tint}"') for tint, outlines in tinted.items()),
        (path("plain"), f'fill="none" stroke="{_RULED}" stroke-width="2"'),
    ]
    shapes = [f'<path d="{outlines}" {paint}/>' for outlines, paint in coats if outlines]
    return "".join(shapes)


def _coordinates(geometry: Geometry, margin: int) -> str:
    size = round(margin * 0.62)
    below = [(x, geometry.height + round(margin * 0.78), text) for text, x in geometry.x_labels]
    beside = [(-margin // 2, y + size // 3, text) for text, y in geometry.y_labels]
    texts = [f'<text x="{x:g}" y="{y:g}">{escape(text)}</text>' for x, y, text in below + beside]
    return f'<g font-size="{size}" fill="{COORDINATES}">{"".join(texts)}</g>'


def _pieces(canvas: _Canvas, view: Mapping[str, Any], game: Game) -> str:
    drawings: dict[tuple[str | None, str | None], str] = {}
    stamps = []
    for piece in view["pieces"]:
        name, owner = piece["kind"], piece["owner"]
        if (name, owner) not in drawings:
            drawings[name, owner] = _sized(owned_svg(game, owner, name))
        stamps.append(canvas.stamp(drawings[name, owner], piece["square"]))
    return "".join(stamps)


def _stacks(canvas: _Canvas, view: Mapping[str, Any], game: Game) -> str:
    stamps = []
    for stack in stacks(game, view):
        within = f'<g transform="translate({stack.x:g} {stack.y:g}) scale({stack.size / SIDE:g})">'
        drawing = _sized(stack_svg(game, stack.tokens, stack.row["owner"], stack.height))
        for part in filter(None, (drawing, numeral_svg(stack.numeral))):
            stamps.append(canvas.stamp(f"{within}{part}</g>", stack.row["square"]))
    return "".join(stamps)


def _square_marks(canvas: _Canvas, marks: Iterable[Mapping[str, Any]], game: Game) -> str:
    return "".join(
        canvas.stamp(_sized(held_svg(game, mark["mark"], holder(game, mark))), mark["square"])
        for mark in marks
        if mark["style"] == "square" and mark["mark"]
    )


def _badges(canvas: _Canvas, marks: Iterable[Mapping[str, Any]], game: Game) -> str:
    """Marks on pieces, and every mark's value, each in a corner so that the piece still shows."""
    used: Counter[str] = Counter()
    stamps = []
    for mark in marks:
        has_value, square = mark["value"] is not None and not holder(game, mark), mark["square"]
        badges = [_value_badge(mark["value"])] if has_value else []
        if mark["style"] == "piece" or (mark["style"] == "badge" and not has_value):
            badges.insert(0, _sized(mark_svg(mark["mark"]), _BADGE))
        for badge in badges:
            right, down = _BADGE_CORNERS[used[square] % len(_BADGE_CORNERS)]
            stamps.append(canvas.stamp(badge, square, right, down))
            used[square] += 1
    return "".join(stamps)


def _value_badge(value: object) -> str:
    return (
        f'<g transform="scale({_BADGE / SIDE})">'
        f'<circle cx="50" cy="50" r="43" fill="{INK}" stroke="#fff" stroke-width="7"/>'
        f"{centred(shortened(str(value), 4), '#fff', width=72, size=62)}</g>"
    )


def _heat(canvas: _Canvas, chances: Mapping[str, Fraction]) -> str:
    # The cool tile hides the chequer, which would make equal chances look unequal.
    cool, most = f'fill="{COOL}" opacity=".88"', max(chances.values(), default=1)
    depth = 0.85 if len(set(chances.values())) > 1 else 0.3
    return "".join(
        canvas.tile(square, cool, f'fill="{HOT}" opacity="{depth * (chance / most):.2f}"')
        for square, chance in chances.items()
    )


def _figures(canvas: _Canvas, geometry: Geometry, figures: Mapping[str, str], *, bare: bool) -> str:
    """On a plate under each piece. On a `bare` board, in the middle unless a label is there."""
    if not figures:
        return ""
    plate = '<rect x="13" y="72" width="74" height="25" rx="8" fill="#fff" opacity=".9"/>'
    under = f'{plate}<text x="50" y="92">'
    clear = {each.at: under for each in geometry.captions if each.shift == (0, 0)}
    clear |= {each.at: '<text x="50" y="25">' for each in geometry.tags}
    openings = {
        p.name: clear.get(p.centre, '<text x="50" y="59">') for p in geometry.places if bare
    }
    stamps = "".join(
        canvas.stamp(f"{openings.get(square, under)}{escape(figure)}</text>", square)
        for square, figure in figures.items()
    )
    return f'<g font-size="{25 if bare else 21}" fill="{INK}">{stamps}</g>'


def _counters(counters: list[Mapping[str, Any]]) -> tuple[_Box, float, str]:
    cards = []
    for index, counter in enumerate(counters):
        row, column = divmod(index, _COUNTERS_IN_A_ROW)
        name = centred(shortened(counter_name(counter), 24), "#46525f", width=128, size=13)
        value = centred(shortened(str(counter["value"]), 16), INK, width=124, size=36)
        cards.append(
            f'<g transform="translate({column * 150} {row * 94})">'
            f'<rect x="1" y="1" width="140" height="84" rx="8" fill="{_LIGHT}" stroke="{_DARK}"/>'
            f'<g transform="translate(21 -30)">{name}</g>'
            f'<g transform="translate(21 4)">{value}</g></g>'
        )
    columns = max(1, min(len(cards), _COUNTERS_IN_A_ROW))
    rows = max(1, -(-len(cards) // _COUNTERS_IN_A_ROW))
    return (0, 0, columns * 150 - 8, rows * 94 - 8), 1, "".join(cards)
