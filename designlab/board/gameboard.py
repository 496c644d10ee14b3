"""What every kind of board shares: its starting pieces, holes, terrain, tints and labels."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from itertools import cycle
from typing import Any

from designlab.board import colours
from designlab.core import arguments
from designlab.core.engine.equipment import Place
from designlab.core.engine.position import Position
from designlab.core.errors import DesignLabError, hint, listed, quoted
from designlab.core.game.geometry import Geometry
from designlab.core.game.layout import Layout, listed_pieces, pieces_as_list
from designlab.core.names import Name, capitalised, folded, plural
from designlab.core.numpy_values import native
from designlab.core.read_only import FixedDict

MOST_PLACES = 2000
LONGEST_NAME = 60


class Entries(FixedDict[Any]):
    """A dict that a board keeps. It can be hashed, and its order counts."""

    __slots__ = ()

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Entries):
            return list(self.items()) == list(other.items())
        return dict(self) == other

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(tuple(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return Entries, (dict(self),)


class PlaceNames:
    """A board's names, for reading the arguments that use them. Case and spacing do not count."""

    def __init__(self, names: Iterable[str], noun: str) -> None:
        self.noun = noun
        self._names: dict[str, str] = {}
        for name in names:
            if folded(name) in self._names:
                raise DesignLabError(f"Two {plural(noun)} are called {name!r}. Rename one.")
            self._names[folded(name)] = name
        check_count(len(self._names), noun)

    def __iter__(self) -> Iterator[str]:
        return iter(self._names.values())

    def __contains__(self, given: object) -> bool:
        return folded(str(given)) in self._names

    def one(self, given: object, where: str) -> str:
        """`where` starts the sentence that refuses it."""
        if given not in self:
            raise DesignLabError(
                f"{where} {quoted(native(given))}, which is no {self.noun} of this board. "
                f"{hint(given, self)}"
            )
        return self._names[folded(str(given))]

    def several(self, given: object, where: str) -> tuple[str, ...]:
        """A list of names, or text with commas, semicolons or just spaces between them."""
        if isinstance(given, str):
            given = self._split(given)
        many = given if isinstance(given, Iterable) else [given]
        names = tuple(self.one(each, where) for each in many)
        return tuple(sorted(names)) if isinstance(given, set | frozenset) else names

    def _split(self, text: str, separators: Sequence[str] = (r"[;|\n]", "[,/]", " ")) -> list[str]:
        if not text.strip() or text in self or not separators:
            return [text.strip()] if text.strip() else []
        parts = re.split(separators[0], text)
        names = [name for part in parts for name in self._split(part, separators[1:])]
        # A misspelt name of several words is quoted whole.
        is_known = len(separators) > 1 or all(name in self for name in names)
        is_misspelt = not is_known and any(" " in name for name in self)
        return [text.strip()] if is_misspelt else names


def check_count(count: int, noun: str) -> None:
    if not 1 <= count <= MOST_PLACES:
        raise DesignLabError(f"A board has 1 to {MOST_PLACES:,} {plural(noun)}, not {count:,}.")


def short_text(argument: str, given: object) -> str:
    """A name or a label, which may be given as a number."""
    given = native(given)
    is_text = isinstance(given, str | int | Place) and not isinstance(given, bool)
    text = " ".join(unicodedata.normalize("NFC", str(given)).split()) if is_text else ""
    if not folded(text) or len(text) > LONGEST_NAME:
        raise arguments.refusal(argument, f"names of 1 to {LONGEST_NAME} characters", given)
    return text


def mapping(argument: str, given: object, example: str) -> Mapping[Any, Any]:
    if not isinstance(given, Mapping | None):
        raise arguments.refusal(argument, f"a dict such as {example}", given)
    return given or {}


def group_of_each(argument: str, groups: Mapping[str, Sequence[str]]) -> dict[str, str]:
    """Each place's terrain or region, as a name that raises when compared with a misspelling."""
    found: dict[str, str] = {}
    for group, names in groups.items():
        checked = Name(group, tuple(groups))
        for name in names:
            if found.setdefault(name, checked) is not checked:
                raise DesignLabError(
                    f"{argument} has {name!r} in both {str(found[name])!r} and {group!r}. Keep one."
                )
    return found


