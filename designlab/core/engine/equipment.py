# mypyc: compiled
"""The players, places and pieces of a game, built once and shared by its variants."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from numbers import Integral
from string import ascii_letters
from typing import TYPE_CHECKING, Any, Final, TypeVar

from librt.vecs import append, vec
from mypy_extensions import i64

from designlab.core.engine.bits import words_for
from designlab.core.errors import BadOption, DesignLabError, hint, quoted
from designlab.core.names import Name, counted, folded, plural, possessive
from designlab.core.players.sides import Sides
from designlab.core.queries.board_tables import BoardTables
from designlab.core.read_only import FixedDict, FixedList, guard

if TYPE_CHECKING:
    from designlab.core.game.game import Game
    from designlab.core.game.kinds import Kind
    from designlab.core.game.layout import Layout

# A set of piece codes must fit the bits of one machine integer.
MOST_CODES: Final = 60
_SPARE_LETTERS: Final = ascii_letters[::-1] + "αβγδεζηθλμ"
_Table = TypeVar("_Table")


class Place:
    """A named place. It equals its name, so `square == "e4"` works.

    `terrain` is the name of its terrain, or "".
    One whose index is -1 is only a name, until a game finds its own place of that name.
    """

    def __init__(self, name: str, index: i64, terrain: str = "") -> None:
        self.name = name
        self.index = index
        self.terrain = terrain
        self._lower = name.lower()
        self._sealed = True

    def adjacent(self) -> list[Place]:
        """The places at a distance of one."""
        return []

    def group(self, among: Iterable[object]) -> list[Place]:
        """This place, and those of `among` that are joined to it by single steps among them.

        among: places, their names or pieces, such as `pos.pieces(player)`.
        """
        left = {name_of(each) for each in among} - {self.name}
        joined, done = [self], 0
        while done < len(joined):
            for other in joined[done].adjacent():
                if other.name in left:
                    left.remove(other.name)
                    joined.append(other)
            done += 1
        return sorted(joined)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Place):
            return self.name == other.name
        if not isinstance(other, str):
            if type(other) is int and self.name.isdecimal() and str(other) == self.name:
                raise DesignLabError(
                    f"A place equals its name, {self.name!r}, and never the number {other}. "
                    "For the number use place.number."
                )
            return False
        if other != self.name and other.strip().lower() == self._lower:
            raise DesignLabError(f"There is no square {other!r}. Did you mean {self.name!r}?")
        return other == self.name

    def __ne__(self, other: object) -> bool:
        return not self.__eq__(other)

    def __lt__(self, other: Place) -> bool:
        return self.index < other.index

    def __hash__(self) -> int:
        return hash(self.name)

    def __repr__(self) -> str:
        return self.name

    def __reduce__(self) -> tuple[object, ...]:
        # A game accepts a name wherever it accepts a place.
        return str, (self.name,)


guard(
    Place,
    "Get another square with shifted(right, up), and move a piece with pos.move or pos.change. "
    "Keep a value in a dl.SquareVar, or in a dl.PieceVar if it goes with the piece.",
)


class Piece:
    """A piece where it stands now: `kind`, `owner`, `square`, `value`, `royal` and `letter`.

    It never changes. After a move, `pos[square]` gives the piece on its new square.
    """

    def __init__(
        self,
        kind: str,
        owner: str,
        square: Place,
        letter: str,
        value: i64,
        royal: bool,
        seat: i64,
        sort: i64,
        code: i64,
    ) -> None:
        self.kind = kind
        self.owner = owner
        self.square = square
        self.letter = letter
        self.value = value
        self.royal = royal
        # The owner's index, the kind's index, and what a cell of the board holds for both.
        self.seat = seat
        self.sort = sort
        self.code = code
        self._sealed = True

    def __repr__(self) -> str:
        return f"{possessive(self.owner)} {self.kind} on {self.square.name}"


guard(
    Piece,
    "Give it another kind or owner with pos.change(piece, ...), and move it with pos.move. "
    "Keep a value of its own, such as its worth or its wounds, in a dl.PieceVar.",
)


def name_of(where: object) -> str:
    """The name that a place, a piece, a name or a number stands for."""
    if isinstance(where, Piece):
        return where.square.name
    return where.name if isinstance(where, Place) else str(where)


def place_among(places: Sequence[Place], where: object) -> Place:
    """For a place that measures its distance to another, and so has no game to ask."""
    if isinstance(where, Place) and 0 <= where.index < len(places) and places[where.index] is where:
        return where
    name = name_of(where)
    same = [place for place in places if place.name == name]
    for place in same or [place for place in places if folded(place.name) == folded(name)]:
        return place
    raise DesignLabError(f"There is no square {quoted(where)} to measure the distance to.")


class Equipment:
    """Interns every piece that can stand on every place, so that play allocates none.

    A piece's code is 1 + seat * kinds + the kind's index; 0 is an empty place. The `owners` of
    pieces are the players and then the neutral side, if there is one.
    """

    def __init__(self, sides: Sides, board: Layout, kinds: tuple[Kind, ...]) -> None:
        players = sides.players
        owners = (*players, sides.neutral) if sides.neutral else players
        if len(owners) * len(kinds) > MOST_CODES:
            raise DesignLabError(
                f"{len(owners)} players with {len(kinds)} kinds of piece is too many: "
                f"players times kinds may be at most {MOST_CODES}."
            )
        kind_names = tuple(kind.name for kind in kinds)
        board.check_players(players)
        self.board = board
        self.kinds = kinds
        self.sides: Final = sides
        siblings = (*owners, *sides.names)
        self.owners: list[str] = FixedList([Name(owner, siblings) for owner in owners])
        self.players: list[str] = FixedList(self.owners[: len(players)])
        self.player_names: Final = vec[str](self.players)
        self._players: Final = list(self.players)
        self._owner_names: Final = vec[str](self.owners)
        # The strings of `game.players`, which a rule may have kept since `prepare`.
        self._plain_owners: Final = vec[str](owners)
        self.kind_names: list[str] = FixedList([Name(k.name, kind_names, k.letter) for k in kinds])
        self.places: list[Place] = FixedList(board.squares)
        self._places: Final = vec[Place](self.places)
        self.size: i64 = len(self.places)
        self.sorts: i64 = len(kinds)
        self.seats: i64 = len(players)
        self.owner_count: i64 = len(owners)
        self.has_two_armies: bool = sides.is_duel and not sides.neutral
        self.codes: i64 = self.sorts * self.owner_count + 1
        self.words: i64 = words_for(self.size)
        self.seats_by_code: vec[i64] = vec[i64]([-1])
        # Two pieces are enemies if their sides differ.
        self.sides_by_code: vec[i64] = vec[i64]([-1])
        # Compiled code looks things up more quickly in a plain dict than in a FixedDict.
        self._seats: Final = {name: seat for seat, name in enumerate(players)}
        self._owners: Final = {name: seat for seat, name in enumerate(owners)}
        self._sorts: Final = {name: sort for sort, name in enumerate(kind_names)}
        self._named_places: Final = {place.name: place for place in self.places}
        self._folded_places: Final = {folded(place.name): place for place in self.places}
        self.seats_by_name: dict[str, int] = FixedDict(self._seats)
        self.places_by_name: dict[str, Place] = FixedDict(self._named_places)
        self._plain_kind_names: Final = vec[str](kind_names)
        self.codes_by_letter: dict[str, int] = {}
        self.values: vec[i64] = vec[i64]([0])
        self.pieces: vec[Piece | None] = vec[Piece | None]([None] * len(self.places))
        self._derived: dict[object, Any] = {}
        self._tables: Final = BoardTables()
        for seat in range(len(owners)):
            for sort in range(len(kinds)):
                self._add_pieces(seat, sort)
        self.codes_by_letter = FixedDict(self.codes_by_letter)
        self._sealed = True

    def derived(self, build: Callable[[Equipment], _Table]) -> _Table:
        """A table that another package works out from this equipment, built only once."""
        if build not in self._derived:
            self._derived[build] = build(self)
        table: _Table = self._derived[build]
        return table

    def _add_pieces(self, seat: i64, sort: i64) -> None:
        kind = self.kinds[sort]
        letter = self._given_letter(kind, seat) or self._spare_letter(kind, seat)
        if letter in self.codes_by_letter:
            raise DesignLabError(
                f"Two pieces would both be written {letter!r}. "
                f"Give the {kind.name} letters of its own, as in Kind({kind.name!r}, 'Z')."
            )
        code = self.code(seat, sort)
        self.codes_by_letter[letter] = code
        self.values = append(self.values, kind.value)
        self.seats_by_code = append(self.seats_by_code, seat)
        self.sides_by_code = append(self.sides_by_code, self.sides.of_seat[seat])
        name, owner = self.kind_names[sort], self.owners[seat]
        for place in self.places:
            piece = Piece(name, owner, place, letter, kind.value, kind.royal, seat, sort, code)
            self.pieces = append(self.pieces, piece)

    def _given_letter(self, kind: Kind, seat: i64) -> str:
        """The one letter of a kind that is named like the neutral side is that side's."""
        names = (kind.name.casefold(), plural(kind.name).casefold())
        if len(kind.letter) == 1 and self.sides.neutral.casefold() in names:
            return kind.letter if seat == self.seats else ""
        return kind.letter_of(seat)

    def _spare_letter(self, kind: Kind, seat: i64) -> str:
        if len(kind.letter) > 1 and seat < self.seats:
            raise DesignLabError(
                f"The {kind.name} needs one letter for each player, as in "
                f"Kind({kind.name!r}, {'ABCDEFGHIJKL'[: self.seats]!r})."
            )
        taken = "".join([other.letter + other.letter.swapcase() for other in self.kinds])
        free = [c for c in _SPARE_LETTERS if c not in self.codes_by_letter]
        return next((c for c in free if c not in taken), free[-1])

    def code(self, seat: i64, sort: i64) -> i64:
        return 1 + seat * self.sorts + sort

    def piece(self, code: i64, index: i64) -> Piece:
        """The piece with this code on the place with this index."""
        piece = self.pieces[code * self.size + index]
        assert piece is not None
        return piece

    def place(self, where: object) -> Place:
        """The place meant by a place, its name or a piece."""
        if isinstance(where, Place) and self._has(where):
            return where
        return self._place_meant(where)

    def index(self, where: object) -> i64:
        """That place's index."""
        if isinstance(where, Place):
            place = where
            if self._has(place):
                return place.index
        return self._place_meant(where).index

    def place_at(self, index: i64) -> Place:
        return self._places[index]

    def _has(self, place: Place) -> bool:
        index = place.index
        return index >= 0 and index < len(self._places) and self._places[index] is place

    def _place_meant(self, where: object) -> Place:
        if isinstance(where, Piece):
            where = where.square
        if isinstance(where, Place):
            if self._has(where):
                return where
            where = where.name
        place = self.place_if_any(where)
        if place is None:
            board = self.board
            raise DesignLabError(f"There is no {board.noun} {quoted(where)}. {board.extent(where)}")
        return place

    def place_if_any(self, name: object) -> Place | None:
        """The place with this name, in any case and spacing. A number will do for its digits."""
        if type(name) is int:
            name = str(name)
        place = self._named_places.get(name) if isinstance(name, str) else None
        if place is None and isinstance(name, (str, Integral)):
            return self._folded_places.get(folded(str(name)))
        return place

    def seat(self, player: object) -> i64:
        """A player's index."""
        # Looking a Name up would compare it, which is slow, and rules mostly pass this game's own.
        for seat in range(self.seats):
            if self.player_names[seat] is player:
                return seat
        if self.owner_count > self.seats and str(player) == self.sides.neutral:
            raise DesignLabError(f"{player} is the neutral side, and only a player will do here.")
        return _index_of("player", player, self._seats)

    def owner(self, name: object) -> i64:
        """The same, but the neutral side has one too."""
        for seat in range(self.owner_count):
            if self._owner_names[seat] is name or self._plain_owners[seat] is name:
                return seat
        return _index_of("player", name, self._owners)

    def side(self, who: object) -> i64:
        """The number of the side of a player, a team, the neutral side or a piece."""
        name = who.owner if isinstance(who, Piece) else who
        for seat in range(self.owner_count):
            if self._owner_names[seat] is name or self._plain_owners[seat] is name:
                return self.sides.of_seat[seat]
        return self.sides.number(name)

    def sort(self, kind: object) -> i64:
        """A kind's index."""
        # Rules mostly pass the very string that the Kind was given, or a piece's own Name.
        # The commonest kinds, such as pawns, tend to come last.
        sort = self.sorts - 1
        while sort >= 0:
            if self._plain_kind_names[sort] is kind:
                return sort
            sort -= 1
        return self._sort_named(kind)

    def _sort_named(self, kind: object) -> i64:
        for sort in range(self.sorts):
            if self.kind_names[sort] is kind:
                return sort
        return _index_of("kind of piece", kind, self._sorts)

    def sort_if_any(self, kind: str) -> i64:
        """A kind's index, or -1 in a game that lacks it."""
        return self._sorts.get(kind, -1)


def _index_of(what: str, name: object, indexes: dict[str, int]) -> i64:
    index = indexes.get(name) if isinstance(name, str) else None
    if index is None:
        raise DesignLabError(f"There is no {what} {quoted(name)}. {hint(name, indexes)}")
    return index


def kind_of(game: Game, name: str) -> Kind:
    """A game's kind of piece, for a rule that needs the game to have it."""
    return game.kinds[game.equipment.sort(name)]


def need_duel(game: Game, rule: str) -> None:
    """Refuse a game for a rule that means nothing unless one player faces one other."""
    sides = game.equipment.sides
    if not sides.is_duel:
        count = len(sides.players)
        has = "has them on one team" if count == 2 else f"has {counted(count, 'player')}"
        raise BadOption(
            f"{rule} is for two players who oppose each other, and {game.name} {has}. "
            f"Leave the rule out, as with game.without({rule!r})."
        )


def has_kind(game: Game, name: str) -> bool:
    """Ask before comparing a piece's kind with a name, which raises if it is a near miss."""
    return game.equipment.sort_if_any(name) >= 0


guard(Equipment, "Make a variant: game.replace(...).")
