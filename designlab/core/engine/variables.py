# mypyc: compiled
"""What rules remember. It lives in the position, so undo, odds, text and bots all see it."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, Any, Final

from mypy_extensions import i64

from designlab.core import arguments
from designlab.core.engine.bits import first_place, without_first
from designlab.core.engine.equipment import Piece, Place
from designlab.core.engine.position import Position
from designlab.core.errors import DesignLabError, hint, quoted
from designlab.core.names import as_words
from designlab.core.numpy_values import native
from designlab.core.read_only import guard

if TYPE_CHECKING:
    from designlab.core.engine.equipment import Equipment

SEEN_BY: Final = ("all", "owner", "team", "nobody")
# Numbers stand for themselves. The codes above them stand for everything else.
LARGEST_NUMBER: Final = 10**15
NOTHING: Final = 1 << 52
FIRST_PLACE: Final = NOTHING + 1
_FIRST_WORD: Final = NOTHING + (1 << 20)
_NUMBER: Final = r"[-+]?[0-9]{1,18}"
_CONSTANTS: Final = {"true": True, "yes": True, "false": False, "no": False, "none": None}


class Variable:
    """A row of cells. Each holds its value XOR the initial one, so a zero cell is untouched."""

    def __init__(
        self,
        initial: Any = 0,
        *,
        label: object = "",
        seen_by: object = "all",
        drawn: object = True,
        mark: object = "",
        repeats: object = True,
        choices: object = (),
        only: object = (),
        blocks: object = False,
    ) -> None:
        initial = native(initial)
        if initial is not None and not isinstance(initial, int | str | Place):
            takes = "a whole number, True, False, None, a square or a word"
            raise arguments.refusal("initial", takes, initial)
        self.seen_by = arguments.one_of("seen_by", seen_by, SEEN_BY)
        self.blocks = arguments.flag("blocks", blocks)
        if seen_by in ("owner", "team") and not self.has_owners():
            raise DesignLabError("Only a PlayerVar, a PieceVar or Tokens has an owner to see it.")
        if blocks and (initial or not isinstance(self, SquareVar)):
            raise DesignLabError("Only a SquareVar that starts at 0 can block its square.")
        self.initial: Any = initial
        self.label = arguments.text("label", label)
        self.drawn = arguments.flag("drawn", drawn)
        self.mark = arguments.text("mark", mark)
        self.repeats = arguments.flag("repeats", repeats)
        self.choices = arguments.words("choices", choices, "words, such as ['calm', 'gale']")
        self.only = arguments.words("only", only, "kinds or squares, such as ['queen'] or ['d4']")
        # Set in the copy that a game makes for itself.
        self.name = ""
        self.declared: Variable | None = None
        self.codec: Codec | None = None
        self.offset: i64 = 0
        self.base: i64 = 0
        self._untouched: object = None
        self._sealed = True

    def has_owners(self) -> bool:
        return isinstance(self, PlayerVar | PieceVar)

    def noun(self) -> str:
        """What it is called in the middle of a sentence."""
        words = self.label or as_words(self.name)
        return words[:1].lower() + words[1:] if words[1:].islower() else words

    def _arguments(self) -> dict[str, Any]:
        names = ("label", "seen_by", "drawn", "mark", "repeats", "choices", "only", "blocks")
        return {name: getattr(self, name) for name in names}

    def bound(self, name: str, offset: i64, equipment: Equipment) -> Variable:
        """A copy with cells of its own in one game."""
        variable: Variable = type(self)(self.initial, **self._arguments())
        codec = Codec(name, equipment, self.initial, self.choices)
        variable._sealed = False
        variable.name = name
        variable.declared = self
        variable.offset = offset
        variable.codec = codec
        initial = codec.encode(self.initial)
        # An open square is always stored as 0, even where it reads as None.
        variable.base = 0 if self.blocks else initial
        variable._untouched = codec.decode(initial)
        variable._sealed = True
        return variable

    def keys(self, equipment: Equipment) -> list[str]:
        """The name of each cell: a player's, a square's, or "" for the whole game."""
        return [place.name for place in equipment.places]

    def index_of(self, pos: Position, key: object) -> i64:
        return pos.equipment.index(key)

    def usage(self) -> str:
        return "[pos, square]"

    def get(self, pos: Position, index: i64) -> i64:
        """The value as a machine integer, for compiled rules."""
        return pos.cells[self.offset + index] ^ self.base

    def put(self, pos: Position, index: i64, code: i64) -> None:
        if self.blocks and (code != 0) != (self.get(pos, index) != 0):
            pos.add(pos.ruleset.walls + index, 1 if code != 0 else -1)
        pos.write(self.offset + index, code ^ self.base)

    def value_at(self, pos: Position, index: i64) -> Any:
        if pos.cells[self.offset + index] == 0:
            return self._untouched
        assert self.codec is not None
        return self.codec.decode(self.get(pos, index))

    def set_value_at(self, pos: Position, index: i64, value: object) -> None:
        assert self.codec is not None
        self.put(pos, index, self.codec.encode(0 if self.blocks and not value else value))

    def clear(self, pos: Position) -> None:
        """Put every one of its values back to the initial one, which for tokens is none."""
        own = pos.ruleset.own_variable(self)
        for index in range(len(own.keys(pos.equipment))):
            own.put(pos, index, own.base)

    def changes(self, pos: Position) -> dict[str, str]:
        """The values that are not the initial one, as text, by their cells' names."""
        return {
            key: str(self.value_at(pos, index))
            for index, key in enumerate(self.keys(pos.equipment))
            if pos.cells[self.offset + index] != 0
        }

    def _read(self, pos: Position, key: object) -> Any:
        return self.value_at(pos, self.index_of(pos, key))

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, tuple) and len(key) == 2:
            pos = key[0]
            if isinstance(pos, Position):
                return pos.ruleset.own_variable(self)._read(pos, key[1])
        raise self._wrong_key()

    def __setitem__(self, key: Any, value: object) -> None:
        if isinstance(key, tuple) and len(key) == 2:
            pos = key[0]
            if isinstance(pos, Position):
                own = pos.ruleset.own_variable(self)
                own.set_value_at(pos, own.index_of(pos, key[1]), value)
                return
        raise self._wrong_key()

    def _wrong_key(self) -> DesignLabError:
        name = self.name or "variable"
        return DesignLabError(f"Use a {type(self).__name__} as self.{name}{self.usage()}.")

    def _no_value(self) -> DesignLabError:
        name = self.name or "variable"
        return DesignLabError(f"A variable has no value by itself. Read self.{name}{self.usage()}.")

    def __bool__(self) -> bool:
        raise self._no_value()

    def __eq__(self, other: object) -> bool:
        # Or `self.peeks == 0` would be quietly false.
        if isinstance(other, int | str):
            raise self._no_value()
        return self is other

    def __hash__(self) -> int:
        return id(self)

    def __reduce__(self) -> tuple[object, ...]:
        return partial(type(self), **self._arguments()), (self.initial,)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.initial!r})"


