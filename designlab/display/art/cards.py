"""The face and the back of a card, as SVG in millimetres at poker size.

The browser gets every face of the game, so which faces it has tells nothing of a hand.
"""

import re
from zlib import crc32

from designlab.core.cards.deck import Card
from designlab.core.cards.faces import field_words, rank_of, suit_of
from designlab.core.errors import DesignLabError
from designlab.core.game.players import COLOURS
from designlab.display.art.drawings import FONT, WHITE, ems, illustration, palette, symbols
from designlab.display.art.embedding import NAMESPACE, nested
from designlab.display.markup import escape

WIDTH, HEIGHT = 63, 88
# The largest size of a card's text: on a screen, where cards are small, and on paper.
ON_SCREEN, ON_PAPER = 7.0, 4.2
_RED, _NAVY = "#c2271b", "#24407a"
_BANDS = ("#2f6fc0", "#a8382c", "#27794a", "#7a4bb0", "#b3600f", "#147d85", "#a0346f", "#56627a")
_LEADING, _ROOM = 1.16, WIDTH - 9
# Each is drawn round the origin, 20 high.
_SUITS = {
    "clubs": "M0-10a4.7 4.7 0 0 1 3.6 7.7A4.7 4.7 0 1 1 1.1 4.1Q1.3 8 3.6 10h-7.2Q-1.3 8-1.1 4.1"
    "A4.7 4.7 0 1 1-3.6-2.3 4.7 4.7 0 0 1 0-10z",
    "diamonds": "M0-10Q3.4-4.4 8 0 3.4 4.4 0 10-3.4 4.4-8 0-3.4-4.4 0-10z",
    "hearts": "M0 10C-3 5-9.5 1-9.5-4.5-9.5-10.5-1.5-11.5 0-5 1.5-11.5 9.5-10.5 9.5-4.5 "
    "9.5 1 3 5 0 10z",
    "spades": "M0-10C3-5.5 9-2.5 9 2.2 9 7 3 7.6 1 4Q1.3 8 3.6 10h-7.2Q-1.3 8-1 4C-3 7.6-9 7-9 2.2"
    "-9-2.5-3-5.5 0-10z",
}
# By rank: the rows of pips in both outer columns, and in the middle one, from -1 to 1.
_PIPS: dict[str, tuple[tuple[float, ...], tuple[float, ...]]] = {
    "2": ((), (-1, 1)),
    "3": ((), (-1, 0, 1)),
    "4": ((-1, 1), ()),
    "5": ((-1, 1), (0,)),
    "6": ((-1, 0, 1), ()),
    "7": ((-1, 0, 1), (-0.5,)),
    "8": ((-1, 0, 1), (-0.5, 0.5)),
    "9": ((-1, -0.33, 0.33, 1), (0,)),
    "10": ((-1, -0.33, 0.33, 1), (-0.66, 0.66)),
}


def card_svg(card: Card, text_size: float = ON_SCREEN) -> str:
    """A card with nothing but a rank and a suit is a playing card. Others have a heading."""
    rank = rank_of(card)
    is_bare = not (card.text or card.art or field_words(card))
    try:
        face = _playing(rank, suit_of(card)) if rank and is_bare else _headed(card, text_size)
    except DesignLabError as error:
        raise DesignLabError(f"The art of the card {card.name}: {error}") from None
    return _blank(face)


def back_svg() -> str:
    """It looks the same upside down, so it tells nothing."""
    lattice = "".join(
        f"M{11.5 + 10 * column} {9 + 10 * row}l4 5-4 5-4-5z"
        for row in range(7)
        for column in range(5)
    )
    return _blank(
        f'<rect x="3" y="3" width="57" height="82" rx="2.5" fill="{_NAVY}"/>'
        f'<path d="{lattice}" fill="#3a5da3"/><g fill="none" stroke="#e9d9a6" stroke-width=".7">'
        f'<rect x="5.5" y="5.5" width="52" height="77" rx="1.5"/>'
        f'<circle cx="31.5" cy="44" r="11" fill="{_NAVY}"/></g>'
        '<path d="M31.5 36q1 7 8 8-7 1-8 8-1-7-8-8 7-1 8-8z" fill="#e9d9a6"/>'
    )


def sized(svg: str, x: float, y: float) -> str:
    """A card's drawing inside another, with its top left at a point."""
    return nested(svg, f'x="{x:g}" y="{y:g}" width="{WIDTH}" height="{HEIGHT}"')


def _blank(content: str) -> str:
    return (
        f'<svg xmlns="{NAMESPACE}" viewBox="0 0 {WIDTH} {HEIGHT}" font-family="{FONT}" '
        'text-anchor="middle" font-weight="400"><rect x=".3" y=".3" width="62.4" height="87.4" '
        f'rx="4" fill="{WHITE.body}" stroke="#8d8a82" stroke-width=".6"/>{content}</svg>'
    )


def _pip(suit: str, x: float, y: float, height: float, turn: int = 0) -> str:
    place = f"translate({x:g} {y:g}) rotate({turn}) scale({height / 20:g})"
    return f'<path d="{_SUITS[suit]}" transform="{place}"/>' if suit else ""


def _ink(suit: str) -> str:
    return _RED if suit in ("hearts", "diamonds") else WHITE.edge if suit else _NAVY


