"""A table in a CSV file, a workbook or a DataFrame, as people type it."""

from __future__ import annotations

import csv
import io
import os
import re
import sys
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple
from zipfile import BadZipFile, ZipFile, ZipInfo, is_zipfile

from designlab import disk
from designlab.core.errors import listed, quoted
from designlab.disk import MEGABYTE, BadFile

MOST_CELLS = 5_000_000
LARGEST_SHEET = 10 * MEGABYTE
FRAME = "The DataFrame"
WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".numbers")
# How .xlsx and .ods begin, and .xls. Bytes and uploads have no name to go by.
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
LARGEST_UNPACKED = 200 * MEGABYTE
_SEPARATORS = ",;\t|"
_MOST_ROWS_ABOVE_THE_HEADER = 50


class SheetRow(NamedTuple):
    """A row's cells, and its `number` as a spreadsheet shows it."""

    number: int
    cells: list[str]


class Worksheet(NamedTuple):
    """The `header`, the `lines` below it, and the `separator` of a CSV file."""

    header: SheetRow
    lines: list[SheetRow]
    separator: str = ""


def plain(cell: str) -> str:
    """A cell without the differences of case, spacing and typography that mean nothing."""
    text = unicodedata.normalize("NFKC", cell).replace("\u2044", "/").replace("_", " ")
    text = re.sub("[\u2010-\u2015\u2212]", "-", re.sub("[\u200b-\u200f\u2060\u00ad]", "", text))
    return " ".join(text.casefold().split()).strip("'\"‘’“” ")


def heading(cell: str) -> str:
    """'Winner:' and 'Winner (colour)' are both 'winner'."""
    return plain(cell).partition("(")[0].strip(" :?*#.")


def is_frame(source: object) -> bool:
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(source, pandas.DataFrame)


def is_sheet(source: object) -> bool:
    """Whether it is a file or a DataFrame, which `tables_of` takes."""
    is_file = isinstance(source, str | bytes | os.PathLike) or hasattr(source, "read")
    return is_file or is_frame(source)


def workbook_or_text(file: disk.Source, name: str, encoding: str | None = None) -> bytes | str:
    """A workbook's bytes, or the text of any other file."""
    content = disk.content_of(file, LARGEST_SHEET)
    disk.check_size(content, LARGEST_SHEET, name)
    if isinstance(content, bytes) and (
        name.lower().endswith(WORKBOOKS) or content.startswith(_WORKBOOK_STARTS)
    ):
        return content
    return disk.as_text(content, LARGEST_SHEET, name, encoding)


def tables_of(source: Any, headings: Collection[str]) -> tuple[str, list[Worksheet]]:
    """What a message calls a file or a DataFrame, and its tables."""
    if is_frame(source):
        return FRAME, [table_in_frame(source, FRAME, headings)]
    name = disk.name_of(source)
    content = workbook_or_text(source, name)
    if isinstance(content, str):
        return name, [table_in(content, name, headings)]
    return name, list(tables_in_workbook(content, name, headings).values())


def table_in(text: str, name: str, headings: Collection[str]) -> Worksheet:
    """The table of a CSV file, split by the separator that shows the most of these headings."""
    candidates = [
        (separator, line)
        for separator in _SEPARATORS
        for line in islice(_lines(text, separator, name, False), _MOST_ROWS_ABOVE_THE_HEADER)
    ]
    best = max(candidates, key=lambda found: _fitness(found[1], headings), default=None)
    commonest = max(_SEPARATORS, key=text.count)
    separator = best[0] if best and _fitness(best[1], headings)[0] else commonest
    return _table(list(_lines(text, separator, name, True)), name, headings, separator)


def tables_in_workbook(
    content: bytes, name: str, headings: Collection[str]
) -> dict[str, Worksheet]:
    """The table of each sheet that is not empty, by the sheet's name."""
    from python_calamine import CalamineError, CalamineWorkbook

    tables, cells = {}, 0
    try:
        if is_zipfile(packed := io.BytesIO(content)):
            with ZipFile(packed) as archive:
                check_unpacked_size(archive.infolist(), name, "Split it up.")
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        for title in book.sheet_names:
            sheet = book.get_sheet_by_name(title)
            last_row, last_column = sheet.end or (0, 0)
            if (cells := cells + (last_row + 1) * (last_column + 1)) > MOST_CELLS:
                raise BadFile(
                    f"{name} spans over {MOST_CELLS:,} cells. Delete any stray cell far from the "
                    "table, or split it up."
                )
            if lines := _as_lines(sheet.to_python(skip_empty_area=False)):
                tables[title] = _table(lines, name, headings)
    except (CalamineError, BadZipFile, OSError, ValueError, NotImplementedError) as error:
        raise BadFile(
            f"{name} cannot be read as a workbook ({error}). Open it, and save it as .xlsx or "
            "CSV, with no password."
        ) from None
    if not tables:
        raise BadFile(f"{name} is empty.")
    return tables


