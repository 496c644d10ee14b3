"""Why a piece cannot be of some kind, in words: the step that ruled out the last such world."""

from __future__ import annotations

from typing import TYPE_CHECKING

from designlab.core.engine.store import BOARD
from designlab.core.names import possessive
from designlab.core.secrets.sight import SHOWING

if TYPE_CHECKING:
    from designlab.analysis.beliefs.history import Moment
    from designlab.analysis.beliefs.observations import Observation
    from designlab.core.engine.equipment import Piece


def reasons(moment: Moment, index: int, seat: int) -> list[str]:
    """A sentence for each kind that the hidden piece on a square is known not to be."""
    held = _squares_held(moment, index)
    equipment, start = moment.seen.after.equipment, held[-1][0].seen.after
    sentences = []
    for sort in range(equipment.sorts):
        code = equipment.code(seat, sort)
        possible = [_may_be(when, square, code) for when, square in held]
        if possible[0]:
            continue
        piece = equipment.piece(code, index)
        if any(possible):
            back = possible.index(True)
            when = held[back - 1][0]
            why = _reason(when.seen, held[back][1], piece)
        else:
            when = held[-1][0]
            why = f"that was ruled out when it was first seen, on turn {when.seen.turn}"
            if start.count(code) == 0:
                why = f"{piece.owner} had none on turn {when.seen.turn}"
        article = "the" if start.count(code) == 1 else "an" if piece.kind[0] in "aeiou" else "a"
        opening = "Not" if when.is_exact else "Probably not"
        sentences.append(f"{opening} {article} {piece.kind}: {why}.")
    return sentences


def _squares_held(moment: Moment, index: int) -> list[tuple[Moment, int]]:
    """The piece's square at each moment, the latest first, back to when it appeared."""
    held = [(moment, index)]
    while moment.parent is not None:
        for event in reversed(moment.seen.events):
            if event.square is not None and event.square.index == index and not event.tokens:
                if event.name == "place":
                    return held
                if event.name == "move" and event.origin is not None:
                    index = event.origin.index
        moment = moment.parent
        held.append((moment, index))
    return held


def _may_be(moment: Moment, index: int, code: int) -> bool:
    weights = moment.codes.get(BOARD + index)
    return moment.seen.after.code_at(index) == code if weights is None else code in weights


def _reason(seen: Observation, stood: int, piece: Piece) -> str:
    action, turn = seen.action, f"on turn {seen.turn}"
    for event in seen.events:
        if event.name in SHOWING and event.piece and event.piece.code == piece.code:
            fate = "left the board from" if event.name == "remove" else "was revealed on"
            return f"{possessive(piece.owner)} {piece.kind} {fate} {event.piece.square} {turn}"
    if action is None:
        return f"that does not fit what followed a secret step {turn}"
    if action.piece is not None and action.piece.square.index == stood:
        if any(event.name == "remove" and event.cause == "capture" for event in seen.events):
            return f"it captured in a double move {turn}" if action.via else f"it captured {turn}"
        if action.name == "move":
            return f"it moved twice {turn}" if action.via else f"it moved {action.key} {turn}"
        return f"it played {action.key} {turn}"
    if seen.actor < 0:
        labels = ", ".join(dict.fromkeys(event.label for event in seen.events if event.label))
        result = f"{action.key}: {labels}" if labels else action.key
        return f"the roll {turn} ({result}) would have gone otherwise"
    player = seen.after.equipment.players[seen.actor]
    if seen.actor == seen.observer.seat:
        return f"{action.key} {turn} would have gone otherwise"
    if action.via:
        return f"{player} could not then have moved twice, {action.key}, {turn}"
    return f"that does not fit {possessive(player)} {action.key} {turn}, or what followed it"
