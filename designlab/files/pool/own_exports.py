"""Recognising a pool's own CSV, left among its files."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

from designlab.files.pool.find_files import all_named, ending_of

if TYPE_CHECKING:
    from designlab.experiments.results.rows import Row

_Result = tuple[str | None, int | None]
_DEEPEST = 32


def only_in_export(name: str, exported: Sequence[Row], pooled: Sequence[Row]) -> list[Row] | None:
    """The rows of the export called `name` that are not pooled. None if it is of another pool."""
    here = {row.file for row in pooled}
    placed = [row._replace(file=_found(row.file or "", name, here)) for row in exported]
    named = [row for row in placed if row.file is not None]
    # Another class may have handed in other games under the same names, so most must agree.
    if 2 * (_by_file(named) & _by_file(pooled)).total() <= len(named):
        is_same = Counter(map(_result, exported)) == Counter(map(_result, pooled))
        return [] if is_same and not named else None
    # A file that is here speaks for itself, even if it was corrected after the export.
    listed = {row.file for row in named}
    renamed = Counter(_result(row) for row in pooled if row.file not in listed)
    new = []
    for row, found in zip(exported, placed, strict=True):
        if found.file is None:
            renamed[_result(row)] -= 1
            if row.file == name or renamed[_result(row)] < 0:
                new.append(row)
    return new


def left_out_notice(name: str, only_here: Sequence[Row]) -> str:
    notice = f"{name} is an export of this pool, so it is left out. Keep exports in another folder."
    if not only_here:
        return notice
    files = dict.fromkeys(row.file for row in only_here if row.file != name)
    sources = [f"from {all_named([str(file) for file in files])}"] if files else []
    if typed := sum(row.file == name for row in only_here):
        sources.append(f"{typed:,} typed into it")
    count = "1 row that is" if len(only_here) == 1 else f"{len(only_here):,} rows that are"
    return (
        f"{notice} It has {count} nowhere else in the pool, and so not counted: "
        f"{', and '.join(sources)}. To count such rows, delete all the others from {name}."
    )


def _found(file: str, export: str, here: set[str | None]) -> str | None:
    """Its name in this pool, which may have begun in a folder above or below the export's."""
    folders, path = export.split("/")[:-1], file.split("/")[-_DEEPEST:]
    above = ([*folders[:depth], *path] for depth in range(len(folders), 0, -1))
    below = (path[depth:] for depth in range(len(path)))
    return next((name for name in map("/".join, (*above, *below)) if name in here), None)


def _result(row: Row) -> _Result:
    return row.winner, row.turns


def _by_file(rows: Sequence[Row]) -> Counter[tuple[str | None, _Result]]:
    # The first release exported a PGN game that ended off the board with no winner.
    return Counter(
        (row.file, (None, row.turns) if ending_of(row.file or "") == ".pgn" else _result(row))
        for row in rows
    )
