# mypyc: compiled
"""The position that rules work on, and the changes that they can make to it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final

from librt.vecs import vec
from mypy_extensions import i64

from designlab.core.engine import legality
from designlab.core.engine.actions import Action
from designlab.core.engine.agenda import Pending
from designlab.core.engine.events import Event, check_event_name
from designlab.core.engine.occupancy import Occupancy
from designlab.core.engine.outcome import Outcome
from designlab.core.engine.pieces import Piece
from designlab.core.engine.places import Place
from designlab.core.engine.roll_needed import RollNeeded
from designlab.core.engine.store import ACTED, DECLARED, TURN
from designlab.core.engine.tally import EFFECT, NOTED, REMOVAL, Tally
from designlab.core.errors import DesignLabError, EndlessChain
from designlab.core.names import possessive

if TYPE_CHECKING:
    from designlab.core.engine.ruleset import Ruleset

MOST_NESTED_REACTIONS: Final = 150
MOST_PENDING_STEPS: Final = 1000
MOST_ROLLS_AT_ONCE: Final = 200
NO_ANSWERS: Final[list[Action]] = []


class Position(Occupancy):
    """What every hook gets as `pos`.

    Read it with `pos["e4"]`, `pos.pieces()`, `pos.player`, `pos.opponent` and `pos.turn`.
    Change it with `move`, `remove`, `place`, `change`, `reveal` and `note`, and steer the turn
    with `push`, `roll`, `again`, `end_turn` and `end`. `pos.action` is the action being played,
    and `pos.captor` the piece that is making a capture.
    """

    # Uncompiled too, a rule cannot keep state on the position, where no undo would find it.
    __slots__ = (
        "_action", "_captor", "answered", "answers", "depth", "endless", "log", "needed",
        "nominal_rolls", "staged", "tally", "trying",
    )  # fmt: skip

    def __init__(self, ruleset: Ruleset, cells: vec[i64]) -> None:
        super().__init__(ruleset, cells)
        self._action: Action | None = None
        self._captor: Piece | None = None
        # Where events are recorded, if anywhere.
        self.log: list[Event] | None = None
        # Where events are counted, if anywhere: far cheaper than the log.
        self.tally: Tally | None = None
        # True while an action is only being tried, to see whether it is legal.
        self.trying = False
        # True while a stage of the turn runs, which alone can stop for a roll.
        self.staged = False
        self.answers: list[Action] = NO_ANSWERS
        self.answered: i64 = 0
        # The roll that the running stage has asked for, even if a rule caught the signal.
        self.needed: RollNeeded | None = None
        self.nominal_rolls: i64 = 0
        self.depth: i64 = 0
        # True in a forecast that plays on where the game would have ended.
        self.endless = False

    @property
    def action(self) -> Action | None:
        """The action being played."""
        return self._action

    @property
    def captor(self) -> Piece | None:
        """The piece that is making a capture."""
        return self._captor

    def copy(self) -> Position:
        twin = Position(self.ruleset, self.cells[:])
        twin.take_over(self)
        twin.endless = self.endless
        return twin

    def rule(self, rule_class: type) -> Any:
        """This game's rule of the given class, to use its methods or variables."""
        rule = self.ruleset.rule_of(rule_class)
        if rule is None:
            raise DesignLabError(f"This game has no {rule_class.__name__} rule.")
        return rule

    def can_act(self) -> bool:
        """Whether the player has a legal main action, leaving aside any roll to come."""
        return legality.any_main_action(self)

    def move(self, piece: object, target: object) -> bool:
        """Move a piece, capturing what is on the target. False if something stopped it."""
        mover = self._standing(piece)
        return mover is not None and self.move_piece(mover, self.equipment.place(target))

    def remove(self, piece: object, cause: str = "rule") -> bool:
        """Take a piece off the board. False if there is none, or a rule prevented it."""
        victim = self._standing(piece)
        return victim is not None and self.remove_piece(victim, cause, None)

    def place(self, square: object, owner: str, kind: str) -> bool:
        """Put a new piece on a square. False if the square is taken or blocked."""
        index = self.equipment.place(square).index
        code = self.equipment.code(self.equipment.seat(owner), self.equipment.sort(kind))
        if self.code_at(index) != 0 or self.blocked_at(index):
            return False
        self.set_code(index, code)
        self._record("place", self.equipment.piece(code, index))
        return True

    def change(self, piece: object, kind: str | None = None, owner: str | None = None) -> bool:
        """Give a piece another kind or owner. It keeps its variables. False if there is none."""
        old = self._standing(piece)
        if old is None:
            return False
        seat = old.seat if owner is None else self.equipment.seat(owner)
        sort = old.sort if kind is None else self.equipment.sort(kind)
        code = self.equipment.code(seat, sort)
        self.set_code(old.square.index, code)
        self._record("change", self.equipment.piece(code, old.square.index))
        return True

    def reveal(self, piece: object, to: str | None = None) -> None:
        """Show a piece to one player, or to all. Rules that hide pieces react to this event."""
        shown = self._standing(piece)
        if shown is not None:
            self.note("reveal", shown, f"{possessive(shown.owner)} {shown.kind} is revealed", to)

    def note(
        self,
        name: str,
        square: object = None,
        label: str | None = None,
        seen_by: str | None = None,
    ) -> None:
        """Announce a named event, at a square or a piece if it has one.

        Rules react to it in `on_event`, and playtests count it. The log and the odds show its
        label: by default the name, and nothing if the label is "".
        """
        tally = self.tally
        if tally is not None and not self.trying:
            index: i64 = -1
            if tally.maps and square is not None:
                index = self.equipment.place(square).index
            tally.add(name, NOTED, index)
        if (self.log is not None and not self.trying) or len(self.ruleset.on_event) > 0:
            self._announce(name, square, label, seen_by)

    def _announce(self, name: str, square: object, label: str | None, seen_by: str | None) -> None:
        check_event_name(name)
        log = None if self.trying else self.log
        place = None if square is None else self.equipment.place(square)
        piece = None if place is None else self.at(place.index)
        if isinstance(square, Piece):
            piece = square
        text = name[:1].upper() + name[1:] if label is None else label
        viewer = None if seen_by is None else self.equipment.players[self.equipment.seat(seen_by)]
        event = Event(name, self.player, place, piece, text, None, "", viewer)
        if log is not None:
            log.append(event)
        self._descend()
        for rule in self.ruleset.on_event:
            rule.on_event(self, event)
        self.depth -= 1

    def push(self, step: object, player: str | None = None) -> None:
        """Make a Roll or a Choice the next step. A Choice is the given player's, or the mover's."""
        seat = self.mover()
        if player is not None:
            seat = self.equipment.seat(player)
        own = self.ruleset.own_step(step)
        pending = own.alone[seat] if self.pending is None else Pending(own, seat, self.pending)
        if pending.depth > MOST_PENDING_STEPS:
            raise EndlessChain(f"More than {MOST_PENDING_STEPS} steps are waiting in one turn.")
        self.set_pending(pending)

    def roll(self, step: object) -> Any:
        """The value of a Roll, on the spot. Play stops for the dice, then the hook runs again."""
        own = self.ruleset.own_step(step)
        if not own.is_chance:
            raise DesignLabError(f"{own.name!r} is a Choice, which cannot be rolled. Push it.")
        if self.trying or self.outcome is not None:
            self.nominal_rolls += 1
            if own.nominal is not None:
                return own.nominal
            return legality.listed_now(self, own).actions[0].value
        if not self.staged:
            raise DesignLabError(
                "pos.roll() only works in hooks where things happen, such as start_turn, resolve "
                "or on_remove. Roll there, and keep the result in a variable."
            )
        if self.answered < len(self.answers):
            self.answered += 1
            return self.answers[self.answered - 1].value
        if self.answered >= MOST_ROLLS_AT_ONCE:
            raise EndlessChain(f"One action asked for more than {MOST_ROLLS_AT_ONCE} rolls.")
        menu = legality.listed_now(self, own)
        if self.needed is not None:
            # The signal was caught, so this run will be undone. Changing values let a loop end.
            self.nominal_rolls += 1
            return menu.actions[self.nominal_rolls % len(menu.actions)].value
        self.needed = RollNeeded(own, menu)
        raise self.needed

    def again(self) -> None:
        """Give the player another main action in this turn."""
        self.write(ACTED, 0)

    def end_turn(self) -> None:
        """End the turn once this action is done, dropping any steps still to come."""
        self.write(ACTED, 1)
        self.set_pending(None)

    def end(self, winner: str | None, reason: str) -> None:
        """End the game now. The winner is None in a draw."""
        name = None if winner is None else self.equipment.players[self.equipment.seat(winner)]
        if not self.endless:
            self.set_outcome(Outcome(name, reason))
            self.write(DECLARED, 1)

    def move_piece(self, piece: Piece, target: Place) -> bool:
        origin = piece.square
        if target is origin or self.blocked_at(target.index):
            return False
        victim = self.at(target.index)
        if victim is not None:
            if not self.remove_piece(victim, "capture", piece):
                return False
            # The capture's reactions may have taken the mover, or filled the square.
            if self.code_at(origin.index) != piece.code or self.code_at(target.index) != 0:
                return False
        self.relocate(origin.index, target.index)
        moved = self.equipment.piece(piece.code, target.index)
        self._record("move", moved, origin)
        self._descend()
        for rule in self.ruleset.on_move:
            rule.on_move(self, moved, origin)
        self.depth -= 1
        return True

    def remove_piece(self, piece: Piece, cause: str, captor: Piece | None) -> bool:
        outer_captor = self._captor
        self._captor = captor
        self._descend()
        index = piece.square.index
        removed = not self._is_saved(piece, cause) and self.code_at(index) == piece.code
        if removed:
            self.set_code(index, 0)
            if self.tally is not None and not self.trying:
                self.tally.add(cause, REMOVAL, index)
            if self.log is not None and not self.trying:
                label = f"{piece.owner} loses a piece"
                self.log.append(
                    Event("remove", self.player, piece.square, piece, label, None, cause)
                )
            for rule in self.ruleset.on_remove:
                rule.on_remove(self, piece, cause)
        self.depth -= 1
        self._captor = outer_captor
        return removed

    def _is_saved(self, piece: Piece, cause: str) -> bool:
        for rule in self.ruleset.prevent_removal:
            mark, rolls = self.mark(), self.nominal_rolls
            saved = rule.prevent_removal(self, piece, cause)
            if self.trying and self.nominal_rolls != rolls:
                # A capture that hangs on dice is judged as if it worked, whichever face saves.
                self.undo(mark)
            elif saved:
                label = (
                    saved if isinstance(saved, str) else f"{possessive(piece.owner)} piece survives"
                )
                self.note("survive", piece, label)
                return True
        return False

    def _standing(self, where: object) -> Piece | None:
        """The piece meant, unless it has left the square on which the rule saw it."""
        piece = self[where]
        return None if isinstance(where, Piece) and piece is not where else piece

    def _record(self, name: str, piece: Piece, origin: Place | None = None) -> None:
        if self.tally is not None and self.tally.maps and not self.trying:
            self.tally.add(name, EFFECT, piece.square.index)
        if self.log is not None and not self.trying:
            self.log.append(Event(name, self.player, piece.square, piece, "", origin))

    def _descend(self) -> None:
        self.depth += 1
        if self.depth > MOST_NESTED_REACTIONS:
            raise EndlessChain(
                f"An endless chain of reactions: more than {MOST_NESTED_REACTIONS} set each other "
                "off. Check that the hook does not react to what it does itself."
            )

    def __repr__(self) -> str:
        # Reading `self.turn` would tell the engine that a rule depends on the turn.
        return f"<Position, turn {self.cells[TURN]}, {possessive(self.player)} turn>"
