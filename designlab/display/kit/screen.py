"""A fold-up screen, behind which each player sets up unseen."""

from math import ceil

from designlab.display.kit.paper import CUT, FAINT, FOLD, Area, KitPage, moved, words

_WING = 35.0


def screen_pages(board_width: float, area: Area) -> list[KitPage]:
    """As many as it takes to span the board. Each lies on its side, to use the sheet's length."""
    length, height = area.height - 1, area.width - 1
    # A wing that is folded half way still covers most of its width.
    count = ceil(board_width / (length - _WING / 2))
    shapes = f'<rect x="{-length / 2}" y="{-height / 2}" width="{length}" height="{height}" {CUT}/>'
    faint = f'fill="{FAINT}"'
    for x in (_WING - length / 2, length / 2 - _WING):
        shapes += f'<path d="M{x} {-height / 2}v{height}" {FOLD}/>'
        shapes += moved(words("fold", 0, -2.5, 3, more=faint), x, 0, 90)
    shapes += words("No peeking", 0, 0, 16, more=faint)
    shapes = moved(shapes, area.width / 2, area.height / 2, -90)
    advice = (
        "Print on card. Cut along the solid line, and fold both wings back until it stands. "
        f"Stand {'it' if count == 1 else 'the screens side by side'} across the middle of the "
        "board while both players set up."
    )
    titles = [f"Screen {n + 1} of {count}" for n in range(count)] if count > 1 else ["Screen"]
    return [KitPage(title, advice, area, shapes) for title in titles]
