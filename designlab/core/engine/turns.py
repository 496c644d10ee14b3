# mypyc: compiled
"""The flow of play: set up, begin a turn, act, end the turn, and judge."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from librt.vecs import vec
from mypy_extensions import i64

from designlab.core.engine import sealed
from designlab.core.engine.actions import Action
from designlab.core.engine.events import Event
from designlab.core.engine.legality import (
    any_main_action,
    as_outcome,
    current_step,
    listed_now,
    menu,
    perform,
)
from designlab.core.engine.position import NO_ANSWERS, Position
from designlab.core.engine.randomness import draw
from designlab.core.engine.roll_needed import RollNeeded
from designlab.core.engine.steps import DrawMenu, SealedChoice, Step
from designlab.core.engine.store import (
    ACT,
    ACTED,
    BEGIN_TURN,
    DRAWS,
    END_TURN,
    ENDING,
    SET_UP,
    SETTING_UP,
    SETTLED,
    TURN,
    Suspension,
)
from designlab.core.errors import EndlessChain

if TYPE_CHECKING:
    from designlab.core.engine.ruleset import Ruleset

MOST_SKIPPED_TURNS: Final = 1000
_RESIGNS: Final = "resigns"


def empty_position(ruleset: Ruleset) -> Position:
    """The first turn, with its tokens and cards but no pieces, before any hook has run."""
    pos = Position(ruleset, vec[i64]([0] * ruleset.cell_count))
    pos.write(TURN, 1)
    for tokens in ruleset.tokens:
        for index, count in tokens.starting(ruleset.equipment).items():
            tokens.put(pos, index, count)
    if ruleset.dealer is not None:
        ruleset.dealer.lay_out(pos)
    return pos


def laid_out(ruleset: Ruleset) -> Position:
    """The board as the `setup` hooks leave it, with nominal dice and none of their steps."""
    pos = empty_position(ruleset)
    ruleset.equipment.board.set_up(pos)
    pos.trying = True
    for rule in ruleset.setup:
        rule.setup(pos)
    pos.trying = False
    pos.set_pending(None)
    return pos


def acting_seat(pos: Position) -> i64:
    """The seat of the player who decides next, or -1 at a roll."""
    if pos.suspended is not None:
        return -1
    if pos.pending is None:
        return pos.mover()
    if pos.pending.step.is_chance:
        return -1
    return pos.pending.seat


def rolled(pos: Position, step: Step, seed: i64) -> Action:
    """What the dice of this seed give at this point of the game."""
    known = step.picked(pos, seed) if step.is_draw and pos.suspended is None else None
    if known is not None:
        return known
    listed = menu(pos, step)
    if isinstance(listed, DrawMenu):
        return listed.pick(draw(seed, listed.pile, listed.number))
    return listed.pick(draw(seed, pos.cells[TURN], pos.cells[DRAWS]))


def apply(pos: Position, action: Action) -> None:
    """Play a legal action, and go on up to the next decision or roll."""
    if is_resignation(action):
        _resign(pos)
        return
    step = current_step(pos)
    if step is not None and step.is_chance:
        pos.add(DRAWS, 1)
    waiting = pos.suspended
    if waiting is None:
        run_from(pos, ACT, action, NO_ANSWERS)
    else:
        pos.set_suspended(None)
        run_from(pos, waiting.stage, waiting.action, [*waiting.answers, action])


def resignation(pos: Position) -> Action | None:
    """The action by which whoever is to decide or roll takes their side out. No list has it.

    Between two sides there is none, since resigning then just ends the match.
    """
    if pos.equipment.sides.count <= 2 or pos.setting_up or sealed.open_choice(pos) is not None:
        return None
    return Action(_RESIGNS, notation=f"{_awaited(pos)} {_RESIGNS}").sealed()


def is_resignation(action: Action) -> bool:
    return action.from_index < 0 and action.rule is None and action.name == _RESIGNS


def _awaited(pos: Position) -> str:
    seat = acting_seat(pos)
    return pos.equipment.players[pos.mover() if seat < 0 else seat]


def _resign(pos: Position) -> None:
    side, waiting = pos.side(_awaited(pos)), pos.suspended
    # A move that waited for their dice is never made.
    pos.set_suspended(None)
    for player in pos.equipment.sides.members(side):
        pos.eliminate(player, "resignation")
    if pos.dealing is not None:
        pos.dealer().start_dealing(pos)
    if waiting is not None and waiting.stage == END_TURN:
        run_from(pos, END_TURN, None, waiting.answers)
    else:
        run_from(pos, _stage_after(pos, ACT), None, NO_ANSWERS)


def after(pos: Position, action: Action, log: list[Event] | None) -> Position:
    """A copy of the position with a legal action played. The log, if any, gets what happened."""
    twin = pos.copy()
    twin.log = log
    apply(twin, action)
    twin.log = None
    return twin


def run_from(pos: Position, stage: i64, action: Action | None, answers: list[Action]) -> None:
    """Run the stages from this one on, until a player or the dice are needed."""
    first_turn = pos.cells[TURN]
    while stage != SETTLED:
        if not _attempt(pos, stage, action, answers):
            return
        action, answers = None, NO_ANSWERS
        stage = _stage_after(pos, stage)
        # A stage with no hooks cannot stop for a roll or a deal, so it needs no attempt.
        if stage == END_TURN and len(pos.ruleset.end_turn) == 0:
            _next_turn(pos)
            stage = _stage_after(pos, END_TURN)
        if stage == BEGIN_TURN and len(pos.ruleset.start_turn) == 0:
            stage = _stage_after(pos, BEGIN_TURN)
        if stage == SETTLED and not pos.equipment.sides.is_duel:
            judge(pos)
            if not drops_out(pos):
                return
            stage = END_TURN if pos.pending is None else SETTLED
        if pos.cells[TURN] - first_turn > MOST_SKIPPED_TURNS:
            raise EndlessChain(
                f"The rules ended {MOST_SKIPPED_TURNS} turns in a row as they began."
            )
    judge(pos)


def judge(pos: Position) -> None:
    """Ask the rules whether the game is over. They are not asked in the midst of a deal."""
    if pos.pending is not None and pos.pending.step.is_draw:
        return
    if pos.outcome is None and pos.cells[ACTED] != SETTING_UP:
        for rule in pos.ruleset.outcome:
            returned = rule.outcome(pos)
            outcome = None if returned is None else as_outcome(pos, rule, returned)
            if outcome is not None:
                pos.set_outcome(outcome)
                return


def drops_out(pos: Position) -> bool:
    """Whether the player has no legal action, and a `stuck` hook has put them out for it.

    Any other answer ends the game, and is left until someone asks for the outcome.
    """
    if len(pos.ruleset.stuck) == 0 or pos.outcome is not None or pos.pending is not None:
        return False
    if any_main_action(pos):
        return False
    for rule in pos.ruleset.stuck:
        mark = pos.mark()
        returned = rule.stuck(pos)
        if pos.is_out(pos.mover()):
            return True
        has_answered = pos.outcome is not None or as_outcome(pos, rule, returned) is not None
        pos.undo(mark)
        if has_answered:
            break
    return False


def _stage_after(pos: Position, stage: i64) -> i64:
    if stage == END_TURN and pos.cells[ACTED] != ENDING:
        return BEGIN_TURN if pos.outcome is None else SETTLED
    if stage == SET_UP or pos.cells[ACTED] == SETTING_UP:
        pos.write(ACTED, 0 if pos.pending is None else SETTING_UP)
        return BEGIN_TURN if pos.pending is None else SETTLED
    if pos.pending is None and (pos.cells[ACTED] != 0 or pos.is_out(pos.mover())):
        return END_TURN
    return SETTLED


def _attempt(pos: Position, stage: i64, action: Action | None, answers: list[Action]) -> bool:
    """Run one stage. If it asks for a roll not yet made, undo it and wait for that roll."""
    mark = pos.mark()
    logged: i64 = 0
    tallied: i64 = 0
    if pos.log is not None:
        logged = len(pos.log)
    if pos.tally is not None:
        tallied = pos.tally.end
    pos.answers = answers
    pos.answered = 0
    pos.staged = True
    try:
        _run_stage(pos, stage, action)
    except (RollNeeded, Exception):
        # A rule may catch the signal, then go on or fail. Either way, what it did is undone.
        if pos.needed is None:
            raise
    pos.staged = False
    pos.acting = -1
    needed = pos.needed
    if needed is None:
        if pos.dealing is not None:
            pos.dealer().start_dealing(pos)
        return True
    pos.undo(mark)
    pos.dealing = None
    pos.needed = None
    pos.depth = 0
    pos._action = None
    pos._captor = None
    if pos.log is not None:
        del pos.log[logged:]
    if pos.tally is not None:
        pos.tally.end = tallied
    pos.set_suspended(Suspension(stage, action, answers, needed.step, needed.menu))
    return False


def resume(pos: Position, stage: i64, action: Action | None, answers: list[str]) -> bool:
    """Run a stage again up to the roll after these results. False if it does not get there."""
    given: list[Action] = []
    while True:
        mark = pos.mark()
        if _attempt(pos, stage, action, given):
            pos.undo(mark)
            return False
        waiting = pos.suspended
        assert waiting is not None
        if len(given) == len(answers):
            return True
        pos.set_suspended(None)
        same = [result for result in waiting.menu.actions if result.key == answers[len(given)]]
        if not same:
            return False
        given = [*given, same[0]]


def relist(pos: Position, action: Action | None = None) -> None:
    """List a waiting roll's outcomes again, since cells have been written under it.

    `action` is to wait in place of the one that does.
    """
    waiting = pos.suspended
    if waiting is None:
        return
    action, step = action or waiting.action, waiting.step
    pos.set_suspended(None)
    # Only outcomes that a rule lists can differ.
    is_fixed = step.menu is not None
    if is_fixed or not resume(pos, waiting.stage, action, [a.key for a in waiting.answers]):
        own = listed_now(pos, step)
        pos.set_suspended(Suspension(waiting.stage, action, waiting.answers, step, own))


def _next_turn(pos: Position) -> None:
    pos.pass_turn()
    pos.add(TURN, 1)
    pos.write(DRAWS, 0)
    pos.write(ACTED, 0)


def _run_stage(pos: Position, stage: i64, action: Action | None) -> None:
    if action is not None:
        if pos.pending is None:
            pos.write(ACTED, 1)
        else:
            step = pos.pending.step
            if isinstance(step, SealedChoice):
                action = sealed.take(pos, step, pos.pending, action)
                if action is None:
                    return
            else:
                pos.acting = pos.pending.seat
                pos.set_pending(pos.pending.below)
            if step.is_draw:
                step.settle(pos, action)
                return
            for rule in pos.ruleset.intercept:
                if rule.intercept(pos, action):
                    return
        perform(pos, action)
    elif stage == END_TURN:
        if pos.cells[ACTED] != ENDING:
            for rule in pos.ruleset.end_turn:
                rule.end_turn(pos)
            if pos.dealing is not None and pos.outcome is None:
                pos.write(ACTED, ENDING)
                return
        _next_turn(pos)
    elif stage == BEGIN_TURN:
        for rule in pos.ruleset.start_turn:
            rule.start_turn(pos)
    else:
        for rule in pos.ruleset.setup:
            rule.setup(pos)
