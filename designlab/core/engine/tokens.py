# mypyc: compiled
"""Armies, runners and seeds: things that are only counted, and may share a place."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, Final, cast

from mypy_extensions import i64

from designlab.core import arguments
from designlab.core.engine.equipment import Place
from designlab.core.engine.events import EFFECT, REMOVAL, Event
from designlab.core.engine.position import Position
from designlab.core.engine.variables import Codec, Variable
from designlab.core.errors import DesignLabError, listed, quoted
from designlab.core.names import singular
from designlab.core.numpy_values import native
from designlab.core.players.outcome import said_of

if TYPE_CHECKING:
    from designlab.core.engine.equipment import Equipment

LARGEST_STACK: Final = 100_000
_START: Final = "counts by place, such as {'a1': 2}, or by side, such as {'Red': {'a1': 2}}"


class Tokens(Variable):
    """A count for each place and side: `self.armies[pos, place, side] += 3`.

    Name it in the plural. `self.armies[pos, place]` reads the count of all sides together.

    start: what each player starts with, as {"a1": 2}, or each side, as {"Red": {"a1": 2}}.
    value: what one is worth to its side, to bots and in the odds. Give 0 or less where the aim
        is to be rid of them.
    art: a drawing's name, a letter or an emoji to put on each.
    label, seen_by, drawn, repeats: as for a GameVar.

    Each change is an event for `on_event`, named "place", "remove" or "move", with its `tokens`,
    `side` and `count`. Taking more than are there is an error. With seen_by="owner", others see
    neither a side's stacks nor its moves from them. Where several actions from one place to another
    differ only in `value`, the Table asks how many.
    """

    def __init__(
        self,
        start: object = None,
        *,
        value: object = 1,
        art: object = "",
        label: object = "",
        seen_by: object = "all",
        drawn: object = True,
        repeats: object = True,
    ) -> None:
        # A side of None stands for each player.
        self.stacks: tuple[tuple[str | None, str, int], ...] = _stacks(start)
        self.worth: i64 = _value(value)
        self.art = arguments.text("art", art)
        super().__init__(0, label=label, seen_by=seen_by, drawn=drawn, repeats=repeats)

    def _arguments(self) -> dict[str, Any]:
        start: dict[str, Any] = {}
        for side, place, count in self.stacks:
            (start if side is None else start.setdefault(side, {}))[place] = count
        shared = {name: getattr(self, name) for name in ("label", "seen_by", "drawn", "repeats")}
        return {"start": start, "value": self.worth, "art": self.art, **shared}

    def bound(self, name: str, offset: i64, equipment: Equipment) -> Variable:
        if equipment.size == 0:
            raise DesignLabError(
                f"The tokens {name!r} need a board to stand on, such as board=dl.Track(30). "
                "For a count with no place, use a dl.PlayerVar."
            )
        try:
            self.starting(equipment)
        except DesignLabError as error:
            raise DesignLabError(f"The tokens {name!r} cannot start there. {error}") from None
        tokens: Tokens = type(self)(**self._arguments())
        tokens._sealed = False
        tokens.name = name
        tokens.declared = self
        tokens.offset = offset
        tokens._untouched = 0
        tokens.codec = Codec(name, equipment, 0, ())
        tokens._sealed = True
        return tokens

    def starting(self, equipment: Equipment) -> dict[int, int]:
        """The counts at the start, by index. A side's own entry overrides the one for all."""
        counts: dict[int, int] = {}
        for side, place, count in sorted(self.stacks, key=lambda stack: stack[0] is not None):
            for owner in equipment.players if side is None else [side]:
                counts[_index(equipment, owner, place)] = count
        return counts

    def keys(self, equipment: Equipment) -> list[str]:
        return [f"{side} on {at.name}" for side in equipment.owners for at in equipment.places]

    def has_owners(self) -> bool:
        return True

    def index_of(self, pos: Position, key: object) -> i64:
        if not isinstance(key, tuple) or len(key) != 2:
            raise self._wrong_key()
        return _index(pos.equipment, key[1], key[0])

    def usage(self) -> str:
        return "[pos, place, side]"

    def _own(self, pos: object) -> Tokens:
        if not isinstance(pos, Position):
            name = self.name or "tokens"
            raise DesignLabError(f"Give pos first, as in self.{name}.places(pos, pos.player).")
        return cast(Tokens, pos.ruleset.own_variable(self))

    def __getitem__(self, key: Any) -> Any:
        if not isinstance(key, tuple) or not 2 <= len(key) <= 3 or not isinstance(key[0], Position):
            raise self._wrong_key()
        return self._read(key[0], key[1] if len(key) == 2 else key[1:])

    def _read(self, pos: Position, key: object) -> Any:
        own = self._own(pos)
        if isinstance(key, tuple):
            return own.get(pos, own.index_of(pos, key))
        index = pos.equipment.place(key).index
        total: i64 = 0
        for seat in range(pos.equipment.owner_count):
            total += own.get(pos, seat * pos.size + index)
        return total

    def __setitem__(self, key: Any, value: object) -> None:
        if not isinstance(key, tuple) or len(key) != 3 or not isinstance(key[0], Position):
            raise self._wrong_key()
        pos, place, side = key
        number = native(value)
        if not isinstance(number, int):
            raise _not_a_count(value)
        more = number - self._read(pos, (place, side))
        if more > 0:
            self.add(pos, side, place, more)
        else:
            self.remove(pos, side, place, -more)

    def set_value_at(self, pos: Position, index: i64, value: object) -> None:
        self.put(pos, index, _count(value))

    def places(self, pos: Any, side: object = None) -> list[Place]:
        """The places on which a side has any, or on which anyone has."""
        own = self._own(pos)
        position: Position = pos
        if side is None:
            return [place for place in position.equipment.places if own._read(position, place)]
        first = own.offset + position.equipment.owner(side) * position.size
        found: list[Place] = []
        for index in range(position.size):
            if position.cells[first + index] != 0:
                found.append(position.equipment.places[index])
        return found

    def total(self, pos: Any, side: object = None) -> int:
        """How many a side has on the whole board, or all sides have."""
        own = self._own(pos)
        position: Position = pos
        if side is not None:
            return own.total_of(position, position.equipment.owner(side))
        return sum([own.total_of(position, seat) for seat in range(position.equipment.owner_count)])

    def total_of(self, pos: Position, seat: i64) -> i64:
        first = self.offset + seat * pos.size
        total: i64 = 0
        for index in range(pos.size):
            total += pos.cells[first + index]
        return total

    def owners(self, pos: Any, place: object) -> list[str]:
        """The sides that have any on a place."""
        self._own(pos)
        return [side for side in pos.equipment.owners if self._read(pos, (place, side))]

    def owner(self, pos: Any, place: object) -> str | None:
        """The side that has most on a place. None if it is empty, or if two are level."""
        own = self._own(pos)
        position: Position = pos
        index = position.equipment.place(place).index
        most: i64 = 0
        leader: str | None = None
        for seat in range(position.equipment.owner_count):
            count = own.get(position, seat * position.size + index)
            if count >= most:
                leader = position.equipment.owners[seat] if count > most else None
                most = count
        return leader

    def add(self, pos: Any, side: object, place: object, count: object = 1) -> None:
        """Put new tokens on a place."""
        own, number = self._own(pos), _count(count)
        index = _index(pos.equipment, side, place)
        own._give(pos, index, number)
        own._record(pos, "place", index, number, None, "")

    def remove(
        self, pos: Any, side: object, place: object, count: object = 1, cause: object = "rule"
    ) -> None:
        """Take tokens off the board. It is an error to take more than are there."""
        own, number, why = self._own(pos), _count(count), arguments.text("cause", cause)
        index = _index(pos.equipment, side, place)
        own._take(pos, index, number)
        own._record(pos, "remove", index, number, None, why)

    def move(
        self, pos: Any, side: object, origin: object, target: object, count: object = 1
    ) -> None:
        """Move tokens to another place. Those already there, of any side, stay."""
        own, number = self._own(pos), _count(count)
        position: Position = pos
        start = _index(position.equipment, side, origin)
        end = _index(position.equipment, side, target)
        own._take(position, start, number)
        own._give(position, end, number)
        if start != end:
            own._record(position, "move", end, number, position.equipment.place(origin), "")

    def _take(self, pos: Position, index: i64, count: i64) -> None:
        held = self.get(pos, index)
        if count > held:
            side, place = stack_at(pos.equipment, index)
            raise DesignLabError(
                f"{self.counted(count)} cannot be taken from {place.name}, where {side} has "
                f"{held or 'none'}. Read self.{self.name}{self.usage()} first."
            )
        pos.write(self.offset + index, held - count)

    def _give(self, pos: Position, index: i64, count: i64) -> None:
        held = self.get(pos, index) + count
        if held > LARGEST_STACK:
            side, place = stack_at(pos.equipment, index)
            raise DesignLabError(
                f"{side} would have {self.counted(held)} on {place.name}, and a stack may have "
                f"{LARGEST_STACK:,}. Keep larger numbers in a dl.PlayerVar or a dl.SquareVar."
            )
        pos.write(self.offset + index, held)

    def _record(
        self, pos: Position, name: str, index: i64, count: i64, origin: Place | None, cause: str
    ) -> None:
        if count == 0:
            return
        tally = pos.tally
        if tally is not None and not pos.trying:
            if name == "remove":
                for _ in range(count):
                    tally.add(cause, REMOVAL, index % pos.size)
            elif tally.maps:
                tally.add(name, EFFECT, index % pos.size)
        if pos.is_heard():
            side, place = stack_at(pos.equipment, index)
            pos.publish(TokenEvent(self, name, pos.player, side, place, count, origin, cause))

    def does(self, side: str, verb: str) -> str:
        """'Red gains', but 'Zombies gain': a neutral side's name is often a plural."""
        return said_of(side, verb, cast(Codec, self.codec).equipment.sides)

    def counted(self, count: int) -> str:
        """'1 army', '3 armies'."""
        return f"{count:,} {singular(self.noun()) if count == 1 else self.noun()}"

    def describe(self, equipment: Equipment, laid_out: Position | None) -> str:
        """Where they start and who sees them, for the rulebook. A `setup` hook may move them."""
        sides = dict.fromkeys([side for side, _, _ in self.stacks])
        is_shared, counts = list(sides) == [None], self.starting(equipment)
        if laid_out is not None and self.seen_by == "all":
            indexes = range(len(equipment.owners) * equipment.size)
            found = {index: count for index in indexes if (count := self.get(laid_out, index))}
            if found != {index: count for index, count in counts.items() if count}:
                is_shared, counts = False, found
        held: dict[str, list[str]] = {}
        for index, count in counts.items():
            side, place = stack_at(equipment, index)
            if count > 0 and (index < equipment.size or not is_shared):
                who = "Each player starts" if is_shared else self.does(side, "start")
                held.setdefault(who, []).append(f"{self.counted(count)} on {place.name}")
        said = [f"{who} with {listed(each, most=len(each))}." for who, each in held.items()]
        if self.seen_by != "all":
            whom = {"owner": "only by their owner", "team": "only by their team"}
            said.append(f"The {self.noun()} are seen {whom.get(self.seen_by, 'by nobody')}.")
        return " ".join(said) if self.drawn else ""

    def __reduce__(self) -> tuple[object, ...]:
        return partial(type(self), **self._arguments()), ()

    def __repr__(self) -> str:
        start = self._arguments()["start"]
        return f"Tokens(start={start!r})" if start else "Tokens()"


