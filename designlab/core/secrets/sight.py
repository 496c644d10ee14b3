# mypyc: compiled
"""What one viewer can see: of a piece, of an action, and of what the action did.

Views, logs and beliefs all ask here, so they cannot disagree about a secret.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Final

from designlab.core.cards.card_events import CardEvent
from designlab.core.cards.deck import Card
from designlab.core.cards.draws import Draw
from designlab.core.cards.zone import Zone
from designlab.core.engine import legality, sealed, turns
from designlab.core.engine.actions import Action
from designlab.core.engine.equipment import Equipment, Piece, Place
from designlab.core.engine.events import EFFECT_NAMES, Event
from designlab.core.engine.position import Position
from designlab.core.engine.store import ACTED

SPECTATOR: Final = "spectator"
DESIGNER: Final = "designer"
# The events that show a piece's kind to whoever sees them.
SHOWING: Final = ("remove", "reveal")


def is_kept_from(equipment: Equipment, seen_by: str, owner: str | None, viewer: str) -> bool:
    """Whether `seen_by` keeps something of this owner's from the viewer."""
    if seen_by == "all" or viewer == DESIGNER:
        return False
    if seen_by == "team":
        return not equipment.sides.are_allies(viewer, owner)
    return seen_by != "owner" or viewer != str(owner)


def concealment(pos: Position, piece: Piece, viewer: str) -> str:
    """What the viewer cannot see: the whole "piece", its "kind", or "" for nothing."""
    if viewer == DESIGNER:
        return ""
    asking = None if viewer == SPECTATOR else viewer
    hidden = ""
    for rule in pos.ruleset.conceal:
        answer = rule.conceal(pos, piece, asking)
        if answer is not None and answer:
            if isinstance(answer, str) and answer == "piece":
                return "piece"
            hidden = "kind"
    return hidden


def seen_marks(pos: Position, viewer: str) -> list[tuple[object, object, object]]:
    """The (square, mark, label) that rules put on the board for this viewer."""
    seen: list[tuple[object, object, object]] = []
    for rule in pos.ruleset.marks:
        given: Any = rule.marks(pos)
        about: object = None
        shown = True
        for mark in given or ():
            subject = mark[3] if len(mark) > 3 else None
            if subject is not about:
                about = subject
                piece = pos[subject]
                shown = piece is None or concealment(pos, piece, viewer) == ""
            if shown:
                seen.append((mark[0], mark[1], mark[2]))
    return seen


def sees_action(before: Position, action: Action, viewer: str) -> bool:
    """Whether the viewer is told which action is played. Players always know their own.

    Nobody is told the action of a piece, or of tokens, that they cannot see at all, nor one
    that names a card which it leaves face down to them.
    """
    if viewer == DESIGNER or not may_hide_actions(before) or turns.is_resignation(action):
        return True
    seat = turns.acting_seat(before)
    if seat >= 0 and viewer == str(before.equipment.players[seat]):
        return True
    if sealed.open_choice(before) is not None:
        return sealed.is_revealing(before)
    asking = None if viewer == SPECTATOR else viewer
    for rule in before.ruleset.conceal_action:
        if rule.conceal_action(before, action, asking):
            return False
    if before.ruleset.dealer is not None and _tells_a_card(before, action, seat, viewer):
        return False
    if action.piece is None and action.origin is not None:
        return not _has_unseen_tokens(before, action.origin, seat, viewer)
    piece = None if action.origin is None else before.at(action.origin.index)
    return piece is None or concealment(before, piece, viewer) != "piece"


