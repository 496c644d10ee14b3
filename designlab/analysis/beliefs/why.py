"""Why a piece cannot be of some kind, or a hand hold some card: the step that ruled it out."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from designlab.analysis.beliefs.hands import HandTrial, trial_of, unknown
from designlab.analysis.beliefs.observations import counterpart
from designlab.core.cards.card_events import CardEvent
from designlab.core.engine import legality
from designlab.core.engine.store import BOARD
from designlab.core.errors import listed
from designlab.core.names import possessive, with_article
from designlab.core.secrets.sight import SHOWING

if TYPE_CHECKING:
    from collections.abc import Sequence

    from designlab.analysis.beliefs.history import Moment
    from designlab.analysis.beliefs.observations import Observation
    from designlab.analysis.beliefs.trails import Trail
    from designlab.core.cards.deck import Card
    from designlab.core.cards.zone import Zone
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
        kind = f"the {piece.kind}" if start.count(code) == 1 else with_article(piece.kind)
        opening = "Not" if when.is_exact else "Probably not"
        sentences.append(f"{opening} {kind}: {why}.")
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


def hand_reasons(trail: Trail, zone: Zone, chances: dict[int, Any], is_whole: bool) -> list[str]:
    """Why a hidden pile lacks some cards, and surely has others. `chances` is by card.

    is_whole: also name the sure cards that no one step explains. Beside the chances it is noise.
    """
    assert trail.cards is not None
    deck, sentences = trail.cards.dealer.deck.distinct, []
    unseen = set(unknown(trail.seen.after, trail.cards))
    lacked = {name for name in unseen if not chances.get(name)}
    sure = {name for name, chance in chances.items() if chance > 1 - 1e-9}
    for link in trail.links():
        seen, banned = link.seen, link.bans.get(zone, set())
        if banned & lacked and link.earlier is not None:
            trial = trial_of(link.earlier.seen, seen)
            assert trial is not None
            what = listed([deck[name].name for name in sorted(banned & lacked)], "or")
            if banned & unseen <= lacked:
                what = _in_common(deck, banned, set(trial.pool)) or what
            sentences.append(f"No {what}: {_ruled_out(trial, zone, banned)}.")
            lacked -= banned
    for link in reversed(trail.links()):
        arrivals = [e for e in link.seen.events if isinstance(e, CardEvent) and e.target is zone]
        for card in [event.card for event in arrivals if event.card]:
            if (name := trail.cards.dealer.index(card)) in sure:
                sure.remove(name)
                sentences.append(f"Has {card}: it was seen on turn {link.seen.turn}.")
    if sure and is_whole:
        names = listed([deck[name].name for name in sorted(sure)])
        sentences.append(f"Has {names} in every world that was found to fit.")
    return sentences


def _in_common(deck: Sequence[Card], banned: set[int], pool: set[int]) -> str:
    """The value of a field that just these cards have, such as "hearts", or ""."""
    fields = deck[min(banned)].fields
    for field, value in sorted(fields.items(), key=lambda item: not isinstance(item[1], str)):
        is_telling = isinstance(value, str) or len(banned) > 1
        if is_telling and banned == {n for n in pool if deck[n].fields.get(field) == value}:
            is_plural = isinstance(value, str) and value.endswith("s")
            return value if is_plural else f"card whose {field} is {value}"
    return ""


def _ruled_out(trial: HandTrial, zone: Zone, banned: set[int]) -> str:
    """In the rule's own words, where a rule would have forbidden the action."""
    seen, hands = trial.seen, trial.dealt({zone: banned})
    assert seen.action is not None
    pos = trial.position(hands | {zone: [min(banned), *hands[zone][1:]]})
    step = f"{possessive(pos.players[seen.actor])} {seen.action.key!r} on turn {seen.turn}"
    if legality.current_step(pos) is None and seen.action in (offers := legality.candidates(pos)):
        reason = legality.objection(pos, offers[offers.index(seen.action)])
        if isinstance(reason, str):
            return f"{step} would have been refused ({reason.rstrip('.')})"
    was_open = counterpart(pos, seen.action) is not None
    return f"{step} would {'have gone otherwise' if was_open else 'not have been allowed'}"