@dataclass(frozen=True, init=False, repr=False)
class Gameboard(Layout):
    """The base of Grid, Hexes, Track and Map. Its fields are its constructor's arguments."""

    start: str
    holes: tuple[str, ...]
    terrain: Entries
    tints: Entries | str
    labels: Entries

    def _keep(self, **values: object) -> None:
        vars(self).update(values)

    def _mark(
        self,
        names: PlaceNames,
        holes: object,
        terrain: object,
        tints: object,
        labels: object,
        regions: Iterable[str] = (),
    ) -> None:
        """Check and keep the arguments that every board takes."""
        missing = set(names.several(holes or (), "holes has"))
        if len(missing) == len(list(names)):
            raise DesignLabError(f"Every {self.noun} is a hole. Leave at least one.")
        kinds = Entries(
            (short_text("terrain", kind), names.several(places, f"The terrain {quoted(kind)} has"))
            for kind, places in mapping("terrain", terrain, "{'forest': ['a1', 'b2']}").items()
        )
        group_of_each("terrain", kinds)
        written = Entries(
            (names.one(place, "labels has"), short_text("labels", text))
            for place, text in mapping("labels", labels, "{'a1': 'Camp'}").items()
        )
        self._keep(
            holes=tuple(name for name in names if name in missing),
            terrain=kinds,
            tints=_tints(tints, names, [*kinds, *regions]),
            labels=written,
        )

    def _list_start(self, names: PlaceNames, start: object) -> None:
        """Keep the starting pieces, as a position's text lists them."""
        if isinstance(start, str):
            start = dict(listed_pieces(start))
        letters = {}
        for place, letter in mapping("start", start, "{'a1': 'K', 'c3': 'k'}").items():
            if not isinstance(letter, str) or len(letter) != 1:
                raise arguments.refusal("start", "one piece's letter for each place", letter)
            letters[self._no_hole(names.one(place, "start has"), "start has")] = letter
        pieces = [(name, letters[name]) for name in names if name in letters]
        self._keep(start=pieces_as_list(pieces) if pieces else "")

    def _no_hole(self, name: str, where: str) -> str:
        if name in self.holes:
            raise DesignLabError(f"{where} {name!r}, which is a hole. Take it out of one of them.")
        return name

    @cached_property
    def _terrain_at(self) -> dict[str, str]:
        return group_of_each("terrain", self.terrain)

    def set_up(self, pos: Position) -> None:
        if self.start:
            self.read_pieces(pos, self.start)

    def starting_letters(self) -> str:
        return re.sub("(?<=.)@[^,]+", "", self.start)

    def geometry(self) -> Geometry:
        return self._geometry

    @cached_property
    def _geometry(self) -> Geometry:
        return self._drawn()

    def _drawn(self) -> Geometry:
        raise NotImplementedError

    def _colours(self, groups: Iterable[str], spare: Sequence[str]) -> dict[str, str]:
        """The colour of each terrain or region: as given, or by its name, or else a spare one."""
        given = {} if isinstance(self.tints, str) else self.tints
        chosen = {g: colours.tint(given[g]) if g in given else colours.usual(g) for g in groups}
        unused = cycle([c for c in map(colours.tint, spare) if c not in chosen.values()] or spare)
        return {group: colour or colours.tint(next(unused)) for group, colour in chosen.items()}

    @cached_property
    def _terrain_colours(self) -> dict[str, str]:
        return self._colours(self.terrain, colours.SPARE_TERRAIN)

    def _tint(self, place: Place) -> str:
        if not isinstance(self.tints, str) and place.name in self.tints:
            return colours.tint(self.tints[place.name])
        if place.terrain:
            return self._terrain_colours[place.terrain]
        return colours.tint(self.tints) if isinstance(self.tints, str) else ""

    def _about(self, place: Place, *more: str) -> str:
        return ", ".join(filter(None, [place.terrain, *more]))

    def _marks_in_words(self) -> str:
        """For the rulebook, with a space in front."""
        said = [f"It has no {listed(self.holes, 'or', MOST_PLACES)}."] if self.holes else []
        for kind, names in self.terrain.items():
            said.append(f"{capitalised(kind)}: {listed(names, most=MOST_PLACES)}.")
        return "".join(f" {sentence}" for sentence in said)

    def facts(self) -> list[str]:
        return [
            "; ".join(filter(None, [place.name, place.terrain, *self._facts_of(place)]))
            for place in self.squares
        ]

    def _facts_of(self, place: Any) -> list[str]:
        return []

    def extent(self, missing: object = None) -> str:
        if folded(str(missing)) in map(folded, self.holes):
            return "It is a hole."
        return hint(missing, [place.name for place in self.squares])

    def arguments(self) -> dict[str, Any]:
        """The keywords that make this board again."""
        shared = [field.name for field in fields(Gameboard)]
        names = sorted((field.name for field in fields(self)), key=shared.__contains__)
        values = {name: getattr(self, name) for name in names}
        return {k: dict(v) if isinstance(v, Entries) else v for k, v in values.items() if v}

    def __repr__(self) -> str:
        given = ", ".join(f"{name}={value!r}" for name, value in self.arguments().items())
        return f"{type(self).__name__}({given})"

    def __getstate__(self) -> dict[str, Any]:
        # A place is pickled as its name, so the places are made again.
        def is_kept(name: str) -> bool:
            return not isinstance(vars(Gameboard).get(name), cached_property) and name != "_places"

        return {name: value for name, value in vars(self).items() if is_kept(name)}


def _tints(given: object, names: PlaceNames, groups: Sequence[str]) -> Entries | str:
    if isinstance(given, str):
        return colours.checked("tints", given)
    by_folded = {folded(group): group for group in groups}
    tints = {}
    for key, colour in mapping("tints", given, "{'a1': 'green'}, or one colour").items():
        group = by_folded.get(folded(str(key)))
        for name in [group] if group else names.several(key, "tints has"):
            tints[name] = colours.checked("tints", colour)
    return Entries(tints)
