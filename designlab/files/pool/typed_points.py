"""The columns of points in a spreadsheet of results."""

from __future__ import annotations

import re

from designlab.core.errors import quoted
from designlab.core.players.sides import Sides
from designlab.disk import BadFile
from designlab.spreadsheet import SheetRow, heading, plain

_WORDS = ("points", "score", "pts")
_OWNED = ("{name} {word}", "{name}'s {word}", "{name}’s {word}", "{name}' {word}", "{word} {name}")
_BLANK = ("", "?", "-", "n/a", "na", "nan")


def point_headings(sides: Sides, with_names: bool) -> dict[str, str]:
    """Each heading that a column of points may have, with whose they are."""
    names = [str(name) for name in (*sides.players, *sides.names)]
    found = {heading(name): name for name in names if with_names}
    for form in _OWNED:
        found |= {form.format(name=plain(n), word=word): n for n in names for word in _WORDS}
    return found | dict.fromkeys(_WORDS if sides.count == 1 else (), str(sides.names[0]))


class PointColumns:
    """`columns` gives the place of each one's points. It is empty unless every side has some.

    may_be_bare: a name alone may head such a column.
    """

    def __init__(self, header: SheetRow, sides: Sides, may_be_bare: bool) -> None:
        owners, self._titles = point_headings(sides, may_be_bare), header.cells
        found: dict[str, int] = {}
        for at, title in enumerate(map(heading, header.cells)):
            if title in owners:
                found.setdefault(owners[title], at)
        self.columns: dict[str, int] = {}
        for side in map(str, sides.names):
            members = [str(player) for player in sides.members(side)]
            # Beside its members' columns, a team's is their total.
            names = members if all(player in found for player in members) else [side]
            if names[0] not in found:
                self.columns = {}
                return
            self.columns |= {name: found[name] for name in names}

    def read(self, cells: dict[int, str]) -> dict[str, float]:
        """A row's points, or nothing if it gives none."""
        typed = {name: plain(cells.get(at, "")) for name, at in self.columns.items()}
        if all(text in _BLANK for text in typed.values()):
            return {}
        return {name: self._number(name, text) for name, text in typed.items()}

    def _number(self, name: str, text: str) -> float:
        digits = re.sub(r" ?(points?|pts)$", "", text).lstrip("'")
        # 1,200 could be a thousand and more, or one and a fifth.
        is_plain = re.fullmatch(r"[-+]?[0-9]{1,15}(\.[0-9]+(e[-+][0-9]{2})?|,[0-9]{1,2})?", digits)
        if not is_plain:
            raise BadFile(
                f"{quoted(text)} under {quoted(self._titles[self.columns[name]])} is not a plain "
                "number of points. Write one such as 12, -3 or 7.5, or leave all the points empty."
            )
        return float(digits.replace(",", "."))
