"""Finding the action that someone meant, or saying why there is none."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from designlab.core import legality
from designlab.core.errors import IllegalAction, hint, listed, nearest, quoted
from designlab.core.names import possessive
from designlab.core.notation import plain

if TYPE_CHECKING:
    from designlab.core.actions import Action
    from designlab.core.places import Place
    from designlab.core.position import Position
    from designlab.core.state import State

_LONGEST_NOTATION = 1000


def meant_action(state: State, text: str) -> Action:
    """The one legal action that the text can mean."""
    if state.outcome is not None:
        raise IllegalAction(f"{quoted(text)} cannot be played: {_game_over(state)}.")
    if len(text) > _LONGEST_NOTATION:
        raise IllegalAction(f"An action's notation has at most {_LONGEST_NOTATION} characters.")
    text = plain(text)
    pos, legal, notation = state.position(), state.actions(), state.game.notation
    is_main = legality.current_step(pos) is None
    # Forbidden actions take part, so that one read strictly is refused, not taken for another.
    forbidden = _forbidden(pos) if is_main else {}
    for meant in notation.meanings(pos, text, [*legal, *forbidden]):
        allowed = [action for action in meant if action.state is state]
        if len(allowed) == 1:
            return allowed[0]
        if allowed:
            raise IllegalAction(f"{quoted(text)} is ambiguous. Write {listed(allowed, 'or')}.")
        if meant:
            raise IllegalAction(f"{text} cannot be played: {forbidden[meant[0]]}.")
    withheld = _withheld(pos)
    for meant in notation.meanings(pos, text, list(withheld)):
        if meant:
            raise IllegalAction(f"{text} cannot be played: {withheld[meant[0]]}.")
    if not is_main:
        raise IllegalAction(_step_comes_first(state, pos, text))
    why = notation.explain(pos, text) or f"{state.actor} has no such action here"
    raise IllegalAction(f"{quoted(text)} cannot be played: {why}. {hint(text, map(str, legal))}")


def why_not(state: State, origin: Place, target: Place | None) -> str | None:
    """Why the piece on `origin` cannot go to `target`, or anywhere if there is no target."""

    def fits(action: Action) -> bool:
        return action.origin is origin and (target is None or action.target is target)

    if any(fits(action) for action in state.actions()):
        return None
    pos = state.position()
    piece = pos[origin]
    if state.outcome is not None:
        reason = _game_over(state)
    elif legality.current_step(pos) is not None:
        reason = _waiting_for(state, pos)
    elif piece is None:
        reason = f"there is no piece on {origin}"
    elif piece.seat != pos.mover():
        reason = f"it is {possessive(pos.player)} turn"
    else:
        refused = [*_forbidden(pos).items(), *(_withheld(pos).items() if target else ())]
        otherwise = "it has no move" if target is None else "it does not move that way"
        why = next((why for action, why in refused if fits(action)), otherwise)
        going = "" if target is None else f" to {target}"
        reason = f"the {piece.kind} on {origin} cannot move{going}: {why}"
    return f"{reason[0].upper()}{reason[1:]}."


def _game_over(state: State) -> str:
    return f"the game is over ({state.outcome})"


def _waiting_for(state: State, pos: Position) -> str:
    step = legality.current_step(pos)
    if step is not None and step.is_chance:
        return f"{pos.player} must roll first"
    if pos.setting_up:
        return f"{state.actor} must first set up, with actions such as {state.actions()[0]}"
    return f"{state.actor} must first choose {listed(state.actions(), 'or')}"


def _step_comes_first(state: State, pos: Position, text: str) -> str:
    legal = state.actions()
    step = legality.current_step(pos)
    assert step is not None
    close = nearest(text, legal)
    if step.is_chance and close is not None:
        return f"{quoted(text)} is not a result of this roll. Did you mean {close!r}?"
    message = f"{quoted(text)} cannot be played: {_waiting_for(state, pos)}."
    if step.is_chance:
        example = legal[len(legal) // 2]
        return f"{message} Use match.roll(), or play a result such as '{example}'."
    return message


def _forbidden(pos: Position) -> dict[Action, str]:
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
            reasons.setdefault(action, _in_words(reason))
    return reasons


def _in_words(reason: object) -> str:
    return reason.rstrip(". ") if isinstance(reason, str) else "a rule forbids it"