class GameVar(Variable):
    """One value for the whole game: `self.pot[pos] += 1`. It is drawn as a counter.

    Every variable holds a whole number, True or False, None, a square, a card, the name of a
    player or a kind, or one of its `choices`. All take these arguments:

    initial: the value at the start, 0 by default.
    label: what the page calls it. By default, its name.
    seen_by: "all", "owner", "team" (the owner and their team-mates) or "nobody".
    drawn: False keeps it off the page.
    mark: a drawing's name, a word or an emoji, shown on the square that the variable holds.
    repeats: False leaves it out when positions are compared for repetition.
    """

    def keys(self, equipment: Equipment) -> list[str]:
        return [""]

    def index_of(self, pos: Position, key: object) -> i64:
        return 0

    def usage(self) -> str:
        return "[pos]"

    def __getitem__(self, key: Any) -> Any:
        if not isinstance(key, Position):
            raise self._wrong_key()
        return key.ruleset.own_variable(self).value_at(key, 0)

    def __setitem__(self, key: Any, value: object) -> None:
        if not isinstance(key, Position):
            raise self._wrong_key()
        key.ruleset.own_variable(self).set_value_at(key, 0, value)


class PlayerVar(Variable):
    """A value for each player: `self.tokens[pos, pos.player] -= 1`. See GameVar for arguments."""

    def keys(self, equipment: Equipment) -> list[str]:
        return [str(player) for player in equipment.players]

    def index_of(self, pos: Position, key: object) -> i64:
        return pos.equipment.seat(key)

    def usage(self) -> str:
        return "[pos, player]"


class SquareVar(Variable):
    """A value for each square: `self.crater[pos, square] = 3`. See GameVar for arguments.

    mark: a drawing's name, a word or an emoji, shown where the value is not the initial one.
    blocks: no piece may enter or cross a square whose value is not 0.
    only: the squares for which it means anything.
    """

    def squares(self, pos: Position) -> list[Place]:
        """The squares whose value is not the initial one."""
        offset = pos.ruleset.own_variable(self).offset
        return [place for place in pos.equipment.places if pos.cells[offset + place.index] != 0]