def _playing(rank: str, suit: str) -> str:
    corner = _line(rank, 9.5, 15, min(14, 16 / ems(rank))) + _pip(suit, 9.5, 24, 11)
    middle = _line(rank, 31.5, 56, min(34, 44 / ems(rank)))
    if suit and rank in _PIPS:
        outer, inner = _PIPS[rank]
        spots = [(x, y) for x in (23, 40) for y in outer] + [(31.5, y) for y in inner]
        middle = "".join(_pip(suit, x, 44 + 25 * y, 10.5, 180 * (y > 0)) for x, y in spots)
    elif suit and rank == "A":
        middle = _pip(suit, 31.5, 44, 30)
    elif suit:
        middle = (
            '<rect x="18" y="13" width="27" height="62" rx="2" fill="#f6e7b9" stroke="#c9a63f" '
            'stroke-width=".7"/><path d="M22.5 31l-1-11 5.5 5 4.5-7 4.5 7 5.5-5-1 11z" '
            'fill="#c9971c"/>'
            f"{_line(rank, 31.5, 52, min(21, 24 / ems(rank)))}{_pip(suit, 31.5, 65, 12)}"
        )
    turned = f'<g transform="rotate(180 31.5 44)">{corner}</g>'
    return f'<g fill="{_ink(suit)}" font-weight="700">{corner}{turned}{middle}</g>'


def _headed(card: Card, text_size: float) -> str:
    band, suit = palette(_band(card)), suit_of(card)
    # Room is shared out from the foot up, and the picture gets what is left.
    chips = " · ".join(words.replace(" ", "\xa0") for words in field_words(card))
    foot, foot_height = _fitted(chips, text_size * 1.1, 18, bold=True)
    # Long text gives way to the art, until it would be hard to read.
    room = 63 - foot_height
    is_roomy = len(wrapped(card.text, _ROOM / (0.7 * text_size))) * 0.9 * text_size < room - 16
    text, text_height = _fitted(card.text, text_size, room - 16 * (is_roomy and bool(card.art)))
    text_top = 83 - foot_height - 2 * bool(chips) - text_height
    side = min(text_top - 22, 44)
    picture = ""
    if side >= 9:
        inside = illustration(card.art) or (
            _pip(suit, 50, 50, 80) or _line(_initial(card.name), 50, 78, 80)
        )
        picture = (
            f'<rect x="2.5" y="17" width="58" height="{text_top - 18:g}" fill="{band.body}" '
            f'opacity=".14"/><svg x="{31.5 - side / 2:g}" y="{(16 + text_top - side) / 2:g}" '
            f'width="{side:g}" height="{side:g}" viewBox="0 0 100 100" font-weight="700" '
            f'fill="{_ink(suit) if suit else band.body}">{inside}</svg>'
        )
    name, name_height = _fitted(card.name, min(9.5, text_size * 1.7), 13, bold=True)
    return (
        f'<path d="M2.5 17V5a2.5 2.5 0 0 1 2.5-2.5h53A2.5 2.5 0 0 1 60.5 5v12z" '
        f'fill="{band.body}"/>'
        f'<g fill="{band.ink}" transform="translate(0 {9.7 - name_height / 2:g})">{name}</g>'
        f'{picture}<g fill="{WHITE.edge}"><g transform="translate(0 {text_top:g})">{text}</g>'
        f'<g transform="translate(0 {84 - foot_height:g})">{foot}</g></g>'
    )


def _band(card: Card) -> str:
    """The colour that it names, or else one that cards of its sort share."""
    sorts = [card.fields.get(field) for field in ("colour", "color", "suit", "type", "kind")]
    sort = next((str(value).strip().casefold() for value in sorts if value), "")
    if suit_of(card):
        return _ink(suit_of(card))
    return (
        COLOURS.get(sort)
        or _BANDS[(crc32(sort.encode(errors="replace")) if sort else card._index) % len(_BANDS)]
    )


def _line(text: str, x: float, y: float, size: float) -> str:
    return f'<text x="{x:g}" y="{y:.1f}" font-size="{size:.2f}">{escape(text)}</text>'


def _fitted(text: str, size: float, height: float, *, bold: bool = False) -> tuple[str, float]:
    """Centred lines from the top down, as large as fits, and the height that they take."""
    # `ems` allows for the widest bold letters.
    room = _ROOM / (0.95 if bold else 0.85)
    longest = max(map(ems, re.split(r"[ \t\r\n]", text)))
    # A word is broken only if it would otherwise be too small to read.
    size = min(size, max(room / (longest + 0.01), size * 0.6))
    while len(lines := wrapped(text, room / size)) * size * _LEADING > height:
        size *= 0.95
    drawn = "".join(
        _line(line, 31.5, size * (n * _LEADING + 0.92), size) for n, line in enumerate(lines)
    )
    return f'<g font-weight="700">{drawn}</g>' if bold else drawn, len(lines) * size * _LEADING


def wrapped(text: str, width: float) -> list[str]:
    """Lines of at most this many ems. The text's own line breaks are kept."""
    lines: list[str] = []
    for paragraph in text.strip().splitlines():
        line = ""
        for word in filter(None, re.split(r"[ \t]", paragraph)):
            if line and ems(f"{line} {word}") > width:
                lines.append(line.removesuffix(" ·"))
                line = ""
            line += " " * bool(line)
            for symbol in symbols(word) if line or word != "·" else ():
                if line and ems(line + symbol) > width:
                    lines.append(line)
                    line = ""
                line += symbol
        lines.append(line)
    return lines


def _initial(name: str) -> str:
    """Its first letter, or the number that tells "Red 1" from "Red 2"."""
    last = name.split()[-1]
    return last if last.isdecimal() and len(last) <= 2 else "".join(symbols(name)[:1])
