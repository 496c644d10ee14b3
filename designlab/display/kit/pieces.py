"""What to cut out: round counters, or cones where a piece's kind is its owner's secret."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from math import ceil, cos, degrees, pi, sin

from designlab.core.engine.variables import PieceVar, SquareVar
from designlab.core.game.game import Game
from designlab.core.game.kinds import Kind
from designlab.core.names import possessive
from designlab.core.play.state import State
from designlab.core.secrets.view import label_of
from designlab.display.art import owned_svg
from designlab.display.art.drawings import held_svg, palette, shortened
from designlab.display.kit.paper import (
    CUT,
    FAINT,
    FOLD,
    GLUE,
    Area,
    KitPage,
    moved,
    packed,
    placed,
    words,
)
from designlab.display.kit.tokens import random_positions, token_drawings
from designlab.rules import HiddenKinds

# As shares of a square's side.
_COUNTER, _CONE_BASE, _CONE_SLANT, _MARKER, _TOKEN = 0.9, 0.85, 1.4, 0.6, 0.75
_SPARES, _MARKERS, _MOST_MARKERS = 4, 8, 40
_LONGEST_SET_UP = 2000


@dataclass(frozen=True)
class ConeNet:
    """The sector that rolls up into a cone, with its apex at the origin and opening downwards."""

    side: float

    @property
    def slant(self) -> float:
        return self.side * _CONE_SLANT

    @property
    def angle(self) -> float:
        """In radians. Its arc is as long as the way round the base."""
        return pi * self.side * _CONE_BASE / self.slant

    @property
    def tab(self) -> float:
        return self.side / 5

    @property
    def size(self) -> Area:
        return Area(2 * self.slant * sin(self.angle / 2) + self.tab, self.slant)

    def point(self, distance: float, turn: float, aside: float = 0) -> str:
        """`turn` runs from -1/2 at the left edge to 1/2 at the right."""
        a = turn * self.angle
        return f"{distance * sin(a) + aside * cos(a):.3f} {distance * cos(a) - aside * sin(a):.3f}"

    def arc(self, radius: float, turn: float) -> str:
        return f"A{radius:.3f} {radius:.3f} 0 0 {int(turn < 0)} {self.point(radius, turn)}"


def hides_kinds(game: Game) -> bool:
    return bool(game.ruleset.having("conceal"))


def armies(game: Game) -> list[Counter[Kind]]:
    """Each owner's pieces: those that start, one of each to promote to, and those placed later."""
    kinds, state = {kind.name: kind for kind in game.kinds}, _set_up(game)
    counts = [Counter(kinds[piece.kind] for piece in state.pieces(p)) for p in game.colours]
    promoted = {name for kind in game.kinds for name in kind.promotes_to}
    unplaced = [k for k in game.kinds if k.name not in promoted and not any(c[k] for c in counts)]
    each = _SPARES if state.pieces() else ceil(len(game.board.squares) / len(game.players))
    for seat, army in enumerate(counts):
        # The neutral side takes no turns in which to place any, so it gets only spares.
        army.update(dict.fromkeys(unplaced, each if seat < len(game.players) else _SPARES))
        army.update(kinds[name] for name in _promotions(army, kinds))
    return counts


def key_drawings(game: Game) -> dict[str, str]:
    """Each kind, in the colour of the first side that has it, and each marker."""
    sides = dict(zip(game.colours, armies(game), strict=True))
    return {
        kind.name: owned_svg(game, max(sides, key=lambda o: sides[o][kind] > 0), kind.name)
        for kind in game.kinds
    } | {f"marker: {label}": drawing for drawing, label in _markers(game)}


def _promotions(army: Iterable[Kind], kinds: Mapping[str, Kind]) -> list[str]:
    """The kinds that these pieces can become, in one promotion or several."""
    found = list(dict.fromkeys(name for kind in army for name in kind.promotes_to))
    for name in found:
        if name in kinds:
            found += [later for later in kinds[name].promotes_to if later not in found]
    return [name for name in kinds if name in found]


def piece_pages(game: Game, side: float, area: Area) -> Iterator[KitPage]:
    sets = {
        owner: [kind for kind in game.kinds for _ in range(army[kind])]
        for owner, army in zip(game.colours, armies(game), strict=True)
    }
    across = side * _COUNTER
    flat = markers = [_marker(drawing, label, side) for drawing, label in _markers(game)]
    title = "Markers"
    # Tokens are smaller than pieces, since several share a place.
    tokens = [_counter(drawing, side * _TOKEN, side * _TOKEN) for drawing in token_drawings(game)]
    if hides_kinds(game):
        net = ConeNet(side)
        advice = (
            "Print on card. Cut along the solid line, roll it up printed side out, and glue the "
            "tab inside. Turn the symbol towards its owner: from the front, all are alike. "
            "To reveal a piece, turn it round."
        )
        for owner, kinds in sets.items():
            for shapes in packed([cone(net, game, owner, kind) for kind in kinds], net.size, area):
                yield KitPage(f"{possessive(owner)} cones", advice, area, shapes)
    else:
        title = "Pieces and markers" if flat else "Pieces"
        drawings = [owned_svg(game, owner, kind.name) for owner in sets for kind in sets[owner]]
        flat = [_counter(drawing, across, across) for drawing in drawings] + flat
    advice = "Glue the sheet to card, and cut along the circles. Some are spares."
    if markers:
        advice += " Put a marker on a piece or a square while the words under it apply."
    for shapes in packed(flat, Area(across, across), area):
        yield KitPage(title, advice, area, shapes)
    advice = "Glue the sheet to card, and cut along the circles. A number says how many one is."
    for shapes in packed(tokens, Area(side * _TOKEN, side * _TOKEN), area):
        yield KitPage("Tokens", advice, area, shapes)


