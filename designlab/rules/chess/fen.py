"""The six fields of a FEN."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import cast

from designlab.board.grid import grid_of
from designlab.board.squares import Square
from designlab.core.engine.equipment import Place
from designlab.core.engine.position import Position
from designlab.core.engine.store import MOVER, TURN
from designlab.core.errors import BadPosition, hint, quoted
from designlab.rules.chess.castling import Castling

_DEFAULTS = ("", "w", "-", "-", "0", "1")
_SIDES = {"w": 0, "white": 0, "b": 1, "black": 1}


def write_fen(pos: Position) -> str:
    castling = pos.ruleset.rule_of(Castling)
    variables = pos.ruleset.variables
    passed = variables["en_passant"].value_at(pos, 0) if "en_passant" in variables else None
    quiet = variables["quiet_turns"].get(pos, 0) if "quiet_turns" in variables else 0
    fields = [
        grid_of(pos).write_pieces(pos),
        "wb"[pos.mover()],
        (castling.rights(pos) if isinstance(castling, Castling) else "") or "-",
        passed if isinstance(passed, Place) else "-",
        quiet if 0 <= quiet < 10**8 else 0,
        (pos.turn + 1) // 2,
    ]
    return " ".join(map(str, fields))


def read_fen(pos: Position, fields: Sequence[str]) -> None:
    """Fill a position from a FEN. All but the first field may be left out."""
    if not fields:
        raise BadPosition("The FEN is empty. One looks like '4k3/8/8/8/8/8/4P3/4K3 w - - 0 1'.")
    board, side, rights, passed, quiet, move = (*fields, *_DEFAULTS[len(fields) :])[:6]
    grid_of(pos).read_pieces(pos, board)
    if len(fields) > len(_DEFAULTS):
        raise BadPosition(f"A FEN has six fields, so {quoted(fields[6])} is one too many.")
    if side.lower() not in _SIDES:
        raise BadPosition(f"The side to move cannot be {quoted(side)}. {hint(side, 'wb')}")
    seat = _SIDES[side.lower()]
    pos.write(MOVER, seat)
    pos.write(TURN, 2 * max(_counter(move, "move number"), 1) - 1 + seat)
    rights = _castling_rights(pos, rights)
    if isinstance(castling := pos.ruleset.rule_of(Castling), Castling):
        castling.grant(pos, rights)
    values = {
        "en_passant": _passed_square(pos, passed.lower()),
        "quiet_turns": _counter(quiet, "count of quiet moves"),
    }
    for name, value in values.items():
        if name in pos.ruleset.variables:
            pos.ruleset.variables[name].set_value_at(pos, 0, value)


def _castling_rights(pos: Position, text: str) -> str:
    """Shredder-FEN names each rook by its file, as in HAha."""
    last = chr(ord("a") + grid_of(pos).width - 1)
    letters = {last: "k", last.upper(): "K", "a": "q", "A": "Q"} | {c: c for c in "KQkq-"}
    if not letters.keys() >= set(text):
        raise BadPosition(
            f"The castling rights cannot be {quoted(text)}. Use letters out of KQkq, or -."
        )
    return "".join(letters[letter] for letter in text)


def _passed_square(pos: Position, name: str) -> str | None:
    if name == "-":
        return None
    if name not in pos.equipment.places_by_name:
        raise BadPosition(f"The en passant square cannot be {quoted(name)}. Give a square, or -.")
    # Only a square that the waiting side's pawn can just have crossed counts.
    grid = grid_of(pos)
    row = cast(Square, pos.square(name)).row
    return name if row == grid.home_row(1 - pos.mover(), 3) else None


def _counter(text: str, what: str) -> int:
    if text == "-":
        return 0
    if not re.fullmatch(r"[0-9]{1,8}", text):
        raise BadPosition(f"The {what} must be a whole number from 0, not {quoted(text)}.")
    return int(text)