class TokenEvent(Event):
    """Tokens were placed, moved or removed. A move has a label only if it `is_told`."""

    def __init__(
        self,
        variable: Tokens,
        name: str,
        player: str,
        side: str,
        square: Place,
        count: int,
        origin: Place | None,
        cause: str,
        is_told: bool = False,
    ) -> None:
        self.variable = variable
        label = f"{variable.does(side, 'gain' if name == 'place' else 'lose')} "
        label += variable.counted(count)
        if name == "move":
            several = f" {variable.counted(count)}" if count > 1 else ""
            label = f"{variable.does(side, 'move')}{several} to {square.name}" if is_told else ""
        super().__init__(name, player, square, None, label, origin, cause)
        self._sealed = False
        self.tokens = variable.name
        self.side = side
        self.count = count
        self._sealed = True


def totalled(events: Iterable[Event], of_a_roll: bool) -> list[Event]:
    """The events for telling: a side's gains as one, at the first place, and its losses as one.

    A roll's notation does not say where tokens went, so there the end of each trip is told.
    """
    told = list(events)
    ends = [trip[-1] for trip in trips(told)] if of_a_roll else []
    firsts: dict[tuple[str, str, str], int] = {}
    kept: list[Event] = []
    for event in told:
        if not isinstance(event, TokenEvent):
            kept.append(event)
        elif event.name == "move":
            kept.append(_retold(event, event.count) if event in ends else event)
        else:
            at = firsts.setdefault((event.name, event.tokens, str(event.side)), len(kept))
            if at == len(kept):
                kept.append(event)
            else:
                kept[at] = _retold(cast(TokenEvent, kept[at]), kept[at].count + event.count)
    return kept


