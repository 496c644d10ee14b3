"""How a kind of piece moves, as data."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

from designlab.core.errors import DesignLabError, hint, listed, quoted
from designlab.core.names import counted, plural
from designlab.core.numpy_values import native

# Squares to the owner's right, and forward.
Offset = tuple[int, int]
Directions = str | Iterable[str] | Iterable[Offset]
Captures = bool | Literal["only"]

_STRAIGHT = ((0, 1), (0, -1), (-1, 0), (1, 0))
_DIAGONAL = ((-1, 1), (1, 1), (-1, -1), (1, -1))
_KNIGHT = tuple((a * x, b * y) for a, b in ((1, 2), (2, 1)) for x, y in _DIAGONAL)
_DIRECTIONS: dict[str, tuple[str, tuple[Offset, ...]]] = {
    "any": ("in any direction", _STRAIGHT + _DIAGONAL),
    "orthogonal": ("forwards, backwards or sideways", _STRAIGHT),
    "diagonal": ("diagonally", _DIAGONAL),
    "forward": ("forwards", _STRAIGHT[:1]),
    "backward": ("backwards", _STRAIGHT[1:2]),
    "sideways": ("sideways", _STRAIGHT[2:]),
    "forward-diagonal": ("diagonally forwards", _DIAGONAL[:2]),
    "backward-diagonal": ("diagonally backwards", _DIAGONAL[2:]),
    "knight": ("two squares one way and one to the side", _KNIGHT),
}
# Hexes have six neighbours, two of them forwards. A diagonal runs out between two neighbours.
_AROUND = ((-1, 1), (0, 1), (1, -1), (0, -1), (-1, 0), (1, 0))
_BETWEEN = ((-2, 1), (-1, 2), (1, 1), (2, -1), (1, -2), (-1, -1))
_LEAPS = ((1, 2), (2, 1), (3, -1), (3, -2), (2, -3), (1, -3))
_ON_HEXES: dict[str, tuple[str, tuple[Offset, ...]]] = {
    "any": ("in any of the six directions", _AROUND),
    "orthogonal": ("in any of the six directions", _AROUND),
    "diagonal": ("diagonally, between two neighbours", _BETWEEN),
    "forward": ("forwards to the left or right", _AROUND[:2]),
    "backward": ("backwards to the left or right", _AROUND[2:4]),
    "sideways": ("sideways", _AROUND[4:]),
    "forward-diagonal": ("diagonally forwards, between two neighbours", _BETWEEN[:3]),
    "backward-diagonal": ("diagonally backwards, between two neighbours", _BETWEEN[3:]),
    "knight": (
        "two hexes one way and one with a slight turn",
        _LEAPS + tuple((-x, -y) for x, y in _LEAPS),
    ),
}
_ON_LINKS = {"any": "along the board's lines", "forward": "forwards", "backward": "backwards"}


@dataclass(frozen=True)
class Moves:
    """One way of moving. Make it with `step` or `slide`."""

    offsets: tuple[Offset, ...]
    distance: int | None
    captures: Captures
    from_rank: int | None
    # As they were given: names, or else offsets.
    directions: tuple[str, ...] | tuple[Offset, ...]

    @property
    def jumps(self) -> bool:
        return any(max(abs(right), abs(forward)) > 1 for right, forward in self.offsets)

    @property
    def hex_offsets(self) -> tuple[Offset, ...]:
        """What its directions mean on hexes."""
        named = [o for name in self.directions if isinstance(name, str) for o in _ON_HEXES[name][1]]
        return tuple(dict.fromkeys(named)) or self.offsets

    def describe(self, has_captures: bool = True, noun: str = "square") -> str:
        """The way of moving in words, to follow the piece's name. `noun` is the board's."""
        if not self.jumps:
            reach = {None: "any distance", 1: f"one {noun}"}.get(self.distance)
            how = f"moves {reach or f'up to {self.distance} {plural(noun)}'} {self._way(noun)}"
        else:
            again = "" if self.distance == 1 else ", and may go on in the same way"
            how = f"jumps {self._way(noun)}{again}"
        where = "" if self.from_rank is None else f" from rank {self.from_rank} of its side"
        limit = {True: "", False: " without capturing", "only": " only to capture"}[self.captures]
        return how + where + limit * has_captures

    def _way(self, noun: str) -> str:
        table = {"square": _DIRECTIONS, "hex": _ON_HEXES}.get(noun)
        if names := [name for name in self.directions if isinstance(name, str)]:
            return listed([table[name][0] if table else _ON_LINKS[name] for name in names], "or")
        if noun == "hex":
            return f"by {listed(self.offsets, 'or')} hexes (along its rank, up its file)"
        ways = [_offset_in_words(*offset, self.jumps) for offset in self.offsets]
        return ", or ".join(ways) if self.jumps else listed(ways, "or")

    def __repr__(self) -> str:
        ways = list(self.directions)
        given = [repr(ways[0] if len(ways) == 1 and isinstance(ways[0], str) else ways)]
        given += [] if self.distance in (1, None) else [str(self.distance)]
        given += [] if self.captures is True else [f"captures={self.captures!r}"]
        given += [] if self.from_rank is None else [f"from_rank={self.from_rank}"]
        return f"{'step' if self.distance == 1 else 'slide'}({', '.join(given)})"


def _offset_in_words(right: int, forward: int, is_jump: bool) -> str:
    along = "forwards" if forward > 0 else "backwards"
    aside = "to the right" if right > 0 else "to the left"
    parts = [(abs(count), way) for count, way in ((forward, along), (right, aside)) if count]
    if is_jump:
        return " and ".join(f"{counted(count, 'square')} {way}" for count, way in parts)
    return "diagonally " * (len(parts) - 1) + " ".join(way for _, way in parts)


def step(
    directions: Directions, *, captures: Captures = True, from_rank: int | None = None
) -> Moves:
    """A kind's move of one step, or one jump over whatever is between.

    directions: words out of "any", "orthogonal", "diagonal", "forward", "backward", "sideways",
        "forward-diagonal", "backward-diagonal" and "knight"; or (right, forward) offsets.
        A map has only "any", along a link. A track has "forward" and "backward" too.
    captures: True if it may capture, False if it may not, "only" if it must.
    from_rank: the only rank from which it works, counted from the owner's side.

    On hexes, "any" is the six neighbours, "forward" the two ahead, and a "diagonal" runs out
    between two neighbours. On a track it follows the owner's route, and takes no jump. A slide
    stops at a hole in the board, and a jump clears it.
    """
    return slide(directions, 1, captures=captures, from_rank=from_rank)


def slide(
    directions: Directions,
    distance: int | None = None,
    *,
    captures: Captures = True,
    from_rank: int | None = None,
) -> Moves:
    """A kind's move in one direction over empty squares, up to a distance. See `step` for more.

    On a map, each step may follow any link.
    """
    distance, captures, from_rank = native((distance, captures, from_rank))
    if captures not in (True, False, "only"):
        raise DesignLabError(f"captures takes True, False or 'only', not {quoted(captures)}.")
    for name, number in (("distance", distance), ("from_rank", from_rank)):
        if number is not None and (not isinstance(number, int) or number < 1):
            raise DesignLabError(f"{name} takes a whole number from 1, not {quoted(number)}.")
    given, offsets = _named(directions) if isinstance(directions, str) else _counted(directions)
    return Moves(tuple(dict.fromkeys(offsets)), distance, captures, from_rank, given)


def _named(directions: str) -> tuple[tuple[str, ...], list[Offset]]:
    names = directions.lower().replace(",", " ").split() or [directions]
    for name in names:
        if name not in _DIRECTIONS:
            raise DesignLabError(f"There is no direction {quoted(name)}. {hint(name, _DIRECTIONS)}")
    return tuple(names), [offset for name in names for offset in _DIRECTIONS[name][1]]


def _counted(directions: Iterable[Any]) -> tuple[tuple[Any, ...], list[Offset]]:
    offsets = list(directions) if isinstance(directions, Iterable) else [directions]
    offsets = native([o.tolist() if hasattr(o, "tolist") else o for o in offsets])
    if offsets and all(isinstance(word, str) for word in offsets):
        return _named(" ".join(map(str, offsets)))
    for offset in offsets:
        is_pair = isinstance(offset, tuple | list) and len(offset) == 2
        if not is_pair or not all(isinstance(part, int) for part in offset) or not any(offset):
            raise DesignLabError(
                f"{quoted(offset)} is not a direction. Give a word such as 'diagonal', or a list "
                "of (right, forward) pairs such as [(1, 2), (-1, 2)]."
            )
    pairs = [(right, forward) for right, forward in offsets]
    return tuple(pairs), pairs
