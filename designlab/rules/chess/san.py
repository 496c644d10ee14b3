"""Standard algebraic notation: written strictly, read as people type it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple, cast

from designlab.board.squares import Square
from designlab.core.engine import legality, turns
from designlab.core.engine.actions import Action, Move
from designlab.core.engine.equipment import Piece
from designlab.core.engine.position import Position
from designlab.rules.chess.castling import CASTLE
from designlab.rules.chess.king_safety import KingSafety

_FIGURINES = str.maketrans("♔♕♖♗♘♙♚♛♜♝♞♟", "KQRBNPKQRBNP", " ")
_MOVE_NUMBER = re.compile(r"^[0-9]+\.+")
_REMARKS = re.compile(r"(?:[+#!?.]|e\.?p)+$")
_ROUTE = (
    r"(?P<file>[a-z])??(?P<rank>[0-9]+)?[-x:]?(?P<target>[a-z][0-9]+)[=/]?\(?(?P<to>[A-Za-z])?\)?"
)
_STRICT = re.compile(rf"(?P<letter>[A-Z])?{_ROUTE}")
_WITH_LETTER = re.compile(rf"(?P<letter>[a-z]){_ROUTE}")


class Pattern(NamedTuple):
    """What some text says about a move. Whatever it leaves open is None."""

    letter: str | None
    file: str | None
    rank: str | None
    target: str
    to: str | None


def write_san(pos: Position, action: Action, legal: Sequence[Action]) -> str:
    """The notation of a legal action. It plays the action on `pos`, which must be a copy."""
    if action.name == CASTLE:
        return _castling_text(action) + _check_mark(pos, action)
    if not _is_plain_move(action):
        return action.key
    piece, origin = cast("Piece", action.piece), cast(Square, action.origin)
    capture = "x" if action.victim(pos) is not None else ""
    rivals = [
        cast(Square, other.origin)
        for other in legal
        if other.target is action.target and other.origin is not origin and _is_plain_move(other)
        if cast("Piece", other.piece).code == piece.code
    ]
    if _is_pawn(piece):
        changes_file = origin.file != cast(Square, action.target).file
        rank = str(origin.rank) if any(rival.file == origin.file for rival in rivals) else ""
        start = origin.file + rank if capture or changes_file or rank else ""
    else:
        start = piece.letter.upper() + _telling_apart(origin, rivals)
    promotion = "".join(action.key.partition("=")[1:])
    return f"{start}{capture}{action.target}{promotion}{_check_mark(pos, action)}"


def san_meanings(text: str, actions: Sequence[Action]) -> Iterator[list[Action]]:
    """What the text can mean: first taking its letter case at its word, then ignoring it."""
    text = bare_san(text)
    castling = text.upper().replace("0", "O").replace("-", "")
    if castling in ("OO", "OOO"):
        castles = [action for action in actions if action.name == CASTLE]
        yield [a for a in castles if _castling_text(a).replace("-", "") == castling]
        return
    for group in patterns(text):
        yield [action for action in actions if any(_fits(action, p) for p in group)]


def bare_san(text: str) -> str:
    return _REMARKS.sub("", _MOVE_NUMBER.sub("", text.translate(_FIGURINES)))


def patterns(text: str) -> list[list[Pattern]]:
    strict = [_STRICT.fullmatch(text)]
    loose = [_STRICT.fullmatch(text.lower()), _WITH_LETTER.fullmatch(text.lower())]
    return [[Pattern(*found.groups()) for found in group if found] for group in (strict, loose)]


def _fits(action: Action, pattern: Pattern) -> bool:
    from_square = pattern.file is not None and pattern.rank is not None
    if not _is_plain_move(action) and not (action.name == CASTLE and from_square):
        return False
    piece, origin = cast("Piece", action.piece), cast(Square, action.origin)
    if pattern.target not in _targets(action):
        return False
    if pattern.letter is not None:
        right_piece = piece.letter.upper() == pattern.letter.upper()
    else:
        right_piece = from_square or (
            _is_pawn(piece) and origin.file == (pattern.file or pattern.target[0])
        )
    return (
        right_piece
        and pattern.file in (None, origin.file)
        and pattern.rank in (None, str(origin.rank))
        and (pattern.to is None or action.key.endswith(f"={pattern.to.upper()}"))
    )


def _targets(action: Action) -> list[str]:
    """Some programs write castling as the king's move to its rook, as in e1h1."""
    moves = action.effects if action.name == CASTLE else ()
    return [str(action.target), *(str(cast("Move", move).origin) for move in moves[1:])]


def _is_plain_move(action: Action) -> bool:
    return action.name == "move" and action.piece is not None and not action.via


def _is_pawn(piece: Piece) -> bool:
    return str(piece.kind) == "pawn"


def _castling_text(action: Action) -> str:
    return "O-O" if cast(Square, action.origin) < cast(Square, action.target) else "O-O-O"


def _telling_apart(origin: Square, rivals: list[Square]) -> str:
    if not rivals:
        return ""
    if all(rival.file != origin.file for rival in rivals):
        return origin.file
    return str(origin.rank) if all(rival.rank != origin.rank for rival in rivals) else origin.name


def _check_mark(pos: Position, action: Action) -> str:
    try:
        return _mark_after(pos, action)
    except Exception:  # a rule's fault belongs to playing the move, not to listing it
        return ""


def _mark_after(pos: Position, action: Action) -> str:
    safety = pos.ruleset.rule_of(KingSafety)
    if not isinstance(safety, KingSafety):
        return ""
    opponent = pos.opponent
    turns.apply(pos, action)
    if pos.suspended is not None and pos.suspended.action is not None:
        # The move hangs on a roll, so it is written as it was judged.
        pos.trying = True
        legality.perform(pos, action)
        return "+" if safety.kings.in_check(pos, opponent) else ""
    if not safety.kings.in_check(pos, opponent):
        return ""
    outcome = legality.final_outcome(pos)
    return "#" if outcome is not None and outcome.reason == "checkmate" else "+"