def _retold(event: TokenEvent, count: int) -> TokenEvent:
    side, square = cast(str, event.side), cast(Place, event.square)
    return TokenEvent(
        event.variable, event.name, event.player, side, square, count, event.origin, event.cause,
        True,
    )  # fmt: skip


def trips(events: Iterable[Event]) -> list[list[Event]]:
    """The moves of tokens, joined where the same ones go on, as up a ladder."""
    found: list[list[Event]] = []
    for event in events:
        if event.tokens and event.name == "move":
            earlier = [trip for trip in found if _goes_on(trip[-1], event)]
            if earlier:
                earlier[-1].append(event)
            else:
                found.append([event])
    return found


def _goes_on(earlier: Event, later: Event) -> bool:
    is_same = earlier.tokens == later.tokens and str(earlier.side) == str(later.side)
    return is_same and earlier.square is later.origin and earlier.count == later.count


def touched(events: Iterable[Event]) -> list[str]:
    """The places on which tokens are gained or lost, or come to rest."""
    about = [event for event in events if event.tokens]
    ends = [trip[-1] for trip in trips(about)]
    return list(dict.fromkeys([str(e.square) for e in about if e.name != "move" or e in ends]))


def loss_in(event: Event) -> tuple[str, int] | None:
    """Who loses a piece or tokens in an event, and how many points that is."""
    if event.name != "remove":
        return None
    if isinstance(event, TokenEvent):
        return str(event.side), event.count * event.variable.worth
    return None if event.piece is None else (event.piece.owner, event.piece.value)


