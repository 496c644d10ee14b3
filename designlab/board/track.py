"""A track: spaces in order, with jumps, and a route for each player where they differ."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, ClassVar, cast

from designlab.board import track_drawing
from designlab.board.gameboard import (
    MOST_PLACES,
    Entries,
    Gameboard,
    PlaceNames,
    check_count,
    mapping,
    short_text,
)
from designlab.board.linked_places import LinkedPlace, Route, Space, numbers_of
from designlab.core import arguments
from designlab.core.errors import DesignLabError, listed
from designlab.core.game.geometry import Geometry
from designlab.core.names import counted, folded, possessive
from designlab.core.numpy_values import native


@dataclass(frozen=True, init=False, repr=False)
class Track(Gameboard):
    """A board of spaces in order. `Track(30)` has "1" to "30", snaking up from the bottom left.

    spaces: how many, or their names, or a diagram of their names with a dot for each gap.
    columns: how many spaces wide it is drawn.
    loop: the last space leads on to the first, and it is drawn as a ring.
    exact: a move that would pass the end is no move. By default it stops at the end.
    jumps: where a space leads, such as {4: 14, 17: 7}. Rules read it as `space.leads_to`.
    routes: the spaces in the order of travel, or a dict with such a list for each player.
        One that ends on an earlier space goes round from there.
    off_board: a name for the place where runners wait, and perhaps one for where they finish.
        They come before and after every route, unless `spaces` has them too. Then there may
        be more, such as a pair for each player.
    start: a piece's letter for each space that starts with one, such as {1: "K"}.
    holes, terrain, tints, labels: as for `Grid`. A route skips a hole.
    """

    spaces: int | str | tuple[str, ...]
    columns: int | None
    loop: bool
    exact: bool
    jumps: Entries
    routes: Entries | tuple[str, ...]
    off_board: tuple[str, ...]

    noun: ClassVar = "space"

    def __init__(
        self,
        spaces: object,
        *,
        columns: int | None = None,
        loop: bool = False,
        exact: bool = False,
        jumps: object = None,
        routes: object = None,
        off_board: object = (),
        start: object = None,
        holes: object = (),
        terrain: object = None,
        tints: object = None,
        labels: object = None,
    ) -> None:
        self._keep(
            spaces=_checked_spaces(native(spaces)),
            columns=None if columns is None else arguments.whole("columns", columns, 1),
            loop=arguments.flag("loop", loop),
            exact=arguments.flag("exact", exact),
            off_board=_checked_off_board(off_board),
        )
        if len(self.off_board) > 2 and self._with_ends(()):
            takes = "one name or two, such as ['start', 'home'], or more if spaces has them all"
            raise arguments.refusal("off_board", takes, off_board)
        names = PlaceNames(self._with_ends(self._drawn_names()), self.noun)
        self._keep(off_board=names.several(self.off_board, "off_board has"))
        self._mark(names, holes, terrain, tints, labels)
        self._list_start(names, start)
        leading = {}
        for origin, target in mapping("jumps", jumps, "{4: 14}").items():
            where = f"The jump from {origin} to {target} is off the track, at"
            first, last = (self._no_hole(names.one(end, where), where) for end in (origin, target))
            if first == last:
                raise DesignLabError(f"The jump from {first} leads to itself. Take it out.")
            leading[first] = last
        self._keep(jumps=Entries(leading), routes=_checked_routes(routes, names))

    def _drawn_names(self) -> list[str]:
        """The spaces that `spaces` gives, in order."""
        if isinstance(self.spaces, int):
            return [str(number + 1) for number in range(self.spaces)]
        if isinstance(self.spaces, tuple):
            return list(self.spaces)
        names = [short_text("spaces", word) for word in self.spaces.split() if word != "."]
        ends = [name for end in self.off_board for name in names if folded(name) == folded(end)]
        rest = [name for name in names if name not in ends]
        rest = sorted(rest, key=int) if all(map(str.isdecimal, rest)) else rest
        waiting = [name for name in ends if folded(name) == folded(self.off_board[0])]
        return waiting + rest + ends[len(waiting) :]

    def _with_ends(self, names: Sequence[str]) -> list[str]:
        known = {*map(folded, self._drawn_names()), *map(folded, names)}
        first, last = self.off_board[:1], self.off_board[1:]
        before, after = ([n for n in end if folded(n) not in known] for end in (first, last))
        return [*before, *names, *after]

    def _ways(self) -> dict[str, list[str]]:
        """Each player's route, or under "" the one that all follow."""
        if isinstance(self.routes, Entries):
            ways = {player: self._with_ends(way) for player, way in self.routes.items()}
        else:
            ways = {"": self._with_ends(self.routes or self._drawn_names())}
        for way in ways.values():
            way[:] = [name for name in way if name not in self.holes]
            ring = [name for name in way if name not in self.off_board]
            if self.loop and ring and way[-1] == ring[-1] and len(set(way)) == len(way):
                way.append(ring[0])
        return ways

    @property
    def squares(self) -> list[Space]:
        """Every space, in order."""
        return list(self._places.values())

    @cached_property
    def _places(self) -> dict[str, Space]:
        names = self._with_ends(self._drawn_names())
        on_board = [name for name in names if name not in self.off_board]
        numbers = dict(zip(on_board, numbers_of(on_board), strict=True))
        waiting = [*self.off_board[:1], *(way[0] for way in self._ways().values() if way)]
        end = max(numbers.values(), default=0) + 1
        numbers |= {name: 0 if name in waiting else end for name in self.off_board}
        places: list[LinkedPlace] = []
        routes: dict[str, Route] = {}
        for name in (name for name in names if name not in self.holes):
            terrain = self._terrain_at.get(name, "")
            places.append(Space(name, len(places), terrain, numbers[name], places, routes))
        spaces = {place.name: cast(Space, place) for place in places}
        for origin, target in self.jumps.items():
            spaces[origin]._jump = spaces[target]
        for player, way in self._ways().items():
            routes[player] = Route([spaces[name] for name in way], self.exact)
            for before, after in pairwise(way):
                spaces[before]._link(spaces[after])
        return spaces

    def check_players(self, players: Sequence[str]) -> None:
        if not isinstance(self.routes, Entries):
            return
        for player in players:
            if player not in self.routes:
                raise DesignLabError(
                    f"The track has no route for {player!r}, only for {listed(self.routes)}. "
                    "Give routes one for each of the game's players."
                )

    def _drawn(self) -> Geometry:
        if isinstance(self.spaces, str):
            cells = track_drawing.as_drawn(self.spaces)
        elif self.loop:
            cells = track_drawing.ring(self._drawn_names(), self.columns)
        else:
            cells = track_drawing.snake(self._drawn_names(), self.columns)
        looks = {
            name: (self._tint(place), self._about(place, self._jump_in_words(name)))
            for name, place in self._places.items()
        }
        return track_drawing.drawn(self, cells, looks, self._ways(), self._terrain_colours)

    def _jump_in_words(self, name: str) -> str:
        return f"leads to {self.jumps[name]}" if name in self.jumps else ""

    def _facts_of(self, place: Any) -> list[str]:
        onward = [(player, route.ahead(place, 1)) for player, route in place._routes.items()]
        ways = [f"{player} next {space}".strip() for player, space in sorted(onward) if space]
        return [*ways, self._jump_in_words(place.name)]

    def summary(self) -> str:
        return (
            f"a track of {counted(len(self._places), self.noun)}{' with exact=True' * self.exact}"
        )

    def describe(self) -> str:
        names = [name for name in self._places if name not in self.off_board]
        said = [f"The track has {counted(len(names), self.noun)}"]
        if not self.routes and names:
            again = f", and then comes {names[0]} again" if self.loop else ""
            said[0] += f", from {names[0]} to {names[-1]}{again}"
        if self.off_board:
            verb = "is" if len(self.off_board) == 1 else "are"
            said.append(f"{listed(map(repr, self.off_board))} {verb} off the board")
        for player, way in self._ways().items() if self.routes else ():
            said.append(f"{possessive(player) if player else 'The'} route is {', '.join(way)}")
        if self.exact:
            said.append("The end must be reached by an exact count")
        if self.jumps:
            jumps = (f"{origin} to {target}" for origin, target in self.jumps.items())
            said.append(f"Arrows lead from {listed(jumps, most=MOST_PLACES)}")
        return f"{'. '.join(said)}.{self._marks_in_words()}"


