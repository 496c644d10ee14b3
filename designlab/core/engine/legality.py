# mypyc: compiled
"""Which actions are legal: rules offer and amend them, then forbid them or their results."""

from __future__ import annotations

from collections.abc import Iterator, Sized
from typing import TYPE_CHECKING, Any, Final

from mypy_extensions import i64

from designlab.core.engine.actions import Action
from designlab.core.engine.steps import Menu, Step
from designlab.core.engine.store import ACTED
from designlab.core.errors import NothingToPlay, RuleError, quoted
from designlab.core.numpy_values import native
from designlab.core.players.outcome import Outcome
from designlab.core.queries.board_queries import empty_indexes
from designlab.core.shortcuts.fast_paths import (
    ALLOWED,
    ALLOWED_ANYWHERE,
    FORBIDDEN,
    UNKNOWN,
    numbered_offer,
    offer_numbers,
)

if TYPE_CHECKING:
    from designlab.core.engine.position import Position
    from designlab.core.engine.rule import Rule

# How many numbers are probed for a legal action before all the offers are listed.
_PROBES: Final = 5
_NO_ENTRIES: Final[list[Any]] = []


def current_step(pos: Position) -> Step | None:
    """The step that comes next, or None if the main action does."""
    if pos.suspended is not None:
        return pos.suspended.step
    return None if pos.pending is None else pos.pending.step


def menu(pos: Position, step: Step) -> Menu:
    """What can happen at the step that comes next."""
    waiting = pos.suspended
    return listed_now(pos, step) if waiting is None else waiting.menu


def awaits_draw(pos: Position) -> bool:
    """Whether a card is to be drawn next."""
    step = current_step(pos)
    return step is not None and step.is_draw


def listed_now(pos: Position, step: Step) -> Menu:
    """What a step offers in the position as it stands."""
    if step.menu is not None:
        return step.menu
    if step.is_draw:
        return step.listed(pos)
    rule = step.rule
    assert rule is not None
    staged, acting = pos.staged, pos.acting
    if staged and acting < 0:
        pos.acting = pos.mover()
    pos.staged = False
    options: Any = rule.choices(pos, step)
    if isinstance(options, Iterator):
        options = list(options)
    pos.staged, pos.acting = staged, acting
    if isinstance(options, Menu):
        return options
    if len(options) == 0 if isinstance(options, Sized) else not options:
        raise NothingToPlay(
            f"{type(rule).__name__} lists nothing for its step {step.name!r}. Give the step its "
            "options, or return at least one from the rule's choices(pos, step) hook."
        )
    return step.menu_for(options, pos.equipment)


def candidates(pos: Position) -> list[Action]:
    """The main actions on offer, before any is forbidden."""
    actions: list[Action] = []
    gather(pos, actions)
    return actions


def gather(pos: Position, actions: list[Action]) -> bool:
    """Fill a list with the candidates. True if they are just the offers that have numbers."""
    as_numbered = True
    for offerer in range(len(pos.ruleset.offer)):
        rule = pos.ruleset.offer[offerer]
        if rule.numbers_offers:
            rule.offer(pos, actions)
        elif not rule.claims_offers:
            rule.offer(pos, actions)
            as_numbered = False
        elif _offer_and_claim(pos, offerer, actions):
            as_numbered = False
    for rule in pos.ruleset.amend:
        for index in range(len(actions)):
            action = actions[index]
            amended = rule.amend(pos, action)
            if amended is not None and amended is not action:
                actions[index] = as_action(rule, amended).bound(None, pos.equipment)
                as_numbered = False
    return as_numbered


def _offer_and_claim(pos: Position, offerer: i64, actions: list[Action]) -> bool:
    """Take actions however a designer hands them over, and tie the new ones to their rule.

    True if the rule changed the list.
    """
    rule = pos.ruleset.offer[offerer]
    before: list[Any] = actions.copy() if actions else _NO_ENTRIES
    entries: list[Any] = actions
    returned: Any = rule.offer(pos, actions)
    is_given = returned is not None and returned is not actions
    given = _as_entries(returned) if is_given else _NO_ENTRIES
    kept: i64 = 0
    while kept < len(before) and kept < len(entries) and entries[kept] is before[kept]:
        kept += 1
    if not given and kept == len(before) and kept == len(entries):
        return False
    for entry in given:
        if not _is_among(entry, before):
            entries.append(entry)
    for index in range(kept, len(entries)):
        if not _is_among(entries[index], before):
            actions[index] = _claimed(pos, offerer, entries[index])
    if pos.ruleset.dealer is not None:
        _drop_twins(actions)
    return True