def cone(net: ConeNet, game: Game, owner: str, kind: Kind) -> str:
    """The seam is at one flank, with the symbol a quarter turn on and the front opposite it."""
    slant, at, rim = net.slant, net.point, net.slant * 0.93
    tab = f"M{at(slant * 0.12, 0.5)}L{at(slant * 0.32, 0.5, net.tab)}"
    tab += f"L{at(slant * 0.88, 0.5, net.tab)}L{at(slant, 0.5)}"
    band = f"M{at(rim, -0.5)}{net.arc(rim, 0.5)}L{at(slant, 0.5)}{net.arc(slant, -0.5)}Z"
    outline = f"M{at(slant * 0.12, 0.5)}L0 0L{at(slant, -0.5)}{net.arc(slant, 0.5)}"
    colour = palette(game.colours[owner])
    emblem = net.side * 0.5
    own = placed(owned_svg(game, owner, kind.name), 0, slant * 0.68, emblem)
    own += words(shortened(kind.name, 16), 0, slant * 0.88, net.side / 12, room=emblem * 1.1)
    front = placed(owned_svg(game, owner, None), 0, slant * 0.68, emblem)
    glue = words("glue", 0, 0, net.side / 11, more=f'fill="{FAINT}"')
    quarter = degrees(net.angle) / 4
    shapes = (
        f'<path d="{tab}" fill="{GLUE}"/><path d="{band}" fill="{colour.shade}"/>'
        f'<path d="{outline}{tab}" {CUT}/>'
        f'<path d="M{at(slant * 0.12, 0.5)}L{at(slant, 0.5)}" {FOLD}/>'
        + moved(own, 0, 0, quarter)
        + moved(front, 0, 0, -quarter)
        + moved(moved(glue, net.tab / 2, slant * 0.6, 90), 0, 0, -2 * quarter)
    )
    return moved(shapes, (net.size.width - net.tab) / 2, 0)


def _counter(drawing: str, across: float, cell: float) -> str:
    middle = cell / 2
    circle = f'<circle cx="{middle}" cy="{middle}" r="{across / 2}" {CUT}/>'
    return placed(drawing, middle, middle, across * 0.8) + circle


def _marker(drawing: str, label: str, side: float) -> str:
    cell = side * _COUNTER
    name = words(shortened(label, 24), cell / 2, cell * 0.93, side / 10, room=cell)
    return _counter(drawing, side * _MARKER, cell) + name


def _markers(game: Game) -> Iterator[tuple[str, str]]:
    """Something to put on the board for each variable that the Table would draw there."""
    # A cone shows that it is revealed by facing the other way.
    hidden = game.ruleset.rule_of(HiddenKinds)
    needless = hidden.revealed if isinstance(hidden, HiddenKinds) else None
    for variable in game.ruleset.variables.values():
        if (
            variable.drawn
            and variable is not needless
            and isinstance(variable, PieceVar | SquareVar)
        ):
            points = variable.initial if isinstance(variable.initial, int) else 0
            holders = len(game.players)
            if points and isinstance(variable, PieceVar):
                pieces = _set_up(game).pieces()
                holders = sum(not variable.only or str(p.kind) in variable.only for p in pieces)
            count = min(_MOST_MARKERS, max(_MARKERS, points * holders))
            mark, label = variable.mark or variable.name, label_of(variable).lower()
            used = _squares_marked(game, variable) if isinstance(variable, SquareVar) else {}
            for side, most in (used or {None: 0}).items():
                enough = max(count, min(ceil(1.5 * most), len(game.board.squares)))
                words_under = label if side is None else f"{possessive(side)} {label}"
                yield from [(held_svg(game, mark, side), words_under)] * enough


def _squares_marked(game: Game, variable: SquareVar) -> dict[str | None, int]:
    """The most at once in random games, by the side that holds them, or None for other values."""
    most: Counter[str | None] = Counter()
    for pos in random_positions(game):
        values = (variable[pos, square] for square in variable.squares(pos))
        most |= Counter(str(value) if value in game.colours else None for value in values)
    if any(player in most for player in game.players):
        # What one player reached, another may.
        return {**most, **dict.fromkeys(game.players, max(most[p] for p in game.players))}
    return dict(most)


def _set_up(game: Game) -> State:
    """The start, with any pieces that the players place before the first turn."""
    state = game.start()
    for _ in range(_LONGEST_SET_UP):
        if not state.position().setting_up or not state.actions():
            break
        state = state.play(state.actions()[0])
    return state
