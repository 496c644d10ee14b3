"""Where things that are out of sight may be: the chance for each place, and for each hand."""

from __future__ import annotations

from collections import defaultdict
from math import inf
from typing import Any

from designlab.analysis.beliefs.mending import Sighting
from designlab.analysis.beliefs.world_sets import Chance, Knowledge
from designlab.core.cards.zone import Zone
from designlab.core.engine.equipment import Place
from designlab.core.engine.store import BOARD
from designlab.core.engine.tokens import Tokens
from designlab.core.engine.variables import GameVar, PlayerVar, SquareVar
from designlab.core.names import plural, possessive
from designlab.core.secrets.components import Component, Values, title_of

Chances = dict[str, dict[str, Chance]]


def _values(known: Knowledge, cells: range) -> list[dict[int, Chance]]:
    doubted = known.weights(cells)
    return [known.shares(doubted.get(cell) or {known.base.cells[cell]: 1}) for cell in cells]


def _any(known: Knowledge, chances: dict[int, Chance]) -> Chance:
    """The chance that a cell is not blank."""
    return known.share(1, 1) - chances.get(0, 0)


def on_the_board(known: Knowledge, sighting: Sighting) -> Chances:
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
                chances = [_any(known, each) for each in _values(known, range(row, row + pos.size))]
                places = {at.name: p for at, p in zip(pos.squares, chances, strict=True) if p}
                if places:
                    things[title_of(variable, part.owner(row - variable.offset))] = places
    return things


def in_counters(known: Knowledge, parts: list[Component]) -> tuple[Chances, Chances]:
    """The chance of each value of the secret counters: those that hold a place, and the rest."""
    places: Chances = {}
    others: Chances = {}
    for part in parts:
        if isinstance(part, Values) and isinstance(variable := part.variable, GameVar | PlayerVar):
            assert variable.codec is not None
            for cell in part.secret_cells(known.base) if variable.drawn else ():
                (codes,) = _values(known, range(cell, cell + 1))
                held = [(variable.codec.decode(c ^ variable.base), p) for c, p in codes.items()]
                title = title_of(variable, part.owner(cell - variable.offset))
                if at := {value.name: p for value, p in held if isinstance(value, Place)}:
                    places[title] = at
                else:
                    held.sort(key=lambda pair: pair[0] if isinstance(pair[0], int) else inf)
                    others[title] = {str(value): p for value, p in held}
    return places, others


def in_a_pile(known: Knowledge, zone: Zone) -> dict[int, Chance]:
    """By card, the chance that a pile holds it, where there is any."""
    counts = _values(known, range(zone.counts, zone.order))
    return {name: chance for name, each in enumerate(counts) if (chance := _any(known, each))}
