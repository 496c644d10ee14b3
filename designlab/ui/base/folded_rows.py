"""Shortens a list of odds: a number's values become one chart, and equal chances one line."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from designlab.core.errors import listed
from designlab.ui.base.feature import Json

# Fewer rows than these are easier to read as they are.
_FEWEST_NUMBERS = 5
_FEWEST_EQUALS = 7
_NUMBER = re.compile(r"(?<![\w.])-?\d{1,9}(?!\w|\.\d)")


def folded(rows: list[Json], names: Iterable[str]) -> list[Json]:
    """Each fold stands where its first row did, and holds its rows as its `kinds`.

    names: the players', since "Player 2" is no quantity.
    """
    left: dict[str, Json] = {
        row["label"]: row | {"kinds": folded(row["kinds"], names)} if row["kinds"] else row
        for row in rows
    }
    if len(rows) < _FEWEST_NUMBERS:
        return list(left.values())
    folds: dict[str, Json] = {}
    by_wording = defaultdict[tuple[str, str], list[tuple[str, re.Match[str]]]](list)
    for label in left:
        # The number of a space that something moves to is no quantity.
        start, _, end = label.rpartition(" to ")
        for found in _numbers(start if start and end in left[label]["squares"] else label, names):
            # "1 point" and "2 points" are worded alike.
            rest = re.sub(r"s\b", "", label[found.end() :])
            by_wording[label[: found.start()], rest].append((label, found))
    for alike in sorted(by_wording.values(), key=len, reverse=True):
        if len(free := [each for each in alike if each[0] in left]) >= _FEWEST_NUMBERS:
            numbered = [left.pop(label) | {"number": int(found[0])} for label, found in free]
            label, found = max(free, key=lambda each: int(each[1][0]))
            folds[free[0][0]] = _range(numbered, label[: found.start()], label[found.end() :])
    by_chance = defaultdict[float, list[str]](list)
    for label, row in left.items():
        by_chance[row["value"]].append(label)
    for first, *others in by_chance.values():
        if 1 + len(others) >= _FEWEST_EQUALS:
            # The throws of several dice have commas of their own.
            between = "; " if ", " in first else ", "
            label = f"{first}{between}{others[0]} and {len(others) - 1} more"
            folds[first] = _fold(label, [left.pop(each) for each in (first, *others)])
    kept = left | folds
    return [kept[row["label"]] for row in rows if row["label"] in kept]


def _numbers(label: str, names: Iterable[str]) -> Iterator[re.Match[str]]:
    for name in names:
        label = label.replace(name, "_" * len(name))
    return _NUMBER.finditer(label)


def _range(rows: list[Json], before: str, after: str) -> Json:
    rows.sort(key=lambda row: row["number"])
    numbers = [row["number"] for row in rows]
    span = f"{numbers[0]} to {numbers[-1]}"
    if numbers[-1] - numbers[0] >= len(numbers):
        span = f"one of {len(numbers)} values from {span}"
        span = listed(numbers, "or") if len(numbers) < _FEWEST_EQUALS else f"({span})"
    fold = _fold(f"{before}{span}{after}", rows)
    peaks = [str(row["number"]) for row in rows if row["value"] == fold["value"]]
    if len(peaks) == len(rows):
        return fold
    peak = f"likeliest {' or '.join(peaks)}:" if len(peaks) <= 2 else "at most"
    return fold | {"fold": "chart", "peak": peak}


def _fold(label: str, rows: list[Json]) -> Json:
    """It shows the chance of its likeliest row. One roll may do several things, so no sum."""
    likeliest = max(rows, key=lambda row: row["value"])
    return {key: likeliest[key] for key in ("value", "percent", "fraction")} | {
        "label": label,
        "squares": list(dict.fromkeys(square for row in rows for square in row["squares"])),
        "harm": all(row["harm"] for row in rows),
        "kinds": rows,
        "fold": "each",
    }