class PieceVar(Variable):
    """A value that moves with each piece: `self.wounds[pos, piece] += 1`. See GameVar.

    mark: a drawing's name, a word or an emoji, shown where the value is not the initial one.
        Without a mark, the value is shown as a badge, unless it is a 0 that has not changed.
    only: the kinds for which it means anything. Their badge always shows.
    """

    def pieces(self, pos: Position, owner: str | None = None) -> list[Piece]:
        """The pieces whose value is not the initial one: all of them, or one player's."""
        offset = pos.ruleset.own_variable(self).offset
        return [piece for piece in pos.pieces(owner) if pos.cells[offset + piece.square.index] != 0]

    def is_set_for(self, pos: Position, seat: i64) -> bool:
        """Whether `pieces` would list any of a player's, for compiled rules."""
        for word in range(pos.words):
            standing = pos.held(seat, word)
            while standing != 0:
                if pos.cells[self.offset + first_place(word, standing)] != 0:
                    return True
                standing = without_first(standing)
        return False

    def index_of(self, pos: Position, key: object) -> i64:
        if isinstance(key, Piece):
            index = key.square.index
            if index < pos.size and pos.at(index) is key:
                return index
        return self._index_meant(pos, key)

    def _index_meant(self, pos: Position, key: object) -> i64:
        place = pos.equipment.place(key)
        standing = pos.at(place.index)
        if standing is None or (isinstance(key, Piece) and key.code != standing.code):
            raise DesignLabError(
                f"That piece is not on {place.name}, so it has no {self.name!r} there. A piece's "
                "variables move and leave with it: read them in prevent_removal, not on_remove."
            )
        return place.index

    def usage(self) -> str:
        return "[pos, piece]"


guard(Variable, "Its value is in the position: write variable[pos] or variable[pos, key].")


class Codec:
    """Converts the values of one variable in one game."""

    def __init__(
        self, name: str, equipment: Equipment, initial: object, choices: tuple[str, ...]
    ) -> None:
        self.name = name
        self.equipment = equipment
        self.is_flag = isinstance(initial, bool)
        self.words: list[str] = [*equipment.players, *equipment.kind_names, *choices]
        if isinstance(initial, str) and initial not in equipment.places_by_name:
            self.words.append(initial)
        self.words += [*equipment.owners[equipment.seats :], *[t for t, _ in equipment.sides.teams]]
        self.word_indexes: dict[str, int] = {}
        for index, word in enumerate(self.words):
            self.word_indexes.setdefault(str(word), index)

    def learn(self, cards: Iterable[str]) -> None:
        """Let it hold these too."""
        for card in cards:
            self.word_indexes.setdefault(str(card), len(self.words))
            self.words.append(card)

    def encode(self, value: Any) -> i64:
        if isinstance(value, int):
            number: int = value
            if number > LARGEST_NUMBER or number < -LARGEST_NUMBER:
                raise DesignLabError(f"{self.name!r} holds numbers up to {LARGEST_NUMBER:,}.")
            return int(number)
        if value is None:
            return NOTHING
        return self._encode_other(value)

    def _encode_other(self, value: Any) -> i64:
        if isinstance(value, Place) and value.name in self.equipment.places_by_name:
            return FIRST_PLACE + self.equipment.place(value).index
        if isinstance(value, str) and value in self.word_indexes:
            return _FIRST_WORD + self.word_indexes[value]
        if isinstance(value, str) and value in self.equipment.places_by_name:
            return FIRST_PLACE + self.equipment.place(value).index
        if isinstance(value, str):
            raise DesignLabError(
                f"{self.name!r} cannot hold {quoted(value)}. {hint(value, self.word_indexes)} "
                "To store a new word, declare it with choices=[...]."
            )
        plain = native(value, 0)
        if plain is not value:
            return self.encode(plain)
        raise DesignLabError(
            f"{self.name!r} cannot hold {quoted(value)}. A variable holds a whole number, True or "
            "False, None, a square, or the name of a player or a kind."
        )

    def decode(self, code: i64) -> Any:
        if code < NOTHING:
            if self.is_flag and (code == 0 or code == 1):
                return code == 1
            return code
        if code == NOTHING:
            return None
        if code < _FIRST_WORD:
            return self.equipment.places[code - FIRST_PLACE]
        return self.words[code - _FIRST_WORD]

    def spelling(self, code: i64) -> str:
        """Text that `parse` reads back. A # goes before what would be taken for another word.

        A place that would be taken for a number or a word even so gets an @.
        """
        text = str(self.decode(code))
        for _ in range(len(self.words) + 2):
            if text and self.encode(self.parse(text)) == code:
                return text
            text = "#" + text
        if FIRST_PLACE <= code < _FIRST_WORD:
            return f"@{self.decode(code)}"
        raise DesignLabError(f"{self.name!r} holds {self.decode(code)!r}, which has no text.")

    def parse(self, text: str) -> Any:
        """The value that has this `spelling`, or that a person meant by it."""
        if text in self.word_indexes:
            return text
        if re.fullmatch(_NUMBER, text):
            return int(text)
        folded = text.lower()
        for word in self.word_indexes:
            if word.lower() == folded:
                return word
        bare = folded.lstrip("#")
        if re.fullmatch(_NUMBER, bare):
            return int(bare)
        if bare in _CONSTANTS:
            return _CONSTANTS[bare]
        place = self.equipment.place_if_any(bare.removeprefix("@"))
        return place or (folded if bare else bare)