def _claimed(pos: Position, offerer: i64, entry: Any) -> Action:
    """The rule's own action. One that is only a word is made once."""
    ruleset, word = pos.ruleset, entry
    if isinstance(entry, Action) and entry.is_only_a_word():
        word = entry.name
    known = ruleset.words[offerer].get(word) if type(word) is str else None
    if known is not None:
        return known
    rule = ruleset.offer[offerer]
    action = as_action(rule, entry).bound(rule, pos.equipment)
    return ruleset.keep_word(offerer, action) if type(word) is str else action


def _drop_twins(actions: list[Action]) -> None:
    """Two copies of a card in a hand offer the same action."""
    if len(actions) == 2 and actions[0].key != actions[1].key:
        return
    keys: set[str] = set()
    kept: i64 = 0
    for action in actions:
        if action.key not in keys:
            keys.add(action.key)
            actions[kept] = action
            kept += 1
    if kept < len(actions):
        del actions[kept:]


def _as_entries(returned: Any) -> list[Any]:
    if type(returned) is list:
        return returned
    return [returned] if isinstance(returned, (Action, str)) else list(returned)


def _is_among(entry: object, entries: list[Any]) -> bool:
    return any(other is entry for other in entries)


def as_action(rule: Rule, entry: object) -> Action:
    if isinstance(entry, str):
        return Action(entry)
    if isinstance(entry, Action):
        return entry
    raise RuleError(
        f"{type(rule).__name__} gave {quoted(entry)} where an action belongs. "
        "Give a word such as 'pass', or dl.Action('aim', square)."
    )


def perform(pos: Position, action: Action) -> None:
    """Carry out an action's effects with their reactions, then let its rule resolve it."""
    outer = pos._action
    pos._action = action
    plain = action if action.from_index >= 0 else action.plain_move()
    if plain.from_index >= 0:
        piece = pos.at(plain.from_index)
        if piece is not None:
            pos.move_piece(piece, pos.equipment.place_at(plain.to_index))
    else:
        for effect in action.doing():
            if not effect.apply(pos) or pos.outcome is not None:
                break
    rule = action.rule
    if rule is not None and pos.outcome is None:
        rule.resolve(pos, action)
    pos._action = outer


def objection(pos: Position, action: Action) -> object:
    """What a rule has against a main action: its reason, or True. None if the action is legal."""
    reason = _against_action(pos, action)
    if reason is not None or len(pos.ruleset.forbid_result) == 0:
        return reason
    return _against_result(pos, action)


def is_legal(pos: Position, action: Action) -> bool:
    """Whether no rule objects to an action that is on offer here. It spares a trial if it can."""
    return _verdict(pos, action, -1) != FORBIDDEN


def _verdict(pos: Position, action: Action, free_origin: i64) -> i64:
    """`free_origin` is a square from which plain moves are known to be allowed anywhere, or -1."""
    if _against_action(pos, action) is not None:
        return FORBIDDEN
    if len(pos.ruleset.forbid_result) == 0:
        return ALLOWED
    if _is_foreseeable(pos, action):
        if action.from_index == free_origin:
            return ALLOWED_ANYWHERE
        verdict = _foreseen(pos, action)
        if verdict != UNKNOWN:
            return verdict
    return ALLOWED if _against_result(pos, action) is None else FORBIDDEN


def _is_foreseeable(pos: Position, action: Action) -> bool:
    if action.from_index < 0 or not pos.ruleset.shortcuts.skips_move_trials:
        return False
    return pos.ruleset.shortcuts.skips_capture_trials or pos.code_at(action.to_index) == 0


def _foreseen(pos: Position, action: Action) -> i64:
    agreed: i64 = ALLOWED_ANYWHERE
    for rule in pos.ruleset.forbid_result:
        verdict = rule._foresee(pos, action)
        if verdict == ALLOWED:
            agreed = ALLOWED
        elif verdict != ALLOWED_ANYWHERE:
            return verdict
    return agreed


def _against_action(pos: Position, action: Action) -> object:
    for rule in pos.ruleset.forbid:
        reason = rule.forbid(pos, action)
        if reason is not None and reason:
            return reason
    return None


def _against_result(pos: Position, action: Action) -> object:
    """Play the action with all its reactions, ask the rules, and take it back."""
    mark, was_trying = pos.mark(), pos.trying
    pos.trying = True
    pos.write(ACTED, 1)
    perform(pos, action)
    found: object = None
    for rule in pos.ruleset.forbid_result:
        reason = rule.forbid_result(pos, action)
        if reason is not None and reason:
            found = reason
            break
    pos.undo(mark)
    pos.trying = was_trying
    return found


