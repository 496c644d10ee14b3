# mypyc: compiled
"""The position that rules work on, and the changes that they can make to it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Final, cast

from librt.vecs import vec
from mypy_extensions import i64

from designlab.core import arguments
from designlab.core.engine import legality
from designlab.core.engine.actions import Action
from designlab.core.engine.bits import bit_of, first_place, without_first, word_of
from designlab.core.engine.equipment import Equipment, Piece, Place
from designlab.core.engine.events import (
    EFFECT,
    ESCAPE,
    NOTED,
    REMOVAL,
    Event,
    Tally,
    check_event_name,
)
from designlab.core.engine.roll_needed import RollNeeded
from designlab.core.engine.steps import SealedChoice, Step
from designlab.core.engine.store import (
    ACTED,
    BOARD,
    DECLARED,
    ENDING,
    MOVER,
    SETTING_UP,
    TURN,
    Pending,
    Store,
)
from designlab.core.errors import DesignLabError, EndlessChain
from designlab.core.names import capitalised, possessive
from designlab.core.players import turn_order
from designlab.core.players.outcome import NOBODY, Outcome, said_of
from designlab.core.queries import board_queries

if TYPE_CHECKING:
    from designlab.core.cards.card_events import CardEvent
    from designlab.core.cards.dealer import Dealer
    from designlab.core.engine.ruleset import Ruleset
    from designlab.core.game.layout import Layout

MOST_NESTED_REACTIONS: Final = 150
MOST_PENDING_STEPS: Final = 1000
MOST_ROLLS_AT_ONCE: Final = 200
NO_ANSWERS: Final[list[Action]] = []


class Occupancy(Store):
    """What stands where. Rules ask by names and squares, and hot code by indexes and codes."""

    __slots__ = (
        "chains", "equipment", "first_holding", "has_two_armies", "last_put", "pieces_by_code",
        "pool", "pool_stamp", "size", "words",
    )  # fmt: skip

    def __init__(self, ruleset: Ruleset, cells: vec[i64]) -> None:
        super().__init__(ruleset, cells)
        equipment = ruleset.equipment
        self.equipment: Final[Equipment] = equipment
        self.size: Final[i64] = equipment.size
        self.words: Final[i64] = equipment.words
        self.pieces_by_code: Final = equipment.pieces
        self.first_holding: Final[i64] = BOARD + equipment.size + equipment.codes
        self.last_put: Final = ruleset.last_put
        self.has_two_armies: Final[bool] = equipment.has_two_armies
        # Working memory of `connects`, and of drawing a placement. No result depends on it.
        self.chains: board_queries.Chain | None = None
        self.pool: vec[i64] = vec[i64]()
        self.pool_stamp: i64 = 0

    @property
    def player(self) -> str:
        """The player whose turn it is."""
        return self.equipment.player_names[self.cells[MOVER]]

    @property
    def opponent(self) -> str:
        """The next player round the table who is on another side, and still in."""
        return self.equipment.player_names[self.enemy_after(self.cells[MOVER])]

    @property
    def players(self) -> list[str]:
        """The players' names, in the order of play."""
        return self.equipment._players.copy()

    @property
    def playing(self) -> list[str]:
        """The players who have not been eliminated."""
        return [p for seat, p in enumerate(self.equipment.players) if not self.is_out(seat)]

    @property
    def turn(self) -> int:
        """The number of this turn, from 1. Each player's turn counts."""
        # Tells a solver that positions which differ only in the turn may not play alike.
        self.ruleset.turn_reads += 1
        return self.cells[TURN]

    @property
    def acted(self) -> bool:
        """Whether the turn's main action has begun."""
        return self.cells[ACTED] != 0

    @property
    def setting_up(self) -> bool:
        """Whether steps that a `setup` hook pushed are still to be played, before turn 1."""
        return self.cells[ACTED] == SETTING_UP

    @property
    def board(self) -> Layout:
        """The game's board, such as a Grid."""
        return self.equipment.board

    @property
    def squares(self) -> list[Place]:
        """Every square of the board."""
        return self.equipment.places[:]

    def opponent_of(self, player: str) -> str:
        """The next player after this one who is on another side, and still in."""
        seat = self.equipment.owner(player)
        if seat == self.equipment.seats:
            return self.player
        return self.equipment.players[self.enemy_after(seat)]

    def side(self, who: object) -> str:
        """The team of a player, or of a piece's owner. With no team, it is their own name."""
        return self.equipment.sides.name_of(who.owner if isinstance(who, Piece) else who)

    def are_enemies(self, one: object, other: object) -> bool:
        """Whether two players or pieces are on different sides. An empty square is on none."""
        if one is None or other is None:
            return False
        return self.equipment.side(one) != self.equipment.side(other)

    def square(self, name: object) -> Place:
        """The square with this name."""
        return self.equipment.place(name)

    def __getitem__(self, square: object) -> Piece | None:
        """The piece on a square, or None. Off the board, which is None, there is none."""
        self.ruleset.reads += 1
        return None if square is None else self.at(self.equipment.index(square))

    def pieces(
        self, owner: str | None = None, kind: str | None = None, on: object = None
    ) -> list[Piece]:
        """The pieces on the board: all of them, or one player's, or those of one kind.

        on: only those on these squares. A tuple that is kept is quicker than a list.
        """
        self.ruleset.reads += 4
        seat: i64 = -1
        sort: i64 = -1
        if owner is not None:
            seat = self.equipment.owner(owner)
        if kind is not None:
            sort = self.equipment.sort(kind)
        if on is not None:
            return board_queries.pieces_on(self, seat, sort, on)
        if seat >= 0 and sort >= 0:
            code = self.equipment.code(seat, sort)
            if self.count(code) == 0:
                return []
            if self.count(code) == 1:
                return [self.equipment.piece(code, self.find(code))]
        found: list[Piece] = []
        for word in range(self.words):
            standing = self.occupied(word) if seat < 0 else self.held(seat, word)
            while standing != 0:
                index = first_place(word, standing)
                piece = self.equipment.piece(self.code_at(index), index)
                if sort < 0 or piece.sort == sort:
                    found.append(piece)
                standing = without_first(standing)
        return found

    def count_pieces(
        self, owner: str | None = None, kind: str | None = None, on: object = None
    ) -> int:
        """How many pieces `pieces` would list. It is quicker than listing them."""
        if kind is None or on is not None:
            return len(self.pieces(owner, kind, on))
        equipment, sort = self.equipment, self.equipment.sort(kind)
        if owner is not None:
            return self.count(equipment.code(equipment.owner(owner), sort))
        total: i64 = 0
        for seat in range(equipment.owner_count):
            total += self.count(equipment.code(seat, sort))
        return total

    def empty_squares(self, beside: object = None) -> list[Place]:
        """The squares that are neither taken nor blocked.

        beside: only those that have a piece of this player's side among their `neighbours()`.
        """
        self.ruleset.reads += 4
        return board_queries.empty_squares(self, beside)

    def reachable(self, start: object, steps: object = None) -> list[Place]:
        """The empty squares to which a walk over empty squares leads from a square or a piece.

        steps: the longest walk, by default any. On a grid, no step is diagonal.
        """
        self.ruleset.reads += 4
        most: i64 = self.size if steps is None else self._at_most_size("steps", steps, 0)
        return board_queries.reachable(self, self.equipment.index(start), most)

    def connects(self, player: object, these: object, those: object) -> bool:
        """Whether a chain of a side's pieces joins one of these squares to one of those.

        The chain stands on both. On a grid, no link of it is diagonal.
        """
        self.ruleset.reads += 4
        return board_queries.connects(self, self.equipment.side(player), these, those)

    def lines(self, length: object, player: object = None) -> list[list[Piece]]:
        """Each straight line of `length` touching pieces of one side: any, or this player's.

        A longer line counts several times. It needs a grid, where diagonals count, or hexes.
        """
        self.ruleset.reads += 4
        side: i64 = -1
        if player is not None:
            side = self.equipment.side(player)
        return board_queries.lines(self, self._at_most_size("length", length, 2), side)

    def flanked(self, square: object, player: object) -> list[list[Piece]]:
        """Each straight run of enemy pieces between a square and a piece of the player's side.

        A run has no gap, and starts next to the square. It needs a grid, where diagonals count,
        or hexes.
        """
        self.ruleset.reads += 2
        equipment = self.equipment
        return board_queries.flanked(self, equipment.index(square), equipment.side(player))

    def _at_most_size(self, name: str, given: object, least: int) -> i64:
        """A whole number, cut down to the first that is too large for this board."""
        is_plain = type(given) is int and given >= least
        number = cast(int, given) if is_plain else arguments.whole(name, given, least)
        return min(number, int(self.size) + 2)

    def material(self, player: str) -> int:
        """The total value of a player's pieces."""
        return self.material_of(self.equipment.owner(player))

    def blocked(self, square: object) -> bool:
        """Whether terrain keeps pieces from entering or crossing a square."""
        return self.blocked_at(self.equipment.index(square))

    def mover(self) -> i64:
        return self.cells[MOVER]

    def order(self) -> i64:
        return self.cells[self.ruleset.order]

    def is_out(self, seat: i64) -> bool:
        return seat < self.equipment.seats and self.order() & turn_order.out_bit(seat) != 0

    def out(self) -> tuple[str, ...]:
        if not turn_order.anyone_out(self.order()):
            return NOBODY
        return tuple(
            [p for seat, p in enumerate(self.equipment.sides.players) if self.is_out(seat)]
        )

    def sides_in(self) -> list[str]:
        return list(dict.fromkeys([self.side(player) for player in self.playing]))

    def seat_after(self, seat: i64) -> i64:
        return turn_order.seat_after(self.order(), seat, self.equipment.seats)

    def enemy_after(self, seat: i64) -> i64:
        """Where no enemy is left, it is the next player."""
        sides = self.equipment.sides
        if sides.is_duel:
            return 1 - seat
        other = seat
        for _ in range(self.equipment.seats):
            other = self.seat_after(other)
            if sides.are_enemies(seat, other):
                return other
        return self.seat_after(seat)

    def pass_turn(self) -> None:
        order, mover = self.order(), self.mover() + 1
        if order != 0:
            order, mover = turn_order.passed_on(order, self.mover(), self.equipment.seats)
            self.write(self.ruleset.order, order)
        elif mover == self.equipment.seats:
            mover = 0
        self.write(MOVER, mover)

    def at(self, index: i64) -> Piece | None:
        return self.pieces_by_code[self.cells[BOARD + index] * self.size + index]

    def code_at(self, index: i64) -> i64:
        return self.cells[BOARD + index]

    def count(self, code: i64) -> i64:
        """How many pieces with this code are on the board."""
        return self.cells[BOARD + self.size + code]

    def held(self, seat: i64, word: i64) -> i64:
        """One word of the set of squares on which a player has a piece. See `bits.py`."""
        return self.cells[self.first_holding + seat * self.words + word]

    def occupied(self, word: i64) -> i64:
        if self.has_two_armies:
            return self.held(0, word) | self.held(1, word)
        members: i64 = 0
        for seat in range(self.equipment.owner_count):
            members |= self.held(seat, word)
        return members

    def held_by_enemies(self, seat: i64, word: i64) -> i64:
        if self.has_two_armies:
            return self.held(1 - seat, word)
        members: i64 = 0
        for other in range(self.equipment.owner_count):
            if self.equipment.sides.are_enemies(seat, other):
                members |= self.held(other, word)
        return members

    def find(self, code: i64) -> i64:
        """The index of the first square that holds this code, or -1."""
        guess = self.last_put[code]
        if self.cells[BOARD + guess] == code and self.count(code) == 1:
            return guess
        return self._search(code)

    def _search(self, code: i64) -> i64:
        for word in range(self.words):
            members = self.held(self.equipment.seats_by_code[code], word)
            while members != 0:
                index = first_place(word, members)
                if self.cells[BOARD + index] == code:
                    self.last_put[code] = index
                    return index
                members = without_first(members)
        return -1

    def material_of(self, seat: i64) -> i64:
        total: i64 = 0
        first = self.equipment.code(seat, 0)
        counts, cells, values = BOARD + self.size, self.cells, self.equipment.values
        for code in range(first, first + self.equipment.sorts):
            total += cells[counts + code] * values[code]
        return total

    def blocked_at(self, index: i64) -> bool:
        walls = self.ruleset.walls
        return walls != 0 and self.cells[walls + index] != 0

    def set_code(self, index: i64, code: i64) -> None:
        """Change what stands on a square, with no hooks. Emptying it resets its piece variables."""
        old = self.cells[BOARD + index]
        if old != 0:
            self.add(BOARD + self.size + old, -1)
            self.add(self._holding(old, index), -bit_of(index))
        if code != 0:
            self.add(BOARD + self.size + code, 1)
            self.add(self._holding(code, index), bit_of(index))
            self.last_put[code] = index
        else:
            for layer in self.ruleset.piece_layers:
                self.write(layer + index, 0)
        self.write(BOARD + index, code)

    def relocate(self, origin: i64, target: i64) -> None:
        """Carry a piece and its variables to an empty square, with no hooks."""
        code = self.cells[BOARD + origin]
        self.write(BOARD + origin, 0)
        self.write(BOARD + target, code)
        if word_of(origin) == word_of(target):
            self.add(self._holding(code, origin), bit_of(target) - bit_of(origin))
        else:
            self.add(self._holding(code, origin), -bit_of(origin))
            self.add(self._holding(code, target), bit_of(target))
        self.last_put[code] = target
        for layer in self.ruleset.piece_layers:
            self.write(layer + target, self.cells[layer + origin])
            self.write(layer + origin, 0)

    def _holding(self, code: i64, index: i64) -> i64:
        """The cell that says whether this piece's owner holds a square."""
        return self.first_holding + self.equipment.seats_by_code[code] * self.words + word_of(index)


