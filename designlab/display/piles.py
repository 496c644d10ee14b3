"""A view's piles of cards, in words and as a picture."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from designlab.core.game.game import Game
from designlab.core.names import counted
from designlab.display.art.cards import HEIGHT, WIDTH, back_svg, card_svg, sized
from designlab.display.art.drawings import ems, shortened
from designlab.display.markup import escape

_Pile = Mapping[str, Any]
_STEP, _LINE, _GAP = WIDTH + 3, HEIGHT + 28, 18
# Of a long ordered pile, the latest are drawn.
_MOST_DRAWN = 20


def pile_name(pile: _Pile) -> str:
    return str(pile["label"] if pile["owner"] is None else f"{pile['owner']}: {pile['label']}")


def pile_words(pile: _Pile) -> str:
    """'Guard × 2, Spy', or '3 cards' if they lie face down."""
    if not pile["size"]:
        return "empty"
    if pile["cards"] is None:
        known = ", ".join(name or "?" for name in pile["top"]) if any(pile["top"]) else ""
        return counted(pile["size"], "card") + (known and f", from the top {known}")
    return ", ".join(name + f" × {count}" * (count > 1) for name, count in lots(pile))


def lots(pile: _Pile) -> list[tuple[str, int]]:
    """A face-up pile's cards, each with its copies. Those of an ordered pile stay apart."""
    return [(n, 1) for n in pile["cards"]] if pile["ordered"] else [*Counter(pile["cards"]).items()]


def piles_svg(game: Game, piles: Sequence[_Pile], width: int, ink: str) -> tuple[str, int]:
    """Shapes that fill lines of this width from the top left, and their height."""
    shapes, x, y = [], 0.0, 0
    for pile in piles:
        label = f"{shortened(pile_name(pile), 30)} ({pile['size']})"
        faces: list[tuple[str | None, int]] = [(next(iter(pile["top"]), None), 1)]
        if pile["cards"] is not None or not pile["size"]:
            faces = [*lots(pile)[-_MOST_DRAWN:]] if pile["size"] else []
        step = min(_STEP, (width - WIDTH) / max(len(faces) - 1, 1))
        across = max(WIDTH + step * (len(faces) - 1), ems(label) * 10)
        if x and x + across > width:
            x, y = 0, y + _LINE
        shapes.append(f'<text x="{x:g}" y="{y + 16}">{escape(label)}</text>')
        if not faces:
            slot = f'width="{WIDTH - 2}" height="{HEIGHT - 2}" rx="4" stroke-dasharray="4 3"'
            shapes.append(f'<rect x="{x + 1:g}" y="{y + 23}" {slot} fill="none" stroke="{ink}"/>')
        for number, (name, count) in enumerate(faces):
            left = x + number * step
            shapes.append(
                sized(back_svg() if name is None else card_svg(game.cards[name]), left, y + 22)
            )
            if count > 1:
                shapes.append(
                    f'<g transform="translate({left + 12:g} {y + 52})"><circle r="10" '
                    f'fill="#1d2733"/><text y="3.5" text-anchor="middle" font-size="9" '
                    f'fill="#fff">×{count}</text></g>'
                )
        x += across + _GAP
    return (
        f'<g text-anchor="start" font-size="11" fill="{ink}">{"".join(shapes)}</g>',
        y + _LINE - 4,
    )