def main_actions(pos: Position) -> list[Action]:
    """The legal main actions, leaving aside any step that comes first."""
    actions = candidates(pos)
    kept: i64 = 0
    free_origin: i64 = -1
    doubtful: i64 = -1
    also_doubtful: i64 = -1
    if len(pos.ruleset.forbid_result) == 1 and pos.ruleset.shortcuts.skips_move_trials:
        doubtful, also_doubtful = pos.ruleset.forbid_result[0]._doubtful_origins(pos)
    for action in actions:
        origin = action.from_index
        if doubtful >= 0 and origin != doubtful and origin != also_doubtful:
            free_origin = origin
        verdict = _verdict(pos, action, free_origin)
        if verdict == ALLOWED_ANYWHERE:
            free_origin = action.from_index
        if verdict != FORBIDDEN:
            if actions[kept] is not action:
                actions[kept] = action
            kept += 1
    while len(actions) > kept:
        actions.pop()
    return actions


def any_main_action(pos: Position) -> bool:
    shortcuts = pos.ruleset.shortcuts
    if shortcuts.skips_lists:
        # A search asks about many positions that differ little, so one number tends to serve all.
        if _is_legal_number(pos, shortcuts.last_legal[pos.mover()]):
            return True
        numbers = offer_numbers(pos)
        stride = numbers // _PROBES + 1
        number = stride // 2
        while number < numbers:
            if _is_legal_number(pos, number):
                shortcuts.last_legal[pos.mover()] = number
                return True
            number += stride
    elif shortcuts.placer is not None:
        for index in empty_indexes(pos):
            action = shortcuts.placer._numbered_offer(pos, index)
            if action is not None and is_legal(pos, action):
                return True
        return False
    return any(is_legal(pos, offered) for offered in candidates(pos))


def _is_legal_number(pos: Position, number: i64) -> bool:
    action = numbered_offer(pos, number)
    return action is not None and is_legal(pos, action)


def legal_actions(pos: Position) -> list[Action]:
    """Everything that can happen next. The list may be shared, so do not change it."""
    if pos.outcome is not None:
        return []
    step = current_step(pos)
    return main_actions(pos) if step is None else menu(pos, step).actions


def stuck_outcome(pos: Position) -> Outcome:
    """How the game ends when the player has no legal main action."""
    for rule in pos.ruleset.stuck:
        # The hook may end the game itself, as by eliminating the player.
        mark, was_trying = pos.mark(), pos.trying
        pos.trying = True
        outcome = as_outcome(pos, rule, rule.stuck(pos)) or pos.outcome
        pos.undo(mark)
        pos.trying = was_trying
        if outcome is not None:
            return outcome
    raise NothingToPlay(
        f"{pos.player} has no legal action, and no rule says what happens then. Give a rule a "
        "stuck(pos) hook that returns an Outcome, or add dl.rules.NoActionLoses()."
    )


def final_outcome(pos: Position) -> Outcome | None:
    """The outcome, counting a player who is stuck with no step left to save them."""
    if pos.outcome is not None or current_step(pos) is not None or any_main_action(pos):
        return pos.outcome
    return stuck_outcome(pos)


def outcome_on_board(pos: Position) -> Outcome | None:
    """The outcome if the steps before the main action change nothing: mate on the board."""
    if pos.outcome is not None or pos.acted or pos.suspended is not None or awaits_draw(pos):
        return pos.outcome
    if any_main_action(pos):
        return None
    return stuck_outcome(pos) if len(pos.ruleset.stuck) > 0 else None


def as_outcome(pos: Position, rule: Rule, returned: object) -> Outcome | None:
    """Read what an `outcome` or `stuck` hook returned. A bare name wins, and a dict is scores."""
    if isinstance(returned, Outcome):
        return pos.own_outcome(returned)
    if returned is None or returned is False or native(returned) is False:
        return None
    if isinstance(returned, str) or (isinstance(returned, dict) and len(returned) > 0):
        returned = Outcome(returned, rule.title().lower())
    if not isinstance(returned, Outcome):
        raise RuleError(
            f"{type(rule).__name__} gave {quoted(returned)} as an outcome. "
            "Return dl.Outcome(winner, reason), or None while the game goes on."
        )
    return pos.own_outcome(returned)