class Position(Occupancy):
    """The game in play, which a rule's hooks get as `pos`.

    pieces          `pos["e4"]` is a piece or None; pieces, count_pieces, material
    the board       board, squares, square, blocked
    many squares    empty_squares, reachable, connects, lines, flanked
    the players     player, actor, opponent, opponent_of, players, playing, side, are_enemies
    this turn       turn, acted, can_act, setting_up, action (being played), captor (capturing)
    change pieces   move, remove, place, change, reveal
    move cards      deal, draw, play, discard, give, put_on_top, shuffle, peek, reveal
    steer the turn  push, roll, again, end_turn
    order of play   play_next, skip, reverse, eliminate
    other rules     rule, note
    end the game    end

    Each has its own help, as in `help(dl.Position.deal)`. Any other member belongs to the engine,
    and may change in a later release.
    """

    # Uncompiled too, a rule cannot keep state on the position, where no undo would find it.
    __slots__ = (
        "_action", "_captor", "acting", "answered", "answers", "dealing", "depth", "endless",
        "handled", "log", "needed", "nominal_rolls", "staged", "tally", "trying",
    )  # fmt: skip

    def __init__(self, ruleset: Ruleset, cells: vec[i64]) -> None:
        super().__init__(ruleset, cells)
        self._action: Action | None = None
        self._captor: Piece | None = None
        # The seat whose pushed step is being resolved, or -1.
        self.acting: i64 = -1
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
        # The deals that the running stage has asked for.
        self.dealing: list[Step] | None = None
        # What an action does to cards, while it is tried to find out who may be told of it.
        self.handled: list[CardEvent] | None = None

    @property
    def action(self) -> Action | None:
        """The action being played."""
        return self._action

    @property
    def actor(self) -> str:
        """The player whose step this is: the one it was pushed for, or else `pos.player`."""
        seat = self.acting
        if seat < 0:
            pending = self.pending
            is_in_turn = self.staged or self._action is not None
            seat = self.mover() if pending is None or is_in_turn else pending.seat
        return self.equipment.players[seat]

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
        if rule in self.ruleset.counting:
            self.ruleset.count_reads += 1
        return rule

    def can_act(self) -> bool:
        """Whether a sealed choice is due, or the player has a legal main action before any roll."""
        if self.pending is not None and isinstance(self.pending.step, SealedChoice):
            return True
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
        index = self.equipment.index(square)
        return self.place_for(self.equipment.owner(owner), index, kind)

    def place_for(self, seat: i64, index: i64, kind: str) -> bool:
        code = self.equipment.code(seat, self.equipment.sort(kind))
        if self.code_at(index) != 0 or self.blocked_at(index):
            return False
        self.set_code(index, code)
        if self.log is not None or (self.tally is not None and self.tally.maps):
            self._record("place", self.equipment.piece(code, index))
        return True

    def change(self, piece: object, kind: str | None = None, owner: str | None = None) -> bool:
        """Give a piece another kind or owner. It keeps its variables. False if there is none."""
        old = self._standing(piece)
        if old is None:
            return False
        seat = old.seat if owner is None else self.equipment.owner(owner)
        sort = old.sort if kind is None else self.equipment.sort(kind)
        code = self.equipment.code(seat, sort)
        self.set_code(old.square.index, code)
        new = self.equipment.piece(code, old.square.index)
        if old is self._captor:
            self._captor = new
        self._record("change", new)
        return True

    def dealer(self) -> Dealer:
        dealer = self.ruleset.dealer
        if dealer is None:
            raise DesignLabError(
                "This game has no cards. Declare `deck = dl.Pile(['J', 'Q', 'K'])` in a rule's "
                "class body, and `hand = dl.PlayerPile()`."
            )
        return dealer

    def deal(self, source: object, to: object, count: object = 1, or_fewer: object = False) -> None:
        """Deal cards from the top of one pile to another, once this hook has ended.

        Deals come in the order asked for, before any other step. It is an error if there are too
        few cards, unless `or_fewer` is True.
        """
        self.dealer().deal(self, source, to, count, bool(or_fewer))

    def draw(self, source: object, to: object) -> Any:
        """Move the top card of one pile to another on the spot, and give it. See `roll`."""
        return self.dealer().draw(self, source, to)

    def play(self, cards: object, to: object, source: object = None) -> None:
        """Play a card, several or a whole pile to another pile. Playtests count it as played.

        They leave the pile from which they were read, unless `source` names another. A card that
        is given by its name leaves the hand of `pos.actor`.
        """
        self.dealer().move(self, "play", cards, to, source)

    def discard(self, cards: object, to: object, source: object = None) -> None:
        """Discard cards to a pile. It is like `play`, but they are not counted as played."""
        self.dealer().move(self, "discard", cards, to, source)

    def give(self, cards: object, to: object, source: object = None) -> None:
        """Move cards that are passed, bought or taken. It takes the arguments of `play`."""
        self.dealer().move(self, "give", cards, to, source)

    def put_on_top(self, cards: object, to: object, source: object = None) -> None:
        """Put cards on top of a pile, the last one topmost. It takes the arguments of `play`."""
        self.dealer().move(self, "put on top", cards, to, source)

    def shuffle(self, cards: object, into: object = None) -> None:
        """Shuffle a pile, or some cards, into another pile. By itself, a pile loses its top."""
        self.dealer().shuffle(self, cards, into)

    def peek(self, pile: object, count: object = 1, by: object = None) -> list[Any]:
        """Show the top cards of a pile to `pos.actor`, or to another player or a team.

        It gives them, the top one first, and they stay where they are.
        """
        return self.dealer().peek(self, pile, count, by)

    def reveal(self, piece: object, to: str | None = None) -> None:
        """Show a piece, cards or a whole pile to a player, a team or all.

        Rules that hide pieces react to this event.
        """
        dealer = self.ruleset.dealer
        is_on_board = piece is None or isinstance(piece, (Piece, Place))
        if type(piece) is str:
            is_on_board = self.equipment.place_if_any(piece) is not None
        if dealer is not None and not is_on_board:
            dealer.reveal(self, piece, None if to is None else self._audience(to))
            return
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
        label: by default the name, and nothing if the label is "". `seen_by` keeps it for one
        player, or for a team: by its name, or as "team" for that of `pos.actor`.
        """
        tally = self.tally
        if tally is not None and not self.trying:
            index: i64 = -1
            if tally.maps and square is not None:
                index = self.equipment.index(square)
            tally.add(name, NOTED, index)
        if self.is_heard():
            self._announce(name, square, label, seen_by)

    def is_heard(self) -> bool:
        """Whether a log or a rule would hear of an event."""
        return (self.log is not None and not self.trying) or len(self.ruleset.on_event) > 0

    def _announce(self, name: str, square: object, label: str | None, seen_by: str | None) -> None:
        check_event_name(name)
        place = None if square is None else self.equipment.place(square)
        piece = None if place is None else self.at(place.index)
        if isinstance(square, Piece):
            piece = square
        text = capitalised(name) if label is None else label
        viewer = None if seen_by is None else self._audience(seen_by)
        self.publish(Event(name, self.player, place, piece, text, None, "", viewer))

    def publish(self, event: Event) -> None:
        if self.log is not None and not self.trying:
            self.log.append(event)
        self._descend()
        for rule in self.ruleset.on_event:
            rule.on_event(self, event)
        self.depth -= 1

    def _audience(self, seen_by: str) -> str:
        """The player or team that is told. "team" is that of the player whose step this is."""
        equipment, name = self.equipment, str(seen_by)
        if name not in equipment.seats_by_name:
            if name in equipment.sides.names:
                return name
            if name == "team":
                return self.side(self.actor)
        return equipment.players[equipment.seat(seen_by)]

    def push(self, step: object, player: object = None) -> None:
        """Make a Roll or a Choice the next step. A Choice is the given player's, or the mover's.

        A SealedChoice is for a list of players, by default all who are still in.
        """
        own = self.ruleset.own_step(step)
        if isinstance(own, SealedChoice):
            asked = self.playing if player is None else player
            names = asked if isinstance(asked, Iterable) and not isinstance(asked, str) else [asked]
            seats: set[int] = {self.equipment.seat(name) for name in names}
            for seat in sorted(seats, reverse=True):
                self._push(own, seat)
        elif player is None:
            self._push(own, self.mover())
        else:
            self._push(own, self.equipment.seat(player))

    def _push(self, own: Step, seat: i64) -> None:
        is_alone = self.pending is None and not own.is_draw
        pending = own.alone[seat] if is_alone else Pending(own, seat, self.pending)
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
        if self.cells[ACTED] != ENDING:
            self.write(ACTED, 1)
        self.set_pending(None)

    def play_next(self, player: str) -> None:
        """Give the next turn to this player. Play then goes on round the table from them."""
        seat = self.equipment.seat(player)
        self.write(self.ruleset.order, turn_order.with_chosen(self.order(), seat))

    def skip(self, player: str | None = None) -> None:
        """Make a player miss their next turn: by default, the one who would have played next.

        Two skips before that turn count as one.
        """
        if player is None:
            seat = turn_order.passed_on(self.order(), self.mover(), self.equipment.seats)[1]
        else:
            seat = self.equipment.seat(player)
        self.write(self.ruleset.order, self.order() | turn_order.skip_bit(seat))

    def reverse(self) -> None:
        """Send play round the table the other way."""
        self.write(self.ruleset.order, self.order() ^ turn_order.REVERSED)

    def eliminate(self, player: str, reason: str = "last one left") -> None:
        """Put a player out of the game. They take no more turns, and their pieces stay.

        Once one side is left of several, it wins for this reason. With none left, all lose.
        """
        seat = self.equipment.seat(player)
        if self.is_out(seat):
            return
        sides, before, order = self.equipment.sides, self.sides_in(), self.order()
        self.write(self.ruleset.order, order | turn_order.out_bit(seat))
        left = self.sides_in()
        is_decided = len(left) < min(2, len(sides.names)) and len(left) < len(before)
        if is_decided and self.endless:
            self.write(self.ruleset.order, order)
            return
        self.set_pending(_without_seat(self.pending, seat))
        self.note("eliminated", None, f"{player} is out")
        # The win of the last side left does not stand if that side falls in the same stroke.
        if is_decided and (self.outcome is None or len(before) < min(2, len(sides.names))):
            self.end(left, reason)

    def end(self, winner: object, reason: str, *, scores: object = None) -> None:
        """End the game now, with a winner, or None for a draw.

        A list names several winners, and `[]` is a loss for all. A dict gives each player a
        score, and the highest wins. See `dl.Outcome`.
        """
        if isinstance(winner, str) and str(winner) in self.equipment.seats_by_name:
            winner = self.equipment.players[self.equipment.seat(winner)]
        if scores is None and type(winner) is dict and not turn_order.anyone_out(self.order()):
            self.declare(self.ruleset.scored(winner, reason))
        else:
            self.declare(Outcome(winner, reason, scores=scores))

    def declare(self, outcome: Outcome) -> None:
        own = self.own_outcome(outcome)
        if not self.endless:
            self.set_outcome(own)
            self.write(DECLARED, 1)

    def own_outcome(self, outcome: Outcome) -> Outcome:
        """The outcome as it falls on this game's sides, and on the players who are out."""
        return outcome.among(self.equipment.sides, self.out())

    def move_piece(self, piece: Piece, target: Place) -> bool:
        origin = piece.square
        if target is origin or self.blocked_at(target.index):
            return False
        victim = self.at(target.index)
        if victim is not None:
            outer_captor = self._captor
            self._captor = piece
            is_taken = self._take(victim, "capture")
            captor = self._captor
            self._captor = outer_captor
            # The capture's reactions may have changed the mover, taken it, or filled the square.
            if not is_taken or captor is None:
                return False
            piece = captor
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
        removed = self._take(piece, cause)
        self._captor = outer_captor
        return removed

    def _take(self, piece: Piece, cause: str) -> bool:
        self._descend()
        index = piece.square.index
        removed = not self._is_saved(piece, cause) and self.code_at(index) == piece.code
        if removed:
            self.set_code(index, 0)
            if self.tally is not None and not self.trying:
                self.tally.add(cause, REMOVAL, index)
            if self.log is not None and not self.trying:
                label = f"{said_of(piece.owner, 'lose', self.equipment.sides)} a piece"
                if cause == ESCAPE:
                    label = f"{possessive(piece.owner)} piece escapes"
                self.log.append(
                    Event("remove", self.player, piece.square, piece, label, None, cause)
                )
            for rule in self.ruleset.on_remove:
                rule.on_remove(self, piece, cause)
        self.depth -= 1
        return removed

    def _is_saved(self, piece: Piece, cause: str) -> bool:
        for rule in self.ruleset.prevent_removal:
            mark, rolls, captor = self.mark(), self.nominal_rolls, self._captor
            saved = rule.prevent_removal(self, piece, cause)
            if self.trying and self.nominal_rolls != rolls:
                # A capture that hangs on dice is judged as if it worked, whichever face saves.
                self.undo(mark)
                self._captor = captor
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


def _without_seat(top: Pending | None, seat: i64) -> Pending | None:
    kept: list[Pending] = []
    while top is not None:
        if top.seat != seat or top.step.is_draw:
            kept.append(top)
        top = top.below
    rest: Pending | None = None
    for pending in reversed(kept):
        rest = Pending(pending.step, pending.seat, rest)
    return rest
