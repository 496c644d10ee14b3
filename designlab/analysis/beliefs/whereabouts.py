"""Where things that are out of sight may be: the chance for each place, and for each hand."""

from __future__ import annotations

from collections import defaultdict
from typing import Any

from designlab.analysis.beliefs.mending import Sighting
from designlab.analysis.beliefs.world_sets import Chance, Knowledge
from designlab.core.cards.zone import Zone
from designlab.core.engine.store import BOARD
from designlab.core.engine.tokens import Tokens
from designlab.core.engine.variables import SquareVar
from designlab.core.names import plural, possessive
from designlab.core.secrets.components import Values, label_of


def _values(known: Knowledge, cells: range) -> list[dict[int, Chance]]:
    doubted = known.weights(cells)
    return [known.shares(doubted.get(cell) or {known.base.cells[cell]: 1}) for cell in cells]


def _any(known: Knowledge, chances: dict[int, Chance]) -> Chance:
    """The chance that a cell is not blank."""
    return known.share(1, 1) - chances.get(0, 0)


def on_the_board(known: Knowledge, sighting: Sighting) -> dict[str, dict[str, Chance]]:
    """For each sort of thing that is out of sight, the chance that one is on each place."""
    pos, found = known.base, defaultdict[tuple[int, int], dict[str, Any]](dict)
    equipment = pos.equipment
    for index, codes in enumerate(_values(known, range(BOARD, BOARD + pos.size))):
        for code in [code for code in codes if code and index not in sighting.pieces]:
            piece = equipment.piece(code, index)
            for sort in (piece.sort, -1) if equipment.sorts > 1 else (piece.sort,):
                places = found[piece.seat, sort]
                places[piece.square.name] = min(1, places.get(piece.square.name, 0) + codes[code])
    things = {}
    for (seat, sort), places in sorted(found.items()):
        noun = "piece" if sort < 0 else equipment.kinds[sort].name
        noun = plural(noun) if sort < 0 or sum(places.values()) > 1.001 else noun
        things[f"{possessive(equipment.owners[seat])} {noun}"] = places
    for part in sighting.seen.observer.components:
        if isinstance(part, Values) and isinstance(variable := part.variable, SquareVar | Tokens):
            for row in part.secret_cells(pos)[:: pos.size]:
                owner, label = part.owner(row - variable.offset), label_of(variable)
                chances = [_any(known, each) for each in _values(known, range(row, row + pos.size))]
                places = {at.name: p for at, p in zip(pos.squares, chances, strict=True) if p}
                if places:
                    things[f"{possessive(owner)} {label.lower()}" if owner else label] = places
    return things


def in_a_pile(known: Knowledge, zone: Zone) -> dict[int, Chance]:
    """By card, the chance that a pile holds it, where there is any."""
    counts = _values(known, range(zone.counts, zone.order))
    return {name: chance for name, each in enumerate(counts) if (chance := _any(known, each))}
