"""Finding the action that someone meant, or saying why there is none.

In a game with secrets, reasons are sought in stand-ins for the position, so none can tell one.
"""

from __future__ import annotations

import re
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from designlab.core.engine import legality, turns
from designlab.core.engine.actions import in_context
from designlab.core.errors import IllegalAction, hint, listed, nearest, quoted
from designlab.core.game.layout import no_piece, plain
from designlab.core.names import capitalised, possessive
from designlab.core.secrets.components import components

if TYPE_CHECKING:
    from collections.abc import Callable

    from designlab.core.engine.actions import Action
    from designlab.core.engine.equipment import Place
    from designlab.core.engine.position import Position
    from designlab.core.play.state import State

_LONGEST_NOTATION = 1000
_NO_MOVE = "there is no move from there now"


def meant_action(state: State, text: str) -> Action:
    """The one legal action that the text can mean."""
    if state.outcome is not None:
        raise IllegalAction(f"{quoted(text)} cannot be played: {_game_over(state)}.")
    if len(text) > _LONGEST_NOTATION:
        raise IllegalAction(f"An action's notation has at most {_LONGEST_NOTATION} characters.")
    text = plain(text)
    pos, legal, notation = state.position(), state.actions(), state.game.notation
    resigning = turns.resignation(pos)
    if resigning is not None and resigning.key == text and resigning not in legal:
        return in_context([resigning], state)[0]
    has_secrets = pos.ruleset.has_secrets()
    if has_secrets and len(exact := [action for action in legal if action.key == text]) == 1:
        return exact[0]
    # Forbidden actions take part, so that one read strictly is refused, not taken for another.
    others = [] if has_secrets else list(_forbidden(pos))
    if has_secrets:
        with suppress(Exception):  # as in `_agreed`
            others = [a for a in _forbidden(_stand_ins(pos)[0]) if a not in legal]
    for meant in notation.meanings(pos, text, [*legal, *others]):
        allowed = [action for action in meant if action.state is state]
        if len(allowed) == 1:
            return allowed[0]
        if allowed:
            ways = listed(_written(pos, allowed), "or")
            raise IllegalAction(f"{quoted(text)} is ambiguous. Write {ways}.")
        if meant:
            break
    why = _agreed(pos, lambda world: _refusal(state, world, text))
    if why is None and legality.current_step(pos) is not None:
        why = _step_comes_first(state, pos, text)
    raise IllegalAction(why or _no_such(state, pos, text, _kept_secret(pos)))


def _refusal(state: State, pos: Position, text: str) -> str | None:
    """Why the text cannot be played in this position. None if it can, as in a stand-in."""
    notation, is_main = state.game.notation, legality.current_step(pos) is None
    forbidden = _forbidden(pos)
    legal = legality.legal_actions(pos)
    for allowed, reasons in ((legal, forbidden), ([], _withheld(pos))):
        for meant in notation.meanings(pos, text, [*allowed, *reasons]):
            if meant:
                why = reasons.get(meant[0])
                return why and f"{text} cannot be played: {why}."
    if not is_main:
        lacks = None if turns.acting_seat(pos) < 0 else _about_cards(pos, text)
        return lacks and _no_such(state, pos, text, lacks)
    why = _about_tokens(pos, text) or _about_cards(pos, text) or notation.explain(pos, text)
    why = why or f"{state.actor} has no such action here"
    return _no_such(state, pos, text, why)


def _about_cards(pos: Position, text: str) -> str | None:
    """That the player has no such card, if the text names one that is in no pile they see."""
    dealer = pos.ruleset.dealer
    if dealer is None:
        return None
    viewer = _viewer(pos)
    seen = [zone for zone in dealer.zones if zone.seers & dealer.viewer_bit(viewer)]
    hands = [zone for zone in seen if str(zone.owner) == viewer and zone.pile.seen_by != "all"]
    for name in dealer.named_in(text)[:1]:
        offered = [dealer.named_in(action.key)[:1] for action in legality.legal_actions(pos)]
        is_held = any(zone.count(pos, dealer.index(name)) for zone in hands)
        if hands and not is_held and [name] not in offered:
            return f"{name} is not in {hands[0].title()}"
    return None


def _about_tokens(pos: Position, text: str) -> str | None:
    """Why there is no such move of tokens, if the text names two places as one does."""
    if not pos.ruleset.tokens:
        return None
    names = sorted(pos.equipment.places_by_name, key=len, reverse=True)
    place = f"({'|'.join(map(re.escape, names))})"
    move = re.search(rf"(?<!\S){place}-{place}(?!\S)", text)
    if move is None or pos[move[1]] is not None:
        return None
    origin, target = pos.square(move[1]), pos.square(move[2])
    ways = [a for a in legality.legal_actions(pos) if a.origin is origin and a.target is target]
    if ways:
        return f"from {origin} to {target} there is only {listed([a.key for a in ways], 'or')}"
    return _why_tokens_stay(pos, origin, target, None)


def _why_tokens_stay(pos: Position, origin: Place, target: Place | None, why: str | None) -> str:
    """`why` is a rule's own reason, if one gives any."""
    own = next((tokens for tokens in pos.ruleset.tokens if tokens[pos, origin, pos.player]), None)
    going = "" if target is None else f" to {target}"
    if own is None and why is None:
        nouns = [tokens.noun() for tokens in pos.ruleset.tokens]
        nouns += ["piece"] if pos.equipment.kinds else []
        return f"{pos.player} has no {listed(nouns, 'or')} on {origin}"
    if why is None:
        moves = [action for action in legality.legal_actions(pos) if action.origin is origin]
        ends = dict.fromkeys(action.target.name for action in moves if action.target is not None)
        why = f"the only way from there is to {listed(ends, 'or')}" if ends else _NO_MOVE
    return f"{pos.player} cannot move from {origin}{going}: {why}"