def _tells_a_card(before: Position, action: Action, seat: int, viewer: str) -> bool:
    """Whether the action names a card from a pile that the viewer cannot see, and does not show it.

    A card that was not read from a pile may be a guess. It counts only if the action moves it.
    """
    dealer, step = before.dealer(), legality.current_step(before)
    bit = dealer.viewer_bit(viewer)
    if isinstance(step, Draw):
        return step.seers(before) & bit == 0
    parts: list[Any] = (
        list(action.value) if isinstance(action.value, tuple | list) else [action.value]
    )
    if action.card is not action.value:
        parts.append(action.card)
    read = [part for part in parts if isinstance(part, Card) and part._zone is not None]
    secret: list[tuple[Zone, str]] = [(card._zone, card.name) for card in read]
    secret = [(zone, name) for zone, name in secret if zone.seers & bit == 0]
    named = [] if read or seat < 0 else dealer.named_in(action.key)
    if not secret and not named:
        return False
    moved = [e for e in _handled(before, action) if e.name not in ("draw", "peek")]
    for name in dict.fromkeys(named):
        sources = [e.source for e in moved if e.card.name == name and e.source.seers >> seat & 1]
        secret.extend([(zone, name) for zone in sources[:1]])
    shown = [(event.source, event.card.name) for event in moved if event.seers & bit != 0]
    return any(secret.count(card) > shown.count(card) for card in secret)


def _handled(before: Position, action: Action) -> list[CardEvent]:
    """What an action would do to cards."""
    handled: list[CardEvent] = []
    if before.suspended is None:
        pos = before.copy()
        pos.trying, pos.handled = True, handled
        if pos.pending is None:
            pos.write(ACTED, 1)
        else:
            pos.acting = pos.pending.seat
            pos.set_pending(pos.pending.below)
        legality.perform(pos, action)
    return handled


def _has_unseen_tokens(pos: Position, place: Place, seat: int, viewer: str) -> bool:
    owner = pos.player if seat < 0 else pos.equipment.players[seat]
    for tokens in pos.ruleset.tokens:
        if is_kept_from(pos.equipment, tokens.seen_by, owner, viewer) and tokens[pos, place, owner]:
            return True
    return False


def may_hide_actions(pos: Position) -> bool:
    if pos.ruleset.sealed != 0:
        return True
    dealer = pos.ruleset.dealer
    if dealer is not None and dealer.has_secrets:
        return True
    for tokens in pos.ruleset.tokens:
        if tokens.seen_by != "all":
            return True
    return len(pos.ruleset.conceal_action) > 0 or len(pos.ruleset.conceal) > 0


def seen_events(
    events: Iterable[Event], after: Position, viewer: str, action_seen: bool = True
) -> list[Event]:
    """The events that the viewer sees, with no `piece` or `card` where that is hidden from them."""
    seen: list[Event] = []
    for event in events:
        if viewer == DESIGNER:
            seen.append(event)
        elif isinstance(event, CardEvent):
            seen.append(event.as_seen_by(after.dealer().viewer_bit(viewer)))
        elif event.tokens:
            seen_by = after.ruleset.variables[event.tokens].seen_by
            if not is_kept_from(after.equipment, seen_by, event.side, viewer):
                seen.append(event)
        elif event.seen_by is None or _is_told(after, str(event.seen_by), viewer):
            hidden = _hidden_in(event, after, viewer)
            if hidden == "":
                seen.append(event)
            elif event.name not in EFFECT_NAMES or (action_seen and hidden == "kind"):
                seen.append(_without_piece(event))
    return seen


def _is_told(pos: Position, told: str, viewer: str) -> bool:
    """An event may be for a player, or for all of a team."""
    return viewer == told or (
        viewer in pos.equipment.seats_by_name and pos.equipment.sides.name_of(viewer) == told
    )


def _hidden_in(event: Event, after: Position, viewer: str) -> str:
    piece = event.piece
    if piece is None or len(after.ruleset.conceal) == 0 or event.name in SHOWING:
        return ""
    if after.at(piece.square.index) is piece:
        return concealment(after, piece, viewer)
    # It has moved on or left, so no rule can be asked about it.
    return "" if viewer == str(piece.owner) else "kind"


def _without_piece(event: Event) -> Event:
    return Event(
        event.name, event.player, event.square, None, event.label, event.origin, event.cause,
        event.seen_by,
    )  # fmt: skip