def _checked_spaces(spaces: object) -> int | str | tuple[str, ...]:
    if isinstance(spaces, int) and not isinstance(spaces, bool):
        check_count(spaces, Track.noun)
        return spaces
    if isinstance(spaces, str) and len(spaces.split()) > 1:
        return spaces
    if isinstance(spaces, str | Mapping | set) or not isinstance(spaces, Iterable):
        raise arguments.refusal("spaces", "a whole number, a list of names or a diagram", spaces)
    return tuple(short_text("spaces", name) for name in spaces)


def _checked_off_board(given: object) -> tuple[str, ...]:
    names = given if isinstance(given, list | tuple) else [given]
    if not all(isinstance(name, str) for name in names):
        raise arguments.refusal("off_board", "one name or two, such as ['start', 'home']", given)
    return tuple(short_text("off_board", name) for name in names)


def _checked_routes(routes: object, names: PlaceNames) -> Entries | tuple[str, ...]:
    def checked(given: object, whose: str) -> tuple[str, ...]:
        way = names.several(given, f"{whose} route has")
        if not way:
            raise DesignLabError(f"{whose} route is empty. List its spaces.")
        if len(set(way[:-1])) < len(way) - 1:
            twice = next(name for at, name in enumerate(way) if name in way[:at])
            raise DesignLabError(
                f"{whose} route passes {twice!r} twice. Only its last space may be an earlier one."
            )
        return way

    if not isinstance(routes, Mapping):
        return () if routes is None else checked(routes, "The")
    ways = Entries((str(k), checked(way, possessive(str(k)))) for k, way in routes.items())
    return ways or ()