def _no_such(state: State, pos: Position, text: str, why: str) -> str:
    return f"{quoted(text)} cannot be played: {why}. {hint(text, _written(pos, state.actions()))}"


def why_not(state: State, origin: Place, target: Place | None) -> str | None:
    """Why what is on `origin` cannot go to `target`, or anywhere if there is no target."""

    def fits(action: Action) -> bool:
        return action.origin is origin and (target is None or action.target is target)

    def reason_in(pos: Position) -> str | None:
        piece = pos[origin]
        if piece is None and not pos.ruleset.tokens:
            return no_piece(pos, origin.name)
        if piece is not None and piece.seat != pos.mover():
            return f"it is {possessive(pos.player)} turn"
        if any(fits(action) for action in legality.legal_actions(pos)):
            return None
        refused = [*_forbidden(pos).items(), *(_withheld(pos).items() if target else ())]
        why = next((why for action, why in refused if fits(action)), None)
        if piece is None:
            return _why_tokens_stay(pos, origin, target, why)
        why = why or ("it has no move" if target is None else "it does not move that way")
        going = "" if target is None else f" to {target}"
        return f"the {piece.kind} on {origin} cannot move{going}: {why}"

    if any(fits(action) for action in state.actions()):
        return None
    pos = state.position()
    if state.outcome is not None:
        reason = _game_over(state)
    elif legality.current_step(pos) is not None:
        reason = _waiting_for(state, pos)
    else:
        reason = _agreed(pos, reason_in) or f"that move cannot be played: {_kept_secret(pos)}"
    return f"{capitalised(reason)}."


def _agreed(pos: Position, reason_in: Callable[[Position], str | None]) -> str | None:
    """The reason, if it is the same whatever stands in for the secrets."""
    if not pos.ruleset.has_secrets():
        return reason_in(pos)
    try:
        reasons = {reason_in(other) for other in _stand_ins(pos)}
    except Exception:  # the rules need not make sense of a position that play cannot reach
        return None
    return reasons.pop() if len(reasons) == 1 else None


def _stand_ins(pos: Position) -> list[Position]:
    """Positions that differ in their secrets, and are the same whatever the true ones are."""
    parts = components(pos.ruleset, _viewer(pos))
    others = [pos.copy() for _ in range(max(part.stand_ins_needed(pos) for part in parts))]
    for number, other in enumerate(others):
        for part in parts:
            part.stand_in(pos, other, number)
    # Copied again, so that no undo trail leads back to the truth.
    return [other.copy() for other in others]


def _viewer(pos: Position) -> str:
    seat = turns.acting_seat(pos)
    return str(pos.player if seat < 0 else pos.players[seat])


def _kept_secret(pos: Position) -> str:
    return f"the reason depends on something that {_viewer(pos)} cannot see"


def _written(pos: Position, actions: list[Action]) -> list[str]:
    """Notation in context, such as a mark for check, may depend on a secret."""
    return [action.key if pos.ruleset.has_secrets() else str(action) for action in actions]


def _game_over(state: State) -> str:
    return f"the game is over ({state.outcome})"


def _waiting_for(state: State, pos: Position) -> str:
    step = legality.current_step(pos)
    if step is not None and step.is_draw:
        return "a card must be drawn first"
    if step is not None and step.is_chance:
        return f"{pos.player} must roll first"
    if pos.setting_up:
        return f"{state.actor} must first set up, with actions such as {state.actions()[0]}"
    return f"{state.actor} must first choose {listed(state.actions(), 'or')}"


def _step_comes_first(state: State, pos: Position, text: str) -> str:
    legal = state.actions()
    step = legality.current_step(pos)
    assert step is not None
    if step.is_chance and step.menu is None and pos.ruleset.has_secrets():
        # What is left to draw may be a secret.
        return f"{quoted(text)} cannot be played: {_waiting_for(state, pos)}. Use match.roll()."
    close = nearest(text, legal)
    if step.is_chance and close is not None:
        return f"{quoted(text)} is not a result of this roll. Did you mean {close!r}?"
    message = f"{quoted(text)} cannot be played: {_waiting_for(state, pos)}."
    if step.is_chance:
        example = legal[len(legal) // 2]
        return f"{message} Use match.roll(), or play a result such as '{example}'."
    return message


def _forbidden(pos: Position) -> dict[Action, str]:
    if legality.current_step(pos) is not None:
        return {}
    reasons = {action: legality.objection(pos, action) for action in legality.candidates(pos)}
    return {action: _in_words(reason) for action, reason in reasons.items() if reason is not None}


def _withheld(pos: Position) -> dict[Action, str]:
    reasons: dict[Action, str] = {}
    step = legality.current_step(pos)
    for rule in pos.ruleset.having("withheld"):
        if step is not None and step.rule is not rule:
            continue
        given: Any = rule.withheld(pos)
        for action, reason in given or ():
            bound = legality.as_action(rule, action).bound(rule, pos.equipment)
            reasons.setdefault(bound, _in_words(reason))
    return reasons


def _in_words(reason: object) -> str:
    return reason.rstrip(". ") if isinstance(reason, str) else "a rule forbids it"
