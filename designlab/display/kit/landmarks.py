"""What the rules mark on a printed board: set-up areas, exits and goals."""

from designlab.core.game.game import Game
from designlab.core.game.geometry import INK, SIDE, PlaceShape
from designlab.display.art.shapes import polygon
from designlab.display.kit.paper import FAINT, moved, words

_INSET = 0.93


def landmarks(game: Game) -> dict[str, list[str]]:
    """The words for each place that has any."""
    found: dict[str, list[str]] = {}
    for rule in game.ruleset.rules:
        for place, label in rule._landmarks():
            if label not in found.setdefault(place, []):
                found[place].append(label)
    return found


def landmark(place: PlaceShape, side: float, labels: list[str]) -> str:
    """A dotted frame, with its words along the top, where a piece hides them least."""
    if not labels:
        return ""
    scale, size = side / SIDE, min(3.0, side / 9)
    frame = polygon([(x * scale * _INSET, y * scale * _INSET) for x, y in place.outline])
    shapes = f'<path d="{frame}" fill="none" stroke="{FAINT}" stroke-width=".4" '
    shapes += 'stroke-dasharray=".4 .8"/>'
    for row, label in enumerate(labels):
        y = size * (1.2 * row + 1) - side * _INSET / 2
        shapes += words(label, 0, y, size, room=side * 0.85, more=f'fill="{INK}"')
    return moved(shapes, place.centre[0] * scale, place.centre[1] * scale)
