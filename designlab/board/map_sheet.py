"""A map in a spreadsheet or a DataFrame, with a row for each place or for each link."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from designlab import spreadsheet
from designlab.board import colours
from designlab.board.gameboard import PlaceNames, short_text
from designlab.core import arguments
from designlab.core.errors import DesignLabError, quoted
from designlab.core.names import folded
from designlab.disk import BadFile
from designlab.spreadsheet import SheetRow, Worksheet

_SPELLINGS = {
    "place": "place, places, name, place name, territory, territories, location, country, from",
    "links": "links, link, links to, linked to, neighbours, neighbors, neighbour, neighbor, "
    "borders, adjacent, adjacent to, next to, connections, connects to, to",
    "region": "region, regions, continent",
    "terrain": "terrain",
    "label": "label",
    "tint": "tint, colour, color",
    "x": "x",
    "y": "y",
}
_HEADINGS = {word: meaning for meaning, words in _SPELLINGS.items() for word in words.split(", ")}
_NOTHING = ("-", "none", "n/a", "na", "#n/a", "nan", "null")


@dataclass
class MapSheet:
    """A sheet's columns, as the arguments of `Map` that they stand for."""

    links: dict[str, list[str]] = field(default_factory=dict)
    regions: dict[str, list[str]] = field(default_factory=dict)
    terrain: dict[str, list[str]] = field(default_factory=dict)
    labels: dict[str, str] = field(default_factory=dict)
    tints: dict[str, str] = field(default_factory=dict)
    coordinates: dict[str, tuple[float, float]] = field(default_factory=dict)


def read_sheet(source: object) -> MapSheet:
    if not spreadsheet.is_sheet(source):
        takes = "a dict such as {'Port': ['Fen'], 'Fen': []}, a spreadsheet's path or a DataFrame"
        raise arguments.refusal("links", takes, source)
    name, tables = spreadsheet.tables_of(source, _HEADINGS)
    table = next((each for each in tables if {"place", "links"} <= set(_meanings(each))), None)
    if table is None:
        header = spreadsheet.row_in_words(tables[0].header)
        raise BadFile(
            f"{name} needs the columns 'place' and 'links', but {header}. "
            "Put those headings above the places."
        )
    meanings = _meanings(table)
    for meaning in _SPELLINGS.keys() - {"links"}:
        titles = [c for c, m in zip(table.header.cells, meanings, strict=False) if m == meaning]
        if len(titles) > 1:
            raise spreadsheet.rival_columns(name, titles, meaning)
    rows = [(line.number, cells) for line in table.lines if (cells := _cells(line, meanings))]
    if rows and _is_sum(rows[-1][1], [cells for _, cells in rows]):
        rows.pop()
    has_decimal_commas = any("," in cells.get(axis, "") for _, cells in rows for axis in "xy")
    # In a list of links, a place need not have a row of its own.
    is_link_list = {"from", "to"} <= set(map(spreadsheet.heading, table.header.cells))
    named = [cells.get(c) for _, cells in rows for c in ("place", "links")[: 1 + is_link_list]]
    spellings = {folded(each): each for each in reversed(named) if each}
    try:
        firsts = dict.fromkeys(spellings[folded(each)] for each in named if each)
        names = PlaceNames((short_text("A map", each) for each in firsts), "place")
    except DesignLabError as error:
        raise BadFile(f"{name}: {error}") from None
    sheet = MapSheet({each: [] for each in names})
    for number, cells in rows:
        try:
            _add(sheet, cells, names, has_decimal_commas)
        except DesignLabError as error:
            raise BadFile(f"{name}, row {number}: {error}") from None
    return sheet


def _meanings(table: Worksheet) -> list[str]:
    """What each column holds, and last, what any beyond the headings do.

    Links may run on into columns that have no heading, as when commas split them.
    """
    meanings: list[str] = []
    for cell in [*table.header.cells, ""]:
        runs_on = not cell and meanings[-1:] == ["links"]
        heading = re.sub(r" ?\d+$", "", spreadsheet.heading(cell))
        meanings.append("links" if runs_on else _HEADINGS.get(heading, "?" if cell else ""))
    return meanings


def _cells(line: SheetRow, meanings: list[str]) -> dict[str, str]:
    """By meaning. What lies under no heading is under ""."""
    cells: dict[str, list[str]] = {}
    for column, cell in enumerate(line.cells):
        meaning = meanings[min(column, len(meanings) - 1)]
        is_blank = not cell or (meaning != "place" and spreadsheet.plain(cell) in _NOTHING)
        if not is_blank and meaning != "?":
            cells.setdefault(meaning, []).append(cell)
    found = {meaning: ";".join(parts) for meaning, parts in cells.items()}
    return found if found.keys() - {""} else {}


def _is_sum(last: dict[str, str], rows: list[dict[str, str]]) -> bool:
    """A spreadsheet's last row, unless it is a place of that name which has a link."""
    word = spreadsheet.heading(last.get("place", ""))
    is_linked = "links" in last or any(word in folded(row.get("links", "")) for row in rows)
    return word in ("total", "totals", "sum") and not is_linked


def _add(
    sheet: MapSheet, cells: dict[str, str], names: PlaceNames, has_decimal_commas: bool
) -> None:
    if "place" not in cells:
        raise DesignLabError("it names no place. Fill that in, or delete the row.")
    place = names.one(cells["place"], "It has")
    # Commas between links push the later cells along, and a place lands in the next column.
    if "" in cells and any(cells.get(later, "") in names for later in ("region", "terrain", "x")):
        raise DesignLabError(
            f"{quoted(cells[''])} is under no heading. Put a cell's links in quotation marks, "
            "or semicolons between them."
        )
    sheet.links[place] += names.several(cells.get("links", ""), f"{place} has a link to")
    for meaning, groups in (("region", sheet.regions), ("terrain", sheet.terrain)):
        if group := cells.get(meaning):
            known = next((other for other in groups if folded(other) == folded(group)), group)
            groups[known] = list(dict.fromkeys([*groups.get(known, []), place]))
    if "label" in cells:
        sheet.labels[place] = cells["label"]
    if "tint" in cells:
        sheet.tints[place] = colours.checked("The map", cells["tint"])
    if "x" in cells or "y" in cells:
        x, y = (_number(cells, axis, has_decimal_commas) for axis in "xy")
        sheet.coordinates[place] = (x, y)


def _number(cells: dict[str, str], axis: str, has_decimal_commas: bool) -> float:
    text = spreadsheet.plain(cells.get(axis, ""))
    # "1,200" could be a thousand or so, or just over one. So could "1.200" beside "3,5".
    if (has_decimal_commas and "." in text) or not re.fullmatch(
        r"[-+]?(\d+|\d*\.\d+|\d+,(\d{1,2}|\d{4,}))(e[-+]?\d{1,2})?", text
    ):
        raise DesignLabError(f"{axis} takes a plain number such as 120 or 3.5, not {text!r}.")
    return float(text.replace(",", "."))