def worth_of(pos: Position, seat: i64) -> i64:
    """The points that a side has in tokens."""
    points: i64 = 0
    for tokens in pos.ruleset.tokens:
        if tokens.worth != 0:
            points += tokens.worth * tokens.total_of(pos, seat)
    return points


def stack_at(equipment: Equipment, index: i64) -> tuple[str, Place]:
    """The side and the place of one of a variable's cells."""
    return equipment.owners[index // equipment.size], equipment.places[index % equipment.size]


def _index(equipment: Equipment, side: object, place: object) -> i64:
    if isinstance(side, Place):
        raise DesignLabError(
            f"{side.name} is a place, where a side belongs. Write tokens[pos, place, side], "
            "but tokens.add(pos, side, place) and tokens.move(pos, side, origin, target)."
        )
    return equipment.owner(side) * equipment.size + equipment.place(place).index


def _not_a_count(value: object) -> DesignLabError:
    return DesignLabError(
        f"Tokens are counted in whole numbers from 0 to {LARGEST_STACK:,}, not {quoted(value)}."
    )


def _count(value: object) -> i64:
    number = value if type(value) is int else native(value)
    if not isinstance(number, int) or not 0 <= number <= LARGEST_STACK:
        raise _not_a_count(value)
    return int(number)


def _value(value: object) -> i64:
    number = native(value)
    if type(number) is not int or abs(number) > 1_000_000:
        raise arguments.refusal("value", "a whole number up to a million", value)
    return number


def _stacks(start: object) -> tuple[tuple[str | None, str, int], ...]:
    if start is None:
        return ()
    if not isinstance(start, Mapping):
        raise arguments.refusal("start", _START, start)
    stacks: list[tuple[str | None, str, int]] = []
    for key, given in start.items():
        side = str(key) if isinstance(given, Mapping) else None
        counts: Any = {key: given} if side is None else given
        for place, count in counts.items():
            number = native(count)
            if type(number) is not int or not 0 <= number <= LARGEST_STACK:
                raise arguments.refusal("start", _START, start)
            stacks.append((side, str(place), number))
    return tuple(stacks)
