"""A map: named places, their links and their regions."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from math import isfinite
from numbers import Real
from typing import Any, ClassVar, cast

from designlab.board import colours
from designlab.board.gameboard import (
    MOST_PLACES,
    Entries,
    Gameboard,
    PlaceNames,
    group_of_each,
    mapping,
    short_text,
)
from designlab.board.linked_places import LinkedPlace, Territory, numbers_of
from designlab.board.map_picture import MapPicture, read_picture
from designlab.board.map_sheet import read_sheet
from designlab.core import arguments
from designlab.core.errors import DesignLabError, listed
from designlab.core.game.geometry import Geometry, Point
from designlab.core.names import counted


@dataclass(frozen=True, init=False, repr=False)
class Map(Gameboard):
    """A board of linked places.

    For example: `Map({"Port": ["Fen", "Moor"], "Fen": [], "Moor": []})`.

    links: a dict with every place as a key. A link works both ways, so one mention is enough.
        Or a spreadsheet's path or a DataFrame, with the columns place and links, and perhaps
        region, terrain, label, tint, x and y.
    regions: each region's places, such as {"North": ["Fen", "Moor"]}.
    coordinates: each place's (x, y), with y counting down. Without them the map lays itself out.
    picture: the path of a PNG, a JPEG or an SVG to draw it on. Coordinates are in its pixels.
    start: a piece's letter for each place that starts with one, such as {"Port": "K"}.
    holes, terrain, tints, labels: as for `Grid`. `tints` also takes a region's name.

    A sheet may instead list the links, under the headings from and to. Case and spacing do not
    count in a place's name. In a scenario's script, put commas between actions whose places have
    spaces in their names.
    """

    links: Entries
    regions: Entries
    coordinates: Entries
    picture: MapPicture | None

    noun: ClassVar = "place"

    def __init__(
        self,
        links: object,
        *,
        regions: object = None,
        coordinates: object = None,
        picture: object = None,
        start: object = None,
        holes: object = (),
        terrain: object = None,
        tints: object = None,
        labels: object = None,
    ) -> None:
        if not isinstance(links, Mapping):
            sheet = read_sheet(links)
            links = sheet.links
            regions, coordinates = regions or sheet.regions, coordinates or sheet.coordinates
            terrain, labels = terrain or sheet.terrain, labels or sheet.labels
            tints = {**sheet.tints, **tints} if isinstance(tints, Mapping) else tints or sheet.tints
        names = PlaceNames((short_text("links", name) for name in links), self.noun)
        linked = Entries(
            (name, _others(name, given, names))
            for name, given in zip(names, links.values(), strict=True)
        )
        grouped = Entries(
            (short_text("regions", region), names.several(places, f"The region {region!r} has"))
            for region, places in mapping("regions", regions, "{'North': ['Fen']}").items()
        )
        group_of_each("regions", grouped)
        self._mark(names, holes, terrain, tints, labels, grouped)
        self._list_start(names, start)
        self._keep(
            links=linked,
            regions=Entries(
                (region, tuple(name for name in places if name not in self.holes))
                for region, places in grouped.items()
            ),
            picture=None if picture is None else read_picture(picture),
        )
        self._keep(coordinates=self._checked_coordinates(coordinates, names))

    def _checked_coordinates(self, given: object, names: PlaceNames) -> Entries:
        points = {
            names.one(name, "coordinates has"): _point(point)
            for name, point in mapping("coordinates", given, "{'Fen': (120, 80)}").items()
        }
        missing = [name for name in names if name not in points and name not in self.holes]
        if missing and (points or self.picture):
            raise DesignLabError(
                f"There are no coordinates for {listed(missing)}. Give every place its x and y."
            )
        first_at: dict[Point, str] = {}
        for name, (x, y) in points.items():
            if first_at.setdefault((x, y), name) != name:
                raise DesignLabError(f"{first_at[x, y]} and {name} are both at {x, y}. Move one.")
            if self.picture and not (
                0 <= x <= self.picture.width and 0 <= y <= self.picture.height
            ):
                raise DesignLabError(
                    f"{name} is at {x, y}, outside the picture. That is {self.picture.width:g} "
                    f"pixels wide and {self.picture.height:g} high, from its top left."
                )
        return Entries(points)

    @property
    def squares(self) -> list[Territory]:
        """Every place, in the order given."""
        return list(self._places.values())

    @cached_property
    def _places(self) -> dict[str, Territory]:
        places: list[LinkedPlace] = []
        regions = group_of_each("regions", self.regions)
        for name, number in zip(self.links, numbers_of(list(self.links)), strict=True):
            if name not in self.holes:
                terrain, region = self._terrain_at.get(name, ""), regions.get(name, "")
                places.append(Territory(name, len(places), terrain, number, places, region))
        named = {place.name: cast(Territory, place) for place in places}
        for name, place in named.items():
            for other in self.links[name]:
                place._link(named.get(other, place))
        return named

    def _drawn(self) -> Geometry:
        # NumPy is slow to import, and a game that is never drawn does not need it.
        from designlab.board import map_drawing

        looks = {n: (self._tint(p), self._about(p, p.region)) for n, p in self._places.items()}
        spare = [c for c in colours.SPARE if colours.tint(c) not in self._terrain_colours.values()]
        lands = self._colours(self.regions, spare or colours.SPARE)
        return map_drawing.drawn(self, looks, lands, self._terrain_colours)

    def _facts_of(self, place: Any) -> list[str]:
        region = place.region and f"in {place.region}"
        return [region, f"next to {listed(place.adjacent(), most=MOST_PLACES)}"]

    def summary(self) -> str:
        return f"a map of {counted(len(self._places), self.noun)}"

    def describe(self) -> str:
        said = [f"The map has {counted(len(self._places), self.noun)}. Lines join the neighbours."]
        for region, names in self.regions.items():
            said.append(f"The region {region} has {listed(names, most=MOST_PLACES)}.")
        return " ".join(said) + self._marks_in_words()

    def arguments(self) -> dict[str, Any]:
        return super().arguments() | ({"picture": self.picture.source} if self.picture else {})


def _others(name: str, given: object, names: PlaceNames) -> tuple[str, ...]:
    try:
        others = names.several(() if given is None else given, f"{name} has a link to")
    except DesignLabError as error:
        fix = "Every place needs an entry of its own, even if it lists no links."
        raise DesignLabError(f"{error} {fix}") from None
    if name in others:
        raise DesignLabError(f"{name} has a link to itself. Take it out.")
    return tuple(dict.fromkeys(others))


def _point(given: Any) -> Point:
    pair = list(given) if hasattr(given, "__iter__") and not isinstance(given, str) else []
    if len(pair) != 2 or not all(isinstance(n, Real) and isfinite(n) for n in pair):
        raise arguments.refusal("coordinates", "two numbers for each place, as (x, y)", given)
    x, y = (int(n) if n == int(n) else float(n) for n in pair)
    return x, y
