# mypyc: compiled
"""Sealed choices. A round is one step for each player who is asked, and is resolved as one.

No hook can read an answer until all are in. Meanwhile a cell for each seat holds a digest of its
answer's notation, which means the same whatever else is secret, or 0.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final
from zlib import adler32, crc32

from mypy_extensions import i64

from designlab.core.engine import legality
from designlab.core.engine.actions import Action
from designlab.core.engine.steps import SealedChoice, Step
from designlab.core.engine.store import ACTED, Pending
from designlab.core.errors import DesignLabError

if TYPE_CHECKING:
    from designlab.core.engine.position import Position
    from designlab.core.engine.randomness import Stream

# The event that shows the answers.
REVEALED: Final = "sealed answers"


def open_choice(pos: Position) -> SealedChoice | None:
    """The sealed choice that a player is to answer now, if there is one."""
    step = legality.current_step(pos)
    return step if isinstance(step, SealedChoice) else None


def answered(pos: Position) -> list[int]:
    """The seats whose answers are sealed."""
    first = pos.ruleset.sealed
    return [s for s in range(pos.equipment.seats) if pos.cells[first + s] != 0] if first else []


def unanswered(pos: Position) -> list[int]:
    """The seats still to answer in this round, in order. One that comes up again is in the next."""
    step, pending, done = open_choice(pos), pos.pending, answered(pos)
    seats: list[int] = []
    while pending is not None and pending.step is step and pending.seat not in done + seats:
        seats.append(pending.seat)
        pending = pending.below
    return seats


def is_revealing(pos: Position) -> bool:
    """Whether the next answer is the last, and all are then shown."""
    step = open_choice(pos)
    return step is not None and step.revealed and len(unanswered(pos)) == 1


def options(pos: Position, step: Step, seat: i64) -> list[Action]:
    acting, pos.acting = pos.acting, seat
    actions = legality.listed_now(pos, step).actions
    pos.acting = acting
    return actions


def answer_of(pos: Position, step: Step, seat: i64) -> Action:
    digest = pos.cells[pos.ruleset.sealed + seat]
    for action in options(pos, step, seat):
        if _digest(action) == digest:
            return action
    raise DesignLabError(f"The sealed answer of {pos.players[seat]} is no longer an option.")


def seal(pos: Position, seat: i64, action: Action) -> None:
    pos.write(pos.ruleset.sealed + seat, _digest(action))


def _digest(action: Action) -> i64:
    text = action.key.encode(errors="replace")
    return (crc32(text) << 20 ^ adler32(text)) | 1 << 52


def take(pos: Position, step: SealedChoice, top: Pending, action: Action) -> Action | None:
    """Take one answer. After the last, give the action that holds them all."""
    if len(unanswered(pos)) > 1:
        seal(pos, top.seat, action)
        pos.set_pending(top.below)
        return None
    given = {seat: answer_of(pos, step, seat) for seat in answered(pos)}
    given[top.seat] = action
    _break_seals(pos)
    pos.set_pending(top.below)
    if len(pos.ruleset.offer) == 0 and not pos.acted:
        # In a game with no main actions, nothing else could end the turn.
        pos.write(ACTED, 1)
    answers = [(pos.equipment.players[seat], given[seat]) for seat in sorted(given)]
    if step.revealed and pos.is_heard():
        label = ", ".join([f"{player}: {answer.key}" for player, answer in answers])
        pos._announce(REVEALED, None, label, None)
    together = Action(step.name, notation=step.name)
    together.value = {player: _as_listed(step, answer) for player, answer in answers}
    together.rule = step.rule
    return together.sealed()


def _as_listed(step: Step, answer: Action) -> Any:
    """The option that an answer was made from: a plain value, or else an Action."""
    parts = [answer.origin, answer.target, answer.card]
    is_plain = all(part is None or part is answer.value for part in parts)
    return answer.value if is_plain and answer.name == step.name else answer


def _break_seals(pos: Position) -> None:
    for seat in range(pos.equipment.seats):
        pos.write(pos.ruleset.sealed + seat, 0)


def reopen(pos: Position, order: list[int]) -> None:
    """Forget the round's answers, and ask all of its seats again, in this order."""
    step, pending = open_choice(pos), pos.pending
    assert step is not None
    for _ in unanswered(pos):
        assert pending is not None
        pending = pending.below
    for seat in reversed(order):
        pending = Pending(step, seat, pending)
    _break_seals(pos)
    pos.set_pending(pending)


def asked_first(pos: Position, seat: int) -> Position:
    """A copy from before any answer, in which this seat is asked first and the rest go round."""
    seats = sorted([*answered(pos), *unanswered(pos)])
    twin, place = pos.copy(), seats.index(seat)
    reopen(twin, seats[place:] + seats[:place])
    # Or its trail would lead back to the answers.
    return twin.copy()


def guess_the_rest(pos: Position, stream: Stream) -> None:
    """Answer at random for all but the seat that is asked now, whose answer then ends the round."""
    step, seats = open_choice(pos), unanswered(pos)
    if step is None or answered(pos):
        return
    reopen(pos, [*seats[1:], seats[0]])
    for seat in seats[1:]:
        assert pos.pending is not None
        listed = options(pos, step, seat)
        take(pos, step, pos.pending, listed[stream.below(len(listed))])
