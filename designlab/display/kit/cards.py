"""Every copy of every card, at poker size, with cut marks and backs."""

from collections.abc import Iterator

from designlab.core.game.game import Game
from designlab.display.art.cards import HEIGHT, ON_PAPER, WIDTH, back_svg, card_svg, sized
from designlab.display.kit.paper import CUT, FAINT, Area, KitPage, moved, words

# Three by three fill a sheet of either size, and leave no room for a heading.
_ACROSS = 3
_FACES = ("Cut from mark to mark.", "Print at 100%: a card is 63 × 88 mm.")
_BACKS = ("Print on the back of the page before,", "flipped on the long edge.")


def card_pages(game: Game, paper: Area) -> Iterator[KitPage]:
    """Each sheet of faces is followed by its backs, mirrored to print on the other side."""
    faces = {card.name: card_svg(card, ON_PAPER) for card in game.cards.distinct}
    cards, each = [faces[card.name] for card in game.cards], _ACROSS**2
    corner = (paper.width - _ACROSS * WIDTH) / 2, (paper.height - _ACROSS * HEIGHT) / 2
    for number, first in enumerate(range(0, len(cards), each), 1):
        batch, of = cards[first : first + each], f"{number} of {-(-len(cards) // each)}"
        front = _sheet(batch, (f"{game.name}: cards {of}", *_FACES), mirrored=False)
        back = _sheet([back_svg()] * len(batch), (f"Backs {of}", *_BACKS), mirrored=True)
        yield from (KitPage("", "", paper, moved(shapes, *corner)) for shapes in (front, back))


def _sheet(cards: list[str], captions: tuple[str, ...], *, mirrored: bool) -> str:
    shapes = []
    for index, card in enumerate(cards):
        row, column = divmod(index, _ACROSS)
        shapes.append(
            sized(card, WIDTH * (_ACROSS - 1 - column if mirrored else column), HEIGHT * row)
        )
    right, foot = _ACROSS * WIDTH + 1, _ACROSS * HEIGHT + 1
    marks = "".join(
        f"M{n * WIDTH} -1v-4M{n * WIDTH} {foot}v4M-1 {n * HEIGHT}h-4M{right} {n * HEIGHT}h4"
        for n in range(_ACROSS + 1)
    )
    for row, caption in enumerate(captions):
        text = words(caption, 0, 0, 2.8, room=HEIGHT, more=f'fill="{FAINT}"')
        shapes.append(moved(text, -3, HEIGHT * (row + 0.5), -90))
    return f'{"".join(shapes)}<path d="{marks}" {CUT}/>'
