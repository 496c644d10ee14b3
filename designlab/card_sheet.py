"""`dl.cards`: cards from a list, or from a spreadsheet with a row for each."""

from __future__ import annotations

import re
from typing import Any

from designlab import spreadsheet
from designlab.core.cards.deck import Deck, deck_of, identifier, standard_deck
from designlab.core.errors import BadOption, quoted
from designlab.disk import BadFile
from designlab.spreadsheet import SheetRow, Worksheet

# Where a sheet has two of one meaning, the earlier here is taken, and the other is a field.
_SPELLINGS = {
    "name": "name, card name, card, card title, title, names, cards",
    "copies": "copies, quantity, qty, count, number of copies, no. of copies, copy, amount, "
    "how many, in deck, number in deck",
    "text": "text, card text, rules text, effect, description, rules, ability",
    "art": "art, image, picture, icon, emoji, artwork, illustration",
}
_HEADINGS = [word for words in _SPELLINGS.values() for word in words.split(", ")]
_NOTHING = ("", "-", "--", "n/a", "na", "#n/a", "nan", "null", "none")
_FLAGS = {"true": True, "yes": True, "y": True, "✓": True, "false": False, "no": False, "n": False}
_TOTALS = ("total", "totals", "sum", "grand total", "total cards")


def cards(source: Any = None) -> Deck:
    """Cards for a `dl.Pile`. With no argument, the standard 52, named like "QS" and "10H".

    source: a list of names, numbers or dicts of fields; a dict of copies, or of fields, by name;
        or a CSV file, a workbook or a DataFrame with a row for each card.

    A card has a `name`, `copies` (1 by default), `text` and `art`. Every other column is a field:
    "Victory points" is `card.victory_points`. The standard cards have a `rank` from 2 to 14 and a
    `suit` such as "spades".

    A sheet's headings may also be Card or Title; Quantity, Qty or Count; Effect or Description; and
    Image or Icon. Titles above them, empty rows and a last row of totals are passed over. A
    column of yes and no becomes True and False. A card that is given as a number has it as `value`.

    A field that a card lacks is 0, False or "". Two cards that differ need different names. `art`
    is a few letters or emoji, a bundled drawing's name or SVG text. For anything else, such as a
    file's name, the card shows its initial. A field `colour` colours its heading.
    """
    if source is None:
        return standard_deck()
    if not spreadsheet.is_sheet(source):
        return deck_of(source)
    name, tables = spreadsheet.tables_of(source, _HEADINGS)
    named = [table for table in tables if "name" in _fields(table, name)]
    if not named:
        header = spreadsheet.row_in_words(tables[0].header)
        raise BadFile(
            f"{name} needs a column 'name', but {header}. Put that heading above the cards' names."
        )
    # Other sheets of a workbook may list players or notes under a "name" too.
    table = max(named, key=lambda each: len(_SPELLINGS.keys() & _fields(each, name)))
    try:
        deck = Deck(_rows(table, name))
    except BadOption as error:
        raise BadFile(str(error)) from None
    if not deck.distinct:
        raise BadFile(f"{name} has no cards under its headings. Give each card a row.")
    return deck


def _fields(table: Worksheet, name: str) -> list[str]:
    """The field that each column holds, or "" if it has no heading."""
    titles = [spreadsheet.heading(cell) for cell in table.header.cells]
    # pandas makes these up for a column with no heading.
    fields = ["" if title.startswith("unnamed: ") else identifier(title) for title in titles]
    for field, words in _SPELLINGS.items():
        for word in [word for word in words.split(", ") if word in titles][:1]:
            fields = [
                field if title == word else f for title, f in zip(titles, fields, strict=True)
            ]
    for field in filter(None, fields):
        if "name" in fields and fields.count(field) > 1:
            both = [c for c, f in zip(table.header.cells, fields, strict=True) if f == field]
            raise spreadsheet.rival_columns(name, both, field)
    return fields


def _rows(table: Worksheet, name: str) -> list[tuple[str, dict[str, Any]]]:
    fields = _fields(table, name)
    rows = [(f"{name}, row {line.number}", line) for line in table.lines]
    typed = [
        (where, cells) for where, line in rows if (cells := _cells(line, fields, where, table))
    ]
    if len(typed) > 1 and _is_a_total(typed[-1][1], [cells for _, cells in typed[:-1]]):
        typed.pop()
    for field in dict.fromkeys(f for f in fields if f not in ("", "name", "text", "art")):
        _convert(field, [(where, cells) for where, cells in typed if field in cells])
    return typed


def _cells(line: SheetRow, fields: list[str], where: str, table: Worksheet) -> dict[str, Any]:
    pairs = zip(fields, line.cells, strict=False)
    cells = {field: cell.replace("\xa0", " ") for field, cell in pairs if field and cell.strip("`")}
    stray = [cell for cell in line.cells[len(fields) :] if cell]
    if stray and cells and table.separator:
        raise BadFile(
            f"{where}: {quoted(stray[0])} is under no heading. If a cell's text has "
            f"{table.separator!r} in it, put that text in quotation marks."
        )
    return cells


def _is_a_total(last: dict[str, Any], above: list[dict[str, Any]]) -> bool:
    """A last row that only adds up the copies."""
    if "name" in last:
        return spreadsheet.heading(last["name"]) in _TOTALS and "text" not in last
    copies = [_number(cells.get("copies", "1"), True) for cells in above]
    total = _number(last.get("copies", ""), True)
    return None not in copies and total == sum(each or 0 for each in copies)


def _convert(field: str, rows: list[tuple[str, dict[str, Any]]]) -> None:
    """A column of numbers or of yes and no becomes those. Any other stays text."""
    filled = [(w, cells) for w, cells in rows if spreadsheet.plain(cells[field]) not in _NOTHING]
    numbers = [_number(cells[field], field == "copies") for _, cells in filled]
    flags = [_FLAGS.get(spreadsheet.plain(cells[field])) for _, cells in filled]
    values: list[Any] = numbers if None in flags else flags
    wrong = [row for row, value in zip(filled, values, strict=True) if value is None]
    # One word among numbers is a slip, but ranks such as 9, 10, J, Q are text.
    if wrong and (field == "copies" or len(wrong) == 1 < len(filled) - 1):
        where, cells = wrong[0]
        why = "" if field == "copies" else ", as in the other rows"
        raise BadFile(
            f"{where}: {field} takes a plain number{why}, not {quoted(cells[field])}. Correct it, "
            "or leave the cell empty."
        )
    if not wrong:
        for _, cells in rows:
            del cells[field]
        for (_, cells), value in zip(filled, values, strict=True):
            cells[field] = value


def _number(cell: str, is_count: bool) -> int | float | None:
    text = spreadsheet.plain(cell)
    text = text.strip("x× " if is_count else "$€£¥ ")
    # "1,200" could be a thousand or so, or just over one.
    digits = r"[0-9]{1,15}|[0-9]{0,15}\.[0-9]+|[0-9]{1,15},[0-9]{1,2}"
    if not re.fullmatch(rf"[-+]?({digits})(e[-+]?0?[0-9])?", text):
        return None
    number = float(text.replace(",", "."))
    return int(number) if number.is_integer() else number