def table_in_frame(frame: Any, name: str, headings: Collection[str]) -> Worksheet:
    """An index that has a name, as that of `to_pandas()` has, is a column."""
    if any(frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    rows = frame.astype(object).where(frame.notna(), "").to_numpy().tolist()
    return _table(_as_lines([list(frame.columns), *rows]), name, headings)


def row_in_words(row: SheetRow) -> str:
    """For a message about a header that lacks a column."""
    return f"row {row.number} holds {listed(quoted(cell) for cell in row.cells if cell)}"


def rival_columns(where: str, titles: Iterable[str], meaning: str) -> BadFile:
    both = listed(map(quoted, titles))
    return BadFile(f"{where}: {both} could each be the {meaning}. Rename all but one.")


def unclosed_quote(name: str, number: int) -> str:
    return f"{name}, row {number}: a quotation mark is never closed. Delete it."


def check_unpacked_size(members: Iterable[ZipInfo], name: str, advice: str) -> None:
    if sum(member.file_size for member in members) > LARGEST_UNPACKED:
        raise BadFile(f"{name} unpacks to over {LARGEST_UNPACKED / MEGABYTE:g} MB. {advice}")


def _table(
    lines: list[SheetRow], name: str, headings: Collection[str], separator: str = ""
) -> Worksheet:
    """The header is the row with the most headings. Its repeats are left out."""
    if not lines:
        raise BadFile(f"{name} is empty.")
    header = max(lines[:_MOST_ROWS_ABOVE_THE_HEADER], key=lambda line: _fitness(line, headings))
    if not _fitness(header, headings)[0]:
        return Worksheet(lines[0], [])
    titles = _filled(header)
    below = [line for line in lines if line.number > header.number and _filled(line) != titles]
    return Worksheet(header, below, separator)


def _fitness(line: SheetRow, headings: Collection[str]) -> tuple[int, int]:
    return len(set(map(heading, line.cells)).intersection(headings)), sum(map(bool, line.cells))


def _filled(line: SheetRow) -> dict[int, str]:
    return {column: plain(cell) for column, cell in enumerate(line.cells) if cell}


def _as_lines(rows: Iterable[Sequence[object]]) -> list[SheetRow]:
    lines = (SheetRow(number, list(map(_as_typed, row))) for number, row in enumerate(rows, 1))
    return [line for line in lines if any(line.cells)]


def _as_typed(value: object) -> str:
    if isinstance(value, list | tuple):
        return "; ".join(map(_as_typed, value))
    text = f"{value:.15g}" if isinstance(value, float) else str(value)
    return text.strip() if text and plain(text) else ""


def _lines(text: str, separator: str, name: str, is_chosen: bool) -> Iterator[SheetRow]:
    # A line that is still open when this comes has a quotation mark that swallowed the rest.
    end = "\ue000"
    written = io.StringIO(f"{text}\n{end}").readlines()
    rows = csv.reader(written, delimiter=separator, skipinitialspace=True)
    number = first = 0
    try:
        for cells in rows:
            if cells == [end]:
                return
            if is_chosen and rows.line_num > first + 1:
                # A stray mark seems to be closed by the one that opens a later cell.
                spanned = (
                    re.sub(r'" +(?=[,;\t|\n])', '"', line)
                    for line in written[first : rows.line_num]
                )
                list(csv.reader(spanned, delimiter=separator, skipinitialspace=True, strict=True))
            if cells and cells[-1].endswith(end):
                break
            number, first = number + 1, rows.line_num
            if any(typed := list(map(_as_typed, cells))):
                yield SheetRow(number, typed)
    except csv.Error:
        pass
    if is_chosen:
        raise BadFile(unclosed_quote(name, number + 1))
