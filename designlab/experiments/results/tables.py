"""Columns of results, for a pandas table or as CSV."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Any, TypeAlias

from designlab.disk import checked_path, write_whole

Columns: TypeAlias = dict[str, list[Any]]
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def stacked(parts: Iterable[tuple[Mapping[str, Any], Columns]]) -> Columns:
    """Several tables as one, each after its labels."""
    labelled = [
        {name: [value] * len(columns["game"]) for name, value in labels.items()}
        | {f"{k} (game)" if k in labels else k: v for k, v in columns.items()}
        for labels, columns in parts
    ]
    whole: Columns = {name: [] for columns in labelled for name in columns}
    for columns in labelled:
        size = len(next(iter(columns.values())))
        for name, values in whole.items():
            values.extend(columns.get(name, [None] * size))
    return whole


def write_csv(columns: Columns, path: str | PathLike[str] | None) -> str | None:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_inert, columns))
    writer.writerows(map(_inert, row) for row in zip(*columns.values(), strict=True))
    if path is None:
        return text.getvalue()
    # Without the mark, Excel does not read it as UTF-8.
    write_whole(checked_path(path), text.getvalue().encode("utf-8-sig", "replace"))
    return None


def as_written(cell: str) -> str:
    """A cell of our own CSV, without the mark that kept a spreadsheet from running it."""
    return cell[1:] if _inert(cell[1:]) == cell else cell


def _inert(value: object) -> object:
    """A spreadsheet would run text that starts as a formula does."""
    if isinstance(value, str) and value.lstrip(" ").startswith(_FORMULA_STARTS):
        return "'" + value
    return value
